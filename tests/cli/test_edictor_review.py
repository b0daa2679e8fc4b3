"""Our output goes to EDICTOR, is corrected there, and comes back."""

from importlib.resources import files

import pytest

from wordkin.client.files import read_entries, write_table
from wordkin.client.files.output.findings import Findings, Loans, Prediction
from wordkin.client.files.output.sets import table_columns

WORDS = "DOCULECT|CONCEPT|FORM|COGID\nA|moon|pu+lan|-1\nB|moon|u+ko|1\nC|sun|ra|2\n"
FINDINGS = Findings(
    morpheme_ids=[[1, 2], [1, 3], [4]],
    alignments=[[*"pu+lan"], [*"-u+ko"], [*"ra"]],
    loans=Loans([False] * 3, [0.1] * 3, [-1] * 3),
    predictions=[Prediction("C", [*"po"], 0.5, cognate=0)],
)


def test_corrections_and_marks_survive(browser, write, tmp_path):
    write_table(
        table_columns(read_entries(write(WORDS)), None, findings=FINDINGS), tmp_path / "out.tsv", "tsv"
    )
    page = browser.new_page(offline=True)
    page.goto((files(pytest.importorskip("edictor")) / "app/edictor.html").as_uri())
    page.click(".fake_alert .okbutton")
    page.set_input_files("#file", tmp_path / "out.tsv")
    page.wait_for_function("STORE !== ''")
    page.evaluate("showWLS(1)")
    assert page.evaluate("[WLS[2][CFG._segments], WLS[2][CFG._alignments], CFG.root_formatter]") == [
        "u + k o",
        "- u + k o",
        "COGIDS",
    ]
    for row, column, cell in ((2, "COGIDS", "1 2"), (2, "ALIGNMENT", "u ( - ) + k o"), (3, "LOAN", "1")):
        page.evaluate(f"WLS[{row}][WLS.header.indexOf('{column}')] = '{cell}'")
    page.evaluate("refreshFile()")
    (tmp_path / "saved.tsv").write_text(page.evaluate("STORE"), encoding="utf-8")
    entries = read_entries(tmp_path / "saved.tsv", use_labels=True)
    page.close()

    assert entries.words == ["pu+lan", "u+ko", "ra"]
    assert entries.morpheme_sets == [["1", "2"], ["1", "2"], ["4"]]
    assert entries.alignments.rows[1] == [*"u-+ko"]
    assert (entries.loans, len(entries.layout.predicted)) == ([True, False, True], 1)
