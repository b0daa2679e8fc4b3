"""Morphemes, alignments, loans and predicted words: read, written, and read again by us and by others."""

import math

import numpy as np
import pycldf
import pytest

from wordkin.client import CognateSets, InvalidInput
from wordkin.client.files import read_entries, read_profiles, write_table
from wordkin.client.files.output.cldf import write_cldf
from wordkin.client.files.output.findings import Findings, Loans, Prediction
from wordkin.client.files.output.nexus import nexus_lines
from wordkin.client.files.output.sets import table_columns

HEAD = "ID|DOCULECT|CONCEPT|TOKENS"
MOON = f"{HEAD}\n1|A|moon|p u + l a n\n2|B|moon|u + k o\n3|C|moon|p u\n"
MORPHEME_IDS = [[1, 2], [1, 3], [1]]
ALIGNED = [row.split() for row in ("p u + l a n", "- u + k o", "p u")]
PARTIAL = Findings(morpheme_ids=MORPHEME_IDS, alignments=ALIGNED)
STONE = f"{HEAD}|COGID\n1|A|stone|t u m|-4\n2|B|stone|u m a|4\n3|C|sun|r a|5\n"
STONE_ALIGNED = [row.split() for row in ("t u m -", "- u m a", "r a")]
FOUND_LOANS = Loans([False, True, False], [math.nan, 0.9, 0.1], [-1, 0, 0])
GUESS = Prediction("C", ["t", "o", "m"], 0.75, cognate=0)


def sets_of(entries, ids):
    return CognateSets(entries.words, entries.languages, entries.meanings, np.array(ids), np.ones(len(ids)))


@pytest.fixture(params=["tsv", "csv", "xlsx", "cldf"])
def again(request, tmp_path):
    """Write findings in each format, and read the result."""

    def through(entries, findings, sets=None):
        path = tmp_path / f"{len([*tmp_path.iterdir()])}.{request.param}"
        if request.param == "cldf":
            write_cldf(entries, sets, path, findings=findings)
            assert dataset(path).validate()
        else:
            write_table(table_columns(entries, sets, findings=findings), path, request.param)
        return read_entries(path, use_labels=True)

    return through


def dataset(folder):
    return pycldf.Dataset.from_metadata(folder / "Wordlist-metadata.json")


def test_sets_of_morphemes_give_sets_of_whole_words(file):
    rows = "1|A|m|a + b|1 2\n2|B|m|a + b|1 -2\n3|C|m|a + c|1 0\n4|D|m|a + d|\n5|E|m|a, b + c|1, 2 3\n"
    entries = read_entries(file(f"{HEAD}|COGIDS\n{rows}"))
    assert entries.morpheme_sets == [["1", "2"], ["1", "2"], ["1", ""], ["", ""], ["1"], ["2", "3"]]
    assert entries.sets == [{"1+2"}, {"1+2"}, set(), set(), {"1"}, {"2+3"}]
    assert entries.loans == [False, True, False, False, False, False]


def test_a_wrong_number_of_ids_stops_only_a_run_that_uses_them(file):
    entries = read_entries(file(f"{HEAD}|COGIDS\n1|A|m|a + b|1 2\n2|B|m|a b|1 2\n"))
    with pytest.raises(InvalidInput, match=r"line 3: '1 2' has 2 ids for 1 morpheme"):
        _ = entries.morpheme_sets


def test_an_alignment_must_still_spell_its_word(file):
    rows = "1|A|m|t a|- t ( a - )\n2|B|m|t o|t a -\n3|C|m|t u|\n4|D|m|k a, k o|k a -, k - o\n"
    found, notes = read_entries(file(f"{HEAD}|ALIGNMENT\n{rows}")).alignments
    assert found == [[*"-ta-"], [], [], [*"ka-"], [*"k-o"]]
    assert notes[0].endswith("do not spell the word: 1 (line 3)")


