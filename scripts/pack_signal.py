"""Pack bigWigs into the form that training reads."""

from pathlib import Path

from seqprior.genome.bigwig import read_counts
from seqprior.genome.contigs import Contigs
from seqprior.genome.packed import write_packed_signal
from seqprior.job import run


def main(tracks: list[Path], contigs: Path, signal: Path, whole_numbers: bool) -> None:
    write_packed_signal(signal, read_counts(tracks, Contigs.read(contigs), whole_numbers))


if __name__ == "__main__":
    run(main)
