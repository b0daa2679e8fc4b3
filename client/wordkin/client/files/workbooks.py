"""Spreadsheet workbooks."""

import io
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from wordkin.client.errors import InvalidInput
from wordkin.client.files.table import Grid

# A zip archive (xlsx, ods) and the older container of xls.
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_workbook(content: bytes, name: str) -> Grid:
    """The first visible sheet that holds a table, and not just a cover note."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(title, load_merged_cells=True) for title in visible]
    except CalamineError as error:
        raise InvalidInput(f"{name}: cannot be read as a workbook: {error}.") from error
    grid = Grid([], [], [])
    if not (sheets := [sheet for sheet in sheets if sheet.height]):
        return grid
    chosen = next((sheet for sheet in sheets if sheet.width > 1 and sheet.height > 1), sheets[0])
    if others := [sheet.name for sheet in sheets if sheet is not chosen]:
        grid.notes.append(f"{name}: only the sheet {chosen.name} was read, not {', '.join(others)}")

    rows = [[_as_text(value) for value in values] for values in chosen.to_python(skip_empty_area=False)]
    # A meaning that is merged down over its synonyms belongs to each of their rows.
    for (top, left), (bottom, _) in chosen.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    for number, row in enumerate(rows, 1):
        if any(row):
            grid.rows.append(row)
            grid.lines.append(number)
    return grid


def _as_text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()


def write_workbook(rows: Iterable[Sequence[object]], stream: BinaryIO) -> None:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    with Workbook(stream, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for row, values in enumerate(rows):
            for column, value in enumerate(values):
                # The general `write` would turn some strings into formulas and links.
                write = sheet.write_string if isinstance(value, str) else sheet.write
                if write(row, column, value):
                    raise InvalidInput(
                        f"Row {row + 1:,} does not fit in a sheet, which holds 1,048,576 rows and "
                        "32,767 characters a cell. Write TSV or CSV instead."
                    )
