"""Words as a predictor reads and writes them: in the caller's own letters or segments, with nothing left out.

A token is a letter with its marks, a segment, a tone or a boundary. Unlike those of an alignment, a word's
tokens can be joined to give the word again.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from wordkin.core.family.tokens import Token, token_of
from wordkin.core.methods.adaptive.embedding import CLASSES, sound_class
from wordkin.core.words.anatomy import dissect
from wordkin.core.words.letters import STRESS, TONES, undotted
from wordkin.core.words.notations import MARKERS, READY_MADE, SPELLED, Reader
from wordkin.core.words.sounds import Sound, is_vowel

TONE, BOUNDARY, GAP_KIND, EDGE_KIND = range(CLASSES, CLASSES + 4)  # kinds beside the classes of sounds
_TONE_SIGNS = frozenset(TONES) - frozenset(STRESS)
_SYLLABLE, _JAMO = re.compile("[가-힣]"), re.compile("[\u1100-\u11ff]")  # of Hangul
_OLD_JAMO = re.compile("[\u1113-\u1160\u1176-\u11a7\u11c3-\u11ff]")  # whose syllables have no character
_LOOSE_ONSET = re.compile("(?<=[\u1100-\u1112])(?![\u1160-\u11a7])")
_LOOSE_VOWEL = re.compile("(?<![\u1100-\u115f])(?=[\u1161-\u1175])")
_NEUTRAL_VOWEL, _SILENT_ONSET = "\u1173", "\u110b"


class Shape(NamedTuple):
    """What is known of a token before anything is learned."""

    token: Token  # for the aligner
    kinds: tuple[int, ...]  # of its sounds
    quality: int  # what its kinds leave out, as bits
    vowel: bool

    @property
    def has_sound(self) -> bool:
        """Tones, boundaries and signs of no known sound have none."""
        return self.kinds[0] < TONE and not self.token.sound.opaque

    @property
    def traits(self) -> tuple[int, int, int, int]:
        return self.kinds[0], self.quality, self.kinds[-1], self.vowel


def is_segmented(form: str) -> bool:
    return form.removeprefix(SPELLED).startswith(READY_MADE)


def is_spelled(form: str, reader: Reader) -> bool:
    return (form.startswith(SPELLED) or reader.notation == "spelling") and not is_segmented(form)


def cut(form: str, reader: Reader) -> list[str]:
    """A word's tokens. Spelling is put in lower case, and a syllable of Hangul is taken apart."""
    form = unicodedata.normalize("NFC", form)
    if is_segmented(form):
        return [segment for segment in form.removeprefix(SPELLED).split(READY_MADE) if segment]
    if is_spelled(form, reader):
        text = undotted(form.removeprefix(SPELLED).strip().lower())
        own = reader if reader.notation == "spelling" else reader.for_spelling
        pieces = [piece.strip(MARKERS) for piece in own.pieces(text)]
        return (
            [part for piece in pieces for part in _taken_apart(piece)] if _SYLLABLE.search(text) else pieces
        )
    tokens: list[str] = []
    for piece in reader.pieces(form.strip()):
        piece = piece.strip(MARKERS)
        if tokens and _TONE_SIGNS.issuperset(tokens[-1] + piece):
            piece = tokens.pop() + piece
        tokens.append(piece)
    return tokens


def _taken_apart(piece: str) -> Sequence[str]:
    return unicodedata.normalize("NFD", piece) if _SYLLABLE.fullmatch(piece) else [piece]


def put_together(tokens: list[str]) -> list[str]:
    """The segments that some tokens make: the same, unless they are the parts of Hangul's syllables."""
    word = "".join(tokens)
    return list(unicodedata.normalize("NFC", word)) if _JAMO.search(word) else tokens


def with_whole_syllables(tokens: list[str]) -> list[str]:
    """As Korean spells a loan: a consonant with no vowel gets ㅡ, and a vowel with no consonant gets ㅇ."""
    if not _JAMO.search(word := "".join(tokens)):
        return tokens
    return list(_LOOSE_VOWEL.sub(_SILENT_ONSET, _LOOSE_ONSET.sub(_NEUTRAL_VOWEL, word)))


def is_well_formed(word: str) -> bool:
    """Whether a script can write this: each mark has a letter, and each part of Hangul a syllable."""
    word = unicodedata.normalize("NFC", word)
    if _JAMO.search(word) and not _OLD_JAMO.search(word):
        return False
    return not any(unicodedata.category(part[0]).startswith("M") for part in word.split())


def shape_of(text: str, reader: Reader) -> Shape:
    segments, spelled = reader.read(READY_MADE + text), reader.notation == "spelling"
    if not segments:
        is_tone = any(part.role == "tone" for part in dissect(READY_MADE + text, reader).parts)
        token = token_of(text, "tone" if is_tone else "boundary", (), spelled)
        return Shape(token, (TONE if is_tone else BOUNDARY,), 0, False)
    sounds = [segment.sound for segment in segments]
    kinds = tuple(map(sound_class, sounds))
    return Shape(token_of(text, "sound", segments, spelled), kinds, _quality(sounds[0]), is_vowel(sounds[-1]))


def _quality(sound: Sound) -> int:
    marks = (sound.voice, sound.aspirated, sound.long, sound.nasal, sound.glottalised, sound.palatalised)
    return sum(bool(mark) << bit for bit, mark in enumerate((is_vowel(sound), sound.round, *marks)))
