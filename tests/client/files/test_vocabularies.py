import pytest

from wordkin.client.errors import InvalidInput
from wordkin.client.files import read_entries, read_vocabularies


def test_two_languages_of_one_file(file):
    path = file(
        "A title\nDOCULECT|FORM|GLOSS|COGID\nA|lomi|a stone, a rock|1 -2\nA|pa||0\nB|lumi|x|1\nC|o|y|3\n"
    )
    first, second = read_vocabularies(path, languages=("A", "B"))
    assert (first.language, first.words, first.glosses) == ("A", ["lomi", "pa"], ["a stone, a rock", ""])
    assert first.sets == [{"1", "2"}, set()]
    assert second.words == ["lumi"]
    assert len(first.notes + second.notes) == 1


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
