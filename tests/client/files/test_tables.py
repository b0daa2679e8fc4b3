import io
import subprocess
import sys

import pytest
import xlsxwriter

from wordkin.client.errors import InvalidInput
from wordkin.client.files import read_lines, read_profile, read_table

CLEAN = "SOURCE\tTARGET\nnight\tNacht\nteeth\tZähne\n"
ROWS = [["night", "Nacht"], ["teeth", "Zähne"]]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.replace("\t", delimiter) for delimiter in (",", ";", ", ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", "\t\n", "\n\t\n", "\n#\n")),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        "My words, second draft\n\n" + CLEAN,
        "# source, target\n#\n@author: me\n" + CLEAN,
        "Exported,today\nBy,me\n" + CLEAN.replace("\t", ","),
        "sep=;\n" + CLEAN.replace("\t", ";"),
        "```\n" + CLEAN + "```\n",
        '"SOURCE","TARGET"\n"night" , "Nacht"\n"teeth","Zähne"',
        "SOURCE|TARGET\nnight|Nacht\n# to check\n\ufeffSOURCE|TARGET\n teeth |Zähne\n",
    ],
)
def test_a_file_as_saved_equals_the_clean_one(file, content):
    table = read_table(file(content))
    assert (table.header, table.rows) == (["SOURCE", "TARGET"], ROWS)


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode()), "ascii"))
    assert read_table("-").rows == ROWS
    assert not sys.stdin.closed


def test_workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "words.xlsx") as book:
        book.add_worksheet("Empty")
        book.add_worksheet("Cover").write(0, 0, "Collected in May")
        sheet = book.add_worksheet("Words")
        sheet.write(0, 0, "My words")
        sheet.write_row(2, 1, ["FORM", "COGID"])
        sheet.write_row(4, 1, ["nan", 12])
        sheet.merge_range(5, 2, 6, 2, 7)
        sheet.write_column(5, 1, ["a", "b"])
    table = read_table(tmp_path / "words.xlsx")
    assert (table.header, table.lines) == (["FORM", "COGID"], [5, 6, 7])
    assert table.rows == [["nan", "12"], ["a", "7"], ["b", "7"]]
    assert "not Cover" in table.notes[0]


@pytest.mark.parametrize(
    ("body", "rows"),
    [
        ("'aka|'aka\nb|ko'\n", [["'aka", "'aka"], ["b", "ko'"]]),
        ('"k""a"|"t"""\n', [['k"a', 't"']]),
        ('"|a\nb|c\n"|d\n', [['"', "a"], ["b", "c"], ['"', "d"]]),
        ('"so|a\nend"|b\n', [['"so', "a"], ['end"', "b"]]),
        ('"|"\nk"a|b\n', [['"', '"'], ['k"a', "b"]]),
        ('a|"two\nlines"\nb|c\n', [["a", "two\nlines"], ["b", "c"]]),
        ("#tag|#tag\n", [["#tag", "#tag"]]),
    ],
)
@pytest.mark.parametrize("delimiter", "|,")
def test_no_line_is_swallowed(file, body, rows, delimiter):
    assert read_table(file(("SOURCE|TARGET\n" + body).replace("|", delimiter))).rows == rows


def test_a_list_of_tokens_keeps_every_line(file):
    tokens = ["he", '"', "said", ",", "98,355", '"', "#tag", "word", '"so', ";", 'on"']
    assert read_table(file("\n".join(tokens))).rows == [[token] for token in tokens]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.encode("cp1252"), "words.tsv, line 3: the text is not in the UTF-8"),
        (b"a\tb\n" * 5000 + b"\xe4\tb\n", "line 5001"),
        ("a|b\0\n", "line 1: a NUL"),
        ("", "empty"),
        ("SOURCE|TARGET\n", "no rows"),
        ("SOURCE,TARGET\na,b\nlomi, lumi,c\n", "line 3: this row has 3 cells"),
        ("a,b\nlomi, lumi,c\nd,e\n", "line 2: this row has 3 cells"),
        (b"PK\x03\x04broken", "workbook"),
    ],
)
def test_faults_are_named(file, content, message):
    with pytest.raises(InvalidInput, match=message):
        read_table(file(content))


@pytest.mark.parametrize("name", ["absent.tsv", "absent.json", ""])
def test_a_path_with_nothing_to_read(tmp_path, name):
    with pytest.raises(InvalidInput, match=tmp_path.name):
        read_table(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lines_end_only_at_line_ends(file, encoding):
    path = file("a\u2028b\x0c\x85c\r\n\n d \re".encode(encoding))
    assert list(read_lines(path)) == ["a\u2028b\x0c\x85c", "", " d  e"]


def test_profile(file):
    path = file('Grapheme|IPA|Frequency\nsch|ʃ|3\n^h|NULL\ne$|ə\nx|k s\n"|ʔ\n#|NULL\n^|\n')
    assert read_profile(path) == {"sch": "ʃ", "^h": "", "e$": "ə", "x": "k s", '"': "ʔ", "#": "", "^": ""}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a|b\n", "Grapheme and IPA"),
        ("Grapheme|IPA\na|\n", "line 2: 'a' has no IPA"),
        ("Grapheme|IPA\na|a\na|o\n", "line 3: 'a' was already"),
    ],
)
def test_faulty_profiles(file, content, message):
    with pytest.raises(InvalidInput, match=message):
        read_profile(file(content))


def test_importing_loads_no_heavy_library():
    # The parent package is stubbed, so that only this one's imports count.
    code = (
        "import sys, importlib.util as u\n"
        "sys.modules['wordkin.client'] = u.module_from_spec(u.find_spec('wordkin.client'))\n"
        "import wordkin.client.files\n"
        "assert not {'numpy', 'pandas', 'pycldf', 'babel', 'xlsxwriter'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
