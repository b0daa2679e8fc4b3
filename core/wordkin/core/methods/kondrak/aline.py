"""Phonetic similarity by ALINE (Kondrak 2000): local alignment with expansions, over weighted features."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.alignment import NEVER
from wordkin.core.methods.settings import AlineSetting
from wordkin.core.search.measure import Measure, scheme, strand
from wordkin.core.words.encoding import Groups, Words
from wordkin.core.words.sounds import HIGH_VOWEL, Sound
from wordkin.core.work import UNLIMITED, Work, slices


class Costs(NamedTuple):
    skip: int
    substitution: int
    expansion: int
    vowel: int
    long: int  # the salience of length


COSTS: dict[AlineSetting, Costs] = {"default": Costs(-10, 35, 45, 10, 1), "tuned": Costs(-1, 10, 15, 1, 5)}
SCALE = 2  # scores are kept in halves, as integers
OPAQUE_DISTANCE = 100
PLACE_SALIENCE = 40
CONSONANT_SALIENCE = Sound(syllabic=5, manner=50, voice=10, nasal=10, retroflex=10, lateral=10, aspirated=5)
VOWEL_SALIENCE = Sound(syllabic=5, nasal=10, retroflex=10, high=5, back=5, round=5)
_ROWS_AT_ONCE = 64  # bounds the memory for large alphabets
_HALF_UP = 0.500001  # rounds a tie upward, whatever the error of the sum before it
_PLACES = slice(Sound._fields.index("place"), Sound._fields.index("second_place") + 1)
_MANNER, _OPAQUE = Sound._fields.index("manner"), Sound._fields.index("opaque")


def _vowels(sounds: Floats) -> Ints:
    return (sounds[:, _MANNER] <= HIGH_VOWEL).astype(np.int64)


def distances(source: Floats, target: Floats, costs: Costs, work: Work = UNLIMITED) -> Floats:
    """ALINE's distance between each two sounds, to the nearest half."""
    saliences = np.array([CONSONANT_SALIENCE, VOWEL_SALIENCE._replace(long=costs.long)], np.float64).T
    table = np.empty((len(source), len(target)))
    for run in slices(len(source), _ROWS_AT_ONCE):
        work.check()
        rows = source[run]
        as_consonants, as_vowels = np.moveaxis(np.abs(rows[:, None] - target) @ saliences, -1, 0)
        nearest_places = np.abs(rows[:, None, _PLACES, None] - target[:, None, _PLACES]).min(axis=(2, 3))
        both_vowels = _vowels(rows)[:, None] & _vowels(target)
        table[run] = np.where(both_vowels, as_vowels, as_consonants + PLACE_SALIENCE * nearest_places)
    table[source[:, _OPAQUE] > 0] = table[:, target[:, _OPAQUE] > 0] = OPAQUE_DISTANCE
    return np.floor(table * SCALE + _HALF_UP) / SCALE


def aline(source: Words, target: Words, setting: AlineSetting = "default", work: Work = UNLIMITED) -> Measure:
    """ALINE's score, divided by the larger of the two words' scores against themselves."""
    costs = COSTS[setting]
    rows, columns = source.groups(), target.groups()
    row_sounds, column_sounds = rows.sounds, columns.sounds
    distance = SCALE * distances(row_sounds, column_sounds, costs, work)
    row_vowel, column_vowel = costs.vowel * _vowels(row_sounds), costs.vowel * _vowels(column_sounds)
    vowels = row_vowel[:, None] + column_vowel

    def self_scores(words: Words, groups: Groups, vowel: Ints) -> Floats:
        each = SCALE * (costs.substitution - 2 * vowel)[groups.of_symbol][words.symbols]
        return np.diff(np.append(0, each.cumsum())[words.offsets]).astype(np.float32)

    # Different letters are at least one step apart, even where their features agree.
    link = SCALE * (costs.substitution - vowels) - np.maximum(distance, 1)
    skip = SCALE * costs.skip
    moves = scheme(
        (source, target),
        (strand(source, rows, skip, row_vowel), strand(target, columns, skip, column_vowel)),
        link,
        twin_bonus=np.where(row_sounds[:, _OPAQUE], SCALE * OPAQUE_DISTANCE, 1),
        # A sound cannot expand to itself and another, or t:tt would beat t:t.
        half=np.where(distance == 0, NEVER, -distance - vowels),
        expansion=SCALE * costs.expansion,
    )
    return Measure(moves, self_scores(source, rows, row_vowel), self_scores(target, columns, column_vowel))
