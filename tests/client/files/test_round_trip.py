"""Whatever table we write reads back as the same words."""

import json
import re

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from wordkin.client import CognateSets
from wordkin.client.files import read_entries, read_table, write_table
from wordkin.client.files.output.cldf import write_cldf

# What some format or reader gives a meaning to, among letters of several scripts.
PIECES = [
    *'"""\'\'=+-@#,;|!&$()<>{}\\/~_ \t\n\r\u2028\x1b',
    *"aA1kŋд水😀\u0301",
    "007",
    "1e3",
    "nan",
    "_x000A_",
]
# Every reader trims its cells.
WORDS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).map(str.strip).filter(bool)
PAIRS = st.lists(st.tuples(WORDS, WORDS), min_size=1, max_size=8)


def readings(word, format):
    """What a word may come back as."""
    if format == "tsv":
        word = re.sub("\r\n|[\t\n\r\u2028]", " ", word)
        if len(word) > 1 and word[0] == word[-1] == '"':
            return {word, word[1:-1].strip(), word[1:-1].replace('""', '"').strip()}
    return {word, re.sub("\r\n?", "\n", word)} if format == "csv" else {word}


@pytest.mark.parametrize("name", ["tsv", "csv", "xlsx", "json", "tsv.gz", "csv.bz2", "xlsx.xz"])
@given(pairs=PAIRS)
@example(pairs=[('k" a l a', 'k"ala'), ('"a', 'b"'), ('"a', "b"), ("c", 'd"'), ('"', '"')])
@example(pairs=[("=SUM(A1)", "'=a"), ("'-a", "{=A1}"), ("<r>a</r>", '"=1"'), ("-owe", "'aka")])
@example(pairs=[("a\nb", "=c")])
@example(pairs=[("# a", "# b"), ("'# a", "c"), ('"# a"', "d")])
@example(pairs=[("a\tb", "c"), ("d\te", "f")])
def test_cells_read_back(tmp_path_factory, name, pairs):
    path, format = tmp_path_factory.getbasetemp() / f"round-trip.{name}", name.partition(".")[0]
    sources, targets = zip(*pairs, strict=True)
    write_table({"source": sources, "target": targets, "score": [0.5] * len(pairs)}, path, format)
    rows = (
        [[*row.values()] for row in json.loads(path.read_bytes())]
        if format == "json"
        else read_table(path).rows
    )
    assert len(rows) == len(pairs)
    for row, pair in zip(rows, pairs, strict=True):
        assert all(cell in readings(word, format) for cell, word in zip(row[:2], pair, strict=True))


@given(starts=st.lists(st.text("'\"=+-@k1&!", max_size=3), min_size=1, max_size=8))
@example(starts=["=", "'=", '"=', "-", '-k"'])
def test_words_read_back_from_cldf(tmp_path_factory, starts):
    folder = tmp_path_factory.mktemp("cldf")
    words = [start + "ma" for start in starts]
    write_table({"DOCULECT": words, "CONCEPT": words, "FORM": words}, folder / "words.csv", "csv")
    entries, ones = read_entries(folder / "words.csv"), np.ones(len(words), int)
    sets = CognateSets(words, words, words, ones, ones / 2)
    write_cldf(entries, sets, folder / "out")
    again = read_entries(folder / "out")
    assert again.forms == again.languages == again.meanings == words
