"""The words of a table, whatever its layout."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar, Unpack

from wordkin.client.files.formats.loading import load_table
from wordkin.client.files.formats.text import FilePath
from wordkin.client.files.layouts.forms import ColumnWords, WordTest, read_language
from wordkin.client.files.layouts.layout import LanguageCells, Layout
from wordkin.client.files.layouts.search import find_layout
from wordkin.client.files.layouts.summary import summarise
from wordkin.client.files.tables.cells import Word, has_letter, is_missing, parse_sets
from wordkin.client.files.tables.hints import TableHints
from wordkin.client.files.tables.table import Table
from wordkin.client.spelled import Spelled

T = TypeVar("T")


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
            return None
        if table.cldf and table.cldf.sets and table.header[column] == "COGID":
            return [table.cldf.sets[row] for row in self.rows]
        is_cldf = {"ID", "Language_ID", "Parameter_ID"} <= set(table.header)
        is_exact = is_cldf and table.header[column] == "Cognateset_ID"
        return table.parse(column, self.rows, _exact_set if is_exact else parse_sets)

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
    layout = find_layout(load_table(path, hints), hints)
    languages = layout.select(hints.get("languages"))
    entries, batches = gather_entries(layout, languages, [hints.get("notation")] * len(languages))
    return replace(entries, notes=[*entries.notes, summarise(layout, batches)])


def gather_entries(
    layout: Layout,
    languages: Sequence[LanguageCells],
    notations: Sequence[str | None],
    is_word: WordTest = has_letter,
) -> tuple[Entries, list[ColumnWords]]:
    """The entries, and what each column gave. `notations` are the caller's, if any."""
    table = layout.table
    batches: list[ColumnWords] = []
    notes = [*table.notes]
    for language, notation in zip(languages, notations, strict=True):
        found, said = read_language(table, language, notation, is_word)
        batches += found
        notes += said
    if not batches:
        raise table.error(f"there are no words of {', '.join(language.name for language in languages)}.")
    is_ipa = any(batch.is_transcribed for batch in batches)
    words: list[Word] = []
    forms, owners, rows = [], [], []
    for batch in batches:
        is_spelled = is_ipa and not (batch.is_transcribed or batch.given_notation)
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


def _tidy_meaning(cell: str) -> str:
    """Meanings are matched exactly, so differences that cannot be seen are removed."""
    return "" if is_missing(cell) else unicodedata.normalize("NFC", " ".join(cell.split()))


def _exact_set(cell: str) -> frozenset[str]:
    """In CLDF an id is any text, so 7, 007, 0 and na are four sets."""
    return frozenset([cell] if cell else [])