@pytest.mark.parametrize("name", ["LOAN", "Borrowing", "Borrowed"])
def test_marks_of_loans(file, name):
    yes = ["1", "TRUE", "yes", "Spanish", "17", "0.75", "0,75", "2. probably borrowed"]
    no = ["0", "false", "", "?", "-", "NA", "0.25", "inherited", "5. no evidence for borrowing"]
    rows = "".join(f"A|m{at}|ka|{mark}\n" for at, mark in enumerate(yes + no))
    assert read_entries(file(f"DOCULECT|CONCEPT|FORM|{name}\n{rows}")).loans == [x in yes for x in yes + no]


def test_morphemes_and_their_alignments_come_back(file, again):
    entries = again(read_entries(file(MOON)), PARTIAL)
    assert entries.morpheme_sets == [["1", "2"], ["1", "3"], ["1"]]
    assert entries.alignments == (ALIGNED, [])

    moved = [*ALIGNED[:1], ["u", "-", "+", "k", "o"], *ALIGNED[2:]]
    realigned = again(entries, Findings(alignments=moved, by_morpheme=True))
    assert (realigned.morpheme_sets, realigned.alignments.rows) == (entries.morpheme_sets, moved)


def test_the_users_sets_and_marks_come_back_with_alignments(file, again):
    entries = again(read_entries(file(STONE)), Findings(alignments=STONE_ALIGNED))
    assert (entries.sets, entries.loans) == ([{"4"}, {"4"}, {"5"}], [True, False, False])
    assert entries.alignments.rows == STONE_ALIGNED


def test_found_loans_join_the_marked_ones(file, again):
    assert again(read_entries(file(STONE)), Findings(loans=FOUND_LOANS)).loans == [True, True, False]


def test_a_predicted_word_is_added_once_and_is_no_evidence(file, again):
    entries = read_entries(file(STONE))
    for _ in range(2):
        entries = again(entries, Findings(predictions=[GUESS]))
        assert entries.forms == ["tum", "uma", "ra"]
        assert [{"C", "stone", "t o m", "predicted"} <= set(row) for row in entries.table.rows[3:]] == [True]
        assert any("predicted words skipped: 1" in note for note in entries.notes)


def test_the_columns_of_a_table(file):
    entries = read_entries(file(STONE))
    findings = Findings(loans=FOUND_LOANS, predictions=[GUESS])
    columns = table_columns(entries, sets_of(entries, [7, 7, 8]), findings=findings)
    assert {name: "|".join(columns[name]) for name in ("ID", *[*columns][4:])} == {
        "ID": "1|2|3|4",
        "COGID": "-4|4|5|4",
        "WORDKINID": "7|7|8|7",
        "LOAN": "0|1|0|",
        "LOAN_PROBABILITY": "|0.9000|0.1000|",
        "LOAN_DONOR": "|A|A|",
        "LOAN_SOURCE": "|tum|tum|",
        "LOAN_SENSE": "|stone|stone|",
        "PREDICTED": "|||predicted",
        "PREDICTED_PROBABILITY": "|||0.7500",
    }


def test_the_users_own_columns_are_never_lost(file):
    entries = read_entries(file(f"{HEAD}|COGIDS|ALIGNMENT\n1|A|x|a|8|- ( a )\n2|A|y|b|9|b -\n"))
    kept = table_columns(entries, None, findings=Findings([[1], [2]], entries.alignments.rows))
    assert [*kept.items()][4:] == [
        ("COGIDS", ["8", "9"]),
        ("ALIGNMENT", ["- ( a )", "b -"]),
        ("WORDKINIDS", ["1", "2"]),
    ]
    changed = table_columns(entries, None, findings=Findings(alignments=[["-", "a"], ["b"]]))
    assert (changed["ALIGNMENT"], changed["ORIGINAL_ALIGNMENT"]) == (["- ( a )", "b"], ["- ( a )", "b -"])


