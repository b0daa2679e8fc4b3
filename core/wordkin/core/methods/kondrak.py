"""Kondrak 2004: phonetic similarity, recurrent correspondences and the similarity of glosses, combined."""

from functools import cache, lru_cache
from importlib.resources import files

import msgspec
import numpy as np

from wordkin.core.arrays import Bools, Floats, Pairs
from wordkin.core.errors import InvalidInput
from wordkin.core.evidence import phonetic
from wordkin.core.evidence.correspondences import CorrespondenceScore
from wordkin.core.evidence.features import LEVELS, active
from wordkin.core.evidence.measure import KNOTS, Link, Measure
from wordkin.core.evidence.search import Best, Selection, search
from wordkin.core.lazy import lazy
from wordkin.core.methods import bayes
from wordkin.core.methods.base import Evidence, Method, Problem, total
from wordkin.core.methods.probability import TRANSLATION_PRIOR, nudged_prior
from wordkin.core.methods.single import induce
from wordkin.core.models.model import KondrakParameters, Model
from wordkin.core.models.settings import Kind

LINEAR_WEIGHTS: dict[Kind, float] = {"phonetic": 0.8, "correspondences": 0.8, "meaning": 0.2}
_curve = lru_cache(maxsize=64)(bayes.curve)


@cache
def shipped() -> dict[str, KondrakParameters]:
    content = (files("wordkin.core") / "data/kondrak.json").read_bytes()
    return msgspec.json.decode(content, type=dict[str, KondrakParameters])


class Kondrak(Method):
    options = ("aline", "compounds", "evidence", "weights", "ordering", "combination")
    learns = True

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        settings = problem.settings
        self._combination = settings.combination or "bayes"
        self.has_probabilities = self._combination == "bayes"
        # The 2001 combination came before correspondences.
        usual: tuple[Kind, ...] = ("phonetic", "meaning") if self._combination == "linear" else bayes.KINDS
        self._wanted = settings.evidence or usual

    @property
    def informed(self) -> bool:
        return super().informed or "correspondences" not in self._wanted

    def learn(self, pairs: Pairs) -> Model:
        return self.model.changed(correspondences=induce(self.problem, pairs))

    @lazy
    def _parameters(self) -> KondrakParameters:
        return self.model.kondrak or shipped()["vocabularies" if self.problem.all_pairs else "lists"]

    @lazy
    def _weights(self) -> dict[Kind, float]:
        """The kinds of evidence that are wanted and at hand, with their weights."""
        at_hand = {
            "phonetic": True,
            "correspondences": self.model.correspondences,
            "meaning": self.problem.glosses,
        }
        weights = bayes.default_weights([kind for kind in self._wanted if at_hand[kind]])
        if not weights:
            raise InvalidInput(
                "evidence",
                "none of it is at hand: meaning needs glosses, and correspondences a model or data",
            )
        if self._combination != "bayes":
            weights = {kind: LINEAR_WEIGHTS[kind] if self._combination == "linear" else 1 for kind in weights}
        weights = {
            kind: (self.problem.settings.weights or {}).get(kind, weight) for kind, weight in weights.items()
        }
        scale = 1 if self._combination == "bayes" else sum(weights.values())
        return {kind: weight / scale for kind, weight in weights.items()}

    @lazy
    def _phonetic(self) -> Measure:
        return phonetic.aline(
            self.problem.source, self.problem.target, self.problem.settings.aline or self._parameters.aline
        )

    @lazy
    def _correspondences(self) -> CorrespondenceScore:
        return CorrespondenceScore(self.problem.source, self.problem.target, self.model.correspondences or ())

    @lazy
    def _measures(self) -> dict[str, Measure]:
        measures = {}
        for kind, weight in self._weights.items():
            if kind != "meaning":
                measure = self._phonetic if kind == "phonetic" else self._correspondences.measure
                curve = _curve(getattr(self._parameters, kind)) if self._combination == "bayes" else KNOTS
                measures[str(kind)] = measure._replace(curve=weight * curve)
        return measures

    @lazy
    def _meaning(self) -> Floats:
        """What each set of semantic features adds."""
        ordering = self.problem.settings.ordering or "LN"
        if self._combination == "bayes":
            return self._weights["meaning"] * bayes.meaning_odds(self._parameters, ordering)
        levels: Floats = (active(ordering) * list(LEVELS.values())).max(1)
        return self._weights["meaning"] * levels

    def evidence(self, pairs: Pairs) -> Evidence:
        evidence = {kind: measure.score(pairs) for kind, measure in self._measures.items()}
        if "meaning" in self._weights and self.problem.meanings:
            evidence["meaning"] = self._meaning[self.problem.meanings.masks(pairs)]
        return evidence

    def align(self, source: int, target: int) -> list[Link]:
        by_sound = "phonetic" in self._weights or "correspondences" not in self._weights
        return (self._phonetic if by_sound else self._correspondences).align(source, target)

    def search(self, selection: Selection) -> Best:
        measures = list(self._measures.values()) or [self._phonetic._replace(curve=0 * KNOTS)]
        best = search(measures, selection, self.problem.work)
        # Meaning only adds, and only to the pairs that the inverted index finds.
        if "meaning" in self._weights and self.problem.meanings:
            related = self.problem.meanings.features.pairs
            best.raise_scores(related, total(self.gather(related)))
        return best

    def log_ratio(self, scores: Floats) -> Floats | None:
        if not self.has_probabilities:
            return None
        slope, offset = self._parameters.calibration.get("+".join(self._weights), (1, 0))
        # Weights of the caller's own change the scale of the score, but not how much is known.
        return (
            slope * sum(bayes.default_weights(self._weights).values()) / sum(self._weights.values()) * scores
            + offset
        )

    def list_prior(self, log_ratios: Floats) -> float:
        # Correspondences vouch for the very pairs that they came from, so the likeliest prior is too high.
        return nudged_prior(log_ratios, len(log_ratios), TRANSLATION_PRIOR)

    def sample(self, pairs: Pairs, cognate: Bools, weights: Floats) -> bayes.Sample:
        """The evidence for labelled pairs, to fit parameters on."""
        meanings = self.problem.meanings
        masks = meanings.masks(pairs) if meanings else np.zeros(pairs.size, np.int64)
        return bayes.Sample(
            self._phonetic.similarity(pairs),
            self._correspondences.measure.similarity(pairs),
            masks,
            cognate,
            weights,
        )

    def train(self, pairs: Pairs, cognate: Bools, weights: Floats) -> Model:
        """Parameters for use on other language pairs, which learn their own correspondences."""
        settings, usual = self.problem.settings, shipped()["vocabularies"]
        fitted = bayes.fit(
            self.sample(pairs, cognate, weights),
            settings.aline or self._parameters.aline,
            settings.ordering or "LN",
        )
        if not self.problem.glosses:
            borrowed = {kinds: line for kinds, line in usual.calibration.items() if "meaning" in kinds}
            fitted = msgspec.structs.replace(
                fitted, meaning=usual.meaning, calibration=fitted.calibration | borrowed
            )
        # Nothing in them depends on how this pair's words were written.
        free = msgspec.structs.replace(
            settings, source_notation=None, target_notation=None, source_profile=None, target_profile=None
        )
        return Model(free, kondrak=fitted)
