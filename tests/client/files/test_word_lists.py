import tracemalloc
import unicodedata

import pytest

from wordkin.client.errors import InvalidInput, LimitExceeded
from wordkin.client.files import read_entries, read_word_list
from wordkin.client.spelled import Spelled

PAIRS = [("night", "Nacht"), ("dog", "Hund")]
LONG = (
    "Taxon|Gloss|Form|CogID\n"
    "English|night|night|1\nGerman|night|Nacht|1\nEnglish|dog|dog|2\nGerman|dog|Hund|3\n"
)


def pairs(word_list):
    return list(zip(word_list.sources, word_list.targets, strict=True))


@pytest.mark.parametrize(
    ("content", "meanings", "labels"),
    [
        ("night|Nacht\ndog|Hund\n", False, False),
        ("A list of pairs\nnight,Nacht\ndog,Hund\n", False, False),
        ("night|Nacht|1\ndog|Hund|0\n", False, True),
        ("1|night|Nacht\n2|dog|Hund\n", False, False),
        ("night|Nacht|night|1\ndog|Hund|dog|0\n", True, True),
        ("source|Target\nnight|Nacht\ndog|Hund\n", False, False),
        ("word|translation\nnight|Nacht\ndog|Hund\n", False, False),
        ("English|German\nnight|Nacht\ndog|Hund\n", False, False),
        ("english;german\nnight;Nacht\ndog;Hund\n", False, False),
        ("English|German|Cognate\nnight|Nacht|yes\ndog|Hund|no\n", False, True),
        ("Label|Meaning|Word 2|Word 1\n1.0|night|Nacht|night\nFALSE|dog|Hund|dog\n", True, True),
        ("#|Concept|Aa|Bb|Notes\n1|night|night|Nacht\n2|dog|dog|Hund|check\n", True, False),
        (LONG, True, True),
    ],
)
def test_layouts(file, content, meanings, labels):
    result = read_word_list(file(content))
    assert pairs(result) == PAIRS
    assert result.meanings == (["night", "dog"] if meanings else None)
    assert result.labels == ([True, False] if labels else None)
    assert result.notation is None


@pytest.mark.parametrize("first", ["word|Wort", "source|source", "Monday|Montag", "language|Sprache"])
def test_a_first_pair_is_not_taken_for_a_header(file, first):
    assert pairs(read_word_list(file(first + "\nform|Form\n")))[0] == tuple(first.split("|"))


def test_an_unsure_header_is_reported_and_settled_by_naming_the_languages(file):
    path = file("Lomic|Lumic\nlomi|lumi\n")
    assert "--languages" in read_word_list(path).notes[0]
    result = read_word_list(path, languages=("lumic", "Lomic"))
    assert (pairs(result), result.languages) == ([("lumi", "lomi")], ("Lumic", "Lomic"))


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        *((word, [word]) for word in ["nan", "null", "NA", "a98,355", "-owe", "a-b", "t á/a k", "<b>a</b>"]),
        ("lomi, lumi", ["lomi", "lumi"]),
        ("lomi; lumi;", ["lomi", "lumi"]),
        ("lomi / lumi, ?", ["lomi", "lumi"]),
        *(
            (f"pelu{mark}tano", ["pelu", "tano"])
            for mark in ["/", "~", " /", "/ ", " // ", "／", "～", "\u037e"]
        ),
        ("/pelu/, /tano/", ["pelu", "tano"]),
        ("pelu/n.a., n/a, 2", ["pelu"]),
        ("pelu 1/2", ["pelu 1/2"]),
        ("/xam", ["/xam"]),
        ("pa~", ["pa~"]),
        ("ma55,ta33", ["ma55", "ta33"]),
        ("(ma)kulit", ["makulit"]),
        ("[e]lo(m)i", ["elomi"]),
        ("l(o/u)mi", ["lomi"]),
        ("[lomi]", ["lomi"]),
        ("qalin (2D, 3D)", ["qalin"]),
        ("okay[incl.]", ["okay"]),
        ("lomi (a (b), c), lumi, [dial. lami]", ["lomi", "lumi"]),
    ],
)
def test_cells(file, cell, words):
    assert read_word_list(file(f"SOURCE|TARGET\n{cell}|x\n")).sources == words


def test_forms_keep_their_spelling_and_notes_are_reported(file):
    result = read_word_list(file("SOURCE|TARGET\n(ma)kulit, qalin (2D)|x\n"))
    assert result.source_forms == ["(ma)kulit", "qalin (2D)"]
    assert result.notes[0].endswith("notes in brackets left out in SOURCE: 1 (line 2)")


def test_missing_forms_are_counted(file):
    result = read_word_list(file("SOURCE|TARGET\na|\nb|-\nc|?\nd|#NAME?\ne|f\n"))
    assert pairs(result) == [("e", "f")]
    assert result.notes[0].endswith("missing forms skipped in TARGET: 4 (lines 2, 3, 4, ...)")


