"""Replacing runs of symbols by single ones, the longest from the left."""

import numpy as np

from wordkin.core.arrays import KEY_BITS, Ints
from wordkin.core.kernels.jit import inlined, kernel


@inlined
def _place(edges: Ints, edge: int) -> int:
    """Where an edge is among the sorted ones, or -1."""
    low, high = 0, len(edges)
    while low < high:
        middle = (low + high) // 2
        if edges[middle] < edge:
            low = middle + 1
        else:
            high = middle
    return low if low < len(edges) and edges[low] == edge else -1


@kernel
def replace_runs(
    symbols: Ints, offsets: Ints, edges: Ints, children: Ints, becomes: Ints
) -> tuple[Ints, Ints]:
    """The new symbols of some words, and their lengths.

    The runs are a trie: an edge is a node and a symbol, and node 0 is the root. `becomes` has the symbol of
    each node at which a run ends, and -1 for the others.
    """
    fused, size = np.empty(offsets[-1] - offsets[0], np.int32), 0
    lengths = np.zeros(len(offsets) - 1, np.int64)
    for word in range(len(lengths)):
        start, end = offsets[word], offsets[word + 1]
        while start < end:
            fused[size], after, node = symbols[start], start + 1, 0
            for at in range(start, end):
                edge = _place(edges, node << KEY_BITS | symbols[at])
                if edge < 0:
                    break
                node = children[edge]
                if becomes[node] >= 0:
                    fused[size], after = becomes[node], at + 1
            start, size = after, size + 1
            lengths[word] += 1
    return fused[:size], lengths
