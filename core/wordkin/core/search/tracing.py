"""From the matrix of an alignment back to its links."""

from collections.abc import Iterator
from typing import NamedTuple

from wordkin.core.arrays import Ints
from wordkin.core.kernels.alignment import MARGIN, Scheme, Scratch, Strand
from wordkin.core.search.links import Link, unaligned


class _Move(NamedTuple):
    """A way into a cell: the segments that it takes from each word, and its score."""

    sources: int
    targets: int
    score: int


def _groups(strand: Strand, word: int) -> Ints:
    return strand.groups[strand.symbols[strand.offsets[word] : strand.offsets[word + 1]]]


def trace(scheme: Scheme, scratch: Scratch, source: int, target: int, best: int) -> list[Link]:
    """Walk back from the cell with the `best` score. The scratch holds this pair's matrix."""
    x, y = _groups(scheme.source, source), _groups(scheme.target, target)
    height, width, stride = len(x), len(y), len(y) + MARGIN
    link, half, matrix = (
        array[: (height + MARGIN) * stride].reshape(-1, stride)[1:, 1:].tolist()
        for array in (scratch.link, scratch.half, scratch.matrix)
    )

    def joining(strand: Strand, first: int, second: int) -> int:
        return scheme.expansion - abs(int(strand.vowel[first]) - int(strand.vowel[second]))

    def moves(i: int, j: int) -> Iterator[_Move]:
        """In ALINE's order, which settles ties."""
        if i and j:
            yield _Move(1, 1, link[i - 1][j])
        if j:
            yield _Move(0, 1, int(scheme.target.skip[y[j - 1]]))
        if scheme.expansion and i and j > 1:
            yield _Move(1, 2, half[i - 1][j - 1] + half[i - 1][j] + joining(scheme.target, *y[j - 2 : j]))
        if i:
            yield _Move(1, 0, int(scheme.source.skip[x[i - 1]]))
        if scheme.expansion and j and i > 1:
            yield _Move(2, 1, half[i - 2][j] + half[i - 1][j] + joining(scheme.source, *x[i - 2 : i]))

    cells = [(i, j) for i in range(height + 1) for j in range(width + 1) if matrix[i][j] == best]
    i, j = cells[-1] if best else (0, 0)
    links = unaligned(range(i, height), range(j, width))[::-1]
    while (i or j) and matrix[i][j] > scheme.floor:
        move = next(
            move
            for move in moves(i, j)
            if matrix[i - move.sources][j - move.targets] + move.score == matrix[i][j]
        )
        links.append(Link(range(i - move.sources, i), range(j - move.targets, j), move.score))
        i, j = i - move.sources, j - move.targets
    return unaligned(range(i), range(j)) + links[::-1]
