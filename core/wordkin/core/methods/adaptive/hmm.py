"""The pair HMM: blind, knowing the two languages' letters, or knowing their correspondences too."""

from copy import copy
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, offsets_of, sigmoid, spans
from wordkin.core.kernels import features, hmm
from wordkin.core.methods.adaptive import embedding, links
from wordkin.core.methods.adaptive.adaptation import Adaptation
from wordkin.core.methods.adaptive.segments import WeighedWords
from wordkin.core.networks import Networks, stacked
from wordkin.core.search.links import Link, unaligned
from wordkin.core.words.encoding import Words, twins
from wordkin.core.work import Work
from wordkin.v1 import limits

TWIN_BONUS, OPAQUE_TWIN_BONUS = 0.1, 4.0  # for a letter that meets itself, and more if that is all it can do
WHOLE_TOKEN = 12.0  # the score of a number or a punctuation mark against itself
MAX_SLOPE = 2
BLIND, KNOWS_LETTERS, KNOWS_LINKS = -1, 0, 1
_NOT_WHOLE = -2  # unlike any letter, and unlike the -1 of a letter with no twin
_FROM_TABLE = np.empty(0, np.float32)
_NO_CELLS = np.empty((2, 0))
# The length of a word as the `lengths` network sees it, which is about 0 for a usual one.
_LENGTHS = 2 * (
    np.log(np.clip(np.arange(limits.WORD_SEGMENTS + 1), 1, features.LONG_WORD)) - features.USUAL_LOG_LENGTH
)


class Cells(NamedTuple):
    """Every source segment of some pairs against every target segment."""

    offsets: Ints  # of each pair's cells
    sources: Ints  # each cell's place among the source segments
    targets: Ints

    def each(self, by_pair: Floats) -> Floats:
        """A value for each cell, from one for each pair."""
        return np.repeat(by_pair, np.diff(self.offsets))


class Sums(NamedTuple):
    """The odds of each pair; and for each cell, its own, and of the alignments that end and start in it."""

    totals: Floats
    odds: Floats
    ending: Floats
    starting: Floats


