"""From raw alignment scores to final scores, and keeping the best of them without storing the rest."""

from typing import Any, NamedTuple

import numpy as np

from wordkin.core.arrays import KEY_BITS, Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel
from wordkin.core.kernels.vector import LANES, greatest, lanes_above, load, lowest_lane

# Covers the rounding of the single-precision bound.
SLACK = 1e-3
BOUND_LINES = 3
ADDED, OF_LARGER, OF_SMALLER = range(3)
SLOPE, HEIGHT = range(2)


class Scaling(NamedTuple):
    """How raw scores add up to a score. Each array has a row for each measure.

    A measure's similarity is `(raw + ADDED * smaller norm) / (OF_LARGER * larger + OF_SMALLER * smaller)`,
    by its row of `shapes`, and its share of the score is its curve at that point.
    """

    source_norms: Floats
    target_norms: Floats
    shapes: Floats
    curves: Floats  # evenly spaced knots over [0, 1]
    bounds: Floats  # slopes and heights of lines whose maximum lies above the curve


class Heaps(NamedTuple):
    """The best pairs so far, worst at the root: a row for each source word, or one row for all."""

    scores: Floats
    keys: Ints


@inlined
def _similarity(shapes: Floats, measure: int, raw: Any, source_norm: Any, target_norm: Any) -> Any:
    larger, smaller = max(target_norm, source_norm), min(target_norm, source_norm)
    norm = larger * shapes[measure, OF_LARGER] + smaller * shapes[measure, OF_SMALLER]
    return (smaller * shapes[measure, ADDED] + raw) / norm


@inlined
def _share(scaling: Scaling, measure: int, raw: int, source: int, target: int) -> float:
    source_norm, target_norm = scaling.source_norms[measure, source], scaling.target_norms[measure, target]
    similarity = _similarity(scaling.shapes, measure, raw, np.float64(source_norm), np.float64(target_norm))
    steps = scaling.curves.shape[1] - 1
    place = min(max(similarity, 0.0), 1.0) * steps
    knot = min(np.int64(place), steps - 1)
    low: float = scaling.curves[measure, knot]
    high: float = scaling.curves[measure, knot + 1]
    return low + (high - low) * float(place - knot)


@kernel
def scale(scaling: Scaling, measure: int, raw: Ints, sources: Ints, targets: Ints) -> Floats:
    """One measure's share of the score of each pair."""
    shares = np.empty(len(raw))
    for pair in range(len(raw)):
        shares[pair] = _share(scaling, measure, raw[pair], sources[pair], targets[pair])
    return shares


@inlined
def _worse(score: float, key: int, other_score: float, other_key: int) -> bool:
    return (score < other_score) | ((score == other_score) & (key > other_key))


@inlined
def _offer(heaps: Heaps, row: int, score: float, key: int) -> None:
    """Put a pair in place of a heap's worst one, if it is better, and sift it down."""
    scores, keys = heaps
    if not _worse(scores[row, 0], keys[row, 0], score, key):
        return
    at, size = 0, scores.shape[1]
    while 2 * at + 1 < size:
        left, right = 2 * at + 1, min(2 * at + 2, size - 1)
        child = left + _worse(scores[row, right], keys[row, right], scores[row, left], keys[row, left])
        if not _worse(scores[row, child], keys[row, child], score, key):
            break
        scores[row, at], keys[row, at], at = scores[row, child], keys[row, child], child
    scores[row, at], keys[row, at] = score, key


@kernel
def offer(heaps: Heaps, scores: Floats, keys: Ints) -> None:
    """Offer scored pairs to heaps that have a row for every source word, or a single row."""
    for pair in range(len(scores)):
        _offer(heaps, keys[pair] >> KEY_BITS if len(heaps.scores) > 1 else 0, scores[pair], keys[pair])


@inlined
def _bound(scaling: Scaling, measure: int, raw: Any, source: int, target_norms: Any) -> Any:
    """At least a measure's share of the score, for a vector of targets."""
    similarity = _similarity(
        scaling.shapes, measure, raw, scaling.source_norms[measure, source], target_norms
    )
    lines = scaling.bounds
    bound = similarity * lines[measure, 0, SLOPE] + lines[measure, 0, HEIGHT]
    for line in range(1, BOUND_LINES):
        bound = max(bound, similarity * lines[measure, line, SLOPE] + lines[measure, line, HEIGHT])
    return bound


@kernel
def select(
    scaling: Scaling, raw: Ints, norms: Floats, first: int, sources: Ints, targets: Ints, heaps: Heaps
) -> None:
    """Offer the pairs of some blocks, starting at block `first`, to the heaps.

    `raw` has a vector for each measure, block and source. A vector bound rules out nearly all pairs, and
    only the rest are scored exactly. `norms` is `scaling.target_norms`, seen as vectors.
    """
    measures, count = len(scaling.curves), len(sources)
    depth, all_blocks = len(raw) // measures, len(norms) // measures
    # Side by side, the thresholds stay in the cache.
    floors = np.empty(len(heaps.scores), np.float32)
    for row in range(len(floors)):
        floors[row] = heaps.scores[row, 0] - SLACK
    for block in range(first, min(first + depth // count, all_blocks)):
        least_norm = norms[block].min()
        for source in range(count):
            at, row = (block - first) * count + source, min(source, len(heaps.scores) - 1)
            # The best lane against the smallest norm is a looser bound, but takes no vector of floats.
            if (
                measures == 1
                and _bound(scaling, 0, greatest(load(raw, at)), source, least_norm) <= floors[row]
            ):
                continue
            bound = _bound(scaling, 0, load(raw, at), source, load(norms, block))
            for measure in range(1, measures):
                norm = load(norms, measure * all_blocks + block)
                bound = bound + _bound(scaling, measure, load(raw, measure * depth + at), source, norm)
            lanes = lanes_above(bound, floors[row])
            while lanes:
                lane = lowest_lane(lanes)
                lanes &= lanes - 1
                target = block * LANES + lane
                if target < len(targets):
                    score = 0.0
                    for measure in range(measures):
                        score += _share(scaling, measure, raw[measure * depth + at, lane], source, target)
                    _offer(heaps, row, score, sources[source] << KEY_BITS | targets[target])
                    floors[row] = heaps.scores[row, 0] - SLACK
