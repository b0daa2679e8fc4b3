import pytest

from tests.support import ENGLISH, EXAMPLES

LIST = EXAMPLES / "english-german.tsv"
HOSTILE = "<script>document.title='x'</script>"


@pytest.fixture
def report(browser, run, tmp_path):
    """Run a command and open its page, which may neither fail nor ask for anything but itself."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url.endswith("out.html") or trouble.append(request.url))

    def open_report(*command):
        result = run(*command, "--report out.html")
        assert result.code == 0, result.err
        page.goto((tmp_path / "out.html").as_uri())
        return page

    yield open_report
    page.close()
    assert trouble == []


def column(page, number):
    return page.locator(f"#results tbody tr:visible td:nth-child({number})").all_inner_texts()


def test_pairs_can_be_sorted_and_filtered(report):
    page = report("rank-list", LIST)
    assert sorted(column(page, 1)) == sorted(ENGLISH)
    page.get_by_role("button", name="score", exact=True).click()
    scores = list(map(float, column(page, 3)))
    assert scores == sorted(scores)
    page.get_by_label("Filter").fill("NACHT")
    assert column(page, 1) == ["night"]
    assert page.locator("tbody tr:visible .evidence").inner_text().startswith("phonetic +")


def test_a_correspondence_leads_to_its_words(report):
    page = report("induce", LIST)
    page.locator('#map button[data-source="t"][data-target="z"]').click()
    pairs = list(zip(column(page, 1), column(page, 2), strict=True))
    assert pairs
    assert all("t" in english and "z" in german.lower() for english, german in pairs)
    page.locator("#chosen").click()
    assert len(column(page, 1)) == len(ENGLISH)


def test_a_long_ranking_is_shown_a_page_at_a_time(report):
    page = report("rank-vocabulary --top 250", EXAMPLES / "spanish.tsv", EXAMPLES / "italian.tsv")
    assert len(column(page, 1)) == 200
    page.get_by_text("Show more").click()
    assert len(column(page, 1)) == 250
    counts = [int(bar.get_attribute("title").split()[0]) for bar in page.locator("#histogram span").all()]
    assert sum(counts) == 250


@pytest.mark.parametrize("command", ["rank-list", "rank-vocabulary", "cognate-sets"])
def test_markup_stays_text(report, tmp_path, command):
    rows = [f"{HOSTILE}\t<b>\t{HOSTILE}", "<i>\t<b>\t<img/src=x>", '<i>\t<b>\ta"onclick=']
    (tmp_path / "words.tsv").write_text("\n".join(["DOCULECT\tCONCEPT\tFORM", *rows]), encoding="utf-8")
    page = report(command, "words.tsv")
    assert HOSTILE in page.locator("#results").inner_text()
    assert (page.locator("script").count(), page.locator("img, i").count()) == (1, 0)
    assert page.title().endswith("Wordkin")
