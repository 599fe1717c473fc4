"""Counting keys that come in any order, in memory that does not grow with their number."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from seqprior.genome.contigs import Positions
from seqprior.genome.packed import Counts

_SAMPLES_PER_RUN = 512


def _gathered(parts: Iterable[Positions], size: int) -> Iterator[Positions]:
    held, total = [], 0
    for part in parts:
        held.append(part)
        total += len(part)
        if total >= size:
            yield np.concatenate(held)
            held, total = [], 0
    if total:
        yield np.concatenate(held)


def count_keys(parts: Iterable[Positions], scratch: Path, at_once: int = 2**19) -> Iterator[Counts]:
    """The distinct keys in ascending order, with their counts, about `at_once` at a time.

    Sorted runs go to disk, and are merged one range of keys after another.
    """
    runs, samples = [], []
    for number, keys in enumerate(_gathered(parts, at_once)):
        run = np.stack(np.unique(keys, return_counts=True))
        runs.append(scratch / f"run{number}.npy")
        np.save(runs[-1], run)
        samples.append(run[0, :: max(1, at_once // _SAMPLES_PER_RUN)].copy())
    if not runs:
        return
    cuts = np.unique(np.sort(np.concatenate(samples))[::_SAMPLES_PER_RUN])
    for low, high in pairwise([*cuts, np.iinfo(np.int64).max]):
        slices = []
        for path in runs:
            run = np.load(path, mmap_mode="r")
            slices.append(run[:, slice(*np.searchsorted(run[0], [low, high]))].copy())
        keys, counts = np.concatenate(slices, 1)
        order = keys.argsort(kind="stable")
        keys, counts = keys[order], counts[order]
        firsts = np.flatnonzero(np.diff(keys, prepend=-1))
        yield keys[firsts], np.add.reduceat(counts, firsts)
