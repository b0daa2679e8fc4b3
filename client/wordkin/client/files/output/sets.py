"""Cognate sets as the user's own table."""

from collections.abc import Sequence
from typing import Any

from wordkin.client.files.entries import Entries
from wordkin.client.results import CognateSets

COLUMN = "WORDKINID"


def _free(name: str, taken: Sequence[str]) -> str:
    used = {one.upper() for one in taken}
    return next(
        one for one in (name, *(f"{name}{n}" for n in range(2, len(taken) + 3))) if one.upper() not in used
    )


def table_columns(entries: Entries, sets: CognateSets, confidence: bool = False) -> dict[str, Any]:
    """The user's table with a column for the sets: 0 for a row with no word, and one for each synonym."""
    table, count = entries.table, len(entries.rows)
    more = {COLUMN: list(map(str, sets.set_ids.tolist()))}
    if confidence:
        more["CONFIDENCE"] = [f"{value:.4f}" for value in sets.confidences.tolist()]
    if len(set(zip(entries.rows, entries.languages, strict=True))) > len(set(entries.rows)):
        # A column for each language has no place for them, so it becomes a row for each word.
        return {
            "ID": range(1, count + 1),
            "DOCULECT": sets.languages,
            "CONCEPT": sets.meanings,
            "FORM": entries.forms,
            **more,
        }
    words: list[list[int]] = [[] for _ in table.rows]
    for word, row in enumerate(entries.rows):
        words[row].append(word)
    columns: dict[str, Any] = {}
    for at, name in enumerate(table.header):
        columns[_free(name, list(columns))] = table.cells(at)
    for name, values in more.items():
        columns[_free(name, list(columns))] = [" ".join(values[word] for word in own) or "0" for own in words]
    return columns
