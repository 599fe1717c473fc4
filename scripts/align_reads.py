"""Align a FASTQ file, or those of one sequencing run."""

from pathlib import Path

from seqprior.files import files_in
from seqprior.job import run
from seqprior.prepare.alignment import align_reads
from seqprior.settings import Alignment


def main(fastq: Path, index: Path, bam: Path, settings: Alignment, threads: int) -> None:
    align_reads(files_in([fastq]), index, bam, settings, threads)


if __name__ == "__main__":
    run(main)
