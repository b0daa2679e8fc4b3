"""Where a table keeps its languages, its words, its meanings and its labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wordkin.client.errors import InvalidInput
from wordkin.client.files.tables.columns import WORD_ROLES, Role, name_key, split_name
from wordkin.client.files.tables.hints import LayoutName
from wordkin.client.files.tables.table import Table, listed

IF_LANGUAGE_ROWS = "If each row is a language, add --layout language-rows."
IF_MEANINGS = "If a column holds the meanings, name it with --meanings COLUMN."

_LISTED_LANGUAGES = 200


class WordColumn(NamedTuple):
    column: int
    role: Role

    @property
    def is_transcribed(self) -> bool:
        return self.role in (Role.SEGMENTS, Role.IPA)


class LanguageCells(NamedTuple):
    """Where one language is in a table."""

    name: str
    rows: Sequence[int]
    columns: list[WordColumn]
    """A row's words come from the first of these that has any."""

    @property
    def shown(self) -> int | None:
        """The column of the spellings that results show."""
        written = (Role.FORM, Role.IPA, Role.SPELLING)
        return next((x.column for role in written for x in self.columns if x.role is role), None)


@dataclass(frozen=True)
class Layout:
    table: Table
    name: LayoutName | None
    """None for a file that holds one language and does not say which."""
    languages: list[LanguageCells]
    meaning: int | None
    language: int | None = None
    sets: int | None = None
    label: int | None = None
    left_out: Sequence[str] = ()
    """Columns of the file that are not in `table`."""
    morpheme_sets: int | None = None
    alignment: int | None = None
    loans: Sequence[int] = ()
    """The columns that mark loans, other than by a negative id."""
    predicted: Sequence[int] = ()
    """The rows of predicted words, which belong to no language."""

    @property
    def side_by_side(self) -> bool:
        """A row holds a word of each language."""
        return self.name in ("pairs", "language-columns")

    @property
    def pair_list(self) -> bool:
        """A row is a pair in itself, whatever other rows have its meaning."""
        return self.name == "pairs" or (
            self.side_by_side and (self.meaning is None or self.label is not None)
        )

    def select(self, names: Sequence[str] | None) -> list[LanguageCells]:
        if not names:
            return self.languages
        if self.name is None and len(names) == 1:
            return [self.languages[0]._replace(name=names[0])]
        chosen = [self._language(name) for name in names]
        if len({language.name for language in chosen}) < len(chosen):
            raise self.table.error(f"a language is named twice in: {', '.join(names)}.")
        return chosen

    def select_exactly(self, count: int, names: Sequence[str] | None) -> list[LanguageCells]:
        if len(self.languages) < count:
            raise self._too_few()
        if len(chosen := self.select(names)) != count:
            raise self._error_listing("choose with --languages A B")
        return chosen

    def _language(self, name: str) -> LanguageCells:
        key, table = name_key(name), self.table
        for language in self.languages:
            if name_key(language.name) == key:
                return language
        if self.side_by_side and (column := table.named(name)) is not None:
            return column_as_language(table, column)
        # CLDF has an id for each language besides its name.
        if not self.side_by_side and (ids := table.named("Language_ID")) is not None:
            for language in self.languages:
                if name_key(table.rows[language.rows[0]][ids]) == key:
                    return language
        raise self._error_listing(f"there is no language {name!r}")

    def _too_few(self) -> InvalidInput:
        if self.name is not None:
            return self._error_listing("two languages are needed")
        words = self.table.cells(self.languages[0].columns[0].column)
        if 2 * sum(" " in word for word in words) > len(words) and self.meaning is None:
            return self.table.error("a space is no separator of columns. Put a tab or a comma between them.")
        return self.table.lacks(
            "second language: no DOCULECT column, nor two columns of words",
            "If one of them names the languages, add --layout word-rows.",
        )

    def _error_listing(self, cause: str) -> InvalidInput:
        names = listed([language.name for language in self.languages], _LISTED_LANGUAGES)
        advice = [IF_MEANINGS] * (self.meaning is None) + [IF_LANGUAGE_ROWS]
        sentences = [f"{cause}. The file has: {names}.", *(advice if self.name == "language-columns" else ())]
        return self.table.error(" ".join(sentences))


def word_column(table: Table, column: int) -> WordColumn:
    role = split_name(table.header[column])[1]
    return WordColumn(column, role if role in WORD_ROLES else Role.FORM)


def column_as_language(table: Table, column: int) -> LanguageCells:
    return LanguageCells(table.title(column), range(len(table.rows)), [word_column(table, column)])
