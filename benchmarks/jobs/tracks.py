"""Our way from reads to bigWigs."""

from pathlib import Path
from tempfile import gettempdir

from seqprior.genome.contigs import Contigs
from seqprior.genome.tracks import write_tracks
from seqprior.settings import ReadFilter


def ours(bam: Path, sizes: Path) -> None:
    tracks = [Path(gettempdir(), f"{strand}.bw") for strand in ("plus", "minus")]
    write_tracks([bam], Contigs.read(sizes), tracks, ReadFilter())
