"""A sound as the networks see it."""

from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from wordkin.core.arrays import Floats
from wordkin.core.words.sounds import HIGH_VOWEL, Sound, is_vowel

SIZE = 28
OPAQUE = 26  # the column that tells a symbol with no known sound
CLASSES = 32
# Glottal, uvular and pharyngeal, velar, palatal, post-alveolar, alveolar and dental, labial.
_PLACES = (0.2, 0.55, 0.65, 0.71, 0.82, 0.92)
_MANNERS = (0.7, 0.85, 0.95)  # approximant, fricative, affricate, stop


@lru_cache(maxsize=1 << 14)
def _embed(sound: Sound, spelled: bool) -> bytes:
    known, vowel = not sound.opaque, is_vowel(sound)
    consonant = known and sound.manner > HIGH_VOWEL
    nasal = consonant and sound.nasal == 1
    place, manner = bisect(_PLACES, sound.place), bisect(_MANNERS, sound.manner)
    features = [
        *(vowel, nasal, consonant and not nasal and manner > 1, consonant and manner == 1, sound.back),
        *(consonant and place == one for one in range(len(_PLACES) + 1)),
        *(consonant and manner == 0, consonant and manner == 2, known and not consonant and not vowel),
        *(consonant and sound.place in (0.9, 0.95), sound.voice * consonant, sound.nasal * (not nasal)),
        *(sound.retroflex, sound.lateral, sound.aspirated, sound.high, sound.round, sound.long),
        *(sound.glottalised, sound.palatalised, sound.opaque, spelled),
    ]
    return np.array(features, np.float32).tobytes()


def embed(sounds: Iterable[Sound], spelled: bool) -> Floats:
    """A row for each sound. A letter of ordinary spelling is a looser guide than one of a transcription."""
    return np.frombuffer(bytearray().join([_embed(sound, spelled) for sound in sounds]), np.float32).reshape(
        -1, SIZE
    )


@lru_cache(maxsize=1 << 14)
def sound_class(sound: Sound) -> int:
    """A broad class, through which what is learned of one sound carries over to its kin."""
    if sound.opaque:
        return 0
    if sound.manner <= HIGH_VOWEL:
        return 1 + (sound.back > 0.7) + 2 * (bisect((0.2, 0.7), sound.high) if sound.syllabic else 3)
    if sound.lateral or (sound.retroflex and sound.manner < 0.7):
        return 9 + bool(sound.lateral)
    return 11 + 3 * bisect(_PLACES, sound.place) + (2 if sound.nasal == 1 else sound.manner > 0.85)
