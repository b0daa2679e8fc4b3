"""Correspondences in their context: which columns of an alignment follow which, as `s:ш h:∅` does.

Three chains are counted on the likely cognates: of their columns, and of each language's sounds alone. A pair
is as much likelier to be cognate as its columns are likelier than its two words apart. So a lost sound, a
vowel that a syllabary adds, and a rule of several letters are all learned in one way.
"""

from typing import Annotated, NamedTuple
from zlib import crc32

import numpy as np
from msgspec import Meta, Struct

from wordkin.core.arrays import Floats, Ints, Pairs, look_up
from wordkin.core.kernels.sequences import EDGE, Neighbours, Sequences, Spelling, columns, log_chances
from wordkin.core.lazy import remembered
from wordkin.core.methods.adaptive.segments import WeighedWords
from wordkin.core.words.encoding import Words, take

MOST_UNITS, MOST_COLUMNS = 126, 510  # the rarer ones count as one
OTHER, FIRST = 1, 2  # after the edge, the items of a chain are the rare ones together, and then the others
SMOOTHING = 10.0  # what is known without a context counts as so many occurrences in it
LEAST_CHANCE = 0.2  # of a pair that teaches
LEAST_COUNT = 0.05

Item = Annotated[int, Meta(ge=0, lt=FIRST + MOST_COLUMNS)]
Counts = Annotated[list[tuple[Item, Item, Annotated[float, Meta(ge=0, le=1e12)]]], Meta(max_length=1 << 18)]
Units = Annotated[list[Annotated[int, Meta(ge=0, lt=1 << 32)]], Meta(max_length=MOST_UNITS)]
_WIDTH = FIRST + MOST_UNITS


class Contexts(Struct, frozen=True):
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
    units = (
        one.key.encode() if one.sound.opaque else np.array(one.sound, np.float32).tobytes()
        for one in words.alphabet
    )
    return np.array(list(map(crc32, units)), np.int64)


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


def _sequences(spelling: Spelling, words: Ints) -> Sequences:
    units, offsets = take(spelling.units, spelling.offsets, words)
    return Sequences(np.insert(units, offsets[1:], EDGE), offsets + np.arange(len(offsets)))


def _column_items(known: list[int]) -> Ints:
    """The item of every possible column."""
    items = np.full(_WIDTH**2, OTHER, np.int32)
    items[known], items[EDGE] = np.arange(FIRST, FIRST + len(known)), EDGE
    return items


def _count(sequences: Sequences, weights: Floats) -> list[tuple[int, int, float]]:
    # Each sequence ends with an edge, which is also what the next one starts from.
    neighbours = Pairs(np.roll(sequences.items, 1).astype(np.int64), sequences.items.astype(np.int64))
    keys, places = np.unique(neighbours.keys, return_inverse=True)
    counts = np.bincount(places, np.repeat(weights, np.diff(sequences.offsets)), len(keys)).round(2)
    kept = counts >= LEAST_COUNT
    return list(
        zip(*(column.tolist() for column in (*Pairs.from_keys(keys[kept]), counts[kept])), strict=True)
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
        _sequences(x, pairs.sources),
        _sequences(y, pairs.targets),
        aligned._replace(items=_column_items(known_columns)[aligned.items]),
    )
    counts = [_count(chain, weights) for chain in chains]
    return Contexts(source_units, target_units, known_columns, *counts), Counted(pairs, weights, *chains)


class _Chain:
    def __init__(self, counts: Counts, usual: Floats, counted: Sequences, weights: Floats) -> None:
        table = np.zeros((len(usual), len(usual)), np.float32)
        firsts, seconds, amounts = np.array(counts).reshape(-1, 3).T
        table[firsts.astype(np.int64), seconds.astype(np.int64)] = amounts
        self.total = float(amounts.sum())
        self.known = Neighbours(
            table, table.sum(1, np.float64), table.sum(0, np.float64), usual, counted, weights
        )

    @property
    def shares(self) -> Floats:
        """Of each item among all."""
        return (self.known.after + 1) / (self.total + len(self.known.after))

    def log_chances(self, sequences: Sequences, left_out: Ints) -> Floats:
        return log_chances(self.known, sequences, left_out, self.total, SMOOTHING)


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
        counted = counted or _NONE_COUNTED
        self._links, self._items = links, _column_items(known.columns)
        self._source, self._target = (
            _spelling(source, known.source_units),
            _spelling(target, known.target_units),
        )
        self._teachers, self._apart, shares = [], [], []
        for spelling, counts, units, sequences, words in (
            (self._source, known.source_counts, known.source_units, counted.sources, counted.pairs.sources),
            (self._target, known.target_counts, known.target_units, counted.targets, counted.pairs.targets),
        ):
            chain = _Chain(
                counts, np.full(FIRST + len(units), 1 / (FIRST + len(units))), sequences, counted.weights
            )
            teachers = np.full(len(spelling.offsets) - 1, -1)
            likeliest_last = counted.weights.argsort(kind="stable")
            teachers[words[likeliest_last]] = likeliest_last
            self._teachers.append(teachers)
            self._apart.append(
                chain.log_chances(_sequences(spelling, np.arange(len(teachers))), teachers[:, None])
            )
            shares.append(np.pad(chain.shares, (0, _WIDTH - len(chain.shares))))
        # A column that was never seen is as likely as its two units; one of the rare ones, as a usual column.
        by_chance = np.outer(*shares).ravel()[known.columns]
        rare = np.median(by_chance) if known.columns else 1.0
        usual = np.array([shares[0][EDGE], rare, *np.maximum(by_chance, rare / len(self._items))])
        self._together = _Chain(known.column_counts, usual, counted.columns, counted.weights)
        # All rare columns share one count, of which each has only its part.
        self._rare_cost = np.log(len(known.source_units) * len(known.target_units) + 1)
        self.cognates = float(self._together.known.after[EDGE])  # how many it has learned from

    def of(self, pairs: Pairs) -> Floats:
        """The log-likelihood ratio of each pair."""
        aligned = columns(self._source, self._target, self._links, _WIDTH, *pairs)
        items = self._items[aligned.items]
        of_source, of_target = self._teachers[0][pairs.sources], self._teachers[1][pairs.targets]
        left_out = np.column_stack([of_source, np.where(of_target == of_source, -1, of_target)])
        together = self._together.log_chances(aligned._replace(items=items), left_out)
        rare = np.diff(np.append(0, (items == OTHER).cumsum())[aligned.offsets])
        odds: Floats = (
            together - self._rare_cost * rare - self._apart[0][pairs.sources] - self._apart[1][pairs.targets]
        )
        return odds
