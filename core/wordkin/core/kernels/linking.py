"""Counting the links of the best alignments, with tied alignments sharing them (Kondrak 2002)."""

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.alignment import Scheme
from wordkin.core.kernels.jit import inlined, kernel


@inlined
def _merge(best: float, count: float, other: float, other_count: float) -> tuple[float, float]:
    """The better of two scores, and the number of ways to reach it."""
    if other == best:
        return best, count + other_count
    return (other, other_count) if other > best else (best, count)


@inlined
def _chains(gain: Floats, alone: Floats, best: Floats, count: Floats, above: Floats) -> None:
    """For each link, the best chain of links that ends in it, and how many chains are as good.

    `alone` is the worth of having no earlier link.
    """
    height, width = gain.shape
    for j in range(width + 1):
        above[j, 0], above[j, 1] = -np.inf, 0.0
    for i in range(height):
        for j in range(width):
            before, count[i, j] = _merge(alone[i, j], 1.0, above[j, 0], above[j, 1])
            best[i, j] = before + gain[i, j]
        in_row, row_count = -np.inf, 0.0
        for j in range(width):
            in_row, row_count = _merge(in_row, row_count, best[i, j], count[i, j])
            above[j + 1, 0], above[j + 1, 1] = _merge(above[j + 1, 0], above[j + 1, 1], in_row, row_count)


@kernel
def count_links(
    scheme: Scheme, sources: Ints, targets: Ints, longest: int, bins: Ints, links: Floats
) -> None:
    """Add each link's share of its pair's best alignments to `links`.

    The row is the bin of the link's source position, and the column its target group.
    """
    source, target = scheme.source, scheme.target
    grids, above = np.zeros((7, longest, longest)), np.empty((longest + 1, 2))
    for pair in range(len(sources)):
        x = source.symbols[source.offsets[sources[pair]] : source.offsets[sources[pair] + 1]]
        y = target.symbols[target.offsets[targets[pair]] : target.offsets[targets[pair] + 1]]
        view = grids[:, : len(x), : len(y)]
        gain, nothing, skipped, ahead, ahead_count = view[0], view[1], view[2], view[3], view[4]
        behind, behind_count = view[5], view[6]
        # Everything up to the last link is charged as skipped, and each link wins its own share back.
        source_skips = 0
        for i in range(len(x)):
            row = source.groups[x[i]]
            source_skips += source.skip[row]
            target_skips = 0
            for j in range(len(y)):
                column = target.groups[y[j]]
                target_skips += target.skip[column]
                worth = scheme.link[row, column]
                gain[i, j] = worth - source.skip[row] - target.skip[column] if worth > 0 else -np.inf
                skipped[i, j] = source_skips + target_skips
        _chains(gain, nothing, ahead, ahead_count, above)
        _chains(gain[::-1, ::-1], skipped[::-1, ::-1], behind[::-1, ::-1], behind_count[::-1, ::-1], above)
        best, ties = 0.0, 1.0
        for i in range(len(x)):
            for j in range(len(y)):
                best, ties = _merge(best, ties, ahead[i, j] + skipped[i, j], ahead_count[i, j])
        for i in range(len(x)):
            for j in range(len(y)):
                if gain[i, j] > 0 and ahead[i, j] + behind[i, j] - gain[i, j] == best:
                    share = ahead_count[i, j] * behind_count[i, j] / ties
                    links[bins[source.offsets[sources[pair]] + i], target.groups[y[j]]] += share


@kernel
def count_together(scheme: Scheme, sources: Ints, targets: Ints, together: Floats) -> None:
    """Add to `together`, for each two groups, the smaller of their counts in the two words of each pair."""
    source, target = scheme.source, scheme.target
    source_seen, target_seen = np.zeros(together.shape[0], np.int64), np.zeros(together.shape[1], np.int64)
    for pair in range(len(sources)):
        x = source.symbols[source.offsets[sources[pair]] : source.offsets[sources[pair] + 1]]
        y = target.symbols[target.offsets[targets[pair]] : target.offsets[targets[pair] + 1]]
        # The nth occurrence in one word meets the nth in the other.
        for a in x:
            row = source.groups[a]
            source_seen[row] += 1
            for b in y:
                column = target.groups[b]
                target_seen[column] += 1
                together[row, column] += source_seen[row] == target_seen[column]
            for b in y:
                target_seen[target.groups[b]] = 0
        for a in x:
            source_seen[source.groups[a]] = 0
