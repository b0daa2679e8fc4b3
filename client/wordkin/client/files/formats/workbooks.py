"""Spreadsheet workbooks: xlsx, xls and ods."""

import io
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from wordkin.client.errors import InvalidInput
from wordkin.client.files.formats.sparse_sheets import close_gaps
from wordkin.client.files.tables.table import Grid

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

_ZIP = b"PK\x03\x04"
# A zip archive (xlsx, ods) and the older container of xls.
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")


def read_workbook(content: bytes, name: str) -> Grid:
    """The first visible sheet that holds a table, and not just a cover note. Later ones are not loaded."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    grids: dict[str, Grid] = {}
    try:
        content, old_rows = close_gaps(content) if content.startswith(_ZIP) else (content, None)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        for title in titles:
            grids[title] = _read_sheet(
                book, title, old_rows(book.sheet_names.index(title)) if old_rows else None
            )
            if _is_table(grids[title]):
                break
    except (CalamineError, BadZipFile, zlib.error, RuntimeError) as error:
        raise InvalidInput(f"{name}: cannot be read as a workbook: {str(error).rstrip('.')}.") from error
    if not (filled := [title for title, grid in grids.items() if grid.rows]):
        return Grid([], [], [])
    chosen = filled[-1] if _is_table(grids[filled[-1]]) else filled[0]
    if others := [title for title in titles if title != chosen and (title in filled or title not in grids)]:
        grids[chosen].notes.append(f"{name}: only the sheet {chosen} was read, not {', '.join(others)}")
    return grids[chosen]


def _is_table(grid: Grid) -> bool:
    return len(grid.rows) > 1 and any(sum(map(bool, row)) > 1 for row in grid.rows)


def _read_sheet(book: "CalamineWorkbook", title: str, row_numbers: Sequence[int] | None) -> Grid:
    """`row_numbers` are what the rows were called before `close_gaps` moved them."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:  # in ods
        sheet, merged = book.get_sheet_by_name(title, load_merged_cells=False), []
    if sheet.start is None:
        return Grid([], [], [])
    rows = {
        at: [_as_text(value) for value in values]
        for at, values in enumerate(sheet.iter_rows())
        if values.count("") < len(values)
    }
    # A meaning that is merged down over its synonyms belongs to each of their rows.
    for (top, left), (bottom, _) in merged:
        column = left - sheet.start[1]
        if top in rows and 0 <= column < sheet.width:
            for at in filter(rows.__contains__, range(top + 1, bottom + 1)):
                rows[at][column] = rows[top][column]
    kept = [at for at, row in rows.items() if any(row)]
    return Grid([rows[at] for at in kept], [row_numbers[at] if row_numbers else at + 1 for at in kept], [])


def _as_text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()
