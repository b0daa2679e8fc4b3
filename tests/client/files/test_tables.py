import gzip
import io
import subprocess
import sys

import pytest

from wordkin.client.errors import InvalidInput
from wordkin.client.files import read_profile, read_table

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
        ("a|b\n" * 1500 + "\0", "line 1501: a NUL"),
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


@pytest.mark.parametrize(
    "row",
    [
        ['k" a', 't"'],
        ['"pe', 'lu"'],
        ['"', '"'],
        ['"pe" lu', 'a""b'],
        ["word, form, gloss", "x"],
    ],
)
def test_tsv_that_is_not_quoted_reads_as_it_stands(file, row):
    assert read_table(file("English|German\n" + ("|".join(row) + "\n") * 3)).rows == [row] * 3


def test_tsv_that_a_spreadsheet_quoted(file):
    path = file('SOURCE|TARGET\r\n"k"" a"|"a|b"\r\n"two\nlines"|"c, d"\r\n')
    assert read_table(path).rows == [['k" a', "a\tb"], ["two\nlines", "c, d"]]


@pytest.mark.parametrize("body", ["pe\rlu|x\nta|y\n", "pe\rlu\r|x\r\nta\r|y\r\n"])
def test_a_stray_cr_in_a_table_is_a_space(file, body):
    table = read_table(file("SOURCE|TARGET\n" + body))
    assert (table.rows, table.lines) == ([["pe lu", "x"], ["ta", "y"]], [2, 3])


def test_edictors_settings_are_kept_whole(file):
    table = read_table(file('#@basics=A,"B"\nID|DOCULECT|FORM\n1|A|a\n# a remark\n#@highlight=TOKENS||\n'))
    assert (table.directives, table.rows) == (['#@basics=A,"B"', "#@highlight=TOKENS"], [["1", "A", "a"]])


def test_a_code_page_is_read_once_it_is_named(file):
    path = file(CLEAN.encode("cp1252"))
    with pytest.raises(InvalidInput, match="--encoding"):
        read_table(path)
    assert read_table(path, encoding="cp1252").rows == ROWS
    assert read_profile(file("Grapheme,IPA\nж,z\n".encode("koi8-r")), encoding="koi8-r") == {"ж": "z"}


def test_a_compressed_table(file):
    assert read_table(file(gzip.compress(CLEAN.replace("\t", ";").encode()), "words.csv.gz")).rows == ROWS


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
