"""The one path from any kind of file to a table."""

from pathlib import Path
from typing import Unpack

from wordkin.client.files.formats.cldf import find_metadata, read_cldf
from wordkin.client.files.formats.delimited import split_delimited
from wordkin.client.files.formats.headers import build_table
from wordkin.client.files.formats.text import FilePath, decode_blocks, is_standard_input, name_of, open_bytes
from wordkin.client.files.formats.workbooks import SIGNATURES, read_workbook
from wordkin.client.files.tables.hints import TableHints, check_hints
from wordkin.client.files.tables.table import Table


def read_table(path: FilePath, **hints: Unpack[TableHints]) -> Table:
    """Read TSV, CSV, a workbook or a CLDF Wordlist. The path `-` is standard input."""
    return load_table(path, hints)


def load_table(
    path: FilePath, hints: TableHints, *, one_language: bool = False, encoding_flag: str = "--encoding"
) -> Table:
    """`one_language` says that two columns with no header are words and glosses, not pairs of words."""
    check_hints(hints)
    if not is_standard_input(path) and Path(path).is_dir():
        path = find_metadata(Path(path))
    if Path(path).suffix.lower() == ".json":
        return read_cldf(Path(path), bool(hints.get("use_labels")) and not hints.get("labels"))
    name = name_of(path)
    with open_bytes(path) as stream:
        if stream.peek(4).startswith(SIGNATURES):
            grid = read_workbook(stream.read(), name)
        else:
            blocks = decode_blocks(stream, name, hints.get("encoding"), encoding_flag)
            grid = split_delimited(blocks, name)
    return build_table(grid, name, hints, one_language)
