"""What its matching tokens say about a bead.

Words that match fall in one class. A class's counts on the two sides of a bead follow a bivariate Poisson
law: some tokens come in pairs, and the rest come alone. So a match weighs more the rarer its class is.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import KEY_BITS, Bools, Floats, Ints, Pairs, distinct
from wordkin.core.bitext.alignment.beads import Beads
from wordkin.core.bitext.alignment.document import Document
from wordkin.core.bitext.tokens import Lines
from wordkin.core.kernels.beads import Members, shared_evidence
from wordkin.core.work import Work, slices_by_cost

NUMBER, WORD, MARK, SOUNDALIKE = 0.85, 0.7, 0.45, 0.35  # the share of tokens expected to come in pairs
PRIOR_TOKENS, MOST_PAIRED = 1, 0.9
# A class meets itself in a bead by chance at this share of its rate; and is never corrected for more.
CHANCE_RATE, MOST_BY_CHANCE = 0.8, 0.6
RARE = 3  # the most tokens of a class that gives anchors
_REPEAT_BITS = 8
_TOKENS_AT_ONCE = 1 << 21  # between two checks for a cancellation
_TINY = 1e-9


class Classes(NamedTuple):
    """For each word of each side its class or -1, and for each class the share expected to come in pairs."""

    source: Ints
    target: Ints
    paired: Floats


def by_keys(
    source: Sequence[str | None], target: Sequence[str | None], work: Work, paired: float | None = None
) -> Classes:
    """A class for each key that both sides have."""
    in_target = set(work.each(target))
    keys = [key for key in work.each(dict.fromkeys(work.each(source))) if key and key in in_target]
    numbers: dict[str | None, int] = {key: number for number, key in enumerate(work.each(keys))}
    shares = [
        paired or (NUMBER if key[0].isdigit() else WORD if key[0].isalpha() else MARK)
        for key in work.each(keys)
    ]
    source_classes, target_classes = (
        np.array([numbers.get(key, -1) for key in work.each(side)], np.int64) for side in (source, target)
    )
    return Classes(source_classes, target_classes, np.array(shares))


def by_pairs(pairs: Pairs, shares: Floats, sizes: tuple[int, int]) -> Classes:
    """Put the words of each pair in one class, best pair first. Two classes never merge."""
    source, target = [-1] * sizes[0], [-1] * sizes[1]
    paired: list[float] = []
    for (x, y), share in zip(pairs.each(), shares.tolist(), strict=True):
        if source[x] < 0 and target[y] < 0:
            source[x] = target[y] = len(paired)
            paired.append(share)
        elif source[x] < 0 or target[y] < 0:
            source[x] = target[y] = max(source[x], target[y])
    return Classes(np.array(source), np.array(target), np.array(paired))


def layered(first: Classes, second: Classes) -> Classes:
    """The classes of `second` for the words that `first` leaves out."""
    source, target = (
        np.where((own < 0) & (other >= 0), other + len(first.paired), own)
        for own, other in ((first.source, second.source), (first.target, second.target))
    )
    return Classes(source, target, np.append(first.paired, second.paired))


def _members(lines: Lines, classes: Ints) -> Lines:
    tokens, offsets = lines.only(classes >= 0)
    return Lines(classes[tokens].astype(np.int32), offsets)


def _occurrences(lines: Lines) -> Ints:
    """A number for each token that tells its class, its line and which repeat in that line it is."""
    line_numbers = np.repeat(np.arange(lines.size), np.diff(lines.offsets))
    keys = np.sort(lines.tokens.astype(np.int64) << KEY_BITS | line_numbers << _REPEAT_BITS)
    repeats = np.arange(len(keys)) - np.searchsorted(keys, keys)
    return distinct(keys + np.minimum(repeats, (1 << _REPEAT_BITS) - 1))


def _shares_seen(classes: Classes, seen: tuple[Lines, Lines]) -> Floats:
    """The share of each class's tokens that come in pairs, as the two sides of confident beads show it."""
    count = len(classes.paired)
    source, target = _members(seen[0], classes.source), _members(seen[1], classes.target)
    met = np.intersect1d(_occurrences(source), _occurrences(target), assume_unique=True)
    pairs = np.bincount(met >> KEY_BITS, minlength=count)
    x, y = np.bincount(source.tokens, minlength=count), np.bincount(target.tokens, minlength=count)
    fewer = np.minimum(x, y)
    by_chance = 1 - np.exp(-CHANCE_RATE * np.maximum(x, y) / max(source.size, 1))
    beyond_chance = np.maximum(pairs - fewer * by_chance, 0) / (1 - np.minimum(by_chance, MOST_BY_CHANCE))
    # One pair is left out, or a class would vouch for the very bead that it was learned from.
    paired, tokens = np.maximum(beyond_chance - 1, 0), np.maximum(fewer - 1, 0)
    shares: Floats = (paired + PRIOR_TOKENS * classes.paired) / (tokens + PRIOR_TOKENS)
    return shares


