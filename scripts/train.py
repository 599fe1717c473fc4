"""Train one seed, or several side by side."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from seqprior.device import Device, use_device
from seqprior.examples.batches import Sources
from seqprior.job import run, start_logging
from seqprior.settings import Penalty
from seqprior.training.run import Recipe
from seqprior.training.seeds import train_seeds


def main(
    sources: Sources,
    recipe: Recipe,
    penalty: Penalty,
    weight: list[Path],
    models: list[Path],
    code: str,
    device: Device,
    log: Path,
) -> None:
    use_device(device)
    if weight:
        penalty = replace(penalty, weight=float(weight[0].read_text()))
    folders = [model.parent for model in models]
    train_seeds(sources, recipe, penalty, folders, code, partial(start_logging, log))


if __name__ == "__main__":
    run(main)
