"""The test windows that the page shows, as the best run of each condition sees them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from seqprior.attribution.store import Scores
from seqprior.genome.contigs import Contigs
from seqprior.plots.tracks import Locus, importance_figure, profile_figure
from seqprior.similarity import share

SHOWN_WINDOWS = 3
ZOOM = 60


def zoom(tracks: NDArray, width: int = ZOOM) -> slice:
    """The stretch with the largest share of |importance|, averaged over (conditions, length).

    It is then centred on that importance, so that a motif does not end up at an edge.
    """
    magnitudes = np.abs(np.nan_to_num(tracks))
    shares = share(magnitudes, magnitudes.sum(1, keepdims=True)).mean(0)
    width = min(width, len(shares))
    start = int(np.convolve(shares, np.ones(width), "valid").argmax())
    if (inside := shares[start : start + width]).any():
        start += round(np.average(np.arange(width), weights=inside) - (width - 1) / 2)
    start = min(max(start, 0), len(shares) - width)
    return slice(start, start + width)


def importance_figures(best: Mapping[str, Path]) -> list[tuple[Locus, Figure]]:
    """The first windows of the standard sample, whose order is random and blind to the models."""
    files = {name: Scores(folder / "scores.h5", SHOWN_WINDOWS) for name, folder in best.items()}
    actual = {name: scores.one_hot("actual") for name, scores in files.items()}
    first = next(iter(files.values()))
    figures = []
    for row, locus in enumerate(map(Locus, first["contig"], first["start"], first["end"])):
        window = {name: scores[row] for name, scores in actual.items()}
        part = zoom(np.array([scores.sum(0) for scores in window.values()]))
        figures.append((locus, importance_figure(window, locus, part)))
    return figures


def profiles(best: Mapping[str, Path], tasks: Sequence[str], contigs: Contigs) -> Figure | None:
    """Observed against predicted reads, for an architecture that predicts profiles."""
    saved = {}
    for name, folder in best.items():
        with np.load(folder / "profiles.npz") as file:
            saved[name] = dict(file)
    first = next(iter(saved.values()))
    if not first:
        return None
    observed = first["observed"]
    loci = [
        Locus(contigs.names[index], start, start + observed.shape[-1])
        for index, start in zip(*contigs.locate(first["starts"]), strict=True)
    ]
    reads = observed.sum(-1, keepdims=True)
    expected = {name: arrays["predicted"] * reads for name, arrays in saved.items()}
    titles = [
        f"{tasks[task]}, {counts.sum():,.0f} reads"
        for task, counts in zip(first["tasks"], observed, strict=True)
    ]
    return profile_figure(observed, expected, loci, titles)
