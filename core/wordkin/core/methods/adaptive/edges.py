"""Which beginnings and endings answer to each other, as Bulgarian -ен does to Russian -ный."""

from typing import Annotated
from zlib import crc32

import numpy as np
from msgspec import Meta, Struct

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.kernels.affixes import LONGEST, digests, longest_known
from wordkin.core.lazy import remembered
from wordkin.core.words.encoding import Words

Digest = Annotated[int, Meta(ge=0, lt=1 << 48)]

MIN_SHARE, MIN_PAIRS = 0.005, 8  # that an affix must have among the likely cognates
DISCOUNT = 0.7  # so that no pair vouches for itself
SMOOTHING = 0.5


class Edge(Struct, frozen=True, dict=True):
    """Log odds by the affix of each word at one end. The first row and column are for words with none."""

    sources: list[Digest]
    targets: list[Digest]
    odds: list[list[Annotated[float, Meta(ge=-50, le=50)]]]

    def __post_init__(self) -> None:
        if [len(row) for row in self.odds] != [len(self.targets) + 1] * (len(self.sources) + 1):
            raise ValueError("the odds do not match the affixes")


@remembered
def affixes(words: Words) -> Ints:
    """By word, end of the word and length: a digest of those segments, or -1 if they are all of it."""
    letters = np.array([crc32(segment.key.encode()) for segment in words.alphabet], np.int64)
    return digests(words.symbols, words.offsets, letters)


def _longest(words: Words, end: int, known: list[int]) -> Ints:
    return longest_known(affixes(words), end, np.array(known, np.int64))


def _common(own: Ints, weights: Floats) -> list[int]:
    """The affixes that enough of these words have, in order."""
    found, places = np.unique(own, return_inverse=True)
    seen = np.bincount(places.ravel(), np.repeat(weights, LONGEST), len(found))
    enough = max(MIN_PAIRS, MIN_SHARE * weights.sum())
    common: list[int] = found[(found >= 0) & (seen >= enough)].tolist()
    return common


def learn(source: Words, target: Words, pairs: Pairs, weights: Floats) -> list[Edge]:
    """The beginnings and the endings of some pairs, each counted by its weight."""
    edges = []
    for end in range(2):
        x, y = affixes(source)[pairs.sources, end], affixes(target)[pairs.targets, end]
        sources, targets = _common(x, weights), _common(y, weights)
        counts = np.zeros((len(sources) + 1, len(targets) + 1))
        rows, columns = _longest(source, end, sources), _longest(target, end, targets)
        np.add.at(counts, (rows[pairs.sources], columns[pairs.targets]), weights)
        by_chance = counts.sum(1, keepdims=True) * counts.sum(0) / max(weights.sum(), 1)
        seen, expected = (np.maximum(table - DISCOUNT, 0) + SMOOTHING for table in (counts, by_chance))
        edges.append(Edge(sources, targets, np.log(seen / expected).round(1).tolist()))
    return edges


@remembered
def _odds(edge: Edge) -> Floats:
    return np.array(edge.odds, np.float32)


class EdgeOdds:
    """The edges of a model, bound to the words of two languages."""

    def __init__(self, source: Words, target: Words, edges: list[Edge]) -> None:
        self._ends = [
            (
                _odds(edge),
                _longest(source, end, edge.sources),
                _longest(target, end, edge.targets),
            )
            for end, edge in enumerate(edges)
        ]

    def of(self, pairs: Pairs) -> list[Floats]:
        """For the beginnings and for the endings."""
        found = [odds[rows[pairs.sources], columns[pairs.targets]] for odds, rows, columns in self._ends]
        return found or [np.zeros(pairs.size, np.float32)] * 2
