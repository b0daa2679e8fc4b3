import bz2
import gzip
import json
import lzma

import numpy as np
import pytest

from wordkin.client.errors import InvalidInput
from wordkin.client.files import write_table

COLUMNS = {
    "form": ["вода", ["t", "a"]],
    "score": np.array([-1.23456, np.nan], np.float32),
    "label": [np.True_, None],
}
FORMULAS = ["=SUM(A1)", "+SUM(A1)", "@SUM(1,2)", "-2+3", "-A1", "-a|b!c", '"=1+1"', '-"1"']
AFFIXES = ["-owe", "-ɓoti", "-a(n)", "@ta⁴⁴", "-ma55", "'aka", "-", '-k"a']


def test_tsv_to_standard_output(capsysbinary):
    write_table(COLUMNS, None, "tsv")
    assert capsysbinary.readouterr().out.decode() == "form\tscore\tlabel\nвода\t-1.2346\t1\nt a\t\t\n"


def test_json(capsysbinary):
    write_table(COLUMNS, None, "json")
    assert json.loads(capsysbinary.readouterr().out) == [
        {"form": "вода", "score": -1.2346, "label": True},
        {"form": ["t", "a"], "score": None, "label": None},
    ]


@pytest.mark.parametrize("count", [0, 25_000])
def test_json_of_any_length(tmp_path, count):
    write_table({"n": range(count)}, tmp_path / "out", "json")
    assert json.loads((tmp_path / "out").read_bytes()) == [{"n": n} for n in range(count)]


def test_tsv_is_never_quoted(capsysbinary):
    write_table({"form": ['t" u m', '"', "a\tb", "a\r\nb\u2028c"], "n": range(4)}, None, "tsv")
    assert capsysbinary.readouterr().out == b'form\tn\nt" u m\t0\n"\t1\na b\t2\na b c\t3\n'


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_the_suffix_compresses(tmp_path, suffix, module):
    write_table({"form": ["вода"]}, path := tmp_path / f"out.{suffix}", "tsv")
    assert module.decompress(path.read_bytes()).decode() == "form\nвода\n"


def test_a_read_only_file_is_not_replaced(file):
    (path := file("old")).chmod(0o444)
    with pytest.raises(InvalidInput, match="read-only"):
        write_table(COLUMNS, path, "tsv")
    assert path.read_text() == "old"


def test_tsv_guards_only_formulas_and_csv_guards_affixes_too(capsysbinary):
    write_table({"form": FORMULAS + AFFIXES}, None, "tsv")
    assert capsysbinary.readouterr().out.decode().split()[1:] == ["'" + f for f in FORMULAS] + AFFIXES
    write_table({"form": ["=SUM(A1)", "-owe", -1]}, None, "csv")
    assert capsysbinary.readouterr().out == b"form\n'=SUM(A1)\n'-owe\n-1\n"


def test_a_failed_write_leaves_the_old_file(file, tmp_path):
    path = file("old")
    with pytest.raises(InvalidInput, match="does not fit"):
        write_table({"form": ["a" * 40_000]}, path, "xlsx")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InvalidInput, match=r"out\.tsv: cannot be written"):
        write_table(COLUMNS, tmp_path / "absent/out.tsv", "tsv")
