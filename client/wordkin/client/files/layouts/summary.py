"""The one line that says how a table was taken."""

from collections.abc import Sequence

from wordkin.client.files.layouts.forms import ColumnWords
from wordkin.client.files.layouts.layout import Layout
from wordkin.client.files.tables.table import listed

_LISTED_COLUMNS = 6
_LAYOUTS = {
    "pairs": "a list of pairs",
    "word-rows": "a row for each word",
    "language-columns": "a column for each language",
    "language-rows": "a row for each language",
    None: "one language",
}


def summarise(layout: Layout, batches: Sequence[ColumnWords]) -> str:
    """`batches` are the words that were read, so a column that gave none counts as not read."""
    table = layout.table
    parts = [f"read as {_LAYOUTS[layout.name]}"]
    if not table.has_header:
        parts.append("no header")
        if layout.side_by_side:
            parts[-1] += f" (if line {table.lines[0]} names languages, give them with --languages)"
        elif layout.name is None and layout.meaning is not None:
            parts[-1] += f" (if line {table.lines[0]} is one, make it FORM and GLOSS)"
    by_notation: dict[str, dict[str, None]] = {}
    for batch in batches:
        by_notation.setdefault(batch.notation, {})[table.title(batch.source.column)] = None
    used, shown = {batch.source.column for batch in batches}, [batch.shown for batch in batches]

    if layout.name == "language-rows":
        meanings = list(dict.fromkeys(table.cells(layout.meaning or 0)))
        parts.append(f"words ({', '.join(by_notation)}) under {listed(meanings, _LISTED_COLUMNS)}")
        unread = layout.left_out
    else:
        sources = (f"{listed([*names], _LISTED_COLUMNS)} ({x})" for x, names in by_notation.items())
        parts.append(f"words from {', '.join(sources)}")
        if spellings := [table.title(x) for x in dict.fromkeys(shown) if x is not None and x not in used]:
            parts.append(f"shown as in {listed(spellings, _LISTED_COLUMNS)}")
        others = {
            "languages from": layout.language,
            "meanings from": layout.meaning,
            "labels in": layout.label,
            "sets in": layout.sets,
            "sets of morphemes in": layout.morpheme_sets,
            "alignments in": layout.alignment,
        }
        parts += [f"{what} {table.title(column)}" for what, column in others.items() if column is not None]
        if layout.loans:
            parts.append(f"loans in {', '.join(map(table.title, layout.loans))}")
        if layout.meaning is None:
            parts.append("no meanings")
        taken = {*used, *shown, *others.values(), *layout.loans}
        unread = [table.title(column) for column in range(len(table.header)) if column not in taken]
    if unread:
        parts.append(f"not read: {listed(unread, _LISTED_COLUMNS)}")
    return f"{table.name}: {'; '.join(parts)}"
