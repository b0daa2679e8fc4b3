"""Ranking all pairs of two vocabularies: propose, weigh against rivals, select, and give probabilities."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Pairs, spread
from wordkin.core.errors import check_limit
from wordkin.core.methods.lesson import Judgement, Lesson, require
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.sides import Sides
from wordkin.core.ranking.explanation import explain, illustrated
from wordkin.core.ranking.inputs import Vocabularies, read_vocabularies
from wordkin.core.ranking.probabilities import TRANSLATION_PRIOR, nudged_prior, probabilities
from wordkin.core.ranking.rivals import Rivals
from wordkin.core.ranking.selection import Ranking, Selection
from wordkin.core.recipe import Recipe
from wordkin.core.search.best import Best, Quota, Scored
from wordkin.core.work import Work, slices

DEFAULT_TOP = 1000
CANDIDATES = 32  # for each source word, at least
SPARE_CANDIDATES = 2  # for each pair that is wanted, since rivals change the order
LEARNING_SOURCES, LEARNING_CANDIDATES = 5000, 8
HOPELESS = -2  # a candidate below this score is far too unlikely to learn from again
_OFFERS_AT_ONCE = 1 << 20


def _usual_prior(sides: Sides) -> float:
    return TRANSLATION_PRIOR / max(sides.sizes)


def _estimated_prior(sides: Sides, scores: Floats, sources: int) -> float:
    """One step from the usual share toward the scores of some sources. Further steps can run away."""
    return nudged_prior(scores, sources * len(sides.target), _usual_prior(sides))


@dataclass
class VocabularyLesson(Lesson):
    """The words of two languages, with no pairing."""

    sides: Sides
    rounds = 2

    def judge(self, scorer: Scorer, last: Judgement | None, work: Work) -> Judgement:
        require(min(self.sides.sizes), "words on one side")
        sample = spread(len(self.sides.source), LEARNING_SOURCES)
        if last is None:
            alone = scorer.propose(Quota(LEARNING_CANDIDATES, per_source=True), work, sample)
        else:
            hopeful = last.pairs.take(last.scores > HOPELESS)
            alone = Scored(hopeful, scorer.scores(hopeful, work, "rescoring"))
        scores = alone.scores + Rivals(self.sides, alone).effect(alone, work)
        prior = _estimated_prior(self.sides, scores, len(sample))
        return Judgement(alone.pairs, scores, probabilities(scores, prior))

    def presumed(self) -> Pairs | None:
        if not self.sides.meanings:
            return None
        pairs = self.sides.meanings.having("gloss identity")
        require(pairs.size, "pairs that share a gloss")
        return pairs


class Found(NamedTuple):
    """The best pairs, in no order; the share of cognates among all pairs; and the rivals, if they count."""

    best: Scored
    prior: float
    rivals: Rivals | None = None


def check_size(recipe: Recipe, sides: Sides) -> None:
    cells = len(sides.source.symbols) * len(sides.target.symbols)
    check_limit("sources", cells, recipe.method.most_cells, "pairs of segments")


def find_best(recipe: Recipe, scorer: Scorer, quota: Quota, work: Work) -> Found:
    sides = scorer.sides
    if not recipe.method.in_context:
        return Found(scorer.propose(quota, work), _usual_prior(sides))
    spare = SPARE_CANDIDATES * quota.most // (1 if quota.per_source else len(sides.source))
    alone = scorer.propose(Quota(max(CANDIDATES, spare), per_source=True), work)
    rivals = Rivals(sides, alone)
    scores = alone.scores + rivals.effect(alone, work)
    best = Best(quota, *sides.sizes)
    for run in slices(len(scores), _OFFERS_AT_ONCE):
        best.offer(alone.pairs.take(run), scores[run])
    return Found(best.found(), _estimated_prior(sides, scores, len(sides.source)), rivals)


def _quota(recipe: Recipe, sides: Sides, selection: Selection) -> Quota:
    sources, targets = sides.sizes
    floor = -np.inf if selection.min_score is None else selection.min_score
    if selection.per_source:
        quota = Quota(min(selection.per_source, targets), per_source=True, floor=floor)
    else:
        quota = Quota(min(selection.top or DEFAULT_TOP, sources * targets), floor=floor)
    selection.check(recipe, quota.most * sources if quota.per_source else quota.most)
    return quota


def rank_vocabulary(recipe: Recipe, data: Vocabularies, selection: Selection, work: Work) -> Ranking:
    recipe = recipe.for_texts(data.sources, data.targets)
    sides = read_vocabularies(recipe, data)
    quota = _quota(recipe, sides, selection)
    check_size(recipe, sides)
    if not sides.glosses:
        recipe.require_knowledge(", or glosses to learn from")

    _, scorer, warnings = recipe.study(VocabularyLesson(sides), work)
    (pairs, scores), estimated_prior, rivals = find_best(recipe, scorer, quota, work)
    prior = (recipe.prior or estimated_prior) if recipe.has_probabilities else None
    chances = None if prior is None else probabilities(scorer.log_ratios(scores), prior)
    order = selection.order(pairs.keys, scores, chances)
    pairs, info = pairs.take(order), recipe.info(sides, prior, warnings)
    if selection.by_threshold_alone and len(order) == DEFAULT_TOP:
        info = info.warning(
            f"only the best {DEFAULT_TOP:,} pairs above the threshold are given; set top for more"
        )
    ranking = Ranking(pairs, scores[order], None if chances is None else chances[order], info)
    if not selection.explain:
        return ranking
    evidence = scorer.explain(pairs, work)
    if rivals:
        evidence["rivals"] = rivals.effect(Scored(pairs, scorer.scores(pairs, work)), work)
    return ranking._replace(
        explanations=explain(scorer, pairs, evidence, work), correspondences=illustrated(scorer, pairs, work)
    )
