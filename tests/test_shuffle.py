"""Dinucleotide shuffles, against counting and enumeration."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from seqprior.attribution.shuffle import dinucleotide_shuffles
from seqprior.bases import decode, encode

letters = st.sampled_from(["ACGT", "ACGTN", "AAAACCCCGGGGTTTTN", "AC", "T", "AAAAAAAG"])
sequences = letters.flatmap(lambda some: st.lists(st.sampled_from(some), min_size=1, max_size=80))


def shuffled(sequence, count, **seed):
    rows = dinucleotide_shuffles(encode(sequence.encode())[None], count, **seed)[0]
    return [decode(row) for row in rows]


def all_shuffles(start, steps):
    if not steps:
        return {start}
    return {
        found
        for a, b in steps
        if a == start[-1]
        for found in all_shuffles(start + b, steps - Counter([(a, b)]))
    }


@given(sequences.map("".join), st.integers(1, 5))
def test_shuffles_keep_dinucleotides_ends_and_ns(sequence, count):
    shuffles = shuffled(sequence, count)
    assert len(shuffles) == count
    for shuffle in shuffles:
        assert Counter(pairwise(shuffle)) == Counter(pairwise(sequence))
        assert (shuffle[0], shuffle[-1]) == (sequence[0], sequence[-1])
        assert [base == "N" for base in shuffle] == [base == "N" for base in sequence]


@pytest.mark.parametrize(
    "sequence", ["ACGTAGCATTGAC", "AACACCAAACAC", "GATTACAGATTC", "TAGACAT", "ACAGA", "AACA"]
)
def test_every_shuffle_is_equally_likely(sequence):
    possible = all_shuffles(sequence[0], Counter(pairwise(sequence)))
    drawn = Counter(shuffled(sequence, 200 * len(possible)))
    assert len(possible) > 1
    assert set(drawn) == possible
    assert chisquare(list(drawn.values())).pvalue > 0.001


def test_shuffles_depend_on_the_sequence_and_the_seed_alone():
    codes = np.random.default_rng(0).integers(4, size=(7, 300), dtype=np.uint8)
    codes[2, 100:120] = codes[5] = 4
    together = dinucleotide_shuffles(codes, 10)
    for row, shuffles in zip(codes, together, strict=True):
        assert np.array_equal(dinucleotide_shuffles(row[None], 10)[0], shuffles)
    assert not np.array_equal(dinucleotide_shuffles(codes, 10, seed=1), together)


def test_a_long_sequence_is_thoroughly_mixed():
    codes = np.random.default_rng(0).integers(4, size=(1, 70_000), dtype=np.uint8)
    first, second = dinucleotide_shuffles(codes, 2)[0]
    assert Counter(pairwise(first)) == Counter(pairwise(codes[0]))
    assert [(first == other).mean() for other in (codes, second)] == pytest.approx([0.25] * 2, 0.05)
