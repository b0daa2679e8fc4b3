import pytest

from tests.support import EXAMPLES
from wordkin.cli.report import of_relations, of_sets
from wordkin.client import Client, files

HOSTILE = "<img src=x>'s (a, b): </script>"


@pytest.fixture(scope="module")
def kin():
    return Client.local(threads=1)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.html"


@pytest.fixture
def daughters(write):
    """Soft has s for k before i. The third language has r for l, except in its last word."""
    roots = [
        a + x + b + y for a, b in ("kl", "lk", "kt", "mk", "lm", "tl", "pl") for x, y in ("ai", "ia", "uo")
    ]
    rows = [
        f"{language}|m{number}|{form}|{number}"
        for number, root in enumerate(roots, 1)
        for language, form in [
            ("Old", root),
            ("Soft", root.replace("ki", "si")),
            (HOSTILE, root.replace("l", "n" if root == "pulo" else "r")),
        ]
    ]
    return write("\n".join(["DOCULECT|CONCEPT|IPA|COGID", *rows]))


def test_each_set_is_one_alignment_with_the_grounds_of_its_words(report, kin, out):
    entries = files.read_entries(EXAMPLES / "europe.tsv")
    sets = kin.find_cognate_sets(entries.words, entries.languages, entries.meanings, align=True)
    of_sets(out, entries, sets)
    page = report()
    assert page.count.startswith(f"{len(set(sets.set_ids))} sets")
    page.field("meaning").select_option("stone")
    own = [at for at, meaning in enumerate(entries.meanings) if meaning == "stone"]
    assert page.shown(".card").count() == len(set(sets.set_ids[own])) > 1

    word = entries.forms.index("Stein")
    row = page.shown("tr").filter(has=page.locator("td.form", has_text="Stein"))
    assert row.locator(".alignment bdi").all_inner_texts() == [
        cell.replace("-", "–") for cell in sets.alignments[word]
    ]
    for cell, found in zip(row.locator(".grounds").all(), (sets.fellows, sets.outsiders), strict=True):
        other = found.indices[word]
        assert cell.inner_text().startswith(f"{found.likeness[word]:.2f} {entries.languages[other]}")
    for width in 390, 1280:
        page.set_viewport_size({"width": width, "height": 800})
        ends = page.places(".card:first-child .alignment > :last-child")
        assert len(set(ends)) == 1 < len(ends)
    page.check_legible()


def test_partial_cognates_are_sets_of_morphemes(report, kin, out, write):
    rows = "A|moon|j y e t + l j a ŋ\nB|moon|j y t + k w o ŋ\nC|moon|j y e t\nD|moon|m u n\n"
    entries = files.read_entries(write("DOCULECT|CONCEPT|TOKENS\n" + rows))
    loans = {"loans": [False, False, False, True], "without_loans": True}
    of_sets(
        out,
        entries,
        kin.find_cognate_sets(
            entries.words,
            entries.languages,
            entries.meanings,
            partial=True,
            align=True,
            notation="ipa",
            **loans,
        ),
    )
    page = report()
    assert "1 morpheme in no set is left out" in page.locator("header p").first.inner_text()
    spelled = ["".join(text.split()) for text in page.texts(".alignment")]
    assert spelled[:3] == ["jyet", "jy–t", "jyet"]
    assert len(spelled) == 5


def test_sets_run_in_their_own_direction(report, kin, out, write):
    entries = files.read_entries(
        write("DOCULECT|CONCEPT|FORM\nArabic|<b>|كَلْب\nHebrew|<b>|כֶּלֶב\nMaltese|<b>|kelb\n")
    )
    of_sets(
        out, entries, kin.find_cognate_sets(entries.words, entries.languages, entries.meanings, align=True)
    )
    page = report()
    assert page.texts("header a") == ["<b>"]
    places = page.places(".alignment > *")
    assert places[0] > places[1] > places[2]
    assert page.texts(".direction") == ["← read from the right"]


def test_patterns_lead_to_the_words_that_break_them(report, daughters):
    page = report("induce --sets", daughters)
    page.field("search").fill("r")
    page.field("language").select_option(HOSTILE)
    assert page.texts("dt") == ["l", "r"]
    assert sorted(page.texts(".card mark")) == sorted("llr" * 3)
    page.follow(page.get_by_role("link", name="1 exception").click)
    assert (page.texts("td.form"), page.texts("td.titled"), page.texts("td mark")) == (
        ["puno"],
        ["n", "r"],
        ["n"],
    )
    page.open("Environments")
    assert any("is Soft s" in row and "before" in row for row in page.texts("tbody tr"))
    assert page.locator("img").count() == 0
    page.check_legible()


def test_the_tree_has_distances_and_p_values(report, kin, out, daughters):
    entries = files.read_entries(daughters)
    words, languages = [*entries.words, "zzz"], [*entries.languages, "Lone\nisland"]
    relations = kin.relate_languages(words, languages, [*entries.meanings, "other"], notation="ipa")
    of_relations(out, relations)
    page = report()
    assert "3 of 6" in page.locator("header p").first.inner_text()
    assert page.shown(".leaf").count() == 4
    page.follow(page.shown(".leaf").get_by_text("Soft").click)
    assert page.texts("td.language0") == ["Soft"] * 3
    assert page.texts("td.language1") == ["Old", HOSTILE, "Lone island"]
    assert page.texts("td.distance") == [f"{relations.distances[1, at]:.2f}" for at in (0, 2)] + ["–"]
    assert page.texts("td.chance")[0] == "< 0.001"
    assert page.locator("img").count() == 0
    page.check_legible()


@pytest.mark.parametrize("command", ["cognate-sets", "cognate-sets --partial", "relate"])
def test_a_report_leaves_the_output_as_it_is(run, out, daughters, command):
    assert run(command, daughters, "--report out.html").rows == run(command, daughters).rows
    assert "of 3 languages · Wordkin</title>" in out.read_text("utf-8")
