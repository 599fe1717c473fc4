"""The baselines' training steps, on one batch that is ready on the device."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn

from benchmarks.inputs.networks import plain_model, sequences
from benchmarks.jobs.steps import Train
from benchmarks.shapes import Shape
from seqprior.settings import Profile, default_cutoff
from tests import plain


def _adam(model: nn.Module, loss: Callable[[], Tensor], rows: int) -> Train:
    optimizer = torch.optim.Adam(model.parameters())

    def train(steps: int) -> int:
        for _ in range(steps):
            value = loss()
            value.backward()
            optimizer.step()
            optimizer.zero_grad()
        if not value.isfinite():
            raise FloatingPointError("the loss is not finite")
        return steps * rows

    return train


def _counts(*size: int, device: str) -> Tensor:
    return torch.poisson(torch.full(size, 0.1, device=device))


def _binary_with_prior(model: nn.Module, x: Tensor, labels: Tensor, shape: Shape) -> Tensor:
    """With one forward pass, as the paper's authors wrote it. `plain.objective` takes two."""
    x = x.detach().requires_grad_()
    logits = model(x)
    (gradient,) = torch.autograd.grad(logits.sum(), x, create_graph=True)
    tracks = (gradient * x).sum(1)[: shape.positives]
    prior = plain.fourier(tracks, default_cutoff(shape.kind, shape.length))
    return plain.binary_loss(logits, labels) + prior.mean()


def pytorch(shape: Shape, prior: bool, device: str, seed: int, compiled: bool = False) -> Train:
    model, x = plain_model(shape, seed).to(device), sequences(shape.rows, shape.length).to(device)
    if compiled:
        model.compile()
    if shape.kind == "binary":
        labels = torch.randint(2, (shape.rows, shape.tasks), device=device)
        labels[shape.positives :] = 0
        if prior:
            return _adam(model, partial(_binary_with_prior, model, x, labels, shape), shape.rows)
        return _adam(model, partial(plain.objective, model, x, labels), shape.rows)

    size = (shape.rows, shape.tasks, shape.strands, shape.outputs)
    counts, control = _counts(2, *size, device=device)

    def loss() -> Tensor:
        if not prior:
            return plain.profile_loss(*model(x, control), counts)
        cutoff = default_cutoff(shape.kind, shape.length)
        return plain.objective(
            model, x, counts, control, shape.positives, plain.fourier, cutoff=cutoff
        )

    return _adam(model, loss, shape.rows)


def pytorch_with_our_allocator(shape: Shape, prior: bool, device: str, seed: int) -> Train:
    from seqprior.training.run import prepare_process

    prepare_process()
    return pytorch(shape, prior, device, seed)


def bpnet(shape: Shape, prior: bool, device: str, seed: int) -> Train:
    """bpnet-lite's model and losses. It has no prior, and its tasks share one control."""
    from bpnetlite import BPNet
    from bpnetlite.losses import MNLLLoss, log1pMSELoss

    torch.manual_seed(seed)
    tracks, settings = shape.tasks * shape.strands, Profile()
    model = BPNet(
        n_filters=shape.filters,
        n_layers=settings.layers - 1,
        n_outputs=tracks,
        n_control_tracks=shape.strands,
        trimming=(shape.length - shape.outputs) // 2,
        verbose=False,
    ).to(device)
    x = sequences(shape.rows, shape.length).to(device)
    control = _counts(shape.rows, shape.strands, shape.length, device=device)
    counts = _counts(shape.rows, tracks * shape.outputs, device=device)

    def loss() -> Tensor:
        logits, log_counts = model(x, control)
        nll = MNLLLoss(logits.flatten(1).log_softmax(1), counts).mean()
        count_error = log1pMSELoss(log_counts, counts.sum(1, keepdim=True)).mean()
        return nll + settings.count_weight * count_error

    return _adam(model, loss, shape.rows)
