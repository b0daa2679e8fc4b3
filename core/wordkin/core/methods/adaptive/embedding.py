"""A sound as the networks see it."""

from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from wordkin.core.arrays import Floats
from wordkin.core.words.sounds import DENTAL, HIGH_VOWEL, LABIODENTAL, Sound, is_vowel

# Glottal, uvular and pharyngeal, velar, palatal, post-alveolar, alveolar and dental, labial.
_PLACE_BOUNDS = (0.2, 0.55, 0.65, 0.71, 0.82, 0.92)
_MANNER_BOUNDS = (0.7, 0.85, 0.95)
_APPROXIMANT, _FRICATIVE, _AFFRICATE, _STOP = range(4)
_HEIGHT_BOUNDS, _FRONT = (0.2, 0.7), 0.7

# The classes: one for unknown sounds, eight for vowels and glides, two for liquids, and three for each place.
_FIRST_VOWEL, _FIRST_LIQUID, _FIRST_CONSONANT = 1, 9, 11
CLASSES = _FIRST_CONSONANT + 3 * (len(_PLACE_BOUNDS) + 1)


def _traits(sound: Sound, spelled: bool) -> dict[str, float]:
    """Those up to `front` also describe a sound as a neighbour, and the last is no part of the sound."""
    known, vowel = not sound.opaque, is_vowel(sound)
    consonant = known and sound.manner > HIGH_VOWEL
    nasal = consonant and sound.nasal == 1
    place, manner = bisect(_PLACE_BOUNDS, sound.place), bisect(_MANNER_BOUNDS, sound.manner)
    return {
        "vowel": vowel,
        "nasal": nasal,
        "stop or affricate": consonant and not nasal and manner >= _AFFRICATE,
        "fricative": consonant and manner == _FRICATIVE,
        "front": sound.back,
        **{f"place {one}": consonant and place == one for one in range(len(_PLACE_BOUNDS) + 1)},
        "approximant": consonant and manner == _APPROXIMANT,
        "affricate": consonant and manner == _AFFRICATE,
        "glide": known and not consonant and not vowel,
        "at the teeth": consonant and sound.place in (DENTAL, LABIODENTAL),
        "voiced": sound.voice if consonant else 0,
        "nasalised": 0 if nasal else sound.nasal,
        "retroflex": sound.retroflex,
        "lateral": sound.lateral,
        "aspirated": sound.aspirated,
        "high": sound.high,
        "round": sound.round,
        "long": sound.long,
        "glottalised": sound.glottalised,
        "palatalised": sound.palatalised,
        "opaque": sound.opaque,
        "spelled": spelled,
    }


_NAMES = list(_traits(Sound(), spelled=False))
SIZE, VOWEL, OPAQUE = len(_NAMES), _NAMES.index("vowel"), _NAMES.index("opaque")


@lru_cache(maxsize=1 << 14)
def _row(sound: Sound, spelled: bool) -> bytes:
    return np.array(list(_traits(sound, spelled).values()), np.float32).tobytes()


def embed(sounds: Iterable[Sound], spelled: bool) -> Floats:
    """A row for each sound. A letter of ordinary spelling is a looser guide than one of a transcription."""
    rows = bytearray().join([_row(sound, spelled) for sound in sounds])
    return np.frombuffer(rows, np.float32).reshape(-1, SIZE)


@lru_cache(maxsize=1 << 14)
def sound_class(sound: Sound) -> int:
    """A broad class, through which what is learned of one sound carries over to its kin."""
    if sound.opaque:
        return 0
    if sound.manner <= HIGH_VOWEL:
        glide = len(_HEIGHT_BOUNDS) + 1
        height = bisect(_HEIGHT_BOUNDS, sound.high) if sound.syllabic else glide
        return _FIRST_VOWEL + 2 * height + int(sound.back > _FRONT)
    manner = bisect(_MANNER_BOUNDS, sound.manner)
    if sound.lateral or (sound.retroflex and manner == _APPROXIMANT):
        return _FIRST_LIQUID + int(sound.lateral > 0)
    kind = 2 if sound.nasal == 1 else int(manner >= _AFFRICATE)  # continuant, stop or nasal
    return _FIRST_CONSONANT + 3 * bisect(_PLACE_BOUNDS, sound.place) + kind
