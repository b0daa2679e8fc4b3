"""Names for the arrays that the engine passes around."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


class Pairs(NamedTuple):
    """Pairs of words, as two int64 columns of indices."""

    sources: Ints
    targets: Ints

    @classmethod
    def matched(cls, count: int) -> "Pairs":
        return cls(np.arange(count), np.arange(count))

    @classmethod
    def product(cls, sources: Ints, targets: Ints) -> "Pairs":
        return cls(np.repeat(sources, len(targets)), np.tile(targets, len(sources)))

    @classmethod
    def from_keys(cls, keys: Ints) -> "Pairs":
        return cls(keys >> 32, keys & 0xFFFFFFFF)

    @property
    def keys(self) -> Ints:
        """One number for each pair, which sorts by source and then by target."""
        return self.sources << 32 | self.targets

    @property
    def size(self) -> int:
        return len(self.sources)

    def take(self, which: Ints | Bools | slice) -> "Pairs":
        return Pairs(self.sources[which], self.targets[which])

    def union(self, *others: "Pairs") -> "Pairs":
        return Pairs.from_keys(distinct(np.concatenate([pairs.keys for pairs in (self, *others)])))


def distinct(values: Ints) -> Ints:
    """As `np.unique`, whose hash table is many times slower than a sort on large integer arrays."""
    ordered = np.sort(values)
    return np.delete(ordered, np.flatnonzero(ordered[1:] == ordered[:-1]))


def numbered(names: Iterable[Hashable]) -> Ints:
    """A number for each name, from 0 in order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64)


def offsets_of(lengths: Ints) -> Ints:
    """Where each of some runs starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    lengths.cumsum(out=offsets[1:])
    return offsets


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges `start .. start + length`, one after another."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def look_up(keys: Ints, values: Floats, wanted: Ints) -> Floats:
    """The values of `wanted` among sorted `keys`, and 0 for those that are absent."""
    if not len(keys):
        return np.zeros(len(wanted), values.dtype)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], 0)


def sigmoid(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(np.minimum(-log_odds, 80)))
    return chances
