"""How a table is taken, what is said of it, and when the caller must say."""

import pytest

from wordkin.client.errors import InvalidInput
from wordkin.client.files import read_entries, read_vocabularies, read_word_list

PAIRS = [("pulu", "polo", "ash"), ("nami", "sor", "dew"), ("teka", "tika", "egg")]
BODY = "ash|pulu|polo\ndew|nami|sor\negg|teka|tika\n"
LANGUAGE_ROWS = "Teke|pulu|nami|teka\nTiki|polo|sor|tika\n"
BOTH = ("Teke", "Tiki")


def triples(words):
    return list(zip(words.sources, words.targets, words.meanings, strict=True))


def with_column(cells):
    """The body with one more column, after the meanings."""
    return "".join(
        line.replace("|", f"|{cell}|", 1) + "\n" for line, cell in zip(BODY.split(), cells, strict=True)
    )


@pytest.mark.parametrize(
    ("content", "hints"),
    [
        ("|Teke|Tiki\n" + BODY, {}),
        ("A title\n|Teke|Tiki\n" + BODY, {}),
        ("|teke|tiki\n" + BODY, {"layout": "language-columns"}),
        ("|teke|tiki\n" + BODY, {"languages": BOTH}),
        ("French|Teke|Tiki\n" + BODY, {"meanings": "french"}),
        ("sens|teke|tiki\n" + BODY, {"meanings": "sens"}),
        ("Word|Teke|Tiki\n" + BODY, {"meanings": "Word"}),
        ("English gloss|Teke|Tiki\n" + BODY, {}),
        ("Gloss|Class|Teke|Tiki\n" + with_column(["noun", "noun", "verb"]), {}),
        ("Gloss|Grupo|Teke|Tiki\n" + with_column(["A", "B2", "3"]), {}),
        ("Gloss|Teke notes|Teke|Tiki\n" + with_column(["old", "", ""]), {}),
        ("Gloss|Teke|Tiki\n|tek|tik\n" + BODY, {}),
        ("Gloss|Teke|Tiki\nGloss|IPA|IPA\n" + BODY, {}),
        ("Gloss|Teke|Tiki\nSens|Teke|Tiki\n" + BODY, {}),
        ("No|Gloss|Teke|Tiki\n||(Ana)|(Bo)\n1|" + BODY.strip().replace("\n", "\n2|"), {}),
        ("Gloss|Teke|Tiki\nISO 639-3|tek|tik\nGlottocode|teke1234|tiki1234\n" + BODY, {}),
        ("|Coast|Hills\nGloss|Teke|Tiki\n" + BODY, {}),
        ("|ash|dew|egg\n" + LANGUAGE_ROWS, {"languages": BOTH}),
        ("|ash|dew|egg\n|noun|noun|noun\n" + LANGUAGE_ROWS, {"layout": "language-rows"}),
        ("Gloss|ash|dew|egg\n" + LANGUAGE_ROWS, {"languages": BOTH}),
        ("Variety|ash|dew|egg\n" + LANGUAGE_ROWS, {"languages": BOTH}),
        ("name|ash|dew|egg\n" + LANGUAGE_ROWS, {"languages": BOTH}),
        (
            "ID|Name|Family|ash|dew|egg|Glottocode\n1|Teke|Fa|pulu|nami|teka|a\n2|Tiki|Fa|polo|sor|tika|b\n",
            {"layout": "language-rows"},
        ),
        (
            "Name|River|ash|dew|egg\nTeke|Po|pulu|nami|teka\nTiki|Po|polo|sor|tika\n",
            {"languages": BOTH, "meanings": "ash"},
        ),
    ],
)
def test_the_same_words_in_many_layouts(file, content, hints):
    result = read_word_list(file(content), **hints)
    assert (triples(result), tuple(name.title() for name in result.languages)) == (PAIRS, BOTH)


@pytest.mark.parametrize(
    "header",
    [
        "Gloss|Teke||Tiki|\n|Orthography|Phonemic|Orthography|Phonemic\n",
        "Gloss|Teke|Teke|Tiki|Tiki\nGloss|Word|IPA|Word|IPA\n",
        "|Teke||Tiki|\nGloss|Word|IPA|Word|IPA\n",
        "Gloss|Teke|Teke (IPA)|Tiki|IPA_Tiki\n",
    ],
)
def test_two_columns_for_each_language(file, header):
    path = file(header + "ash|shu|ʃu|cho|tʃo\ndew|ny|ɲ|gn|\n")
    result = read_word_list(path)
    assert triples(result) == [("ʃu", "tʃo", "ash"), ("ɲ", "gn", "dew")]
    assert (result.languages, result.notation) == (BOTH, "ipa")
    assert read_word_list(path, column="IPA").targets == ["tʃo"]


def test_unknown_names_in_a_second_header_are_no_words(file):
    path = file("Gloss|Teke||Tiki|\n|sg|pl|sg|pl\nash|pulu|pulun|polo|polon\n")
    assert read_word_list(path, languages=("Teke pl", "Tiki pl")).sources == ["pulun"]


