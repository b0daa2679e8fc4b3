"""The pairs that a judge learned from, and which of them may not vouch for a given pair."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Ints, Pairs, distinct, offsets_of, spans
from wordkin.core.bitext.quality.traits import SentencePairs
from wordkin.core.bitext.tokens import Lines

MOST_NAMESAKES = 3  # teachers with the same line as a pair, that are left out for each of its sides


class _Index(NamedTuple):
    digests: Ints  # in order
    teachers: Ints

    @classmethod
    def of(cls, digests: Ints) -> "_Index":
        return cls(digests[order := digests.argsort(kind="stable")], order)

    def find(self, digests: Ints) -> Pairs:
        """The places of some digests, each with the first teachers that have it."""
        starts = np.searchsorted(self.digests, digests)
        counts = np.minimum(np.searchsorted(self.digests, digests, "right") - starts, MOST_NAMESAKES)
        return Pairs(np.repeat(np.arange(len(digests)), counts), self.teachers[spans(starts, counts)])


class Roll(NamedTuple):
    """The teachers by their digests."""

    pairs: _Index
    sources: _Index
    targets: _Index

    @classmethod
    def of(cls, teachers: SentencePairs) -> "Roll":
        return cls(*(_Index.of(one.digests) for one in (teachers, teachers.source, teachers.target)))

    @property
    def size(self) -> int:
        return len(self.pairs.digests)

    def find(self, digests: Ints) -> Ints:
        """The teacher that each of some pairs is, or -1."""
        found, own = self.pairs.find(digests), np.full(len(digests), -1)
        own[found.sources] = found.targets
        return own

    def related(self, pairs: SentencePairs, more: Iterable[Pairs] = ()) -> Lines:
        """For each pair the teachers that have one of its lines, and those that `more` adds.

        A line that is repeated beside a wrong partner would vouch for every word that the partners share.
        """
        found = (
            self.pairs.find(pairs.digests),
            self.sources.find(pairs.source.digests),
            self.targets.find(pairs.target.digests),
            *more,
        )
        rows, teachers = Pairs.from_keys(distinct(np.concatenate([one.keys for one in found])))
        return Lines(teachers.astype(np.int32), offsets_of(np.bincount(rows, minlength=pairs.size)))


NOBODY = Roll(*[_Index.of(np.zeros(0, np.uint64))] * 3)
