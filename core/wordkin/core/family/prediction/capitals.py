"""Capitals, which a predictor does not learn: it writes in lower case, and they are put back by rule."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import accumulate, pairwise

_ALWAYS, _NEVER = 0.9, 0.02  # shares of a language's words that have capitals
_BETWEEN_PARTS = " ", "-"  # of a name
_PARTS = re.compile("|".join(_BETWEEN_PARTS))


def starts_with_capital(form: str) -> bool | None:
    """None for a word in a script without capitals."""
    first = next(filter(str.isalpha, form), "")
    return None if first.lower() == first.title() else not first.islower()


def by_rule(tokens: list[str], habit: float | None, given: Iterable[tuple[str, float | None]]) -> list[str]:
    """A predicted word with its capitals. A habit is the share of a language's words that start with one.

    `given` has the words of the case with the habits of their languages, the closest first. A language keeps
    its habit if it has one. Else it follows a given word that breaks its own.
    """
    if habit is None:
        return tokens
    for form, usual in given:
        if usual is not None and (capital := starts_with_capital(form)) is not None:
            is_copied = capital and (habit > _NEVER or usual <= _NEVER)
            return _capitalised(tokens, form) if habit >= _ALWAYS or is_copied else tokens
    return _capitalised(tokens, "") if habit > 0.5 else tokens


def _capitalised(tokens: list[str], example: str) -> list[str]:
    """With a capital on each part of the name. If the example has as many parts, its small ones stay so."""
    starts = [0, *(at for at, before in enumerate(tokens[:-1], 1) if before in _BETWEEN_PARTS)]
    parts = _PARTS.split(example.strip())
    if len(parts) == len(starts) and starts_with_capital(example):
        starts = [
            at for at, part in zip(starts, parts, strict=True) if starts_with_capital(part) is not False
        ]
    return [token.capitalize() if at in starts else token for at, token in enumerate(tokens)]


def as_in(word: str, segments: list[str]) -> list[str]:
    """The segments of a word in lower case, with the word's own capitals."""
    word, ends = unicodedata.normalize("NFC", word).strip(), [0, *accumulate(map(len, segments))]
    return [word[start:end] for start, end in pairwise(ends)] if ends[-1] == len(word) else segments