@pytest.mark.parametrize("header", ["", "Sprache|Begriff|Wort\n"])
def test_a_row_for_each_word_under_any_names(file, header):
    hints = {"meanings": "Begriff", "column": "Wort"} if header else {}
    path = file(header + "Teke|ash|pulu\nTiki|ash|polo\n")
    assert triples(read_word_list(path, layout="word-rows", **hints)) == PAIRS[:1]


@pytest.mark.parametrize("read", [read_word_list, read_vocabularies, read_entries])
@pytest.mark.parametrize(
    "content",
    [
        "|ash|dew|egg\n" + LANGUAGE_ROWS,
        "|Ash|Dew|Egg\n" + LANGUAGE_ROWS,
        "|Ash|Dew\nDutch|as|dauw\nDanish|aske|dug\nSwedish|aska|dagg\n",
        "|Ash|Dew\nTeke|pulu|nami\nTiki|polo|sor\n",
        "name|ash|dew|egg\n" + LANGUAGE_ROWS,
        "Language|ash|dew\nTeke|pulu|nami\nTiki|polo|sor\n",
        "|pulu|ash\nnami|sor|dew\nteka|tika|egg\n",
        "Teke|Tiki\npulu|polo\nnami|sor\nteka|tika\n",
        "fi|et\npulu|polo\nnami|sor\nteka|tika\n",
    ],
)
def test_a_gamble_names_the_flag_that_settles_it(file, read, content):
    with pytest.raises(InvalidInput, match="--layout language-rows"):
        read(file(content))


def test_a_doubtful_first_row_is_settled_either_way(file):
    path = file("Teke|Tiki\npulu|polo\nnami|sor\nteka|tika\n")
    assert read_word_list(path, layout="pairs").sources[0] == "Teke"
    assert read_word_list(path, layout="language-columns").sources[0] == "pulu"


def test_a_gap_in_a_row_of_a_language_is_counted_with_that_line(file):
    result = read_word_list(file("|ash|dew|egg\n" + LANGUAGE_ROWS.replace("sor", "XXX")), languages=BOTH)
    assert result.notes[0].endswith("missing forms skipped in Tiki: 1 (line 3)")


@pytest.mark.parametrize(
    ("content", "hints", "message"),
    [
        ("French|Teke|Tiki\n" + BODY, {}, "--meanings COLUMN"),
        ("Gloss|Teke|Tiki\n" + BODY, {"meanings": "Sense"}, "no column 'Sense'"),
        ("Gloss|Teke|Tiki\n" + BODY, {"labels": "Mine"}, "no column 'Mine'"),
        ("Gloss|Teke|Tiki\n" + BODY, {"layout": "wide"}, "not one of pairs"),
        ("Gloss|ash|dew|egg\n" + LANGUAGE_ROWS, {}, "--layout language-rows"),
        ("Sprache|Gloss|Word\nTeke|ash|pulu\nTiki|ash|polo\n", {}, "--layout word-rows"),
        ("pulu polo\nnami sor\n", {}, "a space is no separator"),
        ("pulu polo 1\nnami sor 0\n", {}, "a space is no separator"),
    ],
)
def test_faults_are_named(file, content, hints, message):
    with pytest.raises(InvalidInput, match=message):
        read_word_list(file(content), **hints)


def test_a_misspelt_option_is_refused(file):
    with pytest.raises(TypeError, match="meaning"):
        read_word_list(file(BODY), meaning="A")


@pytest.mark.parametrize(
    ("content", "hints", "summary"),
    [
        (
            "Gloss|Set|Teke|Tiki\n" + with_column("ABA"),
            {},
            "a column for each language; words from Teke, Tiki (spelling); "
            "meanings from Gloss; not read: Set",
        ),
        (
            "Src|Tgt|Gold|Notes\na|b|1|\n",
            {"target_notation": "asjp"},
            "a list of pairs; words from Src (spelling), Tgt (asjp); "
            "labels in Gold; no meanings; not read: Notes",
        ),
        (
            "ID|Taxon|Gloss|Word|IPA|COGID\n1|A|m|a|a|1\n2|B|m|b|b|1\n",
            {},
            "a row for each word; words from IPA (ipa); shown as in Word; languages from Taxon; "
            "meanings from Gloss; sets in COGID; not read: ID",
        ),
        (
            "Name|ISO|ash\nTeke|tek|pulu\nTiki|tik|polo\n",
            {"layout": "language-rows"},
            "a row for each language; words (spelling) under ash; not read: ISO",
        ),
    ],
)
def test_one_line_says_how_the_table_was_taken(file, content, hints, summary):
    path = file(content)
    assert read_word_list(path, **hints).notes == [f"{path}: read as {summary}"]
    first, second = read_vocabularies(path, **hints)
    assert first.notes + second.notes == [f"{path}: read as {summary}"]


def test_a_second_header_without_meanings_is_no_pair(file):
    assert read_word_list(file("Dutch|Danish\nspelling|spelling\nas|aske\n")).sources == ["as"]


def test_named_languages_tell_which_column_has_them(file):
    path = file("Quelle|Sprache|Gloss|Word\nAna|Teke|ash|pulu\nBo|Tiki|ash|polo\n")
    assert triples(read_word_list(path, layout="word-rows", languages=BOTH)) == PAIRS[:1]
