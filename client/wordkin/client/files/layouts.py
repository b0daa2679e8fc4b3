"""Where a table keeps its languages and its words."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import NamedTuple

from wordkin.client.files.columns import WORD_ROLES, Role, name_key, role_of
from wordkin.client.files.table import Table


class Language(NamedTuple):
    """The cells of one language: its rows, and the columns of its text, segments and spelling to show."""

    name: str
    rows: Sequence[int]
    text: int | None
    segments: int | None = None
    shown: int | None = None


@dataclass(frozen=True)
class Layout:
    table: Table
    languages: list[Language]
    meaning: int | None
    sets: int | None = None
    label: int | None = None
    side_by_side: bool = False
    """A row holds a word of each language."""
    pair_list: bool = False
    """A row is a pair in itself, whatever other rows have its meaning."""
    unnamed: bool = False
    """The file holds one language and does not say which."""

    def select(self, names: Sequence[str]) -> list[Language]:
        if self.unnamed and len(names) == 1:
            return [self.languages[0]._replace(name=names[0])]
        chosen = [self._language(name) for name in names]
        if len({language.name for language in chosen}) < len(chosen):
            raise self.table.error(f"a language is named twice in: {', '.join(names)}.")
        return chosen

    def select_exactly(self, count: int, names: Sequence[str] | None) -> list[Language]:
        chosen = self.select(names) if names else self.languages
        if len(chosen) == count:
            return chosen
        if len(self.languages) >= count:
            raise self.table.error(f"choose with --languages A B. The file has: {self._listed()}.")
        if self.unnamed:
            raise self.table.lacks("second language: no DOCULECT column, nor two columns of words")
        raise self.table.error(f"two languages are needed, but the file has only {self._listed()}.")

    def _language(self, name: str) -> Language:
        key, table = name_key(name), self.table
        for language in self.languages:
            if name_key(language.name) == key:
                return language
        # CLDF has an id for each language besides its name.
        if not self.side_by_side and (ids := table.named("Language_ID")) is not None:
            for language in self.languages:
                if name_key(table.rows[language.rows[0]][ids]) == key:
                    return language
        raise table.error(f"there is no language {name!r}. The file has: {self._listed()}.")

    def _listed(self) -> str:
        return ", ".join(language.name for language in self.languages)


def find_layout(table: Table, column: str | None, one_language: bool = False) -> Layout:
    """`column` names the column of words. `one_language` makes a translation beside a word its gloss."""
    meaning, language = table.find(Role.MEANING), table.find(Role.LANGUAGE)
    source, target = table.find(Role.SOURCE), table.find(Role.TARGET)
    if target is not None and source is None and one_language:
        meaning, target = _first(meaning, target), None
    if target is not None and (source is not None or meaning is None):
        source = _first(source, table.find(Role.FORM))
    has_words = column is not None or any(role_of(name) in WORD_ROLES for name in table.header)

    if language is None and source is not None and target is not None:
        if column is not None:
            raise table.error("--column does not apply to a list of pairs.")
        return _side_by_side(table, [source, target], meaning, pairs=True)
    if language is None and not has_words:
        columns = [i for i, name in enumerate(table.header) if name and role_of(name) is None]
        if len(columns) < (1 if _first(source, target) is None else 2):
            raise table.lacks("FORM column, nor SOURCE and TARGET, nor a column for each language")
        return _side_by_side(table, columns, meaning, pairs=meaning is None)

    groups = {PurePath(table.name).stem: [*range(len(table.rows))]}
    if language is not None:
        groups = _rows_by_language(table, language)
    words = _word_columns(table, column)
    languages = [Language(name, rows, *words) for name, rows in groups.items()]
    return Layout(table, languages, meaning, table.find(Role.SETS), unnamed=language is None)


def _first(*columns: int | None) -> int | None:
    return next((column for column in columns if column is not None), None)


def _side_by_side(table: Table, columns: list[int], meaning: int | None, pairs: bool) -> Layout:
    for column in columns:
        table.named(table.header[column])  # Refuses a name that two columns have.
    languages = [Language(table.header[column], range(len(table.rows)), column) for column in columns]
    label = _first(table.find(Role.LABEL), table.named("cognacy"))
    return Layout(table, languages, meaning, None, label, True, pair_list=pairs or label is not None)


def _rows_by_language(table: Table, column: int) -> dict[str, list[int]]:
    cells = table.cells(column)
    if "" in cells:
        raise table.error(f"the {table.header[column]} cell is empty.", cells.index(""))
    spellings: dict[str, str] = {}
    names = {cell: spellings.setdefault(name_key(cell), cell) for cell in dict.fromkeys(cells)}
    groups: dict[str, list[int]] = {name: [] for name in spellings.values()}
    for row, cell in enumerate(cells):
        groups[names[cell]].append(row)
    return groups


def _word_columns(table: Table, name: str | None) -> tuple[int | None, int | None, int | None]:
    """The columns of text, of segments and of the spelling to show."""

    def filled(role: Role) -> int | None:
        column = table.find(role)
        return column if column is not None and any(table.cells(column)) else None

    if name is not None:
        if (chosen := table.named(name)) is None:
            raise table.lacks(f"column {name!r}")
        if role_of(name) is not Role.SEGMENTS:
            return chosen, None, chosen
    segments = filled(Role.SEGMENTS) if name is None else chosen
    form, ipa = filled(Role.FORM), filled(Role.IPA)
    if segments is not None and not _is_segmented(table.cells(segments)):
        form, segments = _first(form, segments), None
    text = _first(ipa, form, filled(Role.SPELLING))
    if text is None and segments is None:
        raise table.lacks("FORM, IPA or TOKENS column with words in it (--column names another)")
    return text, segments, _first(form, text)


def _is_segmented(cells: list[str]) -> bool:
    """To a corpus linguist, "tokens" are whole words: none has a space, and some are too long for a sound."""
    return any(" " in cell for cell in cells) or all(len(cell) <= 3 for cell in cells)
