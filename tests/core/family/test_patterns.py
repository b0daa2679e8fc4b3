import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.gold import family as gold_family
from tests.core.family.families import RECIPE, WORK, daughters, one_set, set_list
from wordkin.core.arrays import numbered
from wordkin.core.errors import InvalidInput
from wordkin.core.family.laws.induction import induce_from_sets
from wordkin.core.methods.family.model import FamilyModel

ROWS = daughters()
OLD = [word for word, name, _ in ROWS if name == "Old"]


def induce(data, **options):
    return induce_from_sets(RECIPE, data, (), WORK, **options)


def counts(model, languages=None):
    order = [model.languages.index(name) for name in languages or model.languages]
    return {":".join(one.reflexes[at] for at in order): one.count for one in reversed(model.patterns)}


def occurrences(*pieces):
    return sum(word.count(piece) for word in OLD for piece in pieces)


def public(gold, name, languages):
    words, names, _, sets = gold_family(gold / f"wordlists/{name}.tsv")
    rows = zip((" ".join(word) + " " for word in words), names, (numbered(sets) + 1).tolist(), strict=True)
    return induce(set_list([row for row in rows if row[1] in languages])).model


@pytest.fixture(scope="module")
def induced():
    return induce(set_list(ROWS))


def test_every_law_is_a_pattern_with_its_count(induced):
    expected = {f"{sound}:{sound}:{sound}": occurrences(sound) for sound in "ptmnsaeiou"} | {
        "k:θ:k": occurrences("k e", "k i"),
        "k:k:k": occurrences("k a", "k o", "k u"),
        "l:l:r": occurrences("l"),
        "ʔ:ʔ:-": occurrences("ʔ"),
    }
    assert counts(induced.model) == expected
    assert not len(induced.breaks.rows)


def test_examples_show_their_pattern(induced):
    rows = list(induced.alignment.rows(WORK))
    for pattern in induced.model.patterns:
        assert len(pattern.examples) == 3
        for example in pattern.examples:
            own = [at for at, row in enumerate(ROWS) if row[2] == example.set_id]
            assert [rows[at][example.column] for at in own] == pattern.reflexes
            assert example.words == {ROWS[at][1]: ROWS[at][0] for at in own}


def test_the_environment_of_a_split_is_named(induced):
    found = {(one.language, one.reflex): one for one in induced.model.conditions}
    assert set(found) == {(name, reflex) for name in ("Old", "Bare") for reflex in "θk"}
    front, back = occurrences("k e", "k i"), occurrences("k a", "k o", "k u")
    expected = "Old", "k", "Soft", "θ", "before a front vowel", front, front, 0, back, "k"
    assert msgspec.structs.astuple(found["Old", "θ"]) == expected


def test_a_split_by_chance_has_no_environment():
    chance = np.random.default_rng(0)
    rows = [
        (" ".join(chance.choice([one, "h"]) if one in "pts" else one for one in word.split()), name, at)
        for at, word in enumerate(OLD, 1)
        for name in ("A", "B", "C")
    ]
    assert not [one for one in induce(set_list(rows)).model.conditions if one.sound != "h"]


def test_a_word_that_breaks_a_pattern_is_listed_unless_it_is_a_loan():
    rows = [*ROWS, ("m a l u", "Old", 99), ("m a l u", "Soft", 99), ("m a l u", "Bare", 99)]
    marked = set_list(rows, loans=[False] * (len(rows) - 1) + [True])
    for found in (induce(set_list(rows)), induce(marked._replace(loans=()))):
        ((row, column, pattern, *sounds),) = zip(*found.breaks, strict=True)
        assert (row, column, sounds) == (len(rows) - 1, 2, ["l", "r"])
        assert found.model.patterns[pattern].reflexes == ["l", "l", "r"]
    assert not len(induce(marked).breaks.rows)


def test_a_missing_morpheme_is_no_loss_of_sounds():
    rows = [(word + " + w x" * (name != "Bare"), name, at) for word, name, at in ROWS]
    assert counts(induce(set_list(rows)).model)["x:x:"] == len(OLD)


def test_the_order_of_rows_changes_no_pattern(induced):
    model = induce(set_list(ROWS[::-1])).model
    assert counts(model, induced.model.languages) == counts(induced.model)
    assert model.conditions == induced.model.conditions


@pytest.mark.parametrize(
    "data", [one_set("a"), one_set("pa", "ti"), set_list([("pa", "x", 1), ("pa", "x", 1)])]
)
def test_too_little_gives_a_warning(data):
    found = induce(data)
    assert not found.model.patterns
    assert "no correspondence recurs" in found.info.warnings[0]


def test_the_model_is_plain_data_with_no_words_unless_asked(induced):
    content = msgspec.json.encode(induced.model.without_examples())
    assert OLD[0].encode() not in content
    model = msgspec.json.decode(msgspec.json.encode(induced.model), type=FamilyModel)
    model.check()
    assert model == induced.model


def test_a_foreign_model_is_checked(induced):
    model, company = induced.model, induced.model.company
    for bad in (
        replace(model, languages=["Old", "Old", "Bare"]),
        replace(model, languages=["Old", "Soft", "New"]),
        replace(model, readings=[]),
        replace(model, patterns=[replace(model.patterns[0], reflexes=["a"])]),
        replace(model, company=replace(company, counts=company.counts[:-1])),
        replace(model, company=replace(company, counts=b"\xff" * len(company.counts))),
    ):
        with pytest.raises(InvalidInput):
            bad.check()


def test_grimms_law(gold):
    model = public(gold, "train/iecor", ["Greek: Ancient", "Vedic: Early", "Gothic", "Old Icelandic"])
    greek = counts(model, ["Greek: Ancient", "Gothic"])
    assert all(greek[law] >= 5 for law in ("p:f", "k:h", "d:t", "pʰ:b"))
    assert counts(model, ["Vedic: Early", "Gothic"])["t:θ"] >= 5


def test_tongan_keeps_the_glottal_stop_that_others_lost(gold):
    languages = ["Lea Fakatonga", "Gagana Sāmoa", "'ōlelo Hawai'i", "Reo Māori"]
    found = counts(public(gold, "train/walworthpolynesian", languages), languages)
    assert all(found[law] >= 10 for law in ("ʔ:-:-:-", "k:ʔ:ʔ:k", "t:t:k:t"))


def test_spanish_softens_k_between_vowels(gold):
    model = public(gold, "train/iecor", ["Italian", "Spanish"])
    found = [
        (one.language, one.sound, one.reflex, one.environment, one.otherwise) for one in model.conditions
    ]
    assert ("Italian", "k", "ɣ", "between vowels", "k") in found


def test_stray_consonants_are_listed_before_stray_vowels():
    rows = [
        *ROWS,
        *((word, name, 99) for word, name in (("t a m o", "Old"), ("t a m o", "Soft"), ("t i n o", "Bare"))),
    ]
    breaks = induce(set_list(rows)).breaks
    assert occurrences("a") > occurrences("m")
    assert [*zip(breaks.found, breaks.expected, strict=True)] == [("n", "m"), ("i", "a")]


def test_a_dotted_capital_is_a_plain_i():
    assert counts(induce(set_list([("İt", name, at) for at in (1, 2) for name in "AB"])).model) == {
        "i:i": 2,
        "t:t": 2,
    }
