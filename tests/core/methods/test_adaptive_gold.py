"""The default method's headline figures on the public gold data, against the targets set for it."""

from itertools import combinations

import numpy as np
import pytest

from benchmarks import gold as data
from benchmarks.accuracy import calibration_error


@pytest.mark.parametrize(
    ("name", "column", "least"),
    [("kessler_stem", "TOKENS", 0.75), ("kessler", "ORTHOGRAPHY", 0.68), ("uralic", "TOKENS", 0.85)],
)
def test_word_lists(engine, gold, name, column, least):
    assert np.mean(data.list_precision(engine, data.test_lists(gold, name, column))) >= least


def test_probabilities_mean_what_they_say(engine, gold):
    chances, cognate = [], []
    for one in data.test_lists(gold, "kessler_stem"):
        ranking = engine.rank_word_list(*one[:3])
        chances += ranking.probabilities.tolist()
        cognate += [one.labels[at] for at in ranking.source_indices]
    assert calibration_error(np.array(chances), np.array(cognate)) <= 0.05


def test_unrelated_languages(engine, gold):
    path = gold / "wordlists/test/kessler_stem.tsv"
    lists = [
        data.word_list(path, *pair) for pair in combinations(("Navajo", "Hawaiian", "Turkish", "Latin"), 2)
    ]
    assert (
        np.concatenate([engine.rank_word_list(*one[:3]).probabilities for one in lists]) > 0.5
    ).mean() < 0.02


def test_algonquian_nouns(engine, gold):
    pairs = data.vocabularies(gold / "vocabularies/test/algonquian_nouns.tsv")
    assert np.mean([data.vocabulary_precision(engine, pair) for _, pair in pairs]) >= 0.67
