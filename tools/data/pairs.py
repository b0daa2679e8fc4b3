"""Pairs of words: a dictionary, and names in two scripts."""

from pathlib import Path

from tools.data.tables import split_lines, tidy, write_rows
from wordkin.client import files


def bulgarian_russian(file: Path, path: Path) -> None:
    """The distinct translations of one word by one word, in lower case."""
    table = files.read_table(file, encoding="cp1251")
    pairs = dict.fromkeys((tidy(row[0]).lower(), tidy(row[1]).lower()) for row in table.rows)
    write_rows(path, "SOURCE TARGET LABEL", ((*pair, 1) for pair in pairs if "".join(pair).isalpha()))


def names(file: Path, path: Path) -> None:
    """The file has spaces between the letters of the second name."""
    rows = split_lines(file)
    write_rows(
        path,
        "SOURCE TARGET COUNT",
        ((source, target.replace(" ", ""), count) for source, target, count in rows),
    )
