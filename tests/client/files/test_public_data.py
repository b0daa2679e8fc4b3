import csv

import pytest

from wordkin.client.files import read_entries, read_word_list


@pytest.mark.parametrize("folder", ["wordlists", "vocabularies"])
def test_every_column_of_words_is_read(gold, folder):
    paths = sorted(gold.glob(f"{folder}/*/*.tsv"))
    assert paths
    for path in paths:
        with path.open(encoding="utf-8", newline="") as stream:
            header, *rows = csv.reader(stream, delimiter="\t")
        for column in {"FORM", "TOKENS", "ORTHOGRAPHY", "NATIVE_SCRIPT"}.intersection(header):
            entries = read_entries(path, column=column, notation="symbols")
            assert len(entries.table.rows) == len(rows)
            at = header.index(column)
            assert entries.table.cells(at) == [row[at].strip() for row in rows]
            assert set(entries.rows) >= {i for i, row in enumerate(rows) if row[at].strip("-? ")}, path
            assert all(entries.words)


@pytest.mark.parametrize(
    ("name", "words", "languages"),
    [("lingpy-kessler.csv", 1600, 8), ("lingpy-tujia.tsv", 513, 5), ("cldf-chapacuran", 1037, 10)],
)
def test_files_as_published(gold, name, words, languages):
    entries = read_entries(gold / "native" / name)
    assert (len(entries.words), len(set(entries.languages)), entries.notation) == (words, languages, "ipa")
    assert any(entries.sets)


@pytest.mark.parametrize("folder", ["spelling", "names", "partial"])
def test_every_row_of_the_other_lists_is_read(gold, folder):
    paths = sorted(gold.glob(f"{folder}/*/*.tsv"))
    assert paths
    for path in paths:
        assert len(read_entries(path).table.rows) == path.read_bytes().count(b"\n") - 1, path


def test_a_large_dictionary(gold):
    assert len(read_word_list(gold / "spelling/test/bg-ru.tsv").labels) == 58_467
