"""No input is written over, and no output is lost or half-written."""

import gc
import gzip
import io
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support import EXAMPLES
from wordkin.cli import main

resource = pytest.importorskip("resource")

LIST, EUROPE = EXAMPLES / "english-german.tsv", EXAMPLES / "europe.tsv"
PAIRS = "SOURCE|TARGET|LABEL\nsala|salo|1\nkeru|tomi|0\n"
WORDKIN = [sys.executable, "-m", "wordkin.cli"]


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def refused(run, tmp_path):
    """Run a command that must stop with one line and change nothing. Gives that line."""

    def refused(*command, code=2):
        before = contents(tmp_path)
        result = run(*command)
        assert (result.code, result.out, contents(tmp_path)) == (code, "", before)
        # Before any work, there is not even a note on the input.
        assert result.err.count("\n") == 1 or code == 1
        return result.err.splitlines()[-1]

    return refused


@pytest.mark.parametrize(
    "command",
    [
        "rank-list words.tsv --output",
        "rank-list words.tsv --report",
        "rank-vocabulary other.tsv words.tsv --output",
        "induce words.tsv --report",
        "evaluate words.tsv --plot",
        "cognate-sets words.tsv --output",
        "align-sentences other.tsv words.tsv --output",
        "lexicon words.tsv other.tsv --output",
        "score a b --target-profile words.tsv --output",
    ],
)
def test_an_input_is_not_written_over_under_any_name(refused, write, tmp_path, command):
    path = write(PAIRS)
    write(PAIRS, "other.tsv")
    (tmp_path / "soft").symlink_to(path)
    (tmp_path / "hard").hardlink_to(path)
    (tmp_path / "here").symlink_to(tmp_path)
    for name in (path, "./words.tsv", "soft", "hard", "here/words.tsv"):
        assert "same file as the input words.tsv" in refused(command, name)


def test_nor_is_the_file_behind_standard_input(refused, write, monkeypatch):
    with write(PAIRS).open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert "same file as standard input" in refused("rank-list - --output words.tsv")


def test_nor_is_an_input_appended_to(refused, write, monkeypatch):
    with write(PAIRS).open("a") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        assert "standard output is the same file as the input" in refused("rank-list words.tsv")


def test_nor_a_saved_model(run, refused):
    assert run("induce", LIST, "--save-as mine").code == 0
    assert "same file" in refused("models export mine models/mine.json")
    assert "same file" in refused("score a b --model mine --output models/mine.json")


def test_nor_a_file_of_a_cldf_data_set(run, refused, write, tmp_path):
    assert run("cognate-sets", EUROPE, "--format cldf --output data").code == 0
    write("Ours.", "data/README.md")
    (tmp_path / "hard").hardlink_to("data/forms.csv")
    for source in ("data", "data/Wordlist-metadata.json"):
        for name in ("data/languages.csv", "data/Wordlist-metadata.json", "hard"):
            assert "same file" in refused("cognate-sets", source, "--output", name)
    assert "a file of the input data" in refused("cognate-sets data --report data/README.md")
    assert run("cognate-sets data --output data/sets.tsv").code == 0


def test_two_outputs_are_two_files(run, refused, tmp_path):
    (tmp_path / "link").symlink_to("out")
    assert "same file as --output out" in refused("rank-list", LIST, "--output out --report link")
    cldf = ("cognate-sets", EUROPE, "--format cldf --output data --report")
    assert run(*cldf, "data/page.html").code == 0
    (tmp_path / "empty").mkdir()
    assert "data set" in refused(
        "cognate-sets", EUROPE, "--format cldf --output empty --report empty/forms.csv"
    )
    assert run("rank-list", LIST, "--output", os.devnull, "--report", os.devnull).code == 0


@pytest.mark.parametrize(
    "command", ["rank-list words.tsv --output", "evaluate words.tsv --plot", "models export absent"]
)
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("kept.png", "read-only"),
        ("absent/out.png", "No such file"),
        ("words.tsv/out.png", "Not a directory"),
        ("loop", "symbolic links"),
        (".", "is a folder"),
    ],
)
def test_an_unwritable_place_is_refused_before_any_work(refused, write, tmp_path, command, name, cause):
    write(PAIRS)
    write("old", "kept.png").chmod(0o444)
    (tmp_path / "loop").symlink_to("loop")
    assert cause in refused(command, name)


