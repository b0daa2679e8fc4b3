"""The phonetic features of IPA letters and diacritics, on the scales of Kondrak's ALINE (2000)."""

from collections.abc import Callable
from typing import NamedTuple


class Sound(NamedTuple):
    place: float = 0
    second_place: float = 0  # differs from `place` in doubly articulated sounds
    manner: float = 0
    syllabic: float = 0
    voice: float = 0
    nasal: float = 0
    retroflex: float = 0
    lateral: float = 0
    aspirated: float = 0
    high: float = 0
    back: float = 0  # 1 is front, as in ALINE
    round: float = 0
    long: float = 0
    glottalised: float = 0
    palatalised: float = 0
    opaque: float = 0  # no sound is known, and the symbol matches only itself


HIGH_VOWEL = 0.4  # the manner at or below which ALINE calls a sound a vowel, glides included
STOP, AFFRICATE, FRICATIVE = 1, 0.9, 0.8
BILABIAL, LABIODENTAL, DENTAL, RETROFLEX, PALATAL, VELAR = 1.0, 0.95, 0.9, 0.8, 0.7, 0.6
PRENASALISED = 0.5
OPAQUE = Sound(manner=STOP, opaque=1)

# A column for each place, voiceless before voiced; a dot is a gap in the chart.
_PLACES = (BILABIAL, LABIODENTAL, DENTAL, 0.85, RETROFLEX, 0.75, 0.725, PALATAL, VELAR, 0.5, 0.3, 0.1)
_CONSONANTS = (
    ("pb ȹȸ .. td ʈɖ .. ȶȡ cɟ kg qɢ ʡ. ʔ.", Sound(manner=STOP)),
    ("ƥɓ .. .. ƭɗ .ᶑ .. .. ƈʄ ƙɠ ʠʛ .. ..", Sound(manner=STOP, glottalised=1)),
    ("ʘ. .. ǀ. ǃ. .. ǂ. .. .. ʞ. .. .. ..", Sound(manner=STOP, glottalised=1)),
    (".. .. .. ǁ. .. .. .. .. .. .. .. ..", Sound(manner=STOP, glottalised=1, lateral=1)),
    (".m .ɱ .. .n .ɳ .. .ȵ .ɲ .ŋ .ɴ .. ..", Sound(manner=STOP, nasal=1)),
    ("ɸβ fv θð sz ʂʐ ʃʒ ɕʑ çʝ xɣ χʁ ħʕ hɦ", Sound(manner=FRICATIVE)),
    (".. .. .. .. .. .. .. ɧ. .. .. ʜʢ ..", Sound(manner=FRICATIVE)),
    (".. .. .. ɬɮ ꞎ. .. .. .. .. .. .. ..", Sound(manner=FRICATIVE, lateral=1)),
    (".ʙ .ʋ .. .. .. .. .. .. .. .. .. ..", Sound(manner=0.6)),
    (".. .ⱱ .. .. .. .. .. .. .. .. .. ..", Sound(manner=0.62)),
    (".. .. .ɫ .l .ɭ .. .ȴ .ʎ .ʟ .. .. ..", Sound(manner=0.6, lateral=1)),
    # ALINE's r is a retroflex approximant. The other rhotics stay close to it.
    (".. .. .. .ɹ .r .. .. .. .. .ʀ .. ..", Sound(manner=0.6, retroflex=1)),
    (".. .. .. .ɾ .ɽ .. .. .. .. .. .. ..", Sound(manner=0.62, retroflex=1)),
    (".. .. .. .. .ɻ .. .. .. .. .. .. ..", Sound(manner=0.58, retroflex=1)),
    (".. .. .. .ɺ .. .. .. .. .. .. .. ..", Sound(manner=0.62, retroflex=1, lateral=1)),
)
# Front, central and back; unrounded before rounded.
_VOWELS = {
    1.0: "iy ɨʉ ɯu",
    0.8: "ɪʏ ᵻᵿ .ʊ",
    0.9: ".. ɿʮ ʅʯ",
    0.5: "eø ɘɵ ɤo",
    0.4: "ᴇ. ə. .ⱺ",
    0.3: "ɛœ ɜɞ ʌɔ",
    0.1: "æ. ɐ. ..",
    0.0: ".ɶ a. ɑɒ",
}


