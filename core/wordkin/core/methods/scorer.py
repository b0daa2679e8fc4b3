"""A scorer: a model bound to the words of two languages."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.methods.correspondence import Correspondence
from wordkin.core.methods.model import Model
from wordkin.core.methods.sides import Sides
from wordkin.core.search.best import Quota, Scored, search_by_pairs
from wordkin.core.search.links import Link
from wordkin.core.work import Work

Evidence = dict[str, Floats]  # what each kind adds to the score of each pair
_SCORED_BYTES = 64  # of memory, for a pair with its score and what callers make of it
_SHORT_PAIR_CELLS = 1024


class Scorer(ABC):
    """Its tables are built when it is made, and never change, so any thread may score and align with it.

    What takes `work` spreads itself over the threads, and is not for a job to call.
    """

    kind: ClassVar[str]  # of its evidence, if it has only one

    def __init__(self, model: Model, sides: Sides) -> None:
        self.model, self.sides = model, sides

    @abstractmethod
    def score(self, pairs: Pairs) -> Floats:
        """The scores of one run of pairs, on this thread."""

    @abstractmethod
    def align(self, source: int, target: int) -> list[Link]:
        """Two words from start to end."""

    def scores(self, pairs: Pairs, work: Work, stage: str = "") -> Floats:
        """The scores of any number of pairs, on all threads."""
        work.reserve("the candidates", _SCORED_BYTES * pairs.size)
        return np.concatenate(list(work.map(self.score, self.sides.runs(pairs), stage)))

    def explain(self, pairs: Pairs, work: Work) -> Evidence:
        """The scores, split by kind of evidence."""
        return {self.kind: self.scores(pairs, work)}

    def propose(self, quota: Quota, work: Work, among: Ints | None = None) -> Scored:
        """The best of all pairs, or candidates that include them.

        `among` is a sample of the sources to learn from. A scorer may pass over the others.
        """

        def in_runs(pairs: Pairs) -> Floats:
            return np.concatenate([self.score(run) for run in work.each(self.sides.runs(pairs), 1)])

        all_short = self.sides.source.lengths.max() * self.sides.target.lengths.max() <= _SHORT_PAIR_CELLS
        return search_by_pairs(self.score if all_short else in_runs, self.sides.sizes, quota, work).found()

    def log_ratios(self, scores: Floats) -> Floats:
        """For a method with probabilities, its scores as calibrated log-likelihood ratios."""
        return scores

    def correspondences(self, work: Work) -> list[Correspondence] | None:
        """What it knows of the two languages, as a table to show."""
        return self.model.correspondences


def total(evidence: Evidence) -> Floats:
    first, *others = evidence.values()
    return sum(others, first)
