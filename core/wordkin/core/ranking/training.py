"""Fitting a method's parameters on labelled pairs, for use on other language pairs."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Pairs, distinct, look_up
from wordkin.core.errors import InvalidInput, check_length
from wordkin.core.methods.lesson import Labelled, Lesson, TooLittle
from wordkin.core.methods.model import Model
from wordkin.core.ranking.inputs import COGNATE, UNJUDGED, Translations, Vocabularies, read_vocabularies
from wordkin.core.ranking.lists import read_list
from wordkin.core.ranking.vocabularies import VocabularyLesson
from wordkin.core.recipe import Info, Recipe
from wordkin.core.work import UNLIMITED, Work

MIN_LABELS = 5  # of each kind
UNRELATED_SAMPLE = 200_000
MOST_RELATED = 5_000_000  # any more pairs with related glosses are left to the sample
_LABELLED_BYTES = 180  # of memory, for a pair while parameters are fitted


class LabelledVocabularies(NamedTuple):
    vocabularies: Vocabularies
    cognates: Pairs  # all of them


def labelled_list(recipe: Recipe, data: Translations, work: Work = UNLIMITED) -> tuple[Lesson, Labelled]:
    lesson = read_list(recipe, data, work)
    judged = lesson.labels != UNJUDGED
    labelled = Labelled(lesson.pairs.take(judged), lesson.labels[judged] == COGNATE, np.ones(judged.sum()))
    # Correspondences are learned blind to the labels, as they will be where the parameters are used.
    return replace(lesson, labels=np.full_like(lesson.labels, UNJUDGED)), labelled


def labelled_vocabularies(recipe: Recipe, data: LabelledVocabularies, work: Work) -> tuple[Lesson, Labelled]:
    """The labelled pairs are the cognates, those with related glosses, and a sample for all the others."""
    sides = read_vocabularies(recipe, data.vocabularies, work).sides
    check_length("target_indices", len(data.cognates.targets), data.cognates.size)
    for name, column, size in zip(
        ("source_indices", "target_indices"), data.cognates, sides.sizes, strict=True
    ):
        if len(outside := np.flatnonzero(column >= size)):
            raise InvalidInput(name, "is past the last word", outside.tolist())
    work.reserve("the labelled pairs", _LABELLED_BYTES * data.cognates.size)
    cognates = data.cognates.union()
    certain = (
        cognates.union(sides.meanings.having().sample(MOST_RELATED, work)) if sides.meanings else cognates
    )
    work.reserve("the labelled pairs", _LABELLED_BYTES * (certain.size + UNRELATED_SAMPLE))
    random = np.random.default_rng(0)
    drawn = distinct(Pairs(*(random.integers(size, size=UNRELATED_SAMPLE) for size in sides.sizes)).keys)
    drawn = drawn[look_up(certain.keys, np.ones(certain.size), drawn) == 0]
    others = len(sides.source) * len(sides.target) - certain.size
    keys = np.append(certain.keys, drawn)
    weights = np.append(np.ones(certain.size), np.full(len(drawn), others / max(len(drawn), 1)))
    cognate = look_up(cognates.keys, np.ones(cognates.size), keys) > 0
    return VocabularyLesson(sides), Labelled(Pairs.from_keys(keys), cognate, weights)


def train(recipe: Recipe, data: Translations | LabelledVocabularies, work: Work) -> tuple[Model, Info]:
    recipe.require("training")
    if isinstance(data, Translations):
        recipe = recipe.for_texts(data.sources, data.targets)
        lesson, labelled = labelled_list(recipe, data, work)
    else:
        recipe = recipe.for_texts(data.vocabularies.sources, data.vocabularies.targets)
        lesson, labelled = labelled_vocabularies(recipe, data, work)
    cognate, unrelated = labelled.cognate.sum(), (~labelled.cognate).sum()
    if min(cognate, unrelated) < MIN_LABELS:
        needed = f"training takes at least {MIN_LABELS} cognate and {MIN_LABELS} unrelated pairs"
        raise InvalidInput("labels", f"{needed}; there are {cognate} and {unrelated}")
    work.reserve("the labelled pairs", _LABELLED_BYTES * labelled.pairs.size)
    work.reserve("the words", recipe.method.memory(lesson.sides, learning=True))
    try:
        model, warnings = recipe.method.learn(recipe.model, lesson, work), []
    except TooLittle as shortage:
        model, warnings = recipe.model, [str(shortage)]
    return recipe.method.train(model, lesson.sides, labelled, work), recipe.info(
        lesson.sides, warnings=warnings
    )
