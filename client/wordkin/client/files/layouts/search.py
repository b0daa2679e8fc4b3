"""Finding the layout of a table from the names of its columns and the caller's hints."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from wordkin.client.files.formats.headers import first_row_stands_out
from wordkin.client.files.formats.loading import load_table
from wordkin.client.files.formats.text import FilePath, uncompressed_name
from wordkin.client.files.layouts.language_rows import as_word_rows, has_language_rows, header_names_languages
from wordkin.client.files.layouts.layout import (
    IF_LANGUAGE_ROWS,
    LanguageCells,
    Layout,
    WordColumn,
    column_as_language,
    word_column,
)
from wordkin.client.files.tables.cells import has_letter
from wordkin.client.files.tables.columns import (
    WORD_ROLES,
    Role,
    column_key,
    name_key,
    role_of,
    split_name,
)
from wordkin.client.files.tables.hints import TableHints, named_columns
from wordkin.client.files.tables.judgements import PREDICTED, TOKENS_FROM
from wordkin.client.files.tables.table import Table

_WHICH_LAYOUT = (
    "Say --layout language-rows if each row is a language, language-columns if each column is one, "
    "or pairs if each row is a pair of words."
)
_CODE = re.compile(r"[A-Z]?[\W\d]*")  # such as A, B2 or 17


class _Roles:
    """The columns of a table by role. One that the caller has named plays no other."""

    def __init__(self, table: Table, hints: TableHints) -> None:
        self.table = table
        taken = {table.named(name) for name in named_columns(hints)}
        self.free = {at: split_name(name) for at, name in enumerate(table.header) if at not in taken}
        """The owner and role that each other column's name gives."""

    def every(self, role: Role) -> Iterator[int]:
        return (column for column in self.table.find(role) if column in self.free)

    def first(self, role: Role, name: str | None = None) -> int | None:
        return self.table.require(name) if name else next(self.every(role), None)

    def filled(self, role: Role) -> list[int]:
        """The columns of a role that have anything in them. A rerun puts a number after a name."""
        header, rows = self.table.header, self.table.rows
        named = (at for at in self.free if role_of(header[at].rstrip("0123456789")) is role)
        return [at for at in named if any(row[at] for row in rows)]

    def meaning(self, name: str | None) -> int | None:
        """The column of meanings, which may also be named like `English gloss`."""
        owned = (at for at, (_, role) in self.free.items() if role is Role.MEANING)
        return _first(self.first(Role.MEANING, name), next(owned, None))


def read_layout(path: FilePath, hints: TableHints, one_language: bool = False) -> Layout:
    """`one_language` makes a translation beside a word its gloss."""
    return _find_layout(load_table(path, hints, one_language=one_language), hints, one_language)


def _find_layout(table: Table, hints: TableHints, one_language: bool = False) -> Layout:
    if has_language_rows(table, hints):
        words, left_out = as_word_rows(table, hints)
        return replace(_find_layout(words, {"layout": "word-rows"}), name="language-rows", left_out=left_out)
    wanted, column = hints.get("layout"), hints.get("column")
    if not (table.has_header or wanted or one_language):
        _refuse_doubtful_pairs(table, hints)

    roles = _Roles(table, hints)
    meaning, language = roles.meaning(hints.get("meanings")), roles.first(Role.LANGUAGE)
    source, target = roles.first(Role.SOURCE), roles.first(Role.TARGET)
    if target is not None and source is None and one_language:
        meaning, target = _first(meaning, target), None
    if target is not None and (source is not None or meaning is None or hints.get("meanings")):
        source = _first(source, roles.first(Role.FORM))
    has_words = any(roles.first(role) is not None for role in WORD_ROLES)

    if source is not None and target is not None and (wanted == "pairs" or (not wanted and language is None)):
        if column is not None:
            raise table.error("--column does not apply to a list of pairs.")
        languages = [column_as_language(table, side) for side in (source, target)]
        return Layout(table, "pairs", languages, meaning, label=_label_column(roles, hints))
    names_a_column = column is not None and table.named(column) is not None
    if wanted == "word-rows" or (not wanted and (language is not None or has_words or names_a_column)):
        return _word_rows(roles, hints, language, meaning)
    return _language_columns(roles, hints, meaning)


