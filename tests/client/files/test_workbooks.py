import subprocess
import sys
import zipfile

import pytest
import xlsxwriter

from wordkin.client.files import read_table

LAST_ROW, LAST_COLUMN = 1_048_575, 16_383


def write_words(book):
    sheet = book.add_worksheet("Words")
    sheet.write(0, 0, "My words")
    sheet.write_row(2, 1, ["FORM", "COGID"])
    sheet.write_row(4, 1, ["nan", 12])
    sheet.merge_range(5, 2, 6, 2, 7)
    sheet.write_column(5, 1, ["a", "b"])
    return sheet


@pytest.mark.parametrize("far_cells", [False, True])
def test_the_first_sheet_with_a_table_is_read(tmp_path, far_cells):
    with xlsxwriter.Workbook(tmp_path / "words.xlsx") as book:
        book.add_worksheet("Empty")
        cover = book.add_worksheet("Cover")
        cover.write(0, 0, "Collected in May")
        write_words(book)
        scratch = book.add_worksheet("Scratch")
        scratch.write(0, 0, "x")
        for sheet in (cover, scratch) if far_cells else ():
            sheet.write(LAST_ROW, LAST_COLUMN, "x")
    table = read_table(tmp_path / "words.xlsx")
    assert (table.header, table.lines) == (["FORM", "COGID"], [5, 6, 7])
    assert table.rows == [["nan", "12"], ["a", "7"], ["b", "7"]]
    assert table.notes[0].endswith("not Cover, Scratch")


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak of memory from /proc")
@pytest.mark.parametrize("column", [2, 25, LAST_COLUMN])
def test_a_stray_cell_costs_little_and_keeps_its_line(tmp_path, column):
    with xlsxwriter.Workbook(path := tmp_path / "words.xlsx") as book:
        write_words(book).write(LAST_ROW, column, "x")
    code = (
        "import re, sys; from wordkin.client.files import read_table\n"
        "print(*read_table(sys.argv[1]).lines)\n"
        "print(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1])"
    )
    *lines, kilobytes = map(int, subprocess.check_output([sys.executable, "-c", code, path]).split())
    assert lines == [5, 6, 7, LAST_ROW + 1]
    assert kilobytes < 130_000


@pytest.mark.parametrize("gap", [2, LAST_ROW - 4])
def test_open_document(tmp_path, gap):
    def row(*texts):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(map(cell.format, texts))}</table:table-row>"

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with zipfile.ZipFile(tmp_path / "words.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="A">'
            f"{row('')}{row('Word', 'Gloss')}{row('pulu', 'ash')}"
            f'<table:table-row table:number-rows-repeated="{gap}"><table:table-cell/></table:table-row>'
            f"{row(*[''] * 200, 'x')}"
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    table = read_table(tmp_path / "words.ods")
    assert (table.header, table.lines) == (["Word", "Gloss", ""], [3, 4 + gap])
    assert table.rows == [["pulu", "ash", ""], ["", "", "x"]]
