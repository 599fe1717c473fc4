"""Whether a dataset's big files belong to its genome, from their headers alone."""

from dataclasses import dataclass
from pathlib import Path

from seqprior.genome import bigwig, reads
from seqprior.genome.contigs import Contigs


@dataclass(frozen=True)
class Files:
    contigs: Path
    reads: tuple[Path, ...]
    bigwigs: tuple[Path, ...]


def check_headers(files: Files) -> None:
    contigs = Contigs.read(files.contigs)
    for path in files.reads:
        contigs.match(reads.read_contigs(path), path)
    for path in files.bigwigs:
        contigs.match(bigwig.read_contigs(path), path)
