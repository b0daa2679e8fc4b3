"""Cognate sets and other findings as the user's own table, in the shape that LingPy and EDICTOR need.

That is a row for each word, a first column `ID` of distinct numbers above 0, and exactly one column of
languages and one of meanings under names that both programs know.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import count

from wordkin.client.family_results import CognateSets
from wordkin.client.files.entries import Entries
from wordkin.client.files.output.findings import NOTHING_MORE, Findings, Loans, Prediction, new_predictions
from wordkin.client.files.output.lines import Line, in_word_rows, own_lines, predicted_line
from wordkin.client.files.output.names import Names
from wordkin.client.files.tables.columns import Role, column_key, role_of
from wordkin.client.files.tables.judgements import GAP, NO_SET, PREDICTED, TOKENS_FROM, without_brackets

COLUMN = "WORDKINID"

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


def table_columns(
    entries: Entries, sets: CognateSets | None, confidence: bool = False, findings: Findings = NOTHING_MORE
) -> dict[str, list[str]]:
    """The user's table with columns for what was found. A row with no word is in the set 0."""
    entries = in_word_rows(entries)
    predictions = new_predictions(entries, findings)
    sheet = _Sheet(entries, [*own_lines(entries), *(predicted_line(entries, one) for one in predictions)])
    if sets:
        ids = [*map(str, sets.set_ids.tolist())]
        sheet.add(COLUMN, ids, NO_SET, [ids[one.cognate] for one in predictions])
        if confidence:
            sheet.add("CONFIDENCE", [*map(_decimal, sets.confidences.tolist())], NO_SET)
    if findings.morpheme_ids is not None:
        name = "COGIDS" if entries.layout.morpheme_sets is None else "WORDKINIDS"
        sheet.add(name, [" ".join(map(str, ids)) for ids in findings.morpheme_ids], NO_SET)
    if findings.alignments is not None:
        _add_tokens(sheet, entries, findings.alignments)
        _add_alignments(sheet, entries, findings.alignments)
    if findings.loans:
        _add_loans(sheet, entries, findings.loans)
    if predictions:
        _mark_predictions(sheet, predictions)
    return sheet.columns


class _Sheet:
    """The columns of the output, which begin as the user's own."""

    def __init__(self, entries: Entries, lines: list[Line]) -> None:
        self.lines, self._names = lines, Names(_peers_key)
        self.columns = dict(self._own_columns(entries))

    def find(self, name: str) -> str | None:
        return next((own for own in self.columns if column_key(own) == column_key(name)), None)

    def put(self, name: str, cells: list[str]) -> None:
        """A column under this name, or under the next that is free."""
        self.columns[self._names.claim(name)] = cells

    def add(self, name: str, values: Sequence[str], otherwise: str = "", last: Sequence[str] = ()) -> None:
        """A column with a value for each word. `last` are those of the predicted lines."""
        cells = [otherwise if line.word is None else values[line.word] for line in self.lines]
        self.put(name, [*cells[: len(cells) - len(last)], *last])

    def cells(self, name: str) -> list[str]:
        """The column of this name, to be changed in place. It is made if there is none."""
        if not (own := self.find(name)):
            self.columns[own := self._names.claim(name)] = [""] * len(self.lines)
        return self.columns[own]

    def _own_columns(self, entries: Entries) -> Iterator[tuple[str, list[str]]]:
        table, layout, lines, claim = entries.table, entries.layout, self.lines, self._names.claim

        def own_cells(column: int) -> list[str]:
            return [line.cells[column] for line in lines]

        id_column = next((at for at, name in enumerate(table.header) if name.upper() == "ID"), None)
        ids = table.cells(id_column) if id_column is not None and _are_ids(table.cells(id_column)) else []
        yield claim("ID"), _numbered(lines, ids)

        # The columns that the sets were found from have the first claim to their names.
        titles: dict[int, str] = {}
        for kind, column, values in (
            ("DOCULECT", layout.language, entries.languages),
            ("CONCEPT", layout.meaning, entries.meanings or [""] * len(entries.words)),
        ):
            if column is None:
                yield claim(kind), ["" if line.word is None else values[line.word] for line in lines]
            elif table.header[column].upper() in _KNOWN_TO_BOTH[kind]:
                titles[column] = claim(table.header[column])
            else:
                yield claim(kind), own_cells(column)

        for column in range(len(table.header)):
            if column != id_column:
                yield titles.get(column) or claim(table.title(column)), own_cells(column)
            elif not ids:
                yield claim("ORIGINAL_ID"), own_cells(column)


