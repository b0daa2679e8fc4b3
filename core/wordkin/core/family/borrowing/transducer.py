"""How one language reshapes the words of another: the probability of a word, given its source.

The source may lose a beginning and an ending. Each of its other segments is dropped or becomes a segment of
the word, after which others may be put in. The word may gain a prefix and a suffix. The pair HMM's kernel
sums over all the ways. To stay within its range, each segment of the word is divided by its frequency.
"""

from typing import Any, NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.family.borrowing.odds import SURE
from wordkin.core.family.borrowing.tallies import sums_by
from wordkin.core.kernels import hmm as kernel
from wordkin.core.methods.adaptive import embedding
from wordkin.core.methods.adaptive.counting import LEAST_WEIGHT
from wordkin.core.methods.adaptive.hmm import PairHmm
from wordkin.core.methods.adaptive.segments import WeighedWords
from wordkin.core.methods.sides import Sides
from wordkin.core.work import Work, slices_by_cost

# All of these were chosen on the training lists.
PRIOR_LINKS = 3.0  # what the sounds alone say counts as this many links of a letter
COMMONNESS = 0.5  # the power of a letter's frequency in what the sounds say
DROPPED, INSERTED, PRIOR_SEGMENTS = 0.1, 0.03, 10.0  # the usual rates, and as how many segments they count
# By end of the word: how often a source loses anything there, or a word gains; and then one segment more.
LOST, LOSES_MORE = (0.03, 0.15), 0.3
GAINED, GAINS_MORE = (0.05, 0.2), 0.25
PRIOR_AFFIXES, LONGEST_AFFIX = 20.0, 4
FOLDS = 4
_CELLS_AT_ONCE = 1 << 17
_SEGMENT_BYTES, _TABLE_BYTES = 600, 120  # of memory
_NO_CELLS = np.empty((2, 0))
_LEAST_ODDS, _MOST_ODDS = 1e-30, 1e12  # within single precision
_LEAST_TOTAL = 1e-290  # that of two very long words may round to 0
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Counts(NamedTuple):
    """What the likely loans show. All but `links` are twofold: for the borrower and for the donor."""

    links: Floats  # by the letter of the word and that of the source
    linked: tuple[Floats, ...]  # for each segment, how often it is in a link
    outermost: tuple[Floats, ...]  # by end and segment, how often it is in the first or the last link
    used: tuple[Floats, ...]  # for each word, the weight of its pairs

    @staticmethod
    def total(parts: list["Counts"]) -> "Counts":
        links, *twofold = zip(*parts, strict=True)
        by_side = (tuple(np.sum(side, 0) for side in zip(*field, strict=True)) for field in twofold)
        return Counts(np.sum(links, 0), *by_side)


class _Side:
    """The segments of one language, with what stands before and after each in its word."""

    def __init__(self, weighed: WeighedWords) -> None:
        words = weighed.words
        self.letters, self.offsets, self.lengths = weighed.placed, words.offsets, words.lengths
        self.size, self.is_vowel = len(weighed.embedded), weighed.embedded[:, embedding.VOWEL] > 0
        self.margins = self.outside(np.ones(len(self.letters), np.int64))
        # By end, a number for the affix outside each segment. A digest is a sum over letters in their places.
        letters = _mixed(self.letters)
        marks = (_mixed(letters + margins.astype(np.uint64)) for margins in self.margins)
        self.affixes = [
            np.unique(self.outside(x)[end], return_inverse=True)[1] for end, x in enumerate(marks)
        ]

    def outside(self, values: Any) -> tuple[Any, Any]:
        """For each segment, the sum of the values before it in its word, and of those after it."""
        sums = np.append(np.zeros(1, values.dtype), values.cumsum())
        starts, ends = (np.repeat(sums[edge], self.lengths) for edge in (self.offsets[:-1], self.offsets[1:]))
        return sums[:-1] - starts, ends - sums[1:]

    def skipped(self, linked: Floats, outermost: Floats) -> Floats:
        """How often each segment lies between the first link and the last, and is in none."""
        begun, ended = self.outside(outermost[0])[0] + outermost[0], self.outside(outermost[1])[0]
        skipped: Floats = np.maximum(begun - ended - linked, 0)
        return skipped

    def track(self, gaps: Floats, ends: list[Floats]) -> kernel.Track:
        traits = np.clip([np.ones_like(gaps), gaps, *ends], _LEAST_ODDS, _MOST_ODDS).astype(np.float32)
        letters = self.letters.astype(np.int32)
        return kernel.Track(self.offsets, letters.astype(np.uint32), letters, traits, np.zeros(0, np.float32))


def _mixed(numbers: Ints) -> Ints:
    spread = (numbers.astype(np.uint64) + np.uint64(1)) * _MIXER
    mixed: Ints = (spread ^ spread >> np.uint64(29)) * _MIXER
    return mixed


