import csv

import pycldf
import pytest

from tests.support import EXAMPLES

EUROPE = EXAMPLES / "europe.tsv"
SMALL = "DOCULECT\tCONCEPT\tFORM\nen\tstone\tstone\nde\tstone\tStein\nit\tstone\tpietra\n"
SMALL += "en\tbird\tbird\nde\tbird\t?\n"


def write(folder, text):
    (path := folder / "words.tsv").write_text(text, encoding="utf-8")
    return path


def test_the_output_is_the_input_with_one_more_column(run):
    rows = run("cognate-sets", EUROPE).rows
    assert all(row.pop("WORDKINID").isdigit() for row in rows)
    with EUROPE.open(encoding="utf-8") as file:
        assert rows == list(csv.DictReader(file, delimiter="\t"))


def test_labels_are_ignored_unless_asked_for(run, tmp_path):
    path = write(
        tmp_path, "DOCULECT\tCONCEPT\tFORM\tCOGID\nen\ts\tstone\t5\nde\ts\tStein\t8\nnl\ts\tsteen\t0\n"
    )
    assert [row["WORDKINID"] for row in run("cognate-sets", path).rows] == ["1", "1", "1"]
    kept = [row["WORDKINID"] for row in run("cognate-sets --use-labels", path).rows]
    assert kept in (["5", "8", "5"], ["5", "8", "8"])


def test_no_row_and_no_column_is_lost(run, tmp_path):
    assert [row["WORDKINID"] for row in run("cognate-sets", write(tmp_path, SMALL)).rows] == [
        "1",
        "1",
        "2",
        "3",
        "0",
    ]
    path = write(tmp_path, "DOCULECT\tCONCEPT\tFORM\tWORDKINID\nen\ts\tstone, rock\told\nde\ts\tStein\told\n")
    assert [(row["WORDKINID"], row["WORDKINID2"]) for row in run("cognate-sets", path).rows] == [
        ("old", "1 2"),
        ("old", "1"),
    ]


def test_a_column_for_each_language_becomes_a_row_for_each_word(run, tmp_path):
    rows = run(
        "cognate-sets", write(tmp_path, "CONCEPT\tEnglish\tGerman\tItalian\nstone\tstone\tStein\tpietra\n")
    ).rows
    assert [(row["DOCULECT"], row["WORDKINID"]) for row in rows] == [
        ("English", "1"),
        ("German", "1"),
        ("Italian", "2"),
    ]


@pytest.mark.parametrize("with_ids", [True, False])
def test_lingpy_opens_the_output(run, tmp_path, with_ids):
    lingpy = pytest.importorskip("lingpy")
    assert run("cognate-sets --output sets.tsv", EUROPE if with_ids else write(tmp_path, SMALL)).code == 0
    words = lingpy.Wordlist("sets.tsv")
    stone = {words[at, "form"]: words[at, "wordkinid"] for at in words if words[at, "concept"] == "stone"}
    assert stone["stone"] == stone["Stein"] != stone["pietra"]


def test_cldf_is_valid_and_overwrites_nothing(run, tmp_path):
    assert run("cognate-sets --format cldf --output out", write(tmp_path, SMALL)).code == 0
    dataset = pycldf.Dataset.from_metadata(tmp_path / "out/Wordlist-metadata.json")
    assert dataset.validate()
    assert [row["Cognateset_ID"] for row in dataset["CognateTable"]] == ["1", "1", "2", "3"]
    assert "not an empty folder" in run("cognate-sets --format cldf --output out", EUROPE).err


def test_nexus_tells_absent_from_missing(run, tmp_path):
    lines = run(
        "cognate-sets --format nexus", write(tmp_path, SMALL.replace("it\t", "it's\t"))
    ).out.splitlines()
    assert "  DIMENSIONS NTAX=3 NCHAR=3;" in lines
    assert lines[lines.index("  MATRIX") + 1 : -2] == ["    'en' 101", "    'de' 10?", "    'it''s' 01?"]


def test_evaluate_gives_b_cubed(run, tmp_path):
    path = write(
        tmp_path, "DOCULECT\tCONCEPT\tFORM\tCOGID\nen\ts\tstone\t1\nde\ts\tStein\t1\nit\ts\tpietra\t1\n"
    )
    # Two words find two thirds of their set, and the third word one third.
    assert run("evaluate --sets", path).rows == [{"precision": "1.0000", "recall": "0.5556", "f": "0.7143"}]
