"""A predictor of two languages, from a list of their translations."""

from collections.abc import Sequence

import numpy as np

from wordkin.core.arrays import Floats
from wordkin.core.errors import InvalidInput
from wordkin.core.family.lists import SetList, read_family
from wordkin.core.family.prediction.learning import learn_predictor
from wordkin.core.methods.family.predictor import Predictor
from wordkin.core.methods.settings import Reading, Settings
from wordkin.core.ranking.inputs import Translations
from wordkin.core.recipe import Recipe
from wordkin.core.words.text import Text
from wordkin.core.work import Work

USUAL_NAMES = "source", "target"


def from_translations(
    settings: Settings, data: Translations, chances: Floats | None, names: Sequence[str], work: Work
) -> Predictor:
    """Each pair is a set of two, and teaches by its chance of being cognate."""
    if chances is None:
        raise InvalidInput("predict", f"needs probabilities, which the method {settings.method} lacks here")
    names = names or USUAL_NAMES
    if len(names) != 2 or names[0] == names[1]:
        raise InvalidInput("languages", "must be two different names")
    readings = {
        names[0]: Reading(settings.source_notation, settings.source_profile),
        names[1]: Reading(settings.target_notation, settings.target_profile),
    }
    size = len(chances)
    sets = SetList(
        _joined(data.sources, data.targets),
        [names[0]] * size + [names[1]] * size,
        np.tile(np.arange(1, size + 1), 2),
        readings=readings,
    )
    return learn_predictor(read_family(Recipe.of(Settings()), sets, work), work, np.tile(chances, 2))


def _joined(first: Text, second: Text) -> Text:
    def flags(name: str) -> list[bool]:
        return [flag for text in (first, second) for flag in getattr(text, name) or [False] * len(text.forms)]

    return Text([*first.forms, *second.forms], flags("segmented"), "words", flags("spelled"))
