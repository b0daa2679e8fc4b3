"""Gold data in the engine's own types, for fitting below the level of the service."""

from typing import Any

from benchmarks import gold
from wordkin.core.methods.settings import Settings
from wordkin.core.ranking.inputs import COGNATE, UNRELATED, Translations, Vocabularies
from wordkin.core.recipe import Recipe
from wordkin.core.words.text import Text
from wordkin.core.work import Work

WORK = Work()


def recipe(data: Translations | Vocabularies, notation: Any, **settings: Any) -> Recipe:
    given = Settings(source_notation=notation, target_notation=notation, **settings)
    return Recipe.of(given).for_texts(data.sources, data.targets)


def text(words: list[Any]) -> Text:
    segmented = [not isinstance(word, str) for word in words]
    return Text(
        [" ".join(word) if cut else word for word, cut in zip(words, segmented, strict=True)], segmented
    )


def translations(one: gold.WordList) -> Translations:
    labels = [COGNATE if label else UNRELATED for label in one.labels]
    return Translations(text(one.sources), text(one.targets), one.meanings, labels)


def vocabularies(pair: gold.Vocabularies) -> Vocabularies:
    return Vocabularies(text(pair.sources), text(pair.targets), pair.source_glosses, pair.target_glosses)
