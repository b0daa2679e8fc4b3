"""The programs that our files are for open them."""

import re
import shutil
import subprocess
from collections import defaultdict
from importlib.resources import files

import pytest

from tests.support import EXAMPLES

# In each, the words for stone are two sets: that of English and German, and that of `kuppu`.
ROWS = 'en|stone|stone\nde|stone|stein\nxx|stone|k"uppu\n'
TABLES = {
    "no ids": "DOCULECT|CONCEPT|FORM\n" + ROWS,
    "other names": "Variety|Meaning|Form\n" + ROWS,
    "two names for one kind": "Doculect|Concept|Form|Language|Gloss\n" + ROWS.replace("\n", "|a|b\n"),
    "ids that are no numbers": "ID|TAXON|GLOSS|FORM\n" + re.sub(r"(?m)^(\w+)", r"\1-1|\1", ROWS),
    "one id for all, last": "DOCULECT|CONCEPT|FORM|ID\n" + ROWS.replace("\n", "|5\n"),
    "synonyms": 'DOCULECT|CONCEPT|FORM\nen|stone|stone, k"uppu\nde|stone|stein\n',
    "a column for each language": 'CONCEPT|English|German|Other\nstone|stone|stein|k"uppu\n',
    "a row for each language": 'Language|stone\nen|stone\nde|stein\nxx|k"uppu\n',
    "a note of two lines": 'DOCULECT,CONCEPT,FORM,,NOTE\nen,stone,stone,x,"a\nb\u2028c|d"\n'
    'de,stone,stein,,\nxx,stone,"k""uppu",,\n',
}
SETS = {("stone", frozenset({"stone", "stein"})), ("stone", frozenset({'k"uppu'}))}


@pytest.fixture(params=[*TABLES, "CLDF"])
def sets_tsv(request, run, write, tmp_path):
    source = write(TABLES.get(request.param, TABLES["no ids"]))
    if request.param == "CLDF":
        assert run("cognate-sets", source, "--format cldf --output data").code == 0
        source = tmp_path / "data"
    layout = "--layout language-rows" if request.param == "a row for each language" else ""
    result = run("cognate-sets", source, layout, "--output sets.tsv")
    assert result.code == 0, result.err
    return tmp_path / "sets.tsv"


@pytest.fixture
def edictor(browser):
    """Open a file in EDICTOR's page as a user does, which must bring no error and no alert."""
    app = files(pytest.importorskip("edictor")) / "app/edictor.html"
    page, trouble = browser.new_page(offline=True), []
    page.goto(app.as_uri())
    page.click(
        ".fake_alert .okbutton"
    )  # With no server behind it, the page says that it has no remote files.
    page.on("pageerror", lambda error: trouble.append(error))

    def open_file(path):
        page.set_input_files("#file", path)
        page.wait_for_function("STORE !== ''")
        page.evaluate("showWLS(1)")
        assert (trouble, page.locator(".fake_alert").all_inner_texts()) == ([], [])
        return page

    yield open_file
    page.close()


def test_lingpy_finds_the_sets(sets_tsv):
    words = pytest.importorskip("lingpy").Wordlist(str(sets_tsv))
    found = defaultdict(set)
    for at in words:
        found[words[at, "concept"], words[at, "wordkinid"]].add(words[at, "form"])
    assert {(concept, frozenset(forms)) for (concept, _), forms in found.items()} == SETS
    assert {"de", "German"} & set(words.cols)


def test_edictor_finds_the_sets(edictor, sets_tsv):
    page = edictor(sets_tsv)
    page.evaluate("resetFormat('WORDKINID')")
    words, concept = page.evaluate("WLS"), page.evaluate("CFG._cidx")
    form = words["header"].index("FORM")
    found = {
        (words[ids[0]][concept], frozenset(words[at][form] for at in ids)) for ids in words["etyma"].values()
    }
    assert found == SETS
    assert {"de", "German"} & set(words["taxa"])


