"""A caller's own alignments, which stay as they are."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.errors import LimitExceeded, check_length
from wordkin.core.family.aligning.aligned import FREE, Sets
from wordkin.core.family.tokens import GAP, Tokens, sound_of
from wordkin.core.recipe import Info
from wordkin.core.work import Work
from wordkin.v1 import limits

_BRACKETS = "(", ")"  # EDICTOR puts them around columns that are not to count
_LONGEST_ROW = 8 * limits.WORD_CHARACTERS
_ROWS_AT_ONCE = 64


class Kept(NamedTuple):
    columns: Ints  # for each token, or FREE
    stale: list[int]  # the words whose alignment could not be kept


def with_warning(info: Info, stale: Sequence[int]) -> Info:
    if not stale:
        return info
    reason = "other segments than their words, or another length than most of their set"
    return info.warning(
        f"{len(stale):,} alignments, from alignments[{stale[0]}] on, were made anew for {reason}"
    )


def check_rows(alignments: Sequence[str], count: int, work: Work) -> None:
    if alignments:
        check_length("alignments", len(alignments), count)
    if long := [row for row, text in enumerate(work.each(alignments)) if len(text) > _LONGEST_ROW]:
        raise LimitExceeded("alignments", f"is over the limit of {_LONGEST_ROW:,} characters", long)


def keep(sets: Sets, alignments: Sequence[str], work: Work) -> Kept:
    """Read alignments, each a word's segments and gaps with spaces between, or blank.

    A word that was corrected or moved to another set often still has its old alignment, which is dropped.
    """
    tokens = sets.tokens
    stale: list[int] = []
    columns = np.full(len(tokens.symbols), FREE)
    for rows in work.each(sets.members if alignments else [], 1):
        given = {row: _cells(alignments[row]) for row in work.each(rows.tolist(), _ROWS_AT_ONCE)}
        fitting = {row: cells for row, cells in given.items() if _fits(cells, tokens, row)}
        widths = Counter(map(len, fitting.values()))
        width = max(widths, key=lambda one: (widths[one], one), default=0)
        own = [row for row, cells in fitting.items() if len(cells) == width]
        stale += {row for row, cells in given.items() if cells} - set(own)
        if own:
            filled = [
                at
                for row in work.each(own, _ROWS_AT_ONCE)
                for at, cell in enumerate(given[row])
                if cell != GAP
            ]
            columns[tokens.places(np.array(own))] = np.unique(filled, return_inverse=True)[1]
    return Kept(columns, sorted(stale))


def _cells(alignment: str) -> list[str]:
    return [cell for cell in alignment.split() if cell not in _BRACKETS]


def _fits(cells: list[str], tokens: Tokens, row: int) -> bool:
    """Lexibank aligns "spelling/sound" by its sound alone."""

    def plain(text: str) -> str:
        return unicodedata.normalize("NFC", sound_of(text))

    return bool(cells) and [plain(cell) for cell in cells if cell != GAP] == [
        plain(token.text) for token in tokens.word(row)
    ]
