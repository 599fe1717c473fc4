"""Outputs, gradients and running statistics, against the plain PyTorch version."""

from copy import deepcopy

import plain
import pytest
import torch
from networks import (
    ODD,
    PAPER,
    SHAPES,
    SMALL,
    avoid_kinks,
    gradient_errors,
    gradients,
    joined,
    random_batch,
    relative_error,
    sequences,
    twins,
)

from seqprior import BinaryModel, ProfileModel, attribution_prior, deep_shap
from seqprior.settings import Fourier, Penalty
from seqprior.training import objective
from seqprior.training.objective import Objective

TOLERANCE = {torch.float32: 1e-4, torch.float64: 1e-9}
TRACK_LOSSES = {
    "fourier": plain.fourier,
    "smoothness": plain.smoothness,
    "sparsity": plain.sparsity,
}
PRIORS = ["none", *TRACK_LOSSES, "l2"]
both_precisions = pytest.mark.parametrize("dtype", TOLERANCE, ids=["float32", "float64"])


def cutoff(model):
    return round(model.length * (0.15 if model.kind == "binary" else 200 / 1346))


def doubled(tensor):
    if tensor is None:
        return None
    return tensor.cpu().double() if tensor.is_floating_point() else tensor.cpu()


def plain_step(model, batch, prior, weight, cutoff):
    x, targets, control = map(doubled, (batch.x, batch.targets, batch.control))
    track_loss = TRACK_LOSSES.get(prior)
    loss = plain.objective(model, x, targets, control, batch.positives, track_loss, weight, cutoff)
    if prior == "l2":
        loss = loss + weight * sum((p**2).sum() for p in model.parameters())
    loss.backward()
    return loss.item()


def assert_same_gradients(ours, exact, dtype):
    errors = gradient_errors(ours, exact)
    assert {name: e for name, e in errors.items() if not e < TOLERANCE[dtype]} == {}


def assert_same_step(shape, prior, dtype, device, rows=8, positives=5, control=True):
    ours, exact = twins(shape, dtype, device)
    batch = random_batch(ours, rows, positives, control)
    avoid_kinks(ours, exact, doubled(batch.x))
    # Heavy enough that an error in the penalty's gradient is not lost beside the loss's.
    weight = 0.1 if prior == "l2" else 3.0 if ours.kind == "binary" else 100.0
    losses = Objective(ours, Penalty(prior, weight))(batch)
    expected = plain_step(exact, batch, prior, weight, cutoff(ours))
    assert losses["loss"].item() == pytest.approx(expected, rel=TOLERANCE[dtype])
    assert_same_gradients(ours, exact, dtype)
    for name, buffer in exact.named_buffers():
        assert relative_error(ours.get_buffer(name), buffer) < TOLERANCE[dtype], name


@pytest.mark.parametrize(
    ("model", "arguments", "count"),
    [
        (BinaryModel, {"tasks": 4}, 196_913),
        (BinaryModel, {"tasks": 3}, 196_897),
        (BinaryModel, {"tasks": 1}, 196_865),
        (BinaryModel, {"tasks": 1, "filters": 256}, 2_160_833),
        (ProfileModel, {"tasks": 4}, 118_560),
        (ProfileModel, {"tasks": 3}, 108_808),
        (ProfileModel, {"tasks": 1, "strands": 1, "filters": 256}, 1_222_408),
    ],
)
def test_parameter_counts_are_the_papers(model, arguments, count):
    assert sum(p.numel() for p in model(**arguments).parameters()) == count


@both_precisions
@pytest.mark.parametrize("rows", [1, 3])
@pytest.mark.parametrize("shape", SHAPES)
def test_predictions(shape, rows, dtype, device):
    ours, exact = (model.eval() for model in twins(shape, dtype, device))
    batch = random_batch(ours, rows, 1)
    with torch.no_grad():
        if ours.kind == "binary":
            pairs = [(ours(batch.x), exact(doubled(batch.x)))]
        else:
            pairs = [
                pair
                for control in (batch.control, None)
                for pair in zip(
                    ours(batch.x, control), exact(doubled(batch.x), doubled(control)), strict=True
                )
            ]
    assert max(relative_error(*pair) for pair in pairs) < TOLERANCE[dtype]


