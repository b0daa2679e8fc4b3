"""A table as an xlsx workbook."""

from collections.abc import Iterable, Sequence
from typing import BinaryIO

from wordkin.client.errors import InvalidInput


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