def test_every_combination_of_synonyms_and_repeated_ids(file):
    result = read_word_list(file("ID|DOCULECT|CONCEPT|FORM\n1|A|é|a, b\n1|A|é|c\n1|B|e\u0301|x\n2|b|é|y\n"))
    assert pairs(result) == [(source, target) for source in "abc" for target in "xy"]


def test_rows_of_a_pair_list_stay_apart_but_those_of_a_language_table_combine(file):
    rows = "\nhand|a|x\nhand|b|y\n"
    assert len(read_word_list(file("MEANING|SOURCE|TARGET" + rows)).sources) == 2
    assert len(read_word_list(file("MEANING|Aa|Bb" + rows)).sources) == 4


def test_labels_from_cognate_ids(file):
    rows = "".join(f"B|m|b|{cogid}\n" for cogid in ["-7", "0", "", "8", "8 7", "7.0"])
    result = read_word_list(file("DOCULECT|CONCEPT|FORM|COGID\nA|m|a|7\n" + rows))
    assert result.labels == [True, None, None, False, True, True]


def test_segments_come_first_and_column_overrides(file):
    path = file("DOCULECT|CONCEPT|FORM|Segments|Script\nA|m|tʃa(n)|tʃ a|ча\nB|m|sa||са\n")
    result = read_word_list(path)
    assert (pairs(result), result.source_forms, result.notation) == ([(["tʃ", "a"], "sa")], ["tʃa(n)"], "ipa")
    result = read_word_list(path, column="script")
    assert (pairs(result), result.source_forms, result.notation) == ([("ча", "са")], ["ча"], None)


def test_an_ipa_column_is_ipa_and_an_empty_tokens_column_is_not(file):
    result = read_word_list(file("Language|Concept|Word|IPA\nA|m|shoe|ʃu\nB|m|Schuh|ʃuː\n"))
    assert (pairs(result), result.target_forms, result.notation) == ([("ʃu", "ʃuː")], ["Schuh"], "ipa")
    assert read_word_list(file("DOCULECT|CONCEPT|FORM|TOKENS\nA|m|a\nB|m|b\n")).notation is None


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (LONG, {"languages": ("English", "Dutch")}, "no language 'Dutch'. The file has: English, German"),
        (LONG, {"languages": ("English", "english")}, "named twice"),
        (LONG, {"column": "IPA"}, "no column 'IPA'. The columns are: Taxon, Gloss"),
        (LONG + "Dutch|dog|hond|3\n", {}, "--languages A B. The file has: English, German, Dutch"),
        (LONG + "|dog|hond|3\n", {}, "line 6: the Taxon cell is empty"),
        ("DOCULECT|CONCEPT|FORM\nA|sun|a\nB|moon|b\n", {}, "no meaning in common. A has sun; B has moon"),
        ("DOCULECT|FORM\nA|a\nB|b\n", {}, "no CONCEPT column"),
        ("DOCULECT|CONCEPT|FORM|form\nA|m|a|b\n", {}, "2 columns are named 'FORM'"),
        ("night\ndog\n", {}, "no second language"),
    ],
)
def test_faults_are_named(file, content, options, message):
    with pytest.raises(InvalidInput, match=message):
        read_word_list(file(content), **options)


def test_the_commas_and_semicolons_of_every_script_part_synonyms(file):
    marks = [
        mark
        for mark in map(chr, range(0x1F000))
        if unicodedata.category(mark) == "Po" and {"COMMA", "SEMICOLON"} & set(unicodedata.name(mark).split())
    ]
    result = read_word_list(file("SOURCE|TARGET\n" + "".join(f"ab{mark}cd|x\n" for mark in marks)))
    assert result.sources == ["ab", "cd"] * len(marks)


@pytest.mark.parametrize(
    ("notation", "words"), [("asjp", ["kw~a", "ta"]), ("symbols", ["kw~a/ta"]), ("ipa", ["kw", "a", "ta"])]
)
def test_a_mark_of_the_notation_is_no_separator(file, notation, words):
    result = read_word_list(file("SOURCE|TARGET\nkw~a/ta|po~ki\n"), source_notation=notation)
    assert (result.sources[::2], result.targets[:2]) == (words, ["po", "ki"])
    assert "cells of TARGET read as synonyms parted by / or ~" in result.notes[-2]


def test_a_slash_in_segments_keeps_its_meaning_unless_it_stands_apart(file):
    path = file("DOCULECT|CONCEPT|TOKENS\nA|m|p é/e / t a، k u\nB|m|o\n")
    assert read_word_list(path).sources == [["p", "é/e"], ["t", "a"], ["k", "u"]]


@pytest.mark.parametrize(
    "gap", ["*", "...", "0", "12", "²", "∅", "(?)", "No Data", "NO ENTRY", "N/A", "n.a.", "(no data)", "XXX"]
)
@pytest.mark.parametrize("column", ["FORM", "IPA", "TOKENS"])
def test_a_placeholder_is_a_gap_and_is_counted(file, gap, column):
    rows = f"A|ash|p u\nB|ash|p o\nA|dew|{gap}\nB|dew|{gap}\n"
    result = read_word_list(file(f"DOCULECT|CONCEPT|{column}\n{rows}"))
    assert result.meanings == ["ash"]
    assert result.notes[1].endswith("missing forms skipped in B: 1 (line 5)")


