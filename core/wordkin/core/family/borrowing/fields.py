"""Which meanings lie close together: a loan may shift to a nearby one, and whole fields are borrowed."""

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, spread
from wordkin.core.family.senses import Senses
from wordkin.core.meaning.related import Meanings
from wordkin.core.work import Work, slices

# These were chosen on the training lists.
SHARPNESS = 10.0  # the affinity of two meanings is the exponential of this times their closeness
FIELD_SMOOTHING = 0.2  # as a share of what is expected of the usual meaning's neighbours
_TABLE_CELLS = 1 << 22  # with more, a sample of the meanings stands for all
_PAIRS_AT_ONCE = 1 << 16
_CELL_BYTES = 32  # of memory


class Fields:
    def __init__(self, senses: Senses, work: Work) -> None:
        count = len(senses.names)
        self._glosses = Meanings(senses.names, senses.names, work)
        self._sample = senses.ranks.argsort()[spread(count, _TABLE_CELLS // count)]
        work.reserve("the meanings", _CELL_BYTES * count * len(self._sample))
        self._table = self.affinities(Pairs.product(np.arange(count), self._sample), work).reshape(count, -1)

    def affinities(self, pairs: Pairs, work: Work) -> Floats:
        """For pairs of meanings: 1 if they read alike, near 0 for strangers, and 0 for one and itself."""

        def of_run(run: slice) -> Floats:
            some = pairs.take(run)
            closeness = np.maximum(self._glosses.closeness(some).of_wholes, self._glosses.similarity(some))
            return np.where(some.sources == some.targets, 0, np.exp(SHARPNESS * (closeness - 1)))

        return np.concatenate([of_run(run) for run in work.each(slices(pairs.size, _PAIRS_AT_ONCE), 1)])

    def around(self, meanings: Ints, weights: Floats | None = None) -> Floats:
        """For each meaning, the sum of its affinities to some words, given by their meanings."""
        totals = np.bincount(meanings, weights, len(self._table))[self._sample]
        # Unlike BLAS, einsum gives the same on any number of threads.
        sums: Floats = np.einsum("ij,j->i", self._table, totals) * len(self._table) / len(self._sample)
        return sums

    def leanings(self, meanings: Ints, found: Floats, expected: Floats) -> Floats:
        """For each meaning, the log of how many more loans than expected its neighbours have."""
        usual = self.around(meanings, expected)
        smoothing = FIELD_SMOOTHING * np.median(usual) + np.finfo(np.float64).tiny
        logs: Floats = np.log((self.around(meanings, found) + smoothing) / (usual + smoothing))
        return logs
