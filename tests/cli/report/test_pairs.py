import csv

import pytest

from tests.support import ENGLISH, EXAMPLES
from wordkin.cli.report.segments import Segments

LIST = EXAMPLES / "english-german.tsv"
VOCABULARIES = EXAMPLES / "spanish.tsv", EXAMPLES / "italian.tsv"
HOSTILE = "</script><script>document.title='x'</script><!--"


def test_pairs_are_explained_sorted_and_filtered(report):
    page = report("rank-list", LIST)
    assert sorted(page.texts("td.source")) == sorted(ENGLISH)
    assert "stability of meaning" in page.texts("td.evidence")[0]
    page.get_by_role("button", name="Score").press("Enter")
    scores = [float(score.replace("−", "-")) for score in page.texts("td.score")]
    assert scores == sorted(scores)
    assert page.locator("th.score :focus").count() == 1

    chances = list(map(float, page.texts("td.probability")))
    page.field("from").fill("0.205")
    page.field("to").fill("0.795")
    doubtful = [chance for chance in chances if 0.205 < chance < 0.795]
    assert list(map(float, page.texts("td.probability"))) == doubtful
    assert page.count == f"{len(doubtful)} of 60 pairs match."

    page.open("Key")
    assert "does not say that the two meanings match" in page.shown("dl").inner_text()
    assert "need not mean that the pair is irregular" in page.shown("dl").inner_text()
    page.check_legible()


def test_one_meaning_can_be_picked_and_accents_left_out(report, write):
    write("A|B|CONCEPT\nAção|akcja|I\nacao|łza|ear\naːb|x|heart\nz|y|ear of corn\n")
    page = report("rank-list words.tsv")
    for query, found in [
        ("acao", {"Ação", "acao"}),
        ("aça", {"Ação"}),
        ("ab", {"aːb"}),
        ("lza", {"acao"}),
        ("ear", {"acao", "z"}),
        (".*", set()),
    ]:
        page.field("search").fill(query)
        assert set(page.texts("td.source")) == found
    page.get_by_role("button", name="Clear").click()
    page.field("meaning").select_option("ear")
    assert page.texts("td.source") == ["acao"]


def test_every_correspondence_leads_to_its_best_examples(report, run):
    rules = run("induce", LIST).rows
    page = report("induce", LIST)
    assert page.texts("td.source") == [rule["source"] for rule in rules]
    assert page.shown("#map a[href]").count() == page.shown("td a").count() == len(rules)
    english, _, meaning = page.texts("td.examples bdi")[:3]
    assert meaning == english
    assert page.shown("#map .title").all_text_contents() == ["English", "German"]

    at = next(at for at, rule in enumerate(rules) if (rule["source"], rule["target"]) == ("t", "z"))
    page.follow(page.shown("#map a").nth(at).click)
    chances = list(map(float, page.texts("td.probability")))
    assert chances == sorted(chances, reverse=True)
    assert chances[-1] >= 0.5
    assert [mark.lower().split() for mark in page.texts("td mark")] == [["t", "z"]] * len(chances)
    assert page.texts("td.meaning") == page.texts("td.source")
    assert page.evaluate("scrollY") == 0


def test_back_keeps_the_filter_and_the_focus(report):
    page = report("rank-list", LIST)
    page.field("search").press_sequentially("NACHT")
    page.open("Correspondences")
    link = page.shown("td a").last
    page.follow(lambda: link.press("Enter"))
    assert page.shown(".count:focus").count() == 1
    page.follow(page.go_back)
    assert link.evaluate("link => link === document.activeElement")
    page.follow(page.go_back)
    assert page.texts("td.source") == ["night"]
    page.goto("about:blank")
    page.go_back()
    assert (page.field("search").input_value(), page.texts("td.source")) == ("NACHT", ["night"])


@pytest.mark.parametrize("used", [False, True])
def test_the_labels_of_the_file_are_shown(report, used):
    with LIST.open(encoding="utf-8") as lines:
        unrelated = {row["English"] for row in csv.DictReader(lines, delimiter="\t") if row["LABEL"] == "0"}
    page = report("induce", LIST, "--use-labels" if used else "")
    page.open("Pairs")
    page.field("label").select_option("not cognate")
    assert set(page.texts("td.source")) == unrelated
    assert (set(page.texts("td.probability")) == {"0.00"}) == used


