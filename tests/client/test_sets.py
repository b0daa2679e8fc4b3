import numpy as np
import pytest

from tests.support import EXAMPLES
from wordkin.client import InvalidInput, LimitExceeded, evaluation, files
from wordkin.core.family.cognacy import clustering
from wordkin.core.work import Work

EUROPE = files.read_entries(EXAMPLES / "europe.tsv")
ENTRIES = EUROPE.words, EUROPE.languages, EUROPE.meanings


def partition(found, meaning):
    sets = {}
    for word, own, number in zip(found.words, found.meanings, found.set_ids, strict=True):
        if own == meaning:
            sets.setdefault(number, set()).add(word)
    return sorted(map(sorted, sets.values()))


def test_sets_follow_the_branches(kin):
    found = kin.find_cognate_sets(*ENTRIES)
    assert partition(found, "stone") == [["Stein", "steen", "sten", "stone"], ["piedra", "pietra"]]
    assert partition(found, "blood") == [["Blut", "blod", "bloed", "blood"], ["sangre", "sangue"]]
    assert len(set(zip(found.set_ids, found.meanings, strict=True))) == found.set_ids.max()
    assert ((found.confidences >= 0) & (found.confidences <= 1)).all()
    assert list(found.to_pandas()) == ["word", "language", "meaning", "set_id", "confidence"]


def test_known_sets_are_kept_and_others_may_join(kin):
    words = ["stone", "Stein", "steen", "pietra", "piedra", "water", "Wasser"]
    languages, meanings = ["en", "de", "nl", "it", "es", "en", "de"], ["stone"] * 5 + ["water"] * 2
    found = kin.find_cognate_sets(words, languages, meanings, known_sets=[7, None, 0, 9, 4, 0, 0])
    assert found.set_ids.tolist() == [7, 7, 7, 9, 4, 10, 10]
    assert found.confidences[[0, 3, 4]].tolist() == [1, 1, 1]
    unlike = kin.find_cognate_sets(["stone", "pietra"], ["en", "it"], ["stone"] * 2, known_sets=[3, 3])
    assert unlike.set_ids.tolist() == [3, 3]


def test_a_list_with_nothing_to_compare_says_so(kin):
    found = kin.find_cognate_sets(["sun", "Mond"], ["en", "de"], ["sun", "moon"])
    assert found.set_ids.tolist() == [1, 2]
    assert "nothing to compare" in found.warnings[0]


@pytest.mark.parametrize(
    ("arguments", "options", "place"),
    [
        ((["a", ""], ["x", "y"], ["m", "m"]), {}, ("words", 1)),
        ((["a", "b"], ["x", " "], ["m", "m"]), {}, ("languages", 1)),
        ((["a", "b"], ["x", "y"], ["m"]), {}, ("meanings", None)),
        (([], [], []), {}, ("words", None)),
        ((["a", "b"], ["x", "y"], ["m", "m"]), {"known_sets": [1]}, ("known_sets", None)),
        ((["a", "b"], ["x", "y"], ["m", "m"]), {"method": "edit"}, ("method", None)),
    ],
)
def test_bad_input_is_named(kin, arguments, options, place):
    with pytest.raises(InvalidInput) as caught:
        kin.find_cognate_sets(*arguments, **options)
    assert (caught.value.field, caught.value.index) == place


def test_too_many_words_for_one_meaning_are_refused(engine):
    with pytest.raises(LimitExceeded, match="2,000"):
        engine.find_cognate_sets(["a"] * 2001, ["x"] * 2001, ["m"] * 2001)


def test_a_third_language_speaks_for_a_doubtful_pair():
    def alike(bridge):
        direct = np.array([[np.nan, 0.2, bridge], [0.2, np.nan, bridge], [bridge, bridge, np.nan]])
        return clustering.with_third_languages(direct, Work())[0, 1]

    assert alike(0.05) < 0.2 < alike(0.99)


def test_b_cubed_by_hand():
    # Precision: (2/3 + 2/3 + 1/3 + 1) / 4. Recall: (1 + 1 + 1/2 + 1/2) / 4.
    assert evaluation.b_cubed([1, 1, 1, 2], "aabb") == pytest.approx((2 / 3, 3 / 4, 12 / 17))
