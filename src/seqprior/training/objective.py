"""The objective of one batch: correctness plus a weighted penalty."""

from collections import defaultdict
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from functools import partial

import torch
from torch import Tensor

from seqprior import priors
from seqprior.examples.batches import Batch
from seqprior.layers.tape import Tape
from seqprior.models.base import SequenceModel
from seqprior.settings import Penalty, default_cutoff
from seqprior.tensors import rows_per_pass


def _track_loss(penalty: Penalty, model: SequenceModel) -> priors.TrackLoss | None:
    cutoff = penalty.fourier.cutoff or default_cutoff(model.kind, model.length)
    losses: dict[str, priors.TrackLoss] = {
        "fourier": partial(priors.fourier_loss, **asdict(penalty.fourier) | {"cutoff": cutoff}),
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

    def __call__(self, batch: Batch) -> dict[str, Tensor]:
        rows = len(batch.x)
        if self.model.separable:
            rows = rows_per_pass(self.model.length, self.model.filters, batch.x.device)
        shares = defaultdict(list)
        for piece in batch.pieces(rows):
            losses = self._share(piece, batch)
            if torch.is_grad_enabled():
                losses["loss"].backward()
            for name, loss in losses.items():
                shares[name].append(loss.detach())
        return {name: torch.stack(parts).sum() for name, parts in shares.items()}
