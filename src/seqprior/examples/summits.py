"""Examples for profile models: windows on summits, and any window at all as a negative."""

from collections.abc import Sequence

import numpy as np

from seqprior.examples.splits import Regions
from seqprior.examples.windows import Examples
from seqprior.genome.peaks import Peaks


def summit_windows(peaks: Sequence[Peaks], regions: Regions, length: int, jitter: int) -> Examples:
    """Every task's peaks, except those whose window could be jittered out of the regions."""
    rows = np.concatenate([task.rows for task in peaks])
    tasks = np.repeat(np.arange(len(peaks)), [len(task) for task in peaks])
    starts = rows["summit"] - length // 2
    kept = regions.contain(starts - jitter, starts + length + jitter + 1)
    labels = (tasks[kept, None] == np.arange(len(peaks))).astype(np.int8)
    lines = (labels * rows["line"][kept, None]).astype(np.int32)
    sizes = regions.ends - regions.starts - length
    runs = regions.starts[sizes > 0], sizes[sizes > 0]
    return Examples(length, starts[kept], labels, lines, *runs, stride=1)
