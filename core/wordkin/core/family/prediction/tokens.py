"""Words as a predictor reads and writes them: in the caller's own letters or segments, with nothing left out.

A token is a letter with its marks, a segment, a tone or a boundary. Scoring ignores the last two.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from wordkin.core.methods.adaptive.embedding import CLASSES, sound_class
from wordkin.core.words.anatomy import dissect
from wordkin.core.words.letters import STRESS, TONES, undotted
from wordkin.core.words.notations import MARKERS, READY_MADE, SPELLED, Reader
from wordkin.core.words.sounds import Sound, is_vowel

TONE, BOUNDARY, GAP_KIND, EDGE_KIND = range(CLASSES, CLASSES + 4)  # kinds beside the classes of sounds
_TONE_SIGNS = frozenset(TONES) - frozenset(STRESS)
_HANGUL = re.compile("[가-힣]")
_WORD_START = re.compile(r"(?:^|(?<=[\s-]))\w")


class Token(NamedTuple):
    text: str
    kinds: tuple[int, ...]  # of its sounds
    quality: int  # what its kinds leave out, as bits
    vowel: bool

    @property
    def traits(self) -> tuple[int, int, int, int]:
        return self.kinds[0], self.quality, self.kinds[-1], self.vowel


def is_spelled(form: str, reader: Reader) -> bool:
    return form.startswith(SPELLED) or (reader.notation == "spelling" and not form.startswith(READY_MADE))


def cut(form: str, reader: Reader) -> list[str]:
    """A word's tokens. Spelling is put in lower case, and a syllable of Hangul is taken apart."""
    if is_spelled(form, reader):
        text = undotted(form.removeprefix(SPELLED).strip().lower())
        own = reader if reader.notation == "spelling" else reader.for_spelling
        pieces = [piece.strip(MARKERS) for piece in own.pieces(text)]
        if _HANGUL.search(text):
            return [part for piece in pieces for part in _taken_apart(piece)]
        return pieces
    if form.startswith(READY_MADE):
        return [piece for piece in unicodedata.normalize("NFC", form).split(READY_MADE) if piece]
    tokens: list[str] = []
    for piece in reader.pieces(form.strip()):
        piece = piece.strip(MARKERS)
        if tokens and _TONE_SIGNS.issuperset(tokens[-1] + piece):
            piece = tokens.pop() + piece
        tokens.append(piece)
    return tokens


def _taken_apart(piece: str) -> Sequence[str]:
    return unicodedata.normalize("NFD", piece) if _HANGUL.fullmatch(piece) else [piece]


def describe(text: str, reader: Reader) -> Token:
    sounds = [segment.sound for segment in reader.read(READY_MADE + text)]
    if not sounds:
        is_tone = any(part.role == "tone" for part in dissect(READY_MADE + text, reader).parts)
        return Token(text, (TONE if is_tone else BOUNDARY,), 0, False)
    return Token(text, tuple(map(sound_class, sounds)), _quality(sounds[0]), is_vowel(sounds[-1]))


def _quality(sound: Sound) -> int:
    marks = (sound.voice, sound.aspirated, sound.long, sound.nasal, sound.glottalised, sound.palatalised)
    return sum(bool(mark) << bit for bit, mark in enumerate((is_vowel(sound), sound.round, *marks)))


def starts_with_capital(form: str) -> bool | None:
    """None for a word in a script without capitals."""
    first = next((letter for letter in form if letter.isalpha()), "")
    return None if first.lower() == first.upper() else not first.islower()


def capitalised(word: str) -> str:
    return _WORD_START.sub(lambda start: start[0].title(), word)
