import pytest

from wordkin.client.errors import InvalidInput
from wordkin.client.files import read_word_list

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
        *((word, [word]) for word in ["nan", "null", "NA", "98,355", "-owe", "a-b", ",", "(", "á/a", "<b>"]),
        ("lomi, lumi", ["lomi", "lumi"]),
        ("lomi; lumi;", ["lomi", "lumi"]),
        ("lomi / lumi, ?", ["lomi", "lumi"]),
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
        ("SOURCE|TARGET|LABEL\na|b|1\nc|d|maybe\n", {}, "line 3: the label 'maybe'"),
        (LONG + "German|dog|Dogge|1,200\n", {}, "line 6: the cognate id '1,200' is ambiguous"),
        ("night\ndog\n", {}, "no second language"),
    ],
)
def test_faults_are_named(file, content, options, message):
    with pytest.raises(InvalidInput, match=message):
        read_word_list(file(content), **options)