class Channel:
    """What stays the same while transducers are learned. The HMM's source is the borrowing language."""

    def __init__(self, hmm: PairHmm, work: Work) -> None:
        segments = len(hmm.source.placed) + len(hmm.target.placed)
        work.reserve("the adaptation of loans", _SEGMENT_BYTES * segments + _TABLE_BYTES * hmm.table.size)
        self.sides = Sides(hmm.source.words, hmm.target.words)
        self.hmm, self.word, self.source = hmm, _Side(hmm.source), _Side(hmm.target)
        counts = np.bincount(self.word.letters, minlength=self.word.size) + 1
        self.frequencies = counts / counts.sum()
        has_twin = hmm.tracks[1].letters >= 0
        twins = hmm.source.groups.of_symbol[hmm.tracks[1].letters[has_twin]]
        self._log_odds = hmm.by_sound.astype(np.float64)
        self._log_odds[twins, self.source.letters[has_twin]] += hmm.twin_bonus[twins]

    def by_sound(self, sharpness: float) -> Floats:
        """What each letter of the donor becomes, by the sounds alone."""
        weights = self.frequencies[:, None] ** COMMONNESS * np.exp(sharpness * self._log_odds)
        shares: Floats = weights / weights.sum(0)
        return shares

    def no_counts(self) -> Counts:
        sides = self.word, self.source
        return Counts(
            np.zeros_like(self._log_odds),
            linked=tuple(np.zeros(len(side.letters)) for side in sides),
            outermost=tuple(np.zeros((2, len(side.letters))) for side in sides),
            used=tuple(np.zeros(len(side.lengths)) for side in sides),
        )


class Adapter:
    """Transducers in training. Each scores one fold of the words, and learns from the others alone."""

    def __init__(self, channel: Channel, sharpness: float) -> None:
        self._channel, self._by_sound = channel, channel.by_sound(sharpness)
        self._folds = (_mixed(channel.hmm.source.words.digests) >> np.uint64(32)) % np.uint64(FOLDS)
        self._transducers: list[Transducer] = []

    def learn(self, pairs: Pairs, weights: Floats, native: Floats, work: Work) -> Floats:
        """Take one step of expectation maximisation, and give each word's log probability from its source."""
        channel, folds = self._channel, [self._folds[pairs.sources] == fold for fold in range(FOLDS)]
        last = self._transducers or [self._first(native)] * FOLDS
        teachers = [own & (weights >= LEAST_WEIGHT) for own in folds]
        counts = [
            one.count(pairs.take(own), weights[own], work) for one, own in zip(last, teachers, strict=True)
        ]
        self._transducers, logs = [], np.empty(pairs.size)
        for fold, own in work.each(enumerate(folds), 1):
            others = Counts.total(counts[:fold] + counts[fold + 1 :])
            self._transducers.append(transducer := Transducer(channel, self._by_sound, others, native))
            logs[own] = self._log_chances(transducer, pairs.take(own), work)
        return logs

    def untaught(self, pairs: Pairs, native: Floats, work: Work) -> Floats:
        """Each word's log probability from its source, by the sounds alone."""
        return self._log_chances(self._first(native), pairs, work)

    def _first(self, native: Floats) -> "Transducer":
        return Transducer(self._channel, self._by_sound, self._channel.no_counts(), native)

    def _log_chances(self, transducer: "Transducer", pairs: Pairs, work: Work) -> Floats:
        return np.concatenate(list(work.map(transducer.log_chances, self._channel.sides.runs(pairs))))


class Transducer:
    def __init__(self, channel: Channel, by_sound: Floats, counts: Counts, native: Floats) -> None:
        """`native` has the log probability of each segment of the borrowing language in an inherited word."""
        self._channel, word, source = channel, channel.word, channel.source
        rarities = -np.log(channel.frequencies)[word.letters]
        self._scales = -np.add.reduceat(rarities, word.offsets[:-1])

        dropped, (inserts, inserted) = _dropped(source, counts), _inserted(channel, counts)
        # A link says that its letter was not dropped, and that nothing was put in after it.
        links = counts.links + PRIOR_LINKS * by_sound
        links *= (1 - dropped) / links.sum(0) * ((1 - inserts) / channel.frequencies)[:, None]
        table = np.log(np.maximum(links, _LEAST_ODDS)).astype(np.float32).ravel()
        self._links = kernel.Links(table, source.size, np.zeros(word.size, np.float32))
        self._tracks = (
            word.track(inserted * np.exp(rarities), _gained(word, counts, native, rarities)),
            source.track(dropped[source.letters], _lost(source, counts)),
        )

    def log_chances(self, pairs: Pairs) -> Floats:
        totals = kernel.sum_alignments(*self._tracks, *pairs, self._links, kernel.FORWARD, _NO_CELLS)
        logs: Floats = np.log(np.maximum(totals, _LEAST_TOTAL)) + self._scales[pairs.sources]
        return logs

    def count(self, pairs: Pairs, weights: Floats, work: Work) -> Counts:
        channel, counts = self._channel, self._channel.no_counts()
        for run in work.each(slices_by_cost(channel.sides.cells(pairs), _CELLS_AT_ONCE), 1):
            some, cells = pairs.take(run), channel.hmm.cells(pairs.take(run))
            forward, backward = np.empty((2, 2, len(cells.sources)))
            kernel.sum_alignments(*self._tracks, *some, self._links, kernel.BACKWARD, backward)
            totals = kernel.sum_alignments(*self._tracks, *some, self._links, kernel.FORWARD, forward)
            shares, places = (
                cells.each(weights[run] / np.maximum(totals, _LEAST_TOTAL)),
                (cells.sources, cells.targets),
            )
            ending, starting = shares * forward[kernel.ENDING], backward[kernel.ENDING]
            linked = ending * starting / forward[kernel.ODDS]
            first, last = (
                sums
                * self._tracks[0].traits[edge, cells.sources]
                * self._tracks[1].traits[edge, cells.targets]
                for sums, edge in ((shares * starting, kernel.LEAD), (ending, kernel.TRAIL))
            )
            letters = channel.word.letters[cells.sources], channel.source.letters[cells.targets]
            np.add.at(counts.links, letters, linked)
            for side in range(2):
                np.add.at(counts.linked[side], places[side], linked)
                np.add.at(counts.outermost[side][0], places[side], first)
                np.add.at(counts.outermost[side][1], places[side], last)
                np.add.at(counts.used[side], some[side], weights[run])
        return counts


