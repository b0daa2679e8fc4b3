"""Cognate sets as the user's own table, in the shape that LingPy and EDICTOR need.

That is a row for each word, a first column `ID` of distinct numbers above 0, and exactly one column of
languages and one of meanings under names that both programs know.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from wordkin.client.files.entries import Entries
from wordkin.client.files.output.names import Names
from wordkin.client.files.tables.cells import has_letter, spellings, split_segments
from wordkin.client.files.tables.columns import WORD_ROLES, Role, role_of
from wordkin.client.results import CognateSets

COLUMN = "WORDKINID"
NO_SET = "0"

_KNOWN_TO_BOTH = {"DOCULECT": ("DOCULECT", "LANGUAGE", "TAXON", "TAXA"), "CONCEPT": ("CONCEPT", "GLOSS")}
# LingPy fails on two columns of one kind, and EDICTOR takes the last.
_KINDS = {
    "DOCULECT": (*_KNOWN_TO_BOTH["DOCULECT"], "DOCULECTS", "LANGUAGES", "CONCEPTLIST"),
    "CONCEPT": (*_KNOWN_TO_BOTH["CONCEPT"], "CONCEPTS"),
    "TOKENS": ("IPATOKENS", "TOKENIZEDCOUNTERPART"),
    "ISO": ("ISOCODE",),
}
_KIND_OF = {name: kind for kind, names in _KINDS.items() for name in names}
_ID = re.compile("0*[1-9][0-9]{0,14}")  # short enough for JavaScript to hold exactly


class _Line(NamedTuple):
    """A row of the output: the row of the input that it comes from, its word if it has one, and its cells."""

    row: int
    word: int | None
    cells: Sequence[str]


def table_columns(entries: Entries, sets: CognateSets, confidence: bool = False) -> dict[str, Any]:
    """The user's table with a column for the sets, which is 0 in a row with no word."""
    added = {COLUMN: list(map(str, sets.set_ids.tolist()))}
    if confidence:
        added["CONFIDENCE"] = [f"{value:.4f}" for value in sets.confidences.tolist()]
    if entries.layout.side_by_side:
        # A column for each language has no place for them, so it becomes a row for each word.
        words = {"DOCULECT": sets.languages, "CONCEPT": sets.meanings, "FORM": entries.forms}
        return {"ID": range(1, len(entries.rows) + 1), **words, **entries.transcriptions(), **added}
    return _own_table(entries, sets, added)


def _own_table(entries: Entries, sets: CognateSets, added: dict[str, list[str]]) -> dict[str, list[str]]:
    table, layout, lines = entries.table, entries.layout, list(_lines(entries))

    def of_words(values: Sequence[str], otherwise: str) -> list[str]:
        return [otherwise if line.word is None else values[line.word] for line in lines]

    def own_cells(column: int) -> list[str]:
        return [line.cells[column] for line in lines]

    id_column = next((at for at, name in enumerate(table.header) if name.upper() == "ID"), None)
    kept_ids = table.cells(id_column) if id_column is not None and _are_ids(table.cells(id_column)) else []
    names = Names(_peers_key)
    columns = {names.claim("ID"): _numbered(lines, kept_ids)}

    # The columns that the sets were found from have the first claim to their names.
    titles: dict[int, str] = {}
    for kind, column, values in (
        ("DOCULECT", layout.language, sets.languages),
        ("CONCEPT", layout.meaning, sets.meanings),
    ):
        if column is not None and table.header[column].upper() in _KNOWN_TO_BOTH[kind]:
            titles[column] = names.claim(table.header[column])
        else:
            columns[names.claim(kind)] = of_words(values, "") if column is None else own_cells(column)

    for column, name in enumerate(table.header):
        if column != id_column:
            columns[titles.get(column) or names.claim(name or f"COLUMN_{column + 1}")] = own_cells(column)
        elif not kept_ids:
            columns[names.claim("ORIGINAL_ID")] = own_cells(column)
    return columns | {names.claim(name): of_words(values, NO_SET) for name, values in added.items()}


def _peers_key(name: str) -> str:
    """The same for two names that LingPy or EDICTOR would take for one column."""
    key = " ".join(name.split()).upper().replace("_", "")
    return _KIND_OF.get(key, key)


def _are_ids(cells: list[str]) -> bool:
    return all(map(_ID.fullmatch, cells)) and len(set(map(int, cells))) == len(cells)


def _numbered(lines: list[_Line], own_ids: list[str]) -> list[str]:
    """An id for each line. The first line of a row keeps the row's own, and the others get new ones."""
    unused = dict(enumerate(own_ids))
    fresh = count(max(map(int, own_ids), default=0) + 1)
    return [unused.pop(line.row, "") or str(next(fresh)) for line in lines]


def _lines(entries: Entries) -> Iterator[_Line]:
    """Each row, once for each of its synonyms, as LingPy would take the ids `1 2` for a third set."""
    table = entries.table
    roles = [role_of(name) for name in table.header]
    for language in entries.layout.languages:
        for column, role in language.columns:
            roles[column] = role
    words: list[list[int]] = [[] for _ in table.rows]
    for word, row in enumerate(entries.rows):
        words[row].append(word)

    for row, (cells, own) in enumerate(zip(table.rows, words, strict=True)):
        if len(own) < 2:
            yield _Line(row, own[0] if own else None, cells)
            continue
        shares = [_shares(cell, role, len(own)) for cell, role in zip(cells, roles, strict=True)]
        for word, own_cells in zip(own, zip(*shares, strict=True), strict=True):
            yield _Line(row, word, own_cells)


def _shares(cell: str, role: Role | None, synonyms: int) -> list[str]:
    """Each synonym's part of a cell that lists them all. Any other cell belongs to each as a whole."""
    parts: list[str] = []
    if role is Role.SEGMENTS:
        parts = [" ".join(word) for word in split_segments(cell)]
        if len(parts) > synonyms:  # Some only fill a gap, as `*` does.
            parts = list(filter(has_letter, parts))
    elif role in WORD_ROLES:
        parts = spellings(cell, synonyms) or []
    return parts if len(parts) == synonyms else [cell] * synonyms
