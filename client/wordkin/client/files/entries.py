"""The words of a table, whatever its layout."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeVar, Unpack

from wordkin.client.errors import InvalidInput
from wordkin.client.files.formats.text import FilePath
from wordkin.client.files.layouts.forms import WORD_LIST, ColumnWords, Syntax, read_language
from wordkin.client.files.layouts.layout import LanguageCells, Layout
from wordkin.client.files.layouts.search import read_layout
from wordkin.client.files.layouts.summary import summarise
from wordkin.client.files.tables.cells import Word, is_missing, parse_sets, split_segments
from wordkin.client.files.tables.columns import Role
from wordkin.client.files.tables.hints import TableHints, side_notations
from wordkin.client.files.tables.judgements import (
    BOUNDARY,
    has_negative_id,
    is_alignment_of,
    parse_loan,
    parse_morpheme_sets,
    without_brackets,
)
from wordkin.client.files.tables.table import Table
from wordkin.client.spelled import Spelled

T = TypeVar("T")


class Alignments(NamedTuple):
    rows: list[list[str]]
    """For each word its segments, with `-` for a gap; empty if it has no alignment."""
    notes: list[str]


@dataclass(frozen=True)
class Entries:
    """Parallel lists with an item for each word, in the order of the file. `rows` index `table.rows`.

    A file with a row for each language is given as a `table` with a row for each word.
    """

    words: list[Word]
    forms: list[str]
    languages: list[str]
    meanings: list[str] | None
    rows: list[int]
    notation: str | None
    """The caller's; else `ipa` if any word comes from segments or IPA, and the others are then `Spelled`."""
    notes: list[str]
    layout: Layout = field(repr=False)
    """How the table was taken: its columns of languages and meanings, and whether it is `side_by_side`."""

    @property
    def table(self) -> Table:
        return self.layout.table

    @cached_property
    def sets(self) -> list[frozenset[str]] | None:
        """The cognate sets of each word. They are read when first asked for, and only then refused."""
        table, column = self.table, self.layout.sets
        if column is None:
            if (parts := self.morpheme_sets) is None:
                return None
            return [frozenset([BOUNDARY.join(names)] if names and all(names) else []) for names in parts]
        if table.cldf and table.cldf.sets and table.header[column] == "COGID":
            return [table.cldf.sets[row] for row in self.rows]
        return table.parse(column, self.rows, _exact_set if self._has_exact_ids(column) else parse_sets)

    @cached_property
    def morpheme_sets(self) -> list[list[str]] | None:
        """For each word, the set of each morpheme, or "" where it has none."""
        if (column := self.layout.morpheme_sets) is None:
            return None
        found = []
        for word, row, ids in zip(self.words, self.rows, self._items(column), strict=True):
            try:
                found.append(parse_morpheme_sets(ids, word))
            except ValueError as error:
                raise self.table.error(str(error), row) from error
        return found

    @cached_property
    def alignments(self) -> Alignments | None:
        """The file's own alignments, as far as they still fit their words."""
        if (column := self.layout.alignment) is None:
            return None
        found, stale = [*map(without_brackets, self._items(column))], []
        for alignment, word, row in zip(found, self.words, self.rows, strict=True):
            if alignment and not is_alignment_of(alignment, word):
                stale.append(row)
                alignment.clear()
        return Alignments(
            found, self.table.tally("alignments left out, as they do not spell the word", stale)
        )

    @cached_property
    def loans(self) -> list[bool]:
        """Whether any column marks each word as a loan."""
        table, layout = self.table, self.layout
        ids = {layout.sets, layout.morpheme_sets, *table.find(Role.SETS), *table.find(Role.MORPHEME_SETS)}
        marks = [table.parse(column, self.rows, parse_loan) for column in layout.loans]
        for column in ids:
            if column is not None and not self._has_exact_ids(column):
                marks.append(table.parse(column, self.rows, has_negative_id))
        return [*map(any, zip([False] * len(self.rows), *marks, strict=True))]

    def _has_exact_ids(self, column: int) -> bool:
        header = self.table.header
        return {"ID", "Language_ID", "Parameter_ID"} <= set(header) and header[column] == "Cognateset_ID"

    def _items(self, column: int) -> Iterator[list[str]]:
        """Each word's list in a column. Synonyms have one only if their cell has as many as they are."""
        for row, synonyms in Counter(self.rows).items():
            cell = self.table.rows[row][column]
            lists = split_segments(cell if synonyms > 1 else cell.replace(",", " "))
            yield from lists if len(lists) == synonyms else ([] for _ in range(synonyms))

    def transcriptions(self) -> dict[str, list[str]]:
        """The columns that a new table needs beside FORM, to be read back as the same words."""
        sources = [column for language in self.layout.languages for column in language.columns]
        if not any(column.is_transcribed for column in sources):
            return {}
        columns = {
            "IPA": [word if type(word) is str and self.notation else "" for word in self.words],
            "TOKENS": [" ".join(word) if isinstance(word, list) else "" for word in self.words],
        }
        return {name: cells for name, cells in columns.items() if any(cells)}

    def only(self, kept: Sequence[int]) -> "Entries":
        """The entries at these places."""

        def pick(items: list[T]) -> list[T]:
            return [*map(items.__getitem__, kept)]

        return replace(
            self,
            words=pick(self.words),
            forms=pick(self.forms),
            languages=pick(self.languages),
            meanings=self.meanings and pick(self.meanings),
            rows=pick(self.rows),
        )


