"""The continuous Jaccard similarity, which compares both motifs and models."""

import numpy as np
from numpy.typing import NDArray


def share(part: NDArray, whole: NDArray) -> NDArray:
    """part / whole, for a part that is zero wherever the whole is."""
    return part / np.where(whole == 0, 1, whole)


def continuous_jaccard(u: NDArray, v: NDArray) -> NDArray:
    """Signed overlap of two score matrices at each position: (..., 4, length) -> (..., length)."""
    shared = np.sign(u) * np.sign(v) * np.minimum(np.abs(u), np.abs(v))
    return share(shared.sum(-2), np.maximum(np.abs(u), np.abs(v)).sum(-2))