@both_precisions
@pytest.mark.parametrize("prior", ["none", "fourier"])
@pytest.mark.parametrize("shape", PAPER)
def test_training_step_at_the_papers_size(shape, prior, dtype, device):
    assert_same_step(shape, prior, dtype, device, rows=6, positives=3)


@both_precisions
@pytest.mark.parametrize("prior", PRIORS)
@pytest.mark.parametrize("shape", ODD)
def test_training_step_on_odd_shapes(shape, prior, dtype, device):
    assert_same_step(shape, prior, dtype, device)


@both_precisions
@pytest.mark.parametrize("control", [False, True])
@pytest.mark.parametrize(("rows", "positives"), [(1, 1), (5, 5), (5, 1)])
def test_profile_step_on_odd_batches(rows, positives, control, dtype, device):
    assert_same_step("profile-six-tracks", "fourier", dtype, device, rows, positives, control)


@pytest.mark.parametrize("prior", ["fourier", "l2"])
@pytest.mark.parametrize("shape", SMALL)
@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_too_big_for_one_pass(shape, prior, threads, device, monkeypatch):
    monkeypatch.setattr(objective, "rows_per_pass", lambda *_: 4)
    torch.set_num_threads(threads)
    try:
        assert_same_step(shape, prior, torch.float64, device, rows=21, positives=14)
        assert torch.get_num_threads() == threads
    finally:
        torch.set_num_threads(1)


@pytest.mark.parametrize("shape", SMALL)
def test_a_batch_without_positives_has_no_prior(shape):
    ours, exact = twins(shape)
    batch = random_batch(ours, 6, 0)
    losses = Objective(ours, Penalty("fourier", 5.0))(batch)
    assert losses["prior"] == 0
    assert losses["loss"].item() == pytest.approx(plain_step(exact, batch, "none", 0, 0))
    assert_same_gradients(ours, exact, torch.float64)


@pytest.mark.parametrize("shape", SMALL)
def test_validation_gives_the_same_losses_and_changes_nothing(shape, device):
    ours, exact = (model.eval() for model in twins(shape, device=device))
    batch, before = random_batch(ours, 6, 3), deepcopy(ours.state_dict())
    with torch.no_grad():
        losses = Objective(ours, Penalty("fourier", 2.0, Fourier(cutoff=7)))(batch)
    assert losses["loss"].item() == pytest.approx(plain_step(exact, batch, "fourier", 2, 7), 1e-9)
    assert losses["correctness"].item() == pytest.approx(plain_step(exact, batch, "none", 0, 0))
    assert all(p.grad is None for p in ours.parameters())
    torch.testing.assert_close(ours.state_dict(), before, rtol=0, atol=0)


@pytest.mark.parametrize("shape", SMALL)
def test_several_steps_follow_the_plain_model(shape, device):
    """Nothing that was derived from the weights may outlive an update of them."""
    ours, exact = twins(shape, device=device)
    step, batch = Objective(ours, Penalty("fourier", 2.0)), random_batch(ours, 8, 4)
    optimizers = [torch.optim.SGD(model.parameters(), 1e-3) for model in (ours, exact)]
    for _ in range(3):
        loss = step(batch)["loss"].item()
        assert loss == pytest.approx(plain_step(exact, batch, "fourier", 2, cutoff(ours)), 1e-8)
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
    assert relative_error(joined(ours.state_dict()), joined(exact.state_dict())) < 1e-9


@pytest.mark.parametrize("training", [True, False])
@pytest.mark.parametrize("shape", ODD)
def test_autograd_through_a_call_of_the_model(shape, training, device):
    """A modeller's own loop, and other libraries' attributions, differentiate `model(x)`."""
    ours, exact = twins(shape, device=device)
    inputs = [sequences(6, ours.length, unknown=False).to(d) for d in (device, "cpu")]
    for model, x in zip((ours, exact), inputs, strict=True):
        outputs = model.train(training)(x.requires_grad_())
        outputs = outputs if isinstance(outputs, tuple) else (outputs,)
        sum(output.sin().sum() for output in outputs).backward()
    assert relative_error(*(x.grad for x in inputs)) < 1e-9
    assert_same_gradients(ours, exact, torch.float64)


