"""Build BWA's index of a genome."""

from pathlib import Path

from seqprior.genome.contigs import Contigs
from seqprior.job import run
from seqprior.prepare.alignment import index_genome


def main(sequence: Path, contigs: Path, index: Path) -> None:
    index_genome(sequence, Contigs.read(contigs), index)


if __name__ == "__main__":
    run(main)