def _first(*columns: int | None) -> int | None:
    return next((column for column in columns if column is not None), None)


def _refuse_doubtful_pairs(table: Table, hints: TableHints) -> None:
    """With no header the columns are source, target, meaning and label, unless that is a gamble."""
    named = set(map(column_key, named_columns(hints)))
    has_more_columns = any(
        name.startswith("COLUMN_") and column_key(name) not in named for name in table.header
    )
    if first_row_stands_out(table.rows) or has_more_columns:
        raise table.error(f"this may be a header or a row of words. {_WHICH_LAYOUT}", 0)


def _word_rows(roles: _Roles, hints: TableHints, language: int | None, meaning: int | None) -> Layout:
    table = roles.table
    if language is None and hints.get("layout"):
        unknown = [at for at, (_, role) in roles.free.items() if role is None]
        wanted = set(map(name_key, hints.get("languages") or ()))
        language = _first(*(at for at in unknown if wanted <= set(map(name_key, table.cells(at)))), *unknown)
    # A second FORM, such as `Entry` beside `Word`, is seldom another spelling; a second IPA column is.
    found = [WordColumn(at, Role.IPA) for at in roles.every(Role.IPA)]
    made_by_us = table.named("TOKENS") if table.named(TOKENS_FROM) is not None else None
    for role in (Role.SEGMENTS, Role.FORM, Role.SPELLING):
        if (at := next((at for at in roles.every(role) if at != made_by_us), None)) is not None:
            found.append(WordColumn(at, role))
    if name := hints.get("column"):
        chosen = word_column(table, table.require(name))
        found = _with_fallbacks(chosen, found)
    if not (columns := _best_first(table, found)):
        raise table.lacks(
            "FORM, IPA or TOKENS column with words in it", f"--column names another. {IF_LANGUAGE_ROWS}"
        )

    groups: Mapping[str, Sequence[int]] = {uncompressed_name(table.name).stem: range(len(table.rows))}
    if language is not None:
        groups = _rows_by_language(table, language)
    if predicted := _predicted_rows(table):
        groups = {name: [row for row in rows if row not in predicted] for name, rows in groups.items()}
    return Layout(
        table,
        None if language is None else "word-rows",
        [LanguageCells(name, rows, columns) for name, rows in groups.items()],
        meaning,
        language,
        sets=_sets_column(roles, hints, Role.SETS, Role.FOUND_SETS),
        morpheme_sets=_morpheme_sets_column(roles, hints),
        alignment=_first(*roles.filled(Role.ALIGNMENT)),
        loans=roles.filled(Role.LOAN)
        + (roles.filled(Role.FOUND_LOAN)[-1:] if hints.get("use_labels") else []),
        predicted=sorted(predicted),
    )


def _predicted_rows(table: Table) -> set[int]:
    column = table.named(PREDICTED)
    return (
        set() if column is None else {at for at, cell in enumerate(table.cells(column)) if cell == PREDICTED}
    )


def _language_columns(roles: _Roles, hints: TableHints, meaning: int | None) -> Layout:
    table, wanted = roles.table, hints.get("layout")
    owned: dict[str, list[WordColumn]] = {}
    # With sets and no meanings, this is the table of reflexes that SIGTYP uses, whose cells are segments.
    sets = roles.first(Role.SETS) if meaning is None and _label_column(roles, hints) is None else None
    is_spaced = sets is not None and 2 * sum(" " in "".join(row) for row in table.rows) > len(table.rows)
    usual = Role.SEGMENTS if is_spaced else Role.FORM
    for at, (owner, role) in roles.free.items():
        if table.header[at] and (role is None or role in WORD_ROLES):
            table.named(table.header[at])  # Refuses a name that two columns have.
            owned.setdefault(owner or table.header[at], []).append(WordColumn(at, role or usual))
    if name := hints.get("column"):
        owned = {owner: _choose(roles, columns, name) for owner, columns in owned.items()}
    everywhere = range(len(table.rows))
    languages = [
        LanguageCells(x, everywhere, _best_first(table, found) or found) for x, found in owned.items()
    ]
    with_words = [language for language in languages if not _holds_codes(table, language.columns[0].column)]
    if len(with_words) > 1:
        languages = with_words
    has_one_side = _first(roles.first(Role.SOURCE), roles.first(Role.TARGET)) is not None
    if len(languages) < (2 if has_one_side else 1):
        raise table.lacks(
            "FORM column, nor SOURCE and TARGET, nor a column for each language", "--column names the words."
        )

    if meaning is None and not table.header[0] and any(map(has_letter, table.cells(0))):
        meaning = 0  # The blank corner of a table whose rows are headed by their meanings.
        columns = [language.columns[0].column for language in languages]
        if not (wanted or hints.get("languages") or header_names_languages(table, columns)):
            raise table.error(
                f"the first column has no name, and may list meanings or languages. {_WHICH_LAYOUT}"
            )
    return Layout(
        table, wanted or "language-columns", languages, meaning, sets=sets, label=_label_column(roles, hints)
    )


