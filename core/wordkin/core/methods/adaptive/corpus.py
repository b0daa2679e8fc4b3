"""Which words of a sentence-aligned corpus translate each other, and which of those are cognate."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, offsets_of, sigmoid
from wordkin.core.evidence.search import Best, Selection
from wordkin.core.kernels.cooccurrence import compete, invert, together
from wordkin.core.methods.adaptive.sounds import Sounds
from wordkin.core.methods.base import spread
from wordkin.core.words.tokens import Lines
from wordkin.core.work import Work, slices

LEAST_SHARE = 0.05  # of their lines, that two words must have in common
PARTNERS = 8  # of each source word, that compete in the sentences
COGNATE_SHARE = 0.6  # among the translations of running text, where loans and names count too
LEARNING_WORDS, LEAST_WEIGHT = 3000, 0.2
_PAIRS_AT_ONCE, _LINES_AT_ONCE = 1 << 20, 20_000
_MOST_ODDS = 12.0


class Entries(NamedTuple):
    pairs: Pairs
    counts: Ints  # of the lines that they share
    translation: Floats  # the probability that they translate each other
    cognate: Floats  # and that they are cognate, if they do


class Forms:
    """The sounds' judgement of tokens. Those that cannot be read, such as very long ones, get none."""

    def __init__(self, sounds: Sounds, places: Sequence[Ints], prior: float = COGNATE_SHARE) -> None:
        self.sounds, self.places, self.prior = sounds, places, prior

    def _readable(self, pairs: Pairs) -> tuple[Pairs, Ints]:
        placed = Pairs(self.places[0][pairs.sources], self.places[1][pairs.targets])
        kept = np.flatnonzero(np.minimum(*placed) >= 0)
        return placed.take(kept), kept

    def log_odds(self, pairs: Pairs) -> Floats:
        """That two translations are cognate."""
        scores, (placed, kept) = np.full(pairs.size, -20.0), self._readable(pairs)
        parts = self.sounds.problem.runs(placed)
        scores[kept] = np.concatenate([self.sounds.score(part) for part in parts]) + np.log(
            self.prior / (1 - self.prior)
        )
        return scores

    def learn(self, pairs: Pairs, weights: Floats) -> "Forms":
        placed, kept = self._readable(pairs)
        return Forms(self.sounds.learn(placed, weights[kept]), self.places, self.prior)


class Corpus:
    def __init__(
        self,
        source: Lines,
        target: Lines,
        sizes: tuple[int, int],
        work: Work,
        least_share: float = LEAST_SHARE,
    ) -> None:
        self._least_share = least_share
        self._source, self._target, self._sizes, self._work = (
            (source[0], source[1]),
            (target[0], target[1]),
            sizes,
            work,
        )
        self._index = invert(self._source, sizes[0])
        self.lines = np.diff(self._index[1]), np.diff(invert(self._target, sizes[1])[1])
        # The most partners that each source word can have, which sizes the parts of the work.
        lengths = np.diff(target.offsets).astype(np.int32)[self._index[0][: self._index[1][-1]]]
        self._reach = np.diff(np.append(0, lengths.cumsum(dtype=np.int64))[self._index[1]])

    def _odds(self, pairs: Pairs, counts: Ints) -> Floats:
        """The log odds that two tokens in one pair of lines are linked, from their words' lines alone."""
        x, y, total = self.lines[0][pairs.sources], self.lines[1][pairs.targets], len(self._source[1])
        # Only the other lines count, or any two rare words would look like a perfect match.
        others = np.maximum(counts - 1 - (x - 1) * (y - 1) / total, 0)
        odds: Floats = np.log(
            (others**2 + 0.02) * 200 / ((x - others) * (y - others) + 3 * np.minimum(x, y) + 1)
        )
        return odds

    def candidates(
        self, words: Ints, forms: Forms | None, least_lines: int = 1
    ) -> tuple[Pairs, Ints, Floats]:
        """The best partners of some source words: the pairs, their shared lines, and their odds of a link."""

        def part(some: Ints) -> tuple[Ints, Ints, Floats]:
            found = np.empty((np.minimum(self._reach[some], self._sizes[1]).sum(), 3), np.int32)
            found = found[
                : together(some, self._index, self._target, self.lines[1], self._least_share, found)
            ]
            found = found[found[:, 2] >= least_lines].astype(np.int64)
            pairs, counts = Pairs(found[:, 0].copy(), found[:, 1].copy()), found[:, 2]
            odds = self._odds(pairs, counts)
            if forms:
                odds += np.log(1 - forms.prior) + np.logaddexp(0, forms.log_odds(pairs))
            best = Best(Selection(PARTNERS, True, -4), len(some) + 1, PARTNERS)
            best.offer(Pairs(np.searchsorted(some, pairs.sources), np.arange(pairs.size)), odds)
            kept = np.sort(best.found()[0].targets)
            return pairs.keys[kept], counts[kept], odds[kept]

        if forms:
            forms.log_odds(Pairs.matched(0))  # builds its tables once, before the threads want them
        most = max(min(_PAIRS_AT_ONCE, self._reach[words].sum() // 4), 50_000)
        parts = np.split(words, np.flatnonzero(np.diff(self._reach[words].cumsum() // most)) + 1)
        keys, counts, odds = map(np.concatenate, zip(*self._work.map(part, parts, "counting"), strict=True))
        return Pairs.from_keys(keys), counts, odds

    def learn(self, forms: Forms) -> Forms:
        """Adapt to the correspondences of the pairs that co-occurrence and sound both support."""
        pairs, _, odds = self.candidates(spread(self._sizes[0], LEARNING_WORDS), forms)
        weights = sigmoid(odds - 3) * sigmoid(forms.log_odds(pairs))
        return forms.learn(pairs, weights * (weights > LEAST_WEIGHT))

    def entries(self, forms: Forms | None, least_lines: int = 1) -> Entries:
        pairs, counts, odds = self.candidates(np.arange(self._sizes[0]), forms, least_lines)
        edges = pairs.targets, offsets_of(np.bincount(pairs.sources, minlength=self._sizes[0]))
        weights, links = np.exp(np.minimum(odds, _MOST_ODDS)), np.zeros(pairs.size)

        def link(lines: slice) -> Floats:
            sides = [
                (tokens, offsets[lines.start : lines.stop + 1])
                for tokens, offsets in (self._source, self._target)
            ]
            compete(sides[0], sides[1], edges, weights, self._sizes[1], own := np.zeros(pairs.size))
            return own

        for some in self._work.map(link, slices(len(self._source[1]) - 1, _LINES_AT_ONCE), "linking"):
            links += some
        translation = 1 - (1 - np.minimum(links / counts, 1)) ** np.minimum(np.sqrt(counts), 2)
        return Entries(
            pairs, counts, translation, sigmoid(forms.log_odds(pairs)) if forms else np.zeros(pairs.size)
        )
