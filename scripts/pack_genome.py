"""Pack a FASTA file into one byte per base."""

from pathlib import Path

from seqprior.genome.fasta import pack_genome
from seqprior.job import run


def main(fasta: Path, sequence: Path, contigs: Path) -> None:
    pack_genome(fasta, sequence, contigs)


if __name__ == "__main__":
    run(main)
