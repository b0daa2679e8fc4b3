import csv

import pytest

from tests.support import EXAMPLES

EUROPE = EXAMPLES / "europe.tsv"
SMALL = "DOCULECT|CONCEPT|FORM\nen|stone|stone\nde|stone|Stein\nit|stone|pietra\nen|bird|bird\nde|bird|?\n"


def table(result):
    assert result.code == 0, result.err
    return result.out.replace("\t", "|").splitlines()


def test_the_output_is_the_input_with_one_more_column(run):
    rows = run("cognate-sets", EUROPE).rows
    assert all(row.pop("WORDKINID").isdigit() for row in rows)
    with EUROPE.open(encoding="utf-8") as file:
        assert rows == list(csv.DictReader(file, delimiter="\t"))


def test_labels_are_ignored_unless_asked_for(run, write):
    path = write("DOCULECT|CONCEPT|FORM|COGID\nen|s|stone|5\nde|s|Stein|8\nnl|s|steen|0\n")
    assert [row["WORDKINID"] for row in run("cognate-sets", path).rows] == ["1", "1", "1"]
    kept = [row["WORDKINID"] for row in run("cognate-sets --use-labels", path).rows]
    assert kept in (["5", "8", "5"], ["5", "8", "8"])


def test_a_row_with_no_word_is_kept(run, write):
    assert [row["WORDKINID"] for row in run("cognate-sets", write(SMALL)).rows] == ["1", "1", "2", "3", "0"]


def test_each_synonym_gets_a_row_and_earlier_sets_stay(run, write):
    path = write("id|TAXON|GLOSS|FORM|NOTE|WORDKINID\n7|en|s|stone, rock|a, b|old\n3|de|s|Stein||old\n")
    assert table(run("cognate-sets", path)) == [
        "ID|TAXON|GLOSS|FORM|NOTE|WORDKINID|WORDKINID2",
        "7|en|s|stone|a, b|old|1",
        "8|en|s|rock|a, b|old|2",
        "3|de|s|Stein||old|1",
    ]


def test_synonyms_are_parted_in_every_column_of_words(run, write):
    path = write("DOCULECT|CONCEPT|FORM|TOKENS\nen|s|stone; rock|s t o n, r o k\nde|s|Stein|s t ai n\n")
    assert table(run("cognate-sets", path))[1:] == [
        "1|en|s|stone|s t o n|1",
        "2|en|s|rock|r o k|2",
        "3|de|s|Stein|s t ai n|1",
    ]


@pytest.mark.parametrize("cell", ["stone/rock", "stone، rock", "stone, *, rock"])
def test_synonyms_are_parted_as_they_were_read(run, write, cell):
    path = write(f"DOCULECT|Sense|Mine\nen|s|{cell}\nde|s|Stein\n")
    assert table(run("cognate-sets --column Mine", path)) == [
        "ID|CONCEPT|DOCULECT|Sense|Mine|WORDKINID",
        "1|s|en|s|stone|1",
        "2|s|en|s|rock|2",
        "3|s|de|s|Stein|1",
    ]


def test_each_round_of_review_builds_on_the_last(run, write, tmp_path):
    write("ID|DOCULECT|CONCEPT|FORM|WORDKINID\n1|en|s|stone|4\n2|de|s|Stein|9\n")
    assert run("cognate-sets words.tsv --use-labels --output second.tsv").code == 0
    corrected = (tmp_path / "second.tsv").read_text().replace("9\t9", "9\t4")
    assert table(run("cognate-sets --use-labels", write(corrected)))[2] == "2|de|s|Stein|9|4|4"


@pytest.mark.parametrize("ids", [("a", "b"), ("4", "4"), ("4", "04"), ("0", "1"), ("", "1"), ("٣", "4")])
def test_ids_that_the_peers_cannot_use_move_aside(run, write, ids):
    path = write("DOCULECT|ID|CONCEPT|FORM\nen|{}|s|stone\nde|{}|s|Stein\n".format(*ids))
    assert [(row["ID"], row["ORIGINAL_ID"]) for row in run("cognate-sets", path).rows] == [
        ("1", ids[0]),
        ("2", ids[1]),
    ]


def test_only_tsv_keeps_the_settings_of_edictor(run, write):
    path = write("ID|DOCULECT|CONCEPT|FORM\n1|en|s|stone\n2|de|s|Stein\n#@formatter=WORDKINID\n")
    assert table(run("cognate-sets", path))[-1] == "#@formatter=WORDKINID"
    assert "#@" not in run("cognate-sets --format csv", path).out


def test_a_column_for_each_language_becomes_a_row_for_each_word(run, write):
    rows = run("cognate-sets", write("CONCEPT|English|German|Italian\nstone|stone|Stein|pietra\n")).rows
    assert [(row["DOCULECT"], row["WORDKINID"]) for row in rows] == [
        ("English", "1"),
        ("German", "1"),
        ("Italian", "2"),
    ]


def test_evaluate_gives_b_cubed(run, write):
    path = write("DOCULECT|CONCEPT|FORM|COGID\nen|s|stone|1\nde|s|Stein|1\nit|s|pietra|1\n")
    # Two words find two thirds of their set, and the third word one third.
    assert run("evaluate --sets", path).rows == [{"precision": "1.0000", "recall": "0.5556", "f": "0.7143"}]
