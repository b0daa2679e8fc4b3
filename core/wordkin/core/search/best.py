"""Keeping the best of many scored pairs."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Pairs, look_up
from wordkin.core.kernels.selection import Heaps, offer
from wordkin.core.work import UNLIMITED, Work, slices

PAIRS_AT_ONCE = 1 << 17  # that a job scores one by one
_OFFERS_AT_ONCE = 1 << 16
_KEPT_BYTES = 56  # of memory, for a pair in a heap and for its copies on the way out
_NOBODY = np.iinfo(np.int64).max


class Quota(NamedTuple):
    """How many pairs to keep, overall or for each source word, among those that score at least `floor`."""

    most: int
    per_source: bool = False
    floor: float = -np.inf

    def shape(self, sources: int, targets: int) -> tuple[int, int]:
        """The heaps that it takes, and their size."""
        heaps, most = (sources, targets) if self.per_source else (1, sources * targets)
        return max(heaps, 1), max(min(self.most, most), 1)

    def memory(self, sources: int, targets: int) -> int:
        return _KEPT_BYTES * math.prod(self.shape(sources, targets))


class Scored(NamedTuple):
    pairs: Pairs
    scores: Floats


class Best:
    """The best pairs offered so far. Of equal scores, the first in input order wins."""

    def __init__(self, quota: Quota, sources: int, targets: int) -> None:
        shape = quota.shape(sources, targets)
        self._floor = float(quota.floor)
        self.heaps = Heaps(np.full(shape, self._floor), np.full(shape, _NOBODY))

    def offer(self, pairs: Pairs, scores: Floats, work: Work = UNLIMITED) -> None:
        for run in slices(pairs.size, _OFFERS_AT_ONCE):
            work.check()
            offer(self.heaps, scores[run], pairs.take(run).keys)

    def raise_scores(self, pairs: Pairs, scores: Floats, work: Work) -> None:
        """Offer distinct pairs again, with scores at least as high as before."""
        held, held_scores = self.found()
        self.heaps.scores[:], self.heaps.keys[:] = self._floor, _NOBODY
        raised, ones = np.sort(pairs.keys), np.ones(pairs.size)
        for run in slices(held.size, _OFFERS_AT_ONCE):
            others = look_up(raised, ones, held.take(run).keys) == 0
            self.offer(held.take(run).take(others), held_scores[run][others], work)
        self.offer(pairs, scores, work)

    def pairs(self) -> Pairs:
        """The pairs alone, sorted, so that no sum over them depends on how the search was divided."""
        keys = self.heaps.keys[self.heaps.keys != _NOBODY]
        keys.sort()
        return Pairs.from_keys(keys)

    def found(self) -> Scored:
        """The pairs with their scores, in no order."""
        kept = self.heaps.keys != _NOBODY
        return Scored(Pairs.from_keys(self.heaps.keys[kept]), self.heaps.scores[kept])


def search_by_pairs(
    score: Callable[[Pairs], Floats], sizes: tuple[int, int], quota: Quota, work: Work
) -> Best:
    """The best of all pairs by any score, with every pair scored on its own."""
    sources, targets = sizes

    def score_from(first: int) -> Scored:
        pairs = Pairs(*np.divmod(np.arange(first, min(first + PAIRS_AT_ONCE, sources * targets)), targets))
        return Scored(pairs, score(pairs))

    work.reserve("the candidates", quota.memory(sources, targets))
    best = Best(quota, sources, targets)
    for scored in work.map(score_from, range(0, sources * targets, PAIRS_AT_ONCE), "scoring"):
        best.offer(*scored)
    return best
