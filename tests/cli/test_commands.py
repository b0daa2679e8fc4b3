import io
import json
import subprocess
import sys

import pytest

from tests.support import ENGLISH, EXAMPLES, GERMAN, LABELS, METHODS

LIST, SPANISH, ITALIAN = (EXAMPLES / f"{name}.tsv" for name in ("english-german", "spanish", "italian"))


@pytest.fixture
def cognate_sets(tmp_path):
    """The example list with a row for each word."""
    rows = ["DOCULECT\tCONCEPT\tFORM\tCOGID"]
    for number, (x, y, cognate) in enumerate(zip(ENGLISH, GERMAN, LABELS, strict=True), 1):
        rows += [f"English\t{x}\t{x}\t{number}", f"German\t{x}\t{y}\t{number if cognate else number + 100}"]
    (path := tmp_path / "sets.tsv").write_text("\n".join(rows), encoding="utf-8")
    return path


def test_score(run):
    (row,) = run("score kat hat --method aline").rows
    assert (row["source"], row["score"], row["alignment"]) == ("kat", "0.6471", "k:h a:a t:t")


def test_score_as_json_and_as_a_table(run):
    assert json.loads(run("score kat hat --method aline --format json").out)[0]["score"] == pytest.approx(
        55 / 85, abs=1e-4
    )
    assert {"0.647", "phonetic"} <= set(run("score kat hat --method aline --format table").out.split())


def test_oddities_go_to_standard_error(run):
    result = run("score lu☃o luo --method aline")
    assert len(result.rows) == 1
    assert "☃ (1)" in result.err


@pytest.mark.parametrize("method", METHODS)
def test_rank_list_gives_what_the_sdk_does(run, engine, method):
    expected = engine.rank_word_list(ENGLISH, GERMAN, ENGLISH, method=method, top=10)
    rows = run("rank-list", LIST, "--top 10 --explain --method", method).rows
    assert [(row["source"], row["target"]) for row in rows] == [pair[:2] for pair in expected]
    assert [float(row["score"]) for row in rows] == pytest.approx(expected.scores, abs=1e-4)


def test_rank_list_reads_standard_input(run, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(b"SOURCE,TARGET\ndog,Hund\nhand,Hand\ntree,?\n"))
    )
    result = run("rank-list - --method kondrak")
    assert [row["source"] for row in result.rows] == ["hand", "dog"]
    assert "nothing could be learned" in result.err


def test_languages_and_labels(run, cognate_sets):
    rows = run("rank-list", cognate_sets, "--languages German English --use-labels --method kondrak").rows
    assert {row["source"]: float(row["probability"]) for row in rows} == dict(
        zip(GERMAN, LABELS, strict=True)
    )


@pytest.mark.parametrize(
    ("flags", "count"), [("--top 7", 7), ("--per-source 2", 48), ("--min-score 1000", 0)]
)
@pytest.mark.parametrize("more", ["", "--explain --weights.meaning 3 --evidence phonetic meaning"])
def test_rank_vocabulary(run, flags, count, more):
    result = run("rank-vocabulary", SPANISH, ITALIAN, "--method kondrak", flags, more)
    assert len(result.rows) == count
    assert result.out.startswith("source\ttarget\tscore\tprobability\tsource_gloss\ttarget_gloss")


@pytest.mark.parametrize(
    ("name", "start"), [("o.csv", b"source,target"), ("o.json", b"["), ("o.xlsx", b"PK")]
)
def test_the_outputs_name_sets_its_format(run, tmp_path, name, start):
    assert run("rank-list", LIST, "--method edit --output", name)[:2] == (0, "")
    assert (tmp_path / name).read_bytes().removeprefix(b"\xef\xbb\xbf").startswith(start)


@pytest.mark.parametrize("flags", ["", "--vocabularies", "--use-labels"])
def test_induce(run, cognate_sets, flags):
    rows = run("induce", cognate_sets, "--method kondrak", flags).rows
    (shift,) = [row for row in rows if (row["source"], row["target"]) == ("d", "t")]
    assert shift["examples"].count(" ~ ") == 3


