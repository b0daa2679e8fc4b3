"""Correspondences in their context: which columns of an alignment follow which, as `s:ш h:∅` does.

Three chains are counted on the likely cognates: of their columns, and of each language's sounds alone. A pair
is as much likelier to be cognate as its columns are likelier than its two words apart. So a lost sound, a
vowel that a syllabary adds, and a rule of several letters are all learned in one way.
"""

from functools import lru_cache
from itertools import chain
from typing import Annotated, NamedTuple
from zlib import crc32

import numpy as np
from msgspec import Meta, Struct

from wordkin.core.arrays import Floats, Ints, Pairs, look_up
from wordkin.core.kernels.sequences import EDGE, Neighbours, Sequences, Spelling, columns, log_chances
from wordkin.core.lazy import remembered
from wordkin.core.methods.adaptive.segments import WeighedWords
from wordkin.core.words.encoding import Words, take
from wordkin.core.words.sounds import Sound

MOST_UNITS, MOST_COLUMNS = 126, 510  # the rarer ones count as one
OTHER, FIRST = 1, 2  # after the edge, the items of a chain are the rare ones together, and then the others
SMOOTHING = 10.0  # what is known without a context counts as so many occurrences in it
LEAST_CHANCE = 0.2  # of a pair that teaches
LEAST_COUNT = 0.05

Item = Annotated[int, Meta(ge=0, lt=FIRST + MOST_COLUMNS)]
Counts = Annotated[list[tuple[Item, Item, Annotated[float, Meta(ge=0, le=1e12)]]], Meta(max_length=1 << 18)]
Units = Annotated[list[Annotated[int, Meta(ge=0, lt=1 << 32)]], Meta(max_length=MOST_UNITS)]
_WIDTH = FIRST + MOST_UNITS


class Contexts(Struct, frozen=True, dict=True):
    """Units are digests of sounds, and a column is two places among them. Both lists are in order."""

    source_units: Units
    target_units: Units
    columns: Annotated[list[Annotated[int, Meta(gt=0, lt=_WIDTH**2)]], Meta(max_length=MOST_COLUMNS)]
    source_counts: Counts
    target_counts: Counts
    column_counts: Counts

    def __post_init__(self) -> None:
        for items, counts in (
            (self.source_units, self.source_counts),
            (self.target_units, self.target_counts),
            (self.columns, self.column_counts),
        ):
            if any(max(first, second) >= FIRST + len(items) for first, second, _ in counts):
                raise ValueError("a context names a sound that is not there")


class Counted(NamedTuple):
    """The pairs that contexts were learned from, with their three sequences."""

    pairs: Pairs
    weights: Floats
    sources: Sequences
    targets: Sequences
    columns: Sequences


@remembered
def _digests(words: Words) -> Ints:
    """For each symbol, a digest of its sound, or of itself if it has none."""
    digests = [crc32(one.key.encode()) if one.sound.opaque else _digest(one.sound) for one in words.alphabet]
    return np.array(digests, np.int64)


@lru_cache(maxsize=1 << 14)
def _digest(sound: Sound) -> int:
    return crc32(np.array(sound, np.float32).tobytes())


def _commonest(items: Ints, weights: Floats, most: int) -> list[int]:
    distinct, places = np.unique(items, return_inverse=True)
    order = np.argsort(-np.bincount(places, weights, len(distinct)), kind="stable")
    return sorted(distinct[order[:most]].tolist())


def _as_items(values: Ints, known: list[int]) -> Ints:
    places = look_up(np.array(known, np.int64), np.arange(FIRST, FIRST + len(known), 1.0), values)
    return np.maximum(places, OTHER).astype(np.int32)


def _spelling(side: WeighedWords, units: list[int]) -> Spelling:
    of_symbol = _as_items(_digests(side.words), units)
    return Spelling(side.words.offsets, side.track.groups, of_symbol[side.words.symbols])


def _sequences(units: Ints, offsets: Ints) -> Sequences:
    return Sequences(np.insert(units, offsets[1:], EDGE), offsets + np.arange(len(offsets)))


def _column_items(known: list[int]) -> Ints:
    """The item of every possible column."""
    items = np.full(_WIDTH**2, OTHER, np.int32)
    items[known], items[EDGE] = np.arange(FIRST, FIRST + len(known)), EDGE
    return items


def _count(sequences: Sequences, weights: Floats) -> list[tuple[int, int, float]]:
    # Each sequence ends with an edge, which is also what the next one starts from.
    items, width = sequences.items, FIRST + MOST_COLUMNS
    counts = np.bincount(np.roll(items, 1) * width + items, np.repeat(weights, np.diff(sequences.offsets)))
    kept = np.flatnonzero(counts >= LEAST_COUNT)
    return list(
        zip(*(column.tolist() for column in (*np.divmod(kept, width), counts[kept].round(2))), strict=True)
    )


