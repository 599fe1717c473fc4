"""Shuffles that keep a sequence's dinucleotide counts, drawn uniformly from all that do.

Such a shuffle is a walk that uses each of the sequence's steps from base to base once. A walk is
fixed by the order in which it leaves each base, and succeeds exactly when the last steps out of the
bases form a tree that leads to the final base (Altschul and Erickson 1985). So a tree is drawn
first, and the other steps are put in random order.
"""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from seqprior.bases import Codes, N

SEED = 20200219
_BASES = np.arange(4)


@cache
def _trees() -> NDArray[np.intp]:
    """(root, 16, base): each base's parent in every tree on four bases. A root is its own."""
    parents = np.array(list(product(range(4), repeat=4)))
    ends = parents
    for _ in range(2):
        ends = np.take_along_axis(parents, ends, 1)
    return np.stack([parents[(ends == root).all(1)] for root in range(4)])


def _shuffle(codes: Codes, count: int, seed: int) -> Codes:
    """Sequences without N: (batch, length) -> (batch, count, length)."""
    batch, length = codes.shape
    rng = np.random.default_rng(seed)
    draws = rng.random(count)
    orders = rng.permuted(np.tile(np.arange(length - 1), (count, 1)), axis=1)

    steps = 4 * codes[:, :-1] + codes[:, 1:]
    is_step = steps[:, None] == np.arange(16, dtype=np.uint8)[:, None]
    tally, first = is_step.sum(2).reshape(batch, 4, 4), is_step.argmax(2).reshape(batch, 4, 4)
    rows, root = np.arange(batch)[:, None, None], codes[:, -1]
    trees = _trees()[root]
    needs_exit = (tally.sum(2) > 0) & (root[:, None] != _BASES)
    # A tree's weight is the number of ways to choose its steps. Absent bases hang from the root.
    ways = np.where(needs_exit[:, None], tally[rows, _BASES, trees], trees == root[:, None, None])
    cumulative = ways.prod(2, dtype=float).cumsum(1)
    chosen = (cumulative[:, None] <= (draws * cumulative[:, -1:])[..., None]).sum(2)
    last_steps = first[rows, _BASES, trees[rows[..., 0], chosen]]

    # Sort the steps by the base they leave, in random order but with the tree's steps last.
    is_last = np.zeros((batch, count, length), np.uint8)
    np.put_along_axis(is_last, np.where(needs_exit[:, None], last_steps, length - 1), 1, 2)
    keys = 2 * codes[:, orders] + is_last[:, np.arange(count)[:, None], orders]
    by_base = keys.argsort(2, kind="stable")
    successors = np.take_along_axis(codes[:, orders + 1], by_base, 2).reshape(batch * count, -1)

    # All walks advance together. Each has a cursor per base into its list of successors.
    walks = np.arange(batch * count)[:, None]
    leaving = tally.sum(2).repeat(count, 0)
    cursors = (leaving.cumsum(1) - leaving + walks * (length - 1)).ravel()
    next_cursor = (successors + 4 * walks).ravel()
    visited = np.empty((length, batch * count), np.intp)
    visited[0] = at = codes[:, 0].repeat(count) + 4 * walks[:, 0]
    for position in range(1, length):
        cursor = cursors[at]
        cursors[at] = cursor + 1
        visited[position] = at = next_cursor[cursor]
    return (visited & 3).astype(np.uint8).T.reshape(batch, count, length)


def dinucleotide_shuffles(codes: Codes, count: int, seed: int = SEED) -> Codes:
    """(batch, length) -> (batch, count, length).

    A sequence's shuffles depend on it and the seed alone, so every model meets the same ones. An N
    stays in place and the stretches between Ns are shuffled apart: a reference with a base where
    the sequence has none would leave part of the output's change without a base to carry it.
    """
    shuffles = codes[:, None].repeat(count, 1)
    plain = (codes != N).all(1)
    if plain.any() and codes.shape[1] > 3:
        shuffles[plain] = _shuffle(codes[plain], count, seed)
    for row in np.flatnonzero(~plain):
        edges = np.flatnonzero(np.diff(codes[row] != N, prepend=False, append=False))
        for start, end in edges.reshape(-1, 2):
            if end - start > 3:
                shuffles[row, :, start:end] = _shuffle(codes[row, None, start:end], count, seed)[0]
    return shuffles
