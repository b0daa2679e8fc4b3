"""The kernels behind contexts and rivals, against enumeration and plain counting."""

import math
from collections import Counter
from functools import cache
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkin.core.arrays import offsets_of
from wordkin.core.kernels import matching, sequences

SEED = st.integers(0, 10**6)
WORD = st.lists(st.integers(1, 4), min_size=1, max_size=6)


def packed(lists):
    return np.array([item for one in lists for item in one], np.int32), offsets_of(
        np.array(list(map(len, lists)))
    )


@given(WORD, WORD, SEED)
def test_columns_spell_both_words_and_are_the_best_alignment(x, y, seed):
    links, gap = (
        np.random.default_rng(seed).normal(0, 2, (5, 5)).astype(np.float32),
        float(sequences.GAP_SCORE),
    )

    @cache
    def best(i, j):
        if i == len(x) or j == len(y):
            return gap * (len(x) - i + len(y) - j)
        return max(links[x[i], y[j]] + best(i + 1, j + 1), gap + best(i + 1, j), gap + best(i, j + 1))

    sides = [
        sequences.Spelling(offsets, units.astype(np.uint32), units)
        for units, offsets in (packed([x]), packed([y]))
    ]
    *found, edge = (
        divmod(item, 5) for item in sequences.columns(*sides, links, 5, *np.zeros((2, 1), int)).items
    )
    assert ([a for a, _ in found if a], [b for _, b in found if b], edge) == (x, y, (0, 0))
    assert sum(links[a, b] if a and b else gap for a, b in found) == pytest.approx(best(0, 0), abs=1e-4)


@given(st.lists(WORD, min_size=2, max_size=6), WORD, st.sets(st.integers(0, 1)))
def test_leaving_sequences_out_equals_counting_without_them(seen, word, left_out):
    weights, usual = np.linspace(0.3, 1, len(seen)), np.full(5, 0.2)

    def counts(numbers):
        tally = Counter()
        for number in numbers:
            for step in pairwise([0, *seen[number], 0]):
                tally[step] += weights[number]
        return np.array([[tally[a, b] for b in range(5)] for a in range(5)], np.float32)

    table, others = counts(range(len(seen))), counts(set(range(len(seen))) - left_out)
    alone = (others.sum(0) + 3 * usual) / (others.sum() + 3)
    expected = sum(
        math.log((others[a, b] + 3 * alone[b]) / (others[a].sum() + 3)) for a, b in pairwise([0, *word, 0])
    )
    counted = sequences.Sequences(*packed([[*one, 0] for one in seen]))
    known = sequences.Neighbours(table, table.sum(1, float), table.sum(0, float), usual, counted, weights)
    without = np.array([[*left_out, -1, -1][:2]])
    found = sequences.log_chances(
        known, sequences.Sequences(*packed([[*word, 0]])), without, float(table.sum()), 3.0
    )
    assert found[0] == pytest.approx(expected, abs=1e-3)


@given(SEED)
def test_matching_is_exact_where_the_pairs_form_no_ring(seed):
    edges = [(0, 0), (0, 1), (1, 1), (2, 1), (2, 2)]
    ratios = np.exp(np.random.default_rng(seed).normal(1, 2, len(edges)))
    # So strong an expectation keeps the appetite the same in every round.
    odds, _, _, appetite, _ = matching.match(
        *np.array(edges).T.copy(), ratios, (3, 4), (3, 4), np.array([1e9, 1e9, 0])
    )
    worth = {
        chosen: math.prod(appetite * ratios[at] for at in chosen)
        for size in range(4)
        for chosen in combinations(range(len(edges)), size)
        if all(edges[a][side] != edges[b][side] for a, b in permutations(chosen, 2) for side in (0, 1))
    }
    exact = [
        sum(w for chosen, w in worth.items() if at in chosen) / sum(worth.values())
        for at in range(len(edges))
    ]
    assert odds / (1 + odds) == pytest.approx(exact, abs=0.01)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(-5, 9)), max_size=20))
def test_leaders_are_each_words_best_scores(offers):
    words, scores = np.array(offers).reshape(-1, 2).T
    found = matching.leaders(words.astype(np.int64), scores.astype(np.float32), 3, 4, -2.0)
    assert found.tolist() == [
        sorted([*scores[words == word], *[-2] * 4], reverse=True)[:4] for word in range(3)
    ]
