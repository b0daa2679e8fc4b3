"""Probabilities of vocabularies, where chance, shared glosses or inflected forms could mislead."""

import random
from collections import Counter

import numpy as np
import pytest

from tests.core.methods.test_adaptive import descend, invent, languages
from wordkin.core.ranking import decoys
from wordkin.core.words.encoding import encode
from wordkin.core.words.notations import reader

GLOSSES = [f"thing{number}" for number in range(60)]
ENDINGS = [vowel + rest for vowel in "aeio" for rest in ("", "n", "s", "m", "t")]


def strangers(count, seed):
    return invent(count, seed), list(map(descend, invent(count, seed + 100)))


def likely(ranking):
    return ranking.probabilities > 0.5


def test_decoys_are_new_words_of_the_same_shapes():
    forms = ["pata", "kilo", "menus", "astro", "ube", "sol", "drima", "ekfa"]
    words = encode(forms, reader("spelling", ()), "words")
    made, originals = decoys.scrambled(words, 40)
    spelled = ["".join(map(made.label, made.word(at))) for at in range(len(made))]
    shape = str.maketrans("aeioupbtdkfmnslr", "VVVVVCCCCCCCCCCC")
    assert len(spelled) > 30
    assert not set(spelled) & set(forms)
    assert [word.translate(shape) for word in spelled] == [forms[at].translate(shape) for at in originals]
    assert Counter("".join(spelled)) <= Counter("".join(forms * 5))


@pytest.mark.parametrize("flattery", [0, 2, 5])
def test_the_check_finds_a_known_excess(flattery):
    # Between normal scores of variance 1 around -1 and 1, the log-likelihood ratio is twice the score.
    chance = np.random.default_rng(0)
    words, lone = (2 * chance.normal(means) for means in (np.tile([-1, 1], 10_000), np.full(20_000, -1)))
    assert decoys.compare(words + flattery, lone + flattery).flattery == pytest.approx(flattery, abs=0.3)


def test_few_sounds_and_one_shape_make_no_cognates(engine):
    rankings = [engine.rank_vocabulary(*strangers(200, seed), per_source=1) for seed in range(6)]
    assert np.mean([likely(ranking).mean() for ranking in rankings]) < 0.03
    assert np.mean([200 * ranking.prior for ranking in rankings]) < 0.15


@pytest.mark.parametrize("count", [3, 9, 60])
def test_the_same_glosses_make_no_cognates(engine, count):
    glosses = GLOSSES[:count]
    rankings = [
        engine.rank_vocabulary(*strangers(count, seed), glosses, glosses, per_source=1) for seed in range(8)
    ]
    assert np.mean([likely(ranking).mean() for ranking in rankings]) < 0.1


@pytest.mark.parametrize("count", [8, 60])
def test_cognates_among_translations_are_still_found(engine, count):
    glosses = GLOSSES[:count]
    ranking = engine.rank_vocabulary(*languages(count, count // 2), glosses, glosses, per_source=1)
    cognate = ranking.source_indices < count // 2
    assert likely(ranking)[cognate].mean() > 0.85
    assert likely(ranking)[~cognate].mean() <= 0.25


def test_a_gloss_makes_a_looked_up_word_no_likelier_than_a_translation(engine):
    sources, targets = strangers(60, 0)
    stored = engine.save_vocabulary("same-glosses", targets, GLOSSES)
    found = engine.look_up(sources, stored, GLOSSES, per_source=1)
    engine.delete_vocabulary("same-glosses")
    assert found.probabilities.mean() < 0.15


@pytest.mark.parametrize("swapped", [False, True])
def test_the_forms_of_a_match_are_no_sign_of_chance(engine, swapped):
    stems = [first + second[:3] for first, second in zip(invent(200, 1), invent(200, 2), strict=True)]
    sides = [stem + "u" for stem in stems[:3]], [stem + ending for stem in stems for ending in ENDINGS]
    ranking = engine.rank_vocabulary(*(sides[::-1] if swapped else sides), top=60)
    assert {pair.source[:6] for pair in ranking if pair.probability > 0.5} == {stem[:6] for stem in stems[:3]}


def test_decoys_do_not_depend_on_the_order_of_rows(engine):
    sides = strangers(100, 0)
    shuffled = [random.Random(0).sample(side, len(side)) for side in sides]
    first, second = (engine.rank_vocabulary(*words, top=50) for words in (sides, shuffled))
    assert first.probabilities.tolist() == second.probabilities.tolist()
