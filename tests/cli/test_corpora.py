"""The commands from raw documents to a clean corpus."""

import gzip
import io
import sys

import pytest

from tests.bitext.test_documents import PARTNERS
from tests.bitext.test_documents import SOURCES as SOURCE_DOCUMENTS
from tests.bitext.test_documents import TARGETS as TARGET_DOCUMENTS
from tests.bitext.test_filtering import SOURCES, TARGETS
from tests.bitext.texts import CORPUS, ENGLISH, SPANISH
from tests.support import EXAMPLES
from wordkin.cli import corpora, main
from wordkin.client.files.corpora import namesakes
from wordkin.client.files.formats.markup import text_of_html


@pytest.fixture
def call(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments, code=0):
        assert main(list(map(str, arguments))) == code
        out, err = capsys.readouterr()
        return out.splitlines(), err

    return call


@pytest.fixture
def write(tmp_path):
    def write(name, lines, encoding="utf-8"):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes("".join(f"{line}\n" for line in lines).encode(encoding, "surrogateescape"))
        return name

    return write


def lines_of(path):
    return (
        (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes())
        .decode()
        .splitlines()
    )


def test_filter_keeps_the_likely_pairs_and_counts_the_rest(call, write, tmp_path, engine, address):
    problems = engine.score_sentences(SOURCES, TARGETS).problems
    kept = [(x, y) for x, y, problem in zip(SOURCES, TARGETS, problems, strict=True) if not problem]
    out, err = call("filter", write("a", SOURCES), write("b", TARGETS), "--parallel", "x.gz", "y")
    assert list(zip(lines_of(tmp_path / "x.gz"), lines_of(tmp_path / "y"), strict=True)) == kept
    assert not out
    assert f"Kept {len(kept)} of 800 pairs." in err
    assert "32 copy" in err
    assert call("filter", "a", "b", "--server", address)[0] == list(map("\t".join, kept))
    assert [row.split("\t")[3] for row in call("filter", "a", "b", "--scores")[0]] == problems


def test_a_stream_of_pairs_with_a_model(call, write, monkeypatch):
    rows = [f"{x}\t{y}\tsite {at}" for at, (x, y) in enumerate(zip(SOURCES, TARGETS, strict=True))]
    call("filter", write("pairs", rows[:600]), "--save-as", "model")
    whole = call("filter", write("later", rows[600:]), "--model", "model")[0]
    assert set(whole) < set(rows[600:])
    assert len(whole) > 150
    monkeypatch.setattr(corpora, "LINES_IN_A_CALL", 30)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(rows[600:]).encode())))
    assert call("filter", "-", "--model", "model")[0] == whole


@pytest.mark.parametrize("command", ["filter", "lexicon"])
def test_a_broken_byte_is_reported_and_an_old_code_page_refused(call, write, command):
    out, err = call(command, write("a", [*SOURCES[:9], "caf\udce9", *SOURCES[10:]]), write("b", TARGETS))
    assert "a, line 10: bytes that are not text" in err
    assert len(out) > 100
    old = write("en", CORPUS[0]), write("es", CORPUS[1], "cp1252")
    assert "--encoding" in call(command, *old, code=2)[1]
    assert call(command, *old, "--encoding", "cp1252")[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a", "short", "--parallel", "x", "y"], "has 2 lines where 8 are needed"),
        (["a", "b", "--parallel", "x", "x"], "same file"),
        (["a", "b", "--parallel", "x", "a"], "same file"),
        (["a", "--parallel", "x", "y"], "no tab"),
        (["a", "b", "--dask", "nowhere"], "needs a --model"),
    ],
)
def test_a_refused_filter_writes_nothing(call, write, tmp_path, arguments, message):
    names = {write("a", CORPUS[0]), write("b", CORPUS[1]), write("short", CORPUS[1][:2])}
    assert message in call("filter", *arguments, code=2)[1]
    assert {path.name for path in tmp_path.iterdir()} - {"models"} == names


def test_folders_of_raw_documents(call, write, tmp_path):
    for folder, documents in (("en", SOURCE_DOCUMENTS), ("xx", TARGET_DOCUMENTS)):
        for at, lines in enumerate(documents):
            write(f"{folder}/part/{at}.txt", [" ".join(lines)])
    write("en/logo.png", ["\udc89PNG\0"])
    out, err = call("align-documents", "en", "xx", "--split", "--parallel", "x", "y", "--format", "pairs")
    assert {tuple(row.split("\t")[:2]) for row in out[1:]} == {
        (f"part/{i}.txt", f"part/{j}.txt") for i, j in PARTNERS
    }
    assert "logo.png" in err
    assert "without a translation: 4" in err
    truth = {pair for i, j in PARTNERS for pair in zip(SOURCE_DOCUMENTS[i], TARGET_DOCUMENTS[j], strict=True)}
    found = set(zip(lines_of(tmp_path / "x"), lines_of(tmp_path / "y"), strict=True))
    assert len(found & truth) > 0.85 * max(len(truth), len(found))  # a number starts no sentence


def test_web_pages_by_their_names(call, write):
    for name, lines in (("en/a.en.html", ENGLISH), ("es/a.es.html", [*SPANISH[:-1], ENGLISH[-1]])):
        write(name, ["<script>var a;</script><p>", *lines, "</p>"])
    header, *rows = (row.split("\t") for row in call("align-documents", "en", "es", "--paired")[0])
    assert header == ["source", "target", "probability", "problem", "source_document", "target_document"]
    assert [row[3] for row in rows] == ["", "", "empty", "", "", "", "", "", "copy"]


def test_two_raw_documents(call, write, tmp_path):
    files = write("en", [" ".join(ENGLISH)]), write("es", [" ".join(SPANISH)])
    assert call("align-sentences", *files, "--split")[0][1].startswith(f"{ENGLISH[0]}\t{SPANISH[0]}\t")
    assert "Left out: 1 empty" in call("align-sentences", *files, "--split", "--parallel", "x", "y")[1]
    assert [lines_of(tmp_path / name) for name in "xy"] == CORPUS


def test_the_text_of_a_page():
    page = "<style>p {}</style><h1>A &amp; B</h1><p>One <b>bo</b>ld\n word.<br>Two.</p>"
    assert text_of_html(page) == "A & B\n\nOne bold word.\n\nTwo."


def test_namesakes():
    sources, targets = (
        ["a.txt", "b.en", "c.1.en.txt", "c.2.en.txt", "d"],
        ["a.txt", "b.de", "c.2.de.txt.gz", "e"],
    )
    assert namesakes(sources, targets) == [
        ("a.txt", "a.txt"),
        ("b.en", "b.de"),
        ("c.2.en.txt", "c.2.de.txt.gz"),
    ]


def test_opusfilter_runs_the_example(call, write, tmp_path, monkeypatch):
    steps = pytest.importorskip("opusfilter.opusfilter")
    monkeypatch.syspath_prepend(EXAMPLES)
    call("filter", write("corpus.src", SOURCES), write("corpus.tgt", TARGETS), "--save-as", "corpus")
    kept = call("filter", "corpus.src", "corpus.tgt", "--model", "corpus")[0]
    steps.OpusFilter(
        pytest.importorskip("yaml").safe_load((EXAMPLES / "opusfilter.yaml").read_text())
    ).execute_steps()
    assert lines_of(tmp_path / "clean.src") == [row.split("\t")[0] for row in kept]