class PairHmm:
    def __init__(
        self, source: Words, target: Words, known: Adaptation | None, networks: Networks, work: Work
    ) -> None:
        self.known, self.networks = known, networks
        self._knowledge = BLIND if known is None else KNOWS_LINKS if known.links else KNOWS_LETTERS
        has_links = self._knowledge == KNOWS_LINKS
        self.source = WeighedWords(source, known.source if known else None, has_links, networks, work)
        self.target = WeighedWords(target, known.target if known else None, has_links, networks, work)
        as_source_letters = twins(source, target).astype(np.int32)[target.symbols]
        self.tracks = self.source.track, self.target.track._replace(letters=as_source_letters)
        self.twin_bonus = TWIN_BONUS + OPAQUE_TWIN_BONUS * self.source.embedded[:, embedding.OPAQUE]
        # The log odds of a link, by source group and target group: before learning, and after it.
        self.by_sound = self.table = links.by_sound(self.source, self.target, networks)
        work.check()
        if known:
            counts = links.counts_of(known, self.source, self.target)
            self.table = links.adapted(self.by_sound, features.links_in_table(counts), networks)

    def with_sources(self, words: Words, work: Work) -> "PairHmm":
        """For other source words over the same alphabet, which share the targets and the tables."""
        other, inventory = copy(self), self.known.source if self.known else None
        other.source = WeighedWords(words, inventory, self._knowledge == KNOWS_LINKS, self.networks, work)
        other.tracks = other.source.track, self.tracks[1]
        return other

    def left_out(self, cells: Cells, own: Floats, tolerance: float = -np.inf) -> Floats:
        """The log odds of a link in each cell of some pairs, as if their `own` counts had not been seen.

        The table stands where a pair's share of the counts is within the `tolerance`.
        """
        assert self.known
        rows, columns = self.source.placed[cells.sources], self.target.placed[cells.targets]
        counts = links.counts_of(self.known, self.source, self.target)
        changed, described = features.links_left_out(counts, rows, columns, own, cells.offsets, tolerance)
        log_odds: Floats = self.table.ravel()[rows * self.table.shape[1] + columns]
        log_odds[changed] = links.adapted(
            self.by_sound[rows[changed], columns[changed]], described, self.networks
        )
        return log_odds

    def _lengths(self, pairs: Pairs) -> tuple[Ints, Ints]:
        return self.source.words.lengths[pairs.sources], self.target.words.lengths[pairs.targets]

    def cells(self, pairs: Pairs) -> Cells:
        heights, widths = self._lengths(pairs)
        row_widths = np.repeat(widths, heights)
        rows = spans(self.source.words.offsets[pairs.sources], heights)
        first_columns = np.repeat(self.target.words.offsets[pairs.targets], heights)
        return Cells(
            offsets_of(heights * widths), np.repeat(rows, row_widths), spans(first_columns, row_widths)
        )

    def _sum(self, pairs: Pairs, own: Floats, step: int = hmm.FORWARD, cells: Floats = _NO_CELLS) -> Floats:
        scores, width = (own, 0) if len(own) else (self.table.ravel(), self.table.shape[1])
        return hmm.sum_alignments(
            *self.tracks, *pairs, hmm.Links(scores, width, self.twin_bonus), step, cells
        )

    def sums(self, pairs: Pairs, own: Floats = _FROM_TABLE) -> Sums:
        """The links are scored by the table, unless the cells have log odds of their `own`."""
        heights, widths = self._lengths(pairs)
        forward, backward = np.empty((2, 2, heights @ widths))
        self._sum(pairs, own, hmm.BACKWARD, backward)
        totals = self._sum(pairs, own, hmm.FORWARD, forward)
        return Sums(totals, forward[hmm.ODDS], forward[hmm.ENDING], backward[hmm.ENDING])

    def log_ratios(self, pairs: Pairs, totals: Floats) -> Floats:
        """From the HMM's odds to log-likelihood ratios. The lengths set the slope and the offset."""
        heights, widths = self._lengths(pairs)
        inputs = stacked(
            pairs.size,
            shorter=_LENGTHS[np.minimum(heights, widths)],
            longer=_LENGTHS[np.maximum(heights, widths)],
            knowledge=self._knowledge,
        )
        steepness, offset = self.networks["lengths"](inputs).T
        biases = self.tracks[0].biases[pairs.sources] + self.tracks[1].biases[pairs.targets]
        scores: Floats = MAX_SLOPE * sigmoid(steepness) * (np.log(totals) + biases) + offset
        return scores

    def score(self, pairs: Pairs, own: Floats = _FROM_TABLE) -> Floats:
        scores = self.log_ratios(pairs, self._sum(pairs, own))
        if self.source.whole is None and self.target.whole is None:
            return scores
        x = _whole_tokens(self.source, self.tracks[0], pairs.sources)
        y = _whole_tokens(self.target, self.tracks[1], pairs.targets)
        either_is_whole = np.maximum(x, y) > _NOT_WHOLE
        return np.where(either_is_whole, np.where(x == y, WHOLE_TOKEN, -WHOLE_TOKEN), scores)

    def chances(self, pairs: Pairs, cells: Cells) -> Floats:
        """The chance that each cell is a link, if its pair is cognate."""
        totals, odds, chances, starting = self.sums(pairs)
        chances /= cells.each(totals)
        chances *= starting
        chances /= odds
        return chances

    def align(self, source: int, target: int) -> list[Link]:
        """The likeliest links, each with its log odds."""
        total, odds, ending, starting = self.sums(Pairs.single(source, target))
        height, width = self.source.words.lengths.item(source), self.target.words.lengths.item(target)
        chances, scores = (ending / total * starting / odds).reshape(height, width), np.log(odds).tolist()
        found: list[Link] = []
        i = j = 0
        for x, y in reversed(hmm.likeliest_links(chances)):
            found += unaligned(range(i, x), range(j, y))
            found.append(Link(range(x, x + 1), range(y, y + 1), scores[x * width + y]))
            i, j = x + 1, y + 1
        return found + unaligned(range(i, height), range(j, width))


def _whole_tokens(side: WeighedWords, track: hmm.Track, words: Ints) -> Ints:
    """The letter of each word that matches only as a whole."""
    if side.whole is None:
        return np.full(len(words), _NOT_WHOLE)
    return np.where(side.whole[words], track.letters[track.offsets[words]], _NOT_WHOLE)
