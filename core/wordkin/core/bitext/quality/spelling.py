"""Whether a line looks like the rest of its side, by a model of the letters of its words.

Words that both sides of a pair have, such as names and code, belong to neither language and are left out.
"""

import math
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Bools, Floats, Ints, numbered, offsets_of, sums
from wordkin.core.bitext.quality.traits import Sentences, Traits
from wordkin.core.bitext.tokens import is_fragment
from wordkin.core.lazy import remembered
from wordkin.core.methods.parallel_text import (
    LETTER_SLOTS,
    Spelling,
    counts_in,
    numbers_in,
    packed_counts,
    packed_numbers,
)
from wordkin.core.work import Work, slices

ORDERS = 4  # a letter is predicted from up to three before it
BACK_OFF = 12.0  # what the shorter context counts as, in letters
ANY_LETTER = 1 / 1000  # the chance of a letter of which nothing is known
# Fits are measured against these chances, so that letters of all scripts get about the same.
IN_ALPHABET, IN_LARGE_SCRIPT, FIRST_LARGE_SCRIPT = 1 / 30, 1 / 1000, 0x3400  # Han and Hangul are large
LONGEST_WORD = 24  # letters that are looked at
MOST_SURPRISE = 3.0  # for each letter of a word, so that one odd name cannot make a line foreign
FOLDS = 5  # a line that trains is judged by the other folds
ROUNDS, TRUSTED_DEVIATIONS = 3, 2.0  # each round trains on the lines that the last found no stranger than so
# A line is in a strange script if that is so much rarer than the usual, in nats; and each nat more counts
# as so many deviations, but half as much in a line of few words.
RARER_SCRIPT, SCRIPT_DEVIATIONS, FEW_WORDS, LEAST_SCRIPT = 1.0, 2.5, 2, 0.01
# The fits of lines vary by topic, and by chance, which weighs as much in a line of this many letters.
SHORT_LINE = 80
USUAL_SPREAD, PRIOR_LINES = 0.25, 10
_NORMAL_MEDIAN = 0.6745  # of the distance from the mean, in standard deviations
_FACTOR = np.uint64(0x9E3779B97F4A7C15)
_SLOT_SHIFT = np.uint64(64 - (LETTER_SLOTS - 1).bit_length())
_WORDS_AT_ONCE = 20_000


class _Runs(NamedTuple):
    """For each letter of some words, and for their ends: the slots of the runs that end there, by order."""

    owners: Ints
    runs: Ints
    contexts: Ints  # the same, without that letter
    baselines: Floats
    size: int  # the words

    @classmethod
    def of(cls, words: Sequence[str]) -> "_Runs":
        # A pair of characters in a script without spaces has no ends, and its first is another's second.
        fragments = np.fromiter(map(is_fragment, words), bool, len(words))
        words = [
            word if cut else f"{word[:LONGEST_WORD]} " for word, cut in zip(words, fragments, strict=True)
        ]
        letters = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32).astype(np.uint64)
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        owners = np.repeat(np.arange(len(words)), lengths)
        places = np.arange(len(owners)) - offsets_of(lengths)[owners]
        contexts = np.full((ORDERS, len(letters)), _FACTOR)
        for order in range(1, ORDERS):
            earlier = np.where(places >= order, np.roll(letters, order), np.uint64(1))
            contexts[order] = _mixed(contexts[order - 1], earlier)
        kept = (places > 0) | ~fragments[owners]
        whole, before = (
            (one[:, kept] >> _SLOT_SHIFT).astype(np.int32) for one in (_mixed(~contexts, letters), contexts)
        )
        baselines = np.where(letters[kept] < FIRST_LARGE_SCRIPT, IN_ALPHABET, IN_LARGE_SCRIPT)
        return cls(owners[kept], whole, before, baselines, len(words))

    def counted(self, tokens: Ints) -> Floats:
        """The table of some tokens of these words."""
        counts = np.bincount(tokens, minlength=self.size)[self.owners]
        return sums(np.append(self.runs, self.contexts), np.tile(counts, 2 * ORDERS), LETTER_SLOTS)

    def fits(self, table: Floats) -> Floats:
        """Two rows: the log of how much likelier each word is here than by chance, and its letters."""
        chances = np.full(len(self.owners), ANY_LETTER)
        for order in range(ORDERS):
            context = table[self.contexts[order]]
            chances = (np.minimum(table[self.runs[order]], context) + BACK_OFF * chances) / (
                context + BACK_OFF
            )
        letters = np.bincount(self.owners, minlength=self.size)
        fits = np.bincount(self.owners, np.log(chances / self.baselines), self.size)
        return np.array([np.maximum(fits, -MOST_SURPRISE * letters), letters])


def _mixed(state: Ints, letters: Ints) -> Ints:
    mixed: Ints = (state ^ state >> np.uint64(29) ^ letters) * _FACTOR
    mixed = (mixed ^ mixed >> np.uint64(32)) * _FACTOR
    return mixed


