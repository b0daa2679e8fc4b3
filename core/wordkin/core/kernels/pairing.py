"""Alignments of two words under a table of joint chances, in which row and column 0 stand for a gap."""

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel

_TIE = 1 + 1e-9  # the same moves in another order may differ by rounding


@inlined
def _moves(table: Floats, paths: Floats, x: Ints, y: Ints, i: int, j: int) -> tuple[float, float, float]:
    """The chances of reaching a cell by a link, by a symbol of `x` alone, and by one of `y` alone."""
    return (
        paths[i - 1, j - 1] * table[x[i - 1], y[j - 1]] if i and j else 0.0,
        paths[i - 1, j] * table[x[i - 1], 0] if i else 0.0,
        paths[i, j - 1] * table[0, y[j - 1]] if j else 0.0,
    )


@inlined
def _fill(table: Floats, paths: Floats, x: Ints, y: Ints, best_only: bool) -> None:
    for i in range(len(x) + 1):
        for j in range(len(y) + 1):
            link, first, second = _moves(table, paths, x, y, i, j)
            reached = max(link, first, second) if best_only else link + first + second
            paths[i, j] = reached if i or j else 1e150


@kernel
def count_links(table: Floats, symbols: Ints, offsets: Ints, weights: Floats, counts: Floats) -> None:
    """Add the expected moves of some pairs to `counts`. Pair `p` is the words `2p` and `2p + 1`."""
    for pair in range(len(weights)):
        x = symbols[offsets[2 * pair] : offsets[2 * pair + 1]]
        y = symbols[offsets[2 * pair + 1] : offsets[2 * pair + 2]]
        paths, visits = np.empty((len(x) + 1, len(y) + 1)), np.zeros((len(x) + 1, len(y) + 1))
        _fill(table, paths, x, y, False)
        visits[len(x), len(y)] = weights[pair]
        for i in range(len(x), -1, -1):
            for j in range(len(y), -1, -1):
                if visits[i, j] < 1e-6 or paths[i, j] < 1e-290:
                    continue
                link, first, second = _moves(table, paths, x, y, i, j)
                share = visits[i, j] / paths[i, j]
                if link:
                    counts[x[i - 1], y[j - 1]] += share * link
                    visits[i - 1, j - 1] += share * link
                if first:
                    counts[x[i - 1], 0] += share * first
                    visits[i - 1, j] += share * first
                if second:
                    counts[0, y[j - 1]] += share * second
                    visits[i, j - 1] += share * second


@kernel
def best_columns(table: Floats, symbols: Ints, offsets: Ints) -> Ints:
    """The column of each symbol in its pair's likeliest alignment. Of equal ones, the links come earliest."""
    columns = np.empty(len(symbols), np.int64)
    for pair in range(len(offsets) // 2):
        start, middle, end = offsets[2 * pair], offsets[2 * pair + 1], offsets[2 * pair + 2]
        x, y = symbols[start:middle], symbols[middle:end]
        paths = np.empty((len(x) + 1, len(y) + 1))
        _fill(table, paths, x, y, True)
        i, j, column = len(x), len(y), 0
        while i or j:
            link, first, second = _moves(table, paths, x, y, i, j)
            linked = i > 0 and j > 0 and link > _TIE * max(first, second)
            takes_first = linked or j == 0 or (i > 0 and first * _TIE >= second)
            column -= 1
            if takes_first:
                columns[start + i - 1], i = column, i - 1
            if linked or not takes_first:
                columns[middle + j - 1], j = column, j - 1
        for at in range(start, end):
            columns[at] -= column
    return columns
