import pytest

from tests.client.test_families import made_up
from tests.support import EXAMPLES

EUROPE = EXAMPLES / "europe.tsv"
MOON = (
    "DOCULECT|CONCEPT|TOKENS|COGIDS\nA|moon|m a t a + k o l u|1 2\nB|moon|a t a + p i|1 3\nC|moon|k o l|2\n"
)
LOAN = "DOCULECT|CONCEPT|FORM|COGID\nen|hill|mountain|-1\nfr|hill|montagne|1\nit|hill|montagna|1\n"


def column(result, name):
    return [row[name] for row in result.rows]


def table(rows):
    return "\n".join(map("|".join, [rows[0], *(row.values() for row in rows)]))


def family(stray=""):
    words, languages, sets = made_up()
    rows = (
        f"{language}|{root}|{word}|{stray * (word == 'tama')}{1 + at % (len(words) // 5)}"
        for at, (word, language, (_, root)) in enumerate(zip(words, languages, sets, strict=True))
    )
    return "\n".join(["DOCULECT|CONCEPT|IPA|COGID", *rows])


def test_the_sets_of_morphemes_are_aligned_one_by_one(run, write):
    assert column(run("align-sets", write(MOON)), "ALIGNMENT") == [
        "m a t a + k o l u",
        "- a t a + p i",
        "k o l -",
    ]


def test_own_alignments_stay_unless_told_otherwise(run, write):
    path = write("DOCULECT|TOKENS|COGID|ALIGNMENT\nA|p a t|x|p a t\nB|a t|x|a - t\n")
    assert column(run("align-sets", path), "ALIGNMENT")[1] == "a - t"
    assert column(run("align-sets --realign", path), "ALIGNMENT")[1] == "- a t"


def test_a_table_may_have_a_row_for_each_set(run, write):
    found = run("align-sets", write("COGID|cojubim|jaru|more\n1|p a t|a t|?\n2|k o||k o\n"))
    assert [(row["DOCULECT"], row["COGID"], row["ALIGNMENT"]) for row in found.rows] == [
        ("cojubim", "1", "p a t"),
        ("jaru", "1", "- a t"),
        ("cojubim", "2", "k o"),
        ("more", "2", "k o"),
    ]


def test_a_rerun_keeps_corrected_sets_morphemes_and_alignments(run, write):
    first = run("cognate-sets --partial --align", write(MOON)).rows
    first[1] |= {"WORDKINID": "70", "WORDKINIDS": "1 60", "ALIGNMENT": "a - t a + p i"}
    first[2] |= {"WORDKINIDS": "50", "ALIGNMENT": "k o l"}
    new = dict.fromkeys(first[0], "") | {"ID": "4", "DOCULECT": "D", "CONCEPT": "moon", "TOKENS": "m a t a"}
    write(table([*first, new]))
    second = run("cognate-sets words.tsv --partial --align --use-labels").rows
    for name, rerun in (
        ("WORDKINID", "WORDKINID2"),
        ("WORDKINIDS", "WORDKINIDS2"),
        ("ALIGNMENT", "ALIGNMENT"),
    ):
        assert [row[rerun] for row in second[:3]] == [row[name] for row in first]
    assert second[3]["WORDKINIDS2"] == first[0]["WORDKINIDS"].split()[0]


def test_corrections_in_cldf_are_kept_beside_the_authors_judgements(run, write, tmp_path):
    assert run("align-sets --format cldf --output authors", write(LOAN)).code == 0
    assert run("cognate-sets authors --align --format cldf --output ours").code == 0
    table = tmp_path / "ours/wordkin-cognates.csv"
    table.write_text(table.read_text().replace("\n3,3,1,", "\n3,3,44,"))
    assert column(run("cognate-sets ours --use-labels"), "WORDKINID2") == ["1", "1", "44"]
    assert run("align-sets ours --realign --format cldf --output again").code == 0
    assert "44,m o n t a g n a," in (tmp_path / "again/wordkin-cognates.csv").read_text()
    assert (tmp_path / "again/cognates.csv").read_bytes() == (tmp_path / "authors/cognates.csv").read_bytes()


def test_marked_loans_leave_the_matrix_by_default_and_the_sets_on_request(run, write):
    path = write(LOAN)
    assert column(run("cognate-sets", path), "WORDKINID") == ["1", "1", "1"]
    assert column(run("cognate-sets --loans omit", path), "WORDKINID") == ["0", "1", "1"]
    assert "en ?" in run("cognate-sets --format nexus", path).out
    assert "en 1" in run("cognate-sets --format nexus --loans keep", path).out
    assert column(run("relate", path), "shared_meanings") == ["0", "0", "1"]
    assert column(run("relate --loans keep", path), "shared_meanings") == ["1", "1", "1"]


def test_found_loans_are_written_and_left_out(run, write):
    path = write(EUROPE.read_text() + "901|Italian|bike|bicicletta|901\n902|Swedish|bike|bisikleta|902\n")
    last = run("loans", path, "--donors italian").rows[-1]
    assert (last["LOAN"], last["LOAN_DONOR"], last["LOAN_SOURCE"]) == ("1", "Italian", "bicicletta")
    assert column(run("cognate-sets", path, "--donors Italian"), "WORDKINID")[-1] == "0"


