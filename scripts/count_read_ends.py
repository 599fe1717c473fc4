"""Filter reads and count their 5' ends."""

from pathlib import Path

from seqprior.files import write_table
from seqprior.genome.contigs import Contigs
from seqprior.genome.tracks import write_tracks
from seqprior.job import run
from seqprior.settings import ReadFilter


def main(
    reads: list[Path],
    contigs: Path,
    tracks: list[Path],
    account: Path,
    subject: str,
    settings: ReadFilter,
    threads: int,
) -> None:
    fates = write_tracks(reads, Contigs.read(contigs), tracks, settings, threads)
    write_table(account, ["subject", "what", "count"], ((subject, *fate) for fate in fates.items()))


if __name__ == "__main__":
    run(main)
