"""What a caller can say about a table, so that the readers need not guess."""

from collections.abc import Sequence
from typing import Literal, TypedDict

LayoutName = Literal["pairs", "word-rows", "language-columns", "language-rows"]


class TableHints(TypedDict, total=False):
    """The options of the readers of words. The commands have flags of the same names."""

    languages: Sequence[str] | None  # the languages to read
    layout: LayoutName | None
    column: str | None  # of words
    meanings: str | None  # the column of meanings
    labels: str | None  # the column of labels or cognate sets
    encoding: str | None  # of a text file that is not in Unicode
    notation: str | None  # of all words, whatever their columns are called
    source_notation: str | None
    target_notation: str | None
