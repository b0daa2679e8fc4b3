"""Whether a line looks like the rest of its side, by a model of the letters of its words.

Words that both sides of a pair have, such as names and code, belong to neither language and are left out.
A second model learns from the outsiders: foreign lines resemble one another, and merely odd ones do not.
"""

import math
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Bools, Floats, Ints, numbered, sums
from wordkin.core.bitext.quality.letter_runs import LetterRuns
from wordkin.core.bitext.quality.traits import Sentences, Traits
from wordkin.core.lazy import remembered
from wordkin.core.methods.parallel_text import (
    LETTER_SLOTS,
    RunCounts,
    Spelling,
    UsualFit,
    counts_in,
    numbers_in,
    packed_counts,
    packed_numbers,
)
from wordkin.core.work import Work, slices

FOLDS = 5  # a line that trains is judged by the other folds
ROUNDS, ODD_DEVIATIONS = 3, 2.0  # of training; lines that the last round found so odd may be outsiders
WORD_DEVIATIONS, SHORTEST_WORD = (
    2.4,
    3,
)  # the most for one word; a script without spaces has one in so many letters
# A line is in a strange script if that is so much rarer than the usual, in nats; and each nat more counts
# as so many deviations, but half as much in a line of few words.
RARER_SCRIPT, SCRIPT_DEVIATIONS, FEW_WORDS, LEAST_SCRIPT = 1.0, 2.5, 2, 0.01
# The fits of lines vary by topic, and by chance. That weighs as much in a line of one of these lengths.
SHORT_LINES = 40, 80, 160, 320, 640, 1280
USUAL_SPREAD, PRIOR_LINES = 0.25, 10  # for the second of them
_NORMAL_MEDIAN = 0.6745  # of the distance from the mean, in standard deviations
# Japanese has over this share of words in hiragana, but for headings of so many; a long line without is odd.
JAPANESE_KANA, KANJI_HEADING, NO_KANA_DEVIATIONS = 0.15, 4, 7.0
_KANA = "HIRAGANA"
_WORDS_AT_ONCE = 20_000


def _deviations(fits: Floats, letters: Floats, usual: UsualFit) -> Floats:
    """How far the fit of each line's letters lies below the typical, in standard deviations."""
    deviations: Floats = (usual.typical * letters - fits) / _spreads(letters, usual)
    return deviations


def _spreads(letters: Floats, usual: UsualFit) -> Floats:
    spreads: Floats = usual.spread * np.sqrt(letters * (letters + usual.short_line) + 1)
    return spreads


def _usual_fit(fits: Floats, letters: Floats) -> UsualFit:
    """By medians, since some of the lines may be foreign."""
    typical = float(np.median(fits / np.maximum(letters, 1)))
    choices = []
    for short_line in SHORT_LINES:
        distances = abs(_deviations(fits, letters, UsualFit(typical, 1, short_line)))
        assumed = USUAL_SPREAD * math.sqrt(SHORT_LINES[1] / short_line)
        spread = (len(fits) * np.median(distances) / _NORMAL_MEDIAN + PRIOR_LINES * assumed) / (
            len(fits) + PRIOR_LINES
        )
        usual = UsualFit(typical, float(spread), short_line)
        by_laplace = -(np.log(_spreads(letters, usual)) + distances / spread).sum()
        choices.append((by_laplace, usual))
    return max(choices, key=lambda choice: choice[0])[1]


@remembered
def _table(runs: RunCounts) -> Floats:
    table = np.zeros(LETTER_SLOTS, np.float32)
    table[numbers_in(runs.slots)] = counts_in(runs.counts)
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


class Strangeness(NamedTuple):
    """What speaks for each line's being in another language."""

    deviations: Floats  # how far it is from the usual line
    outsider: Floats  # the log of how much likelier it is among the outsiders, for each letter


class _Totals(NamedTuple):
    """For each line, sums over the words that only its side has."""

    own_fits: Floats
    outside_fits: Floats
    letters: Floats
    rarities: Floats  # of their scripts
    words: Floats
    kana: Floats  # the words in hiragana


def _strangeness(totals: _Totals, usual: UsualFit, shares: dict[str, float]) -> Strangeness:
    # Any language has odd words, so a line of few cannot be very strange.
    most = WORD_DEVIATIONS * np.sqrt(np.maximum(np.minimum(totals.words, totals.letters / SHORTEST_WORD), 1))
    deviations = most * np.tanh(_deviations(totals.own_fits, totals.letters, usual) / most)
    if shares.get(_KANA, 0) > JAPANESE_KANA:  # Chinese has most letters of Japanese, but not these
        beyond = np.maximum(totals.words - KANJI_HEADING, 0) * (totals.kana == 0)
        deviations += NO_KANA_DEVIATIONS * beyond / (beyond + KANJI_HEADING)
    lead = (totals.outside_fits - totals.own_fits) / np.maximum(totals.letters, 1)
    return Strangeness(deviations + _by_script(totals.rarities, totals.words), lead)


