"""Tables of results, as TSV, CSV, JSON or a workbook."""

import csv
import io
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, Literal, get_args

from wordkin.client.errors import InvalidInput
from wordkin.client.files.output.destinations import open_output
from wordkin.client.files.output.formulas import guard
from wordkin.client.files.output.workbooks import write_workbook

TableFormat = Literal["tsv", "csv", "json", "xlsx"]

_DECIMALS = 4
_BLOCK_ROWS = 10_000
_BASIC_TYPES = {str, int, float, bool, type(None)}

_Columns = Mapping[str, Sequence[object]]


def write_table(columns: _Columns, destination: Path | None, format: TableFormat) -> None:
    """Write columns of equal length, lists or arrays, in UTF-8. No destination means standard output."""
    if format not in get_args(TableFormat):
        raise InvalidInput(f"The format {format!r} is not one of {', '.join(get_args(TableFormat))}.")
    if len(set(map(len, columns.values()))) > 1:
        raise ValueError("The columns differ in length.")
    with open_output(destination) as stream:
        if format == "xlsx":
            _write_sheet(columns, stream)
        elif format == "json":
            _write_json(columns, stream)
        else:
            _write_delimited(columns, stream, "\t" if format == "tsv" else ",")


def _blocks(columns: _Columns) -> Iterator[list[list[object]]]:
    """The columns as plain Python values, some rows at a time so that memory stays small."""
    for start in range(0, max(map(len, columns.values()), default=0), _BLOCK_ROWS):
        block = (_from_numpy(column[start : start + _BLOCK_ROWS]) for column in columns.values())
        yield [
            values if set(map(type, values)) <= _BASIC_TYPES else [*map(_from_numpy, values)]
            for values in block
        ]


def _from_numpy(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value


def _rounded(values: list[object]) -> list[object]:
    return [
        (round(value, _DECIMALS) + 0.0 if math.isfinite(value) else None) if type(value) is float else value
        for value in values
    ]


def _joined(value: object) -> object:
    """Segments and sets as one cell."""
    if isinstance(value, set | frozenset):
        return " ".join(sorted(map(str, value)))
    return " ".join(map(str, value)) if isinstance(value, list | tuple) else value


def _write_delimited(columns: _Columns, stream: BinaryIO, delimiter: str) -> None:
    def cell(value: object) -> object:
        if type(value) is float:
            return "" if math.isnan(value) else f"{value:z.{_DECIMALS}f}"
        if type(value) is str:
            value = value.replace("\r", "\n")  # The csv module would leave a lone CR unquoted.
            return guard(value, delimiter) if value[:1] in "'-+=@" else value
        if isinstance(value, int):
            return int(value)  # Labels are written as 1 and 0.
        return "" if value is None else cell(str(_joined(value)))

    header: list[list[object]] = [[name] for name in columns]
    for block in chain([header], _blocks(columns)):
        text = io.StringIO()
        rows = zip(*(map(cell, values) for values in block), strict=True)
        csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
        stream.write(text.getvalue().encode())


def _write_json(columns: _Columns, stream: BinaryIO) -> None:
    stream.write(b"[")
    for i, block in enumerate(_blocks(columns)):
        rows = [dict(zip(columns, row, strict=True)) for row in zip(*map(_rounded, block), strict=True)]
        text = json.dumps(rows, ensure_ascii=False, default=lambda value: str(_joined(value)))
        stream.write((", " * bool(i) + text[1:-1]).encode())
    stream.write(b"]\n")


def _write_sheet(columns: _Columns, stream: BinaryIO) -> None:
    blocks = (zip(*(map(_joined, _rounded(v)) for v in block), strict=True) for block in _blocks(columns))
    write_workbook(chain([list(columns)], chain.from_iterable(blocks)), stream)
