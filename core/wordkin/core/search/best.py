"""Keeping the best of many scored pairs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Pairs, look_up
from wordkin.core.kernels.selection import Heaps, offer
from wordkin.core.work import Work, slices

PAIRS_AT_ONCE = 1 << 17  # that a job scores one by one
_NOBODY = np.iinfo(np.int64).max


class Quota(NamedTuple):
    """How many pairs to keep, overall or for each source word, among those that score at least `floor`."""

    most: int
    per_source: bool = False
    floor: float = -np.inf


class Scored(NamedTuple):
    pairs: Pairs
    scores: Floats


class Best:
    """The best pairs offered so far. Of equal scores, the first in input order wins."""

    def __init__(self, quota: Quota, sources: int, targets: int) -> None:
        heaps, most = (sources, targets) if quota.per_source else (1, sources * targets)
        shape = max(heaps, 1), max(min(quota.most, most), 1)
        self._floor = float(quota.floor)
        self.heaps = Heaps(np.full(shape, self._floor), np.full(shape, _NOBODY))

    def offer(self, pairs: Pairs, scores: Floats) -> None:
        offer(self.heaps, scores, pairs.keys)

    def raise_scores(self, pairs: Pairs, scores: Floats) -> None:
        """Offer distinct pairs again, with scores at least as high as before."""
        held, held_scores = self.found()
        self.heaps.scores[:], self.heaps.keys[:] = self._floor, _NOBODY
        others = look_up(np.sort(pairs.keys), np.ones(pairs.size), held.keys) == 0
        self.offer(held.take(others), held_scores[others])
        self.offer(pairs, scores)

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

    def score_cells(cells: slice) -> Scored:
        pairs = Pairs(*np.divmod(np.arange(cells.start, cells.stop), targets))
        return Scored(pairs, score(pairs))

    best = Best(quota, sources, targets)
    for scored in work.map(score_cells, slices(sources * targets, PAIRS_AT_ONCE), "scoring"):
        best.offer(*scored)
    return best