def stranger(source: Strangeness, target: Strangeness) -> Floats:
    """Its rows, for the stranger side of each pair."""
    return np.where(source.deviations > target.deviations, source, target)


class Fits(NamedTuple):
    """How well the words of one text fit a language."""

    spelling: Spelling
    by_word: Floats  # a row for each of `_Totals`

    @classmethod
    def of(cls, spelling: Spelling, traits: Traits, work: Work) -> "Fits":
        def fit(some: slice) -> Floats:
            runs, scripts = LetterRuns.of(traits.words[some]), _scripts(traits.words[some])
            by_script = _rarities(scripts, spelling.scripts), np.ones(runs.size), np.isin(scripts, _KANA)
            return np.array([*map(runs.fits, tables), runs.letters, *by_script])

        tables, parts = (
            (_table(spelling.own), _table(spelling.outsiders)),
            slices(len(traits.words), _WORDS_AT_ONCE),
        )
        return cls(spelling, np.hstack(list(work.map(fit, parts))) * traits.is_word * bool(spelling.scripts))

    def strangeness(self, side: Sentences, shared: Bools) -> Strangeness:
        totals = _Totals(*(side.totals(row, ~shared) for row in self.by_word))
        return _strangeness(totals, self.spelling.usual, self.spelling.scripts)


class _Lessons:
    """The words of some lines, which train tables and are judged by those of the other folds."""

    def __init__(self, side: Sentences, judged: Bools, folds: Ints) -> None:
        used, self.tokens = np.unique(side.lines.tokens[judged], return_inverse=True)
        self.words, self.owners = [side.traits.words[at] for at in used.tolist()], side.owners[judged]
        self.runs, self._slots = LetterRuns.of(self.words).compact()
        self._folds, self._size = folds[self.owners], side.lines.size

    def totals(self, by_word: Floats | Ints | Bools) -> Floats:
        return sums(self.owners, by_word[self.tokens], self._size)

    def kept(self, table: Floats) -> RunCounts:
        return RunCounts(packed_numbers(self._slots[table > 0]), packed_counts(table[table > 0]))

    def train(self, lines: Bools, work: Work) -> tuple[Floats, Floats]:
        """The table of some of the lines, and the fit of all."""
        members = [self._folds == fold for fold in range(FOLDS)]
        tables = [self.runs.counted(self.tokens[lines[self.owners] & own]) for own in work.each(members, 1)]
        table, fits = np.sum(tables, 0), np.empty(len(self.tokens))
        for own, own_table in work.each(zip(members, tables, strict=True), 1):
            fits[own] = self.runs.fits(table - own_table)[self.tokens[own]]
        return table, sums(self.owners, fits, self._size)


def learn(side: Sentences, shared: Bools, work: Work) -> tuple[Spelling, Strangeness]:
    """The language of most of some lines, and the strangeness of each."""
    judged = ~shared & side.traits.is_word[side.lines.tokens]
    if not judged.any():
        nothing, usual = RunCounts(b"", b""), UsualFit(0, USUAL_SPREAD, SHORT_LINES[1])
        return Spelling(nothing, nothing, usual, {}), Strangeness(*np.zeros((2, side.lines.size)))
    # Lines with the same words, such as headings that differ in a number, count once.
    digests = side.digests_of(judged)
    lessons = _Lessons(side, judged, (digests % np.uint64(FOLDS)).astype(np.int64))
    letters, words = lessons.totals(lessons.runs.letters), lessons.totals(np.ones(len(lessons.words)))
    counted = np.isin(np.arange(len(digests)), np.unique(digests, return_index=True)[1]) & (words > 0)
    scripts = _scripts(lessons.words)
    shares = _shares(scripts, lessons.tokens, (counted / np.maximum(words, 1))[lessons.owners])
    rarities = lessons.totals(_rarities(scripts, shares))
    by_script, kana = _by_script(rarities, words), lessons.totals(np.isin(scripts, _KANA))

    # A few lines in another script would fit a model that they helped to train as well as any.
    inside = familiar = counted & (by_script <= by_script[counted].min())
    for done in range(ROUNDS):
        (own, own_fits), (outsiders, outside_fits) = (
            lessons.train(lines, work) for lines in (inside, counted & ~inside)
        )
        usual = _usual_fit(own_fits[inside], letters[inside])
        deviations = _deviations(own_fits, letters, usual)
        is_odd = deviations > max(ODD_DEVIATIONS, deviations[familiar].min())
        inside = familiar & ~(is_odd & (outside_fits > own_fits) if done else is_odd)
    spelling = Spelling(lessons.kept(own), lessons.kept(outsiders), usual, shares)
    totals = _Totals(own_fits, outside_fits, letters, rarities, words, kana)
    return spelling, _strangeness(totals, usual, shares)


def _shares(scripts: list[str], tokens: Ints, votes: Floats) -> dict[str, float]:
    """Of each script. A line has one vote, however many tokens its script makes."""
    totals = np.bincount(numbered(scripts)[tokens], votes)
    return dict(sorted(zip(dict.fromkeys(scripts), (totals / totals.sum()).tolist(), strict=True)))