def test_logprob_weighting_explains_the_centred_logits_times_log_probabilities():
    ours, exact = twins("profile-six-tracks", weighting="logprob")
    batch = random_batch(ours, 3, 3)
    x = batch.x.clone().requires_grad_()
    logits = exact(x, batch.control)[0]
    explained = (logits - logits.mean(3, keepdim=True)) * logits.log_softmax(3).detach()
    (gradient,) = torch.autograd.grad(explained.sum(), x, create_graph=True)
    plain.fourier((gradient * x).sum(1), 9).mean().backward()
    attribution_prior(ours, batch.x, batch.control, cutoff=9).backward()
    assert_same_gradients(ours, exact, torch.float64)


@pytest.mark.parametrize("training", [True, False])
@pytest.mark.parametrize("shape", SMALL)
def test_attribution_prior_is_the_objectives_penalty(shape, training, device):
    ours, exact = (model.train(training) for model in twins(shape, device=device))
    batch, before = random_batch(ours, 6, 6), deepcopy(ours.state_dict())
    penalty = attribution_prior(ours, batch.x, batch.control)
    penalty.backward()
    torch.testing.assert_close(ours.state_dict(), before, rtol=0, atol=0)
    assert ours.training == training

    x, targets, control = map(doubled, (batch.x, batch.targets, batch.control))
    expected = plain.objective(exact, x, targets, control, 6, plain.fourier, 1, cutoff(ours))
    expected = expected - plain.objective(exact, x, targets, control)
    expected.backward()
    assert penalty.item() == pytest.approx(expected.item(), rel=1e-9)
    assert relative_error(joined(gradients(ours)), joined(gradients(exact))) < 1e-9


def test_attribution_prior_of_no_positives_is_zero():
    ours, _ = twins("binary-few-filters")
    assert attribution_prior(ours, torch.zeros(0, 4, ours.length)) == 0


def test_binary_attributions_are_each_rows_own_gradient():
    """The gradient of a batch's summed logits is zero unless its statistics are held."""
    ours, exact = twins("binary-many-filters")
    batch = random_batch(ours, 8, 8)
    variation = Objective(ours, Penalty("smoothness", 1.0))(batch)["prior"].item()

    # An evaluating model whose running statistics are this batch's treats each row alone.
    h = batch.x
    with torch.no_grad():
        for block in [*exact.convolutions, *exact.dense]:
            h = exact.pool(h).flatten(1) if block is exact.dense[0] else h
            rectified = block.linear(h).relu().transpose(0, 1).flatten(1)
            block.norm.running_mean = rectified.mean(1)
            block.norm.running_var = rectified.var(1, correction=0)
            h = block.eval()(h)
    rows = [row[None].clone().requires_grad_() for row in batch.x]
    tracks = torch.cat([(torch.autograd.grad(exact(x).sum(), x)[0] * x).sum(1) for x in rows])
    assert variation == pytest.approx(plain.smoothness(tracks, None).mean().item(), rel=1e-9)
    assert variation > 1


@pytest.mark.parametrize("prior", PRIORS)
@pytest.mark.parametrize("shape", SMALL)
def test_a_step_reads_no_tensors_value(shape, prior):
    """Meta tensors have no values, so whatever would make a GPU wait for the host raises."""
    ours, _ = twins(shape, torch.float32, "meta")
    losses = Objective(ours, Penalty(prior, 1.0))(random_batch(ours, 8, 4))
    assert all(loss.is_meta and loss.ndim == 0 for loss in losses.values())
    assert all(p.grad.is_meta for p in ours.parameters())


@pytest.mark.parametrize("prior", ["none", "fourier"])
@pytest.mark.parametrize("shape", [*SMALL, "binary-16-filters", "profile-few-filters"])
def test_mixed_precision_stays_close_to_float32(shape, prior, device, monkeypatch):
    """Training mixes precisions on CUDA alone. The CPU stands in for it where it can."""
    if device.type == "cpu" and shape == "binary-many-filters":
        pytest.skip("on a CPU, wide convolutions with many filters have no bfloat16 form")
    # In torch 2.13, oneDNN's bfloat16 gradient of a dilated convolution reads out of bounds.
    monkeypatch.setattr(torch.backends.mkldnn, "enabled", False)
    results = []
    for mixed in (True, False):
        model, _ = twins(shape, torch.float32, device)
        losses = Objective(model, Penalty(prior, 1.0), mixed)(random_batch(model, 64, 32))
        assert all(loss.dtype == torch.float32 for loss in losses.values())
        results.append(({name: loss.item() for name, loss in losses.items()}, gradients(model)))
    (mixed_losses, mixed_gradients), (losses, full_gradients) = results
    assert mixed_losses == pytest.approx(losses, rel=0.02)
    assert mixed_losses != losses
    # Rounding to eight bits flips some ReLUs and pools, so it is the direction that must hold.
    assert torch.cosine_similarity(joined(mixed_gradients), joined(full_gradients), 0) > 0.95


