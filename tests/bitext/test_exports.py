from xml.etree import ElementTree

import pytest

from wordkin.client import Bead, Entry, InvalidInput, Pair
from wordkin.client.files import exports

PAIRS = [Entry("Night", "Nacht", 0.9, 4), Entry("Night", "nachts", 0.3, 1), Entry("nights", "Nacht", 0.2, 1)]


@pytest.mark.parametrize(
    ("format", "lines"),
    [
        ("hunalign", ["Nacht @ Night"]),
        ("eflomal", ["LEX\tnight\tnacht\t4.5", "LEX\tnight\tnachts\t1.5", "LEX\tnights\tnacht\t1"]),
        ("fast_align", ["Night ||| Nacht", "Night ||| nachts", "nights ||| Nacht"]),
        ("muse", ["night nacht", "night nachts", "nights nacht"]),
        ("moses", ["Nacht Night 0.7500000", "nachts Night 0.2500000", "Nacht nights 1.0000000"]),
    ],
)
def test_lexicon_formats(format, lines):
    assert exports.lexicon_lines(PAIRS, format) == (lines, 0)
    assert exports.lexicon_lines([], format) == ([], 0)


@pytest.mark.parametrize(
    ("format", "allowed"),
    [
        ("hunalign", ["a b", "a@b", "a|||b"]),
        ("fast_align", ["a b", "a@b", "@", "@a", "a @b", "a @ b"]),
        *((format, ["a@b", "@", "@a", "a|||b"]) for format in ("eflomal", "muse", "moses")),
    ],
)
def test_words_with_a_separator_are_left_out_and_counted(format, allowed):
    for word in ["", " ", "a\tb", "a\nb", "a b", "a@b", "@", "@a", "a @b", "a @ b", "a|||b"]:
        lines, left_out = exports.lexicon_lines([Entry(word, "x", 1, 1), Entry("y", word, 1, 1)], format)
        assert (len(lines), left_out) == ((2, 0) if word in allowed else (0, 2)), word


def test_a_pair_is_written_once():
    twice = [Entry("Arm", "Arm", 0.8, 1), Entry("arm", "arm", 0.2, 1)]
    assert exports.lexicon_lines(twice, "eflomal") == (["LEX\tarm\tarm\t4"], 0)


@pytest.mark.parametrize("format", ["eflomal", "moses"])
def test_weights_must_be_shares(format):
    assert len(exports.lexicon_lines([Pair("a", "b", 0.5, None, 0, 0)], format)[0]) == 1
    assert exports.lexicon_lines([Pair("a", "b", 0, None, 0, 0)], format)[0] == []
    with pytest.raises(InvalidInput, match="needs probabilities"):
        exports.lexicon_lines([Pair("a", "b", 2.5, None, 0, 0)], format)


def test_beads():
    assert exports.bead_lines([Bead([0, 1], [2], 1, 0), Bead([], [3], 1, 0)]) == ["[0, 1]:[2]", "[]:[3]"]


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        (["It rained. ", "", " We  stayed\xa0in."], "It rained. We  stayed\xa0in."),
        (["  kept as it is "], "  kept as it is "),
        ([" "], ""),
        (["下雨了。", "Anna 在家。"], "下雨了。Anna 在家。"),
        (["他说：“Hello, my dear old friend。”", "OK。"], "他说：“Hello, my dear old friend。”OK。"),
        (["雨が降った!", "家にいた"], "雨が降った!家にいた"),
        (["The sign is 水.", "水 means water."], "The sign is 水. 水 means water."),
        (["비가 왔다.", "집에 있었다."], "비가 왔다. 집에 있었다."),
        (["ฝนตก", "เราอยู่บ้าน"], "ฝนตก เราอยู่บ้าน"),
    ],
)
def test_sentences_are_joined_as_their_script_does(lines, joined):
    assert exports.join_sentences(lines) == joined


def test_tokens_stay_apart_in_any_script():
    assert exports.join_sentences(["下雨 了 。", "在 家 。"], tokenized=True) == "下雨 了 。 在 家 。"


def test_tmx_is_escaped_and_has_only_pairs():
    text = exports.tmx(['<b>"R&D"</b> ]]>', "alone", "a\x07b"], ["&amp; é 😀", "", "c"], ("en", 'x"y'))
    root = ElementTree.fromstring(text.encode())
    assert (root.get("version"), root.find("header").get("srclang")) == ("1.4", "en")
    assert [seg.text for seg in root.iterfind("body/tu/tuv/seg")] == [
        '<b>"R&D"</b> ]]>',
        "&amp; é 😀",
        "a b",
        "c",
    ]
    languages = [variant.get("{http://www.w3.org/XML/1998/namespace}lang") for variant in root.iter("tuv")]
    assert languages == ["en", 'x"y'] * 2
