"""What a cell says of a word beyond its set: its morphemes' sets, its alignment, or that it is a loan."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

from wordkin.client.files.tables.cells import MINUS, Word, is_label, is_number, parse_label, parse_sets

BOUNDARY, GAP, NO_SET = "+", "-", "0"
PREDICTED = "predicted"
"""The name of the column that marks a word as a guess, and the mark itself."""
TOKENS_FROM = "TOKENS_FROM"
"""A column that says that TOKENS only cuts up a spelling, for the sake of its alignment."""

_BRACKETS = ("(", ")")  # EDICTOR puts them around the columns that it should not compare
_NO_SOUNDS = {GAP, BOUNDARY, "_", *_BRACKETS}
_NEGATIVE_ID = re.compile(rf"(?:^|[\s,;])[{MINUS}]0*[1-9１-９]")
_EARLY_VOWELS = frozenset("เแโใไເແໂໃໄᦵᦶᦷᦺꪵꪶꪹꪻꪼ")
_INHERITED = ("inherited", "native")
# The World Loanword Database grades words from `1. clearly borrowed` to `5. no evidence for borrowing`.
_GRADE = re.compile(r"(?P<grade>[0-5])\. .*borrow.*")
_LOAN_GRADES = ("1", "2")


def morphemes(segments: Iterable[str]) -> list[list[str]]:
    if isinstance(segments, str):
        return [[*part] for part in map(str.strip, segments.split(BOUNDARY)) if part]
    return [[*run] for is_boundary, run in groupby(segments, BOUNDARY.__eq__) if not is_boundary]


def joined(parts: Iterable[Sequence[str]]) -> list[str]:
    """The morphemes as one word."""
    return [segment for part in parts for segment in (BOUNDARY, *part)][1:]


def parse_morpheme_sets(ids: Sequence[str], word: Word) -> list[str]:
    """The set of each morpheme of a word, or "" where there is none. `ids` are the items of its cell."""
    names, count = [min(parse_sets(one), default="") for one in ids if one != BOUNDARY], len(morphemes(word))
    if any(names) and len(names) != count:
        raise ValueError(
            f"{' '.join(ids)!r} has {len(names)} ids for {count} morphemes. "
            f"Put {BOUNDARY} between the morphemes of the word, and 0 for one that has no set."
        )
    return names if any(names) else [""] * count


def without_brackets(alignment: Iterable[str]) -> list[str]:
    return [segment for segment in alignment if segment not in _BRACKETS]


def is_alignment_of(alignment: Sequence[str], word: Word) -> bool:
    """It is not once the word has been edited, or the alignment is that of another column."""
    if isinstance(word, str):
        return _letters("".join(alignment)) == _letters(word)
    return [x for x in alignment if x not in _NO_SOUNDS] == [x for x in word if x not in _NO_SOUNDS]


def _letters(text: str) -> list[str]:
    """Tai scripts write some vowels before the consonant that they follow, so those are put last."""
    letters = filter(str.isalpha, unicodedata.normalize("NFC", text))
    return sorted(letters, key=_EARLY_VOWELS.__contains__)


def has_negative_id(cell: str) -> bool:
    return _NEGATIVE_ID.search(cell) is not None


def parse_loan(cell: str) -> bool:
    """Whether a cell of a column of loans marks one: as a label, a probability, an id or a donor's name."""
    if is_label(cell):
        return bool(parse_label(cell))
    if graded := _GRADE.fullmatch(cell):
        return graded["grade"] in _LOAN_GRADES
    if is_number(cell):
        return abs(float(cell.replace(",", "."))) >= 0.5
    return cell.lower() not in _INHERITED