def _rates(kinds: Ints, size: int, hits: Floats, trials: Floats, usual: float) -> Floats:
    """For each kind, the share of hits among its trials, drawn toward the usual one."""
    hits, trials = (sums_by(kinds, one, size) for one in (hits, trials))
    rates: Floats = (hits + PRIOR_SEGMENTS * usual) / (trials + PRIOR_SEGMENTS)
    return rates


def _dropped(source: _Side, counts: Counts) -> Floats:
    """The chance that each letter is dropped inside a word."""
    skipped = source.skipped(counts.linked[1], counts.outermost[1])
    return _rates(source.letters, source.size, skipped, skipped + counts.linked[1], DROPPED)


def _inserted(channel: Channel, counts: Counts) -> tuple[Floats, Floats]:
    """The chance that something is put in after each letter, and that of putting in each segment."""
    word = channel.word
    skipped = word.skipped(counts.linked[0], counts.outermost[0])
    continued = skipped + counts.linked[0] - counts.outermost[0][1]
    before = np.roll(word.letters, 1)  # Nothing is put in at the start of a word, so this may be wrong there.
    inserts = _rates(before, word.size, skipped, np.roll(continued, 1), INSERTED)
    # What is put in after a consonant, mostly a vowel, is unlike what comes after a vowel.
    after_vowel = word.is_vowel[before].astype(np.int64)
    seen = np.bincount(after_vowel * word.size + word.letters, skipped, 2 * word.size).reshape(2, -1)
    shares = seen + PRIOR_SEGMENTS * channel.frequencies
    shares /= shares.sum(1, keepdims=True)
    return inserts, inserts[before] * shares[after_vowel, word.letters] / (1 - inserts[before])


def _by_length(lengths: Ints, any_at_all: float, more: float) -> Floats:
    return np.where(lengths, any_at_all * (1 - more) * more ** (lengths - 1.0), 1 - any_at_all)


def _lost(source: _Side, counts: Counts) -> list[Floats]:
    """By end of the source, the chance that it loses just what stands outside each segment."""
    trials, chances = np.repeat(counts.used[1], source.lengths), []
    for end, affixes in enumerate(source.affixes):
        hits, seen = (np.bincount(affixes, one)[affixes] for one in (counts.outermost[1][end], trials))
        usual = _by_length(source.margins[end], LOST[end], LOSES_MORE)
        chances.append((hits + PRIOR_SEGMENTS * usual) / (seen + PRIOR_SEGMENTS))
    return chances


def _gained(word: _Side, counts: Counts, native: Floats, rarities: Floats) -> list[Floats]:
    """By end of the word, the odds that what stands outside each segment was added.

    An affix is one that other loans have, or else a new one that sounds like a part of an inherited word.
    """
    like_native, scales, odds = word.outside(native), word.outside(rarities), []
    for end, affixes in enumerate(word.affixes):
        own, margins = counts.outermost[0][end], word.margins[end]
        new = _by_length(margins, GAINED[end], GAINS_MORE) * np.exp(
            np.minimum(like_native[end] + scales[end], SURE)
        )
        # Bigrams make too little of a string that many native words have there, and must not get the credit.
        overlooked = np.log(np.bincount(affixes)[affixes] / len(word.lengths)) - like_native[end]
        gains = np.where(margins <= LONGEST_AFFIX, scales[end] - np.maximum(overlooked, 0), -np.inf)
        known = np.bincount(affixes, own)[affixes] * np.exp(gains)
        odds.append((known + PRIOR_AFFIXES * new) / (own.sum() + PRIOR_AFFIXES))
    return odds
