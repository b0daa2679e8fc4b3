"""`make data`, against small repositories that the tests make."""

import json
import os
import pickle
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from benchmarks import gold, peers
from tools.data import comparative, pairs, texts, vocabularies, word_lists
from tools.data.__main__ import main
from tools.data.build import sole_use
from tools.data.catalog import read_catalog

LIST = """# Wordlist
ID\tDOCULECT\tCONCEPT\tIPA\tTOKENS\tCOGID
1\tEnglish\thand\thand\th a n d\t7
2\tGerman\thand\thant\th a n t\t7
3\tEnglish\tmountain\tmauntin\tm au n t i n\t-9
4\tGerman\tmountain\tberk\tb e r k\t7
"""
LIST_ROWS = [
    "DOCULECT|CONCEPT|FORM|TOKENS|COGID|LOAN",
    "English|hand|hand|h a n d|1|0",
    "German|hand|hant|h a n t|1|0",
    "English|mountain|mauntin|m au n t i n|2|1",
    "German|mountain|berk|b e r k|3|0",
]
TEXT = {
    "bleualign_data/test0.de": "Eins. \nZwei. \n",
    "bleualign_data/test0.fr": "Un, deux. \n",
    "bleualign_data/test0.defr": "[0, 1]:[0]\n",
}
CATALOG = """
["some/lists"]
commit = "{lists}"
licence = "CC0"
credit = "Some One 2020"
sets = [{{ path = "wordlists/test/small.tsv", origin = "small.tsv", convert = "word_lists.lingpy" }}]

["some/texts"]
commit = "{texts}"
licence = "MIT"
files = ["bleualign_data/test*"]
convert = "texts.text_berg"
sets = [{{ path = "sentences/test/small", credit = "Other 2021", options.part = "test" }}]
"""


def write(folder, contents):
    for name, text in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def git(folder, *arguments):
    command = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def commit(folder, contents):
    git(write(folder, contents), "init")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Add data")
    return git(folder, "rev-parse", "HEAD")


def rows(path):
    return path.read_text(encoding="utf-8").replace("\t", "|").splitlines()


