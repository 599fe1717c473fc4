"""Reading bigWigs of counts per base."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyBigWig

from seqprior.errors import InputError
from seqprior.genome.contigs import Contigs
from seqprior.genome.packed import Counts

_CHUNK = 2**22


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        with pyBigWig.open(str(path)) as file:
            if not file.isBigWig():
                raise RuntimeError("it is a bigBed")
            yield file
    except RuntimeError as error:
        raise InputError(f"{path} is cut off, or is not a bigWig ({error})") from error


def _nonzero(path: Path, contigs: Contigs, whole_numbers: bool) -> Iterator[Counts]:
    with _opened(path) as file:
        # Not from pyBigWig's header, which rounds the extremes and crashes on an infinite one.
        sizes, signs = file.chroms(), set()
        indices, names = contigs.match(sizes, path), list(sizes)
        for row in np.argsort(indices)[(indices < 0).sum() :]:
            name = names[row]
            for start in range(0, sizes[name], _CHUNK):
                values = file.values(name, start, min(start + _CHUNK, sizes[name]), numpy=True)
                # Gaps are NaN, and some tools store the minus strand as negative numbers.
                found = np.flatnonzero((values > 0) | (values < 0))
                counts = np.abs(values[found])
                signs |= set(np.unique(values[found] > 0))
                if len(signs) > 1:
                    raise InputError(f"{path} has values of both signs, so they are not counts.")
                wrong = ~np.isfinite(counts) | (whole_numbers & (counts != counts.round()))
                if wrong.any():
                    raise InputError(
                        f"{path}: the value at {name}:{start + found[wrong][0]} is "
                        f"{counts[wrong][0]:g}. A profile model needs raw counts of 5' ends, not "
                        "normalised signal. Give the reads instead."
                    )
                if len(found):
                    yield found + start + contigs.offsets[indices[row]], counts


def read_counts(tracks: Sequence[Path], contigs: Contigs, whole_numbers: bool) -> Iterator[Counts]:
    """All the nonzero bases of one bigWig per strand, in the genome's order."""
    empty = True
    for strand, path in enumerate(tracks):
        for positions, counts in _nonzero(path, contigs, whole_numbers):
            empty = False
            yield positions + strand * contigs.size, counts
    if empty:
        raise InputError(f"{', '.join(map(str, tracks))}: there is no signal on the genome.")


def read_contigs(path: Path) -> dict[str, int]:
    with _opened(path) as file:
        return file.chroms()
