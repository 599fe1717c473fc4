"""Pool the BED files of an annotation."""

from pathlib import Path

from seqprior.genome.contigs import Contigs
from seqprior.job import run
from seqprior.prepare.annotations import merge_intervals


def main(files: list[Path], contigs: Path, bed: Path) -> None:
    merge_intervals(files, Contigs.read(contigs), bed)


if __name__ == "__main__":
    run(main)
