"""The words of two languages that are to be compared."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordkin.core.arrays import Ints, Pairs
from wordkin.core.words.encoding import Words
from wordkin.core.work import Jobs

if TYPE_CHECKING:
    from wordkin.core.meaning.related import Meanings

RUN_CELLS = 1 << 19  # fit the processor's cache
PAIR_CELLS = 32  # what a pair costs, beside its own cells


@dataclass(frozen=True, eq=False)
class Sides:
    source: Words
    target: Words
    translations: bool = True  # whether a pair's words are taken to mean the same; not so in vocabularies
    meanings: "Meanings | None" = None

    @property
    def sizes(self) -> tuple[int, int]:
        return len(self.source), len(self.target)

    def lengths(self, pairs: Pairs) -> tuple[Ints, Ints]:
        return self.source.lengths[pairs.sources], self.target.lengths[pairs.targets]

    def cells(self, pairs: Pairs) -> Ints:
        """The size of each pair's alignment matrix."""
        heights, widths = self.lengths(pairs)
        return heights * widths

    def runs(self, pairs: Pairs) -> Jobs[Pairs]:
        """The pairs, in runs that each make a short job."""
        if pairs.size < 2:
            return Jobs(1, lambda _: pairs)
        cost = self.cells(pairs)
        cost += PAIR_CELLS
        cost.cumsum(out=cost)
        cuts = [0, *np.searchsorted(cost, np.arange(RUN_CELLS, cost[-1], RUN_CELLS)).tolist(), pairs.size]
        return Jobs(len(cuts) - 1, lambda at: pairs.take(slice(cuts[at], cuts[at + 1])))