def test_asjp_segments_and_settings_reach_both(edictor, run, write, tmp_path):
    source = write('ID|DOCULECT|CONCEPT|TOKENS\n1|a|s|t" u m\n2|b|s|t u m\n#@preview=25\n')
    assert run("cognate-sets", source, "--notation asjp --output sets.tsv").code == 0
    page = edictor(tmp_path / "sets.tsv")
    assert page.evaluate("[WLS[1][CFG._segments], String(CFG.preview)]") == ['t" u m', "25"]
    assert list(pytest.importorskip("lingpy").Wordlist("sets.tsv")[1, "tokens"]) == ['t"', "u", "m"]


def test_a_file_that_edictor_saved_goes_back_to_it(edictor, run, write, tmp_path):
    page = edictor(EXAMPLES / "europe.tsv")
    page.evaluate("refreshFile()")
    (tmp_path / "saved.tsv").write_text(saved := page.evaluate("STORE"), encoding="utf-8")
    assert run("cognate-sets saved.tsv --output sets.tsv").code == 0
    ours = (tmp_path / "sets.tsv").read_text(encoding="utf-8")
    assert re.findall(r"#@.*\S", ours) == re.findall(r"#@.*\S", saved) != []
    assert edictor(tmp_path / "sets.tsv").evaluate("WLS.rows.length") == 96


# Names that NEXUS or one of its readers would stumble over, and names that then come out alike.
AWKWARD = """DOCULECT|CONCEPT|FORM
Ka'apor [old]|all|tuma
Ka'apor [old]|end|pirko
end|all|tumo
end|end|selan
Ку|all|wiski
Ku|all|tuma
Ku|end|pirku
12|end|selan
12|to fly (v.); 'x|nabu
"""
MATRIX = {
    "Ka_apor_old": "1010?",
    "language_end": "1001?",
    "Ku_2": "01???",
    "Ku": "1010?",
    "language_12": "??011",
}
CHARSETS = {"meaning_all": [0, 1], "meaning_end": [2, 3], "to_fly_v_x": [4]}


@pytest.fixture
def nexus(run, write):
    result = run("cognate-sets", write(AWKWARD), "--output sets.nex")
    assert result.code == 0
    assert "Ku_2 for Ку" in result.err
    return "sets.nex"


def output_of(program, *arguments, commands=""):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    done = subprocess.run([program, *arguments], input=commands, capture_output=True, text=True, timeout=60)
    assert (done.returncode, re.findall(r"(?i).*error.*", done.stdout + done.stderr)) == (0, [])
    return done.stdout


def test_dendropy_reads_the_matrix(nexus):
    (matrix,) = (
        pytest.importorskip("dendropy")
        .DataSet.get(path=nexus, schema="nexus", preserve_underscores=True)
        .char_matrices
    )
    assert {taxon.label: str(states) for taxon, states in matrix.items()} == MATRIX
    assert {name: sorted(subset) for name, subset in matrix.character_subsets.items()} == CHARSETS


def test_mrbayes_runs_on_the_meanings_as_partitions(nexus):
    commands = [
        f"execute {nexus}",
        "showmatrix",
        f"partition meanings = 3: {', '.join(CHARSETS)}",
        "set partition=meanings autoclose=yes",
        "mcmc ngen=10 nruns=1 nchains=1",
        "quit",
    ]
    out = output_of("mb", commands=";\n".join(commands) + ";\n")
    assert "Analysis completed" in out
    assert all(re.search(rf"{taxon} +{re.escape(states)}", out) for taxon, states in MATRIX.items())


def test_iqtree_reads_the_matrix_and_its_charsets(nexus, run, write):
    search = "-m", "JC2", "-n", "0"
    assert "5 sequences with 5 columns" in output_of("iqtree2", "-s", nexus, *search)
    # It refuses a partition that does not vary, such as the last one above.
    assert run("cognate-sets", write(AWKWARD + "Ku|to fly (v.); 'x|wiski\n"), "--output varied.nex").code == 0
    assert "3 partitions" in output_of("iqtree2", "-s", "varied.nex", "-p", "varied.nex", *search)
