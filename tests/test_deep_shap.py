"""DeepSHAP against other libraries, which explain plain copies of the models."""

from copy import deepcopy

import plain
import pytest
import torch
from networks import ODD, SHAPES, SMALL, random_batch, relative_error, sequences, twins
from torch import nn

from seqprior import deep_shap
from seqprior.attribution.deep_shap import explain
from seqprior.attribution.shuffle import dinucleotide_shuffles
from seqprior.tensors import one_hot, to_codes


class Scalar(nn.Module):
    """The explained output of a plain model, given its weights on the logits."""

    def __init__(self, model, weights=None):
        super().__init__()
        self.model, self.weights = model, weights

    def forward(self, x, weights=None, control=None):
        weights = self.weights if weights is None else weights
        if isinstance(self.model, plain.Binary):
            return (self.model(x) * weights).sum(1, keepdim=True)
        logits = self.model(x, control)[0]
        return ((logits - logits.mean(3, keepdim=True)) * weights).sum((1, 2, 3))[:, None]


def logit_weights(model, x, control=None, task=None):
    with torch.no_grad():
        if isinstance(model, plain.Binary):
            weights = torch.ones_like(model(x))
        else:
            weights = model(x, control)[0].softmax(3)
    if task is not None:
        weights[:, torch.arange(weights.shape[1]) != task] = 0
    return weights


def shuffles(x, count):
    return one_hot(torch.from_numpy(dinucleotide_shuffles(to_codes(x).numpy(), count)), x.dtype)


def by_tangermeme(model, x, references, hypothetical, control=None, task=None):
    from tangermeme.deep_lift_shap import deep_lift_shap

    weights = logit_weights(model.eval(), x, control, task)
    return deep_lift_shap(
        Scalar(model),
        x,
        args=(weights,) if control is None else (weights, control),
        references=references,
        hypothetical=hypothetical,
        device="cpu",
    )


def change_in_output(model, x, references, control=None):
    scalar = Scalar(model.eval(), logit_weights(model.eval(), x, control))
    with torch.no_grad():
        on_references = [scalar(r, control=control) for r in references.unbind(1)]
        return (scalar(x, control=control) - torch.stack(on_references).mean(0))[:, 0]


@pytest.mark.parametrize("shape", SHAPES)
def test_scores_equal_tangermemes(shape, device):
    """A pool's input that equals its reference's passes nothing back here, as in shap.

    tangermeme passes the gradient, so these shapes are too wide for a shuffle to repeat an input.
    """
    ours, exact = twins(shape)
    x = sequences(2, ours.length, unknown=False)
    references = shuffles(x, 3)
    expected = by_tangermeme(exact, x, references, hypothetical=True)
    for dtype, tolerance in ((torch.float64, 1e-6), (torch.float32, 1e-4)):
        ours, given = ours.to(device, dtype), x.to(device, dtype)
        hypothetical = deep_shap(ours, given, references.to(given), hypothetical=True)
        assert relative_error(hypothetical, expected) < tolerance
        assert relative_error(deep_shap(ours, given, references=3), expected * x) < tolerance


@pytest.mark.parametrize("hypothetical", [False, True])
@pytest.mark.parametrize("task", [None, 0, 2])
@pytest.mark.parametrize("shape", SMALL)
def test_one_task_and_a_control(shape, task, hypothetical):
    ours, exact = twins(shape)
    x, control = sequences(3, ours.length, unknown=False), random_batch(ours, 3, 3).control
    references = sequences(6, ours.length, seed=1, unknown=False).unflatten(0, (3, 2))
    scores = deep_shap(ours, x, references, hypothetical, control=control, task=task)
    expected = by_tangermeme(exact, x, references, hypothetical, control, task)
    assert relative_error(scores, expected) < 1e-6


@pytest.mark.parametrize("shape", SMALL)
def test_scores_equal_shaps(shape):
    shap = pytest.importorskip("shap", reason="shap comes with the bench extra")
    ours, exact = twins(shape)
    x = sequences(1, ours.length, unknown=False)
    references = shuffles(x, 4)
    explainer = shap.DeepExplainer(Scalar(exact.eval(), logit_weights(exact, x)), references[0])
    # shap spreads a base's score over the letters that the references have in its place.
    expected = torch.from_numpy(explainer.shap_values(x, check_additivity=False)).sum((1, 3))
    assert relative_error(deep_shap(ours, x, references).sum(1), expected) < 1e-6


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 1e-5), (torch.float64, 1e-7)])
@pytest.mark.parametrize("shape", SHAPES)
def test_scores_add_up_to_the_change_in_output(shape, dtype, tolerance, device):
    """The pool's rule drops changes under 1e-7, which is the limit in float64."""
    ours, exact = twins(shape, dtype, device)
    batch = random_batch(deepcopy(ours).to("cpu", torch.float64), 2, 2)
    expected = change_in_output(exact, batch.x, shuffles(batch.x, 2), batch.control)
    control = None if batch.control is None else batch.control.to(device, dtype)
    hypothetical, change = explain(ours, batch.x.to(device, dtype), 2, control)
    actual = hypothetical.cpu() * batch.x
    size = actual.abs().sum((1, 2))
    assert ((actual.sum((1, 2)) - expected).abs() / size).max() < tolerance
    assert ((change.cpu() - expected).abs() / size).max() < 10 * tolerance