def test_patterns_conditions_and_breaks(run, write):
    path = write(family())
    assert ("16", "k", "s", "-") in [
        (row["count"], row["A"], row["B"], row["C"]) for row in run("induce --sets --save-as f", path).rows
    ]
    assert "before a front vowel" in column(run("models show f --conditions"), "environment")
    assert column(run("models list"), "kind") == ["family"]
    assert column(run("induce --sets --show breaks", path), "alignment") == ["[t] a m a"]
    assert run("induce --sets --show breaks", write(family(stray="-"))).rows == []
    assert column(run("align-sets --model f", path, "--languages A C"), "ALIGNMENT")[80] == "- a m a"
    assert "family of languages" in run("score a b --model f").err


def test_sets_are_found_for_a_file_that_has_none(run, write):
    found = run("induce --sets", write(family().replace("COGID", "NOTE")), "--among A B D")
    assert list(found.rows[0]) == ["pattern", "count", "A", "B", "D", "examples"]


def test_each_language_has_its_profile(run, write):
    write("Grapheme|IPA\nx|m\nq|a\nz|n\n", "profiles/A.tsv")
    path = write("DOCULECT|CONCEPT|FORM\nA|power|xqzq\nB|power|mana\n")
    assert column(run("cognate-sets --profiles profiles", path), "WORDKINID") == ["1", "1"]


def test_the_tree_goes_to_a_file_or_to_the_output(run, tmp_path):
    assert len(run("relate --tree europe.nwk", EUROPE).rows) == 15
    assert (tmp_path / "europe.nwk").read_text() == run("relate --format newick", EUROPE).out


def test_disagreements_name_the_words(run, write):
    path = write("DOCULECT|CONCEPT|FORM|COGID\nen|s|stone|1\nde|s|Stein|1\nit|s|pietra|1\n")
    (row,) = run("evaluate --sets --disagreements", path).rows
    assert (row["word"], row["parted_from"], row["joined_with"]) == ("pietra", "en stone", "")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("induce --show breaks", "--show needs --sets"),
        ("evaluate --disagreements", "needs --sets"),
        ("loans --donors Latin", "there is no language 'Latin'"),
        ("align-sets --format cldf", "needs a folder"),
    ],
)
def test_mistakes_are_explained(run, command, message):
    name, _, flags = command.partition(" ")
    result = run(name, EUROPE, flags)
    assert (result.code, message in result.err) == (2, True)


def test_corrected_morphemes_decide_the_sets_of_their_words(run, write):
    path = write(
        "DOCULECT|CONCEPT|FORM|WORDKINID|COGIDS\n"
        "A|moon|ma+ko|5|1 2\nB|moon|ma+ko|5|1 2\nC|moon|ma+pi|6|1 2\nD|moon|ma+ku|5|1 3\nE|moon|tu|9|4\n"
    )
    found = run("cognate-sets --partial --use-labels", path)
    assert column(found, "WORDKINID2") == ["5", "5", "5", "10", "9"]
    assert "morphemes' ids: 2." in found.err
    assert column(run("cognate-sets --partial --labels WORDKINID", path), "WORDKINID2") == [*"55659"]
    experts = write(path.read_text().replace("WORDKINID", "COGID"))
    assert column(run("cognate-sets --partial --use-labels", experts), "WORDKINID") == [*"55659"]


@pytest.mark.parametrize(
    ("heading", "word", "flags", "shown"),
    [
        ("FORM", "ไฟ", "", "ฟ ไ"),
        ("FORM", "hecho", "--profiles profiles", "he ch o"),
        ("FORM", "ah+h+ta", "--profiles profiles", "ah + h + t a"),
        ("FORM", "pa-ta", "--profiles profiles", "p a _ t a"),
        ("FORM", "pab+ta", "--profiles profiles", "p a b + t a"),
        ("FORM", "p-a+ta", "--notation symbols", "p _ a + t a"),
        ("FORM", "pa + ta", "", "p a + t a"),
        ("IPA", "pa+ +ta", "", "p a + t a"),
        ("TOKENS", "p a -/+ t a", "", "p a -/+ t a"),
    ],
)
def test_what_a_run_writes_is_read_back_whole(run, write, heading, word, flags, shown):
    write("Grapheme|IPA\nh|NULL\nch|tʃ\n-|+\n+|NULL\nb|⁵⁵\n", "profiles/A.tsv")
    path = write(f"DOCULECT|CONCEPT|{heading}\nA|this|{word}\nB|that|k u\n")
    first = run("cognate-sets --partial --align", path, flags).rows
    assert first[0]["ALIGNMENT"] == shown
    assert len(first[0]["COGIDS"].split()) == shown.count(" + ") + 1
    assert run("cognate-sets --partial --align --format cldf --output cldf", path, flags).code == 0
    second = run("cognate-sets --partial --align --use-labels", write(table(first)), flags)
    assert "left out" not in second.err and "made anew" not in second.err
    assert second.rows[0]["WORDKINIDS"] == first[0]["COGIDS"]


def test_loans_that_are_left_out_share_no_set_in_cldf(run, write, tmp_path):
    path = write(LOAN + "en|river|river|–2\nfr|river|rivière|2\n")
    assert run("cognate-sets --loans omit --format cldf --output ours", path).code == 0
    judgements = (tmp_path / "ours/cognates.csv").read_text().splitlines()[1:]
    assert [line.split(",")[1] for line in judgements] == ["2", "3", "5"]


@pytest.mark.parametrize("flag", ["--plot curve.png", "--methods edit", "--vocabularies"])
def test_evaluating_sets_refuses_what_it_would_ignore(run, flag):
    assert f"{flag.split()[0]} does not go with --sets" in run("evaluate", EUROPE, "--sets", flag).err
