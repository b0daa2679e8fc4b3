"""The words of one language, from the best column that each of its rows has filled."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse

from wordkin.client.files.layouts.layout import LanguageCells, WordColumn
from wordkin.client.files.tables.cells import (
    Word,
    has_letter_or_digit,
    is_missing,
    is_plain,
    split_segments,
    split_synonyms,
)
from wordkin.client.files.tables.columns import Role
from wordkin.client.files.tables.table import Table

WordTest = Callable[[str], bool]
"""Tells a word from a mark that fills a gap, such as `*` or `0`."""

# Digits are letters of ASJP, and anything may be a symbol.
_TESTS_BY_NOTATION: dict[str | None, WordTest] = {"asjp": has_letter_or_digit, "symbols": bool}
_CLOSE_TILDE = re.compile(r"\S~\S")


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
    def is_transcribed(self) -> bool:
        return self.source.role in (Role.SEGMENTS, Role.IPA)

    @property
    def notation(self) -> str:
        return self.given_notation or ("ipa" if self.is_transcribed else "spelling")


def read_language(
    table: Table, language: LanguageCells, notation: str | None, is_word: WordTest
) -> tuple[list[ColumnWords], list[str]]:
    """The words of each column that gave any, and notes. `is_word` holds for `spelling` and `ipa`."""
    is_word = _TESTS_BY_NOTATION.get(notation, is_word)
    found: list[ColumnWords] = []
    notes = []
    waiting = language.rows
    for source in language.columns:
        batch = ColumnWords(language.name, source, language.shown, notation)
        if source.role is Role.SEGMENTS:
            _add_segments(batch, table, waiting, is_word)
        else:
            notes += _add_text(batch, table, waiting, is_word)
        if not batch.rows:
            continue
        if language.shown is not None and language.shown != source.column:
            _show_spellings(batch, table, language.shown, is_word)
        if source != language.columns[0]:
            best, fallback = table.title(language.columns[0].column), table.title(source.column)
            what = f"words of {language.name} read from {fallback}, as {batch.notation}, for want of {best}"
            notes += table.tally(what, batch.rows)
        found.append(batch)
        waiting = [*filterfalse(set(batch.rows).__contains__, waiting)]
    return found, table.tally(f"missing forms skipped in {language.name}", waiting) + notes


def _add_segments(batch: ColumnWords, table: Table, rows: Sequence[int], is_word: WordTest) -> None:
    for row in rows:
        for word in split_segments(table.rows[row][batch.source.column]):
            form = "".join(word)
            if is_word(form):
                batch.words.append(word)
                batch.forms.append(form)
                batch.rows.append(row)


def _add_text(batch: ColumnWords, table: Table, rows: Sequence[int], is_word: WordTest) -> list[str]:
    """Add the words of the rows, and give notes on the cells that could have been meant otherwise."""
    annotated, parted = [], []
    column, words, forms, own_rows = batch.source.column, batch.words, batch.forms, batch.rows
    for row in rows:
        cell = table.rows[row][column]
        if is_plain(cell):
            words.append(cell)
            forms.append(cell)
            own_rows.append(row)
            continue
        synonyms = split_synonyms(cell, batch.given_notation)
        if _CLOSE_TILDE.search(cell) and not any("~" in synonym.word for synonym in synonyms):
            parted.append(row)
        for word, spelling, has_note in synonyms:
            if has_note:
                annotated.append(row)
            if is_word(word):
                words.append(word)
                forms.append(spelling)
                own_rows.append(row)
    notes = table.tally(f"notes in brackets left out in {batch.language}", annotated)
    return notes + table.tally(f"cells of {batch.language} parted at ~, which --notation asjp keeps", parted)


def _show_spellings(batch: ColumnWords, table: Table, column: int, is_word: WordTest) -> None:
    """Take the forms to show from another column, where its spellings can be matched up with the words."""
    start = 0
    for row, count in Counter(batch.rows).items():
        cell = table.rows[row][column]
        if count == 1:
            spellings = [cell] if is_word(cell) and not is_missing(cell) else []
        else:
            spellings = [synonym.spelling for synonym in split_synonyms(cell, batch.given_notation)]
        if len(spellings) == count:
            batch.forms[start : start + count] = spellings
        start += count