def _chart() -> dict[str, Sound]:
    chart = {}
    for row, kind in _CONSONANTS:
        for place, letters in zip(_PLACES, row.split(), strict=True):
            retroflex = max(kind.retroflex, place == RETROFLEX)
            for voice, letter in enumerate(letters):
                chart[letter] = kind._replace(
                    place=place, second_place=place, voice=voice, retroflex=retroflex
                )
    for high, row in _VOWELS.items():
        for back, letters in zip((1, 0.5, 0), row.split(), strict=True):
            place = PALATAL if back == 1 else VELAR
            for rounded, letter in enumerate(letters):
                chart[letter] = Sound(
                    place, place, HIGH_VOWEL * high, 1, 1, high=high, back=back, round=rounded
                )
    for glide, vowel in zip("jɥɰw", "iyɯu", strict=True):
        second_place = BILABIAL if chart[vowel].round else chart[vowel].place
        chart[glide] = chart[vowel]._replace(syllabic=0, second_place=second_place)
    chart["ʍ"] = chart["w"]._replace(voice=0)
    del chart["."]
    return chart


LETTERS = _chart()


def _set(**features: float) -> Callable[[Sound], Sound]:
    return lambda sound: Sound(**sound._asdict() | features)


def _placed(place: float) -> Callable[[Sound], Sound]:
    return lambda sound: sound if sound.syllabic else sound._replace(place=place, second_place=place)


def _shift(feature: str, step: float) -> Callable[[Sound], Sound]:
    def shifted(sound: Sound) -> Sound:
        return (
            _set(**{feature: min(1, max(0, getattr(sound, feature) + step))})(sound)
            if sound.syllabic
            else sound
        )

    return shifted


_EFFECTS: dict[str, Callable[[Sound], Sound]] = {
    "ːˑ": _set(long=1),
    "ʰʱ\u0324": _set(aspirated=1),
    "\u0303": _set(nasal=1),
    "ⁿᵐᵑᶮᶬᶯᶰ": _set(nasal=PRENASALISED),
    "ʼˀ\u0330": _set(glottalised=1),
    "ʲᶣ": _set(palatalised=1),
    "ʷ\u0339": _set(round=1),
    "\u031c": _set(round=0),
    "ˡ": _set(lateral=1),
    "˞ʳ": _set(retroflex=1),
    "\u0325": _set(voice=0),
    "\u032c": _set(voice=1),
    "\u0329": _set(syllabic=1),
    "\u032f": _set(syllabic=0),
    "\u032a": _placed(DENTAL),
    "\u033c": _placed(LABIODENTAL),
    "\u031d": _shift("high", 0.1),
    "\u031e": _shift("high", -0.1),
    "\u031f": _shift("back", 0.2),
    "\u0320": _shift("back", -0.2),
    "\u0308\u033d": _set(back=0.5),
}
# Any other diacritic changes a segment's identity, but none of its features.
DIACRITICS = {mark: effect for marks, effect in _EFFECTS.items() for mark in marks}


def is_vowel(sound: Sound) -> bool:
    return sound.manner <= HIGH_VOWEL and sound.syllabic > 0


def blend(first: Sound, second: Sound) -> Sound:
    """The sound of two letters that make one segment: an affricate, a diphthong, a prenasalised stop."""
    if first.opaque or second.opaque:
        return OPAQUE
    if is_vowel(first) or is_vowel(second):
        return first._replace(long=1) if is_vowel(first) else second
    if first == second:
        return first._replace(long=1)
    if first == LETTERS["ʔ"] or second == LETTERS["ʔ"]:
        return (second if first == LETTERS["ʔ"] else first)._replace(glottalised=1)
    if second == LETTERS["h"]:
        return first._replace(aspirated=1)
    if second.manner <= HIGH_VOWEL:
        return first._replace(round=second.round, palatalised=second.back)
    if first.nasal and not second.nasal:
        return second._replace(nasal=PRENASALISED)
    if first.manner == STOP and second.manner == FRICATIVE:
        return second._replace(manner=AFFRICATE, voice=first.voice, long=max(first.long, second.long))
    return first._replace(second_place=second.place)
