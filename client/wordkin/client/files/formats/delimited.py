"""TSV and CSV, in which a quotation mark may be quoting a cell or may be part of a word."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from wordkin.client.errors import InvalidInput
from wordkin.client.files.formats.text import split_lines, uncompressed_name
from wordkin.client.files.tables.cells import NUMBER
from wordkin.client.files.tables.columns import WORD_ROLES, role_of
from wordkin.client.files.tables.formulas import unguard
from wordkin.client.files.tables.table import Grid, tally

_DELIMITERS = "\t;,"
_SAMPLE_LINES = 200
_MOST_LINES_IN_A_ROW = 100
# Excel's hint at the delimiter, and the fence around text copied from Markdown.
_WRAPPING = re.compile(r"sep=.$|```\w*$")
_DIRECTIVE = re.compile(r"#@\w+ *[=:][^\t]*\t*$")  # EDICTOR's settings
# A CR that may end a row. One before a separator was left by pasting files together.
_ENDING_CR = re.compile(r"\r(?![\r\n\t;,])")
_COUNT_LAST = re.compile(rf"(?:(?P<word>.*\S) +)?(?P<count>{NUMBER})")
_COUNT_FIRST = re.compile(r"(?P<count>\d+)(?: +(?P<word>.*))?")  # as `uniq -c` writes it
_GROUPED_COUNT = re.compile(r" \d{1,3}(,\d{3})+$")
_COMMENT = re.compile(r"# (?!\d+$)")  # but not the token # with its count
_NEARLY_ALL = 0.9


def split_delimited(blocks: Iterable[str], name: str) -> Grid:
    """Cut text into cells. Every line ends up in a row or in a note."""
    lines = _table_lines("".join(blocks))
    sample = list(islice((line for line in lines if line.strip() and line[0] != "#"), _SAMPLE_LINES))
    is_csv = uncompressed_name(name).suffix.lower() == ".csv"
    # A single column has no delimiter to find.
    delimiter = _find_delimiter(sample, is_csv) or "\t"
    widths = Counter(len(cells) for line in sample if (cells := _whole_row(line, delimiter)))
    width = max(widths, key=lambda cells: (widths[cells], cells), default=1)
    guarded_as = "," if width == 1 and is_csv else delimiter

    rows, numbers, joined, bare, directives = [], [], [], [], []
    end = 0
    while end < len(lines):
        start, line = end, lines[end]
        end += 1
        if line[:2] == "#@" and _DIRECTIVE.match(line):
            directives.append(line.rstrip().rstrip(delimiter))
            continue
        cells = line.split(delimiter)
        if '"' in line and any(cell.lstrip().startswith('"') for cell in cells):
            if quoted := _quoted_row(lines[start : start + _MOST_LINES_IN_A_ROW], delimiter, width):
                cells, end = quoted[0], start + quoted[1]
                if quoted[1] > 1:
                    joined.append(start + 1)
            else:
                bare.append(start + 1)
        cells = [cell.strip() for cell in cells]
        if "'" in line or end > start + 1:
            cells = [unguard(cell, guarded_as) for cell in cells]
        if any(cells) and not _WRAPPING.match(line):
            rows.append(cells)
            numbers.append(start + 1)
    notes = tally(name, "rows that go on to the next line inside quotation marks", joined)
    notes += tally(name, 'lines whose " was read as part of a word', bare)
    grid = Grid(rows, numbers, notes, directives)
    return _split_counts(grid, name) if max(widths, default=0) == 1 else grid


def _table_lines(text: str) -> list[str]:
    """Lines end in LF, unless more of them end in CR alone, as Excel for the Mac saves them."""
    if len(_ENDING_CR.findall(text)) > text.count("\n"):
        return re.split("\r\n?|\n", text)
    return split_lines(text)


def _split_counts(grid: Grid, name: str) -> Grid:
    """A single column as FORM and COUNT, if every line has a space and a count, as in a frequency list."""
    sample = [row[0] for row in grid.rows[:_SAMPLE_LINES] if not _COMMENT.match(row[0])]
    if 2 * sum(" " in text for text in sample) <= len(sample) or role_of(sample[0]):
        return grid
    texts = {
        line: row[0] for line, row in zip(grid.lines, grid.rows, strict=True) if not _COMMENT.match(row[0])
    }
    first_line, first = next(iter(texts.items()))
    if all(map(role_of, first.split())):  # A header, such as `word count`.
        del texts[first_line]
    for pattern in (_COUNT_LAST, _COUNT_FIRST):
        cells = {
            line: found.group("word", "count") for line, x in texts.items() if (found := pattern.fullmatch(x))
        }
        if cells and len(cells) == len(texts):
            rows = [[word or "", count] for word, count in cells.values()]
            comments = [line for line in grid.lines if line not in cells and line != first_line]
            notes = grid.notes + tally(name, "comment lines skipped", comments)
            return Grid([["FORM", "COUNT"], *rows], [first_line, *cells], notes)
        if len(cells) > _NEARLY_ALL * len(texts):
            raise InvalidInput(
                f"{name}, line {min(texts.keys() - cells.keys())}: this line has no count, as the others do. "
                "Give it one, or add the header FORM if the numbers belong to the words."
            )
    return grid


def _find_delimiter(sample: list[str], is_csv: bool) -> str | None:
    """A tab if most lines have one; else the delimiter that sets column names apart, or that most have."""
    # In a file that is named CSV, the tabs may be inside its cells.
    if not is_csv and 2 * sum("\t" in line.strip() for line in sample) > len(sample):
        return "\t"
    sample = [_GROUPED_COUNT.sub("", line) for line in sample]

    def evidence(delimiter: str) -> tuple[bool, int]:
        rows = [_whole_row(line, delimiter) or line.split(delimiter) for line in sample]
        split = [row for row in rows if len(row) > 1]
        has_names = any(len({role_of(cell) for cell in row} - {None}) > 1 for row in split)
        # Commas and semicolons also part synonyms: a few prove nothing, nor do many under a lone FORM.
        usual = 2 * len(split) > len(rows) and role_of(sample[0]) not in WORD_ROLES
        return has_names, len(split) if delimiter == "\t" or usual else 0

    best = max(_DELIMITERS, key=evidence)
    return best if any(evidence(best)) else None


def _parse_row(lines: list[str], delimiter: str) -> tuple[list[str], int] | None:
    """The first row by the standard rules of quoting and the number of its lines, if it obeys them."""
    # Spaces after a closing mark are forgiven.
    tidy = (re.sub(f'" +(?={delimiter}|$)', '"', line) + "\n" for line in lines)
    reader = csv.reader(tidy, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None


def _whole_row(line: str, delimiter: str) -> list[str] | None:
    """The cells of a line, unless its quotation marks leave it open."""
    if delimiter == "\t":  # TSV is often not quoted, and two stray marks must not hide the tab between them.
        return line.split(delimiter)
    parsed = _parse_row([line], delimiter)
    return parsed[0] if parsed else None


def _quoted_row(lines: list[str], delimiter: str, width: int) -> tuple[list[str], int] | None:
    """As `_parse_row`, unless the quoting would swallow cells or whole rows of a table of this width."""
    if not (parsed := _parse_row(lines, delimiter)):
        return None
    cells, length = parsed
    whole_rows = sum(line.count(delimiter) + 1 == width for line in lines[:length])
    swallows = whole_rows > 1 or (len(cells) < width and (whole_rows or length > 1))
    return None if swallows else parsed
