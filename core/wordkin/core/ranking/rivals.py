"""What the other pairs of a call say about a pair: a word seldom has more than one cognate."""

import math

import numpy as np

from wordkin.core import networks
from wordkin.core.arrays import KEY_BITS, Floats, Ints, Pairs
from wordkin.core.kernels.selection import offer
from wordkin.core.methods.sides import Sides
from wordkin.core.networks import squashed, stacked
from wordkin.core.search.best import Best, Quota, Scored
from wordkin.core.work import Work, slices

# In a word list, a pair pays for each unit that it lies behind the best of its meaning, up to a reach;
# and for the log of the number of that meaning's pairs, up to a limit.
BEHIND_COST, BEHIND_REACH, SYNONYM_COST, MANY_SYNONYMS = 0.3, 5, 0.25, 16
NO_RIVAL = -12.0  # the log odds of a rival that is too weak to matter
NARROW, WIDE, LEVEL_REACH = 2, 8, 10  # the margins and scores that the network tells apart
_PAIRS_AT_ONCE = 1 << 14


def among_synonyms(concepts: Ints, scores: Floats) -> Floats:
    """Of the combinations of a meaning's synonyms few are cognate, least of all those far behind the best."""
    counts = np.bincount(concepts)
    best = np.full(len(counts), -np.inf)
    np.maximum.at(best, concepts, scores)
    behind = np.minimum(best[concepts] - scores, BEHIND_REACH)
    crowding = np.log(np.minimum(counts, MANY_SYNONYMS))[concepts]
    costs: Floats = BEHIND_COST * behind + SYNONYM_COST * crowding
    return float(costs.mean()) - costs


class Rivals:
    """The two best scores of each word of two vocabularies. The candidates themselves are not kept."""

    def __init__(self, sides: Sides, candidates: Scored) -> None:
        self._against = math.log(max(sides.sizes))  # about the log odds against any one pair
        self._glossed = sides.glosses is not None
        self._leaders = []
        for size, words in zip(sides.sizes, candidates.pairs, strict=True):
            best = Best(Quota(2, per_source=True, floor=self._against + NO_RIVAL), max(size, 2), 2)
            offer(best.heaps, candidates.scores, words << KEY_BITS)
            self._leaders.append(best.heaps.scores)

    def inputs(self, pairs: Pairs, alone: Floats) -> Floats:
        """A pair's margins over the best other partner of each of its words."""
        rivals = []
        for leaders, words in zip(self._leaders, pairs, strict=True):
            second, first = leaders[words].T
            rivals.append(np.where(alone < first, first, second))
        stronger, weaker = np.maximum(*rivals), np.minimum(*rivals)
        return stacked(
            pairs.size,
            level=squashed(alone - self._against, LEVEL_REACH, 3),
            narrowly_over_stronger=squashed(alone - stronger, NARROW, 2),
            widely_over_stronger=squashed(alone - stronger, WIDE, 2),
            narrowly_over_weaker=squashed(alone - weaker, NARROW, 2),
            widely_over_weaker=squashed(alone - weaker, WIDE, 2),
            glossed=self._glossed,
        )

    def effect(self, scored: Scored, work: Work) -> Floats:
        """What rivalry adds to the scores that some pairs have alone."""
        network = networks.shipped("vocabularies")["rivals"]

        def weigh(run: slice) -> Floats:
            return network(self.inputs(scored.pairs.take(run), scored.scores[run]))[:, 0]

        return np.concatenate(list(work.map(weigh, slices(scored.pairs.size, _PAIRS_AT_ONCE))))
