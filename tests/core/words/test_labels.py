"""A table of correspondences names each segment so that it reads back as the same one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import NOTATIONS, rules
from wordkin.core.words.encoding import pack
from wordkin.core.words.notations import reader, ready_made

PROFILE = (("z", "t s"), ("sch", "ʃ"), ("d$", "t"), ("^h", ""))


@pytest.mark.parametrize(
    ("word", "notation", "profile", "labels"),
    [
        ("Schuh", "spelling", (), "s c h u"),
        ("ßa", "spelling", (), "s a"),
        ("山", "spelling", (), "[山] [山1] [山2]"),
        ("zasch", "spelling", PROFILE, "t s a sch"),
        ("da", "spelling", PROFILE, "[d] a"),
        (ready_made("š ai ts"), "ipa", (), "š [ai] ts"),
        ("a-", "symbols", (), "a [-]"),
    ],
)
def test_labels(word, notation, profile, labels):
    words = pack([word], reader(notation, profile))
    assert {words.label(symbol) for symbol in words.word(0)} == set(labels.split())


@pytest.mark.parametrize("profile", [(), PROFILE])
@pytest.mark.parametrize("notation", NOTATIONS)
@given(st.text("adhzsctʃSß山か한щ1'-[]· ", min_size=1, max_size=6), st.booleans())
def test_a_run_of_segments_reads_back(notation, profile, text, segmented):
    words = pack([ready_made("a " + text) if segmented else "a" + text], reader(notation, profile))
    for start in range(words.lengths[0]):
        run = words.word(0)[start : start + 3]
        label = words.reader.join([words.label(symbol) for symbol in run])
        assert words.reader.key(label).split(" ") == [words.alphabet[symbol].key for symbol in run]


@pytest.mark.parametrize("compounds", [False, True])
def test_a_table_of_letters_with_several_sounds_imports_as_the_same_rules(engine, compounds):
    readings = {"山": "san", "東": "ton", "林": "lin", "馬": "ma", "北": "pe"}
    sources = [a + b for a in readings for b in readings]
    targets = ["".join(map(readings.get, word)) for word in sources]
    model = engine.induce_correspondences(sources, targets, method="correspondences", compounds=compounds)
    assert len(set(rules(model))) == len(rules(model)) > 3
    copy = engine.import_model(model.correspondences, method="correspondences")
    scores = engine.score_pairs(sources, targets, model=model).scores
    assert engine.score_pairs(sources, targets, model=copy).scores.tolist() == scores.tolist()
    assert scores.min() > 0


def test_a_written_letter_stands_for_all_its_sounds(engine):
    model = engine.import_model([("山", "san")], method="correspondences")
    assert engine.score_pair("山", "san", model=model).score == 1
