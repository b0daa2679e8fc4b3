"""Finding the header among titles and comments, or finding that there is none."""

import re
from itertools import islice, takewhile, zip_longest
from statistics import median_low

from wordkin.client.errors import InvalidInput
from wordkin.client.files.tables.cells import is_label, is_number
from wordkin.client.files.tables.columns import (
    LANGUAGE_FACT,
    WORD_ROLES,
    Role,
    column_key,
    count_known_languages,
    is_language_code,
    name_key,
    role_of,
    split_name,
)
from wordkin.client.files.tables.formulas import unguard_first
from wordkin.client.files.tables.hints import TableHints, named_columns
from wordkin.client.files.tables.table import Grid, Table, tally

_SEARCHED_ROWS = 100
_ROWS_TO_COMPARE = 3  # Fewer say nothing of whether the first row is unlike the rest.


def build_table(grid: Grid, name: str, hints: TableHints, one_language: bool) -> Table:
    """`one_language` makes the second of two unnamed columns a gloss."""
    if not grid.rows:
        raise InvalidInput(f"{name}: the file is empty.")
    top = grid.rows[:_SEARCHED_ROWS]
    filled = [_filled(row) for row in top]
    width = median_low([len(row) for row in filled if len(row) > 1] or [1])
    first = start = next((i for i, row in enumerate(filled) if not _is_title(row, width)), len(top))
    header: list[str] = []
    if (header_at := _find_header(top, width, hints)) is not None:
        first, start, header = _whole_header(top, header_at)
        start += len([*takewhile(lambda row: _describes_languages(header, row), top[start:])])

    rows, lines, comments, repeated = [], [], [], []
    header_rows = top[first:start] if width > 1 else []
    numbered = bool(header) and role_of(header[0]) is Role.ID
    for row, line in zip(grid.rows[start:], grid.lines[start:], strict=True):
        if row in header_rows:  # Where files were joined.
            repeated.append(line)
        elif not (row[0].startswith("#") and (numbered or _is_comment(row, width))):
            rows.append([unguard_first(row[0]), *row[1:]] if row[0][:1] == "'" else row)
            lines.append(line)
        elif _filled(row) != ["#"]:
            comments.append(line)
    notes = grid.notes + tally(name, "lines skipped above the table", grid.lines[:first])
    notes += tally(name, "lines read as part of the header", grid.lines[first + 1 : start])
    notes += tally(name, "repeated headers skipped", repeated)
    notes += tally(name, "comment lines skipped", comments)
    if not rows:
        raise InvalidInput(f"{name}: the file has no rows of data.")

    rows, header = _square(Table(name, header, rows, lines, notes))
    if header_at is None:
        header = _name_columns(rows, one_language, hints)
    table = Table(name, header, rows, lines, notes, [*grid.directives], has_header=header_at is not None)
    if one_language and not (table.has_header or named_columns(hints) or hints.get("layout")):
        _refuse_doubtful_entry(table)
    return table


def first_row_stands_out(rows: list[list[str]]) -> bool:
    """Whether the first two cells could be names in the first row, and in no other."""

    def could_be_names(row: list[str]) -> bool:
        pair = set(row[:2])
        return len(pair) == 2 and (
            all(cell[:1].isupper() for cell in pair) or all(map(is_language_code, pair))
        )

    return len(rows) > _ROWS_TO_COMPARE and could_be_names(rows[0]) and not any(map(could_be_names, rows[1:]))


def _refuse_doubtful_entry(table: Table) -> None:
    """A header in another tongue, such as `Palabra, Significado`, must not pass for a word and its gloss."""
    first, rest = table.rows[0], islice(table.rows, 1, None)
    if len(first) != 2 or len(table.rows) <= _ROWS_TO_COMPARE:
        return
    if first[1] and not is_number(first[1]) and all(is_number(row[1]) for row in rest):
        flags = f"--column {first[0]!r}"
    elif first_row_stands_out(table.rows):
        flags = f"--column {first[0]!r} --meanings {first[1]!r}"
    else:
        return
    raise table.error(
        f"this may be a header or a word. Say {flags} if it is a header, or --column FORM if it is not.", 0
    )


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell]


