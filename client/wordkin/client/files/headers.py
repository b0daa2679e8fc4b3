"""Finding the header among titles and comments, or finding that there is none."""

from collections.abc import Collection
from functools import cache
from statistics import median_low

from wordkin.client.errors import InvalidInput
from wordkin.client.files.cells import is_label
from wordkin.client.files.columns import WORD_ROLES, Role, name_key, role_of
from wordkin.client.files.table import Grid, Table, tally

_SEARCHED_ROWS = 100


def build_table(grid: Grid, name: str, languages: Collection[str], one_language: bool) -> Table:
    """`languages` may be column names. `one_language` makes the second of two unnamed columns a gloss."""
    if not grid.rows:
        raise InvalidInput(f"{name}: the file is empty.")
    top = grid.rows[:_SEARCHED_ROWS]
    filled = [_filled(row) for row in top]
    width = median_low([len(row) for row in filled if len(row) > 1] or [1])
    header_at = _find_header(filled, width, {name_key(language) for language in languages})
    if header_at is None:
        header = []
        first = start = next((i for i, row in enumerate(filled) if not _is_title(row, width)), len(top))
    else:
        header, first, start = top[header_at], header_at, header_at + 1

    rows, lines, comments = [], [], []
    numbered = bool(header) and role_of(header[0]) is Role.ID
    for row, line in zip(grid.rows[start:], grid.lines[start:], strict=True):
        if row == header and width > 1:  # Repeated where files were joined.
            continue
        if not (row[0].startswith("#") and (numbered or _is_comment(row, width))):
            rows.append(row)
            lines.append(line)
        elif _filled(row) != ["#"]:
            comments.append(line)
    notes = grid.notes + tally(name, "lines skipped above the table", grid.lines[:first])
    notes += tally(name, "comment lines skipped", comments)
    if not rows:
        raise InvalidInput(f"{name}: the file has no rows of data.")

    rows, header = _square(Table(name, header, rows, lines, notes))
    if header_at is None:
        header = _name_columns(rows, one_language)
        if len(header) > 2 or _may_name_languages(rows[0]):
            notes.append(
                f"{name}: no header was found, so the columns were read as {', '.join(header)}. "
                f"If line {lines[0]} names languages, give them with --languages"
            )
    elif len(header) == 1:
        notes.append(f"{name}: {header[0]!r} on line {grid.lines[first]} was read as the header")
    directives = ["\t".join(row).rstrip() for row in grid.rows if row[0].startswith("#@")]
    return Table(name, header, rows, lines, notes, directives)


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell]


def _is_title(filled: list[str], width: int) -> bool:
    alone = len(filled) == 1
    return filled[0].startswith("# ") or (alone and (filled[0][0] == "#" or (width > 1 and " " in filled[0])))


def _is_comment(row: list[str], width: int) -> bool:
    """Whether a row that starts with # is a comment, and not a word such as a hashtag."""
    return row[0].startswith("# ") or (width > 1 and (len(row) == 1 or _filled(row) == ["#"]))


def _find_header(rows: list[list[str]], width: int, languages: set[str]) -> int | None:
    # Words such as "form" and "language" are also data, so only a full set of names counts on any line.
    if named := [i for i, row in enumerate(rows) if _names_a_layout(row)]:
        return max(named, key=lambda i: (not _is_title(rows[i], width), len(set(map(role_of, rows[i])))))
    for i, row in enumerate(rows):
        if len(row) > 1 and len(languages) > 1 and languages <= set(map(name_key, row)):
            return i
    for i, row in enumerate(rows):
        if len(row) < min(width, 2) or _is_title(row, 2):
            continue
        if _looks_like_header(row, languages):
            return i
        if len(row) >= width and not row[0].endswith(":"):
            break
    return None


def _names_a_layout(row: list[str]) -> bool:
    roles = set(map(role_of, row))
    if Role.TARGET in roles and roles & {Role.SOURCE, Role.FORM}:
        return True
    return bool(roles & WORD_ROLES and roles & {Role.LANGUAGE, Role.MEANING, Role.SETS, Role.GRAPHEME})


def _looks_like_header(row: list[str], languages: set[str]) -> bool:
    """Whether the first row of a table holds names."""
    roles, keys = set(map(role_of, row)), set(map(name_key, row))
    if len(row) == 1:
        return bool(roles & WORD_ROLES) or keys <= languages
    if len(keys) == 1 or any(map(str.isdigit, row)):
        return False
    if Role.MEANING in roles or None not in roles or (len(row) > 2 and roles & {Role.ID, Role.LABEL}):
        return True
    known = _language_names()
    if all(cell[0].isupper() for cell in row):
        return len(row) > 2 or roles != {None} or bool(keys & (known | languages))
    return len(keys & known) > 1


@cache
def _language_names() -> set[str]:
    from babel import Locale

    return set(map(name_key, Locale("en").languages.values()))


def _may_name_languages(row: list[str]) -> bool:
    """Whether a pair of words could as well be two rare languages, or two language codes."""
    return len(set(row)) == 2 and all(cell[:1].isupper() or len(cell) == 2 for cell in row)


def _square(table: Table) -> tuple[list[list[str]], list[str]]:
    """The rows and header at one width, without the columns that have neither a name nor a value."""
    header, rows = table.header, table.rows
    lengths = sorted(map(len, rows))
    # Without a header, a third column needs most rows behind it: a stray one is an unquoted comma.
    width = len(header) or max(lengths[len(lengths) // 2], min(lengths[-1], 2))
    if lengths[0] != width or lengths[-1] != width:
        for i, row in enumerate(rows):
            if any(row[width:]):
                raise table.error(
                    f"this row has {len(row)} cells, but the table has {width}. "
                    "Put quotation marks around a cell that holds the separator.",
                    i,
                )
        rows = [row[:width] + [""] * (width - len(row)) for row in rows]
    used = [i for i in range(width) if (header and header[i]) or any(row[i] for row in rows)]
    if len(used) < width:
        return [[row[i] for i in used] for row in rows], header and [header[i] for i in used]
    return rows, header


def _name_columns(rows: list[list[str]], one_language: bool) -> list[str]:
    """Names for a table with no header: numbers and labels by their values, words by their position."""
    width = len(rows[0])
    words = ["FORM", "GLOSS"] if one_language or width == 1 else ["SOURCE", "TARGET", "MEANING"]
    needed = 1 if one_language else 2
    header: list[str] = []
    for column in range(width):
        name = ""
        if width > needed:
            cells = {row[column] for row in rows}
            if column >= needed and all(map(is_label, cells)) and "LABEL" not in header:
                name = "LABEL"
            elif all(map(str.isdigit, cells)):
                name = "ID" if column == 0 else "COUNT"
        header.append(name or (words.pop(0) if words else f"COLUMN_{column + 1}"))
    return header
