"""Words as users bring them."""

import unicodedata
from itertools import combinations

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.support import ENGLISH, GERMAN, METHODS, MODEL_FREE, NEED_A_MODEL, NOTATIONS, links, rules
from wordkin.client import InvalidInput, LimitExceeded
from wordkin.core.words.encoding import pack
from wordkin.core.words.notations import reader, ready_made

CHART = (
    "pbtdʈɖcɟkɡqɢʔmɱnɳɲŋɴʙrʀⱱɾɽɸβfvθðszʃʒʂʐçʝxɣχʁħʕhɦɬɮʋɹɻjɰlɭʎʟʘǀǃǂǁɓɗʄɠʛʍwɥʜʢʡɕʑɺɧ"
    "iyɨʉɯuɪʏʊeøɘɵɤoəɛœɜɞʌɔæɐaɶɑɒ"
)


@pytest.fixture
def score(engine):
    return lambda x, y, notation=None, method="aline": (
        engine.score_pair(x, y, method=method, notation=notation).score
    )


def shown(word, notation):
    return " ".join(segment.shown for segment in reader(notation).segments(word))


@pytest.mark.parametrize("notation", NOTATIONS)
def test_unicode_forms(engine, notation):
    composed, decomposed = (unicodedata.normalize(form, "ḱerd") for form in ("NFC", "NFD"))
    ranking = engine.rank_vocabulary(
        [composed, decomposed], [composed, "kord"], method="aline", notation=notation
    )
    assert [pair.source for pair in ranking] == [composed, decomposed] * 2
    assert ranking.scores[0] == ranking.scores[1] == 1 > ranking.scores[2] == ranking.scores[3]


@pytest.mark.parametrize(
    ("x", "y", "notation"),
    [
        ("LUPO", "lupo", "spelling"),
        ("STRASSE", "straße", "spelling"),
        ("İSTANBUL", "istanbul", "spelling"),
        ("ΛΟΓΟΣ", "λογος", "spelling"),
        ("golo", "ɡolo", "ipa"),
        ("mo:n", "moːn", "ipa"),
        *[(x, "tʃelo", one) for x in ("t͡ʃelo", "ʧelo", "čelo") for one in ("ipa", "spelling")],
        *[(x, "lomi", one) for x in ("lo˥mi˩", "ˈlomi", "lo⁵³mi") for one in ("ipa", "spelling")],
        ("lómì", "lomi", "ipa"),
        *[("kostāčīwin", "kostaːtʃiːwin", one) for one in ("ipa", "spelling")],
        *[("wīhkēš", "wiːhkeːʃ", one) for one in ("ipa", "spelling")],
        ("hį•nų́", "hĩːnũ", "ipa"),
        ("hį•nų", "hĩːnũ", "spelling"),
        *[(x, "ab", one) for x in ("a-b", "a + b", "a_b") for one in ("ipa", "spelling", "asjp")],
        ("hiri-hiri", "hirihiri", "spelling"),
        (["m", "á/a", "+", "t", "⁵⁵"], ["m", "a", "t"], None),
        (["t", "ʃ"], ["t", "ʃ"], "symbols"),
        ("1984", "1984", "spelling"),
        ("?", "?", "spelling"),
        *[("ka'oko", "kaʔoko", one) for one in ("ipa", "spelling")],
        *[("ñik'uta", "ɲikʼuta", one) for one in ("ipa", "spelling")],
        ("l'eau", "l’eau", "spelling"),
        ("pa7", "paʔ", "ipa"),
        ("ŋa24", "ŋa", "ipa"),
        ("ⁿda", ["ⁿd", "a"], "ipa"),
    ],
)
@pytest.mark.parametrize("method", ["aline", "edit"])
def test_two_ways_to_write_the_same_word(score, x, y, notation, method):
    assert score(x, y, notation, method) == 1


