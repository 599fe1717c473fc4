"""Simulate a genome, reads, a control and peaks."""

from pathlib import Path

from seqprior.job import run
from seqprior.simulation import Simulation, simulate


def main(genome: Path, reads: Path, control: Path, peaks: Path, settings: Simulation) -> None:
    simulate(settings, genome, reads, control, peaks)


if __name__ == "__main__":
    run(main)
