"""What the builders share: reading, writing, and numbering sets."""

import shutil
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path

from scipy.cluster.hierarchy import DisjointSet

from wordkin.client import files

Row = dict[str, str]


def read_rows(path: Path) -> list[Row]:
    """A delimited file or a CLDF Wordlist, by the product's own reader."""
    table = files.read_table(path)
    return [dict(zip(table.header, row, strict=True)) for row in table.rows]


def split_lines(path: Path, separator: str = "\t") -> list[list[str]]:
    """For files in which quotes and `#` are plain text, and which may have no header."""
    return [line.split(separator) for line in files.read_lines(path)]


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def write_rows(path: Path, header: str, rows: Iterable[Sequence[object]]) -> None:
    """Unquoted TSV. `header` has the names of the columns, with spaces between them."""
    columns = zip(*([tidy(str(cell)) for cell in row] for row in rows), strict=True)
    files.write_table(dict(zip(header.split(), columns, strict=True)), path, "tsv", running_text=True)


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{line.strip()}\n" for line in lines), encoding="utf-8", newline="\n")


def copy(origin: Path, path: Path) -> None:
    """A file or a folder as it was published, for the tests of the readers."""
    (shutil.copytree if origin.is_dir() else shutil.copyfile)(origin, path)


def numbered(keys: Iterable[Hashable | None]) -> list[int]:
    """A number for each distinct key, from 1 in the order of appearance. None is 0."""
    numbers: dict[Hashable, int] = {None: 0}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


def linked(marks: Iterable[Sequence[Hashable]]) -> list[int]:
    """A group for each item, given its marks. Items that share a mark are in one group, transitively."""
    items, groups = list(marks), DisjointSet()
    for own in items:
        for mark in own:
            groups.add(mark)
            groups.merge(own[0], mark)
    return numbered(groups[own[0]] for own in items)
