"""The log odds that two tokens stand in one column, by their sounds and by their places in their words.

They are those of a conditional random field over pairwise alignments, which `tools/fit_alignment.py` fits.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
import numpy as np

from wordkin.core import networks
from wordkin.core.arrays import Floats, Ints, numbered
from wordkin.core.errors import check_limit
from wordkin.core.family.tokens import Token, Tokens
from wordkin.core.kernels import columns, features
from wordkin.core.kernels.columns import MARGIN, NUCLEUS, OUTSIDE, SHAPES
from wordkin.core.methods.adaptive import embedding
from wordkin.core.methods.kondrak import aline
from wordkin.core.words.sounds import FRICATIVE, HIGH_VOWEL, is_vowel
from wordkin.core.work import Work, slices
from wordkin.v1 import limits

# The kinds of token. A break is a tone, a boundary, or a segment with no sound.
VOWEL, GLIDE, LIQUID, NASAL, LARYNGEAL, SPIRANT, PLOSIVE, SYLLABIC, UNKNOWN, BREAK, EDGE = range(KINDS := 11)
SHAPE = np.full(KINDS, MARGIN)  # the same more roughly, as neighbours count
SHAPE[[VOWEL, SYLLABIC]], SHAPE[[BREAK, EDGE]] = NUCLEUS, OUTSIDE
NEVER = -60.0  # the log odds of a link between tokens of different roles
LEAST_CREDIT, CREDIT_REACH = 0.15, 4.0  # chosen on the training alignments
# A gap seldom runs across a boundary to a further link. No training alignment has boundaries to fit this.
BOUNDARY_MARGIN = 1.0
LONG_MARGIN = 12  # tokens before the first link or after the last; more make no difference
_LAST_LARYNGEAL_PLACE = 0.3
_USUAL_DISTANCE = 30  # by ALINE, of two consonants
_ROWS_AT_ONCE = 32
_SOUND_PAIR_BYTES = 24  # of memory


class Weights(NamedTuple):
    """All are log odds, and add up."""

    likeness: Floats  # of two sounds, by how many are vowels, and by the measures of `likeness`
    kinds: Floats  # by the kinds of the two tokens
    before: Floats  # by the shape of a token and of the one before it, for both tokens
    after: Floats
    alone_before: Floats  # that a token has any link, by its kind and the shape of the one before it
    alone_after: Floats
    bonds: Floats  # that two neighbours are linked to two neighbours, by their kinds
    lead: Floats  # that a token comes before the first link, and not between two, by its kind
    trail: Floats  # and after the last
    same_letter: Floats  # for a known sound, an unknown one and a break
    kinship: Floats  # the same


@cache
def shipped() -> Weights:
    weights = msgspec.json.decode((files("wordkin.core") / "data/alignment.json").read_bytes())
    return Weights(**{name: np.array(values) for name, values in weights.items()})


def kind_of(token: Token) -> int:
    sound = token.sound
    if token.role != "sound":
        return BREAK
    if sound.opaque:
        return UNKNOWN
    if sound.syllabic:
        return VOWEL if is_vowel(sound) else SYLLABIC
    if sound.manner <= HIGH_VOWEL:
        return GLIDE
    if sound.manner < FRICATIVE:
        return LIQUID
    if sound.nasal == 1:
        return NASAL
    if sound.place <= _LAST_LARYNGEAL_PLACE:
        return LARYNGEAL
    return SPIRANT if sound.manner == FRICATIVE else PLOSIVE


def neighbours(tokens: Tokens) -> tuple[Ints, Ints, Ints]:
    """For each token, the kind of the one before it, its own, and that of the one after."""
    own = np.array(list(map(kind_of, tokens.alphabet)))[tokens.symbols]
    before, after = np.roll(own, 1), np.roll(own, -1)
    before[tokens.offsets[:-1]] = after[tokens.offsets[1:] - 1] = EDGE
    return before, own, after


def margin(tokens: Tokens, values: Floats, step: int) -> Floats:
    """For each token, the sum of the values of those before it in its word, or after it if `step` is 1."""
    places = np.arange(len(values))
    room = (
        tokens.offsets[tokens.owners + 1] - 1 - places if step > 0 else places - tokens.offsets[tokens.owners]
    )
    sums = np.zeros(len(values))
    for distance in range(1, min(LONG_MARGIN, int(room.max())) + 1):
        sums += np.roll(values, -step * distance) * (room >= distance)
    return sums


def likeness(rows: Sequence[Token], others: Sequence[Token]) -> Floats:
    """For each two tokens, some measures of how alike their sounds are; 0 unless both are known."""
    log_odds = networks.shipped("hmm")["sounds"](features.sound_pairs(_embedded(rows), _embedded(others)))
    sounds, other_sounds = (np.array([token.sound for token in side], np.float64) for side in (rows, others))
    distance = aline.distances(sounds, other_sounds, aline.COSTS["tuned"]) / _USUAL_DISTANCE
    measures = np.dstack([log_odds.reshape(distance.shape), distance, np.sqrt(distance)])
    known = [np.array([kind_of(token) < UNKNOWN for token in side]) for side in (rows, others)]
    alike: Floats = measures * np.outer(*known)[:, :, None]
    return alike


def _embedded(tokens: Sequence[Token]) -> Floats:
    return np.concatenate([embedding.embed([token.sound], token.spelled) for token in tokens])


def bind(tokens: Tokens, weights: Weights, work: Work) -> tuple[columns.Track, columns.Tables]:
    """What the kernel needs of some words, but for their company."""
    rows = numbered((token.role, token.sound, token.spelled) for token in tokens.alphabet)
    sounds = list(dict(zip(rows.tolist(), tokens.alphabet, strict=True)).values())
    check_limit("words", len(sounds), limits.SOUNDS, "distinct sounds")
    work.reserve("the table of sounds", _SOUND_PAIR_BYTES * len(sounds) ** 2)
    kinds, roles = np.array(list(map(kind_of, sounds))), numbered(token.role for token in sounds)
    vowels = (SHAPE[kinds] == NUCLEUS).astype(np.int64)
    by_sound = np.empty((len(sounds), len(sounds)), np.float32)
    for run in work.each(slices(len(sounds), _ROWS_AT_ONCE), 1):
        scores = (likeness(sounds[run], sounds) * weights.likeness[vowels[run, None] + vowels]).sum(2)
        scores += weights.kinds[kinds[run]][:, kinds]
        by_sound[run] = np.where(roles[run, None] == roles, scores, NEVER)
    unknown = np.maximum(kinds - SYLLABIC, 0)

    left, middle, right = np.indices((SHAPES,) * 3).reshape(3, -1)  # of each place
    by_place = weights.before[middle, left][:, middle, left] + weights.after[middle, right][:, middle, right]
    before, own, after = neighbours(tokens)
    places = np.ravel_multi_index((SHAPE[before], SHAPE[own], SHAPE[after]), (SHAPES,) * 3)
    alone = weights.alone_before[own, SHAPE[before]] + weights.alone_after[own, SHAPE[after]]
    boundaries = BOUNDARY_MARGIN * tokens.with_role("boundary")
    log_odds = np.column_stack(
        [
            alone,
            weights.bonds[before, own],
            weights.bonds[own, after],
            margin(tokens, weights.lead[own] + boundaries, -1),
            margin(tokens, weights.trail[own] + boundaries, 1),
        ]
    )
    return (
        columns.Track(
            tokens.offsets,
            rows[tokens.symbols],
            places,
            tokens.letters,
            _closed(own, before),
            log_odds,
            np.empty(0),
        ),
        columns.Tables(
            by_sound,
            np.ascontiguousarray(by_place),
            weights.same_letter[unknown],
            weights.kinship[unknown],
            _credit(by_sound),
        ),
    )


def _closed(kinds: Ints, before: Ints) -> Ints:
    """For each break, the number of sounds since the last break."""
    places = np.arange(len(kinds))
    starts = np.maximum.accumulate(np.where(before >= BREAK, places, 0))
    return np.where(kinds == BREAK, places - starts, 0)


def _credit(by_sound: Floats) -> Floats:
    """A word that lacks a sound's true partner links it to whatever is there, so unlike sounds count less."""
    with_itself = by_sound.diagonal()
    shortfall = np.maximum((with_itself[:, None] + with_itself) / 2 - by_sound, 0)
    credit: Floats = LEAST_CREDIT + (1 - LEAST_CREDIT) * np.exp(-shortfall / CREDIT_REACH)
    return credit
