"""From the likelihoods of each word's possible origins to their probabilities."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Bools, Floats, Ints, log_odds_of, sigmoid
from wordkin.core.family.borrowing.tallies import pair_numbers, sum_of_others, sums_by
from wordkin.core.work import Work

UNLISTED = -1  # the source of a loan that is not among the donor's words
USUAL_SHARE, USUAL_WORDS = 0.05, 20  # of loans in a language; and as how many words that counts
SPREAD = 1.5  # the standard deviation, between meanings, of the log odds of a loan
PRIOR_SOURCES = 2.0  # what is expected of a meaning's source counts as this many loans of other languages
ROUNDS = 10
SURE = 60.0  # a log ratio past which nothing changes
_LIKELIEST = 5.0  # the log odds of a loan, before its form is seen
_NODES = np.linspace(-3, 3, 13)[:, None]  # in standard deviations
_WORD_BYTES, _ORIGIN_BYTES = 700, 200  # of memory


class Origins(NamedTuple):
    """The donors' words that each word may come from, as columns."""

    words: Ints
    donors: Ints  # a language
    sources: Ints  # a word, or UNLISTED
    priors: Floats  # among the loans from that donor for the word's meaning
    log_ratios: Floats  # against an inherited word

    def take(self, which: Bools) -> "Origins":
        return Origins(*(column[which] for column in self))  # type: ignore[arg-type]


class Borrowers(NamedTuple):
    """The words that may be loans, as columns."""

    languages: Ints
    branches: Ints  # close relatives are in one, as they are no independent witnesses
    meanings: Ints


class Odds:
    """Each language has a rate of loans, and shares of donors.

    Languages borrow for the same meanings, and tend to take the same word for each. What the others say is
    heard one branch at a time, and no word hears its own branch.
    """

    def __init__(self, origins: Origins, borrowers: Borrowers, work: Work) -> None:
        words, (self._languages, branches, self._meanings) = origins.words, borrowers
        work.reserve("the possible sources", _WORD_BYTES * len(branches) + _ORIGIN_BYTES * len(words))
        self._origins = origins

        def numbers(first: Ints, second: Ints) -> Ints:
            work.check()
            return pair_numbers(first, second - UNLISTED)

        self._contacts = numbers(self._languages[words], origins.donors)
        self._takers = self._languages[words[np.unique(self._contacts, return_index=True)[1]]]
        self._witnesses = numbers(self._meanings, branches)
        self._voices = 1 / np.bincount(self._witnesses)[self._witnesses]
        slots = numbers(self._meanings[words], origins.donors)
        self._choices = [
            (one, numbers(one, branches[words])) for one in (slots, numbers(slots, origins.sources))
        ]

    def weigh(self, log_ratios: Floats, leanings: Floats, work: Work) -> Floats:
        """The probability of each origin. `leanings` add to the log odds that each word is a loan."""
        words, languages = self._origins.words, self._languages
        ratios, sizes = np.exp(np.clip(log_ratios, -SURE, SURE)), np.bincount(languages) + USUAL_WORDS
        levels = np.full(len(sizes), log_odds_of(USUAL_SHARE))
        chances: Floats = np.zeros(len(words))
        votes: Floats = chances
        for _ in work.each(range(ROUNDS), 1):
            by_donor = self._donor_shares(chances) * ratios
            weights, unprompted = by_donor * self._source_shares(votes), by_donor * self._origins.priors
            priors = self._loan_priors(levels[languages] + leanings, sums_by(words, weights, len(languages)))
            # A word votes for a source by its own evidence, or two chance likenesses would prove each other.
            chances, votes = self._posteriors(weights, priors), self._posteriors(unprompted, priors)
            found = np.bincount(languages[words], chances, len(sizes)) + USUAL_SHARE * USUAL_WORDS
            expected = np.bincount(languages, priors) + USUAL_WORDS * sigmoid(levels)
            levels += np.log(found / (sizes - found)) - np.log(expected / (sizes - expected))
        return chances

    def _posteriors(self, weights: Floats, priors: Floats) -> Floats:
        words = self._origins.words
        return weights * (priors / (priors * sums_by(words, weights, len(priors)) + 1 - priors))[words]

    def _donor_shares(self, chances: Floats) -> Floats:
        taken = np.bincount(self._contacts, chances) + 1
        shares: Floats = (taken / np.bincount(self._takers, taken)[self._takers])[self._contacts]
        return shares

    def _source_shares(self, chances: Floats) -> Floats:
        votes = chances * self._voices[self._origins.words]
        loans, alike = (np.maximum(sum_of_others(votes, *choice), 0) for choice in self._choices)
        shares: Floats = (alike + PRIOR_SOURCES * self._origins.priors) / (loans + PRIOR_SOURCES)
        return shares

    def _loan_priors(self, log_odds: Floats, ratios: Floats) -> Floats:
        """Each word's chance of being a loan, averaged over how readily its meaning may be borrowed."""
        rates = sigmoid(np.minimum(log_odds + SPREAD * _NODES, _LIKELIEST))
        fits = np.log(rates * ratios + 1 - rates) * self._voices
        beliefs = (
            np.array([sum_of_others(fit, self._meanings, self._witnesses) for fit in fits]) - _NODES**2 / 2
        )
        beliefs = np.exp(beliefs - beliefs.max(0))
        priors: Floats = (beliefs * rates).sum(0) / beliefs.sum(0)
        return priors
