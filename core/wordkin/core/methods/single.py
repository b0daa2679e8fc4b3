"""Methods that use one measure alone. Their scores run from 0 to 1."""

import numpy as np

from wordkin.core import limits
from wordkin.core.arrays import Pairs
from wordkin.core.evidence import phonetic, spelling
from wordkin.core.evidence.compounds import induce_with_compounds
from wordkin.core.evidence.correspondences import Correspondence, CorrespondenceScore, Induction
from wordkin.core.evidence.coverage import Coverage
from wordkin.core.evidence.measure import Link, Measure
from wordkin.core.evidence.search import Best, Selection, search
from wordkin.core.lazy import lazy
from wordkin.core.methods.base import Evidence, Method, Problem
from wordkin.core.models.model import Model
from wordkin.core.words.fusion import size


class _Measured(Method):
    kind = "spelling"
    measure: Measure

    def evidence(self, pairs: Pairs) -> Evidence:
        return {self.kind: self.measure.score(pairs)}

    def align(self, source: int, target: int) -> list[Link]:
        return self.measure.align(source, target)

    def search(self, selection: Selection) -> Best:
        return search([self.measure], selection, self.problem.work)


class Aline(_Measured):
    options = ("aline",)
    kind = "phonetic"

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.measure = phonetic.aline(problem.source, problem.target, problem.settings.aline or "default")


class Edit(_Measured):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.measure = spelling.edit(problem.source, problem.target)

    def align(self, source: int, target: int) -> list[Link]:
        # A match is worth two steps of the raw score and a mismatch one, but only a match is a likeness.
        step = 1 / max(self.problem.source.lengths[source], self.problem.target.lengths[target])
        return [link._replace(score=max(0, link.score - step)) for link in super().align(source, target)]


class Lcsr(_Measured):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.measure = spelling.lcsr(problem.source, problem.target)


class Dice(Method):
    most_cells = limits.SCALAR_CELLS

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self._dice = spelling.Dice(problem.source, problem.target)

    def evidence(self, pairs: Pairs) -> Evidence:
        return {"spelling": self._dice.score(pairs)}

    def align(self, source: int, target: int) -> list[Link]:
        return []


def induce(problem: Problem, pairs: Pairs) -> list[Correspondence]:
    if problem.settings.compounds:
        return induce_with_compounds(problem.source, problem.target, pairs, problem.work)
    return Induction(problem.source, problem.target, pairs).table()


class Correspondences(Method):
    options = ("compounds",)
    learns = needs_learning = True

    def learn(self, pairs: Pairs) -> Model:
        return self.model.changed(correspondences=induce(self.problem, pairs))

    @lazy
    def _score(self) -> CorrespondenceScore:
        return CorrespondenceScore(self.problem.source, self.problem.target, self.model.correspondences or ())

    @lazy
    def _coverage(self) -> Coverage | None:
        table = self.model.correspondences or ()
        simple = all(size(rule.source_key) == size(rule.target_key) == 1 for rule in table)
        return None if simple else Coverage(self.problem.source, self.problem.target, table)

    def evidence(self, pairs: Pairs) -> Evidence:
        scores = self._score.measure.score(pairs)
        if self._coverage:
            scores[self._coverage.covers(pairs)] = 1
        return {"correspondences": scores}

    def align(self, source: int, target: int) -> list[Link]:
        return (self._coverage and self._coverage.align(source, target)) or self._score.align(source, target)

    def search(self, selection: Selection) -> Best:
        best = search([self._score.measure], selection, self.problem.work)
        if self._coverage:
            covered = self._coverage.pairs(self.problem.work)
            best.raise_scores(covered, np.ones(covered.size))
        return best