def read_entries(path: FilePath, **hints: Unpack[TableHints]) -> Entries:
    """Read the words of the given languages, or of all. Each synonym is an entry of its own."""
    layout = read_layout(path, hints)
    languages = layout.select(hints.get("languages"))
    entries, batches = gather_entries(layout, languages, [side_notations(hints)[0]] * len(languages), hints)
    return replace(entries, notes=[*entries.notes, summarise(layout, batches)])


def gather_entries(
    layout: Layout,
    languages: Sequence[LanguageCells],
    notations: Sequence[str | None],
    hints: TableHints,
    syntax: Syntax = WORD_LIST,
) -> tuple[Entries, list[ColumnWords]]:
    """The entries, and what each column gave. `notations` are the caller's, if any."""
    table = layout.table
    default = hints.get("default_notation")
    if not any(column.is_transcribed for language in languages for column in language.columns):
        notations = [notation or default for notation in notations]
    batches: list[ColumnWords] = []
    notes = [*table.notes, *table.tally("predicted words skipped", layout.predicted)]
    for language, notation in zip(languages, notations, strict=True):
        found, said = read_language(table, language, notation, syntax)
        batches += found
        notes += said
    if not batches:
        raise table.error(f"there are no words of {', '.join(language.name for language in languages)}.")
    is_ipa = any(batch.source.is_transcribed for batch in batches)
    words: list[Word] = []
    forms, owners, rows = [], [], []
    for batch in batches:
        is_spelled = (is_ipa or default) and not (batch.source.is_transcribed or batch.given_notation)
        words += map(Spelled, batch.words) if is_spelled else batch.words
        forms += batch.forms
        owners += [batch.language] * len(batch.rows)
        rows += batch.rows

    given = notations[0] if len(set(notations)) == 1 else None
    entries = Entries(
        words=words,
        forms=forms,
        languages=owners,
        meanings=None if layout.meaning is None else table.parse(layout.meaning, rows, _tidy_meaning),
        rows=rows,
        notation=given or ("ipa" if is_ipa else None),
        notes=notes,
        layout=layout,
    )
    if len(batches) > 1:
        entries = entries.only(sorted(range(len(rows)), key=rows.__getitem__))
    return entries, batches


def or_fault(read: Callable[[], T]) -> T | InvalidInput:
    """Labels, or else their fault, which must stop only a run that uses them."""
    try:
        return read()
    except InvalidInput as error:
        return InvalidInput(str(error))  # A fresh one holds no frames, and so not the whole table.


def _tidy_meaning(cell: str) -> str:
    """Meanings are matched exactly, so differences that cannot be seen are removed."""
    return "" if is_missing(cell) else unicodedata.normalize("NFC", " ".join(cell.split()))


def _exact_set(cell: str) -> frozenset[str]:
    """In CLDF an id is any text, so 7, 007, 0 and na are four sets."""
    return frozenset([cell] if cell else [])
