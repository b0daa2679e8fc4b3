"""The flags that say how input is read, on every command that has input."""

import gzip

import pytest

from tests.support import ENGLISH, GERMAN, LABELS
from wordkin.client.files import read_entries

COMMANDS = [
    "rank-list --method edit",
    "rank-vocabulary --method edit",
    "induce --method correspondences",
    "train",
    "evaluate --method edit",
    "evaluate --sets",
    "cognate-sets",
]


def write(folder, text, name="words.tsv", encoding="utf-8"):
    (path := folder / name).write_bytes(text.replace("|", "\t").encode(encoding))
    return path


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_takes_every_flag(run, tmp_path, command):
    rows = ["Idioma|Acepción|Voz|Raíz|Apunte"]
    for number, (x, y, cognate) in enumerate(zip(ENGLISH, GERMAN, LABELS, strict=True), 1):
        rows += [f"en|{x}|{x}|{number}|", f"de|{x}|{y}|{number if cognate else number + 100}|"]
    path = write(tmp_path, "\n".join(rows), encoding="cp1252")
    flags = "--encoding cp1252 --layout word-rows --meanings Acepción --column Voz --labels Raíz"
    result = run(command, path, flags)
    assert result.code == 0, result.err
    assert [line for line in result.err.splitlines() if "read as" in line] == [
        f"{path}: read as a row for each word; words from Voz (spelling); languages from Idioma; "
        "meanings from Acepción; sets in Raíz; not read: Apunte"
    ]


@pytest.mark.parametrize(
    ("flags", "kept"), [("--use-labels", ["4", "9", "4"]), ("--labels COGID", ["7", "7", "8"])]
)
def test_corrections_to_the_sets_are_kept(run, tmp_path, flags, kept):
    rows = "en|two|two|7|4\nnl|two|twee|7|9\nhy|two|erku|8|4\n"
    path = write(tmp_path, "DOCULECT|CONCEPT|FORM|COGID|WORDKINID\n" + rows)
    assert [row["WORDKINID2"] for row in run("cognate-sets", path, flags).rows] == kept


def test_sets_are_measured_against_the_experts_and_not_against_themselves(run, tmp_path):
    path = write(tmp_path, "DOCULECT|CONCEPT|FORM|COGID|WORDKINID\nen|m|stone|1|1\nde|m|stone|2|1\n")
    assert run("evaluate --sets", path).rows[0]["precision"] == "0.5000"


def test_ids_that_only_look_alike_stay_apart(run, tmp_path):
    rows = "1,a,p,pulu,4\n2,b,p,pulu,004\n3,c,p,pulu,0\n"
    path = write(tmp_path, "ID,Language_ID,Parameter_ID,Form,Cognateset_ID\n" + rows, "forms.csv")
    assert [row["WORDKINID"] for row in run("cognate-sets --use-labels", path).rows] == ["4", "5", "6"]


def test_labels_stop_only_the_run_that_uses_them(run, tmp_path):
    path = write(tmp_path, "SOURCE|TARGET|Cognate\npulu|polo|no\nnami|sor|perhaps\n")
    assert len(run("rank-list", path).rows) == 2
    assert "line 3: the label 'perhaps'" in run("rank-list --use-labels", path).err


def test_cognate_sets_name_the_lines_with_no_meaning(run, tmp_path):
    path = write(tmp_path, "DOCULECT|CONCEPT|FORM\nA|ash|pulu\nB|ash|polo\nA||nami\n")
    assert "words skipped for want of a meaning: 1 (line 4)" in run("cognate-sets", path).err
    assert "--meanings COLUMN" in run("cognate-sets", write(tmp_path, "English|Teke|Tiki\na|b|c\n")).err


def test_spelling_among_transcriptions_is_not_read_as_ipa(run, tmp_path):
    # In spelling ts is two letters, and in IPA one sound.
    path = write(tmp_path, "DOCULECT|CONCEPT|FORM|IPA\nA|m|tsa|\nB|m|ca|tsa\n")
    assert float(run("rank-list --method edit", path).rows[0]["score"]) < 1
    assert float(run("rank-list --method edit --notation ipa", path).rows[0]["score"]) == 1


