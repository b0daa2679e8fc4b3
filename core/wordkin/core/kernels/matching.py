"""The probability of each pair of two vocabularies, if a word has one partner at most and may have none."""

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import kernel

ROUNDS = 16


@kernel
def match(
    sources: Ints,
    targets: Ints,
    ratios: Floats,
    sizes: tuple[int, int],
    extent: tuple[int, int],
    expected: Floats,
) -> tuple[Floats, Floats, Floats, float, float]:
    """Belief propagation over some pairs with likelihood ratios, while estimating how many pairs there are.

    The words of the pairs are numbered within the `extent`, which may be less than the vocabularies' `sizes`.
    `expected` has what is assumed: a count of pairs, a count of words without a partner, and a share
    of words without one. Gives each pair's odds; each word's odds of having a partner, plus 1, for both
    sides; the odds of a pair of two free words before it is seen; and the number of pairs.
    """
    fewer = min(sizes)
    assumed_pairs, assumed_free = expected[0], expected[1] + expected[2] * fewer
    rows, columns = np.empty(extent[0]), np.empty(extent[1])
    offers, answers, odds = np.empty(len(ratios)), np.ones(len(ratios)), np.empty(len(ratios))
    pairs = fewer * assumed_pairs / (assumed_pairs + expected[1])
    appetite = 0.0
    for _ in range(ROUNDS):
        free = fewer - pairs + assumed_free
        appetite = (pairs + assumed_pairs) / (free * (max(sizes) - pairs + expected[2] * fewer))
        rows[:], columns[:], pairs = 1.0, 1.0, 0.0
        for at in range(len(ratios)):
            rows[sources[at]] += appetite * ratios[at] * answers[at]
        for at in range(len(ratios)):
            weight = appetite * ratios[at]
            offers[at] = weight / max(rows[sources[at]] - weight * answers[at], 1.0)
            columns[targets[at]] += offers[at]
        for at in range(len(ratios)):
            answers[at] = 1 / max(columns[targets[at]] - offers[at], 1.0)
            odds[at] = offers[at] * answers[at]
            pairs += odds[at] / (1 + odds[at])
        pairs = min(pairs, fewer)
    return odds, rows, columns, appetite, pairs


@kernel
def leaders(words: Ints, scores: Floats, count: int, depth: int, floor: float) -> Floats:
    """The best scores of each of `count` words, best first; or the floor."""
    best = np.full((count, depth), floor, np.float32)
    for pair in range(len(words)):
        row, at = best[words[pair]], depth - 1
        if scores[pair] > row[at]:
            while at and scores[pair] > row[at - 1]:
                row[at], at = row[at - 1], at - 1
            row[at] = scores[pair]
    return best
