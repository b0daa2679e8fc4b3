"""The table that every kind of file is read into."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from wordkin.client.errors import InvalidInput
from wordkin.client.files.tables.columns import Role, column_key

T = TypeVar("T")

_NAMES_IN_AN_ERROR = 40


class Grid(NamedTuple):
    """The rows of a file that are not empty, with their line numbers, before the header is known."""

    rows: list[list[str]]
    lines: list[int]
    notes: list[str]
    directives: Sequence[str] = ()


class CldfOrigin(NamedTuple):
    """The data set behind a table, whose rows are in the order of its FormTable."""

    metadata: Path
    form_ids: list[str]
    """The id of each row's form. A form with several concepts has a row for each, so its id repeats."""
    sets: list[frozenset[str]] | None
    """The cognate sets of each row's form, by their own ids, which a COGID cell cannot always hold."""


@dataclass(frozen=True)
class Table:
    """Rows of text, each as wide as the header. A file with no header is given the usual column names."""

    name: str
    header: list[str]
    rows: list[list[str]]
    lines: list[int]
    notes: list[str]
    directives: list[str] = field(default_factory=list)
    """EDICTOR's `#@` lines, whole and in order, for a writer to put back."""
    cldf: CldfOrigin | None = None
    """None unless the table was read through CLDF metadata."""
    has_header: bool = True
    """False if the file has none, and the columns were named by their places."""

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.rows]

    def parse(self, column: int, rows: Sequence[int], parser: Callable[[str], T]) -> list[T]:
        """The values of a column in the given rows. The parser refuses a cell with a ValueError."""
        cells = [self.rows[row][column] for row in rows]
        values = {}
        for cell in dict.fromkeys(cells):
            try:
                values[cell] = parser(cell)
            except ValueError as error:
                raise self.error(str(error), rows[cells.index(cell)]) from error
        return [values[cell] for cell in cells]

    def title(self, column: int) -> str:
        """What to call a column, in a message or a flag."""
        return self.header[column] or f"COLUMN_{column + 1}"

    def find(self, role: Role) -> Iterator[int]:
        """The columns that play a role, the most usual name first."""
        return (column for name in role.names if (column := self.named(name)) is not None)

    def named(self, name: str) -> int | None:
        columns = self._columns_by_key.get(column_key(name), [])
        if len(columns) > 1:
            raise self.error(f"{len(columns)} columns are named {self.header[columns[0]]!r}. Keep one.")
        return columns[0] if columns else None

    def require(self, name: str) -> int:
        if (column := self.named(name)) is None:
            raise self.lacks(f"column {name!r}")
        return column

    @cached_property
    def _columns_by_key(self) -> dict[str, list[int]]:
        columns: dict[str, list[int]] = {}
        for column in range(len(self.header)):
            columns.setdefault(column_key(self.title(column)), []).append(column)
        return columns

    def error(self, cause: str, row: int | None = None) -> InvalidInput:
        place = self.name if row is None else f"{self.name}, line {self.lines[row]}"
        return InvalidInput(f"{place}: {cause}")

    def lacks(self, what: str, advice: str = "") -> InvalidInput:
        titles = listed([*map(self.title, range(len(self.header)))], _NAMES_IN_AN_ERROR)
        return self.error(f"there is no {what}. The columns are: {titles}. {advice}".rstrip())

    def summary(self, reading: str, used: Collection[int | None]) -> str:
        unread = ", ".join(self.title(column) for column in range(len(self.header)) if column not in used)
        return f"{self.name}: {reading}" + (unread and f"; not read: {unread}")

    def tally(self, what: str, rows: Sequence[int]) -> list[str]:
        return tally(self.name, what, [self.lines[row] for row in rows])


def listed(names: Sequence[str], most: int) -> str:
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def tally(name: str, what: str, lines: Sequence[int]) -> list[str]:
    """A note that counts what happened and shows where, or no note if it never did."""
    if not lines:
        return []
    places = sorted(set(lines))
    shown = ", ".join(map(str, places[:3])) + (", ..." if len(places) > 3 else "")
    return [f"{name}: {what}: {len(lines):,} ({'line' if len(places) == 1 else 'lines'} {shown})"]
