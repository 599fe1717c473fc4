"""Our models beside their plain copies, and random inputs for both."""

from copy import deepcopy
from functools import cache

import plain
import torch
from torch import nn
from torch.nn import functional as F

from seqprior import BinaryModel, ProfileModel
from seqprior.examples.batches import Batch


def binary(tasks, length, filters, widths, pool, dense):
    arguments = {"length": length, "filters": filters, "widths": widths, "pool": pool}
    return "binary", {"tasks": tasks, **arguments, "dense": dense}


def profile(tasks, strands, filters, layers, first_width, head_width, outputs):
    arguments = {"strands": strands, "filters": filters, "layers": layers, "outputs": outputs}
    widths = {"first_width": first_width, "head_width": head_width}
    return "profile", {"tasks": tasks, **arguments, **widths}


PAPER = {"binary-paper": ("binary", {"tasks": 4}), "profile-paper": ("profile", {"tasks": 4})}
# A layer's algorithm depends on its channels and width, and its edge cases on the length.
ODD = {
    "binary-few-filters": binary(1, 61, 5, (4, 3), 7, (13,)),
    "binary-16-filters": binary(2, 103, 16, (9, 11), 10, (9, 15)),
    "binary-many-filters": binary(3, 137, 49, (7, 9, 12), 9, (21, 17)),
    "binary-256-filters": binary(1, 90, 256, (15, 15), 20, (12,)),
    "binary-shorter-than-a-block": binary(2, 24, 48, (5, 13), 3, (14,)),
    "binary-no-pool-or-dense": binary(2, 40, 3, (13,), 1, ()),
    "profile-few-filters": profile(1, 2, 5, 2, 3, 5, 17),
    "profile-one-track": profile(1, 1, 20, 3, 7, 9, 45),
    "profile-six-tracks": profile(3, 2, 33, 4, 11, 25, 50),
    "profile-many-tracks": profile(9, 2, 17, 3, 9, 11, 31),
    "profile-48-tracks": profile(24, 2, 50, 2, 5, 13, 38),
    "profile-256-filters": profile(1, 1, 256, 3, 21, 75, 70),
    "profile-wide-head": profile(5, 2, 51, 5, 9, 61, 83),
    "profile-pointwise": profile(2, 1, 8, 2, 1, 1, 40),
}
SHAPES = PAPER | ODD
SMALL = ["binary-many-filters", "profile-six-tracks"]


@cache
def _as_if_trained(shape):
    """A plain model with nothing left at a neutral value, whose outputs vary with its input."""
    kind, arguments = SHAPES[shape]
    with torch.random.fork_rng(devices=[]), torch.no_grad():
        torch.manual_seed(0)
        model = (plain.Binary if kind == "binary" else plain.Profile)(**arguments)
        if kind == "profile":
            for layer in [*model.convolutions, model.profile_head]:
                layer.weight *= 2
            for values in (*model.profile_mix.parameters(), model.profile_head.bias):
                values += values.sign()
            return model
        norms = [module for module in model.modules() if isinstance(module, nn.BatchNorm1d)]
        for norm in norms:
            norm.weight.uniform_(0.5, 1.5)[::3] *= -1
            norm.bias.normal_(0, 0.3)
            norm.momentum = 1.0
        model(sequences(8, arguments.get("length", 1000), seed=9).float())
        for norm in norms:
            norm.running_var += torch.rand_like(norm.running_var) / 20
            norm.momentum = 0.1
    return model


def twins(shape, dtype=torch.float64, device="cpu", **ours_only):
    """Our model, and on the CPU a plain one in float64 with the same weights."""
    kind, arguments = SHAPES[shape]
    exact = deepcopy(_as_if_trained(shape))
    ours = (BinaryModel if kind == "binary" else ProfileModel)(**arguments, **ours_only)
    ours.load_state_dict(exact.state_dict())
    return ours.to(device, dtype), exact.double()


def avoid_kinks(ours, exact, x):
    """Nudge both models' biases so that on x no ReLU's input is within rounding of zero.

    Among a million inputs one is, and the side that it falls on changes a gradient by 1e-4 in any
    float32 implementation.
    """

    def nudge(layer, inputs, z):
        values = z.transpose(0, 1).flatten(1)
        nearest = values.gather(1, values.abs().topk(min(9, values.shape[1]), 1, False).indices)
        nearest = nearest.sort().values
        middles = (nearest[:, 1:] + nearest[:, :-1]) / 2
        shift = middles.gather(1, nearest.diff().argmax(1, keepdim=True))[:, 0]
        layer.bias.copy_((layer.bias - shift).float())
        return z - shift.view(-1, *[1] * (z.ndim - 2))

    probe = deepcopy(exact)
    for layer in probe.convolutions.modules():
        if isinstance(layer, nn.Conv1d):
            layer.register_forward_hook(nudge)
    with torch.no_grad():
        probe(x)
    for model in (ours, exact):
        model.load_state_dict(dict(probe.named_parameters()), strict=False)


def sequences(rows, length, seed=0, unknown=True):
    """One-hot in float64. With `unknown`, the first row has single Ns and a run of them."""
    codes = torch.randint(4, (rows, length), generator=torch.Generator().manual_seed(seed))
    if unknown:
        codes[0, [0, length // 2]] = 4
        codes[0, length // 5 : length // 4] = 4
    return F.one_hot(codes, 5)[..., :4].mT.double()


def random_batch(model, rows, positives, control=True):
    like, generator = next(model.parameters()), torch.Generator().manual_seed(1)
    x = sequences(rows, model.length).to(like)
    if model.kind == "binary":
        labels = torch.randint(-1, 2, (rows, model.tasks), generator=generator, dtype=torch.int8)
        labels[:positives, 0], labels[positives:] = 1, 0
        return Batch(x, labels.to(like.device), None, positives)
    rates = torch.rand(2, rows, model.tasks, model.strands, model.outputs, generator=generator)
    counts, controls = torch.poisson(
        rates**6 * torch.tensor([3, 0.3]).view(2, 1, 1, 1, 1), generator
    )
    counts[-1, 0, 0] = 0
    return Batch(x, counts.to(like), controls.to(like) if control else None, positives)


def relative_error(ours, theirs):
    assert ours.shape == theirs.shape
    ours, theirs = (tensor.detach().cpu().double() for tensor in (ours, theirs))
    return float((ours - theirs).norm() / theirs.norm())


def gradients(model):
    return {
        name: torch.zeros_like(p) if p.grad is None else p.grad
        for name, p in model.named_parameters()
    }


def joined(tensors):
    return torch.cat([tensor.detach().cpu().double().flatten() for tensor in tensors.values()])


def gradient_errors(ours, exact):
    """Each parameter's relative error against a float64 model.

    Some gradients are analytically zero, such as a bias's before a softmax. Their rounding residue
    is measured against the whole gradient.
    """
    ours, exact = gradients(ours), gradients(exact)
    whole, errors = joined(exact).norm(), {}
    for name, gradient in exact.items():
        size = gradient.norm() if gradient.norm() > 1e-10 * whole else whole
        errors[name] = float((ours[name].to(gradient) - gradient).norm() / size)
    return errors
