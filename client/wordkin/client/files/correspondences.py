"""A table of correspondences, in a form that a linguist can edit."""

import re
from typing import Any

from wordkin.client.errors import InvalidInput
from wordkin.client.files.formats.loading import read_table
from wordkin.client.files.formats.text import FilePath
from wordkin.client.results import Correspondence, Model

NULL = "∅"


def correspondence_columns(model: Model) -> dict[str, Any]:
    columns = model.to_dict()
    for side in ("source", "target"):
        columns[side] = [label or NULL for label in columns[side]]
    examples = ["; ".join(map(" ~ ".join, pairs)) for pairs in columns.pop("examples")]
    return columns | {"examples": examples} if any(examples) else columns


def read_correspondences(
    path: FilePath, *, encoding: str | None = None
) -> tuple[list[Correspondence], list[str]]:
    """The rows of a table with SOURCE and TARGET columns, and notes. An empty cell, - or ∅ is no sound."""
    table = read_table(path, encoding=encoding)
    names = [name.strip().lower() for name in table.header]
    if len(names) < 2:
        raise InvalidInput(f"{table.name}: a table of correspondences needs SOURCE and TARGET columns.")
    sides = [
        names.index(side) if {"source", "target"} <= set(names) else at
        for at, side in enumerate(("source", "target"))
    ]
    rows = range(len(table.rows))
    parsers = {"links": _count, "strength": _number}
    numbers = [
        table.parse(names.index(name), rows, parse) if name in names else [0.0] * len(rows)
        for name, parse in parsers.items()
    ]
    rules = [Correspondence(*row) for row in zip(*map(table.cells, sides), *numbers, strict=True)]
    for rule, line in zip(rules, table.lines, strict=True):
        if (rule.links or rule.strength) and not (rule.source.strip() and rule.target.strip()):
            raise InvalidInput(f"{table.name}, line {line}: looks like totals; write {NULL} for no sound.")
    source, target = map(table.title, sides)
    summary = f"{table.name}: read as correspondences from {source} to {target}"
    unread = [at for at, name in enumerate(names) if at not in sides and name not in parsers]
    if unread:
        summary += f"; not read: {', '.join(map(table.title, unread))}"
    return rules, [*table.notes, summary]


def _count(cell: str) -> float:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
        raise ValueError(f"the count {cell!r} is ambiguous. Write a plain number such as 1200 or 1.2.")
    return _number(cell)


def _number(cell: str) -> float:
    try:
        return float(cell.replace(",", ".") or 0)
    except ValueError:
        raise ValueError(f"{cell!r} is not a number.") from None
