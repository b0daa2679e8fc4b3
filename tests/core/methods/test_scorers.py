"""Words, models and scorers as values that outlast a call."""

from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import numpy as np
import pytest

from tests.support import ENGLISH, GERMAN, METHODS
from wordkin.client import options
from wordkin.core.arrays import Pairs
from wordkin.core.methods import settings
from wordkin.core.methods.sides import Sides
from wordkin.core.ranking.inputs import Translations
from wordkin.core.ranking.lists import read_list
from wordkin.core.recipe import Recipe
from wordkin.core.words.encoding import encode
from wordkin.core.words.notations import reader
from wordkin.core.words.text import Text
from wordkin.core.work import Work
from wordkin.v1 import wordkin_pb2 as pb


@pytest.mark.parametrize("name", METHODS)
def test_a_scorer_outlives_its_call_and_serves_any_thread(engine, name):
    recipe, work = Recipe.of(settings.Settings(name)).for_texts(), Work()
    model = recipe.method.learn(
        recipe.model, read_list(recipe, Translations(Text(ENGLISH), Text(GERMAN)), work), work
    )
    sides = Sides(*(encode(words, reader("spelling"), "words") for words in (ENGLISH, GERMAN)))
    scorer = recipe.method.bind(model, sides, work)
    work.cancel()

    def ask(at):
        return scorer.score(Pairs.single(at, at)).item(), scorer.align(at, at)

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(ask, range(60)))
    assert answers == list(map(ask, range(60)))
    induced = (
        engine.induce_correspondences(ENGLISH, GERMAN, method=name)
        if model.correspondences or model.adaptive
        else None
    )
    expected = engine.score_pairs(ENGLISH, GERMAN, method=name, model=induced).scores
    assert np.array([score for score, _ in answers]) == pytest.approx(expected)


def test_the_proto_the_engine_and_the_sdk_have_the_same_options():
    fields = pb.Options.DESCRIPTOR.fields_by_name
    assert set(fields) - {"allow_large_reply"} == set(options.Options.__annotations__)
    assert set(fields) - {"allow_large_reply", "notation", "model", "prior"} == set(settings.OPTIONS)
    for name in settings.OPTIONS:
        if enum := fields[name].enum_type:
            members = {member.name.partition("_")[2] for member in enum.values[1:]}
            for declared in (settings.Settings, options.Options):
                literal, _ = get_args(get_args(declared.__annotations__[name])[0])
                assert {choice.upper() for choice in get_args(literal)} == members
