"""Making a model of two languages: from their words, or from a table that a linguist wrote."""

import math
from collections.abc import Sequence
from dataclasses import replace

import msgspec
import numpy as np

from wordkin.core.arrays import Floats, Pairs
from wordkin.core.errors import InvalidInput, check_limit
from wordkin.core.methods.correspondence import DECIMALS
from wordkin.core.methods.method import Study
from wordkin.core.methods.model import TABLE_METHODS, Model
from wordkin.core.ranking.explanation import EXAMPLE_PAIRS, Illustrated, examples
from wordkin.core.ranking.inputs import Translations, Vocabularies, read_vocabularies
from wordkin.core.ranking.lists import read_list, score_list
from wordkin.core.ranking.selection import best_first
from wordkin.core.ranking.vocabularies import VocabularyLesson, check_size, find_best
from wordkin.core.recipe import Info, Recipe
from wordkin.core.search.best import Quota, Scored
from wordkin.core.words.fusion import size
from wordkin.core.work import Work
from wordkin.v1 import limits

MAX_EXAMPLES = 20
LEAST_PRIOR = 0.01  # a model expects at least this share of cognates, and of other pairs


def induce(
    recipe: Recipe, data: Translations | Vocabularies, example_count: int, work: Work
) -> tuple[Model, Info, Floats | None]:
    """Also gives the probability that each pair of a list is cognate, if the method has any."""
    check_limit("examples", example_count, MAX_EXAMPLES, "examples")
    recipe.require("induction")
    if recipe.model.correspondences is not None:
        raise InvalidInput("model", "already has correspondences; leave it out to learn new ones")
    recipe = recipe.for_texts(data.sources, data.targets)
    if isinstance(data, Translations):
        study, scored, prior, chances = _from_list(recipe, data, work)
    else:
        (study, scored), prior, chances = (
            _from_vocabularies(recipe, data, example_count > 0, work),
            None,
            None,
        )
    if (table := study.scorer.correspondences(work)) is None:
        raise InvalidInput("sources", "; ".join(study.warnings) or "these options learn no correspondences")
    shown = None
    if example_count:
        ranked = scored.pairs.take(best_first(np.arange(scored.pairs.size), scored.scores, work))
        shown = examples(study.scorer, table, ranked, example_count, work)
    model = study.model.changed(
        settings=recipe.settings.as_learned(),
        correspondences=table,
        examples=shown,
        prior=prior and min(max(round(prior, DECIMALS), LEAST_PRIOR), 1 - LEAST_PRIOR),
    )
    return model, recipe.info(study.scorer.sides, prior, study.warnings), chances


def _from_list(
    recipe: Recipe, data: Translations, work: Work
) -> tuple[Study, Scored, float | None, Floats | None]:
    lesson = replace(read_list(recipe, data, work), keeps_model=True)
    study = recipe.study(lesson, work)
    scored = score_list(recipe, study.scorer, lesson, work)
    return study, Scored(lesson.pairs, scored.scores), scored.prior, scored.probabilities


def _from_vocabularies(
    recipe: Recipe, data: Vocabularies, with_examples: bool, work: Work
) -> tuple[Study, Scored]:
    read = read_vocabularies(recipe, data, work)
    sides = read.sides
    check_size(recipe, sides)
    if not (sides.meanings or recipe.method.in_context or recipe.method.knows(recipe.model)):
        reason = f"{recipe.settings.method} learns from shared glosses; give them, or use adaptive"
        raise InvalidInput("source_glosses", reason)
    study = recipe.study(VocabularyLesson(sides), work)
    if not with_examples:
        return study, Scored(Pairs.matched(0), np.empty(0))
    pairs, scores = find_best(recipe, study.scorer, read, Quota(EXAMPLE_PAIRS), work).best
    return study, Scored(read.as_read(pairs), scores)


def from_table(recipe: Recipe, rows: Sequence[Illustrated], work: Work) -> Model:
    """A model of correspondences that have labels only."""
    check_limit("correspondences", len(rows), limits.CORRESPONDENCES, "rows")
    if recipe.settings.method not in TABLE_METHODS:
        reason = (
            f"a table serves the methods correspondences and kondrak, and only describes "
            f"{recipe.settings.method}: import the model's file, or name one of those two"
        )
        raise InvalidInput("method", reason)
    if not rows:
        raise InvalidInput("correspondences", "the table is empty")
    recipe = recipe.for_texts()
    table, faulty = [], []
    for index, (rule, _) in enumerate(work.each(rows, 1)):
        source_key, target_key = (
            reader.key(label.strip()[: limits.WORD_CHARACTERS])
            for reader, label in zip(recipe.readers, (rule.source, rule.target), strict=True)
        )
        table.append(msgspec.structs.replace(rule, source_key=source_key, target_key=target_key))
        fits = 0 < max(size(source_key), size(target_key)) <= limits.RULE_SEGMENTS
        if not (fits and math.isfinite(rule.links) and math.isfinite(rule.strength)):
            faulty.append(index)
    if faulty:
        reason = (
            f"needs a sound on one side at least, at most {limits.RULE_SEGMENTS} on each, and finite numbers"
        )
        raise InvalidInput("correspondences", reason, faulty)
    shown = [row.examples for row in rows]
    return Model(recipe.settings, table, shown if any(shown) else None)