def test_the_prior_trains_a_layer_that_lies_before_frozen_ones():
    ours, exact = twins("binary-many-filters")
    for model in (ours, exact):
        model.requires_grad_(False).convolutions[0].requires_grad_()
    batch = random_batch(ours, 6, 4)
    Objective(ours, Penalty("fourier", 3.0))(batch)
    plain_step(exact, batch, "fourier", 3, cutoff(ours))
    assert_same_gradients(ours, exact, torch.float64)


@pytest.mark.parametrize("shape", ["binary-many-filters", "profile-wide-head"])
def test_a_second_derivative_and_an_empty_batch_are_refused(shape):
    model, _ = twins(shape)
    x = sequences(3, model.length).requires_grad_()
    with pytest.raises(RuntimeError, match=r"use seqprior\.attribution_prior"):
        torch.autograd.grad(model(x)[0].sum(), x, create_graph=True)
    with pytest.raises(ValueError, match="at least one sequence"):
        model(x[:0])


def test_batch_norm_can_keep_a_cumulative_average():
    ours, exact = twins("binary-few-filters")
    for model in (ours, exact):
        torch.optim.swa_utils.update_bn(sequences(12, ours.length).split(4), model)
    torch.testing.assert_close(ours.state_dict(), exact.state_dict())


def test_inputs_may_have_another_precision_and_need_gradients():
    model, _ = twins("profile-six-tracks", torch.float32)
    batch = random_batch(model, 2, 2)
    x, control = batch.x.double().requires_grad_(), batch.control.double()
    assert attribution_prior(model, x, control) == attribution_prior(model, batch.x, batch.control)
    assert not deep_shap(model, x, 2, control=control).requires_grad


@pytest.mark.parametrize("shape", SMALL)
def test_deep_shap_keeps_full_precision_whatever_the_caller_has_set(shape, device, monkeypatch):
    model, _ = twins(shape, torch.float32, device)
    x = sequences(2, model.length).float().to(device)
    exact = deep_shap(model, x, 2)
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", True)
    with torch.autocast(device.type):
        assert relative_error(deep_shap(model, x, 2), exact) < 1e-5
    assert torch.backends.cudnn.allow_tf32


@pytest.mark.parametrize("shape", SMALL)
def test_a_callers_autocast_changes_nothing_on_a_cpu(shape):
    results = []
    for enabled in (True, False):
        model, _ = twins(shape, torch.float32)
        x = sequences(4, model.length).float()
        with torch.autocast("cpu", enabled=enabled):
            loss = model(x)[0].square().mean() + attribution_prior(model, x)
            scores = deep_shap(model, x, 2)
        loss.backward()
        results.append([loss, scores, *(p.grad for p in model.parameters())])
    torch.testing.assert_close(*results, rtol=0, atol=0)


@pytest.mark.parametrize("shape", SMALL)
@pytest.mark.parametrize("reshape", [lambda x: x.mT, lambda x: x[0], lambda x: x[..., 1:]])
def test_a_wrong_shape_is_named(shape, reshape):
    ours, _ = twins(shape)
    with pytest.raises(ValueError, match=rf"\(batch, 4, {ours.length}\)"):
        ours(reshape(sequences(2, ours.length)))


def test_a_control_of_the_wrong_shape_is_named():
    ours, _ = twins("profile-six-tracks")
    batch = random_batch(ours, 2, 2)
    with pytest.raises(ValueError, match=r"control must be .* \(2, 3, 2, 50\)"):
        ours(batch.x, batch.control[:, :1])


def test_training_batch_norm_on_one_row_is_refused():
    ours, _ = twins("binary-few-filters")
    with pytest.raises(ValueError, match="at least two rows"):
        ours(sequences(1, ours.length))
