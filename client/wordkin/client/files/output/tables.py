"""Tables of results, as TSV, CSV, JSON or a workbook."""

import csv
import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, Literal, get_args

from wordkin.client.errors import InvalidInput
from wordkin.client.files.output.destinations import open_output
from wordkin.client.files.output.workbooks import write_workbook
from wordkin.client.files.tables.formulas import guard, guard_first

TableFormat = Literal["tsv", "csv", "json", "xlsx"]

_DECIMALS = 4
_BLOCK_ROWS = 10_000
_BASIC_TYPES = {str, int, float, bool, type(None)}
# All that `str.splitlines` takes for the end of a line, as LingPy does.
_TAB_OR_BREAK = re.compile("\r\n|[\t-\r\x1c-\x1e\x85\u2028\u2029]")

_Columns = Mapping[str, Sequence[object]]


def write_table(
    columns: _Columns,
    destination: Path | None,
    format: TableFormat,
    *,
    running_text: bool = False,
    comments: Sequence[str] = (),
) -> None:
    """Write columns of equal length, lists or arrays, in UTF-8. No destination means standard output.

    Two options concern TSV alone: `running_text` is a corpus, so it gets no guard against formulas, and
    `comments` are lines to go below the table.
    """
    if format not in get_args(TableFormat):
        raise InvalidInput(f"The format {format!r} is not one of {', '.join(get_args(TableFormat))}.")
    if len(set(map(len, columns.values()))) > 1:
        raise ValueError("The columns differ in length.")
    if format != "json" and not running_text:
        columns = _without_comments(columns)
    with open_output(destination) as stream:
        if format == "xlsx":
            _write_sheet(columns, stream)
        elif format == "json":
            _write_json(columns, stream)
        elif format == "csv":
            _write_csv(columns, stream)
        else:
            _write_tsv(columns, stream, running_text, comments)


def _without_comments(columns: _Columns) -> _Columns:
    """A row that starts with `# ` would be skipped when the table is read."""
    for name, first in islice(columns.items(), 1):
        if any(isinstance(cell, str) and "#" in cell for cell in first):
            return {**columns, name: [guard_first(x) if isinstance(x, str) else x for x in first]}
    return columns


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


def _on_one_line(text: str) -> str:
    return text if text.isprintable() else _TAB_OR_BREAK.sub(" ", text)


def _text_blocks(columns: _Columns, escape: Callable[[str], str]) -> Iterator[Iterable[Sequence[str]]]:
    """The header and the rows as text, in blocks. Numbers are not given to `escape`."""

    def cell(value: object) -> str:
        if type(value) is float:
            return "" if math.isnan(value) else f"{value:z.{_DECIMALS}f}"
        if type(value) is str:
            return escape(value)
        if isinstance(value, int):
            return str(int(value))  # Labels are written as 1 and 0.
        return "" if value is None else escape(str(_joined(value)))

    yield [[*map(cell, columns)]]
    for block in _blocks(columns):
        yield zip(*(map(cell, values) for values in block), strict=True)


def _write_tsv(columns: _Columns, stream: BinaryIO, running_text: bool, comments: Sequence[str]) -> None:
    """Never quoted, as LingPy, EDICTOR and `cut` know no quoting."""

    def guarded(text: str) -> str:
        return text if text.isalpha() else guard(_on_one_line(text), "\t")

    for rows in _text_blocks(columns, _on_one_line if running_text else guarded):
        stream.write(("\n".join(map("\t".join, rows)) + "\n").encode())
    for comment in comments:
        stream.write(("\t".join(map(guarded, comment.split("\t"))) + "\n").encode())


def _write_csv(columns: _Columns, stream: BinaryIO) -> None:
    def guarded(text: str) -> str:
        # The csv module would leave a lone CR unquoted.
        return text if text.isalpha() else guard(text.replace("\r\n", "\n").replace("\r", "\n"), ",")

    for rows in _text_blocks(columns, guarded):
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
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
