import pytest

from wordkin.client.errors import InvalidInput
from wordkin.client.files import read_entries, read_vocabularies, read_vocabulary


def test_two_languages_of_one_file(file):
    path = file(
        "A title\nDOCULECT|FORM|GLOSS|COGID\nA|lomi|a stone, a rock|1 -2\nA|pa||0\nB|lumi|x|1\nC|o|y|3\n"
    )
    first, second = read_vocabularies(path, languages=("A", "B"))
    assert (first.language, first.words, first.glosses) == ("A", ["lomi", "pa"], ["a stone, a rock", ""])
    assert first.sets == [{"1", "2"}, set()]
    assert second.words == ["lumi"]
    assert len(first.notes + second.notes) == 2  # The title, and how the table was taken.


def test_a_pair_list_gives_distinct_words(file):
    first, second = read_vocabularies(file("SOURCE|TARGET|MEANING\na|x|sun\na|y|day\nb|x|sun\nc|-|\n"))
    assert (first.words, first.glosses, second.words) == (
        ["a", "b", "c"],
        ["sun; day", "sun", ""],
        ["x", "y"],
    )


@pytest.mark.parametrize(
    ("content", "glosses"),
    [
        ("lomi\npata\n", None),
        ("lomi, pata\n-\n", None),
        ("# a comment\nlomi\npata\n", None),
        ("My own words\nWord\nlomi\npata\n", None),
        ("FORM\nlomi, pata\n-, ?\n", None),
        ("Tokens\nlomi\npata\n", None),
        ("lomi|12\npata|7\n", None),
        ("lomi|stone\npata\n", ["stone", ""]),
        ("lomi\npata|foot\n", ["", "foot"]),
        ("Meaning,Word\nstone,lomi\n,pata\n", ["stone", ""]),
        ("Word,Translation\nlomi,stone\npata,foot\n", ["stone", "foot"]),
        ("Lomic,Gloss\nlomi,stone\npata,foot\n", ["stone", "foot"]),
    ],
)
def test_a_file_for_each_language(file, content, glosses):
    first, second = read_vocabularies(file(content), file("Nacht\nHund\n", "german.txt"))
    assert (first.words, first.glosses, first.sets) == (["lomi", "pata"], glosses, None)
    assert (second.language, second.words) == ("german", ["Nacht", "Hund"])


def test_languages_name_bare_lists_and_choose_from_tables(file):
    first, second = read_vocabularies(file("x\n"), file("Lang|Form\nB|b\nC|c\n", "b"), languages=("A", "C"))
    assert (first.language, second.words) == ("A", ["c"])


def test_standard_input_cannot_be_both_files():
    with pytest.raises(InvalidInput, match="only one"):
        read_vocabularies("-", "-")


def test_entries_point_back_into_the_table(file):
    path = file("DOCULECT|CONCEPT|FORM|Mine\nA|sun|a, b|1\nB|sun|?|2\nC|sun|c|3\nA|moon|d|4\n")
    entries = read_entries(path)
    assert (entries.words, entries.languages, entries.rows) == ([*"abcd"], [*"AACA"], [0, 0, 2, 3])
    assert entries.meanings == ["sun", "sun", "sun", "moon"]
    assert (entries.table.header[3], entries.table.rows[1]) == ("Mine", ["B", "sun", "?", "2"])
    assert read_entries(path, languages=["C"]).rows == [2]


def test_entries_of_a_column_per_language(file):
    entries = read_entries(file("Gloss|A|B|C\nsun|a|b|c\nmoon|d||e\n"))
    assert (entries.words, entries.languages, entries.rows) == ([*"abcde"], [*"ABCAC"], [0, 0, 0, 1, 1])


@pytest.mark.parametrize(
    "content",
    [
        "ice cream 31\nsnow 7\n",
        "word count\nice cream 31\n# by hand\nsnow 7\n",
        "ice cream 31,000\nsnow 7,000\n",
        "ice cream 0.31\nsnow 7e-05\n",
        "  31 ice cream\n   7 snow\n",
        "ice cream|0.31\nsnow|0.07\n",
        "ice cream|-3.5\nsnow|-4.25\n",
    ],
)
def test_counts_are_no_part_of_the_words(file, content):
    first, _ = read_vocabularies(file(content), file("x\n", "b"))
    assert (first.words, first.glosses) == (["ice cream", "snow"], None)
    assert first.notes[-1].endswith("not read: COUNT")