def _deviations(fits: Floats, letters: Floats, typical: float, spread: float) -> Floats:
    """How far the fit of each line's letters lies below the typical, in standard deviations."""
    deviations: Floats = (typical * letters - fits) / np.sqrt(letters * (letters + SHORT_LINE) + 1) / spread
    return deviations


@remembered
def _table(spelling: Spelling) -> Floats:
    table = np.zeros(LETTER_SLOTS, np.float32)
    table[numbers_in(spelling.slots)] = counts_in(spelling.counts)
    return table


def _scripts(words: Sequence[str]) -> list[str]:
    names = {letter: unicodedata.name(letter, "?").split()[0] for letter in {word[0] for word in words}}
    return [names[word[0]] for word in words]


def _rarities(scripts: list[str], shares: dict[str, float]) -> Floats:
    """For each word, how much rarer its script is than that of the average word, in nats."""
    usual = -sum(share * math.log(share) for share in shares.values() if share)
    return -np.log(np.maximum([shares.get(script, 0) for script in scripts], LEAST_SCRIPT)) - usual


def _by_script(rarities: Floats, words: Floats) -> Floats:
    """The strangeness of lines, from their words' number and the sum of their rarities."""
    strangeness: Floats = (
        SCRIPT_DEVIATIONS * np.maximum(rarities - RARER_SCRIPT * words, 0) / (words + FEW_WORDS)
    )
    return strangeness


class Fits(NamedTuple):
    """How well the words of one text fit a language."""

    spelling: Spelling
    by_word: Floats  # the rows of `_Runs.fits`, the rarities of the scripts, and ones

    @classmethod
    def of(cls, spelling: Spelling, traits: Traits, work: Work) -> "Fits":
        def fit(some: slice) -> Floats:
            words = traits.words[some]
            rarities = _rarities(_scripts(words), spelling.scripts)
            return np.vstack([_Runs.of(words).fits(table), rarities, np.ones(len(words))])

        table, runs = _table(spelling), slices(len(traits.words), _WORDS_AT_ONCE)
        return cls(spelling, np.hstack(list(work.map(fit, runs))) * traits.is_word)

    def strangeness(self, side: Sentences, shared: Bools) -> Floats:
        """Of each line, in standard deviations."""
        fits, letters, rarities, words = (side.totals(row, ~shared) for row in self.by_word)
        if not self.spelling.scripts:
            return np.zeros(len(fits))
        return _deviations(fits, letters, self.spelling.typical, self.spelling.spread) + _by_script(
            rarities, words
        )


def learn(side: Sentences, shared: Bools, work: Work) -> tuple[Spelling, Floats]:
    """The language of most of some lines, which are in no particular order; and the strangeness of each."""
    judged = ~shared & side.traits.is_word[side.lines.tokens]
    if not judged.any():
        return Spelling(b"", b"", 0, USUAL_SPREAD, {}), np.zeros(side.lines.size)
    used, tokens = np.unique(side.lines.tokens[judged], return_inverse=True)
    words, owners = [side.traits.words[at] for at in used.tolist()], side.owners[judged]
    runs, folds = _Runs.of(words), owners % FOLDS
    counts, scripts = np.bincount(owners, minlength=side.lines.size), _scripts(words)
    shares = _shares(scripts, tokens, 1 / counts[owners])
    by_script = _by_script(
        sums(owners, _rarities(scripts, shares)[tokens], len(counts)), counts.astype(float)
    )
    # A few lines in another script would fit a model that they helped to train as well as any.
    trusted = familiar = (counts > 0) & (by_script <= by_script[counts > 0].min())
    by_token = np.empty((2, len(tokens)))
    for _ in range(ROUNDS):
        tables = [
            runs.counted(tokens[trusted[owners] & (folds == fold)]) for fold in work.each(range(FOLDS), 1)
        ]
        table = sum(tables, np.zeros(LETTER_SLOTS))
        for fold, own in enumerate(work.each(tables, 1)):
            by_token[:, folds == fold] = runs.fits(table - own)[:, tokens[folds == fold]]
        fits, letters = (sums(owners, row, side.lines.size) for row in by_token)
        typical = float(np.median(fits[trusted] / np.maximum(letters[trusted], 1)))
        seen = np.median(abs(_deviations(fits, letters, typical, 1)[trusted])) / _NORMAL_MEDIAN
        spread = float((trusted.sum() * seen + PRIOR_LINES * USUAL_SPREAD) / (trusted.sum() + PRIOR_LINES))
        strangeness = _deviations(fits, letters, typical, spread)
        trusted = familiar & (strangeness <= max(TRUSTED_DEVIATIONS, strangeness[familiar].min()))
    slots = np.flatnonzero(table)
    return Spelling(
        packed_numbers(slots), packed_counts(table[slots]), typical, spread, shares
    ), strangeness + by_script


def _shares(scripts: list[str], tokens: Ints, votes: Floats) -> dict[str, float]:
    """Of each script. A line has one vote, however many tokens its script makes."""
    totals = np.bincount(numbered(scripts)[tokens], votes)
    return dict(sorted(zip(dict.fromkeys(scripts), (totals / totals.sum()).tolist(), strict=True)))