def _is_title(filled: list[str], width: int) -> bool:
    alone = len(filled) == 1
    return filled[0].startswith("# ") or (alone and (filled[0][0] == "#" or (width > 1 and " " in filled[0])))


def _is_comment(row: list[str], width: int) -> bool:
    """Whether a row that starts with # is a comment, and not a word such as a hashtag."""
    return row[0].startswith("# ") or (width > 1 and (len(row) == 1 or _filled(row) == ["#"]))


def _find_header(top: list[list[str]], width: int, hints: TableHints) -> int | None:
    rows = [_filled(row) for row in top]
    languages = {name_key(language) for language in hints.get("languages") or ()}
    columns = set(map(column_key, named_columns(hints)))
    # Words such as "form" and "language" are also data, so only a full set of names counts on any line.
    named = [i for i, row in enumerate(rows) if _names_a_layout(row)]
    if named and hints.get("layout") != "language-rows":
        return max(named, key=lambda i: (not _is_title(rows[i], width), len(set(map(role_of, rows[i])))))
    for i, row in enumerate(rows):
        if len(row) > 1 and len(languages) > 1 and languages <= set(map(name_key, row)):
            return i
    for i, row in enumerate(rows):
        if len(row) < min(width, 2) or _is_title(row, 2):
            continue
        is_full = len(row) >= width and not row[0].endswith(":")
        if (
            _looks_like_header(row, languages)
            or (columns and columns <= set(map(column_key, row)))
            or (is_full and hints.get("layout") in ("language-columns", "language-rows"))
            or (hints.get("layout") != "pairs" and _has_blank_corner(top[i], top[i + 1 :]))
        ):
            return i
        if is_full:
            break
    return None


