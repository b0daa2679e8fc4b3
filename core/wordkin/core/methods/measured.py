"""The scorer of a method that uses one measure alone. Its scores run from 0 to 1."""

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.methods.model import Model
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.sides import Sides
from wordkin.core.search.best import Quota, Scored
from wordkin.core.search.links import Link
from wordkin.core.search.measure import Measure
from wordkin.core.search.tiles import search
from wordkin.core.work import Work


class MeasureScorer(Scorer):
    kind = "spelling"

    def __init__(self, model: Model, sides: Sides, measure: Measure) -> None:
        super().__init__(model, sides)
        self.measure = measure

    def score(self, pairs: Pairs) -> Floats:
        return self.measure.score(pairs)

    def align(self, source: int, target: int) -> list[Link]:
        return self.measure.align(source, target)

    def propose(self, quota: Quota, work: Work, among: Ints | None = None) -> Scored:
        return search([self.measure], quota, work, among=among).found()
