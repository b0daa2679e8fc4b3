"""What a single cell says: its words, its cognate sets or its label."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from wordkin.v1.limits import WORD_CHARACTERS

Word = str | list[str]
"""A word as text, or as ready-made segments."""

NUMBER = r"\d[\d.,]*(?:[eE][-+]?\d+)?"

# The commas and semicolons of Unicode's scripts, with Greek's look-alike and Burmese's short pause.
_COMMAS = ",;\u037e՝،؛߸၊፣፤᠂᠈⁏⸲⸴⸵⹁⹉⹌、꓾꘍꛵꛶︐︑︔﹐﹑﹔，；､\U0001144d\U0001145a\U00016e97\U0001da87\U0001da89"
SLASHES = "/／"
TILDES = "~～〜∼"
_MISSING = re.compile(
    r"""(?: [-–—?][-–—?\s,;]* )?
      | \#(?: N/A | NAME\? | REF! | VALUE! | DIV/0! | NUM! | NULL! )  # left by spreadsheets
      | [(\[]? (?: n/a | n\.\s?a | n\.\s?d\. | (?-i:XXX)             # XXX is ASJP's
          | no[\s_-]+(?: data | entry | form | word | info | information )
          | not[\s_-]+(?: attested | available | applicable | found | recorded )
        ) \.? [)\]]?""",
    re.IGNORECASE | re.VERBOSE,
)
_MARKUP = re.compile(rf"[{_COMMAS}{SLASHES}{TILDES}\n(\[{{]")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
_IN_SLASHES = re.compile(r"(?<![^\s,;])/([^/\s,;](?:[^/,;]*[^/\s,;])?)/(?![^\s,;])")
_SEPARATOR = rf"(?!(?<=\d)[,،]\d)[{_COMMAS}\n]|\s[{SLASHES}{TILDES}]+\s"
# Written close up, these marks part two words, but not the digits of 1/2, nor </b>.
_CLOSE_UP = r"|(?<=[^\s<{0}])(?!(?<=\d)[{0}]\d)\s?[{0}]+(?=\s?[^\s{0}])"
_SEPARATORS = {
    marks: re.compile(_SEPARATOR + (marks and _CLOSE_UP.format(marks)))
    for marks in (SLASHES + TILDES, SLASHES, "")
}
_SEGMENTS_SEPARATOR = re.compile(rf"[{_COMMAS}\n]|\s[/~]\s")
_LONGEST_SEGMENT = 2  # letters, as in `ai` or `mb`
# Time grows with the square of the number of brackets, so what is far too long is left as it is.
_DEEPEST_BRACKETS = 8
_LONGEST_SPELLING = 4 * WORD_CHARACTERS
_ABBREVIATION = re.compile(r"\.(?:\s|$)")
MINUS = "-−－–"  # in an id; a word processor turns the first into the last
_FORMATTED_NUMBER = re.compile(rf"[{MINUS}]?\d{{1,3}}(?:[,.'’\xa0\u202f]\d{{3}})+|\(\d+\)|\d+-")
_FULL_WIDTH = str.maketrans("－０１２３４５６７８９", "-0123456789")
_NO_JUDGEMENT = {"na", "nan", "null", "none"}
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


def has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def has_letter_or_digit(text: str) -> bool:
    return any(map(str.isalnum, text))


def is_plain(cell: str) -> bool:
    """Whether a cell is surely one word as it stands. Most are, and skip the slower `split_synonyms`."""
    if cell.isalpha():
        return cell != "XXX"
    return not _MARKUP.search(cell) and not _MISSING.fullmatch(cell) and has_letter(cell)


def split_synonyms(cell: str, marks: str) -> list[Synonym]:
    """The words of a cell, with optional parts kept and notes left out.

    `marks` are those that part two words even with no space around them.
    """
    if is_missing(cell):
        return []
    if not has_letter_or_digit(cell):  # Punctuation, as in a list of tokens.
        return [Synonym(cell, cell, False)]
    masked = cell
    for enclosed in (_BRACKETS, _IN_SLASHES):
        for _ in range(_DEEPEST_BRACKETS):
            masked, count = enclosed.subn(lambda found: "_" * len(found[0]), masked)
            if not count:
                break
    synonyms = []
    for start, end in _spans(_SEPARATORS[""], masked):
        if is_missing(cell[start:end].strip()):  # Such as n/a, whose slash parts nothing.
            continue
        part = masked[start:end]
        separator = _SEPARATORS["" if _is_segments(part) else marks]
        synonyms += [cell[start + left : start + right].strip() for left, right in _spans(separator, part)]
    return [_resolve_brackets(spelling) for spelling in dict.fromkeys(synonyms) if not is_missing(spelling)]


def spellings(cell: str, count: int) -> list[str] | None:
    """The spellings in a cell that stands beside `count` synonyms, if it can be read as listing as many."""
    for marks in _SEPARATORS:
        found = [synonym.spelling for synonym in split_synonyms(cell, marks) if synonym.word]
        for parts in (found, [*filter(has_letter, found)]):  # Some may only fill a gap, as `*` does.
            if len(parts) == count:
                return parts
    return None


def _spans(separator: re.Pattern[str], text: str) -> Iterator[tuple[int, int]]:
    """Where the parts between separators start and end."""
    cuts = [0, *(edge for found in separator.finditer(text) for edge in found.span()), len(text)]
    return zip(cuts[::2], cuts[1::2], strict=True)


def _is_segments(text: str) -> bool:
    """Whether text is sounds with spaces between them, in which `á/a` is one sound."""
    sounds = [token.rpartition("/")[2] for token in text.split()]
    return len(sounds) > 1 and all(sum(map(_is_full_letter, sound)) <= _LONGEST_SEGMENT for sound in sounds)


def _is_full_letter(character: str) -> bool:
    return character.isalpha() and unicodedata.category(character) != "Lm"


def _resolve_brackets(spelling: str) -> Synonym:
    if len(spelling) > _LONGEST_SPELLING:
        return Synonym(spelling, spelling, False)
    word, has_note = spelling, False
    while brackets := _BRACKETS.search(word):
        before, inside, after = word[: brackets.start()], brackets[0][1:-1], word[brackets.end() :]
        if _is_note(before, brackets[0], after):
            inside, has_note = "", True
        word = before + inside.partition("/")[0] + after  # Of alternatives such as (o/u), the first.
    word = " ".join(word.split())
    if phonemic := _IN_SLASHES.fullmatch(word):
        word = phonemic[1]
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
    return [word.split() for word in _SEGMENTS_SEPARATOR.split(cell) if not is_missing(word.strip())]


def parse_sets(cell: str) -> frozenset[str]:
    """The cognate sets that a cell lists. A negative number marks a loan in that set; 0 is no set."""
    if _FORMATTED_NUMBER.fullmatch(cell):
        raise ValueError(
            f"the cognate id {cell!r} is ambiguous. Write a plain number such as 1200 or -1200, "
            "and a space between two sets."
        )
    cell = cell.translate(_FULL_WIDTH)
    keys = (_whole_number(key) for key in re.split(r"[\s,;]+", cell) if not _is_unjudged(key))
    return frozenset(key[1:] if re.fullmatch(rf"[{MINUS}]\d+", key) else key for key in keys) - {"0"}


def is_number(cell: str) -> bool:
    return re.fullmatch(f"-?{NUMBER}", cell) is not None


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
