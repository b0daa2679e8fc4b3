"""The words of a table, whatever its layout."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from wordkin.client.files.cells import Word, is_missing, is_plain, parse_sets, split_segments, split_synonyms
from wordkin.client.files.columns import Role, role_of
from wordkin.client.files.layouts import Language, Layout, find_layout
from wordkin.client.files.reading import read_table
from wordkin.client.files.table import Table
from wordkin.client.files.text import FilePath

T = TypeVar("T")


@dataclass(frozen=True)
class Entries:
    """Parallel lists with an item for each word, in the order of the file. `rows` index `table.rows`.

    A table with a row for each language is turned on its side first: `table` then has a column for each.
    """

    words: list[Word]
    forms: list[str]
    languages: list[str]
    meanings: list[str] | None
    sets: list[frozenset[str]] | None
    rows: list[int]
    notation: str | None
    notes: list[str]
    table: Table


class _Words(NamedTuple):
    words: list[Word]
    forms: list[str]
    rows: list[int]
    is_ipa: bool
    notes: list[str]


def read_entries(
    path: FilePath, *, languages: Sequence[str] | None = None, column: str | None = None
) -> Entries:
    """Read the words of the given languages, or of all. Each synonym is an entry of its own."""
    layout = find_layout(read_table(path, names=languages), column)
    return gather_entries(layout, layout.select(languages) if languages else layout.languages)


def gather_entries(layout: Layout, languages: Sequence[Language]) -> Entries:
    table = layout.table
    parts = [_read_words(table, language) for language in languages]
    rows = [row for part in parts for row in part.rows]
    if not rows:
        raise table.error(f"there are no words of {', '.join(language.name for language in languages)}.")
    order = sorted(range(len(rows)), key=rows.__getitem__)
    rows.sort()

    def in_order(items: list[T]) -> list[T]:
        return [items[i] for i in order]

    return Entries(
        words=in_order([word for part in parts for word in part.words]),
        forms=in_order([form for part in parts for form in part.forms]),
        languages=in_order([x.name for x, part in zip(languages, parts, strict=True) for _ in part.rows]),
        meanings=None if layout.meaning is None else table.parse(layout.meaning, rows, _tidy_meaning),
        sets=None if layout.sets is None else table.parse(layout.sets, rows, parse_sets),
        rows=rows,
        notation="ipa" if any(part.is_ipa for part in parts) else None,
        notes=table.notes + [note for part in parts for note in part.notes],
        table=table,
    )


def _tidy_meaning(cell: str) -> str:
    """Meanings are matched exactly, so differences that cannot be seen are removed."""
    return "" if is_missing(cell) else unicodedata.normalize("NFC", " ".join(cell.split()))


def _read_words(table: Table, language: Language) -> _Words:
    words: list[Word] = []
    forms, rows, segmented, missing, annotated = [], [], [], [], []
    name, own_rows, text_column, segments_column, shown_column = language
    for row in own_rows:
        cells = table.rows[row]
        text = "" if text_column is None else cells[text_column]
        found: Sequence[Word]
        if segments_column is not None and (found := split_segments(cells[segments_column])):
            spellings = ["".join(word) for word in found]
            segmented.append(row)
        elif is_plain(text):
            found = spellings = [text]
        else:
            synonyms = split_synonyms(text)
            annotated += [row for synonym in synonyms if synonym.has_note]
            found = [synonym.word for synonym in synonyms if synonym.word]
            spellings = [synonym.spelling for synonym in synonyms if synonym.word]
            if not found:
                missing.append(row)
        if shown_column is not None and (shown_column != text_column or segmented[-1:] == [row]):
            spellings = _shown(cells[shown_column], len(found)) or spellings
        words += found
        forms += spellings
        rows += [row] * len(found)

    notes = table.tally(f"missing forms skipped in {name}", missing)
    notes += table.tally(f"notes in brackets left out in {name}", annotated)
    if segmented:
        unsegmented = sorted(set(rows).difference(segmented))
        notes += table.tally(f"forms read in place of missing segments in {name}", unsegmented)
    from_ipa = text_column is not None and role_of(table.header[text_column]) is Role.IPA
    return _Words(words, forms, rows, bool(segmented) or from_ipa, notes)


def _shown(cell: str, count: int) -> list[str]:
    """The spellings in a form cell for words that were read from another, if they can be matched up."""
    if count == 1:
        return [] if is_missing(cell) else [cell]
    spellings = [synonym.spelling for synonym in split_synonyms(cell)]
    return spellings if len(spellings) == count else []
