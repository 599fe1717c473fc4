"""Explaining windows of the genome, batch by batch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from seqprior.attribution.deep_shap import evaluating, explain, task_weights
from seqprior.attribution.store import write_scores
from seqprior.examples.batches import Batch, Loader
from seqprior.genome.contigs import Contigs, Positions
from seqprior.layers.gates import Gradient
from seqprior.layers.tape import Tape
from seqprior.models.base import SequenceModel
from seqprior.models.checkpoint import load_model, read_checkpoint
from seqprior.settings import Attribution
from seqprior.tensors import rows_per_pass, to_codes


@dataclass(frozen=True)
class Shard:
    """One of `count` consecutive, equal parts of the windows."""

    index: int = 0
    count: int = 1

    def of(self, starts: Positions) -> Positions:
        return np.array_split(starts, self.count)[self.index]


def _gradient_times_input(model: SequenceModel, batch: Batch, task: int | None) -> torch.Tensor:
    tracks = []
    with evaluating(model):
        for piece in batch.pieces(rows_per_pass(model.length, model.filters, batch.x.device)):
            tape = Tape()
            weights = task_weights(model, model.trace(piece.x, piece.control, tape)[0], task)
            tracks.append((tape.pull_back(weights, Gradient()) * piece.x).sum(1))
    return torch.cat(tracks)


def score_batches(
    model: SequenceModel, batches: Iterable[Batch], settings: Attribution, task: int | None
) -> Iterator[dict[str, NDArray]]:
    """The arrays of a file of scores."""
    for batch in batches:
        hypothetical, change = explain(
            model, batch.x, settings.references, batch.control, task, settings.method
        )
        actual = (hypothetical * batch.x).sum(1)
        arrays = {
            "sequence": to_codes(batch.x),
            "hypothetical": hypothetical,
            "actual": actual,
            "gradient_times_input": _gradient_times_input(model, batch, task),
            "change": change,
            "additivity_error": actual.sum(1) - change,
        }
        yield {name: values.cpu().numpy() for name, values in arrays.items()}


def explain_windows(
    checkpoint: Path,
    loader: Loader,
    starts: Positions,
    contigs: Contigs,
    settings: Attribution,
    path: Path,
    task: int | None = None,
    **about: int,
) -> None:
    """Stream a trained model's scores of these windows to a file."""
    model, run = load_model(checkpoint, loader.device), read_checkpoint(checkpoint)["about"]
    write_scores(
        path,
        contigs,
        starts,
        model.length,
        score_batches(model, loader.forward_strand(starts), settings, task),
        model=model.kind,
        seed=run["seed"],
        tasks=run["tasks"] if task is None else [run["tasks"][task]],
        method=settings.method,
        references=settings.references,
        **about,
    )
