"""The words of one language, from the best column that each of its rows has filled."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import NamedTuple

from wordkin.client.files.layouts.layout import LanguageCells, WordColumn
from wordkin.client.files.tables.cells import (
    SLASHES,
    TILDES,
    Word,
    has_letter,
    has_letter_or_digit,
    is_missing,
    is_plain,
    spellings,
    split_segments,
    split_synonyms,
)
from wordkin.client.files.tables.columns import Role
from wordkin.client.files.tables.table import Table


class Syntax(NamedTuple):
    """What in a cell is a word."""

    is_word: Callable[[str], bool]
    """Tells a word from a mark that fills a gap, such as `*` or `0`."""
    marks: str
    """Those that part two words even with no space around them."""


WORD_LIST = Syntax(has_letter, SLASHES + TILDES)
VERBATIM = Syntax(bool, "")
# In ASJP digits are letters and `~` joins two. In `symbols` anything may be a symbol.
_BY_NOTATION: dict[str | None, Syntax] = {"asjp": Syntax(has_letter_or_digit, SLASHES), "symbols": VERBATIM}
_FINAL_TILDE = re.compile(r"\w~$")


@dataclass
class ColumnWords:
    """The words that one column gave for one language, as parallel lists."""

    language: str
    source: WordColumn
    shown: int | None
    """The column of the spellings that results show."""
    given_notation: str | None
    words: list[Word] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)

    @property
    def notation(self) -> str:
        return self.given_notation or ("ipa" if self.source.is_transcribed else "spelling")


def read_language(
    table: Table, language: LanguageCells, notation: str | None, syntax: Syntax
) -> tuple[list[ColumnWords], list[str]]:
    """The words of each column that gave any, and notes. `syntax` holds for `spelling` and `ipa`."""
    syntax = _BY_NOTATION.get(notation, syntax)
    found: list[ColumnWords] = []
    notes = []
    waiting = language.rows
    for source in language.columns:
        batch = ColumnWords(language.name, source, language.shown, notation)
        if source.role is Role.SEGMENTS:
            _add_segments(batch, table, waiting, syntax)
        else:
            notes += _add_text(batch, table, waiting, syntax)
        if not batch.rows:
            continue
        if language.shown is not None and language.shown != source.column:
            _show_spellings(batch, table, language.shown, syntax)
        if source != language.columns[0]:
            best, fallback = table.title(language.columns[0].column), table.title(source.column)
            what = f"words of {language.name} read from {fallback}, as {batch.notation}, for want of {best}"
            notes += table.tally(what, batch.rows)
        found.append(batch)
        waiting = [*filterfalse(set(batch.rows).__contains__, waiting)]
    return found, table.tally(f"missing forms skipped in {language.name}", waiting) + notes


def _add_segments(batch: ColumnWords, table: Table, rows: Sequence[int], syntax: Syntax) -> None:
    for row in rows:
        for word in split_segments(table.rows[row][batch.source.column]):
            form = "".join(word)
            if syntax.is_word(form):
                batch.words.append(word)
                batch.forms.append(form)
                batch.rows.append(row)


def _add_text(batch: ColumnWords, table: Table, rows: Sequence[int], syntax: Syntax) -> list[str]:
    """Add the words of the rows, and give notes on the cells that could have been meant otherwise."""
    annotated, parted = [], []
    column, words, forms, own_rows = batch.source.column, batch.words, batch.forms, batch.rows
    cells, marks = [table.rows[row][column] for row in rows], syntax.marks
    # No separator ends a word, so there `~` belongs to the spelling, as in Hausa's `r~`.
    final = [row for row, cell in zip(rows, cells, strict=True) if "~" in cell and _FINAL_TILDE.search(cell)]
    notes = []
    if final and TILDES in marks:
        marks = SLASHES
        notes = table.tally(f"words that end in ~, which is therefore a letter of {batch.language}", final)
    for row, cell in zip(rows, cells, strict=True):
        if is_plain(cell):
            words.append(cell)
            forms.append(cell)
            own_rows.append(row)
            continue
        synonyms = split_synonyms(cell, marks)
        if len(synonyms) > 1 and len(synonyms) > len(split_synonyms(cell, "")):
            parted.append(row)
        for word, spelling, has_note in synonyms:
            if has_note:
                annotated.append(row)
            if syntax.is_word(word):
                words.append(word)
                forms.append(spelling)
                own_rows.append(row)
    notes += table.tally(f"notes in brackets left out in {batch.language}", annotated)
    advice = " (--notation asjp keeps ~)" if any("~" in table.rows[row][column] for row in parted) else ""
    return notes + table.tally(f"cells of {batch.language} read as synonyms parted by / or ~{advice}", parted)


def _show_spellings(batch: ColumnWords, table: Table, column: int, syntax: Syntax) -> None:
    """Take the forms to show from another column, where its spellings can be matched up with the words."""
    start = 0
    for row, count in Counter(batch.rows).items():
        cell = table.rows[row][column]
        if count == 1 and syntax.is_word(cell) and not is_missing(cell):
            batch.forms[start] = cell
        elif count > 1 and (found := spellings(cell, count)):
            batch.forms[start : start + count] = found
        start += count
