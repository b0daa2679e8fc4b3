"""Names for the arrays that the engine passes around."""

import math
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]

KEY_BITS = 32  # two indices fit in one int64, which sorts by the first and then by the second
_LOW_BITS = (1 << KEY_BITS) - 1
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
_LARGEST_EXPONENT = 80  # whose power still fits in single precision


class Pairs(NamedTuple):
    """Pairs of words, as two int64 columns of indices."""

    sources: Ints
    targets: Ints

    @classmethod
    def matched(cls, count: int) -> "Pairs":
        return cls(np.arange(count), np.arange(count))

    @classmethod
    def single(cls, source: int, target: int) -> "Pairs":
        return cls(np.array([source]), np.array([target]))

    @classmethod
    def product(cls, sources: Ints, targets: Ints) -> "Pairs":
        return cls(np.repeat(sources, len(targets)), np.tile(targets, len(sources)))

    @classmethod
    def from_keys(cls, keys: Ints) -> "Pairs":
        return cls(keys >> KEY_BITS, keys & _LOW_BITS)

    @property
    def keys(self) -> Ints:
        """One number for each pair, which sorts by source and then by target."""
        return self.sources << KEY_BITS | self.targets

    @property
    def size(self) -> int:
        return len(self.sources)

    def each(self) -> Iterator[tuple[int, int]]:
        return zip(self.sources.tolist(), self.targets.tolist(), strict=True)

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


def positions_of(numbers: Ints) -> Iterator[Ints]:
    """The positions of each number, for numbers that count from 0."""
    order, offsets = numbers.argsort(kind="stable"), offsets_of(np.bincount(numbers))
    return (order[start:end] for start, end in pairwise(offsets.tolist()))


def sums(groups: Ints, values: NDArray[Any], size: int = 0) -> Floats:
    """The sum of the values of each group, for at least `size` groups."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def mixed(digests: Ints, more: Ints) -> Ints:
    """Digests of 64 bits that also depend on `more`, and look random. Both are unsigned."""
    state: Ints = (digests ^ digests >> np.uint64(29) ^ more) * _GOLDEN_RATIO
    state = (state ^ state >> np.uint64(32)) * _GOLDEN_RATIO
    return state


def spread(count: int, most: int) -> Ints:
    """At most `most` indices below `count`, evenly spaced."""
    return np.arange(min(count, most)) * count // max(1, min(count, most))


def offsets_of(lengths: Ints) -> Ints:
    """Where each of some runs starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    lengths.cumsum(out=offsets[1:])
    return offsets


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The ranges `start .. start + length`, one after another."""
    offsets = offsets_of(lengths)
    return np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])


def look_up(keys: Ints, values: Floats, wanted: Ints, absent: float = 0) -> Floats:
    """The values of `wanted` among sorted `keys`."""
    if not len(keys):
        return np.full(len(wanted), absent, values.dtype)
    places = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, values[places], absent)


def sigmoid(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(np.minimum(-log_odds, _LARGEST_EXPONENT)))
    return chances


def log_odds_of(share: float) -> float:
    return math.log(share / (1 - share))


def excess(counts: Floats) -> Floats:
    """A table's counts, less those that its margins would lead one to expect."""
    expected: Floats = counts.sum(1, keepdims=True) * counts.sum(0) / max(counts.sum(), 1)
    return counts - expected
