"""Filter reads and count their 5' ends."""

from pathlib import Path

from seqprior.files import files_in, write_table, write_text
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
) -> None:
    if files := files_in(reads):
        fates = write_tracks(files, Contigs.read(contigs), tracks, settings)
    else:
        # The control of an ENCODE experiment that has none.
        fates = {"kept": 0}
        for track in tracks:
            write_text(track, "")
    write_table(account, ["subject", "what", "count"], ((subject, *fate) for fate in fates.items()))


if __name__ == "__main__":
    run(main)