@pytest.mark.parametrize(
    ("x", "y", "notation"),
    [
        ("Sa", "sa", "asjp"),
        ("Sa", "sa", "symbols"),
        ("दाल", "डाल", "spelling"),
        ("كتاب", "كتب", "spelling"),
        ("事实", "实施", "spelling"),
        *[("दाल", "दल", one) for one in NOTATIONS],
        *[("กิน", "กน", one) for one in NOTATIONS],
        *[("lu☃o", other, one) for other in ("lu☂o", "luo") for one in NOTATIONS],
        ("pa7", "pa", "spelling"),
        ("B52", "B53", "spelling"),
        ("lómi", "lomi", "spelling"),
        *[
            (x, y, "ipa")
            for x, y in [("tʰoŋ", "toŋ"), ("sẽlo", "selo"), ("kʷa", "ka"), ("ʍiɕ", "wiʃ"), ("ⁿda", "da")]
        ],
    ],
)
@pytest.mark.parametrize("method", ["aline", "edit"])
def test_different_words_never_score_as_identical(score, x, y, notation, method):
    assert score(x, y, notation, method) < 1


@pytest.mark.parametrize(
    ("x", "y"),
    [
        ("вода", "voda"),
        ("път", "pət"),
        ("ούζο", "ouzo"),
        ("باب", "baːb"),
        ("l'eau", "leau"),
        ("ñik'uta", "ɲikuta"),
    ],
)
def test_letters_are_compared_by_sound(score, x, y):
    assert 0.95 < score(x, y) < 1


@pytest.mark.parametrize(
    ("word", "notation", "segments"),
    [
        ("tselo", "spelling", "t s e l o"),
        ("tselo", "ipa", "ts e l o"),
        ("щит", "spelling", "щ и т"),
        ("كتاب", "spelling", "ك ت ا ب"),
        ("lu☃o", "spelling", "l u ☃ o"),
        ("Fuß", "spelling", "F u ß ·"),
        ("ka'oko", "spelling", "k a ' o k o"),
        ("ñik'uta", "spelling", "ñ i k' u t a"),
        ("ŋa24", "spelling", "ŋ a 2 4"),
        ("B52", "spelling", "B 5 2"),
        ("B52", "ipa", "B"),
        ("tʰoŋ", "ipa", "tʰ o ŋ"),
        ('k"a7tS~a*', "asjp", 'k" a 7 tS~ a*'),
        ("ndy$a", "asjp", "ndy$ a"),
        ("k'a-2", "symbols", "k ' a - 2"),
        (ready_made("ai kw mb"), "ipa", "ai k w mb"),
        (ready_made("á/a +"), "symbols", "á/a +"),
    ],
)
def test_segments(word, notation, segments):
    assert shown(word, notation) == segments


def test_the_sides_may_differ_in_notation(engine):
    assert (
        engine.score_pair("SiN7", "ʃiŋʔ", method="aline", source_notation="asjp", target_notation="ipa").score
        == 1
    )


def test_results_show_the_callers_own_letters(engine):
    assert links(engine.score_pair("Вода", "VODA", method="aline")) == "В:V о:O д:D а:A"
    pairs = [("Вода", "VOßA"), ("Нос", "NUK"), ("Рим", "LIP")] * 5
    found = rules(engine.induce_correspondences(*zip(*pairs, strict=True), method="correspondences"))
    assert {"в:v", "н:n", "р:l"} <= set(found)


def test_the_whole_chart_is_known_and_no_two_letters_are_the_same(engine):
    result = engine.score_pairs(*zip(*combinations(CHART, 2), strict=True), method="aline", notation="ipa")
    assert not result.unknown_symbols
    assert result.scores.max() < 1


def test_a_diacritic_keeps_the_base_sound(score):
    assert score("tʰ", "t", "ipa") == pytest.approx(30 / 35)
    assert score("ẽ", "e", "ipa") == pytest.approx(5 / 15)
    assert score("kʷ", "k", "ipa") > score("kʷ", "p", "ipa")


@pytest.mark.parametrize("notation", ["spelling", "ipa", "asjp"])
def test_an_unknown_symbol_matches_only_itself_and_is_counted(engine, notation):
    result = engine.score_pairs(["☃", "☃", "lu☃o"], ["☃", "☂", "lu☃o"], method="aline", notation=notation)
    assert result.scores.tolist() == [1, 0, 1]
    assert result.unknown_symbols == {"☃": 5, "☂": 1}


