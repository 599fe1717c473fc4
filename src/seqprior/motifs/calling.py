"""Finding a motif's instances in importance scores."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from seqprior.attribution.store import Scores
from seqprior.bases import Codes
from seqprior.motifs.motif import Motif
from seqprior.settings import MotifFilters
from seqprior.similarity import continuous_jaccard, share

COLUMNS = ["contig", "start", "end", "motif", "importance", "strand", "similarity"]


def matrix_similarity(windows: NDArray, matrix: NDArray) -> NDArray:
    """Continuous Jaccard of (..., 4, width) with (4, width), each scaled as a whole to norm 1."""
    scaled = [share(m, np.abs(m).sum((-2, -1), keepdims=True)) for m in (windows, matrix)]
    return continuous_jaccard(*scaled).sum(-1)


def _candidates(codes: Codes, actual: NDArray, motif: Motif, gc: float) -> list[NDArray]:
    """One sequence's windows that match the PWM: offset, is reverse, similarity, importance."""
    x = codes == np.arange(4)[:, None]
    letters, scores = (
        sliding_window_view(m, motif.width, 1).swapaxes(0, 1) for m in (x, x * actual)
    )
    log_odds = motif.log_odds(gc)
    matches = np.einsum("wbi,sbi->sw", letters, [log_odds, log_odds[::-1, ::-1]]) > 0
    offsets = np.flatnonzero(matches.any(0))
    forward = matrix_similarity(scores[offsets], motif.contributions)
    reverse = matrix_similarity(scores[offsets], motif.contributions[::-1, ::-1])
    is_reverse = reverse >= forward
    importance = np.abs(scores[offsets]).sum((1, 2))
    kept = matches[is_reverse.astype(int), offsets]
    return [v[kept] for v in (offsets, is_reverse, np.maximum(forward, reverse), importance)]


def call_motifs(scores: Scores, motifs: Sequence[Motif], settings: MotifFilters) -> pd.DataFrame:
    """Each motif's most similar windows in genome coordinates, the most important first."""
    codes, actual, contigs, starts = (scores[n] for n in ("sequence", "actual", "contig", "start"))
    tables = []
    for motif in motifs if len(codes) else ():
        found = [
            _candidates(*sequence, motif, settings.background_gc)
            for sequence in zip(codes, actual, strict=True)
        ]
        rows = np.repeat(np.arange(len(found)), [len(parts[0]) for parts in found])
        offsets, is_reverse, similarity, importance = map(np.concatenate, zip(*found, strict=True))
        if not len(rows):
            continue
        rank = min(int(settings.called_fraction * len(rows)), len(rows) - 1)
        start, strand = starts[rows] + offsets, np.where(is_reverse, "-", "+")
        end = start + motif.width
        columns = contigs[rows], start, end, motif.name, importance, strand, similarity
        table = pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)))
        tables.append(table[similarity >= np.sort(similarity)[::-1][rank]])
    if not tables:
        return pd.DataFrame(columns=COLUMNS)
    calls = pd.concat(tables).sort_values("importance", ascending=False, kind="stable")
    # Windows overlap, so one instance can be met more than once.
    return calls.drop_duplicates(["contig", "start", "motif"], ignore_index=True)