def test_a_models_notation_decides_what_a_word_is(run, tmp_path):
    assert run("models import --notation symbols", write(tmp_path, "SOURCE|TARGET\n1|2\n", "m.tsv")).code == 0
    assert len(run("rank-list --model m", write(tmp_path, "SOURCE|TARGET\n11|22\n1*|2\n")).rows) == 2


def test_a_compressed_table_of_correspondences_in_a_code_page(run, tmp_path):
    (tmp_path / "rules.csv.gz").write_bytes(gzip.compress("SOURCE,TARGET,Why\nñ,n,\n".encode("cp1252")))
    result = run("models import rules.csv.gz --encoding cp1252")
    assert "correspondences from SOURCE to TARGET; not read: Why" in result.err
    assert run("models show rules").rows[0]["source"] == "ñ"


def test_a_profile_has_an_encoding_of_its_own(run, tmp_path):
    profile = write(tmp_path, "Grapheme|IPA\nж|k\n", encoding="cp1251")
    assert "--profile-encoding" in run("score жa ka --source-profile", profile).err
    result = run("score жa ka --method edit --profile-encoding cp1251 --source-profile", profile)
    assert float(result.rows[0]["score"]) == 1


@pytest.mark.parametrize(("links", "message"), [("2,500", "ambiguous"), ("many", "not a number")])
def test_a_faulty_count_of_links_is_named(run, tmp_path, links, message):
    result = run("models import", write(tmp_path, f"SOURCE|TARGET|LINKS\nt|z|{links}\n"))
    assert "line 2" in result.err
    assert message in result.err


@pytest.mark.parametrize(
    ("columns", "rows", "summary"),
    [("FORM", "A|m|tsa\nB|m|ca", "FORM (ipa)"), ("FORM|IPA", "A|m|tsa|\nB|m|ca|ka", "FORM (spelling), IPA")],
)
def test_the_summary_names_the_notation_that_a_model_sets(run, tmp_path, columns, rows, summary):
    assert run("models import --notation ipa", write(tmp_path, "SOURCE|TARGET\nt|k\n", "m.tsv")).code == 0
    assert summary in run("rank-list --model m", write(tmp_path, f"DOCULECT|CONCEPT|{columns}\n{rows}")).err


def test_a_profile_is_read_once_and_says_how(run, tmp_path):
    profile = write(tmp_path, "Grapheme|IPA|Example\nsh|ʃ|she\n", "profile.tsv")
    words = write(tmp_path, "SOURCE|TARGET|LABEL\nfish|Fisch|1\ndog|Hund|0\n")
    result = run("evaluate", words, "--methods edit aline --source-profile", profile)
    assert len(result.rows) == 2
    assert result.err.count("read as a profile from Grapheme to IPA; not read: Example") == 1


def test_a_third_language_is_not_dropped_in_silence(run, tmp_path):
    path = write(tmp_path, "DOCULECT|CONCEPT|FORM|COGID\nA|m|pulu|1\nB|m|polo|1\nC|m|sor|2\n")
    assert "C is left over" in run("evaluate", path, "--sets --languages A B C").err


@pytest.mark.parametrize("command", ["align-sentences", "lexicon"])
def test_standard_input_is_one_file(run, command):
    assert "only one" in run(command, "- -").err


@pytest.mark.parametrize("output", ["sets.tsv", "sets --format cldf"])
def test_a_new_table_of_sets_keeps_the_transcriptions(run, tmp_path, output):
    path = write(tmp_path, "Gloss|Teke|Teke IPA|Tiki|Tiki Tokens\nash|shu|ʃu|cho|tʃ o\ndew|ny||gn|ɲ a\n")
    assert run("cognate-sets", path, "--output", output).code == 0
    before, after = read_entries(path), read_entries(output.split()[0])
    assert (after.words, after.forms) == (before.words, before.forms)
    assert [*map(type, after.words)] == [*map(type, before.words)]