def test_a_long_ranking_is_shown_a_page_at_a_time_and_printed_whole(report):
    page = report("rank-vocabulary --top 350", *VOCABULARIES)
    assert (len(page.texts("td.source")), page.count) == (100, "350 pairs; the first 100 are shown.")
    page.shown(".more").press("Enter")
    assert len(page.texts("td.source")) == 300
    assert page.shown("tbody tr:nth-child(101):focus").count() == 1
    titles = page.shown(".bars > span").evaluate_all("bars => bars.map((bar) => bar.title)")
    assert sum(int(title.split()[0]) for title in titles) == 350

    page.field("to").fill("0.9")
    matching = int(page.count.split()[0])
    page.to_paper()
    assert 100 < matching == len(page.texts("td.source")) < 350
    assert "Probability up to “0.9”" in page.shown(".filter-in-words").inner_text()
    assert page.locator("#map svg").is_visible()
    assert page.locator("#key").is_visible()
    assert page.shown(".kept").first.evaluate("bar => getComputedStyle(bar).printColorAdjust") == "exact"


def test_long_words_and_glosses_stay_on_the_page(report, write):
    word, gloss = "ayamihewikamikwaskihkwan" * 3, "a round stone for breaking the bones of animals, " * 3
    write(f"DOCULECT|FORM|GLOSS\nCree|{word}|{gloss}\nOjibwa|{word}a|{gloss}\n")
    report("rank-vocabulary words.tsv").check_legible()


def test_paper_breaks_no_ordinary_word(report, write):
    write("SOURCE|TARGET|LABEL\nindividualmente|individualmente|1\nperro|cão|0\n")
    page = report("rank-list words.tsv")
    assert page.locator("header p").first.inner_text().endswith("of the pairs are cognate.")
    page.to_paper()
    long, short = (word.bounding_box()["height"] for word in page.shown("td.source .word").all())
    assert long == short


def test_words_run_in_their_own_direction_and_marks_have_a_carrier(report, write):
    write("A|B|CONCEPT\nكَتَبَ|כָּתַב|write\nكلب|kelb|dog\nकिताब|kitab|book\n")
    page = report("rank-list words.tsv")
    for meaning, is_leftwards in ("write", True), ("book", False):
        page.field("meaning").select_option(meaning)
        places = page.places(".alignment > *")
        assert len(places) > 2
        assert places == sorted(places, reverse=is_leftwards)
        assert not page.texts(".direction")
    assert "◌ि" in page.texts(".alignment bdi")
    page.field("meaning").select_option("dog")
    assert page.texts(".direction") == ["← read from the right"]


@pytest.mark.parametrize(("method", "evidence"), [("dice", "spelling"), ("guy", "regularity")])
def test_a_method_without_probabilities_has_a_range_of_scores(report, method, evidence):
    page = report("rank-list", LIST, "--method", method)
    assert not page.texts("td.probability")
    page.get_by_label("Score from").fill("0.5")
    assert 0 < len(scores := page.texts("td.score")) < 60
    assert min(map(float, scores)) >= 0.5
    assert page.locator("#key [data-kind]").all_text_contents() == [evidence]


def test_a_list_too_long_to_explain_has_its_best_on_the_page(report, monkeypatch, tmp_path):
    monkeypatch.setattr("wordkin.v1.limits.EXPLANATIONS", 20)
    page = report("rank-list", LIST, "--output out.tsv")
    assert page.locator("header p").inner_text().startswith("The best 20 of 60 pairs")
    assert len((tmp_path / "out.tsv").read_text("utf-8").splitlines()) == 1 + 60


def test_an_empty_ranking_says_so(report):
    assert report("rank-list", LIST, "--min-score 1000").count == "0 pairs."


@pytest.mark.parametrize("command", ["rank-list", "rank-vocabulary"])
def test_markup_stays_text(report, write, command):
    write(f'DOCULECT|CONCEPT|FORM\n{HOSTILE}|<b>|{HOSTILE}\n<i>|<b>|<img/src=x>\n<i>|<b>|a"onclick=\n')
    page = report(command, "words.tsv")
    assert HOSTILE in page.texts("td.source .word")
    assert (page.locator("script").count(), page.locator("img, i").count()) == (2, 0)
    assert page.title().endswith("Wordkin")


@pytest.mark.parametrize(
    ("texts", "label", "in_ipa", "is_shown"),
    [
        (["S", "", "ch"], "s ch", False, True),
        (["リ", "·"], "[リ] [リ1]", False, True),
        (["リ", "·"], "リ", False, True),
        (["リ", "·"], "[リ]", False, False),
        (["ß", "·"], "ss", False, True),
        (["á"], "a", False, False),
        (["á"], "a", True, True),
        (["š"], "s", True, False),
    ],
)
def test_links_have_the_key_of_their_correspondence(texts, label, in_ipa, is_shown):
    segments = Segments(in_ipa)
    numbers = segments.number(texts)
    assert ("".join(segments.keys[at] for at in numbers) == segments.key_of_rule(label)) == is_shown
