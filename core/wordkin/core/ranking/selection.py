"""Which pairs a ranking returns, and in what order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.errors import InvalidInput, check_limit
from wordkin.core.ranking.explanation import Explanation, Illustrated
from wordkin.core.recipe import Info, Recipe
from wordkin.core.work import UNLIMITED, Work
from wordkin.v1 import limits

_RESULT_BYTES = 100  # of memory, for a pair while it is put in order and sent


@dataclass(frozen=True)
class Selection:
    top: int | None = None
    per_source: int | None = None
    min_score: float | None = None
    min_probability: float | None = None
    explain: bool = False

    def __post_init__(self) -> None:
        for name in ("top", "per_source"):
            if getattr(self, name) == 0:
                raise InvalidInput(name, "must be at least 1")
        if self.min_score is not None and math.isnan(self.min_score):
            raise InvalidInput("min_score", "is not a number")
        if self.min_probability is not None and not 0 <= self.min_probability <= 1:
            raise InvalidInput("min_probability", "must be from 0 to 1")

    @property
    def by_threshold_alone(self) -> bool:
        has_threshold = self.min_score is not None or self.min_probability is not None
        return has_threshold and not (self.top or self.per_source)

    def check(self, recipe: Recipe, count: int, work: Work) -> None:
        """Refuse what cannot be given, for a ranking of up to `count` pairs."""
        check_limit("per_source" if self.per_source else "top", count, limits.RESULTS, "results")
        if self.explain:
            check_limit("explain", count, limits.EXPLANATIONS, "explanations")
        if self.min_probability is not None and not recipe.has_probabilities:
            reason = f"the method {recipe.settings.method} has no probabilities here; use min_score"
            raise InvalidInput("min_probability", reason)
        work.reserve("the results", _RESULT_BYTES * count)

    def order(self, keys: Ints, scores: Floats, chances: Floats | None, work: Work = UNLIMITED) -> Ints:
        """The positions of the pairs that pass the threshold, best first."""
        order = best_first(keys, scores, work)
        if chances is not None and self.min_probability is not None:
            return order.compress(chances[order] >= self.min_probability)
        return order if self.min_score is None else order[scores[order] >= self.min_score]


class Ranking(NamedTuple):
    pairs: Pairs
    scores: Floats
    probabilities: Floats | None
    info: Info
    explanations: Sequence[Explanation] = ()
    correspondences: Sequence[Illustrated] = ()
    cognate_share: float | None = None


def best_first(keys: Ints, scores: Floats, work: Work = UNLIMITED) -> Ints:
    """The order of falling scores, and of rising keys among equal ones."""
    # Two quick sorts of plain numbers beat a stable or a lexical one.
    by_key, by_score = (values.argsort() for values in work.each((keys, -scores), 1))
    work.check()
    places, levels = np.empty(len(keys), np.int64), np.empty(len(keys), np.int64)
    places[by_key] = np.arange(len(keys))
    levels[by_score] = (np.diff(scores[by_score], prepend=np.inf) < 0).cumsum()
    work.check()
    _, ordered_places = Pairs.from_keys(np.sort(Pairs(levels, places).keys))
    return np.take(by_key, ordered_places)