@pytest.mark.parametrize("method", ["aline", "edit", "lcsr", "dice"])
def test_a_token_with_no_letter_matches_only_as_a_whole(score, method):
    assert [score(x, y, method=method) for x, y in [("1984", "1985"), ("?", "?!"), ("52", "B52")]] == [
        0,
        0,
        0,
    ]


@pytest.mark.parametrize("notation", NOTATIONS)
def test_degenerate_words_of_both_sides_come_in_one_error(engine, notation):
    with pytest.raises(InvalidInput) as caught:
        engine.score_pairs(["a", "", "\u0301", ""], ["a", "a", " ", "a"], method="edit", notation=notation)
    places = [violation[:2] for violation in caught.value.violations]
    assert places == [("sources", 1), ("sources", 2), ("sources", 3), ("targets", 2)]


def test_the_list_of_bad_rows_has_a_cap(engine):
    with pytest.raises(InvalidInput, match="and 90 more") as caught:
        engine.score_pairs([""] * 100, ["a"] * 100, method="edit")
    assert len(caught.value.violations) == 10


@pytest.mark.parametrize(
    ("word", "limit"), [("a" * 257, "256 segments"), ("a" + "-" * 1024, "1,024 characters")]
)
def test_words_over_a_limit(engine, word, limit):
    with pytest.raises(LimitExceeded, match=rf"targets\[1\].*{limit}"):
        engine.score_pairs(["a", "a"], ["a", word], method="edit")


@pytest.mark.parametrize("method", NEED_A_MODEL)
def test_with_too_little_data_a_method_with_no_prior_refuses(engine, method):
    with pytest.raises(InvalidInput, match="3 pairs"):
        engine.rank_word_list(ENGLISH[:3], GERMAN[:3], method=method)


def test_with_too_little_data_kondrak_ranks_and_warns(engine):
    ranking = engine.rank_word_list(["dog", "hand", "tree"], ["Hund", "Hand", "Baum"], method="kondrak")
    assert ranking[0].source == "hand"
    assert "nothing could be learned" in ranking.warnings[0]


TRICKY = "atsdʃ7 2'\"~$*/+-:ːʰⁿˈ˥ßİǅﬁ\u0301\u0361\u093e\u200d\0\nー한щ☃^"
text = st.text(st.characters(codec="utf-8") | st.sampled_from(TRICKY), max_size=8)
word = text | st.lists(text, max_size=3)
profile = st.dictionaries(st.text(TRICKY, max_size=2), st.text(TRICKY, max_size=3), max_size=3)


@pytest.mark.parametrize("notation", NOTATIONS)
@settings(max_examples=150)
@given(x=word, y=word, method=st.sampled_from(MODEL_FREE), profile=profile)
@example(x="a", y="a", method="dice", profile={"^": "t"})
def test_no_text_crashes_a_notation(engine, notation, x, y, method, profile):
    try:
        result = engine.score_pair(x, y, method=method, notation=notation, source_profile=profile)
    except InvalidInput as error:
        assert "no sound" in str(error)
    else:
        assert np.isfinite([result.score, *(link.score for link in result.alignment)]).all()


@pytest.mark.parametrize("notation", NOTATIONS)
@given(words=st.lists(text | text.map(ready_made), max_size=5), profile=profile)
def test_a_word_reads_the_same_alone_and_among_others(notation, words, profile):
    one = reader(notation, tuple(profile.items()))
    packed = pack(words, one)
    assert len(packed) == len(words)
    assert packed.offsets[-1] == len(packed.symbols)
    for index, word in enumerate(words):
        assert [packed.alphabet[symbol][1:3] for symbol in packed.word(index)] == [
            s[1:3] for s in one.segments(word)
        ]


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=10)
@given(words=st.lists(text.map("a{}".format), min_size=10, max_size=14), notation=st.sampled_from(NOTATIONS))
def test_any_word_list_is_ranked_and_explained(engine, method, words, notation):
    ranking = engine.rank_word_list(words, words[::-1], method=method, notation=notation, explain=True)
    assert len(ranking.explanations) == len(words)
    assert np.isfinite(ranking.scores).all()
