"""The examples of one split, in the one form that both architectures use."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from seqprior.files import whole
from seqprior.genome.contigs import Positions
from seqprior.settings import Split


@dataclass(frozen=True)
class Examples:
    """Positives one by one; negatives, which fill most of a genome, as runs of windows."""

    length: int
    starts: Positions  # (positives,)
    labels: NDArray[np.int8]  # (positives, tasks): 1, 0, or -1 for ambiguous
    peak_lines: NDArray[np.int32]  # (positives, tasks): the line of the peak behind each 1
    run_starts: Positions
    run_sizes: Positions
    stride: int

    @property
    def negatives(self) -> int:
        return int(self.run_sizes.sum())

    def draw_negatives(self, count: int, rng: np.random.Generator) -> Positions:
        """Starts of random negatives, which repeat only if there are too few."""
        drawn = rng.choice(self.negatives, count, replace=count > self.negatives)
        before = self.run_sizes.cumsum() - self.run_sizes
        runs = np.searchsorted(before, drawn, "right") - 1
        return self.run_starts[runs] + (drawn - before[runs]) * self.stride


def save_examples(examples: dict[Split, Examples], path: Path) -> None:
    arrays = {
        f"{split}.{name}": value
        for split, part in examples.items()
        for name, value in vars(part).items()
    }
    with whole(path) as partial:
        np.savez(partial, **arrays)


def load_examples(path: Path, split: Split) -> Examples:
    with np.load(path) as stored:
        arrays = {field.name: stored[f"{split}.{field.name}"] for field in fields(Examples)}
    return Examples(**{name: a if a.ndim else a.item() for name, a in arrays.items()})
