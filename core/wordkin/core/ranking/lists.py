"""Ranking a word list: pairs of translations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, numbered
from wordkin.core.errors import InvalidInput, check_length
from wordkin.core.lazy import lazy
from wordkin.core.meaning import stability
from wordkin.core.methods.lesson import Judgement, Lesson, require
from wordkin.core.methods.scorer import Evidence, Scorer, total
from wordkin.core.methods.sides import Sides
from wordkin.core.ranking import synonyms
from wordkin.core.ranking.explanation import explain, illustrated
from wordkin.core.ranking.inputs import COGNATE, UNJUDGED, UNRELATED, Translations, check_glosses, read_pairs
from wordkin.core.ranking.probabilities import (
    TRANSLATION_PRIOR,
    likeliest_prior,
    nudged_prior,
    prior_beyond_chance,
    probabilities,
)
from wordkin.core.ranking.selection import Ranking, Selection
from wordkin.core.recipe import Recipe
from wordkin.core.work import Work

LABEL_WEIGHT = 1000.0  # what a label adds to log odds: enough to settle the matter
DECOYS = 800  # pairs that show how well the two languages match by accident


@dataclass
class ListLesson(Lesson):
    """Pairs of translations, with what the caller knows of them."""

    sides: Sides
    pairs: Pairs
    labels: Ints  # COGNATE, UNRELATED or UNJUDGED
    meanings: Sequence[str] = ()
    keeps_model: bool = False
    rounds = 2

    @lazy
    def concepts(self) -> Ints:
        """A number for each pair, shared by those with the same meaning."""
        names = self.meanings or [""] * self.pairs.size
        return numbered(name or at for at, name in enumerate(names))

    @property
    def certainty(self) -> Floats:
        return self.labels * LABEL_WEIGHT

    def by_stability(self, scores: Floats) -> Floats:
        """What each pair's meaning adds to the scores of the words."""
        if not self.meanings:
            return np.zeros(len(scores))
        log_odds = scores + self.certainty
        return stability.stability(self.meanings, log_odds, likeliest_prior(log_odds), stability.shipped())

    def mismatched(self) -> Pairs:
        """Rows whose source and target have different meanings, chosen whatever the rows' order."""
        sources, targets = (
            self.sides.source.digests[self.pairs.sources],
            self.sides.target.digests[self.pairs.targets],
        )
        order = np.argsort(sources - targets)[:DECOYS]
        steps = np.arange(1, min(DECOYS // len(order) + 1, len(order)))
        rows = Pairs(
            np.tile(order, len(steps)), order[(np.arange(len(order)) + steps[:, None]).ravel() % len(order)]
        )
        own_words = (column[rows.sources] != column[rows.targets] for column in (*self.pairs, self.concepts))
        return rows.take(np.logical_and.reduce(list(own_words)))

    def judge(self, scorer: Scorer, last: Judgement | None, work: Work) -> Judgement:
        require(self.pairs.size, "pairs")
        by_words = scorer.scores(self.pairs, work)
        scores = by_words + self.certainty + self.by_stability(by_words)
        return Judgement(self.pairs, scores, probabilities(scores, likeliest_prior(scores)))

    def presumed(self, work: Work) -> Pairs:
        pairs = self.pairs.take(self.labels != UNRELATED)
        require(pairs.size, "pairs")
        return pairs


class ListScores(NamedTuple):
    scores: Floats
    context: Evidence  # what the list adds to the scores of its rows, beyond their two words
    probabilities: Floats | None
    prior: float | None


def read_list(recipe: Recipe, data: Translations, work: Work) -> ListLesson:
    count = len(data.sources.forms)
    if not count:
        raise InvalidInput(data.sources.field, "has no words")
    if data.meanings:
        check_glosses("meanings", data.meanings, count)
    labels = np.array(data.labels or [UNJUDGED] * count, np.int64)
    check_length("labels", len(labels), count)
    return ListLesson(*read_pairs(recipe, data.sources, data.targets, work), labels, data.meanings)


def score_list(recipe: Recipe, scorer: Scorer, lesson: ListLesson, work: Work) -> ListScores:
    by_words = scorer.scores(lesson.pairs, work)
    if not recipe.has_probabilities:
        return ListScores(by_words, {}, None, None)
    context: Evidence = {}
    if recipe.method.in_context and lesson.meanings:
        context["meaning"] = lesson.by_stability(by_words)
        if lesson.concepts.max() + 1 < lesson.pairs.size:
            context["rivals"] = synonyms.among_synonyms(lesson.concepts, by_words)
    if lesson.labels.any():
        context["label"] = lesson.certainty
    scores = total({"words": by_words} | context)
    log_ratios = scorer.log_ratios(scores)
    prior = recipe.prior or _estimated_prior(recipe, scorer, lesson, log_ratios, context, work)
    chances = np.where(lesson.labels == UNJUDGED, probabilities(log_ratios, prior), lesson.labels == COGNATE)
    return ListScores(scores, context, chances, prior)


def _estimated_prior(
    recipe: Recipe, scorer: Scorer, lesson: ListLesson, log_ratios: Floats, context: Evidence, work: Work
) -> float:
    if not recipe.method.in_context:
        # Its correspondences vouch for the very pairs that they came from, so that prior is too high.
        return nudged_prior(log_ratios, len(log_ratios), TRANSLATION_PRIOR)
    rows = lesson.mismatched()
    decoys = Pairs(lesson.pairs.sources[rows.sources], lesson.pairs.targets[rows.targets])
    by_meaning = context["meaning"][rows.sources] if "meaning" in context else 0
    return prior_beyond_chance(log_ratios, scorer.scores(decoys, work) + by_meaning)


def _cognate_share(recipe: Recipe, lesson: ListLesson, scored: ListScores) -> float | None:
    """The share of the meanings that have a cognate."""
    cognate = scored.probabilities
    if cognate is None:
        if recipe.method.cut_off is None:
            return None
        cognate = (scored.scores >= recipe.method.cut_off).astype(np.float64)
    best = np.zeros(lesson.concepts.max() + 1)
    np.maximum.at(best, lesson.concepts, cognate)
    return float(best.mean())


def rank_word_list(recipe: Recipe, data: Translations, selection: Selection, work: Work) -> Ranking:
    if selection.per_source:
        raise InvalidInput("per_source", "is for vocabularies; a word list takes top")
    recipe = recipe.for_texts(data.sources, data.targets)
    lesson = read_list(recipe, data, work)
    count = lesson.pairs.size
    selection.check(recipe, min(selection.top or count, count), work)

    _, scorer, warnings = recipe.study(lesson, work)
    scored = score_list(recipe, scorer, lesson, work)
    rows = selection.order(np.arange(count), scored.scores, scored.probabilities)[: selection.top]
    ranking = Ranking(
        Pairs(rows, rows),
        scored.scores[rows],
        None if scored.probabilities is None else scored.probabilities[rows],
        recipe.info(lesson.sides, scored.prior, warnings, uses=lesson.pairs),
        cognate_share=_cognate_share(recipe, lesson, scored),
    )
    if not selection.explain:
        return ranking
    pairs = lesson.pairs.take(rows)
    evidence = scorer.explain(pairs, work) | {kind: added[rows] for kind, added in scored.context.items()}
    return ranking._replace(
        explanations=explain(scorer, pairs, evidence, work), correspondences=illustrated(scorer, pairs, work)
    )
