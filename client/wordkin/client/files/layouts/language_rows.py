"""Tables with a row for each language and a column for each meaning, as SIL Cog and ASJP keep them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

from wordkin.client.files.tables.columns import (
    LANGUAGE_FACT,
    WORD_ROLES,
    Role,
    column_key,
    count_known_languages,
    is_language_code,
    name_key,
    role_of,
)
from wordkin.client.files.tables.hints import TableHints
from wordkin.client.files.tables.table import Table

_NAME_COLUMNS = 3  # The languages are named in one of the first columns.
_ABOUT_A_LANGUAGE = re.compile(rf"id|#|notes?|comments?|remarks?|{LANGUAGE_FACT}")
# These may be meanings too, so they describe the language only ahead of the first meaning.
_ABOUT_IF_LEADING = re.compile(
    "name|family|branch|group|area|region|country|location|source|e|hh|lat|lon|pop"
)


def has_language_rows(table: Table, hints: TableHints) -> bool:
    """Whether the caller has said so, or has named languages that each head a row."""
    if hints.get("layout"):
        return hints["layout"] == "language-rows"
    names = table.header if table.has_header else table.rows[0]
    roles = [*map(role_of, names)]
    has_word_rows = any(role in (Role.MEANING, *WORD_ROLES) for role in roles[1:_NAME_COLUMNS])
    if table.has_header and (has_word_rows or hints.get("column")):
        return False
    return roles.count(None) > 1 and _column_naming(table, hints.get("languages") or ()) is not None


def header_names_languages(table: Table, columns: Sequence[int]) -> bool:
    """Whether the names over these columns look more like languages than the first column does."""
    down, across = table.cells(0), [table.header[column] for column in columns]
    if _likeness(down) != _likeness(across):
        return _likeness(across) > _likeness(down)
    # Most lists have more meanings than languages.
    return any(_likeness(across)) and len(across) < len(down)


def _likeness(names: Sequence[str]) -> tuple[bool, bool]:
    """Whether most names are those of known languages, and whether most are capitalised."""
    known = count_known_languages(names) + sum(map(is_language_code, names))
    capitalised = sum(not name[:1].islower() for name in names)
    return 2 * known > len(names), 2 * capitalised > len(names)


def as_word_rows(table: Table, hints: TableHints) -> tuple[Table, list[str]]:
    """The table with a row for each word, and the names of the columns that hold no meaning."""
    if not table.has_header:
        table = replace(table, header=table.rows[0], rows=table.rows[1:], lines=table.lines[1:])
    language = _column_naming(table, hints.get("languages") or ())
    if language is None:
        language = 1 if role_of(table.header[0]) is Role.ID and len(table.header) > 1 else 0
    others = [column for column in range(len(table.header)) if column != language]
    keys = [*map(column_key, table.header)]
    meanings = [column for column in others if keys[column] and not _ABOUT_A_LANGUAGE.fullmatch(keys[column])]
    if first := hints.get("meanings"):
        meanings = [column for column in meanings if column >= table.require(first)]
    else:
        meanings = [*dropwhile(lambda column: _ABOUT_IF_LEADING.fullmatch(keys[column]), meanings)]
    if not meanings:
        raise table.lacks("column for a meaning")

    rows, lines, nameless = [], [], []
    for row, cells in enumerate(table.rows):
        if cells[language]:
            rows += [[cells[language], table.header[column], cells[column]] for column in meanings]
            lines += [table.lines[row]] * len(meanings)
        else:
            nameless.append(row)
    notes = table.notes + table.tally("rows skipped for want of a language", nameless)
    unread = [table.title(column) for column in sorted(set(others).difference(meanings))]
    return Table(table.name, ["DOCULECT", "CONCEPT", "FORM"], rows, lines, notes, table.directives), unread


def _column_naming(table: Table, languages: Sequence[str]) -> int | None:
    """The column that has each of the languages once, if the header does not have them."""
    wanted = set(map(name_key, languages))
    if not wanted or wanted <= set(map(name_key, table.header)):
        return None
    for column in range(min(len(table.header), _NAME_COLUMNS)):
        cells = table.cells(column)
        found = [cell for cell in set(cells) if name_key(cell) in wanted]
        if len(found) == len(wanted) and all(cells.count(cell) == 1 for cell in found):
            return column
    return None
