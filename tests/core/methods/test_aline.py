import numpy as np
import pytest

from tests import reference
from tests.support import links
from wordkin.core.arrays import Pairs
from wordkin.core.methods.kondrak import aline
from wordkin.core.words.encoding import encode
from wordkin.core.words.notations import reader


def words(*forms):
    return encode(forms, reader("ipa"), "words")


def raw(x, y, setting="default"):
    return aline.aline(words(x), words(y), setting).raw(Pairs.matched(1))[0] / aline.SCALE


@pytest.mark.parametrize(
    ("x", "y", "scores"),
    [
        ("kat", "hat", (55, 85, 85)),
        ("θin", "tenwis", (70.5, 85, 150)),
        ("tuwθ", "dentis", (68, 100, 170)),
        ("fiʃ", "piskis", (69, 85, 170)),
        ("ata", "atta", (55, 65, 100)),
    ],
)
def test_known_scores(engine, x, y, scores):
    assert (raw(x, y), raw(x, x), raw(y, y)) == scores
    assert (reference.aline_raw(x, y), reference.aline_raw(x, x), reference.aline_raw(y, y)) == scores
    assert engine.score_pair(x, y, method="aline", notation="ipa").score == pytest.approx(
        scores[0] / max(scores)
    )


@pytest.mark.parametrize(
    ("pair", "expected"),
    {"td": 10, "pk": 16, "θt": 12, "ʃs": 4, "ie": 2.5, "ia": 7.5, "iu": 10, "ji": 5, "wu": 5}.items(),
)
def test_known_distances(pair, expected):
    first, second = (words(letter).groups().sounds for letter in pair)
    assert aline.distances(first, second, aline.COSTS["default"]).item() == expected


@pytest.mark.parametrize("setting", ["default", "tuned"])
def test_all_distances_follow_the_feature_table(setting):
    letters = [*reference.FEATURES, "aː", "tʰ"]
    sounds = np.concatenate([words(letter).groups().sounds for letter in letters])
    expected = [[reference.distance(p, q, setting) for q in letters] for p in letters]
    np.testing.assert_array_equal(aline.distances(sounds, sounds, aline.COSTS[setting]), expected)


@pytest.mark.parametrize(
    ("x", "y", "default", "tuned"),
    [
        ("kat", "kat", 35 + 15 + 35, 10 + 8 + 10),
        ("ta", "taː", 35 + 15 - 1, 10 + 8 - 5),
        ("kt", "kat", 35 - 10 + 35, 10 - 1 + 10),
        ("e", "ia", 45 - 2.5 - 5 - 20, 10 - 2.5 - 2),
    ],
)
def test_both_parameter_sets(x, y, default, tuned):
    assert raw(x, y) == default
    assert raw(x, y, "tuned") == tuned


def test_the_papers_alignment_has_an_expansion(engine):
    result = engine.score_pair("tuwθ", "dentis", method="aline", notation="ipa")
    assert links(result) == "-:d -:e -:n t:t uw:i θ:s"
    assert [link.score * 170 for link in result.alignment[3:]] == pytest.approx([35, 0, 33])


def test_a_sound_does_not_expand_to_itself_and_another(engine):
    assert "t:tt" not in links(engine.score_pair("ata", "atta", method="aline"))
