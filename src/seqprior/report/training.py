"""How each condition was trained: its weight, its best run and its losses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd
from matplotlib.figure import Figure

from seqprior.metrics.tables import Runs, read_table
from seqprior.plots.runs import loss_figure
from seqprior.training.history import best_epoch, read_history

_LOSSES = {
    "train_correctness": "Correctness, training",
    "validation_correctness": "Correctness, validation",
    "validation_nll": "Profile NLL, validation",
    "validation_prior": "Penalty, validation",
}


@dataclass(frozen=True)
class Condition:
    name: str
    weight: float | None
    weight_from_rule: bool
    best_seed: int
    best_epoch: int
    epochs: int


def describe(runs: Runs, weights: Mapping[str, float]) -> Condition:
    chosen = runs.folders[0].parent / "weight.txt"
    weight = weights.get(f"{runs.model}.{runs.prior}")
    # A weight.txt can be left over from before the config gave a weight.
    from_rule = weight is None and chosen.exists()
    if from_rule:
        weight = float(chosen.read_text("utf-8"))
    seed = runs.best_seed()
    history = read_history(runs.folders[seed] / "history.tsv")
    epoch = int(best_epoch(history)["epoch"])
    return Condition(runs.prior, weight, from_rule, seed, epoch, len(history))


def loss_curves(conditions: Sequence[Runs]) -> Figure:
    histories = {
        runs.prior: [read_table(folder / "history.tsv") for folder in runs.folders]
        for runs in conditions
    }
    epochs = pd.concat(history for runs in histories.values() for history in runs)
    present = {name: title for name, title in _LOSSES.items() if name in epochs}
    if not epochs["validation_prior"].any():
        del present["validation_prior"]
    return loss_figure(histories, present)