def test_rows_of_codes_between_the_words_are_gaps(file):
    result = read_word_list(file("Gloss|Teke|Tiki\nash|pulu|polo\n|1|1\ndew|nami|sor\n|1|2\n"))
    assert result.sources == ["pulu", "nami"]
    assert result.notes[0].endswith("missing forms skipped in Teke: 2 (lines 3, 5)")


@pytest.mark.parametrize(("notation", "words"), [("asjp", ["58", "a"]), ("symbols", ["58", "*", "a"])])
def test_other_notations_have_words_with_no_letter(file, notation, words):
    assert read_word_list(file("SOURCE|TARGET\n58|7\n*|*\na|b\n"), notation=notation).sources == words


HALF_TRANSCRIBED = (
    "DOCULECT|CONCEPT|Orthography|FORM|Phonetic|Phonemic|TOKENS\n"
    "A|m|O1|f1|e1|i1|t a\nA|m|O2|f2|e2|i2|\nA|m|O3|f3|?|i3|\nA|m|O4|f4|||\nA|m|O5||||\nB|m||g|||\n"
)


def test_each_row_falls_back_to_its_best_column_and_is_read_in_its_notation(file):
    result = read_word_list(file(HALF_TRANSCRIBED))
    assert result.sources == [["t", "a"], "e2", "i3", "f4", "O5"]
    assert [type(word) for word in result.sources] == [list, str, str, Spelled, Spelled]
    assert (result.source_forms, result.notation) == (["f1", "f2", "f3", "f4", "O5"], "ipa")
    assert result.notes[2].endswith("words of A read from FORM, as spelling, for want of TOKENS: 1 (line 5)")


def test_a_given_notation_holds_for_every_word_of_its_side(file):
    path = file(HALF_TRANSCRIBED)
    result = read_word_list(path, source_notation="ipa")
    assert (type(result.sources[3]), type(result.targets[3])) == (str, Spelled)
    assert Spelled not in map(type, read_entries(path, notation="asjp").words)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("SOURCE|TARGET|LABEL\na|b|1\nc|d|perhaps\n", "line 3: the label 'perhaps'"),
        ("a|b|m|1\nc|d|n|0\ne|f|o|perhaps\n", "line 3: the label 'perhaps'"),
        (LONG + "German|dog|Dogge|1,200\n", "line 6: the cognate id '1,200' is ambiguous"),
    ],
)
def test_a_faulty_label_is_refused_only_when_it_is_used(file, content, message):
    result = read_word_list(file(content))
    with pytest.raises(InvalidInput, match=message):
        _ = result.labels


@pytest.mark.parametrize(
    ("hints", "label"),
    [({}, True), ({"use_labels": True}, False), ({"labels": "mine", "use_labels": True}, None)],
)
def test_which_column_of_sets_is_taken(file, hints, label):
    path = file("DOCULECT|CONCEPT|FORM|COGID|WORDKINID|WORDKINID2|Mine\nA|m|a|1|1|1|1\nB|m|b|1|1|2|0\n")
    assert read_word_list(path, **hints).labels == [label]


def test_a_word_with_no_meaning_is_reported_as_such(file):
    result = read_word_list(file(LONG + "English||cat|4\nGerman|ash|Asche|5\n"))
    assert result.notes[0].endswith("words skipped for want of a meaning: 1 (line 6)")
    assert result.notes[1].endswith("words skipped for want of a counterpart: 1 (line 7)")


def test_too_many_pairs_are_refused_before_they_are_made(file):
    path = file("CONCEPT|Aa|Bb\nash|a|b\n" + "dew|a|b\n" * 2000)
    tracemalloc.start()
    try:
        with pytest.raises(LimitExceeded, match=r"line 3: .*4,000,001 pairs"):
            read_word_list(path)
        assert tracemalloc.get_traced_memory()[1] < 10 << 20
    finally:
        tracemalloc.stop()


def test_a_cell_far_too_long_for_a_word_is_not_taken_apart(file):
    cell = "(" * 20_000 + "a" + ")" * 20_000
    assert read_word_list(file(f"SOURCE|TARGET\n{cell}|x\n")).sources == [cell]


def test_a_tilde_that_ends_a_word_is_a_letter_of_that_language(file):
    result = read_word_list(file("SOURCE|TARGET\nsar~ki|pelu~pela\ntebur~|tano\n"))
    assert pairs(result) == [("sar~ki", "pelu"), ("sar~ki", "pela"), ("tebur~", "tano")]
    assert result.notes[0].endswith("a letter of SOURCE: 1 (line 3)")


def test_a_slash_that_parts_words_is_counted(file):
    notes = read_word_list(file("SOURCE|TARGET\npelu, tano|x\namigo/a|y\n")).notes
    assert notes[0].endswith("synonyms parted by / or ~: 1 (line 3)")
