"""Gold data in the engine's own types, for fitting below the level of the service."""

from typing import Any

from benchmarks.gold import WordList
from wordkin.core.methods.base import COGNATE, UNRELATED
from wordkin.core.models.settings import Settings
from wordkin.core.tasks.call import Call, Text
from wordkin.core.tasks.ranking import Translations
from wordkin.core.work import Work


def call(notation: Any, **settings: Any) -> Call:
    return Call(Settings(source_notation=notation, target_notation=notation, **settings), Work())


def text(words: list[Any]) -> Text:
    segmented = [not isinstance(word, str) for word in words]
    return Text(
        [" ".join(word) if cut else word for word, cut in zip(words, segmented, strict=True)], segmented
    )


def translations(one: WordList) -> Translations:
    labels = [COGNATE if label else UNRELATED for label in one.labels]
    return Translations(text(one.sources), text(one.targets), one.meanings, labels)
