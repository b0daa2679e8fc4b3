"""Cognate sets as the user's own table, in the shape that LingPy and EDICTOR need.

That is a row for each word, a first column `ID` of distinct numbers above 0, and exactly one column of
languages and one of meanings under names that both programs know.
"""

import re
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from wordkin.client.files.cells import split_synonyms
from wordkin.client.files.columns import WORD_ROLES, Role, name_key, role_of
from wordkin.client.files.entries import Entries
from wordkin.client.files.output.names import Names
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
    """A row of the output: the row of the input that it comes from, and its word if it has one."""

    row: int
    word: int | None


def table_columns(entries: Entries, sets: CognateSets, confidence: bool = False) -> dict[str, Any]:
    """The user's table with a column for the sets, which is 0 in a row with no word."""
    added = {COLUMN: list(map(str, sets.set_ids.tolist()))}
    if confidence:
        added["CONFIDENCE"] = [f"{value:.4f}" for value in sets.confidences.tolist()]
    table = entries.table
    languages = _column_holding(entries, sets.languages, "DOCULECT")
    if languages is None and set(sets.languages) <= set(table.header):
        # A column for each language has no place for them.
        ids = range(1, len(entries.rows) + 1)
        return {
            "ID": ids,
            "DOCULECT": sets.languages,
            "CONCEPT": sets.meanings,
            "FORM": entries.forms,
            **added,
        }

    words: list[list[int]] = [[] for _ in table.rows]
    for word, row in enumerate(entries.rows):
        words[row].append(word)
    lines = [_Line(row, word) for row, own in enumerate(words) for word in own or (None,)]
    rows = [cells for row, own in enumerate(words) for cells in _row_for_each(entries, row, own)]

    def of_words(values: Sequence[str], otherwise: str) -> list[str]:
        return [otherwise if line.word is None else values[line.word] for line in lines]

    def own_cells(column: int) -> list[str]:
        return [cells[column] for cells in rows]

    names = Names(_peers_key)
    own_ids = next((at for at, name in enumerate(table.header) if name.upper() == "ID"), None)
    kept_ids = table.cells(own_ids) if own_ids is not None and _are_ids(table.cells(own_ids)) else []
    columns = {names.claim("ID"): _numbered(lines, kept_ids)}
    titles: dict[int, str] = {}
    meanings = _column_holding(entries, sets.meanings, "CONCEPT")
    for kind, column, values in (
        ("DOCULECT", languages, sets.languages),
        ("CONCEPT", meanings, sets.meanings),
    ):
        if column is None:
            columns[names.claim(kind)] = of_words(values, "")
        elif table.header[column].upper() in _KNOWN_TO_BOTH[kind]:
            titles[column] = names.claim(table.header[column])
        else:
            columns[names.claim(kind)] = own_cells(column)
    for column, name in enumerate(table.header):
        if column != own_ids:
            columns[titles.get(column) or names.claim(name or f"COLUMN_{column + 1}")] = own_cells(column)
        elif not kept_ids:
            columns[names.claim("ORIGINAL_ID")] = own_cells(column)
    return columns | {names.claim(name): of_words(values, NO_SET) for name, values in added.items()}


def _peers_key(name: str) -> str:
    """The same for two names that LingPy or EDICTOR would take for one column."""
    key = " ".join(name.split()).upper().replace("_", "")
    return _KIND_OF.get(key, key)


def _column_holding(entries: Entries, values: Sequence[str], kind: str) -> int | None:
    """The column that each word's language or meaning was read from, whatever its name."""
    table = entries.table

    def holds(column: int) -> bool:
        cells = (table.rows[row][column] for row in entries.rows)
        return all(
            cell == value or name_key(" ".join(cell.split())) == name_key(value)
            for cell, value in zip(cells, values, strict=True)
        )

    # The English words of a list may well be its meanings too.
    known_first = sorted(
        range(len(table.header)), key=lambda at: table.header[at].upper() not in _KNOWN_TO_BOTH[kind]
    )
    return next(filter(holds, known_first), None)


def _are_ids(cells: list[str]) -> bool:
    return all(map(_ID.fullmatch, cells)) and len(set(map(int, cells))) == len(cells)


def _numbered(lines: list[_Line], own_ids: list[str]) -> list[str]:
    """An id for each line. The first line of a row keeps the row's own, and the others get new ones."""
    unused = dict(enumerate(own_ids))
    fresh = count(max(map(int, unused.values()), default=0) + 1)
    return [unused.pop(line.row, "") or str(next(fresh)) for line in lines]


def _row_for_each(entries: Entries, row: int, words: list[int]) -> list[Sequence[str]]:
    """A row once for each of its synonyms, as LingPy would take the ids `1 2` for a third set."""
    cells = entries.table.rows[row]
    if len(words) < 2:
        return [cells]
    forms = [entries.forms[word] for word in words]
    columns = [_shares(name, cell, forms) for name, cell in zip(entries.table.header, cells, strict=True)]
    return list(zip(*columns, strict=True))


def _shares(name: str, cell: str, forms: list[str]) -> list[str]:
    """Each synonym's part of a cell that lists them all. Any other cell belongs to each as a whole."""
    parts = [synonym.spelling for synonym in split_synonyms(cell) if synonym.word]
    role = role_of(name)
    if role is Role.SEGMENTS:
        parts = [part.strip() for part in re.split("[,;\n]", cell) if part.strip(" -?")]
    lists_them = parts == forms or (role in WORD_ROLES and len(parts) == len(forms))
    return parts if lists_them else [cell] * len(forms)