def _add_tokens(sheet: _Sheet, entries: Entries, alignments: Sequence[Sequence[str]]) -> None:
    """Both programs need the segments beside an alignment, and LingPy needs them as TOKENS."""
    segments = next((name for name in sheet.columns if role_of(name) is Role.SEGMENTS), None)
    if sheet.find("TOKENS") and not sheet.find(TOKENS_FROM):
        return
    tokens = sheet.cells("TOKENS")
    for at, line in enumerate(sheet.lines):
        if line.word is not None and alignments[line.word]:
            tokens[at] = " ".join(segment for segment in alignments[line.word] if segment != GAP)
        elif segments:
            tokens[at] = sheet.columns[segments][at]
    source = entries.table.title(entries.layout.languages[0].columns[0].column)
    sheet.cells(TOKENS_FROM)[:] = [source] * len(tokens)


def _add_alignments(sheet: _Sheet, entries: Entries, alignments: Sequence[Sequence[str]]) -> None:
    """Only ALIGNMENT is read by others, so the user's own column gives way if any of it has to change."""
    cells, meanings = sheet.cells("ALIGNMENT"), entries.meanings or [""] * len(alignments)
    old = cells.copy()
    words = {at: line.word for at, line in enumerate(sheet.lines) if line.word is not None}
    # Brackets span the columns of a whole set, so they hold only while all of it stays as it was.
    changed = {
        meanings[x] for at, x in words.items() if without_brackets(old[at].split()) != [*alignments[x]]
    }
    for at, word in words.items():
        if meanings[word] in changed:
            cells[at] = " ".join(alignments[word])
    if any(before and before != after for before, after in zip(old, cells, strict=True)):
        sheet.put("ORIGINAL_ALIGNMENT", old)


def _add_loans(sheet: _Sheet, entries: Entries, loans: Loans) -> None:
    sheet.add("WORDKINLOAN" if sheet.find("LOAN") else "LOAN", [str(int(flag)) for flag in loans.flags])
    sheet.add("LOAN_PROBABILITY", [*map(_decimal, loans.probabilities)])
    for name, values in (
        ("DONOR", entries.languages),
        ("SOURCE", entries.forms),
        ("SENSE", entries.meanings),
    ):
        if values:
            sheet.add(f"LOAN_{name}", [values[source] if source >= 0 else "" for source in loans.sources])


def _mark_predictions(sheet: _Sheet, predictions: Sequence[Prediction]) -> None:
    last = slice(-len(predictions), None)
    sheet.cells(PREDICTED.upper())[last] = [PREDICTED] * len(predictions)
    sheet.cells("PREDICTED_PROBABILITY")[last] = [_decimal(one.probability) for one in predictions]


def _decimal(value: float) -> str:
    return "" if math.isnan(value) else f"{value:.4f}"


def _peers_key(name: str) -> str:
    """The same for two names that LingPy or EDICTOR would take for one column."""
    key = " ".join(name.split()).upper().replace("_", "")
    return _KIND_OF.get(key, key)


def _are_ids(cells: list[str]) -> bool:
    return all(map(_ID.fullmatch, cells)) and len(set(map(int, cells))) == len(cells)


def _numbered(lines: list[Line], own_ids: list[str]) -> list[str]:
    """An id for each line. The first line of a row keeps the row's own, and the others get new ones."""
    unused: dict[int | None, str] = dict(enumerate(own_ids))
    fresh = count(max(map(int, own_ids), default=0) + 1)
    return [unused.pop(line.row, "") or str(next(fresh)) for line in lines]