@pytest.fixture
def make(tmp_path, monkeypatch):
    """Runs the command in `tmp_path`, from the repositories in `hub` to the folder `data`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    pins = {
        "lists": commit(Path("hub/some/lists"), {"small.tsv": LIST, "large.bin": "not wanted"}),
        "texts": commit(Path("hub/some/texts"), TEXT),
    }
    Path("sources.toml").write_text(CATALOG.format(**pins))
    return lambda *sets: main(["data", "--host", "hub", *sets], Path("sources.toml"))


def test_the_pinned_commit_is_built_as_the_benchmarks_read_it(make):
    commit(Path("hub/some/lists"), {"small.tsv": LIST.replace("hant", "later")})
    make()
    assert rows(Path("data/wordlists/test/small.tsv")) == LIST_ROWS
    assert gold.word_list(Path("data/wordlists/test/small.tsv").resolve(), "English", "German").labels == [
        True,
        False,
    ]
    assert gold.documents(Path("data/sentences/test/small")) == [
        (["Eins.", "Zwei."], ["Un, deux."], [[[0, 1], [0]]])
    ]
    assert rows(Path("data/SOURCES.tsv"))[1].startswith(
        "wordlists/test/small.tsv|Some One 2020|CC0|some/lists|"
    )


def test_only_what_is_asked_for_is_downloaded(make):
    make("wordlists")
    unwanted = git("hub/some/lists", "rev-parse", "HEAD:large.bin")
    assert f"?{unwanted}" in git(
        "data/.downloads/some/lists", "rev-list", "--objects", "--missing=print", "HEAD"
    )
    assert not Path("data/.downloads/some/texts").exists()
    assert len(rows(Path("data/SOURCES.tsv"))) == 2


def test_a_second_run_needs_no_host_and_mends_what_a_killed_one_left(make):
    make()
    shutil.rmtree("hub")
    left = [
        ".downloads/some/lists/.git/index.lock",
        ".downloads/.draft-1/draft",
        "sentences/test/small/old.gold",
    ]
    write(Path("data"), dict.fromkeys([*left, ".downloads/some/lists/small.tsv"], "half"))
    make()
    assert rows(Path("data/wordlists/test/small.tsv")) == LIST_ROWS
    assert not any(Path("data", name).exists() for name in left)


@pytest.mark.parametrize("lost", ["the repository", "a file's content"])
def test_a_failed_download_is_named_and_holds_up_no_other(make, capsys, lost):
    blob = git("hub/some/lists", "rev-parse", "HEAD:small.tsv")
    path = Path("hub/some/lists", "" if lost == "the repository" else f".git/objects/{blob[:2]}/{blob[2:]}")
    path.rename("aside")
    with pytest.raises(SystemExit, match="1 of 2 sets were not built"):
        make()
    assert re.search(r"cannot download \S+/hub/some/lists at \w{7}:\n.", capsys.readouterr().err)
    assert not Path("data/wordlists").exists()
    assert Path("data/sentences/test/small/test0.gold").exists()
    Path("aside").rename(path)
    make()
    assert rows(Path("data/wordlists/test/small.tsv")) == LIST_ROWS


def test_a_file_that_the_commit_lacks_is_named(make, capsys):
    write(Path(), {"sources.toml": Path("sources.toml").read_text().replace('"small.tsv"', '"other.tsv"')})
    with pytest.raises(SystemExit):
        make("wordlists")
    assert "has no other.tsv" in capsys.readouterr().err


def test_a_set_that_cannot_be_read_is_named_and_holds_up_no_other(make, capsys):
    good = git("hub/some/lists", "rev-parse", "HEAD")
    empty = commit(Path("hub/some/lists"), {"small.tsv": ""})
    write(Path(), {"sources.toml": Path("sources.toml").read_text().replace(good, empty)})
    with pytest.raises(SystemExit, match="1 of 2 sets were not built"):
        make()
    assert "cannot build wordlists/test/small.tsv" in capsys.readouterr().err
    assert [row.split("|")[0] for row in rows(Path("data/SOURCES.tsv"))] == ["SET", "sentences/test/small"]


def test_a_set_is_never_half_written(make, monkeypatch, capsys):
    def fail_midway(folder, path, part):
        write(path, {"test0.src": "half"})
        raise OSError("the disk is full")

    def attempt():
        with monkeypatch.context() as patch, pytest.raises(SystemExit, match="1 of 1 sets"):
            patch.setattr(texts, "text_berg", fail_midway)
            make("sentences")
        assert "the disk is full" in capsys.readouterr().err

    attempt()
    assert not Path("data/sentences").exists()
    make("sentences")
    attempt()
    assert rows(Path("data/sentences/test/small/test0.src")) == ["Eins.", "Zwei."]


def test_an_unknown_set_and_a_second_run_at_once_are_refused(make, capsys):
    with pytest.raises(SystemExit):
        make("words")
    assert "The folders are: sentences, wordlists" in capsys.readouterr().err
    with sole_use(Path("data")), pytest.raises(SystemExit, match="another run"):
        make()


def test_every_set_is_pinned_and_documented():
    sets, manual = read_catalog(), (Path(__file__).parents[2] / "docs/data.md").read_text(encoding="utf-8")
    assert len({one.path for one in sets}) == len(sets)
    for one in sets:
        assert re.fullmatch("[0-9a-f]{40}", one.source.commit)
        assert one.source.repository in manual


def test_kesslers_links_are_made_transitive(tmp_path):
    entries = "".join(
        f'<{tag} ORTH="{tag}" LOAN="{loan}" COGN_PROB="{links}"><WORD PHON="a b"/><STEM PHON="a"/></{tag}>'
        for tag, loan, links in [
            ("ALB", "no", ""),
            ("ENG", "yes", "fre"),
            ("FRE", "no", ""),
            ("LAT", "no", "fre"),
        ]
    )
    write(tmp_path, {"in": f'<COMPARANDA><CONCEPT ID="all"><NOTE/>{entries}</CONCEPT></COMPARANDA>'})
    word_lists.kessler(tmp_path / "in", tmp_path / "out", "STEM")
    assert rows(tmp_path / "out")[1:] == [
        "Albanian|all|a|a|1|0|ALB",
        "English|all|a|a|2|1|ENG",
        "French|all|a|a|2|0|FRE",
        "Latin|all|a|a|2|0|LAT",
    ]


def test_the_dictionary_keeps_distinct_single_words(tmp_path):
    lines = ["BG Word;RU Word", "Рим;Рим", "рим;рим", "явявам се;являться", "по-силен;вящий", "абат;аббат"]
    (tmp_path / "in").write_text("\n".join(lines), encoding="cp1251")
    pairs.bulgarian_russian(tmp_path / "in", tmp_path / "out")
    assert rows(tmp_path / "out")[1:] == ["рим|рим|1", "абат|аббат|1"]


def test_senses_are_merged_and_homonyms_are_not(tmp_path):
    entries = [("atim", "n", "dog"), ("atim", "n", "horse"), ("atim", "v", "he follows"), ("awa", "NIL", "?")]
    cree = "".join(
        f"<entry><form>{a}</form><pos>{b}</pos><def><en>{c}</en></def></entry>" for a, b, c in entries
    )
    write(tmp_path, {f"{name}.xml": "<lexicon/>" for name in ("fox", "meno", "oji")})
    write(
        tmp_path,
        {"cree.xml": f"<lexicon>{cree}</lexicon>", "GoldSetsAlgonquian.txt": "Set Number 5\nC\tatim\tdog\n"},
    )
    vocabularies.algonquian(tmp_path, tmp_path / "out")
    assert rows(tmp_path / "out")[1:] == ["Cree|atim|dog; horse|1|n", "Cree|atim|he follows|0|v"]


def test_a_proto_form_lists_the_runs_that_test_it(tmp_path):
    tested = json.dumps([[4, ["p", "a"], [["f", "a"]], ["North"]]])
    folder = write(
        tmp_path / "Karen", {f"test-{run}.json": tested if run in (2, 10) else "[]" for run in range(1, 101)}
    )
    comparative.protoforms(folder, tmp_path / "out")
    assert rows(tmp_path / "out")[1:] == ["4|North|f a|0|", "4|ProtoKaren|p a|1|2 10"]


def test_a_pickle_may_hold_only_plain_data(tmp_path):
    (tmp_path / "train.pickle").write_bytes(pickle.dumps(Path("a")))
    with pytest.raises(pickle.UnpicklingError, match="not plain data"):
        comparative.wikihan(tmp_path, tmp_path / "out")


def test_a_benchmark_skips_a_missing_set_with_a_word(tmp_path, capsys):
    with gold.skipping_missing():
        gold.test_lists(tmp_path, "huon")
    assert capsys.readouterr().err == f"Skipped: {tmp_path}/wordlists/test/huon.tsv is missing.\n"


def test_edit_distance_as_a_peer():
    # By similarity: a cognate (1), a chance pair (1/2), a cognate (0).
    words = gold.WordList(["ab", "ab", "ab"], ["ab", "ax", "xy"], ["a", "b", "c"], [True, False, True], None)
    assert peers.edit_precision(words) == pytest.approx((1 + 2 / 3) / 2)
