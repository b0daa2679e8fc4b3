"""ALINE and recurrent correspondences, each as a method of its own."""

from collections.abc import Iterable
from itertools import starmap

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.methods.kondrak.aline import aline
from wordkin.core.methods.kondrak.compounds import induce_with_compounds
from wordkin.core.methods.kondrak.correspondences import CorrespondenceScore, Induction
from wordkin.core.methods.kondrak.coverage import Coverage
from wordkin.core.methods.measured import MeasureScorer
from wordkin.core.methods.method import PLAIN_SEGMENT_BYTES, Method
from wordkin.core.methods.model import Model
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.sides import Sides
from wordkin.core.search.best import Quota, Scored
from wordkin.core.search.links import Link
from wordkin.core.search.tiles import search
from wordkin.core.words.fusion import size
from wordkin.core.work import Work


class Aline(Method):
    segment_bytes = PLAIN_SEGMENT_BYTES

    def bind(self, model: Model, sides: Sides, work: Work) -> Scorer:
        return _AlineScorer(
            model, sides, aline(sides.source, sides.target, model.settings.aline or "default", work)
        )


class _AlineScorer(MeasureScorer):
    kind = "phonetic"


def with_correspondences(model: Model, sides: Sides, cognates: Pairs, work: Work) -> Model:
    if model.settings.compounds:
        return model.changed(
            correspondences=induce_with_compounds(sides.source, sides.target, cognates, work)
        )
    return model.changed(correspondences=Induction(sides.source, sides.target, cognates, work).table())


class Correspondences(Method):
    skills = ("induction",)
    needs_learning = True
    segment_bytes = PLAIN_SEGMENT_BYTES

    def induce(self, model: Model, sides: Sides, cognates: Pairs, work: Work) -> Model:
        return with_correspondences(model, sides, cognates, work)

    def bind(self, model: Model, sides: Sides, work: Work) -> Scorer:
        return _TableScorer(model, sides, work)


class _TableScorer(Scorer):
    """A pair that the table covers from end to end scores 1."""

    kind = "correspondences"

    def __init__(self, model: Model, sides: Sides, work: Work) -> None:
        super().__init__(model, sides)
        table = model.correspondences or ()
        self._linked = CorrespondenceScore(sides.source, sides.target, table, work)
        # With single segments alone, the score finds every covered pair by itself.
        simple = all(size(rule.source_key) == size(rule.target_key) == 1 for rule in table)
        self._coverage = None if simple else Coverage(sides.source, sides.target, table, work)

    def score(self, pairs: Pairs) -> Floats:
        return self._or_covered(self._linked.measure.score(pairs), pairs.each())

    def scores(self, pairs: Pairs, work: Work, stage: str = "") -> Floats:
        # Covering is done in Python, which would only hold up the pool.
        linked = MeasureScorer(self.model, self.sides, self._linked.measure).scores(pairs, work, stage)
        return self._or_covered(linked, work.each(zip(*pairs, strict=True), 1))

    def _or_covered(self, scores: Floats, pairs: Iterable[tuple[int, int]]) -> Floats:
        if self._coverage:
            scores[np.fromiter(starmap(self._coverage.covers, pairs), bool)] = 1
        return scores

    def align(self, source: int, target: int) -> list[Link]:
        covering = self._coverage.align(source, target) if self._coverage else []
        return covering or self._linked.align(source, target)

    def propose(self, quota: Quota, work: Work, among: Ints | None = None) -> Scored:
        best = search([self._linked.measure], quota, work)
        if self._coverage:
            covered = self._coverage.pairs(work)
            best.raise_scores(covered, np.ones(covered.size), work)
        return best.found()
