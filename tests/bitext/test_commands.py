"""The commands and the examples over running text."""

import os
import re
import runpy
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from nltk.translate import gale_church

from tests.bitext.texts import BEADS, CORPUS, ENGLISH, FILES, SPANISH
from tests.support import EXAMPLES
from wordkin.cli import main

LINES = {
    "hunalign": "{1} @ {0}",
    "eflomal": r"LEX\t{0}\t{1}\t\d(\.\d+)?",
    "fast_align": r"{0} \|\|\| {1}",
    "muse": "{0} {1}",
    "moses": r"{1} {0} [01]\.\d{{7}}",
}


@pytest.fixture
def run(capsys):
    def run(*arguments, code=0):
        assert main(list(map(str, arguments))) == code
        out, err = capsys.readouterr()
        return err if code else out.splitlines()

    return run


@pytest.fixture
def corpus(tmp_path):
    paths = tmp_path / "source.txt", tmp_path / "target.txt"
    for path, lines in zip(paths, CORPUS, strict=True):
        path.write_text("".join(re.sub("([.,])", r" \1", line) + "\n" for line in lines), encoding="utf-8")
    return paths


@pytest.fixture
def example(monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / name), run_name="__main__")
        return capsys.readouterr().out.splitlines()

    return run


def test_beads_are_the_default(run, address):
    expected = [f"{source}:{target}" for source, target in BEADS]
    assert run("align-sentences", *FILES) == run("align-sentences", *FILES, "--server", address) == expected


def test_aligned_text(run):
    header, *rows = (line.split("\t") for line in run("align-sentences", *FILES, "--format", "tsv"))
    assert header == ["source", "target", "probability"]
    assert rows[2][:2] == [ENGLISH[2], ""]
    assert rows[6][:2] == [ENGLISH[6], "Los estudiantes protestaron. La policía cerró el teatro."]


def test_running_text_is_verbatim_in_tsv_and_guarded_in_csv(run, tmp_path):
    lines = [
        '"Wait," said Olga in 1987.',
        "=B2*12 gives  the total.",
        "@olga & 45 more",
        "«\xa0Non\xa0» 300\t7",
    ]
    (path := tmp_path / "text").write_text("\n".join(lines), encoding="utf-8")
    rows = [line.split("\t") for line in run("align-sentences", path, path, "--format", "tsv")[1:]]
    assert [row[0] for row in rows] == [line.replace("\t", " ") for line in lines]
    assert run("align-sentences", path, path, "--format", "csv")[2].startswith("'=B2*12")


def test_chinese_sentences_are_joined_with_no_space(run, tmp_path):
    english = ["Olga came in 1987, and Ivan left in 1991.", "Boris has 45 books.", "Nina has 300 stamps."]
    chinese = ["Olga 于1987年到来。", "Ivan 于1991年离开。", "Boris 有45本书。", "Nina 有300张邮票。"]
    for name, lines in (("en", english), ("zh", chinese)):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
    first = run("align-sentences", tmp_path / "en", tmp_path / "zh", "--format", "tsv")[1]
    assert first.split("\t")[1] == "Olga 于1987年到来。Ivan 于1991年离开。"


def test_doubtful_beads_can_be_left_out(run, engine):
    chances = engine.align_sentences(ENGLISH, SPANISH).probabilities.tolist()
    least = sum(sorted(chances)[3:5]) / 2
    sure = [f"{x}:{y}" for (x, y), chance in zip(BEADS, chances, strict=True) if chance > least]
    assert len(sure) == 5
    assert run("align-sentences", *FILES, "--min-probability", least) == sure
    assert "from 0 to 1" in run("align-sentences", *FILES, "--min-probability", 90, code=2)


def test_tmx_by_the_name_of_the_output(run, tmp_path):
    run("align-sentences", *FILES, "--output", (path := tmp_path / "a.tmx"), "--languages", "en", "es")
    units = [tuple(seg.text for seg in unit.iter("seg")) for unit in ElementTree.parse(path).iter("tu")]
    assert units == list(zip(*CORPUS, strict=True))


def test_a_lexicon_as_a_table_and_a_model(run, corpus):
    header, *rows = (line.split("\t") for line in run("lexicon", *corpus, "--save-as", "en-es"))
    assert header == ["source", "target", "probability", "count"]
    assert ("family", "familia", "2") in [(x, y, count) for x, y, _, count in rows]
    assert any("en-es" in line for line in run("models", "list"))


@pytest.mark.parametrize("format", LINES)
def test_the_formats_of_other_tools(run, corpus, tmp_path, format):
    vocabularies = tmp_path / "en.txt", tmp_path / "es.txt"
    vocabularies[0].write_text("family\npresident\ndog\n")
    vocabularies[1].write_text("perro\npresidente\nfamilia\n")
    for lines in (
        run("lexicon", *corpus, "--format", format),
        run("rank-vocabulary", *vocabularies, "--format", format),
    ):
        assert all(re.fullmatch(LINES[format].format(r"\w+", r"\w+"), line) for line in lines), lines
        assert any(re.fullmatch(LINES[format].format("family", "familia"), line) for line in lines)


@pytest.mark.parametrize("command", ["align-sentences", "lexicon"])
def test_a_missing_file_is_named(run, tmp_path, address, command):
    assert "none.txt: cannot be read" in run(
        command, FILES[0], tmp_path / "none.txt", "--server", address, code=2
    )


def test_cognates_mend_gale_church(example):
    right = [(i, j) for source, target in BEADS for i in source for j in target]
    assert not set(right) <= set(
        gale_church.align_blocks(*(list(map(len, side)) for side in (ENGLISH, SPANISH)))
    )
    found = [tuple(map(int, line.split())) for line in example("gale_church.py", *FILES)]
    # Gale and Church's costs make a line with no translation join a neighbour.
    assert [pair for pair in found if pair[0] != 2] == right


def test_priors_for_eflomal(example, corpus, tmp_path):
    example("eflomal_priors.py", *corpus, path := tmp_path / "priors")
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    assert all(kind == "LEX" and 0.5 <= float(count) <= 5 for kind, _, _, count in rows)
    assert ["LEX", "family", "familia"] in [row[:3] for row in rows]


def test_eflomal_takes_the_priors(example, corpus, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    if not shutil.which("eflomal-align"):
        pytest.skip("eflomal is not installed")
    example("eflomal_priors.py", *corpus, tmp_path / "priors", "--links", path := tmp_path / "links")
    links = path.read_text().splitlines()
    assert len(links) == len(CORPUS[0])
    assert all(re.fullmatch(r"\d+-\d+", link) for line in links for link in line.split())
