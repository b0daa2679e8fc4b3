"""What its matching tokens say about a bead.

Words that match fall in one class. A class's counts on the two sides of a bead follow a bivariate Poisson
law: some tokens come in pairs, and the rest come alone. So a match weighs more the rarer its class is.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from anyascii import anyascii

from wordkin.core.arrays import Floats, Ints, distinct
from wordkin.core.evidence.bitext.document import Document
from wordkin.core.kernels.beads import Members, shared_evidence
from wordkin.core.words.numbers import plain_number
from wordkin.core.words.tokens import Lines, is_unspaced

SHORTEST_EXACT = 4  # shorter words are the same in two languages by chance
NUMBER, WORD, MARK, SOUNDALIKE = 0.85, 0.7, 0.45, 0.35  # the share of tokens expected to come in pairs
PRIOR_TOKENS, MOST_PAIRED = 1, 0.9


class Classes(NamedTuple):
    """For each word of each side its class or -1, and for each class the share expected to come in pairs."""

    source: Ints
    target: Ints
    paired: Floats


def exact_keys(words: Iterable[str]) -> list[str | None]:
    """Numbers and punctuation match across scripts and styles; longer words and n-grams match as they are."""
    return list(map(_exact_key, words))


def _exact_key(word: str) -> str | None:
    if word[0].isalpha():
        return word if len(word) >= SHORTEST_EXACT or is_unspaced(word) else None
    if word.isdecimal():
        return plain_number(word)
    return word if word.isascii() else anyascii(word).replace("<<", '"').replace(">>", '"') or word


def by_keys(
    source: Sequence[str | None], target: Sequence[str | None], paired: float | None = None
) -> Classes:
    """A class for each key that both sides have."""
    in_target = set(target)
    keys = [key for key in dict.fromkeys(source) if key and key in in_target]
    numbers: dict[str | None, int] = {key: number for number, key in enumerate(keys)}
    shares = [paired or (NUMBER if key[0].isdigit() else WORD if key[0].isalpha() else MARK) for key in keys]
    source_classes, target_classes = (
        np.array([numbers.get(key, -1) for key in side], np.int64) for side in (source, target)
    )
    return Classes(source_classes, target_classes, np.array(shares))


def layered(first: Classes, second: Classes) -> Classes:
    """The classes of `second` for the words that `first` leaves out."""
    source, target = (
        np.where((a < 0) & (b >= 0), b + len(first.paired), a)
        for a, b in zip(first[:2], second[:2], strict=True)
    )
    return Classes(source, target, np.append(first.paired, second.paired))


def _members(lines: Lines, classes: Ints) -> Lines:
    tokens, offsets = lines.only(classes >= 0)
    return Lines(classes[tokens].astype(np.int32), offsets)


def _occurrences(lines: Lines) -> Ints:
    """A number for each token that tells its class, its line and which repeat in that line it is."""
    keys = np.sort(
        lines.tokens.astype(np.int64) << 32 | np.repeat(np.arange(lines.size), np.diff(lines.offsets)) << 8
    )
    return distinct(keys + np.minimum(np.arange(len(keys)) - np.searchsorted(keys, keys), 255))


class Matches:
    def __init__(
        self, source: Document, target: Document, classes: Classes, seen: tuple[Lines, Lines] | None = None
    ) -> None:
        """`seen` has the two sides of confident beads, which show how often each class comes in pairs."""
        self._documents, count = (source, target), len(classes.paired)
        self.members = _members(source.lines, classes.source), _members(target.lines, classes.target)
        self._placed = [
            Members(*lines, one.middles[(own >= 0)[one.lines.tokens]], one.characters)
            for lines, one, own in zip(self.members, self._documents, classes[:2], strict=True)
        ]
        self.counts = x, y = [np.bincount(side.tokens, minlength=count) for side in self.members]
        self._size = (len(source.lines.tokens) + len(target.lines.tokens)) / 2
        share = classes.paired
        if seen:
            sides = _members(seen[0], classes.source), _members(seen[1], classes.target)
            pairs = np.bincount(
                np.intersect1d(_occurrences(sides[0]), _occurrences(sides[1]), assume_unique=True) >> 32,
                minlength=count,
            )
            a, b = (np.bincount(side.tokens, minlength=count) for side in sides)
            fewer, by_chance = np.minimum(a, b), 1 - np.exp(-0.8 * np.maximum(a, b) / max(seen[0].size, 1))
            beyond = np.maximum(pairs - fewer * by_chance, 0) / np.maximum(1 - by_chance, 0.4)
            # One pair is left out, or a class would vouch for the very bead that it was learned from.
            share = (np.maximum(beyond - 1, 0) + PRIOR_TOKENS * share) / (
                np.maximum(fewer - 1, 0) + PRIOR_TOKENS
            )
        paired = np.minimum(share, MOST_PAIRED) * np.minimum(x, y)
        lone = [np.maximum(counts - paired, 1e-9) for counts in self.counts]
        self._affinity = paired * self._size / (lone[0] * lone[1])
        self._rate = paired.sum() / self._size
        self._misses = [
            np.append(0, np.log(alone / np.maximum(counts, 1e-9))[side.tokens].cumsum())[side.offsets]
            for alone, counts, side in zip(lone, self.counts, self.members, strict=True)
        ]

    def evidence(self, beads: Ints) -> Floats:
        """The log-likelihood ratio of each bead. The rows are source start and end, target start and end."""
        x, y = (one.lines.offsets for one in self._documents)
        sizes = np.maximum(x[beads[1]] - x[beads[0]] + y[beads[3]] - y[beads[2]], 1) / 2
        misses = (
            self._misses[0][beads[1]]
            - self._misses[0][beads[0]]
            + self._misses[1][beads[3]]
            - self._misses[1][beads[2]]
        )
        evidence: Floats = (
            shared_evidence(self._placed[0], self._placed[1], self._affinity, beads, sizes)
            + misses
            + self._rate * sizes
        )
        return evidence

    def anchors(self, most: int = 3) -> Ints:
        """Pairs of lines that share a rare class, as two rows. The nth use meets the nth."""
        rare = (self.counts[0] == self.counts[1]) & (self.counts[0] <= most)
        rows = []
        for side in self.members:
            places = np.flatnonzero(rare[side.tokens])
            rows.append(
                np.searchsorted(side.offsets, places[side.tokens[places].argsort(kind="stable")], "right") - 1
            )
        return np.array(rows)
