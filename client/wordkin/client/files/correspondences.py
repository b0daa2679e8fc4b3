"""A table of correspondences, in a form that a linguist can edit."""

import re
from typing import Any

from wordkin.client.files.formats.loading import read_table
from wordkin.client.files.formats.text import FilePath
from wordkin.client.results import Correspondence, CorrespondenceTable, Model

NULL = "∅"
USUAL_METHOD = "correspondences"  # of a table that names none


def correspondence_columns(model: Model) -> dict[str, Any]:
    columns = model.to_dict()
    for side in ("source", "target"):
        columns[side] = [label or NULL for label in columns[side]]
    examples = ["; ".join(map(" ~ ".join, pairs)) for pairs in columns.pop("examples")]
    if any(examples):
        columns["examples"] = examples
    if model.method != USUAL_METHOD:
        columns["method"] = [model.method] * len(examples)
    return columns


def read_correspondences(
    path: FilePath, *, encoding: str | None = None
) -> tuple[list[Correspondence], list[str]]:
    """The rows of a table with SOURCE and TARGET columns, and notes. An empty cell, - or ∅ is no sound."""
    table = read_table(path, encoding=encoding)
    if len(table.header) < 2:
        raise table.error("a table of correspondences needs SOURCE and TARGET columns.")
    source, target, links, strength, method = map(
        table.named, ("source", "target", "links", "strength", "method")
    )
    if source is None or target is None:
        source, target = 0, 1
    rows = range(len(table.rows))
    numbers = [
        [0.0] * len(rows) if column is None else table.parse(column, rows, parse)
        for column, parse in ((links, _count), (strength, _number))
    ]
    rules = [
        Correspondence(*row) for row in zip(table.cells(source), table.cells(target), *numbers, strict=True)
    ]
    for row, rule in enumerate(rules):
        if (rule.links or rule.strength) and not (rule.source and rule.target):
            raise table.error(f"looks like totals; write {NULL} for no sound.", row)
    methods = set() if method is None else set(table.cells(method)) - {""}
    if len(methods) > 1:
        raise table.error("its rows name more than one method.")
    summary = f"read as correspondences from {table.title(source)} to {table.title(target)}"
    notes = [*table.notes, table.summary(summary, (source, target, links, strength, method))]
    return CorrespondenceTable(rules, *methods), notes


def _count(cell: str) -> float:
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
        raise ValueError(f"the count {cell!r} is ambiguous. Write a plain number such as 1200 or 1.2.")
    return _number(cell)


def _number(cell: str) -> float:
    try:
        return float(cell.replace(",", ".") or 0)
    except ValueError:
        raise ValueError(f"{cell!r} is not a number.") from None
