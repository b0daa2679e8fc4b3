"""One language against one of its donors: where each of its words may come from, and how well that fits."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, log_odds_of, sigmoid
from wordkin.core.family.borrowing.fields import Fields
from wordkin.core.family.borrowing.odds import SURE, UNLISTED, Borrowers, Odds, Origins
from wordkin.core.family.borrowing.phonotactics import Phonotactics, Shapes
from wordkin.core.family.borrowing.tallies import sums_by
from wordkin.core.family.borrowing.transducer import Adapter, Channel
from wordkin.core.family.comparison import CoupleLesson, same_meaning
from wordkin.core.family.senses import Senses
from wordkin.core.methods.adaptive.candidates import candidates
from wordkin.core.methods.adaptive.translations import TranslationScorer
from wordkin.core.methods.lesson import MIN_PAIRS
from wordkin.core.methods.sides import Sides
from wordkin.core.ranking.probabilities import likeliest_prior
from wordkin.core.recipe import Recipe
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work

# All of these were chosen on the training lists.
CANDIDATES = 20  # by sound, for each word
SAME_MEANING, OTHER_MEANING, NOT_LISTED = 0.65, 0.15, 0.2  # where the source of a loan is
BASIC_LEANING = -1.5  # the log odds that a meaning of the usual short word lists is borrowed
# The parts of a log ratio: by the transducer, by the pair HMM, by the shape of the word, and a constant.
ADAPTATION_WEIGHT, SOUND_WEIGHT, SHAPE_WEIGHT, OFFSET = 0.7, 0.3, 0.2, 0.6
UNLISTED_SHAPE_WEIGHT = 0.7
FIRST_OFFSET, FIRST_UNLISTED = 2.0, -5.0  # before anything is learned: be bold, but only with a source
ROUNDS = 4
# How closely loans follow the sounds, before learning. From a relative, they must be closer than cognates.
LOAN_SHARPNESS, RELATIVE_SHARPNESS, COGNATE_SHARPNESS = 6.0, 12.0, 4.0
# A donor is a relative if it shares so many of the most stable meanings; or, where none is known, of all.
STABLE, RELATED_SHARE, RELATED_SHARE_OF_ALL = 0.3, 0.3, 0.5
UNSTABLE = -1.0  # the stability of a meaning that is not basic
_FEWEST_STABLE = 20
_CANDIDATE_BYTES = 150  # of memory


class Lexicon(NamedTuple):
    language: int
    words: Words
    meanings: Ints  # in order


class Contact:
    def __init__(self, recipe: Recipe, taker: Lexicon, donor: Lexicon, senses: Senses, work: Work) -> None:
        self._taker, self._donor, self._senses = taker, donor, senses
        translations = same_meaning(taker.meanings, donor.meanings, work)
        lesson = CoupleLesson(
            Sides(taker.words, donor.words), translations, 2 * (translations.size >= MIN_PAIRS)
        )
        scorer = recipe.study(lesson, work).scorer
        assert isinstance(scorer, TranslationScorer)
        self._pairs = candidates(scorer, CANDIDATES, work).union(translations)
        work.reserve("the possible sources of one language", _CANDIDATE_BYTES * self._pairs.size)
        self._sounds = scorer.scores(self._pairs, work)
        self._is_translation = taker.meanings[self._pairs.sources] == donor.meanings[self._pairs.targets]
        self._channel = Channel(scorer.hmm, work)
        self._kinship = self._cognate_odds()

    @property
    def is_related(self) -> bool:
        return self._kinship is not None

    def origins(self, fields: Fields, work: Work) -> Origins:
        """Each word's candidates, then an unlisted source for each. Words count within their languages."""
        taker, pairs, count = self._taker, self._pairs, len(self._taker.words)
        words, sources = (
            np.append(pairs.sources, np.arange(count)),
            np.append(pairs.targets, [UNLISTED] * count),
        )
        log_ratios = np.append(self._sounds + FIRST_OFFSET, np.full(count, FIRST_UNLISTED))
        donors, alone = np.full(len(words), self._donor.language), np.zeros(count, np.int64)
        origins = Origins(words, donors, sources, self._priors(fields, work), log_ratios)
        odds = Odds(origins, Borrowers(alone, alone, taker.meanings), work)
        phonotactics = Phonotactics(self._channel.word.letters, taker.words.offsets, taker.words.digests)
        loans = Adapter(self._channel, RELATIVE_SHARPNESS if self.is_related else LOAN_SHARPNESS)
        heirs = Adapter(self._channel, COGNATE_SHARPNESS)
        leanings, translations = BASIC_LEANING * self._senses.is_basic[taker.meanings], self._is_translation
        inherited, by_descent = self._descent(self._sounds[translations] + FIRST_OFFSET)

        for _ in range(ROUNDS):
            chances = odds.weigh(log_ratios - by_descent[words], leanings, work)
            listed, borrowed = chances[: pairs.size], np.minimum(np.bincount(words, chances), 1)
            native = phonotactics.shapes(1 - borrowed)
            foreignness = phonotactics.shapes(sums_by(pairs.sources, listed, count)).words - native.words
            fits = self._fits(loans, pairs, listed, self._sounds, native, work)
            log_ratios = np.append(
                fits + SHAPE_WEIGHT * foreignness[pairs.sources], UNLISTED_SHAPE_WEIGHT * foreignness
            )
            if self.is_related:
                cognates = pairs.take(translations)
                weights = inherited * (1 - borrowed[cognates.sources])
                fits = self._fits(heirs, cognates, weights, self._sounds[translations], native, work)
                inherited, by_descent = self._descent(fits)
        return origins._replace(log_ratios=log_ratios - by_descent[words])

    @staticmethod
    def _fits(
        adapter: Adapter, pairs: Pairs, weights: Floats, sounds: Floats, native: Shapes, work: Work
    ) -> Floats:
        """The log ratio of each pair, once the adapter has learned from them all by their weights."""
        adaptation = adapter.learn(pairs, weights, native.segments, work) - native.words[pairs.sources]
        return ADAPTATION_WEIGHT * adaptation + SOUND_WEIGHT * sounds + OFFSET

    def _priors(self, fields: Fields, work: Work) -> Floats:
        meanings, donor, pairs = self._taker.meanings, self._donor, self._pairs
        synonyms = np.bincount(donor.meanings, minlength=len(self._senses.names))[meanings]
        affinities = fields.affinities(Pairs(meanings[pairs.sources], donor.meanings[pairs.targets]), work)
        around = np.maximum(fields.around(donor.meanings)[meanings][pairs.sources], affinities)
        shifted = OTHER_MEANING * affinities / np.maximum(around, np.finfo(np.float64).tiny)
        listed = np.where(
            self._is_translation, SAME_MEANING / np.maximum(synonyms, 1)[pairs.sources], shifted
        )
        totals = np.where(synonyms, 1, 1 - SAME_MEANING)
        return np.append(listed / totals[pairs.sources], NOT_LISTED / totals)

    def _cognate_odds(self) -> Floats | None:
        """The log odds that each word, if it is no loan, has a cognate in the donor; None for strangers.

        The stable meanings are seldom borrowed, so they show how much the two have inherited.
        """
        meanings, senses = self._taker.meanings, self._senses
        best = np.full(len(meanings), -np.inf)
        np.maximum.at(best, self._pairs.sources[self._is_translation], self._sounds[self._is_translation])
        stabilities = np.where(senses.is_basic, senses.stabilities, UNSTABLE)[meanings]
        core, enough = np.isfinite(best) & (stabilities >= STABLE), RELATED_SHARE
        if core.sum() < _FEWEST_STABLE:
            core, enough = np.isfinite(best), RELATED_SHARE_OF_ALL
        if core.sum() < _FEWEST_STABLE or (share := likeliest_prior(best[core])) < enough:
            return None
        odds: Floats = log_odds_of(share) + stabilities - stabilities[core].mean()
        return odds

    def _descent(self, log_ratios: Floats) -> tuple[Floats, Floats]:
        """What it explains that the donor is a relative, from the log ratios of the translations as cognates.

        That is the chance of each of them, if its word is no loan; and for each word, the log of how much
        likelier it becomes as a native one.
        """
        words, count = self._pairs.sources[self._is_translation], len(self._taker.words)
        if self._kinship is None:
            return np.zeros(len(words)), np.zeros(count)
        synonyms, priors = np.bincount(words, minlength=count), sigmoid(self._kinship)
        weights = (priors / np.maximum(synonyms, 1))[words] * np.exp(np.minimum(log_ratios, SURE))
        totals = np.bincount(words, weights, count) + np.where(synonyms, 1 - priors, 1)
        return weights / totals[words], np.log(totals)