def _has_blank_corner(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row has names over the columns of a table, but none over the first."""
    names, indent = _filled(row), _indent(row)
    outdented = sum(_indent(other) < indent for other in below)
    return len(names) > 1 and not any(map(is_number, names)) and 2 * outdented > len(below)


def _indent(row: list[str]) -> int:
    return next(at for at, cell in enumerate(row) if cell)


def _whole_header(top: list[list[str]], at: int) -> tuple[int, int, list[str]]:
    """The first row of the header that was found at a row, the first row after it, and its names."""
    row = top[at]
    if at > 0 and len(_filled(top[at - 1])) > 1 and _repeats_word_columns(row):
        return at - 1, at + 1, _join_names(top[at - 1], row)
    if at + 2 < len(top) and _continues_header(row, top[at + 1], top[at + 2]):
        return at, at + 2, _join_names(row, top[at + 1])
    return at, at + 1, row


def _repeats(names: list[str]) -> bool:
    return len(set(_filled(names))) < len(_filled(names))


def _repeats_word_columns(row: list[str]) -> bool:
    return Role.LANGUAGE not in map(role_of, row) and _repeats([x for x in row if role_of(x) in WORD_ROLES])


def _continues_header(header: list[str], row: list[str], next_row: list[str]) -> bool:
    """Whether the row under the names of languages says more about their columns, and holds no words."""
    names, roles = _filled(row), [*map(role_of, header)]
    languages = [name for name, role in zip(header, roles, strict=True) if name and not role]
    if len(languages) < 2 or len(names) < 2 or row == header or _names_a_layout(header):
        return False
    spans = _has_spans(header, row)
    if all(map(role_of, names)) and (spans or "IPA" in names or _repeats_word_columns(row)):
        return True
    if not header[0] and Role.MEANING not in roles and Role.MEANING in map(role_of, row[: _indent(header)]):
        return True
    if set(languages) <= set(row):  # The same names again, as in a header in two tongues.
        return True
    # Where rows begin with their meanings, numbered or not, the first cannot go without one.
    start = int(roles[0] is Role.ID)
    begins_with_meaning = roles[start] is Role.MEANING or not header[start]
    return begins_with_meaning and _indent(row) > start >= _indent(next_row) and Role.LABEL not in roles


def _describes_languages(header: list[str], row: list[str]) -> bool:
    """Whether a row holds the codes or places of the languages above it, such as `ISO, tek, tik`."""
    has_meanings = not header[0] or role_of(header[0]) in (Role.MEANING, Role.ID)
    is_fact = re.fullmatch(LANGUAGE_FACT, column_key(_filled(row)[0]))
    return bool(has_meanings and is_fact) and not _names_a_layout(header)


def _has_spans(upper: list[str], lower: list[str]) -> bool:
    """A language that spans two columns leaves the second blank, or is named twice."""
    pairs = list(zip_longest(upper, lower))[_indent(upper) :]
    return _repeats(upper) or any(below and not above for above, below in pairs)


def _join_names(upper: list[str], lower: list[str]) -> list[str]:
    """One name for each column of a header in two rows, such as `Lomi IPA`."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    if not _repeats(lower) and Role.MEANING in map(role_of, lower) and not _names_a_layout(lower):
        return [below or above for above, below in pairs]  # The upper row only groups the languages.
    names, owner, spans = [], "", _has_spans(upper, lower) and _repeats(lower)
    for above, below in pairs:
        owner = above or owner
        if below and owner and not role_of(owner) and (role_of(below) or spans):
            names.append(f"{owner} {below}")
        else:
            names.append(above or below)
    return names


def _names_a_layout(row: list[str]) -> bool:
    roles = set(map(role_of, row))
    if Role.TARGET in roles and roles & {Role.SOURCE, Role.FORM}:
        return True
    return bool(
        roles.intersection(WORD_ROLES) and roles & {Role.LANGUAGE, Role.MEANING, Role.SETS, Role.GRAPHEME}
    )


def _looks_like_header(row: list[str], languages: set[str]) -> bool:
    """Whether the first row of a table holds names."""
    roles, keys = set(map(role_of, row)), set(map(name_key, row))
    if len(row) == 1:
        return bool(roles.intersection((*WORD_ROLES, Role.MEANING))) or keys <= languages
    if len(keys) == 1 or any(map(str.isdigit, row)):
        return False
    if Role.MEANING in roles or None not in roles or (len(row) > 2 and roles & {Role.ID, Role.LABEL}):
        return True
    if len(row) > 2 and role_of(row[0]) in (Role.LANGUAGE, Role.SETS):
        return True
    if all(cell[0].isupper() for cell in row):
        has_role = any(split_name(cell)[1] for cell in row)
        return len(row) > 2 or has_role or bool(keys & languages) or count_known_languages(keys) > 0
    return count_known_languages(keys) > 1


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


def _name_columns(rows: list[list[str]], one_language: bool, hints: TableHints) -> list[str]:
    """Names for a table with no header: numbers and labels by their values, words by their position."""
    width = len(rows[0])
    if hints.get("layout") == "word-rows":
        names, needed = ["DOCULECT", "CONCEPT", "FORM"], 3
    elif one_language or width == 1:
        names, needed = ["FORM", "GLOSS"], 1
    else:
        names, needed = ["SOURCE", "TARGET", "MEANING"], 2
    header: list[str] = []
    for column in range(width):
        name = ""
        if width > needed:
            cells = [row[column] for row in rows]
            labels = set(filter(is_label, set(cells))) if column >= needed else set()
            mostly_labels = 2 * sum(cell in labels for cell in cells) > len(cells)
            if "LABEL" not in header and (labels == set(cells) or (mostly_labels and not names)):
                name = "LABEL"
            elif all(map(is_number, cells)):
                name = "ID" if column == 0 else "COUNT"
        header.append(name or (names.pop(0) if names else f"COLUMN_{column + 1}"))
    return header
