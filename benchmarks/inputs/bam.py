"""A sorted, indexed BAM file like that of a single-end ChIP-seq experiment."""

import struct
from functools import partial
from pathlib import Path

import numpy as np
import pysam
from numpy.typing import NDArray

from benchmarks.inputs.cache import cached
from benchmarks.inputs.genome import Genome
from seqprior.genome.contigs import Contigs, Positions

_SHORTEST, _LONGEST = 36, 50
_AT_ONCE = 200_000
_REVERSE, _SECONDARY, _FAILED = 16, 256, 512
_RECORD = np.dtype(
    [
        ("size", "<i4"),
        ("contig", "<i4"),
        ("start", "<i4"),
        ("name_size", "u1"),
        ("mapq", "u1"),
        ("bin", "<u2"),
        ("operations", "<u2"),
        ("flag", "<u2"),
        ("length", "<i4"),
        ("mate", "<i4", 2),
        ("template", "<i4"),
        ("run", "S11"),
        ("number", "u1", 9),
        ("name_end", "u1"),
        ("cigar", "<u4"),
        ("bases", "u1", _LONGEST // 2),
        ("qualities", "u1", _LONGEST),
        ("tags", "S11"),
    ]
)
_BASE_PAIRS = np.array([16 * a + b for a in (1, 2, 4, 8) for b in (1, 2, 4, 8)], np.uint8)
# Quantiles of a distribution in which most bases are good.
_QUALITIES = (41 + 5 * np.log((np.arange(256) + 0.5) / 256)).astype(np.uint8)


def _header(contigs: Contigs) -> bytes:
    sizes = contigs.sizes()
    text = "@HD\tVN:1.6\tSO:coordinate\n"
    text += "".join(f"@SQ\tSN:{name}\tLN:{size}\n" for name, size in sizes.items())
    header = struct.pack(f"<4si{len(text)}si", b"BAM\1", len(text), text.encode(), len(sizes))
    for name, size in sizes.items():
        header += struct.pack(f"<i{len(name) + 1}si", len(name) + 1, name.encode(), size)
    return header


def _used_bytes() -> NDArray[np.bool_]:
    """(read length, byte): which bytes of the longest record a read of that length has."""
    used = np.ones((_LONGEST + 1, _RECORD.itemsize), bool)
    bases, qualities, tags = (_RECORD.fields[name][1] for name in ("bases", "qualities", "tags"))
    for length, row in enumerate(used):
        row[bases + (length + 1) // 2 : qualities] = row[qualities + length : tags] = False
    return used


def _bins(starts: Positions, ends: Positions) -> Positions:
    """The smallest bin of the BAM index that holds each read."""
    bins = np.zeros_like(starts)
    for shift, first in ((26, 1), (23, 9), (20, 73), (17, 585), (14, 4681)):
        bins = np.where(starts >> shift == (ends - 1) >> shift, first + (starts >> shift), bins)
    return bins


def _records(positions: Positions, contigs: Contigs, rng: np.random.Generator) -> bytes:
    count, used = len(positions), _used_bytes()
    indices, starts = contigs.locate(positions)
    starts = np.minimum(starts, contigs.lengths[indices] - _LONGEST)
    lengths = rng.integers(_SHORTEST, _LONGEST + 1, count)
    flags = rng.choice([0, _SECONDARY, _FAILED], count, p=[0.96, 0.02, 0.02])
    columns = {
        "size": used.sum(1)[lengths] - 4,
        "contig": indices,
        "start": starts,
        "name_size": sum(_RECORD[name].itemsize for name in ("run", "number", "name_end")),
        "mapq": np.where(rng.random(count) < 0.12, rng.integers(0, 30, count), 37),
        "bin": _bins(starts, starts + lengths),
        "operations": 1,
        "flag": flags + _REVERSE * rng.integers(0, 2, count),
        "length": lengths,
        "mate": -1,
        "run": b"SRR0000001.",
        "number": rng.integers(ord("0"), ord("9") + 1, (count, 9), np.uint8),
        "cigar": lengths << 4,
        "bases": _BASE_PAIRS[rng.integers(0, 16, (count, _LONGEST // 2), np.uint8)],
        "qualities": _QUALITIES[rng.integers(0, 256, (count, _LONGEST), np.uint8)],
        "tags": b"NMC\0RGZone\0",
    }
    records = np.zeros(count, _RECORD)
    for name, values in columns.items():
        records[name] = values
    return records.view(np.uint8).reshape(count, -1)[used[lengths]].tobytes()


def _write(genome: Genome, reads: int, path: Path) -> None:
    rng, contigs = np.random.default_rng(reads), genome.contigs
    positions = np.sort(genome.read_positions(reads, 0, rng))
    with pysam.BGZFile(str(path), "wb", None) as file:
        file.write(_header(contigs))
        for start in range(0, reads, _AT_ONCE):
            file.write(_records(positions[start : start + _AT_ONCE], contigs, rng))


def bam(genome: Genome, reads: int) -> Path:
    path = cached(genome.folder / f"{reads}.bam", partial(_write, genome, reads))
    cached(path.with_suffix(".bam.bai"), lambda index: pysam.index("-o", str(index), str(path)))
    return path
