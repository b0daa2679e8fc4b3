import numpy as np
import pytest

from tests.core.family.families import RECIPE, WORK, aligned, family_list, set_list
from wordkin.core.errors import InvalidInput, LimitExceeded
from wordkin.core.family.lists import read_family
from wordkin.core.methods.settings import Reading
from wordkin.v1 import limits

FISH = [("Fisch", "de", 7), ("fish", "en", 7), ("fiS", "asjp", 7)]
READINGS = {
    "de": Reading(profile=(("sch", "ʃ"),)),
    "en": Reading(profile=(("sh", "ʃ"),)),
    "asjp": Reading("asjp"),
}


def test_each_language_is_read_in_its_own_way():
    family = read_family(RECIPE, set_list(FISH, readings=READINGS), WORK)
    assert [family.words.alphabet[family.words.word(row)[-1]].key for row in range(3)] == ["ʃ"] * 3
    assert aligned(set_list(FISH, readings=READINGS)) == ["F i sch", "f i sh", "f i S"]
    assert family.info.signature != read_family(RECIPE, set_list(FISH), WORK).info.signature


def test_a_bad_word_is_named_by_its_row_whatever_its_profile():
    with pytest.raises(InvalidInput, match=r"words\[3\]: is empty"):
        read_family(RECIPE, set_list([*FISH, ("", "en", 8)], readings=READINGS), WORK)


def test_words_in_no_set_stand_alone():
    rows = [("a", "x", 0), ("b", "y", 5), ("c", "z", 0), ("d", "x", 5)]
    assert read_family(RECIPE, set_list(rows), WORK).groups.tolist() == [0, 1, 2, 1]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (set_list(FISH, readings={"nl": Reading("ipa")}), "'nl' is not one of the languages"),
        (set_list(FISH, loans=[True]), "loans: has 1 entries where 3"),
        (set_list(FISH)._replace(set_ids=np.ones(2, int)), "set_ids: has 2 entries"),
        (family_list([("a", " ", "x")]), r"languages\[0\]: is blank"),
    ],
)
def test_bad_columns_are_refused(data, message):
    with pytest.raises(InvalidInput, match=message):
        read_family(RECIPE, data, WORK)


def test_limits():
    with pytest.raises(LimitExceeded, match="words with one set"):
        read_family(RECIPE, set_list([("a", "x", 1)] * (limits.SYNONYMS + 1)), WORK)
    with pytest.raises(LimitExceeded, match="with its tones and boundaries"):
        aligned(set_list([("a ⁵⁵ " * 200, "x", 1)]))