@pytest.mark.parametrize("remote", [False, True])
def test_the_life_of_a_model(run, request, monkeypatch, remote):
    if remote:
        monkeypatch.setenv("WORDKIN_SERVER", request.getfixturevalue("address"))
        monkeypatch.setenv("WORDKIN_MODELS", "unused")
    table = run("induce", LIST, "--method correspondences --save-as en-de").rows
    assert run("models show en-de").rows == table
    expected = run("rank-list", LIST, "--model en-de").rows
    for suffix in ("json", "tsv", "csv", "xlsx"):
        assert run(f"models export en-de {suffix}.{suffix}").code == 0
        assert f"Saved the model {suffix}" in run(f"models import {suffix}.{suffix}").err
        assert run("rank-list", LIST, "--model", suffix).rows == expected
    assert run("models delete en-de").code == 0
    assert [row["name"] for row in run("models list").rows] == ["csv", "json", "tsv", "xlsx"]


def test_a_table_that_a_linguist_wrote(run, tmp_path):
    (tmp_path / "rules.tsv").write_text("SOURCE\tTARGET\nsk\tkk\na\ta\nh\t-\n\tn\n", encoding="utf-8")
    assert run("models import rules.tsv --notation ipa").code == 0
    assert float(run("score ahska akkan --model rules").rows[0]["score"]) == 1
    assert [row["target"] for row in run("models show rules").rows] == ["kk", "a", "-", "n"]


@pytest.mark.parametrize("flags", ["", "--vocabularies"])
def test_train(run, cognate_sets, flags):
    assert "Saved the model fitted" in run("train", cognate_sets, "--save-as fitted", flags).err
    assert float(run("score lomi lumi --model fitted").rows[0]["probability"]) > 0.5


def test_evaluate(run, tmp_path):
    # By edit distance the ranking is cognate, unrelated, unjudged, cognate.
    (tmp_path / "l.csv").write_text(
        "SOURCE,TARGET,LABEL\nabcd,abcd,1\nabcd,abcx,0\nabcd,abxx,\nabcd,axxx,1\n"
    )
    rows = run("evaluate l.csv --methods edit lcsr --plot curve.svg").rows
    assert [list(row.values()) for row in rows] == [
        [method, "0.8333", "0.7879"] for method in ("edit", "lcsr")
    ]
    assert "Precision" in (tmp_path / "curve.svg").read_text()


def test_evaluate_vocabularies(run, cognate_sets):
    kondrak, edit = run("evaluate", cognate_sets, "--vocabularies --methods kondrak edit").rows
    assert float(kondrak["eleven_point"]) > float(edit["eleven_point"])


@pytest.mark.parametrize(
    ("parts", "code", "message"),
    [
        (["rank-list absent.tsv"], 2, "absent.tsv"),
        (["rank-list", LIST, "--languages English Dutch"], 2, "German"),
        (["rank-list", LIST, "--method edit --output absent/o.tsv"], 2, "o.tsv"),
        (["rank-vocabulary", SPANISH, ITALIAN, "--top 1 --per-source 1"], 2, "per_source"),
        (["score a b --method guy"], 2, "needs a model"),
        (["score a b --model absent"], 1, "absent"),
        (["score a b --source-profile absent.tsv"], 2, "absent.tsv"),
        (["evaluate", SPANISH, ITALIAN], 2, "COGID"),
        (["models import absent.json"], 2, "absent.json"),
        (["models delete absent"], 1, "absent"),
    ],
)
def test_an_error_is_one_line(run, parts, code, message):
    result = run(*parts)
    (error,) = [line for line in result.err.splitlines() if ": read as " not in line]
    assert (result.code, result.out) == (code, "")
    assert message in error


@pytest.mark.parametrize(
    "command", ["score", "rank-list", "rank-vocabulary", "induce", "train", "evaluate", "models", "serve"]
)
def test_help(run, command):
    assert command in run("--help").out
    assert f"wordkin {command}" in run(command, "--help").out


def test_the_demo_serves_four_rpcs_and_saves_nothing(models):
    out = subprocess.check_output([sys.executable, EXAMPLES / "demo.py"], text=True)
    for part in (
        "127.0.0.1",
        "ScorePair",
        "RankWordList",
        "RankVocabulary",
        "InduceCorrespondences",
        "d:t",
        "stopped",
    ):
        assert part in out
    assert not models.exists()


def test_a_half_empty_row_of_a_table_is_no_rule(run, tmp_path):
    (tmp_path / "table.tsv").write_text("source\ttarget\tlinks\nt\tz\t3\nTotal\t\t3\n", encoding="utf-8")
    assert "line 3" in run("models import table.tsv").err


def test_the_table_of_an_adaptive_model_is_not_imported_as_another_method(run):
    assert run("induce", LIST, "--save-as first").code == run("models export first table.tsv").code == 0
    assert "only describes adaptive" in run("models import table.tsv").err
    assert run("models import table.tsv --method correspondences").code == 0
