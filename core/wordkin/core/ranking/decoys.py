"""Checking the probabilities of two vocabularies against decoys: made-up words that can have no partner.

Where two languages have the same few sounds and one shape of word, most words find a near twin by chance.
Where two lists have the same glosses, every word finds its translation. Decoys do as well as real words in
both cases, and so show by how much the probabilities flatter.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, log_odds_of, sigmoid
from wordkin.core.kernels.matching import leaders
from wordkin.core.methods.adaptive.vocabularies import EntryScorer
from wordkin.core.ranking.rivals import Verdict
from wordkin.core.search.best import Scored
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work

DECOYS_FOR_A_WORD, FEWEST_DECOYS, MOST_DECOYS = 2, 10, 256
MOST_WORDS = 3000  # of more real words, a sample will do
SHIFTS = np.linspace(0, 12, 121)  # of the log odds
# These were chosen on the training data.
LEAST_DOUBT = 0.25  # among the partners of bare words; chance alone never makes them surer than this
LEAST_CHANCE = 0.03  # of a best match, on average; decoys cannot tell less from nothing
MARGIN, CLEAR_MARGIN = 1, 3  # the standard errors by which words must beat decoys, and beat them for good
_HOPELESS = -40.0
_EDGE, _CONSONANT, _VOWEL, _KINDS = range(4)


class Check(NamedTuple):
    flattery: float = 0  # by how much the log odds are too high
    cleared: bool = False  # whether the words are so far ahead that the call needs no further check


def scrambled(words: Words, count: int) -> tuple[Words, Ints]:
    """Up to `count` new words, and the original of each: segments trade places with others of their kind.

    A segment's kind is whether it and its two neighbours are vowels, consonants or the word's edge.
    """
    originals = np.arange(count) % len(words)
    copies = words.take(originals)
    is_vowel = np.array([segment.sound.syllabic > 0 for segment in words.alphabet])
    own, inner = np.where(is_vowel, _VOWEL, _CONSONANT)[copies.symbols], copies.inner()
    before, after = np.roll(np.where(inner, own, _EDGE), 1), np.where(inner, np.roll(own, -1), _EDGE)
    kinds = (before * _KINDS + own) * _KINDS + after
    shuffled = np.lexsort((np.random.default_rng(0).random(len(kinds)), kinds))
    symbols = np.empty_like(copies.symbols)
    symbols[kinds.argsort(kind="stable")] = copies.symbols[shuffled]
    made = replace(copies, symbols=symbols)
    new = np.flatnonzero(~np.isin(made.digests, words.digests, kind="sort"))
    return made.take(new), originals[new]


def check(scorer: EntryScorer, candidates: Scored, verdict: Verdict, sources: int, work: Work) -> Check:
    """Test a verdict on the candidates of the first `sources` words."""
    sides = scorer.sides
    word_odds = _best(Scored(candidates.pairs, verdict.scores), sources) + log_odds_of(verdict.prior)
    chances = sigmoid(word_odds)
    in_doubt = (chances * (1 - chances)).sum() >= LEAST_DOUBT * chances.sum()
    if chances.mean() <= LEAST_CHANCE or not (in_doubt or sides.meanings):
        return Check()
    decoys, originals = scrambled(sides.source, min(DECOYS_FOR_A_WORD * sources, MOST_DECOYS))
    if len(decoys) < FEWEST_DECOYS:
        return Check()
    decoy_scores = _best(scorer.match_decoys(decoys, originals, candidates.pairs, work), len(decoys))
    # A decoy gets the log odds of the real word that has the same rank by its best score.
    decoy_odds = np.interp(decoy_scores, np.sort(_best(candidates, sources)), np.sort(word_odds))
    return compare(word_odds[:MOST_WORDS], decoy_odds)


def _best(scored: Scored, count: int) -> Floats:
    """The best score of each source."""
    best = leaders(scored.pairs.sources, scored.scores.astype(np.float32, copy=False), count, 1, _HOPELESS)
    return best[:, 0].astype(np.float64)


def compare(word_odds: Floats, decoy_odds: Floats) -> Check:
    """The least shift of all log odds at which decoys look worse than the words that have no partner.

    If the probabilities are right, a word has none with 1 less its probability. The mean probability under
    those weights is then that of words without a partner, which is what the decoys are.
    """
    words, decoys = (sigmoid(odds - SHIFTS[:, None]) for odds in (word_odds, decoy_odds))
    lone = sigmoid(SHIFTS[:, None] - word_odds)
    lead = (words * lone).sum(1) / lone.sum(1) - decoys.mean(1)
    error = decoys.std(1) * np.sqrt(1 / len(word_odds) + 1 / len(decoy_odds))
    passes = (lead >= MARGIN * error) | (words.mean(1) <= LEAST_CHANCE)
    passes[-1] = True
    return Check(float(SHIFTS[passes.argmax()]), bool(lead[0] > CLEAR_MARGIN * error[0]))
