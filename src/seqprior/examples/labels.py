"""Examples for binary models: bins that are positive, ambiguous or negative for each task.

The work follows the peaks, not the genome: only bins that a peak touches are ever listed.
"""

from collections.abc import Sequence

import numpy as np

from seqprior.examples.splits import Regions
from seqprior.examples.windows import Examples
from seqprior.genome.contigs import Contigs, Positions
from seqprior.genome.packed import ragged_ranges
from seqprior.genome.peaks import Peaks
from seqprior.settings import Labels


class _Bins:
    """The bins whose windows lie in the regions, numbered in order."""

    def __init__(self, regions: Regions, contigs: Contigs, length: int, settings: Labels) -> None:
        self.width, self.stride = settings.bin_width, settings.stride
        self.flank = length // 2 - self.width // 2
        # Windows step from their contig's first base, wherever a region starts.
        firsts = regions.starts + -contigs.locate(regions.starts)[1] % self.stride
        sizes = (regions.ends - length - firsts) // self.stride + 1
        self.firsts, self.sizes = firsts[sizes > 0], sizes[sizes > 0]
        self.before = self.sizes.cumsum() - self.sizes
        self.total = int(self.sizes.sum())

    def window_starts(self, numbers: Positions) -> Positions:
        region = np.searchsorted(self.before, numbers, "right") - 1
        return self.firsts[region] + (numbers - self.before[region]) * self.stride

    def _starting_before(self, positions: Positions) -> Positions:
        """How many bins start before each position."""
        starts = positions - self.flank
        region = (np.searchsorted(self.firsts, starts, "right") - 1).clip(0)
        inside = -((self.firsts[region] - starts) // self.stride)
        return self.before[region] + inside.clip(0, self.sizes[region])

    def hit_by(self, peaks: Peaks | None) -> tuple[Positions, Positions]:
        """The bins that share half a bin with a peak, or half of a shorter peak; and which peak."""
        if peaks is None or not self.total:
            return np.empty(0, np.int64), np.empty(0, np.int64)
        half = np.minimum(self.width, peaks.ends - peaks.starts) / 2
        needed = half.round().astype(np.int64).clip(1)
        low = self._starting_before(peaks.starts + needed - self.width)
        sizes = self._starting_before(peaks.ends - needed + 1) - low
        return ragged_ranges(low, sizes), np.repeat(peaks.rows["line"], sizes)


def lines_in_bins(
    peaks: Peaks, regions: Regions, contigs: Contigs, length: int, settings: Labels
) -> Positions:
    """The line of a peak for each bin that it makes positive, even if another peak does too."""
    return _Bins(regions, contigs, length, settings).hit_by(peaks)[1]


def label_bins(
    confident: Sequence[Peaks],
    ambiguous: Sequence[Peaks | None],
    regions: Regions,
    contigs: Contigs,
    length: int,
    settings: Labels,
) -> Examples:
    """A bin is positive if any task labels it 1, negative if all say 0, and otherwise unused."""
    bins = _Bins(regions, contigs, length, settings)
    hits = [bins.hit_by(peaks) for peaks in confident]
    doubts = [bins.hit_by(peaks)[0] for peaks in ambiguous]
    positives = np.unique(np.concatenate([numbers for numbers, _ in hits]))
    labels = np.zeros((len(positives), len(hits)), np.int8)
    lines = np.zeros(labels.shape, np.int32)
    for task, ((numbers, sources), doubted) in enumerate(zip(hits, doubts, strict=True)):
        labels[np.searchsorted(positives, doubted[np.isin(doubted, positives)]), task] = -1
        rows = np.searchsorted(positives, numbers)
        labels[rows, task], lines[rows, task] = 1, sources

    # Negatives run from one labelled bin, or one region's edge, to the next.
    labelled = np.unique(np.concatenate([positives, *doubts]))
    edges = np.unique(np.concatenate([labelled, labelled + 1, bins.before, [bins.total]]))
    negative = ~np.isin(edges[:-1], labelled)
    runs = bins.window_starts(edges[:-1][negative]), np.diff(edges)[negative]
    return Examples(length, bins.window_starts(positives), labels, lines, *runs, bins.stride)
