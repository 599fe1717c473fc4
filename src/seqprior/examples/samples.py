"""The windows that get explained. They depend on the dataset alone, so models can be compared."""

from pathlib import Path

import numpy as np

from seqprior.examples.batches import EVALUATION_SEED
from seqprior.examples.windows import Examples, load_examples
from seqprior.genome.contigs import Positions
from seqprior.settings import SPLITS


def standard_sample(test: Examples, size: int, jitter: int) -> Positions:
    """Starts of random test positives, jittered so that a summit's place gives nothing away."""
    rng = np.random.default_rng(EVALUATION_SEED)
    starts = rng.permutation(test.starts) + rng.integers(-jitter, jitter + 1, len(test.starts))
    return starts[:size]


def motif_regions(examples: Path, task: int, least: int, most: int) -> tuple[Positions, int]:
    """Starts of a task's positives for motif discovery, and how many of the first are test ones.

    Too few test positives are made up to `least` from the validation, then the training split.
    The order is random, because TF-MoDISco keeps the first seqlets when there are too many.
    """
    rng = np.random.default_rng(EVALUATION_SEED)
    splits = [load_examples(examples, split) for split in reversed(SPLITS)]
    starts = [rng.permutation(np.unique(s.starts[s.labels[:, task] == 1])) for s in splits]
    count = min(max(len(starts[0]), least), most)
    return np.concatenate(starts)[:count], min(len(starts[0]), count)
