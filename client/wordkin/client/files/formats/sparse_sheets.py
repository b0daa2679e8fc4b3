"""Closing the gaps in an xlsx sheet that has a stray cell far from its table.

calamine holds every cell of the rectangle around a sheet's contents, so one cell in Z1048576 costs 850 MB.
"""

import io
import re
from string import ascii_uppercase
from zipfile import ZipFile, ZipInfo

_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,7})"')
# The address of a row, of a cell, or of a merged range.
_ADDRESSED = re.compile(rb'(<(?:\w+:)?(?:row|c|mergeCell)\b[^<>]*? r(?:ef)?=")([A-Z\d:]+)')
# One that has no address follows the one before, so nothing may be moved.
_UNADDRESSED = re.compile(rb'<(?:\w+:)?(?:row|c)\b(?![^<>]*? r=")')
_ADDRESS = re.compile(rb"([A-Z]*)(\d+)")
_HEAD_BYTES = 4096  # The dimension comes near the start.
_CHEAP_CELLS = 1_000_000  # 32 MB
_SMALL_SHEET_BYTES = 1 << 20


def close_gaps(content: bytes) -> tuple[bytes, list[int] | None]:
    """A workbook without its unused rows and columns, and the old number of each row.

    One that has no sparse sheet is returned as it is, with None.
    """
    with ZipFile(io.BytesIO(content)) as archive:
        parts = [part for part in archive.infolist() if _SHEET.fullmatch(part.filename)]
        if not any(_may_be_sparse(archive, part) for part in parts):
            return content, None
        sheets = {part.filename: archive.read(part) for part in parts}
        rows, columns = set(), set()
        for sheet in sheets.values():
            for found in _ADDRESSED.finditer(sheet):
                for column, row in _ADDRESS.findall(found[2]):
                    rows.add(int(row))
                    columns.add(column)
        area = max(rows, default=0) * max(map(_number, columns), default=0)
        if area <= _CHEAP_CELLS or any(map(_UNADDRESSED.search, sheets.values())):
            return content, None
        new_rows = {row: b"%d" % number for number, row in enumerate(sorted(rows), 1)}
        # A row's own address has no letters, and stays so as column 0.
        new_columns = {x: _letters(at) for at, x in enumerate(sorted(columns | {b""}, key=_number))}

        def moved(found: re.Match[bytes]) -> bytes:
            return found[1] + _ADDRESS.sub(lambda old: new_columns[old[1]] + new_rows[int(old[2])], found[2])

        with ZipFile(closed := io.BytesIO(), "w") as copy:
            for name in dict.fromkeys(archive.namelist()):
                copy.writestr(
                    name, _ADDRESSED.sub(moved, sheets[name]) if name in sheets else archive.read(name)
                )
    return closed.getvalue(), sorted(rows)


def _may_be_sparse(archive: ZipFile, part: ZipInfo) -> bool:
    with archive.open(part) as sheet:
        dimension = _DIMENSION.search(sheet.read(_HEAD_BYTES))
    if dimension is None:  # Some programs give none. To look through a small sheet costs little.
        return part.file_size < _SMALL_SHEET_BYTES
    return _number(dimension[1]) * int(dimension[2]) > max(_CHEAP_CELLS, part.file_size)


def _number(letters: bytes) -> int:
    """27 for the column AA."""
    number = 0
    for letter in letters.decode():
        number = number * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return number


def _letters(number: int) -> bytes:
    letters = ""
    while number:
        number, place = divmod(number - 1, len(ascii_uppercase))
        letters = ascii_uppercase[place] + letters
    return letters.encode()
