"""Scoring pairs, each on its own."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.errors import InvalidInput
from wordkin.core.methods.scorer import Scorer, total
from wordkin.core.ranking.explanation import Explanation, explain
from wordkin.core.ranking.inputs import read_pairs
from wordkin.core.ranking.probabilities import TRANSLATION_PRIOR, probabilities
from wordkin.core.recipe import Info, Recipe
from wordkin.core.words.text import Text, rows_by_flags
from wordkin.core.work import Work


class PairScores(NamedTuple):
    scores: Floats
    probabilities: Floats | None
    info: Info


def score_pair(recipe: Recipe, source: Text, target: Text, work: Work) -> tuple[PairScores, Explanation]:
    recipe = recipe.for_texts(source, target)
    try:
        scorer, pairs = _bind(recipe, source, target, work)
    except InvalidInput as error:
        error.violations = [violation._replace(index=None) for violation in error.violations]
        raise
    evidence = scorer.explain(pairs, work)
    # Several shares need not add up to the very digits of `score_pairs`.
    scores = scorer.score(pairs) if len(evidence) > 1 else total(evidence)
    return _result(recipe, scorer, pairs, scores), explain(scorer, pairs, evidence, work)[0]


def score_pairs(recipe: Recipe, sources: Text, targets: Text, work: Work) -> PairScores:
    # The notation follows from each word's own form, not from the rest of the batch.
    groups = rows_by_flags((sources, targets), work)
    if len(groups) == 1:
        return _score_alike(recipe, sources, targets, work)
    parts = [_score_rows(recipe, sources, targets, rows, work) for rows in groups]
    order = np.concatenate(groups).argsort()
    chances = [part.probabilities for part in parts if part.probabilities is not None]
    first = parts[0].info
    return PairScores(
        np.concatenate([part.scores for part in parts])[order],
        np.concatenate(chances)[order] if chances else None,
        first._replace(
            warnings=list(dict.fromkeys(warning for part in parts for warning in part.info.warnings)),
            unknown=sum((part.info.unknown for part in parts[1:]), first.unknown),
        ),
    )


def _score_rows(recipe: Recipe, sources: Text, targets: Text, rows: Ints, work: Work) -> PairScores:
    places = rows.tolist()
    try:
        return _score_alike(recipe, sources.take(places, work), targets.take(places, work), work)
    except InvalidInput as error:
        raise error.moved(places) from None


def _score_alike(recipe: Recipe, sources: Text, targets: Text, work: Work) -> PairScores:
    """Score words that are all written in one way on each side."""
    recipe = recipe.for_texts(sources, targets)
    scorer, pairs = _bind(recipe, sources, targets, work)
    return _result(recipe, scorer, pairs, scorer.scores(pairs, work))


def _bind(recipe: Recipe, sources: Text, targets: Text, work: Work) -> tuple[Scorer, Pairs]:
    sides, pairs = read_pairs(recipe, sources, targets, work)
    recipe.require_knowledge(": induce one from a word list")
    return recipe.bind(sides, work), pairs


def _result(recipe: Recipe, scorer: Scorer, pairs: Pairs, scores: Floats) -> PairScores:
    if not recipe.has_probabilities:
        return PairScores(scores, None, recipe.info(scorer.sides, uses=pairs))
    prior = recipe.prior or scorer.model.prior or TRANSLATION_PRIOR
    chances = probabilities(scorer.log_ratios(scores), prior)
    return PairScores(scores, chances, recipe.info(scorer.sides, prior, uses=pairs))
