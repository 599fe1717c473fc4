"""Counting keys that come in any order, in memory that does not grow with their number."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from seqprior.genome.contigs import Positions
from seqprior.genome.packed import Counts

_SAMPLES_PER_RUN = 512
_ROW_BYTES = 16  # A key and its count.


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
    with (scratch / "runs").open("w+b") as file:

        def read(start: int, end: int) -> Positions:
            file.seek(_ROW_BYTES * start)
            return np.frombuffer(file.read(_ROW_BYTES * (end - start)), np.int64).reshape(-1, 2)

        for keys in _gathered(parts, at_once):
            run, start = np.stack(np.unique(keys, return_counts=True), 1), file.tell() // _ROW_BYTES
            file.write(run.data)
            runs.append((start, start + len(run)))
            samples.append(run[:: max(1, at_once // _SAMPLES_PER_RUN), 0].copy())
        if not runs:
            return
        cuts = np.unique(np.sort(np.concatenate(samples))[::_SAMPLES_PER_RUN])
        # For each run, the rows at which the ranges of keys begin, and then its end.
        edges = [
            np.r_[start + read(start, end)[:, 0].searchsorted(cuts), end] for start, end in runs
        ]
        for starts, ends in pairwise(np.transpose(edges)):
            keys, counts = np.concatenate(list(map(read, starts.tolist(), ends.tolist()))).T
            order = keys.argsort(kind="stable")
            keys, counts = keys[order], counts[order]
            firsts = np.flatnonzero(np.diff(keys, prepend=-1))
            yield keys[firsts], np.add.reduceat(counts, firsts)
