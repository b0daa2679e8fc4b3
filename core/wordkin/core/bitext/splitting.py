"""Raw text into sentences. Joined again, they are the text."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import sentencex

from wordkin.core.bitext.tokens import pieces_of
from wordkin.core.work import Work

# Text was wrapped if its lines end at about one width in this range: so many of them, so near to it.
WRAP_WIDTHS, WRAPPED_SHARE, FULL_LINE = (30, 100), 0.6, 0.75
_LINE = re.compile(r"[^\n\r\f\v\x85\u2028\u2029]*(?:\r\n|.|\Z)", re.DOTALL)
# Thai and Lao have no stops. A space ends a sentence or a clause, and a short stretch is rather a clause.
_UNSTOPPED = re.compile(r".{50,}?[\u0e01-\u0eff] +(?=[\u0e01-\u0eff].{25})", re.DOTALL)
_UNSTOPPED_LETTER = re.compile(r"[\u0e01-\u0eff] ")
_LINE_BYTES, _CHARACTER_BYTES = 200, 12  # of memory


def sentences_of(text: str, language: str, work: Work) -> list[str]:
    """White space stays with the sentence before it. `language` is a code, which brings abbreviations."""
    work.reserve("splitting text", _CHARACTER_BYTES * len(text) + _LINE_BYTES * text.count("\n"))
    code = re.split("[-_]", language.lower())[0] or "en"
    starts, start = [], 0
    for paragraph in work.each(_paragraphs(text, work), 64):
        for piece in work.each(pieces_of(paragraph), 1):
            starts += [start + at for at in _starts(piece, code)]
            start += len(piece)
    cuts = [0, *starts[1:], len(text)] if text else []
    return [text[start:end] for start, end in work.each(pairwise(cuts))]


def _paragraphs(text: str, work: Work) -> Iterator[str]:
    """A line ends a paragraph, unless it was wrapped."""
    lines = [found[0] for found in work.each(_LINE.finditer(text)) if found[0]]
    widths = np.array([len(line.rstrip()) for line in work.each(lines)] + [0])
    goes_on = (widths[:-1] > 0) & (widths[1:] > 0)
    width = np.quantile(widths[:-1][goes_on], 0.9) if goes_on.any() else 0
    is_full = widths[:-1] >= FULL_LINE * width
    if WRAP_WIDTHS[0] <= width <= WRAP_WIDTHS[1]:
        lower_follows = np.array([line.lstrip()[:1].islower() for line in work.each([*lines[1:], ""])])
        is_wrapped = is_full[goes_on].mean() >= WRAPPED_SHARE and (is_full & lower_follows).any()
        is_caseless = is_full[goes_on].mean() >= WRAPPED_SHARE and _is_caseless(lines)
        goes_on &= (is_full | lower_follows) & (is_wrapped or is_caseless)
    else:
        goes_on[:] = False
    for first, end in pairwise([0, *(np.flatnonzero(~goes_on) + 1).tolist()]):
        yield "".join(lines[first:end])


def _is_caseless(lines: list[str]) -> bool:
    """Without capitals, only their widths can show that lines were wrapped."""
    initials = [line.lstrip()[:1] for line in lines[:1000] if line.strip()]
    return sum(letter.lower() == letter.upper() for letter in initials) > len(initials) / 2


def _starts(paragraph: str, language: str) -> Iterator[int]:
    """Where its sentences begin, past any white space."""
    start = 0
    for sentence in sentencex.segment(language, paragraph.replace("\r", " ").replace("\n", " ")):
        if sentence.strip():
            yield start + len(sentence) - len(sentence.lstrip())
            at = 0
            while _UNSTOPPED_LETTER.search(sentence, at) and (clause := _UNSTOPPED.match(sentence, at)):
                yield start + (at := clause.end())
        start += len(sentence)
