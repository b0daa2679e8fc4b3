"""From overlapping pairs of characters back to words, for a lexicon of a script without spaces.

A fragment grows as far as its surroundings stay the same in the lines that it shares with its partner.
Of the stretches within those bounds, the word is the one that sounds most like the partner.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, offsets_of
from wordkin.core.bitext.tokens import Lines, characters, is_fragment
from wordkin.core.work import Work

REACH = 6  # characters that a fragment may gain on each side
WITNESSES = 8  # occurrences that are looked at
AGREEMENT = 0.7  # the share of them that must go on with the same character
CUT = -3.0  # the log odds that a word ends where its surroundings stay the same

Judge = Callable[
    [list[str], list[str]], Floats
]  # the log odds that stretches are cognate with their partners


class Occurrences:
    """Where each word stands in the lines of one language."""

    def __init__(self, lines: Lines, words: Sequence[str]) -> None:
        self.lines, self.words = lines, words
        self._order = lines.tokens.argsort(kind="stable")
        self._starts = offsets_of(np.bincount(lines.tokens, minlength=len(words)))

    def of(self, word: int) -> tuple[Ints, Ints]:
        """The places of a word's tokens, and their lines."""
        places = self._order[self._starts[word] : self._starts[word + 1]]
        return places, np.searchsorted(self.lines.offsets, places, "right") - 1

    def beyond(self, place: int, line: int, step: int) -> list[str]:
        """The characters of the same run before a fragment, or after it if `step` is 1; nearest first."""
        found: list[str] = []
        outer = characters(self.words[self.lines.tokens[place]])[::step][-1]
        while (
            len(found) < REACH
            and self.lines.offsets[line] <= (place := place + step) < self.lines.offsets[line + 1]
        ):
            token = self.words[self.lines.tokens[place]]
            if not is_fragment(token) or (pair := characters(token)[::step])[0] != outer:
                break
            found.append(outer := pair[1])
        return found


class Completion(NamedTuple):
    word: str
    log_odds: float  # that it is cognate with the partner


def _agreed(continuations: list[list[str]]) -> list[str]:
    """The characters with which most of these go on."""
    for length in range(REACH, 0, -1):
        starts = Counter(tuple(one[:length]) for one in continuations if len(one) >= length)
        for start, count in starts.most_common(1):
            if count >= AGREEMENT * len(continuations):
                return list(start)
    return []


def _stretches(fragment: int, partner: int, own: Occurrences, other: Occurrences) -> Iterator[Completion]:
    """The stretches that may be the word, each with the log odds that its two ends are those of a word."""
    places, lines = own.of(fragment)
    shared = np.flatnonzero(np.isin(lines, other.of(partner)[1]))[:WITNESSES]
    witnesses = list(zip(places[shared].tolist(), lines[shared].tolist(), strict=True))
    before, after = (_agreed([own.beyond(*witness, step) for witness in witnesses]) for step in (-1, 1))
    for left, right in product(range(len(before) + 1), range(len(after) + 1)):
        cuts = (left < len(before)) + (right < len(after))
        yield Completion("".join([*reversed(before[:left]), own.words[fragment], *after[:right]]), CUT * cuts)


def complete(
    pairs: Sequence[tuple[int, int]],
    partners: Sequence[str],
    own: Occurrences,
    other: Occurrences,
    judge: Judge,
    work: Work,
) -> list[Completion]:
    """The word around each fragment. A pair is two tokens; `partners` has the text of each second one."""
    choices = []
    for fragment, partner in pairs:
        work.check()
        choices.append(list(_stretches(fragment, partner, own, other)))
    stretches = [stretch.word for some in choices for stretch in some]
    repeated = [partner for partner, some in zip(partners, choices, strict=True) for _ in some]
    by_sound = iter(judge(stretches, repeated).tolist())
    judged = (
        [Completion(word, log_odds + next(by_sound)) for word, log_odds in some]
        for some in work.each(choices)
    )
    return [max(some, key=lambda stretch: stretch.log_odds) for some in judged]
