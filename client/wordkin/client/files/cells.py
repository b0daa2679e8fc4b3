"""What a single cell says: its words, its cognate sets or its label."""

import re
from typing import NamedTuple

Word = str | list[str]
"""A word as text, or as ready-made segments."""

# Spreadsheets leave errors such as #NAME? where they took an affix for a formula.
_MISSING = re.compile(r"(?:[-–—?][-–—?\s,;]*)?|#(?:N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!)")
_MARKUP = re.compile(r"[-–—?#]*$|#|.*?[,;，；、/~\n(\[{]")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d)|[;，；、\n]|\s[/~]\s")
_ABBREVIATION = re.compile(r"\.(?:\s|$)")
_FORMATTED_NUMBER = re.compile(r"[-−]?\d{1,3}(?:[,.'’\xa0\u202f]\d{3})+|\(\d+\)|\d+-")
_NO_JUDGEMENT = {"na", "n/a", "nan", "null", "none"}
_LABELS = {
    **dict.fromkeys(["1", "true", "t", "yes", "y", "cognate"], True),
    **dict.fromkeys(["0", "false", "f", "no", "n", "non-cognate", "noncognate", "not cognate"], False),
}


class Synonym(NamedTuple):
    word: str
    """Empty if there was nothing but a note."""
    spelling: str
    has_note: bool


def is_missing(cell: str) -> bool:
    return _MISSING.fullmatch(cell) is not None


def is_plain(cell: str) -> bool:
    """Whether a cell is surely one word as it stands. Most are, and skip the slower `split_synonyms`."""
    return cell.isalpha() or _MARKUP.match(cell) is None


def split_synonyms(cell: str) -> list[Synonym]:
    """The words of a cell, with optional parts kept and notes left out."""
    if is_missing(cell):
        return []
    if not any(map(str.isalnum, cell)):  # Punctuation, as in a list of tokens.
        return [Synonym(cell, cell, False)]
    masked = cell
    while _BRACKETS.search(masked):
        masked = _BRACKETS.sub(lambda brackets: "_" * len(brackets[0]), masked)
    cuts = [0, *(edge for separator in _SEPARATOR.finditer(masked) for edge in separator.span()), len(cell)]
    spellings = (cell[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [_resolve_brackets(spelling) for spelling in dict.fromkeys(spellings) if not is_missing(spelling)]


def _resolve_brackets(spelling: str) -> Synonym:
    word, has_note = spelling, False
    while brackets := _BRACKETS.search(word):
        before, inside, after = word[: brackets.start()], brackets[0][1:-1], word[brackets.end() :]
        if _is_note(before, brackets[0], after):
            inside, has_note = "", True
        word = before + inside.partition("/")[0] + after  # Of alternatives such as (o/u), the first.
    word = " ".join(word.split())
    return Synonym("" if is_missing(word) else word, spelling, has_note)


def _is_note(before: str, brackets: str, after: str) -> bool:
    inside = brackets[1:-1]
    if _ABBREVIATION.search(inside):
        return True
    if not (before + after).strip():  # A whole word in brackets, as phoneticians write it.
        return False
    if not (before[-1:] + after[:1]).strip() or re.search(r"[\s\d?,;=]", inside):
        return True
    # Square brackets after a word hold a remark or a pronunciation, unless they hold just a sound or two.
    return brackets[0] == "[" and not after and len(inside) > 3


def split_segments(cell: str) -> list[list[str]]:
    """The words of a cell of segments."""
    return [word.split() for word in re.split(r"[,;\n]", cell) if not is_missing(word.strip())]


def parse_sets(cell: str) -> frozenset[str]:
    """The cognate sets that a cell lists. A negative number marks a loan in that set; 0 is no set."""
    if _FORMATTED_NUMBER.fullmatch(cell):
        raise ValueError(
            f"the cognate id {cell!r} is ambiguous. Write a plain number such as 1200 or -1200, "
            "and a space between two sets."
        )
    keys = (_whole_number(key) for key in re.split(r"[\s,;]+", cell) if not _is_unjudged(key))
    return frozenset(key[1:] if re.fullmatch(r"[-−]\d+", key) else key for key in keys) - {"0"}


def is_label(cell: str) -> bool:
    return _is_unjudged(cell) or _whole_number(cell).lower() in _LABELS


def parse_label(cell: str) -> bool | None:
    if not is_label(cell):
        raise ValueError(f"the label {cell!r} is not 1 or 0, yes or no, true or false, or empty.")
    return _LABELS.get(_whole_number(cell).lower())


def _is_unjudged(cell: str) -> bool:
    return is_missing(cell) or cell.lower() in _NO_JUDGEMENT


def _whole_number(text: str) -> str:
    """12 for the 12.0 and 1.2E+01 of spreadsheets and data frames. Any other text stays as it is."""
    if re.fullmatch(r"-?\d{1,15}(\.0*|(\.\d+)?[eE][-+]\d\d?)?", text) and float(text).is_integer():
        return str(int(float(text)))
    return text