@pytest.mark.parametrize("text", ["DOCULECT|CONCEPT|FORM\nA|m|Shi\nB|m|ти\n", "CONCEPT|A|B\nm|Shi|ти\n"])
def test_spellings_stay_spellings_once_they_are_aligned(file, again, text):
    alignments = [["Sh", "i", "-"], ["т", "-", "и"]]
    entries = read_entries(file(text))
    entries = again(entries, Findings(alignments=alignments), sets_of(entries, [1, 1]))
    assert (entries.words, entries.notation, entries.alignments.rows) == (["Shi", "ти"], None, alignments)


def test_an_alignment_needs_no_guard_against_formulas(tmp_path):
    write_table({"A": ["- ts a ( b )", "- 3 - a", "- SUM ( A1 )", "- a | b ! c"]}, tmp_path / "out", "tsv")
    assert [line[0] for line in (tmp_path / "out").read_text().splitlines()[1:]] == [*"--''"]


def test_pycldf_finds_the_morphemes_and_the_source(file, tmp_path):
    findings = Findings(MORPHEME_IDS, ALIGNED, loans=FOUND_LOANS)
    write_cldf(read_entries(file(MOON)), None, tmp_path / "out", findings=findings)
    data = dataset(tmp_path / "out")
    found = [("".join(data.get_subsequence(row)), "".join(row["Alignment"])) for row in data["CognateTable"]]
    assert found == [("pu", "pu"), ("lan", "lan"), ("u", "-u"), ("ko", "ko"), ("pu", "pu")]
    assert [(x["Target_Form_ID"], x["Source_Form_ID"]) for x in data["BorrowingTable"]] == [("2", "1")]


def test_lingrex_finds_patterns_in_our_table(file, tmp_path):
    copar, util = (pytest.importorskip(f"lingrex.{name}") for name in ("copar", "util"))
    write_table(table_columns(read_entries(file(MOON)), None, findings=PARTIAL), tmp_path / "out.tsv", "tsv")
    words = pytest.importorskip("lingpy").Wordlist(str(tmp_path / "out.tsv"))
    util.add_structure(words, model="cv", ref="cogids")
    patterns = copar.CoPaR(words, ref="cogids", fuzzy=True, minrefs=2, transcription="tokens")
    patterns.get_sites()
    assert sorted(site for _, site in patterns.sites.values()) == [("p", "-", "p"), ("u", "u", "u")]


def test_nexus_leaves_loans_out(file):
    entries = read_entries(file(STONE + "4|C|stone|p e|-6\n"))
    lines = nexus_lines(sets_of(entries, [4, 4, 5, 6]), entries.loans)
    assert [line.split() for line in lines[5:8]] == [["A", "??"], ["B", "1?"], ["C", "?1"]]
    entries = read_entries(file(MOON))
    lines = nexus_lines(sets_of(entries, [1, 2, 3]), morpheme_ids=MORPHEME_IDS)
    assert [line.split()[1] for line in lines[5:8]] == ["110", "101", "100"]


def test_a_profile_for_each_language(file, tmp_path):
    entries = read_entries(file("DOCULECT|Language_ID|CONCEPT|FORM\nA b|ab|m|x\nCe|c|m|x\nD|d|m|x\n"))
    (tmp_path / "data/etc/orthography").mkdir(parents=True)
    with pytest.raises(InvalidInput, match="no profile is named after a language"):
        read_profiles(tmp_path / "data", entries)
    file("Grapheme|IPA\nx|ʃ\n", "data/etc/orthography/ab.tsv")
    file("Grapheme|IPA\nx|k s\n", "data/etc/orthography/ce.tsv")
    found, notes = read_profiles(tmp_path / "data/etc/orthography", entries)
    assert found == {"A b": {"x": "ʃ"}, "Ce": {"x": "k s"}}
    assert notes[0].endswith("none for D")
    file("Grapheme|IPA\nx|h\n", "data/etc/orthography.tsv")
    assert read_profiles(tmp_path / "data", entries).by_language == found | {"D": {"x": "h"}}
