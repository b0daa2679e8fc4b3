"""The pair kernel and the all-pairs search, held to the plain references."""

import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq, Levenshtein

from tests import reference
from wordkin.client import Client
from wordkin.core.methods.kondrak import bayes
from wordkin.core.methods.kondrak.parameters import shipped
from wordkin.core.search.measure import KNOTS

LETTERS = [*reference.FEATURES, "aː", "tʰ", "☃", "☂"]
# Letters under diacritics that change no feature, and symbols with no sound.
MARKS = "\u0318\u0319\u033a\u033b\u0353\u0354"
MANY = ["".join(parts) for parts in product(reference.FEATURES, MARKS, MARKS, MARKS)]
MANY += [chr(0x4E00 + number) for number in range(1000)]
SIMPLE = ["t:t", "t:d", "k:k", "k:h", "s:s", "a:a", "a:e", "n:n", "p:f", "☃:☂", f"{MANY[0]}:{MANY[1]}"]
COMPLEX = [*SIMPLE, "s k:k k", "s t:t", "t:t s", "s k a:k a", "s:", ":a"]
# Under the ordering MK, with the bits of their features: gloss and keyword identity, or the latter alone.
GLOSSES = ["", "dog", "black dog", "moon"]
MASKS = {(gloss, gloss): 5 for gloss in GLOSSES[1:]} | {("dog", "black dog"): 4, ("black dog", "dog"): 4}
TINY = {"tiles.TILE_SOURCES": 3, "tiles.TILE_CELLS": 2000, "tiles.BATCH_VECTORS": 4, "best.PAIRS_AT_ONCE": 50}


def table(rules):
    return {tuple(tuple(side.split()) for side in rule.split(":")) for rule in rules}


def hewson(x, y):
    return 1 if reference.covered(x, y, table(COMPLEX)) else reference.correspondences(x, y, table(COMPLEX))


def naive_bayes(parameters, x, y):
    similarities = {
        "phonetic": reference.aline(x, y, parameters.aline),
        "correspondences": reference.correspondences(x, y, table(COMPLEX)),
    }
    return sum(
        np.interp(at, KNOTS, bayes.curve(getattr(parameters, kind))) for kind, at in similarities.items()
    )


def average(x, y):
    return (reference.aline(x, y) + reference.correspondences(x, y, table(SIMPLE))) / 2


# The options, the rules of the model, and the reference.
CASES = {
    "aline": ({"method": "aline"}, None, reference.aline),
    "aline tuned": ({"method": "aline", "aline": "tuned"}, None, lambda x, y: reference.aline(x, y, "tuned")),
    "edit": ({"method": "edit"}, None, Levenshtein.normalized_similarity),
    "lcsr": ({"method": "lcsr"}, None, LCSseq.normalized_similarity),
    "dice": ({"method": "dice"}, None, reference.dice),
    "correspondences": (
        {"method": "correspondences"},
        SIMPLE,
        lambda x, y: reference.correspondences(x, y, table(SIMPLE)),
    ),
    "compounds": ({"method": "correspondences"}, COMPLEX, hewson),
    "average": ({"method": "kondrak", "combination": "average", "aline": "default"}, SIMPLE, average),
    "kondrak": ({"method": "kondrak"}, COMPLEX, None),
}


def prepare(kin, case, data="vocabularies"):
    options, rules, expected = CASES[case]
    options = options | {"notation": "ipa"}
    if rules:
        options = {"model": kin.import_model([rule.split(":") for rule in rules], **options)}
    return options, expected or (lambda x, y: naive_bayes(shipped()[data], x, y))


def rows(ranking):
    columns = ranking.source_indices, ranking.target_indices, ranking.scores
    return list(zip(*(column.tolist() for column in columns), strict=True))


def check_search(kin, data, options, expected, count, share):
    """The whole ranking has the expected scores, and each selection is exactly its part of that ranking."""
    whole = rows(kin.rank_vocabulary(*data, top=expected.size, **options))
    assert sorted(row[:2] for row in whole) == list(np.ndindex(expected.shape))
    np.testing.assert_allclose([row[2] for row in whole], [expected[row[:2]] for row in whole], atol=1e-9)
    assert whole == sorted(whole, key=lambda row: (-row[2], row[:2]))
    for floor in (None, whole[int(share * (len(whole) - 1))][2]):
        kept = [row for row in whole if floor is None or row[2] >= floor]
        assert rows(kin.rank_vocabulary(*data, top=count, min_score=floor, **options)) == kept[:count]
        own = [[row for row in kept if row[0] == source][:count] for source in range(len(expected))]
        found = rows(kin.rank_vocabulary(*data, per_source=count, min_score=floor, **options))
        assert found == [row for row in kept if row in own[row[0]]]


@st.composite
def vocabularies(draw, sources=7, targets=140):
    """Few letters give many ties and shared prefixes, and over 64 targets several blocks."""
    rng = random.Random(draw(st.integers(0, 10**6)))
    letters = draw(st.sampled_from(["ta", "skta", LETTERS]))
    sizes = rng.randint(1, sources), rng.randint(1, targets)
    return [[rng.choices(letters, k=rng.randint(1, 6)) for _ in range(size)] for size in sizes]


word = st.lists(st.sampled_from(LETTERS) | st.sampled_from("skta"), min_size=1, max_size=9)


