"""Where segments stand in the caller's word, and its tones and boundaries."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import NOTATIONS
from wordkin.client import Spelled
from wordkin.core.words.encoding import pack
from wordkin.core.words.notations import reader, ready_made


def anatomy(form, notation):
    return pack([form], reader(notation)).anatomy(0)


@pytest.mark.parametrize(
    ("form", "notation", "tones", "morphemes"),
    [
        ("ˈta⁵³⁻⁵⁵+mi˩", "ipa", ["", "⁵³⁻⁵⁵", "", "˩"], [0, 0, 1, 1]),
        ("ma55-ŋa7", "ipa", ["", "55", "", "", ""], [0, 0, 1, 1, 1]),
        ("lómì", "ipa", ["", "\u0301", "", "\u0300"], [0] * 4),
        ("-a--b c", "spelling", [""] * 3, [0, 1, 2]),
        ("ma55-21ta", "ipa", ["", "55-21", "", ""], [0] * 4),
        ("café", "spelling", [""] * 4, [0] * 4),
        ("ไก่", "spelling", ["\u0e48", "", ""], [0] * 3),
        (ready_made("m a⁵⁵ -/+ t"), "ipa", ["", "⁵⁵", ""], [0, 0, 1]),
        (ready_made("t a ⁵⁵ + k ú/u _ ŋ ²¹/²²"), "ipa", ["", "⁵⁵", "", "\u0301", "²¹/²²"], [0, 0, 1, 1, 2]),
    ],
)
def test_tones_and_morphemes(form, notation, tones, morphemes):
    word = anatomy(form, notation)
    assert (word.tones, word.morphemes) == (tones, morphemes)


@pytest.mark.parametrize(
    ("word", "notation", "spans"),
    [
        ("a-tʃi", "ipa", [(0, 1), (2, 4), (4, 5)]),
        ("ne\u0301e\u0301", "spelling", [(0, 1), (1, 3), (3, 5)]),
        ("Maße", "spelling", [(0, 1), (1, 2), (2, 3), (2, 3), (3, 4)]),
        ("โซน", "spelling", [(1, 2), (0, 1), (2, 3)]),
        ("ka'o", "spelling", [(0, 1), (1, 2), (2, 3), (3, 4)]),
        (unicodedata.normalize("NFD", "가a"), "symbols", [(0, 2), (2, 3)]),
        (["tʃ", "+", "ai", "⁵⁵", "kw"], "ipa", [(0, 1), (2, 3), (4, 5), (4, 5)]),
        (Spelled("t-s"), "ipa", [(0, 1), (2, 3)]),
    ],
)
def test_links_give_their_places(kin, word, notation, spans):
    alignment = kin.score_pair(word, word, method="edit", notation=notation).alignment
    assert [link.source_span for link in alignment] == [link.target_span for link in alignment] == spans


def test_a_profile_may_give_tones_and_boundaries():
    word = pack(["ta.n"], reader("spelling", (("ta", "t a ²¹"), (".", "+")))).anatomy(0)
    assert (word.tones, word.morphemes) == (["", "²¹", ""], [0, 0, 1])


def test_a_gap_is_an_empty_span_after_the_link_before(engine):
    alignment = engine.score_pair("s-tar", "sar", method="lcsr").alignment
    assert [link.source_span for link in alignment] == [(0, 1), (2, 3), (3, 4), (4, 5)]
    assert [link.target_span for link in alignment] == [(0, 1), (1, 1), (1, 2), (2, 3)]


@pytest.mark.parametrize("notation", NOTATIONS)
@given(st.text("atsʃ7 '~+-ːⁿˈ˥ß\u0301\u0323\u0361\u093c\u0958\u1100\u1161เกร山", max_size=8), st.booleans())
def test_each_symbol_has_a_part_that_the_caller_wrote(notation, text, with_profile):
    words = pack([text], reader(notation, (("ts", "t s"), ("^a", "")) if with_profile else ()))
    segments = words.anatomy(0).segments
    assert len(segments) == words.lengths[0]
    for part in segments:
        written = unicodedata.normalize("NFC", text[part.start : part.end])
        assert written
        assert part.text.strip() in written or part.text == "·"
