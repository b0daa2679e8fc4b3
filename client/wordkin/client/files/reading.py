"""The one path from any kind of file to a table."""

from collections.abc import Collection
from pathlib import Path

from wordkin.client.files.cldf import find_metadata, read_cldf
from wordkin.client.files.delimited import split_delimited
from wordkin.client.files.headers import build_table
from wordkin.client.files.table import Table
from wordkin.client.files.text import FilePath, decode_lines, is_standard_input, name_of, open_bytes
from wordkin.client.files.workbooks import SIGNATURES, read_workbook


def read_table(path: FilePath, *, names: Collection[str] | None = None, one_language: bool = False) -> Table:
    """Read TSV, CSV, a workbook or a CLDF Wordlist. The path `-` is standard input.

    `names` are languages that the header may list. `one_language` says that two columns with no header
    are words and glosses, not pairs of words.
    """
    if not is_standard_input(path) and Path(path).is_dir():
        path = find_metadata(Path(path))
    if Path(path).suffix.lower() == ".json":
        return read_cldf(Path(path))
    name = name_of(path)
    with open_bytes(path) as stream:
        if stream.peek(4).startswith(SIGNATURES):
            grid = read_workbook(stream.read(), name)
        else:
            grid = split_delimited(
                "".join(decode_lines(stream, name, None))
                .replace("\r\n", "\n")
                .replace("\r", "\n")
                .split("\n"),
                name,
            )
    return build_table(grid, name, names or (), one_language)