@pytest.mark.parametrize("case", CASES)
@settings(max_examples=25)
@given(pairs=st.lists(st.tuples(word, word), min_size=1, max_size=8))
def test_pairs(engine, case, pairs):
    options, expected = prepare(engine, case, "lists")
    scores = engine.score_pairs(*zip(*pairs, strict=True), **options).scores
    assert scores == pytest.approx([expected(x, y) for x, y in pairs], abs=1e-9)
    assert engine.score_pair(*pairs[0], **options).score == scores[0]


@pytest.mark.parametrize("case", ["aline", "aline tuned", "edit", "lcsr", "correspondences", "compounds"])
@settings(max_examples=40)
@given(x=word, y=word)
def test_an_alignment_spells_both_words_and_adds_up_to_the_score(engine, case, x, y):
    result = engine.score_pair(x, y, **prepare(engine, case)[0])
    assert "".join(link.source for link in result.alignment) == "".join(x)
    assert "".join(link.target for link in result.alignment) == "".join(y)
    if case != "edit":
        assert min(1, sum(link.score for link in result.alignment)) == pytest.approx(result.score)


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize(("threads", "sizes"), [(1, {}), (2, TINY)], ids=["one tile", "tiny tiles"])
@settings(max_examples=6)
@given(data=vocabularies(), count=st.integers(1, 12), share=st.floats(0, 1))
def test_all_pairs(case, threads, sizes, data, count, share):
    kin = Client.local(threads=threads)
    options, expected = prepare(kin, case)
    with pytest.MonkeyPatch.context() as patch:
        for name, value in sizes.items():
            patch.setattr(f"wordkin.core.search.{name}", value)
        check_search(
            kin, data, options, np.array([[expected(x, y) for y in data[1]] for x in data[0]]), count, share
        )


@settings(max_examples=10)
@given(data=vocabularies(), count=st.integers(1, 12), share=st.floats(0, 1), seed=st.integers(0, 99))
def test_all_pairs_with_glosses(engine, data, count, share, seed):
    glosses = [["dog", *random.Random(seed).choices(GLOSSES, k=len(side) - 1)] for side in data]
    options, by_sound = prepare(engine, "kondrak")
    odds = bayes.meaning_odds(shipped()["vocabularies"], "MK")
    expected = np.array([[by_sound(x, y) for y in data[1]] for x in data[0]])
    expected += [[2 * odds[MASKS.get((x, y), 0)] for y in glosses[1]] for x in glosses[0]]
    check_search(engine, [*data, *glosses], options | {"ordering": "MK"}, expected, count, share)


@pytest.mark.parametrize("case", [case for case in CASES if case not in ("average", "aline tuned")])
def test_the_longest_words(engine, case):
    rng = random.Random(0)
    sources = [["t"] * 256, rng.choices(LETTERS, k=255), ["a"]]
    targets = [["t"] * 256, ["k"], rng.choices("skta", k=30)]
    options, expected = prepare(engine, case)
    check_search(
        engine,
        (sources, targets),
        options,
        np.array([[expected(x, y) for y in targets] for x in sources]),
        2,
        0.5,
    )


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("size", [300, 3000])
def test_large_alphabets(engine, case, size):
    rng = random.Random(size)
    letters = [*LETTERS, *MANY[:2], *rng.sample(MANY[2:], size)]
    sources = [letters[start : start + 8] for start in range(0, len(letters), 8)]
    targets = [[rng.choice([one, one, one[0], rng.choice(letters)]) for one in x] for x in sources]
    targets += rng.sample(sources, len(sources))
    options, expected = prepare(engine, case)
    whole = rows(engine.rank_vocabulary(sources, targets, top=len(sources) * len(targets), **options))
    for i, j, score in whole[:100] + rng.sample(whole, 100):
        assert score == pytest.approx(expected(sources[i], targets[j]), abs=1e-9)
    assert rows(engine.rank_vocabulary(sources, targets, top=50, **options)) == whole[:50]
    options, expected = prepare(engine, case, "lists")
    scores = engine.score_pairs(sources, targets[: len(sources)], **options).scores
    assert scores[:50] == pytest.approx(list(map(expected, sources[:50], targets)), abs=1e-9)


@pytest.mark.parametrize("method", ["aline", "edit", "lcsr", "dice"])
def test_ties_keep_input_order(engine, method):
    ranking = engine.rank_vocabulary(["ta"] * 3, ["ta"] * 200, top=250, method=method)
    assert [row[:2] for row in rows(ranking)] == list(np.ndindex(3, 200))[:250]
    ranking = engine.rank_vocabulary(["ta"] * 3, ["ta"] * 200, per_source=2, method=method)
    assert [row[:2] for row in rows(ranking)] == list(np.ndindex(3, 2))


@pytest.mark.parametrize(
    ("x", "y", "edit", "lcsr", "dice"),
    [
        ("zantac", "xanax", 0.5, 0.5, 0.222),
        ("zantac", "contac", 0.667, 0.667, 0.6),
        ("xanax", "contac", 0.333, 0.333, 0),
        ("colour", "couleur", 5 / 7, 5 / 7, 6 / 11),
    ],
)
def test_published_values_of_the_spelling_measures(engine, x, y, edit, lcsr, dice):
    scores = [engine.score_pair(x, y, method=method).score for method in ("edit", "lcsr", "dice")]
    assert scores == pytest.approx([edit, lcsr, dice], abs=5e-4)
