"""The rows of a table that has one word in each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from wordkin.client.files.entries import Entries
from wordkin.client.files.layouts.layout import LanguageCells, Layout, word_column
from wordkin.client.files.output.findings import Prediction
from wordkin.client.files.tables.cells import MINUS, has_letter, spellings, split_segments
from wordkin.client.files.tables.columns import WORD_ROLES, Role, role_of
from wordkin.client.files.tables.judgements import NO_SET, morphemes
from wordkin.client.files.tables.table import Table

_LISTING_ROLES = (Role.SEGMENTS, Role.ALIGNMENT, Role.MORPHEME_SETS)  # spaces part the items of one word


class Line(NamedTuple):
    """A row of the output: the row of the input that it comes from and its word, if any, and its cells."""

    row: int | None
    word: int | None
    cells: Sequence[str]


def in_word_rows(entries: Entries) -> Entries:
    """A column for each language has no place for findings, so it becomes a row for each word."""
    if not entries.layout.side_by_side:
        return entries
    rows = [*range(len(entries.rows))]
    columns = {"DOCULECT": entries.languages, "CONCEPT": entries.meanings or [""] * len(rows)}
    columns |= {"FORM": entries.forms, **entries.transcriptions()}
    best = range(2, len(columns))
    if (sets := entries.layout.sets) is not None:
        columns["COGID"] = [entries.table.rows[row][sets] for row in entries.rows]
    table = Table(
        entries.table.name, [*columns], [[*x] for x in zip(*columns.values(), strict=True)], rows, []
    )
    best_first = [word_column(table, column) for column in reversed(best)]
    layout = Layout(table, "word-rows", [LanguageCells("", rows, best_first)], meaning=1, language=0)
    return replace(entries, rows=rows, layout=layout)


def own_lines(entries: Entries) -> Iterator[Line]:
    """Each row, once for each of its synonyms, as LingPy would take the ids `1 2` for a third set."""
    table, roles = entries.table, _roles(entries.layout)
    words: list[list[int]] = [[] for _ in table.rows]
    for word, row in enumerate(entries.rows):
        words[row].append(word)

    for row, (cells, own) in enumerate(zip(table.rows, words, strict=True)):
        if len(own) < 2:
            yield Line(row, own[0] if own else None, cells)
            continue
        shares = [_shares(cell, role, len(own)) for cell, role in zip(cells, roles, strict=True)]
        for word, own_cells in zip(own, zip(*shares, strict=True), strict=True):
            yield Line(row, word, own_cells)


def predicted_line(entries: Entries, prediction: Prediction) -> Line:
    """A new row, with the meaning and the set of its cognate."""
    layout, cognate = entries.layout, entries.table.rows[entries.rows[prediction.cognate]]
    best = layout.languages[0].columns[0].column

    def cell(column: int, role: Role | None) -> str:
        if column == layout.language:
            return prediction.language
        if column == layout.meaning:
            return cognate[column]
        if column == layout.sets:
            return cognate[column].lstrip(MINUS)  # Only the cognate is a loan.
        if role is Role.SETS:
            return NO_SET
        if role is Role.MORPHEME_SETS:
            return " ".join(NO_SET for _ in morphemes(prediction.segments))
        if role is Role.SEGMENTS:
            return " ".join(prediction.segments)
        return "".join(prediction.segments) if column == best or role is Role.FORM else ""

    return Line(None, None, [cell(column, role) for column, role in enumerate(_roles(layout))])


def _roles(layout: Layout) -> list[Role | None]:
    roles = [role_of(name) for name in layout.table.header]
    for language in layout.languages:
        for column, role in language.columns:
            roles[column] = role
    return roles


def _shares(cell: str, role: Role | None, synonyms: int) -> list[str]:
    """Each synonym's part of a cell that lists them all. Any other cell belongs to each as a whole."""
    parts: list[str] = []
    if role in _LISTING_ROLES:
        parts = [" ".join(word) for word in split_segments(cell)]
        if len(parts) > synonyms:  # Some only fill a gap, as `*` does.
            parts = list(filter(has_letter, parts))
    elif role in WORD_ROLES:
        parts = spellings(cell, synonyms) or []
    return parts if len(parts) == synonyms else [cell] * synonyms
