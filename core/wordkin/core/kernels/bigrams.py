"""Dice's coefficient over sorted bigrams."""

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import kernel


@kernel
def shared_bigrams(
    x: Ints, x_offsets: Ints, y: Ints, y_offsets: Ints, sources: Ints, targets: Ints
) -> Floats:
    """For each pair, the share of its bigrams that both words have, by merging their sorted runs."""
    shares = np.empty(len(sources))
    for pair in range(len(sources)):
        i, x_end = x_offsets[sources[pair]], x_offsets[sources[pair] + 1]
        j, y_end = y_offsets[targets[pair]], y_offsets[targets[pair] + 1]
        total, shared = x_end - i + y_end - j, 0
        while i < x_end and j < y_end:
            shared += x[i] == y[j]
            i, j = i + (x[i] <= y[j]), j + (y[j] <= x[i])
        shares[pair] = 2 * shared / total
    return shares
