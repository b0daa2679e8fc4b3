"""A permutation test on square blocks of scores."""

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.kernels.jit import kernel

# Knuth's linear congruential generator, whose high bits are good enough to shuffle with.
_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
_HALF = np.uint64(32)


@kernel
def shuffle_until(scores: Ints, sizes: Ints, enough: int, most: int, seed: int) -> tuple[int, int]:
    """How many shuffles reached the sum of the diagonals, and how many were made.

    The blocks lie one after another, row by row, and each shuffle permutes the columns of every block.
    It stops once `enough` have reached the sum, or after the `most`.
    """
    columns = np.empty(sizes.sum(), np.int64)
    observed = first = cell = 0
    for size in sizes:
        for row in range(size):
            columns[first + row] = row
            observed += scores[cell + row * size + row]
        first, cell = first + size, cell + size * size
    state, reached, made = np.uint64(seed), 0, 0
    while reached < enough and made < most:
        total = first = cell = 0
        for size in sizes:
            for row in range(size):
                state = state * _MULTIPLIER + _INCREMENT
                here = first + row
                there = here + np.int64((state >> _HALF) * np.uint64(size - row) >> _HALF)
                columns[here], columns[there] = columns[there], columns[here]
                total += scores[cell + row * size + columns[here]]
            first, cell = first + size, cell + size * size
        reached, made = reached + (total >= observed), made + 1
    return reached, made