def _choose(roles: _Roles, columns: list[WordColumn], name: str) -> list[WordColumn]:
    """Of one language's columns, `Lomi IPA` for the name `IPA`."""
    for one in columns:
        if role_of(name) is one.role:
            return _with_fallbacks(one, columns)
    raise roles.table.lacks(f"column {name!r}")


def _with_fallbacks(chosen: WordColumn, others: list[WordColumn]) -> list[WordColumn]:
    """A column that the caller chose stands alone, but segments need a form to show and to fall back on."""
    if chosen.role is not Role.SEGMENTS:
        return [chosen]
    return [chosen, *(other for other in others if other.role is not Role.SEGMENTS)]


def _best_first(table: Table, columns: list[WordColumn]) -> list[WordColumn]:
    """The columns that have anything in them, in the order in which words are looked for."""
    kept, whole_words = [], []
    for one in columns:
        if not any(row[one.column] for row in table.rows):
            continue
        if one.role is Role.SEGMENTS and not _is_segmented(table.cells(one.column)):
            whole_words.append(WordColumn(one.column, Role.FORM))
        else:
            kept.append(one)
    return sorted(kept + whole_words, key=lambda one: WORD_ROLES.index(one.role))


def _is_segmented(cells: list[str]) -> bool:
    """To a corpus linguist, "tokens" are whole words: none has a space, and some are too long for a sound."""
    return any(" " in cell for cell in cells) or all(len(cell) <= 3 for cell in cells)


def _holds_codes(table: Table, column: int) -> bool:
    filled = (row[column] for row in table.rows if row[column])
    return any(row[column] for row in table.rows) and all(map(_CODE.fullmatch, filled))


def _label_column(roles: _Roles, hints: TableHints) -> int | None:
    return _first(roles.first(Role.LABEL, hints.get("labels")), roles.table.named("cognacy"))


def _sets_column(roles: _Roles, hints: TableHints, experts: Role, ours: Role) -> int | None:
    """An expert's sets, or those that `cognate-sets` wrote last, which the user may have corrected."""
    found = roles.filled(ours)
    if found and hints.get("use_labels") and not hints.get("labels"):
        return found[-1]
    return _first(roles.first(experts, hints.get("labels")), *reversed(found))


def _morpheme_sets_column(roles: _Roles, hints: TableHints) -> int | None:
    """As in EDICTOR, a column whose name ends in IDS has an id for each morpheme."""
    if not column_key(hints.get("labels") or "").rstrip("0123456789").endswith("ids"):
        hints = hints | {"labels": None}
    return _sets_column(roles, hints, Role.MORPHEME_SETS, Role.FOUND_MORPHEME_SETS)


def _rows_by_language(table: Table, column: int) -> dict[str, list[int]]:
    cells = table.cells(column)
    if "" in cells:
        raise table.error(f"the {table.title(column)} cell is empty.", cells.index(""))
    spellings: dict[str, str] = {}
    names = {cell: spellings.setdefault(name_key(cell), cell) for cell in dict.fromkeys(cells)}
    groups: dict[str, list[int]] = {name: [] for name in spellings.values()}
    for row, cell in enumerate(cells):
        groups[names[cell]].append(row)
    return groups