@contextmanager
def room_for(size):
    """As on a full disk, a file cannot grow beyond some bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize(
    ("command", "name"),
    [
        (("cognate-sets", EUROPE, "--output"), "out.tsv"),
        (("cognate-sets", EUROPE, "--output"), "out.tsv.gz"),
        (("cognate-sets", EUROPE, "--output"), "out.xlsx"),
        (("score a b --output",), "out.xlsx"),
        (("rank-list", LIST, "--report"), "out.html"),
        (("evaluate", LIST, "--method edit --output", os.devnull, "--plot"), "out.png"),
        (("evaluate", LIST, "--method edit --output", os.devnull, "--plot"), "out.pdf"),
    ],
)
def test_a_full_disk_leaves_the_old_file(run, refused, command, name):
    assert run(*command, name).code == 0
    with room_for(500):
        assert refused(*command, name, code=1) == f"wordkin: {name}: cannot be written: File too large."
    gc.collect()  # What a library left open must not complain later.


@pytest.mark.parametrize("folder", ["new/deep", "empty"])
def test_a_full_disk_leaves_no_half_folder(run, refused, tmp_path, folder):
    assert run("cognate-sets", EUROPE, "--format cldf --output whole").code == 0
    (tmp_path / "empty").mkdir()
    with room_for(500):
        assert "too large" in refused("cognate-sets", EUROPE, "--format cldf --output", folder, code=1)


@pytest.mark.parametrize("format", ["tsv", "table"])
@pytest.mark.parametrize("buffering", [-1, 0], ids=["buffered", "PYTHONUNBUFFERED"])
def test_a_full_disk_behind_standard_output(run, tmp_path, monkeypatch, format, buffering):
    command = "cognate-sets", EUROPE, "--format", format
    assert run(*command).code == 0
    file = io.TextIOWrapper((tmp_path / "out").open("wb", buffering), "utf-8", write_through=True)
    with file, monkeypatch.context() as patch, room_for(500):
        patch.setattr(sys, "stdout", file)
        result = run(*command)
    assert (result.code, (tmp_path / "out").read_text()) == (1, "")
    assert result.err.endswith("wordkin: standard output: cannot be written: File too large.\n")


@pytest.mark.parametrize(
    "command",
    [
        ["cognate-sets", EUROPE, "--report"],
        ["induce", LIST, "--format", "table", "--report"],
        ["evaluate", LIST, "--method", "edit", "--output", "/dev/stdout", "--plot"],
    ],
)
def test_files_are_written_though_nobody_reads_the_pipe(tmp_path, command):
    reader, writer = os.pipe()
    os.close(reader)
    code = subprocess.call([*WORDKIN, *command, tmp_path / "out.svg"], stdout=writer, stderr=writer)
    os.close(writer)
    assert code == 0
    assert (tmp_path / "out.svg").read_text(encoding="utf-8").rstrip().endswith(("</html>", "</svg>"))


def test_messages_stay_out_of_the_table_when_standard_error_is_closed(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", None)
        assert [row["source"] for row in run("score lu☃o luo").rows] == ["lu☃o"]


def test_dev_stdout_appends_where_the_shell_does(write):
    with write("earlier\n", "log").open("a") as log:
        subprocess.check_call([*WORDKIN, "score", "a", "b", "--output", "/dev/stdout"], stdout=log)
    assert Path(log.name).read_text().startswith("earlier\nsource\t")


def test_the_name_inside_a_compressed_one_sets_the_format(run, tmp_path):
    assert run("score kat hat --output out.json.gz").code == 0
    assert json.loads(gzip.decompress((tmp_path / "out.json.gz").read_bytes()))[0]["source"] == "kat"


@pytest.mark.parametrize("name", ["mine.tsv.gz", "mine.json.xz", "mine.xlsx.bz2"])
def test_a_compressed_model_comes_back(run, name):
    table = run("induce", LIST, "--method correspondences --save-as first").rows
    assert run("models export first", name).code == run("models import", name).code == 0
    assert run("models show mine").rows == table


def test_escapes_in_errors_are_shown_as_text(run, write, capsys):
    result = run("rank-list", write("DOCULECT|CONCEPT|FORM\n\x1b[2Jen\x9b|s|stone\n"))
    assert (result.code, "\x1b" in result.err) == (2, False)
    assert r"\x1b[2Jen\x9b" in result.err
    with pytest.raises(SystemExit):
        main(["score", "a", "b", "--method", "\x1b[2J"])
    assert r"\x1b[2J" in capsys.readouterr().err


class OldConsole(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.mark.parametrize("format", ["table", "tsv"])
def test_an_old_console_shows_what_it_lacks_as_escapes(monkeypatch, format):
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setattr(sys, "stdout", console := OldConsole(io.BytesIO(), "cp1252"))
    assert main(["score", "да", "dé\x1b[2J", "--format", format]) == 0
    shown = console.buffer.getvalue().decode("cp1252")
    assert r"\u0434\u0430" in shown
    assert r"dé\x1b[2J" in shown


@pytest.mark.parametrize("name", ["out.ods", "out.XLS", "out.parquet.gz"])
def test_a_format_that_cannot_be_written_is_refused(run, refused, name):
    assert "cannot be written" in refused(f"score kat hat --output {name}")
    assert run(f"score kat hat --output {name} --format tsv").code == 0
