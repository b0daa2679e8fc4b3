"""Scripts, tones and numbers, written in more than one way."""

import pytest

from tests.support import MODEL_FREE, links
from wordkin.client import Spelled
from wordkin.core.words.notations import reader


def shown(word, notation="spelling"):
    return " ".join(segment.shown for segment in reader(notation).segments(word))


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ("ｶﾞﾗｽ", "ガラス"),
        ("ﾋﾟｱﾉ", "ピアノ"),
        ("ﾋﾞｰﾙ", "ビール"),
        ("ｺｯﾌﾟ", "コップ"),
        ("か゛らす", "がらす"),
        ("1999", "١٩٩٩"),
        ("1999", "१९९९"),
        ("1999", "１９９９"),
        ("7", "007"),
        ("B5", "B٥"),
        *[("12500", other) for other in ("12,500", "12.500", "12 500", "12\u202f500", "12'500", "١٢٬٥٠٠")],
        ("1250000", "12,50,000"),
    ],
)
def test_the_same_word(engine, x, y):
    assert engine.score_pair(x, y, method="edit").score == 1
    assert engine.score_pair(x, y).score == engine.score_pair(y, y).score


@pytest.mark.parametrize(
    ("x", "y"),
    [("ｶﾞﾗｽ", "ｶﾗｽ"), ("1,5", "15"), ("0.500", "500"), ("０.５００", "500"), ("1.05", "1.5"), ("عَلَم", "عِلْم")],
)
def test_different_words(engine, x, y):
    assert engine.score_pair(x, y, method="aline").score < 1


@pytest.mark.parametrize(
    ("word", "notation", "segments"),
    [
        ("โซน", "spelling", "ซ โ น"),
        ("เกม", "spelling", "ก เ ม"),
        ("เกรด", "spelling", "ก ร เ ด"),
        ("โกล", "spelling", "ก โ ล"),
        ("ไกล", "spelling", "ก ล ไ ·"),
        ("ນ້ອງ", "spelling", "ນ້ ອ ງ"),
        ("aᶯɖa", "ipa", "a ᶯɖ a"),
        ("ເກມ", "spelling", "ກ ເ ມ"),
        *[("kaᵐba", one, "k a ᵐb a") for one in ("ipa", "spelling")],
        *[("maᵑgʷa", one, "m a ᵑgʷ a") for one in ("ipa", "spelling")],
        *[("aⁿdʒi", one, "a ⁿdʒ i") for one in ("ipa", "spelling")],
        *[("siaⁿ", one, "s i aⁿ") for one in ("ipa", "spelling")],
        *[("lo²¹⁴⁻³⁵ma˨˩꜔꜒", one, "l o m a") for one in ("ipa", "spelling")],
        ('g!~an!x$"a', "asjp", 'g!~ a n!x$" a'),
    ],
)
def test_segments(word, notation, segments):
    assert shown(word, notation) == segments


def test_a_thai_loan_lines_up_with_its_source(engine):
    assert links(engine.score_pair("โซน", "zon", method="aline")) == "ซ:z โ:o น:n"


@pytest.mark.parametrize("method", MODEL_FREE)
@pytest.mark.parametrize(
    ("pointed", "bare"),
    [("מֶלֶךְ", "מלך"), ("בְּרֵאשִׁ֖ית", "בראשית"), ("אָב", "אב"), ("كِتَابٌ", "كتاب"), ("مُعَلِّم", "معلم"), ("هٰذَا", "هذا")],
)
def test_a_pointed_word_is_close_to_its_bare_form(engine, method, pointed, bare):
    near, same = engine.score_pairs([pointed, bare], [bare, bare], method=method).scores
    assert near >= 0.8 * same > 0


@pytest.mark.parametrize("profile", [{"t": "t", "T": "ʈ", "th": "θ"}, {"th": "θ", "T": "ʈ", "t": "t"}])
def test_a_rule_in_the_callers_own_case_wins(engine, profile):
    result = engine.score_pairs(
        ["Tat", "Tha", "tha"], ["ʈat", "ʈha", "θa"], method="edit", source_profile=profile
    )
    assert result.scores.tolist() == [1, 1, 1]


@pytest.mark.parametrize("word", ["kura,pele", "kura; pele", "kura/pele", "ma⁵⁵,ta³³", "ที่,น้ำ", "کتاب، نامه"])
def test_two_words_given_as_one_bring_a_warning(kin, word):
    (warning,) = kin.score_pair(word, "kura").warnings
    assert f"{word!r} looks like two words" in warning


@pytest.mark.parametrize("word", ["kura", "98,355", "ice cream", ",", ["k", "á/a"]])
def test_one_word_brings_none(engine, word):
    assert not engine.score_pair(word, "kura").warnings


def test_a_spelled_word_is_read_as_spelling_among_transcribed_ones(kin):
    # In the IPA, ts is one sound and a digit is a tone.
    result = kin.rank_word_list([Spelled("cats2"), "cats2"], ["cats", "cats"], method="edit", notation="ipa")
    assert [(pair.source_index, pair.score) for pair in result] == [(1, 1), (0, pytest.approx(2 / 5))]


def test_a_language_of_spelled_words_is_in_spelling(kin):
    english, german = ["knee", "night", "chin"] * 4, ["kniː", "naxt", "kɪn"] * 4
    expected = kin.rank_word_list(english, german, target_notation="ipa")
    found = kin.rank_word_list(list(map(Spelled, english)), german, notation="ipa")
    assert (found.scores.tolist(), found.signature) == (expected.scores.tolist(), expected.signature)


def test_a_spelled_word_scores_the_same_in_any_batch(kin):
    alone = kin.score_pair(Spelled("yacht"), "jaxt", notation="ipa").score
    assert kin.score_pairs(["jɒt", Spelled("yacht")], ["jaxt"] * 2, notation="ipa").scores[1] == alone