def learn(
    source: WeighedWords, target: WeighedWords, links: Floats, pairs: Pairs, weights: Floats
) -> tuple[Contexts, Counted]:
    """The contexts of the likeliest of these pairs, aligned by a table of links."""
    likely = weights >= LEAST_CHANCE
    pairs, weights = pairs.take(likely), weights[likely].astype(np.float64).round(2)
    source_units, target_units = (
        _commonest(_digests(side.words), side.words.counts.astype(np.float64), MOST_UNITS)
        for side in (source, target)
    )
    x, y = _spelling(source, source_units), _spelling(target, target_units)
    aligned = columns(x, y, links, _WIDTH, *pairs)
    inner = aligned.items != EDGE
    known_columns = _commonest(
        aligned.items[inner], np.repeat(weights, np.diff(aligned.offsets))[inner], MOST_COLUMNS
    )
    chains = (
        _sequences(*take(x.units, x.offsets, pairs.sources)),
        _sequences(*take(y.units, y.offsets, pairs.targets)),
        aligned._replace(items=_column_items(known_columns)[aligned.items]),
    )
    counts = [_count(one, weights) for one in chains]
    return Contexts(source_units, target_units, known_columns, *counts), Counted(pairs, weights, *chains)


class _Chain:
    def __init__(self, counts: Counts, usual: Floats) -> None:
        self._table, self._usual = np.zeros((len(usual), len(usual)), np.float32), usual
        firsts, seconds, amounts = np.fromiter(chain.from_iterable(counts), np.float64).reshape(-1, 3).T
        self._table[firsts.astype(np.int64), seconds.astype(np.int64)] = amounts
        self.total = float(amounts.sum())
        self._before, self.after = self._table.sum(1, np.float64), self._table.sum(0, np.float64)

    @property
    def shares(self) -> Floats:
        """Of each item among all."""
        shares: Floats = (self.after + 1) / (self.total + len(self.after))
        return shares

    def log_chances(
        self, sequences: Sequences, counted: Sequences, weights: Floats, left_out: Ints
    ) -> Floats:
        known = Neighbours(self._table, self._before, self.after, self._usual, counted, weights)
        return log_chances(known, sequences, left_out, self.total, SMOOTHING)


class _Chains(NamedTuple):
    source: _Chain
    target: _Chain
    together: _Chain
    items: Ints  # of every possible column


@remembered
def _chains(known: Contexts) -> _Chains:
    source, target = (
        _Chain(counts, np.full(FIRST + len(units), 1 / (FIRST + len(units))))
        for counts, units in (
            (known.source_counts, known.source_units),
            (known.target_counts, known.target_units),
        )
    )
    shares = [np.pad(side.shares, (0, _WIDTH - len(side.shares))) for side in (source, target)]
    # A column that was never seen is as likely as its two units; one of the rare ones, as a usual column.
    by_chance = np.outer(*shares).ravel()[known.columns]
    rare = np.median(by_chance) if known.columns else 1.0
    usual = np.array([shares[0][EDGE], rare, *np.maximum(by_chance, rare / _WIDTH**2)])
    return _Chains(source, target, _Chain(known.column_counts, usual), _column_items(known.columns))


_NO_SEQUENCES = Sequences(np.zeros(0, np.int32), np.zeros(1, np.int64))
_NONE_COUNTED = Counted(Pairs.matched(0), np.zeros(0), _NO_SEQUENCES, _NO_SEQUENCES, _NO_SEQUENCES)


class ContextOdds:
    """Contexts, bound to the words of two languages.

    If they were `counted` on these very words, a pair is judged without the likeliest partner of each of its
    two words. Otherwise a wrong match would teach its own odd columns, and defend itself with them.
    """

    def __init__(
        self,
        source: WeighedWords,
        target: WeighedWords,
        links: Floats,
        known: Contexts,
        counted: Counted | None,
    ) -> None:
        self._counted = counted = counted or _NONE_COUNTED
        self._links, self._chains = links, _chains(known)
        self._source, self._target = (
            _spelling(source, known.source_units),
            _spelling(target, known.target_units),
        )
        self._teachers, self._apart = [], []
        likeliest_last = counted.weights.argsort(kind="stable")
        for spelling, alone, sequences, words in (
            (self._source, self._chains.source, counted.sources, counted.pairs.sources),
            (self._target, self._chains.target, counted.targets, counted.pairs.targets),
        ):
            teachers = np.full(len(spelling.offsets) - 1, -1)
            teachers[words[likeliest_last]] = likeliest_last
            self._teachers.append(teachers)
            everything = _sequences(spelling.units, spelling.offsets)
            self._apart.append(alone.log_chances(everything, sequences, counted.weights, teachers[:, None]))
        # All rare columns share one count, of which each has only its part.
        self._rare_cost = np.log(len(known.source_units) * len(known.target_units) + 1)
        self.cognates = float(self._chains.together.after[EDGE])  # how many it has learned from

    def of(self, pairs: Pairs) -> Floats:
        """The log-likelihood ratio of each pair."""
        aligned = columns(self._source, self._target, self._links, _WIDTH, *pairs)
        items = self._chains.items[aligned.items]
        of_source, of_target = self._teachers[0][pairs.sources], self._teachers[1][pairs.targets]
        left_out = np.column_stack([of_source, np.where(of_target == of_source, -1, of_target)])
        together = self._chains.together.log_chances(
            aligned._replace(items=items), self._counted.columns, self._counted.weights, left_out
        )
        rare = np.diff(np.append(0, (items == OTHER).cumsum())[aligned.offsets])
        odds: Floats = (
            together - self._rare_cost * rare - self._apart[0][pairs.sources] - self._apart[1][pairs.targets]
        )
        return odds
