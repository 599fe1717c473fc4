"""Derive a prior's weight from a run of another condition."""

from pathlib import Path

from seqprior.device import Device, use_device
from seqprior.examples.batches import Sources
from seqprior.files import write_text
from seqprior.job import run
from seqprior.settings import Penalty, Sampling
from seqprior.training.run import choose_weight


def main(
    reference: Path,
    sources: Sources,
    sampling: Sampling,
    penalty: Penalty,
    weight: Path,
    device: Device,
) -> None:
    use_device(device)
    write_text(weight, f"{choose_weight(reference, sources, sampling, penalty):.6g}\n")


if __name__ == "__main__":
    run(main)
