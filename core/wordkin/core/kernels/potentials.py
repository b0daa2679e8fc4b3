"""Guy's matching (1984): potentials, the greedy walk through them, and the collapsing of nulls."""

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel

NULL = -1


@inlined
def _potentials(weights: Floats, x: Ints, y: Ints, best: Floats, where: Ints) -> None:
    """For each cell, the highest potential at or beyond it, and the cell that has it."""
    for i in range(len(x), -1, -1):
        for j in range(len(y), -1, -1):
            best[i, j], where[i, j] = -np.inf, NULL
            if i == len(x) or j == len(y):
                continue
            if weights[x[i], y[j]] > -np.inf:
                beyond = best[i + 1, j + 1] if where[i + 1, j + 1] != NULL else 0.0
                best[i, j], where[i, j] = weights[x[i], y[j]] + beyond, i * len(y) + j
            if best[i, j + 1] > best[i, j]:
                best[i, j], where[i, j] = best[i, j + 1], where[i, j + 1]
            if best[i + 1, j] > best[i, j]:
                best[i, j], where[i, j] = best[i + 1, j], where[i + 1, j]


@kernel
def match(
    weights: Floats,
    source: tuple[Ints, Ints],
    target: tuple[Ints, Ints],
    pairs: tuple[Ints, Ints],
    steps: Ints,
    longest: int,
) -> tuple[int, Floats]:
    """Match each pair. Gives the number of `steps` written, and each pair's highest potential.

    A step is a pair, a source group and a target group, one of which may be `NULL`. A weight of minus
    infinity forbids a match.
    """
    best, where = np.empty((longest + 1, longest + 1)), np.empty((longest + 1, longest + 1), np.int64)
    (source_symbols, source_offsets), (target_symbols, target_offsets) = source, target
    sources, targets = pairs
    highest, count = np.empty(len(sources)), 0
    for pair in range(len(highest)):
        x = source_symbols[source_offsets[sources[pair]] : source_offsets[sources[pair] + 1]]
        y = target_symbols[target_offsets[targets[pair]] : target_offsets[targets[pair] + 1]]
        _potentials(weights, x, y, best, where)
        highest[pair] = best[0, 0]
        i = j = 0
        while i < len(x) or j < len(y):
            next_i, next_j = divmod(where[i, j], len(y)) if where[i, j] != NULL else (len(x), len(y))
            # Nulls on opposite sides collapse into matches, from the left.
            while i < next_i or j < next_j:
                both = i < next_i and j < next_j and weights[x[i], y[j]] > -np.inf
                takes_x = both or next_i - i >= next_j - j
                takes_y = both or not takes_x
                steps[count, 0] = pair
                steps[count, 1] = x[i] if takes_x else NULL
                steps[count, 2] = y[j] if takes_y else NULL
                i, j, count = i + takes_x, j + takes_y, count + 1
            if i < len(x):
                steps[count, 0], steps[count, 1], steps[count, 2] = pair, x[i], y[j]
                i, j, count = i + 1, j + 1, count + 1
    return count, highest
