"""TSV and CSV, in which a quotation mark may be quoting a cell or may be part of a word."""

import csv
import re
from collections import Counter
from itertools import islice

from wordkin.client.files.columns import WORD_ROLES, role_of
from wordkin.client.files.output.formulas import unguard
from wordkin.client.files.table import Grid, tally

_DELIMITERS = "\t;,"
_SAMPLE_LINES = 200
_MOST_LINES_IN_A_ROW = 100
# Excel's hint at the delimiter, and the fence around text copied from Markdown.
_WRAPPING = re.compile(r"sep=.$|```\w*$")


def split_delimited(lines: list[str], name: str) -> Grid:
    """Cut lines into cells. Every line ends up in a row of its own or in a note."""
    sample = list(islice((line for line in lines if line.strip() and line[0] != "#"), _SAMPLE_LINES))
    # A single column has no delimiter to find.
    delimiter = _find_delimiter(sample) or "\t"
    widths = Counter(len(_split_line(line, delimiter)) for line in sample)
    width = max(widths, key=lambda cells: (widths[cells], cells), default=1)
    guarded_as = "," if width == 1 and name.lower().endswith(".csv") else delimiter

    rows, numbers, joined, bare = [], [], [], []
    end = 0
    while end < len(lines):
        start, line = end, lines[end].lstrip("\ufeff")  # Joined files have a byte-order mark each.
        end += 1
        cells = line.split(delimiter)
        if '"' in line:
            if quoted := _quoted_row(lines[start : start + _MOST_LINES_IN_A_ROW], delimiter, width):
                cells, end = quoted[0], start + quoted[1]
                if quoted[1] > 1:
                    joined.append(start + 1)
            else:
                bare.append(start + 1)
        cells = [cell.strip() for cell in cells]
        if "'" in line:
            cells = [unguard(cell, guarded_as) for cell in cells]
        if any(cells) and not _WRAPPING.match(line):
            rows.append(cells)
            numbers.append(start + 1)
    notes = tally(name, "rows that go on to the next line inside quotation marks", joined)
    return Grid(rows, numbers, notes + tally(name, 'lines whose " was read as part of a word', bare))


def _find_delimiter(sample: list[str]) -> str | None:
    """The delimiter that sets column names apart, or else the one that most lines have."""

    def evidence(delimiter: str) -> tuple[bool, int]:
        rows = [_split_line(line, delimiter) for line in sample]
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


def _split_line(line: str, delimiter: str) -> list[str]:
    parsed = _parse_row([line], delimiter)
    return parsed[0] if parsed else line.split(delimiter)


def _quoted_row(lines: list[str], delimiter: str, width: int) -> tuple[list[str], int] | None:
    """As `_parse_row`, unless the quoting would swallow cells or whole rows of a table of this width."""
    if not (parsed := _parse_row(lines, delimiter)):
        return None
    cells, length = parsed
    whole_rows = sum(line.count(delimiter) + 1 == width for line in lines[:length])
    swallows = whole_rows > 1 or (len(cells) < width and (whole_rows or length > 1))
    return None if swallows else parsed
