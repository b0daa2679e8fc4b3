"""Closing the gaps in a sheet that has a stray cell far from its table.

calamine holds every cell of the rectangle around a sheet's contents, so one cell in Z1048576 costs 850 MB.
"""

import io
import re
from collections.abc import Callable, Sequence
from zipfile import ZipFile, ZipInfo

OldRows = Callable[[int], Sequence[int]] | None
"""For the place of a sheet in its workbook, what its rows were numbered. None if none has moved."""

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

_ODS_CONTENT = "content.xml"
_ODS_SHEET_OR_ROW = re.compile(rb"<table:table(-row)?[\s/>][^<]*")
_LONG_GAP = 100
_ODS_REPEATS = re.compile(rb'table:number-rows-repeated="(\d+)"')


def close_gaps(content: bytes) -> tuple[bytes, OldRows]:
    """A workbook without its long gaps."""
    with ZipFile(io.BytesIO(content)) as archive:
        parts, old_rows = (_close_ods if _ODS_CONTENT in archive.namelist() else _close_xlsx)(archive)
        if not parts:
            return content, None
        with ZipFile(closed := io.BytesIO(), "w") as copy:
            for name in dict.fromkeys(archive.namelist()):
                copy.writestr(name, parts[name] if name in parts else archive.read(name))
    return closed.getvalue(), old_rows


def _close_ods(archive: ZipFile) -> tuple[dict[str, bytes], OldRows]:
    """A gap is a row that is repeated hundreds of times."""
    sheets: list[list[int]] = []
    next_row = 1

    def shortened(found: re.Match[bytes]) -> bytes:
        nonlocal next_row
        if not found[1]:
            sheets.append([])
            next_row = 1
            return found[0]
        count = int(repeats[1]) if (repeats := _ODS_REPEATS.search(found[0])) else 1
        is_gap = count >= _LONG_GAP
        sheets[-1] += range(next_row, next_row + (1 if is_gap else count))
        next_row += count
        return _ODS_REPEATS.sub(b"", found[0]) if is_gap else found[0]

    closed = _ODS_SHEET_OR_ROW.sub(shortened, archive.read(_ODS_CONTENT))
    return {_ODS_CONTENT: closed}, sheets.__getitem__


def _close_xlsx(archive: ZipFile) -> tuple[dict[str, bytes], OldRows]:
    """All sheets are renumbered alike, by the rows and columns that any of them uses."""
    parts = [part for part in archive.infolist() if _SHEET.fullmatch(part.filename)]
    if not any(_may_be_sparse(archive, part) for part in parts):
        return {}, None
    sheets = {part.filename: archive.read(part) for part in parts}
    rows, columns = set(), set()
    for sheet in sheets.values():
        for found in _ADDRESSED.finditer(sheet):
            for column, row in _ADDRESS.findall(found[2]):
                rows.add(int(row))
                columns.add(column)
    area = max(rows, default=0) * max(map(_number, columns), default=0)
    if area <= _CHEAP_CELLS or any(map(_UNADDRESSED.search, sheets.values())):
        return {}, None
    from xlsxwriter.utility import xl_col_to_name

    old_rows, old_columns = sorted(rows), sorted(columns - {b""}, key=_number)
    new_rows = {row: b"%d" % number for number, row in enumerate(old_rows, 1)}
    # A row's own address has no letters.
    new_columns = {b"": b""} | {old: xl_col_to_name(at).encode() for at, old in enumerate(old_columns)}

    def moved(found: re.Match[bytes]) -> bytes:
        return found[1] + _ADDRESS.sub(lambda old: new_columns[old[1]] + new_rows[int(old[2])], found[2])

    return {name: _ADDRESSED.sub(moved, sheet) for name, sheet in sheets.items()}, lambda _: old_rows


def _may_be_sparse(archive: ZipFile, part: ZipInfo) -> bool:
    with archive.open(part) as sheet:
        dimension = _DIMENSION.search(sheet.read(_HEAD_BYTES))
    if dimension is None:  # Some programs give none. To look through a small sheet costs little.
        return part.file_size < _SMALL_SHEET_BYTES
    return _number(dimension[1]) * int(dimension[2]) > max(_CHEAP_CELLS, part.file_size)


def _number(letters: bytes) -> int:
    """27 for the column AA."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
