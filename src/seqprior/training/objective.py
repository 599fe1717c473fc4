"""The objective of one batch: correctness plus a weighted penalty."""

from collections import defaultdict
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, replace
from functools import partial

import torch
from torch import Tensor

from seqprior import priors
from seqprior.examples.batches import Batch
from seqprior.layers.tape import Tape
from seqprior.models.base import SequenceModel
from seqprior.settings import Penalty, default_cutoff
from seqprior.tensors import rows_per_pass
from seqprior.training.threads import side_by_side

Gradients = dict[torch.nn.Parameter, Tensor]


def _track_loss(penalty: Penalty, model: SequenceModel) -> priors.TrackLoss | None:
    cutoff = penalty.fourier.cutoff or default_cutoff(model.kind, model.length)
    losses: dict[str, priors.TrackLoss] = {
        "fourier": partial(priors.fourier_loss, **asdict(replace(penalty.fourier, cutoff=cutoff))),
        "smoothness": priors.smoothness_loss,
        "sparsity": priors.sparsity_loss,
    }
    return losses.get(penalty.prior)


class Objective:
    """Called on a batch, it returns the losses, and adds to the gradients if those are enabled.

    Nothing here reads a tensor's value, so a GPU never waits for the host.
    """

    def __init__(
        self, model: SequenceModel, penalty: Penalty, mixed_precision: bool = False
    ) -> None:
        self.model, self.penalty, self.mixed_precision = model, penalty, mixed_precision
        self.track_loss = _track_loss(penalty, model)

    def _precision(self, device: torch.device) -> AbstractContextManager:
        return (
            torch.autocast(device.type, torch.bfloat16) if self.mixed_precision else nullcontext()
        )

    def _share(self, piece: Batch, batch: Batch) -> dict[str, Tensor]:
        """What a piece adds to each of its batch's losses."""
        model, tape, tracks = self.model, Tape(), None
        with self._precision(piece.x.device):
            outputs = model.trace(piece.x, piece.control, tape)
            if self.track_loss and piece.positives:
                tracks = priors.gradient_times_input(
                    model, piece.x[: piece.positives], outputs[0], tape
                )
        share = len(piece.x) / len(batch.x)
        losses = {name: share * loss for name, loss in model.losses(outputs, piece.targets).items()}
        if self.track_loss and tracks is not None:
            losses["prior"] = self.track_loss(tracks).sum() / batch.positives
        elif self.penalty.prior == "l2":
            losses["prior"] = share * priors.squared_norm(model)
        else:
            losses["prior"] = torch.zeros_like(losses["correctness"])
        return {"loss": losses["correctness"] + self.penalty.weight * losses["prior"], **losses}

    def _with_gradients(self, piece: Batch, batch: Batch) -> tuple[dict[str, Tensor], Gradients]:
        losses = self._share(piece, batch)
        if not torch.is_grad_enabled():
            return losses, {}
        trained = [parameter for parameter in self.model.parameters() if parameter.requires_grad]
        gradients = dict(zip(trained, torch.autograd.grad(losses["loss"], trained), strict=True))
        return {name: loss.detach() for name, loss in losses.items()}, gradients

    def __call__(self, batch: Batch) -> dict[str, Tensor]:
        rows = len(batch.x)
        if self.model.separable:
            rows = rows_per_pass(self.model.length, self.model.filters, batch.x.device)
        work, shares = partial(self._with_gradients, batch=batch), defaultdict(list)
        # Summed here and in order, so that it makes no difference which piece is done first.
        for losses, gradients in side_by_side(work, list(batch.pieces(rows))):
            for name, loss in losses.items():
                shares[name].append(loss)
            for parameter, gradient in gradients.items():
                if parameter.grad is None:
                    # A copy, in the parameter's own layout as fused Adam needs it.
                    parameter.grad = torch.empty_like(parameter).copy_(gradient)
                else:
                    parameter.grad += gradient
        return {name: torch.stack(parts).sum() for name, parts in shares.items()}
