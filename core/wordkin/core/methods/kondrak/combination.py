"""Scoring by Kondrak's three kinds of evidence together: by Naive Bayes, by their mean, or as in 2001."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.errors import InvalidInput
from wordkin.core.meaning.relations import LEVELS, active
from wordkin.core.methods.kondrak import bayes
from wordkin.core.methods.kondrak.aline import aline
from wordkin.core.methods.kondrak.correspondences import CorrespondenceScore
from wordkin.core.methods.kondrak.parameters import KondrakParameters, shipped
from wordkin.core.methods.model import Model
from wordkin.core.methods.scorer import Evidence, Scorer, total
from wordkin.core.methods.settings import KINDS, Kind, Settings
from wordkin.core.methods.sides import Sides
from wordkin.core.search.best import Best, Quota, Scored
from wordkin.core.search.links import Link
from wordkin.core.search.measure import KNOTS, Measure
from wordkin.core.search.tiles import search
from wordkin.core.work import Work

LINEAR_WEIGHTS: dict[Kind, float] = {"phonetic": 0.8, "correspondences": 0.8, "meaning": 0.2}
_curve = lru_cache(maxsize=64)(bayes.curve)


def wanted_kinds(settings: Settings) -> tuple[Kind, ...]:
    # The 2001 combination came before correspondences.
    return settings.evidence or (("phonetic", "meaning") if settings.combination == "linear" else KINDS)


def parameters_of(model: Model, sides: Sides) -> KondrakParameters:
    return model.kondrak or shipped()["lists" if sides.translations else "vocabularies"]


def _weights(model: Model, sides: Sides) -> dict[Kind, float]:
    """The kinds of evidence that are wanted and at hand, with their weights."""
    settings = model.settings
    at_hand = {"phonetic": True, "correspondences": model.correspondences, "meaning": sides.meanings}
    usual = bayes.default_weights([kind for kind in wanted_kinds(settings) if at_hand[kind]])
    if not usual:
        reason = "none of it is at hand: meaning needs glosses, and correspondences a model or data"
        raise InvalidInput("evidence", reason)
    if settings.combination == "linear":
        usual = {kind: LINEAR_WEIGHTS[kind] for kind in usual}
    elif settings.combination == "average":
        usual = dict.fromkeys(usual, 1)
    weights = {kind: (settings.weights or {}).get(kind, weight) for kind, weight in usual.items()}
    scale = sum(weights.values()) if settings.combination in ("linear", "average") else 1
    return {kind: weight / scale for kind, weight in weights.items()}


class KondrakScorer(Scorer):
    def __init__(self, model: Model, sides: Sides, work: Work) -> None:
        super().__init__(model, sides)
        settings, words = model.settings, (sides.source, sides.target)
        self._parameters, self._weights = parameters_of(model, sides), _weights(model, sides)
        self._by_bayes = settings.combination in (None, "bayes")

        # Alignments show the sounds, unless correspondences are the only evidence about them.
        self._align: Callable[[int, int], list[Link]]
        self._measures: dict[str, Measure] = {}
        if "phonetic" in self._weights or "correspondences" not in self._weights:
            phonetic = aline(*words, settings.aline or self._parameters.aline, work)
            self._measures["phonetic"], self._align = self._weighted("phonetic", phonetic), phonetic.align
        if "correspondences" in self._weights:
            linked = CorrespondenceScore(*words, model.correspondences or (), work)
            self._measures["correspondences"] = self._weighted("correspondences", linked.measure)
            if "phonetic" not in self._weights:
                self._align = linked.align

        self._meanings = sides.meanings if "meaning" in self._weights else None
        self._worth_of_features = self._meaning_scores() if self._meanings else np.zeros(0)

    def _weighted(self, kind: Kind, measure: Measure) -> Measure:
        """A measure, with the curve from its similarity to its share of the score."""
        curve = _curve(getattr(self._parameters, kind)) if self._by_bayes else KNOTS
        return measure._replace(curve=self._weights.get(kind, 0) * curve)

    def _meaning_scores(self) -> Floats:
        """What each set of semantic features adds."""
        ordering = self.model.settings.ordering or "LN"
        if self._by_bayes:
            return self._weights["meaning"] * bayes.meaning_odds(self._parameters, ordering)
        levels: Floats = (active(ordering) * list(LEVELS.values())).max(1)
        return self._weights["meaning"] * levels

    def _evidence(self, pairs: Pairs) -> Evidence:
        evidence: Evidence = {
            kind: one.score(pairs) for kind, one in self._measures.items() if kind in self._weights
        }
        if self._meanings:
            evidence["meaning"] = self._worth_of_features[self._meanings.masks(pairs)]
        return evidence

    def score(self, pairs: Pairs) -> Floats:
        return total(self._evidence(pairs))

    def explain(self, pairs: Pairs, work: Work) -> Evidence:
        parts = list(work.map(self._evidence, self.sides.runs(pairs)))
        return {kind: np.concatenate([part[kind] for part in parts]) for kind in parts[0]}

    def align(self, source: int, target: int) -> list[Link]:
        return self._align(source, target)

    def propose(self, quota: Quota, work: Work, among: Ints | None = None) -> Scored:
        best = search(list(self._measures.values()), quota, work)
        # Meaning only adds, and only to the pairs that the inverted index finds.
        if self._meanings:
            related = Best(quota, *self.sides.sizes)
            for pairs in self._meanings.having().runs(work):
                related.offer(pairs, self.scores(pairs, work), work)
            best.raise_scores(*related.found(), work)
        return best.found()

    def log_ratios(self, scores: Floats) -> Floats:
        slope, offset = self._parameters.calibration.get("+".join(self._weights), (1, 0))
        # Weights of the caller's own change the scale of the score, but not how much is known.
        usual_weight, own_weight = (
            sum(bayes.default_weights(self._weights).values()),
            sum(self._weights.values()),
        )
        return slope * usual_weight / own_weight * scores + offset