class _Classed:
    """The tokens of one document that have a class."""

    def __init__(self, document: Document, classes: Ints, count: int) -> None:
        self.document, self.lines = document, _members(document.lines, classes)
        middles = document.middles[(classes >= 0)[document.lines.tokens]]
        self.members = Members(*self.lines, middles, document.characters)
        self.counts = np.bincount(self.lines.tokens, minlength=count)

    def misses(self, lone: Floats) -> Floats:
        """Running totals by line of the log chance that each token has no partner."""
        chances = np.log(lone / np.maximum(self.counts, _TINY))
        return np.append(0, chances[self.lines.tokens].cumsum())[self.lines.offsets]


class Matches:
    def __init__(
        self, source: Document, target: Document, classes: Classes, seen: tuple[Lines, Lines] | None = None
    ) -> None:
        """`seen` has the two sides of confident beads, which show how often each class comes in pairs."""
        self._source = _Classed(source, classes.source, len(classes.paired))
        self._target = _Classed(target, classes.target, len(classes.paired))
        shares = _shares_seen(classes, seen) if seen else classes.paired
        paired = np.minimum(shares, MOST_PAIRED) * np.minimum(self._source.counts, self._target.counts)
        lone_sources = np.maximum(self._source.counts - paired, _TINY)
        lone_targets = np.maximum(self._target.counts - paired, _TINY)
        tokens = (len(source.lines.tokens) + len(target.lines.tokens)) / 2
        self._affinity = paired * tokens / (lone_sources * lone_targets)
        self._rate = paired.sum() / tokens
        self._source_misses = self._source.misses(lone_sources)
        self._target_misses = self._target.misses(lone_targets)

    def evidence(self, beads: Beads, work: Work) -> Floats:
        """The log-likelihood ratio of each bead."""
        source, target = beads.sides
        tokens = source.total(self._source.document.lines.offsets) + target.total(
            self._target.document.lines.offsets
        )
        sizes = np.maximum(tokens, 1) / 2
        shared, members = np.empty(beads.size), (self._source.members, self._target.members)
        runs = slices_by_cost(tokens, _TOKENS_AT_ONCE) if tokens.sum() > _TOKENS_AT_ONCE else [slice(None)]
        for run in work.each(runs, 1):
            shared[run] = shared_evidence(*members, self._affinity, beads.part(run).rows, sizes[run])
        misses = source.total(self._source_misses) + target.total(self._target_misses)
        evidence: Floats = shared + misses + self._rate * sizes
        return evidence

    def straddle(self, beads: Beads) -> Bools:
        """Whether each has lines of more than one pair of documents."""
        source, target = self._source.document.owners, self._target.document.owners
        if not source[-1]:
            return np.zeros(beads.size, bool)
        first = np.minimum(
            source.take(beads.source.starts, mode="clip"), target.take(beads.target.starts, mode="clip")
        )
        straddle: Bools = first < np.maximum(source[beads.source.ends - 1], target[beads.target.ends - 1])
        return straddle

    def anchors(self) -> Ints:
        """Pairs of lines that share a rare class, as two rows. The nth use meets the nth."""
        rare = (self._source.counts == self._target.counts) & (self._source.counts <= RARE)
        rows = []
        for tokens, offsets in (self._source.lines, self._target.lines):
            places = np.flatnonzero(rare[tokens])
            by_class = places[tokens[places].argsort(kind="stable")]
            rows.append(np.searchsorted(offsets, by_class, "right") - 1)
        source, target = self._source.document.owners[rows[0]], self._target.document.owners[rows[1]]
        return np.array(rows)[:, source == target]
