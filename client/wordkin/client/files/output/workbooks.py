"""A table as an xlsx workbook."""

import io
import traceback
from collections.abc import Iterable, Sequence
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from wordkin.client.errors import InvalidInput


def write_workbook(rows: Iterable[Sequence[object]], stream: BinaryIO) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # The archive is made in memory, as it needs to seek, which pipes and compressors cannot.
    archive = io.BytesIO()
    with TemporaryDirectory(prefix="wordkin-", ignore_cleanup_errors=True) as scratch:
        book = Workbook(archive, {"constant_memory": True, "tmpdir": scratch})
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for row, values in enumerate(rows):
            for column, value in enumerate(values):
                if _write_cell(sheet, row, column, value):
                    raise InvalidInput(
                        f"Row {row + 1:,} does not fit in a sheet, which holds 1,048,576 rows and "
                        "32,767 characters a cell. Write TSV or CSV instead."
                    )
        try:
            book.close()
        except FileCreateError as error:
            cause: OSError = error.args[0]
            # Frees the half-made ZipFile now. Collected after its stream, it would print a traceback.
            traceback.clear_frames(cause.__traceback__)
            raise cause from None
    stream.write(archive.getvalue())


def _write_cell(sheet: Any, row: int, column: int, value: object) -> Any:
    """Gives XlsxWriter's code, which is 0 unless the cell does not fit."""
    if not isinstance(value, str):
        return sheet.write(row, column, value)
    # XlsxWriter takes such a string for ready-made XML, unless it comes in three pieces or more.
    if value.startswith("<r>") and value.endswith("</r>"):
        return sheet.write_rich_string(row, column, value[0], value[1], value[2:])
    # The general `write` would turn some strings into formulas and links.
    return sheet.write_string(row, column, value)