@pytest.mark.parametrize("shape", [name for name in ODD if name.startswith("binary")])
def test_ties_in_the_pool_keep_the_sum(shape):
    """Repeats give a window equal maxima, in the sequence and in its references."""
    ours, exact = twins(shape)
    steps = torch.arange(ours.length)
    x = one_hot(torch.stack([steps % 2, steps % 3, steps // 9 % 4]), torch.float64)
    references = torch.stack([x.roll(1, 0), x.roll(1, 2), x], 1)
    expected = change_in_output(exact, x, references)
    torch.testing.assert_close(deep_shap(ours, x, references).sum((1, 2)), expected)


@pytest.mark.parametrize("shape", SMALL)
def test_grad_ref_projects_the_plain_gradient(shape):
    ours, exact = twins(shape)
    x, control = sequences(2, ours.length, unknown=False), random_batch(ours, 2, 2).control
    references, given = shuffles(x, 3), x.clone().requires_grad_()
    Scalar(exact.eval())(given, logit_weights(exact, x, control), control).sum().backward()
    expected = given.grad - (given.grad * references.mean(1)).sum(1, keepdim=True)
    scores = explain(ours, x, references, control, method="grad_ref").hypothetical
    assert relative_error(scores, expected) < 1e-9


@pytest.mark.parametrize("shape", SMALL)
def test_an_n_has_no_score(shape):
    ours, _ = twins(shape)
    x = sequences(2, ours.length)
    x[1] = 0
    scores = deep_shap(ours, x, hypothetical=True)
    assert scores.isfinite().all() and scores[0].any()
    assert not scores.mT[x.sum(1) == 0].any()


@pytest.mark.parametrize("shape", SMALL)
def test_scores_do_not_depend_on_the_other_sequences(shape):
    ours, _ = twins(shape)
    batch = random_batch(ours, 150, 150)
    together = deep_shap(ours, batch.x, 2, control=batch.control)
    for row in (0, 63, 64, 149):
        control = None if batch.control is None else batch.control[row, None]
        alone = deep_shap(ours, batch.x[row, None], 2, control=control)
        assert relative_error(together[row, None], alone) < 1e-9


@pytest.mark.parametrize("shape", SMALL)
def test_the_model_and_the_input_are_left_as_they_were(shape):
    ours, _ = twins(shape)
    ours.convolutions[0].eval()
    x = sequences(2, ours.length).requires_grad_()
    before, modes = deepcopy(ours.state_dict()), [module.training for module in ours.modules()]
    assert not deep_shap(ours, x.detach()).requires_grad
    assert torch.equal(deep_shap(ours, x), deep_shap(ours, x.detach()))
    assert [module.training for module in ours.modules()] == modes
    assert all(p.grad is None for p in ours.parameters())
    assert torch.equal(x, sequences(2, ours.length))
    torch.testing.assert_close(ours.state_dict(), before, rtol=0, atol=0)


@pytest.mark.parametrize("dtype", [torch.int8, torch.bool, torch.float64])
def test_one_hot_of_any_type(dtype):
    ours, _ = twins("binary-few-filters", torch.float32)
    x = sequences(2, ours.length).float()
    assert torch.equal(deep_shap(ours, x.to(dtype)), deep_shap(ours, x))


def test_no_sequences():
    ours, _ = twins("binary-few-filters")
    assert deep_shap(ours, torch.zeros(0, 4, ours.length)).shape == (0, 4, ours.length)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (lambda x: {"x": x.mT}, r"shape \(batch, 4, 112\)"),
        (lambda x: {"x": x / 2}, "must be one-hot"),
        (lambda x: {"references": x}, r"\(batch, references, 4, length\)"),
        (lambda x: {"references": x[:1, None]}, r"\(batch, references, 4, length\)"),
        (lambda x: {"references": 0}, "at least one reference"),
        (lambda x: {"task": 3}, "no task 3"),
        (lambda x: {"control": torch.zeros(1, 3, 2, 50)}, "2 sequences but 1 rows"),
        (lambda x: {"control": torch.zeros(2, 3, 50, 2)}, "control must be"),
    ],
)
def test_wrong_arguments_are_named(arguments, message):
    ours, _ = twins("profile-six-tracks")
    x = sequences(2, ours.length)
    with pytest.raises(ValueError, match=message):
        deep_shap(ours, **{"x": x} | arguments(x))