@pytest.mark.parametrize("content", ["route 66\nmain street\n", "FORM\nroute 66\nroute 9\n"])
def test_a_number_may_end_a_word(file, content):
    assert read_vocabularies(file(content), file("x\n", "b"))[0].words[0] == "route 66"


def test_a_line_without_its_count_is_named(file):
    with pytest.raises(InvalidInput, match="line 21: this line has no count"):
        read_vocabularies(file("snow 7\n" * 20 + "rain\n"), file("x\n", "b"))


@pytest.mark.parametrize("content", ["Meaning\nash\ndew\n", "No.|Gloss\n1|ash\n", "Definition|POS\nash|n\n"])
def test_glosses_alone_are_no_words(file, content):
    with pytest.raises(InvalidInput, match="no FORM column"):
        read_vocabularies(file(content), file("x\n", "b"))


@pytest.mark.parametrize(
    "header",
    [
        "Lexeme Form|Grammatical Info.|Glosses",
        "Citation Form|Morph Type|English gloss",
        "Lexeme Form (tek)|Semantic Domain|Gloss (en)",
    ],
)
def test_exports_of_dictionary_programs(file, header):
    first, _ = read_vocabularies(file(header + "\npulu|Noun|ash\n"), file("x\n", "b"))
    assert (first.words, first.glosses) == (["pulu"], ["ash"])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("DOCULECT|FORM\nA|pulu\nA|1984\nA|!\nB|o\n", ["pulu", "1984", "!"]),
        ("DOCULECT|FORM|GLOSS\nA|pulu|ash\nA|1984|a year\nA|*|dew\nB|o|ash\n", ["pulu", "1984"]),
        ("GLOSS|Aa|Bb\nash|pulu|o\n|0|0\ndew|*|*\n", ["pulu"]),
    ],
)
def test_where_numbers_and_punctuation_are_words(file, content, words):
    assert read_vocabularies(file(content))[0].words == words


def test_each_vocabulary_has_the_notation_of_its_own_columns(file):
    first, second = read_vocabularies(file("DOCULECT|FORM|IPA|COGID\nA|shoe||1,200\nB|Schuh|ʃuː|1\n"))
    assert (first.words, first.notation, second.notation, second.sets) == (["shoe"], None, "ipa", [{"1"}])
    with pytest.raises(InvalidInput, match="line 2"):
        _ = first.sets


@pytest.mark.parametrize("count", ["", " 7"])
def test_the_tokens_of_a_corpus_stay_whole(file, count):
    tokens = ["km/h", "TCP/IP", "#", "a~b"]
    path = file("".join(f"{token}{count}\n" for token in tokens))
    assert read_vocabularies(path, path)[0].words == tokens


def test_two_files_take_two_languages(file):
    with pytest.raises(InvalidInput, match="one for each"):
        read_vocabularies(file("x\n"), file("x\n"), languages=["A"])


def test_entries_take_the_source_notation(file):
    path = file("DOCULECT|CONCEPT|FORM\nA|ash|kw~a\nB|ash|7\n")
    assert read_entries(path, source_notation="asjp").words == ["kw~a", "7"]


@pytest.mark.parametrize(
    ("content", "hints", "glosses"),
    [
        ("Palabra|Sentido\nsol|sun\nmar|sea\npan|bread\n", {"meanings": "Sentido"}, ["sun", "sea", "bread"]),
        ("palabra|veces\nsol|9\nmar|5\npan|2\n", {}, None),
    ],
)
def test_an_unknown_header_is_not_taken_for_a_word(file, content, hints, glosses):
    with pytest.raises(InvalidInput, match="may be a header or a word"):
        read_vocabulary(file(content))
    read = read_vocabulary(file(content), column="palabra", **hints)
    assert (read.words, read.glosses) == (["sol", "mar", "pan"], glosses)
    assert len(read_vocabulary(file(content), column="FORM").words) == 4


def test_names_among_the_words_are_no_header(file):
    read = read_vocabulary(file("Afrika|Africa\nBayern|Bavaria\nalt|old\nneu|new\n"))
    assert read.words == ["Afrika", "Bayern", "alt", "neu"]
