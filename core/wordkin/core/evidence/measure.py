"""A measure: an alignment scheme with the scaling that turns its raw score into a share of a pair's score."""

import threading
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordkin.core import limits
from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.kernels.alignment import MARGIN, Scheme, Scratch, Side, align_pairs
from wordkin.core.kernels.selection import Scaling, scale
from wordkin.core.words.encoding import Groups, Words, twins

KNOTS = np.linspace(0, 1, 1025)
# What a raw score is divided by, as `Scaling.shapes` writes it.
BY_LARGER = np.array([0, 1, 0], np.float32)
BY_MEAN = np.array([0, 0.5, 0.5], np.float32)
_BOUND_KNOTS = (0, 614, 870, 1024)


class Link(NamedTuple):
    """One step of an alignment: the segments `source` against the segments `target`. Either may be empty."""

    source: range
    target: range
    score: float


class Measure(NamedTuple):
    scheme: Scheme
    source_norms: Floats
    target_norms: Floats
    shape: Floats = BY_LARGER
    curve: Floats = KNOTS  # from a similarity to a share of the score; it never falls

    def raw(self, pairs: Pairs) -> Ints:
        return align_pairs(self.scheme, *pairs, _scratch.arrays)

    def score(self, pairs: Pairs) -> Floats:
        scaling = Scaling(
            self.source_norms[None], self.target_norms[None], self.shape[None], self.curve[None], _FLAT
        )
        return scale(scaling, 0, self.raw(pairs), *pairs)

    def similarity(self, pairs: Pairs) -> Floats:
        return self._replace(curve=KNOTS).score(pairs)

    def align(self, source: int, target: int) -> list[Link]:
        """The best alignment, unaligned ends included. Scores are shares of the similarity."""
        raw = int(self.raw(Pairs(np.array([source]), np.array([target])))[0])
        small, large = sorted((float(self.source_norms[source]), float(self.target_norms[target])))
        norm = large * float(self.shape[1]) + small * float(self.shape[2])
        return [link._replace(score=link.score / norm) for link in _trace(self.scheme, source, target, raw)]


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.arrays = Scratch(*np.zeros((7, (limits.WORD_SEGMENTS + MARGIN) ** 2), np.int16))


_scratch = _Scratch()
_FLAT = np.zeros((1, 0, 2), np.float32)


def side(words: Words, groups: Groups, skip: Ints | int, vowel: Ints | None = None) -> Side:
    skips = np.full(len(groups.keys), skip, np.int16)
    vowels = np.zeros_like(skips) if vowel is None else vowel.astype(np.int16)
    return Side(words.symbols, words.offsets, groups.of_symbol, skips, vowels)


def scheme(
    words: tuple[Words, Words],
    sides: tuple[Side, Side],
    link: Ints | Floats,
    *,
    twin_bonus: Ints | Floats | int = 0,
    floor: int = 0,
    half: Ints | Floats | None = None,
    expansion: int = 0,
) -> Scheme:
    link = np.ascontiguousarray(link, np.int16)
    half = link if half is None else np.ascontiguousarray(half, np.int16)
    return Scheme(
        *sides, twins(*words), link, np.full(len(link), twin_bonus, np.int16), half, expansion, floor
    )


def scaling(measures: Sequence[Measure], sources: Ints, targets: Ints) -> Scaling:
    """The scaling of some measures together, for these words in this order."""
    return Scaling(
        np.stack([measure.source_norms[sources] for measure in measures]),
        np.stack([measure.target_norms[targets] for measure in measures]),
        np.stack([measure.shape for measure in measures]),
        np.stack([measure.curve for measure in measures]),
        np.array([_lines_above(measure.curve) for measure in measures], np.float32),
    )


def _lines_above(curve: Floats) -> list[tuple[float, float]]:
    """A line over each stretch of the curve. None is steeper than the next, so their maximum stays close."""
    lines: list[tuple[float, float]] = []
    slope = np.inf
    for start, end in reversed(list(pairwise(_BOUND_KNOTS))):
        slope = min(slope, (curve[end] - curve[start]) / (KNOTS[end] - KNOTS[start]))
        lines.append((slope, float((curve - slope * KNOTS)[start : end + 1].max())))
    return lines


def _trace(scheme: Scheme, source: int, target: int, raw: int) -> list[Link]:
    """Walk back through the matrix that the scratch holds, from its best cell."""
    height = int(scheme.source.offsets[source + 1] - scheme.source.offsets[source])
    width = int(scheme.target.offsets[target + 1] - scheme.target.offsets[target])
    stride = width + MARGIN
    link, half, matrix = (
        array[: (height + MARGIN) * stride].reshape(-1, stride)[1:, 1:].tolist()
        for array in (_scratch.arrays.link, _scratch.arrays.half, _scratch.arrays.matrix)
    )
    x, y = (
        one.groups[one.symbols[one.offsets[word] : one.offsets[word + 1]]]
        for one, word in ((scheme.source, source), (scheme.target, target))
    )

    def moves(i: int, j: int) -> Iterator[tuple[int, int, int]]:
        """Each way into a cell, in ALINE's order: the segments it takes from each word, and its score."""
        if i and j:
            yield 1, 1, link[i - 1][j]
        if j:
            yield 0, 1, int(scheme.target.skip[y[j - 1]])
        if scheme.expansion and i and j > 1:
            join = scheme.expansion - abs(int(np.diff(scheme.target.vowel[y[j - 2 : j]])[0]))
            yield 1, 2, half[i - 1][j - 1] + half[i - 1][j] + join
        if i:
            yield 1, 0, int(scheme.source.skip[x[i - 1]])
        if scheme.expansion and j and i > 1:
            join = scheme.expansion - abs(int(np.diff(scheme.source.vowel[x[i - 2 : i]])[0]))
            yield 2, 1, half[i - 2][j] + half[i - 1][j] + join

    cells = [(i, j) for i in range(height + 1) for j in range(width + 1) if matrix[i][j] == raw]
    i, j = cells[-1] if raw else (0, 0)
    links = unaligned(range(i, height), range(j, width))[::-1]
    while (i or j) and matrix[i][j] > scheme.floor:
        up, left, score = next(
            move for move in moves(i, j) if matrix[i - move[0]][j - move[1]] + move[2] == matrix[i][j]
        )
        links.append(Link(range(i - up, i), range(j - left, j), score))
        i, j = i - up, j - left
    return unaligned(range(i), range(j)) + links[::-1]


def unaligned(source: range, target: range) -> list[Link]:
    """Links that leave each of these segments alone."""
    links = [Link(range(i, i + 1), range(0), 0) for i in source]
    return links + [Link(range(0), range(j, j + 1), 0) for j in target]
