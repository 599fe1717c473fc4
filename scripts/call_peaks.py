"""Call a task's peaks with MACS3."""

from pathlib import Path

from seqprior.files import files_in
from seqprior.genome.contigs import Contigs
from seqprior.job import run
from seqprior.prepare.peak_calling import call_peaks
from seqprior.settings import PeakCalling, ReadFilter


def main(
    reads: list[Path],
    control: list[Path],
    contigs: Path,
    read_filter: ReadFilter,
    settings: PeakCalling,
    peaks: Path,
    relaxed_peaks: Path,
) -> None:
    reads, control, genome = files_in(reads), files_in(control), Contigs.read(contigs)
    call_peaks(reads, control, genome, read_filter, settings, peaks, relaxed_peaks)


if __name__ == "__main__":
    run(main)
