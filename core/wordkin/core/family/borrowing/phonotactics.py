"""How usual each segment is after the one before it, in some part of a language's words."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, offsets_of
from wordkin.core.family.borrowing.tallies import pair_numbers, sum_of_others

# These were chosen on the training lists, where a longer context did worse.
BACKOFF = 20.0  # a context counts for half once it has been seen this often
DOUBT = 0.4  # and never for all, as one odd sequence does not make a loan


class Shapes(NamedTuple):
    segments: Floats  # the log probability of each
    words: Floats


class Phonotactics:
    """A bigram model, for any weights of its words. No word counts toward its own probability."""

    def __init__(self, letters: Ints, offsets: Ints, digests: Ints) -> None:
        self._lengths, self._edge = np.diff(offsets) + 1, int(letters.max()) + 1
        _, kinds, listings = np.unique(digests, return_inverse=True, return_counts=True)
        self._listings = listings[kinds]  # A word with several meanings counts once.
        events = np.insert(letters.astype(np.int64), offsets[1:], self._edge)
        self._is_segment, owners = events != self._edge, np.repeat(kinds, self._lengths)
        self._orders = [
            [(one, pair_numbers(one, owners)) for one in (contexts, pair_numbers(contexts, events))]
            for contexts in (np.zeros_like(events), np.roll(events, 1))
        ]

    def shapes(self, weights: Floats) -> Shapes:
        counts = np.repeat(weights / self._listings, self._lengths)
        chances = np.full(len(counts), 1 / (self._edge + 1))
        for order in self._orders:
            contexts, grams = (sum_of_others(counts, *kinds) for kinds in order)
            backoff = BACKOFF + DOUBT * contexts
            chances = (grams + backoff * chances) / (contexts + backoff)
        logs = np.log(chances)
        return Shapes(logs[self._is_segment], np.add.reduceat(logs, offsets_of(self._lengths)[:-1]))
