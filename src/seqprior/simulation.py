"""A simulated ChIP-seq experiment: a genome with planted motifs, reads, a control and peaks."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pysam
from numpy.typing import NDArray

from seqprior.bases import Codes, decode, encode, reverse_complement
from seqprior.files import whole, write_text
from seqprior.genome.contigs import Contigs, Positions
from seqprior.motifs.motif import background
from seqprior.settings import Section

_READ_LENGTH = 36
_SPACING = 1000
_PEAK_WIDTH = 150


@dataclass(frozen=True)
class Simulation(Section):
    """One site per kilobase, each with one of the motifs, of whose bases a share is mutated."""

    contigs: dict[str, int]
    motifs: tuple[str, ...]
    mutated: float = 0.03
    reads_per_site: int = 60
    background_reads_per_kb: int = 30
    seed: int = 0


def _plant(
    sequence: Codes, sites: Positions, settings: Simulation, rng: np.random.Generator
) -> None:
    for site in sites:
        motif = encode(rng.choice(settings.motifs).encode())
        motif = np.where(
            rng.random(len(motif)) < settings.mutated, rng.integers(4, size=len(motif)), motif
        )
        start = site - len(motif) // 2
        sequence[start : start + len(motif)] = (
            reverse_complement(motif) if rng.random() < 0.5 else motif
        )


def _write_reads(
    path: Path,
    contigs: Contigs,
    ends: Positions,
    minus: NDArray[np.bool_],
    rng: np.random.Generator,
) -> None:
    """Reads with these 5' ends. One in twenty has a mapping quality that the filter rejects."""
    starts = ends - minus * (_READ_LENGTH - 1)
    order = starts.argsort()[(starts < 0).sum() :]
    indices, coordinates = contigs.locate(starts[order])
    qualities = rng.choice([0, 60], len(order), p=[0.05, 0.95])
    header = pysam.AlignmentHeader.from_references(contigs.names, contigs.lengths.tolist())
    read = pysam.AlignedSegment(header)
    read.cigarstring = f"{_READ_LENGTH}M"
    rows = np.stack([indices, coordinates, 16 * minus[order], qualities], 1)
    with whole(path) as partial, pysam.AlignmentFile(str(partial), "wb", header=header) as file:
        for number, row in enumerate(
            rows[coordinates + _READ_LENGTH <= contigs.lengths[indices]].tolist()
        ):
            read.query_name = f"read{number}"
            read.reference_id, read.reference_start, read.flag, read.mapping_quality = row
            file.write(read)


def simulate(settings: Simulation, genome: Path, reads: Path, control: Path, peaks: Path) -> None:
    rng, contigs = np.random.default_rng(settings.seed), Contigs(settings.contigs)
    spans = list(
        zip(contigs.names, contigs.offsets, contigs.offsets + contigs.lengths, strict=True)
    )
    sequence = rng.choice(4, contigs.size, p=background(0.42)).astype(np.uint8)
    sites = np.concatenate([np.arange(a + _SPACING, b - _SPACING, _SPACING) for _, a, b in spans])
    sites += rng.integers(-_SPACING // 4, _SPACING // 4, len(sites))
    _plant(sequence, sites, settings, rng)
    lines = []
    for name, start, end in spans:
        letters = decode(sequence[start:end])
        lines += [f">{name} simulated", *(letters[i : i + 60] for i in range(0, len(letters), 60))]
    write_text(genome, "\n".join(lines) + "\n")

    # Reads of a bound fragment start upstream of the site on their own strand.
    depths = rng.poisson(settings.reads_per_site * rng.lognormal(0, 0.3, len(sites)))
    minus = rng.random(depths.sum()) < 0.5
    distances = rng.gamma(6, 2.5, len(minus)).astype(int)
    bound = sites.repeat(depths) + np.where(minus, distances, -distances)
    count = settings.background_reads_per_kb * contigs.size // 1000
    for path, ends, strands in ((reads, bound, minus), (control, bound[:0], minus[:0])):
        ends = np.concatenate([ends, rng.integers(contigs.size, size=count)])
        _write_reads(path, contigs, ends, np.concatenate([strands, rng.random(count) < 0.5]), rng)

    indices, summits = contigs.locate(sites + rng.integers(-10, 11, len(sites)))
    half = _PEAK_WIDTH // 2
    rows = (
        f"{contigs.names[index]}\t{summit - half}\t{summit + half}\t"
        f".\t0\t.\t{depth}\t-1\t-1\t{half}\n"
        for index, summit, depth in zip(indices, summits, depths, strict=True)
    )
    write_text(peaks, "".join(rows))
