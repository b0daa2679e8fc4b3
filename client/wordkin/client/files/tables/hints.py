"""What a caller can say about a table, so that the readers need not guess."""

from collections.abc import Sequence
from typing import Literal, TypedDict, get_args

from wordkin.client.errors import invalid

LayoutName = Literal["pairs", "word-rows", "language-columns", "language-rows"]


class TableHints(TypedDict, total=False):
    """The options of the readers of words. Most are flags of the commands too."""

    languages: Sequence[str] | None  # the languages to read
    layout: LayoutName | None
    column: str | None  # of words
    meanings: str | None  # the column of meanings; with a row for each language, the first of them
    labels: str | None  # the column of labels or cognate sets
    use_labels: bool  # the labels are the user's decisions, so a reviewed WORDKINID comes before COGID
    encoding: str | None  # of a text file that is not in Unicode
    notation: str | None  # of all words, whatever their columns are called
    source_notation: str | None
    target_notation: str | None
    default_notation: str | None  # a model's, which holds unless the table sets transcriptions apart


def check_hints(hints: TableHints) -> None:
    for name in hints.keys() - TableHints.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    if (layout := hints.get("layout")) not in (None, *get_args(LayoutName)):
        raise invalid("layout", f"{layout!r} is not one of {', '.join(get_args(LayoutName))}")


def named_columns(hints: TableHints) -> list[str]:
    return [name for name in (hints.get("column"), hints.get("meanings"), hints.get("labels")) if name]


def side_notations(hints: TableHints) -> tuple[str | None, str | None]:
    """The notations that were given for the first and the second language."""
    both = hints.get("notation")
    return hints.get("source_notation") or both, hints.get("target_notation") or both
