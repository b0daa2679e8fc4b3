"""A measure: an alignment scheme with the scaling that turns its raw score into a share of a pair's score."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.kernels.alignment import MARGIN, Scheme, Scratch, Strand, align_pairs
from wordkin.core.kernels.selection import OF_LARGER, OF_SMALLER, Scaling, scale
from wordkin.core.search.links import Link
from wordkin.core.search.sweeper import pair_scratch
from wordkin.core.search.tracing import trace
from wordkin.core.words.encoding import Groups, Words, twins
from wordkin.v1 import limits

KNOTS = np.linspace(0, 1, 1025)  # the similarities at which a curve is given
# What a raw score is divided by, as `Scaling.shapes` writes it.
BY_LARGER = np.array([0, 1, 0], np.float32)
BY_MEAN = np.array([0, 0.5, 0.5], np.float32)
_BOUND_KNOTS = (0, 614, 870, 1024)  # similarities of 0, .6, .85 and 1: curves bend most near the top
_NO_BOUNDS = np.zeros((1, 0, 2), np.float32)


class Measure(NamedTuple):
    scheme: Scheme
    source_norms: Floats
    target_norms: Floats
    shape: Floats = BY_LARGER
    curve: Floats = KNOTS  # from a similarity to a share of the score; it never falls

    def raw(self, pairs: Pairs) -> Ints:
        return align_pairs(self.scheme, *pairs, self._scratch())

    def score(self, pairs: Pairs) -> Floats:
        alone = Scaling(
            self.source_norms[None], self.target_norms[None], self.shape[None], self.curve[None], _NO_BOUNDS
        )
        return scale(alone, 0, self.raw(pairs), *pairs)

    def similarity(self, pairs: Pairs) -> Floats:
        return self._replace(curve=KNOTS).score(pairs)

    def align(self, source: int, target: int) -> list[Link]:
        """The best alignment, unaligned ends included. Scores are shares of the similarity."""
        scratch = self._scratch()
        best = int(align_pairs(self.scheme, *Pairs.single(source, target), scratch)[0])
        smaller, larger = sorted((float(self.source_norms[source]), float(self.target_norms[target])))
        norm = larger * float(self.shape[OF_LARGER]) + smaller * float(self.shape[OF_SMALLER])
        links = trace(self.scheme, scratch, source, target, best)
        return [Link(link.source, link.target, link.score / norm) for link in links]

    def _scratch(self) -> Scratch:
        """Room for any pair. What short words leave untouched costs nothing."""
        height = min(len(self.scheme.source.symbols), limits.WORD_SEGMENTS) + MARGIN
        width = min(len(self.scheme.target.symbols), limits.WORD_SEGMENTS) + MARGIN
        return pair_scratch(height, width)


def strand(words: Words, groups: Groups, skip: Ints | int, vowel: Ints | None = None) -> Strand:
    """Words for the recurrence. `skip` and `vowel` are by group."""
    skips = np.full(len(groups.keys), skip, np.int16)
    vowels = np.zeros_like(skips) if vowel is None else vowel.astype(np.int16)
    return Strand(words.symbols, words.offsets, groups.of_symbol, skips, vowels)


def scheme(
    words: tuple[Words, Words],
    strands: tuple[Strand, Strand],
    link: Ints | Floats,
    *,
    twin_bonus: Ints | Floats | int = 0,
    floor: int = 0,
    half: Ints | Floats | None = None,
    expansion: int = 0,
) -> Scheme:
    """A scheme from tables of whole numbers, in any type."""
    link = np.ascontiguousarray(link, np.int16)
    half = link if half is None else np.ascontiguousarray(half, np.int16)
    bonus = np.full(len(link), twin_bonus, np.int16)
    return Scheme(*strands, twins(*words), link, bonus, half, expansion, floor)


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
