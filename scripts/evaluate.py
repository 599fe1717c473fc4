"""Score a model's predictions on the test split."""

from pathlib import Path

import numpy as np

from seqprior.device import Device, use_device
from seqprior.examples.batches import Loader, Sources
from seqprior.files import whole, write_table
from seqprior.job import run
from seqprior.metrics.predictive import performance, shown_profiles
from seqprior.models.checkpoint import load_model, read_checkpoint
from seqprior.settings import Sampling
from seqprior.tensors import best_device
from seqprior.training.run import prepare_process


def main(
    checkpoint: Path,
    sources: Sources,
    sampling: Sampling,
    table: Path,
    profiles: Path,
    device: Device,
) -> None:
    use_device(device)
    prepare_process()
    test = Loader(sources, "test", sampling, best_device())
    model, tasks = (
        load_model(checkpoint, test.device),
        read_checkpoint(checkpoint)["about"]["tasks"],
    )
    write_table(table, ["metric", "value"], performance(model, test, tasks).items())
    shown: dict = shown_profiles(model, test) if model.kind == "profile" else {}
    with whole(profiles) as partial:
        np.savez(partial, **shown)


if __name__ == "__main__":
    run(main)
