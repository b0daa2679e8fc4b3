"""One language against one of its donors: where each of its words may come from, and how well that fits."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.family.borrowing.descent import Descent, Heritage
from wordkin.core.family.borrowing.fields import Fields
from wordkin.core.family.borrowing.odds import UNLISTED, Borrowers, Odds, Origins
from wordkin.core.family.borrowing.phonotactics import Phonotactics, Shapes
from wordkin.core.family.borrowing.tallies import sums_by
from wordkin.core.family.borrowing.transducer import Adapter, Channel
from wordkin.core.family.cognacy.comparison import CoupleLesson, same_meaning
from wordkin.core.family.senses import Senses
from wordkin.core.methods.adaptive.candidates import candidates
from wordkin.core.methods.adaptive.translations import TranslationScorer
from wordkin.core.methods.lesson import MIN_PAIRS
from wordkin.core.methods.sides import Sides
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
SHARPNESS = 6.0  # how closely loans follow the sounds, before learning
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

    def trace(self, fields: Fields, descent: Descent, work: Work) -> tuple[Origins, Heritage]:
        """Each word's candidates, then an unlisted source for each. Words count within their languages.

        The origins say which words go with the donor's at all, and the heritage which of those are loans.
        """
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
        adapter = Adapter(self._channel, SHARPNESS)
        leanings = BASIC_LEANING * self._senses.is_basic[taker.meanings]

        chances = odds.weigh(log_ratios, leanings, work)
        for _ in range(ROUNDS):
            listed = chances[: pairs.size]
            native = phonotactics.shapes(1 - np.minimum(np.bincount(words, chances), 1))
            foreignness = phonotactics.shapes(sums_by(pairs.sources, listed, count)).words - native.words
            adaptation = adapter.learn(pairs, listed, native.segments, work) - native.words[pairs.sources]
            fits = ADAPTATION_WEIGHT * adaptation + SOUND_WEIGHT * self._sounds + OFFSET
            log_ratios = np.append(
                fits + SHAPE_WEIGHT * foreignness[pairs.sources], UNLISTED_SHAPE_WEIGHT * foreignness
            )
            chances = odds.weigh(log_ratios, leanings, work)

        closeness = self._closeness(adapter, phonotactics.shapes(np.ones(count)), work)
        heritage = descent.weigh(taker.meanings, words, chances, np.append(closeness, [np.nan] * count), work)
        return origins._replace(log_ratios=log_ratios), heritage

    def _closeness(self, adapter: Adapter, native: Shapes, work: Work) -> Floats:
        """The log ratio of each pair by its sounds, over the root of its length.

        Nothing learned has a part in it, as sound laws are learned as readily as the adaptation of loans.
        """
        words = self._pairs.sources
        log_ratios = adapter.untaught(self._pairs, native.segments, work) - native.words[words]
        closeness: Floats = log_ratios / np.sqrt(self._taker.words.lengths[words])
        return closeness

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
