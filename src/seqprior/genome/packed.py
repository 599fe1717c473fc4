"""Sequence and signal in the form that training reads: flat files, mapped into memory.

Opening one costs nothing, and jobs on one machine share its pages.
"""

import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from seqprior.bases import Codes
from seqprior.files import whole
from seqprior.genome.contigs import Positions

#: Ascending keys and their counts. A key is a position, plus the genome's size on the minus strand.
Counts = tuple[Positions, NDArray[np.number]]


def ragged_ranges(starts: Positions, sizes: Positions) -> Positions:
    """The ranges [start, start + size), joined."""
    return np.repeat(starts - (sizes.cumsum() - sizes), sizes) + np.arange(sizes.sum())


class PackedSequence:
    """One byte per base."""

    def __init__(self, path: Path) -> None:
        self.codes = np.asarray(np.memmap(path, np.uint8, "r"))

    def windows(self, starts: Positions, length: int) -> Codes:
        return sliding_window_view(self.codes, length)[starts]


class PackedSignal:
    """The bases that have reads: all their keys (int64), then all their counts (float32)."""

    def __init__(self, path: Path, genome_size: int, strands: int) -> None:
        stored = np.asarray(np.memmap(path, np.uint8, "r"))
        entries = len(stored) // 12
        self.keys = stored[: 8 * entries].view(np.int64)
        self.counts = stored[8 * entries :].view(np.float32)
        self.strand_offsets = genome_size * np.arange(strands)

    def windows(self, starts: Positions, length: int) -> NDArray[np.float32]:
        """(len(starts), strands, length)."""
        first = (starts[:, None] + self.strand_offsets).ravel()
        low, high = np.searchsorted(self.keys, [first, first + length])
        entries = ragged_ranges(low, high - low)
        shifts = np.repeat(np.arange(len(first)) * length - first, high - low)
        dense = np.zeros(len(first) * length, np.float32)
        dense[self.keys[entries] + shifts] = self.counts[entries]
        return dense.reshape(len(starts), -1, length)


def write_packed_signal(path: Path, parts: Iterable[Counts]) -> None:
    with whole(path) as partial, partial.open("wb") as out, TemporaryFile(dir=path.parent) as later:
        for keys, counts in parts:
            out.write(keys.astype(np.int64).tobytes())
            later.write(counts.astype(np.float32).tobytes())
        later.seek(0)
        shutil.copyfileobj(later, out)
