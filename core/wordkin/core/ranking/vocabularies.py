"""Ranking all pairs of two vocabularies: propose, weigh against rivals, select, and give probabilities."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordkin.core import networks
from wordkin.core.arrays import Pairs
from wordkin.core.errors import check_limit
from wordkin.core.methods.adaptive.vocabularies import EntryScorer
from wordkin.core.methods.lesson import Judgement, Lesson, require
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.sides import Sides
from wordkin.core.ranking import decoys, few, rivals
from wordkin.core.ranking.explanation import explain_ranked, illustrated
from wordkin.core.ranking.inputs import ReadVocabularies, Vocabularies, read_vocabularies
from wordkin.core.ranking.probabilities import TRANSLATION_PRIOR, probabilities
from wordkin.core.ranking.selection import Ranking, Selection
from wordkin.core.recipe import Recipe
from wordkin.core.search.best import Best, Quota, Scored
from wordkin.core.work import Work, slices

DEFAULT_TOP = 1000
CANDIDATES = 24  # for each source word, at least
SPARE_CANDIDATES = 2  # for each pair that is wanted, since rivals change the order
LEARNING_SOURCES, LEARNING_CANDIDATES = 3000, rivals.RUNNERS_UP
MOST_PRESUMED = 1_000_000
_OFFERS_AT_ONCE = 1 << 20


def _weigh(
    scorer: Scorer, sources: int, candidates: Scored, suspect: bool, work: Work
) -> tuple[rivals.Verdict, bool]:
    """Judge the candidates of the first `sources` words by their rivals, and `suspect` ones by decoys too.

    Also gives whether they are still suspect.
    """
    assert isinstance(scorer, EntryScorer)
    field = rivals.Field((sources, len(scorer.sides.target)), glossed=scorer.sides.meanings is not None)
    if min(field.sizes) <= few.MOST_WORDS:
        return few.weigh(field, candidates, scorer, networks.shipped("vocabularies"), work), False
    verdict = rivals.weigh(field, candidates, networks.shipped("vocabularies"), work)
    if not suspect:
        return verdict, False
    flattery, cleared = decoys.check(scorer, candidates, verdict, sources, work)
    if flattery:
        verdict = rivals.settled(field, verdict.scores - np.float32(flattery), verdict.prior)
    return verdict, not cleared


@dataclass
class VocabularyLesson(Lesson):
    """The words of two languages, with no pairing, and in no particular order."""

    sides: Sides
    suspect: bool = True  # of matching by chance alone, until the words have clearly beaten their decoys
    rounds = 2

    def judge(self, scorer: Scorer, last: Judgement | None, work: Work) -> Judgement:
        require(min(self.sides.sizes), "words on one side")
        sample = min(len(self.sides.source), LEARNING_SOURCES)
        if last is None:
            alone = scorer.propose(Quota(LEARNING_CANDIDATES, per_source=True), work, np.arange(sample))
        else:
            alone = Scored(last.pairs, scorer.scores(last.pairs, work, "rescoring"))
        (scores, prior), self.suspect = _weigh(scorer, sample, alone, self.suspect, work)
        return Judgement(alone.pairs, scores, probabilities(scores, prior))

    def presumed(self, work: Work) -> Pairs | None:
        if not self.sides.meanings:
            return None
        pairs = self.sides.meanings.having(["gloss identity"]).sample(MOST_PRESUMED, work)
        require(pairs.size, "pairs that share a gloss")
        return pairs


class Found(NamedTuple):
    """The best pairs, in no order, and the share of cognates among all pairs."""

    best: Scored
    prior: float


def check_size(recipe: Recipe, sides: Sides) -> None:
    cells = len(sides.source.symbols) * len(sides.target.symbols)
    check_limit("sources", cells, recipe.method.most_cells, "pairs of segments")


def find_best(
    recipe: Recipe, scorer: Scorer, read: ReadVocabularies, quota: Quota, work: Work, suspect: bool = False
) -> Found:
    """The pairs are in the caller's rows. If they are `suspect`, decoys check their probabilities."""
    sides = read.sides
    if not recipe.method.in_context:
        return Found(scorer.propose(quota, work), TRANSLATION_PRIOR / max(sides.sizes))
    spare = SPARE_CANDIDATES * quota.most // (1 if quota.per_source else len(sides.source))
    alone = scorer.propose(Quota(max(CANDIDATES, spare), per_source=True), work)
    (scores, prior), _ = _weigh(scorer, len(sides.source), alone, suspect, work)
    best = Best(quota, *sides.sizes)
    for run in slices(len(scores), _OFFERS_AT_ONCE):
        best.offer(read.as_given(alone.pairs.take(run)), scores[run].astype(np.float64), work)
    return Found(best.found(), prior)


def _quota(recipe: Recipe, sides: Sides, selection: Selection, work: Work) -> Quota:
    sources, targets = sides.sizes
    floor = -np.inf if selection.min_score is None else selection.min_score
    if selection.per_source:
        quota = Quota(min(selection.per_source, targets), per_source=True, floor=floor)
    else:
        quota = Quota(min(selection.top or DEFAULT_TOP, sources * targets), floor=floor)
    selection.check(recipe, quota.most * sources if quota.per_source else quota.most, work)
    return quota


def rank_vocabulary(recipe: Recipe, data: Vocabularies, selection: Selection, work: Work) -> Ranking:
    recipe = recipe.for_texts(data.sources, data.targets)
    read = read_vocabularies(recipe, data, work, selection.explain)
    sides = read.sides
    quota = _quota(recipe, sides, selection, work)
    check_size(recipe, sides)
    if not sides.meanings:
        recipe.require_knowledge(", or glosses to learn from")

    lesson = VocabularyLesson(sides)
    _, scorer, warnings = recipe.study(lesson, work)
    (pairs, scores), estimated_prior = find_best(recipe, scorer, read, quota, work, lesson.suspect)
    prior = (recipe.prior or estimated_prior) if recipe.has_probabilities else None
    chances = None if prior is None else probabilities(scorer.log_ratios(scores), prior)
    order = selection.order(pairs.keys, scores, chances, work)
    info = recipe.info(sides, prior, warnings)
    if selection.by_threshold_alone and len(order) == DEFAULT_TOP:
        info = info.warning(
            f"only the best {DEFAULT_TOP:,} pairs above the threshold are given; set top for more"
        )
    ranking = Ranking(pairs.take(order), scores[order], None if chances is None else chances[order], info)
    return (
        _explained(recipe, scorer, read.as_read(ranking.pairs), ranking, work)
        if selection.explain
        else ranking
    )


def _explained(recipe: Recipe, scorer: Scorer, pairs: Pairs, ranking: Ranking, work: Work) -> Ranking:
    return ranking._replace(
        explanations=explain_ranked(scorer, pairs, ranking.scores, recipe.method.in_context, work),
        correspondences=illustrated(scorer, pairs, work),
    )
