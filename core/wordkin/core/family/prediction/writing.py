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


class Shape(NamedTuple):
    """What is known of a token before anything is learned."""

    token: Token  # for the aligner
    kinds: tuple[int, ...]  # of its sounds
    quality: int  # what its kinds leave out, as bits
    vowel: bool

    @property
    def traits(self) -> tuple[int, int, int, int]:
        return self.kinds[0], self.quality, self.kinds[-1], self.vowel


def is_segmented(form: str) -> bool:
    return form.removeprefix(SPELLED).startswith(READY_MADE)


def is_spelled(form: str, reader: Reader) -> bool:
    return (form.startswith(SPELLED) or reader.notation == "spelling") and not is_segmented(form)


def cut(form: str, reader: Reader) -> list[str]:
    """A word's tokens. Spelling is put in lower case, and a syllable of Hangul is taken apart."""
    if is_segmented(form):
        segments = unicodedata.normalize("NFC", form.removeprefix(SPELLED)).split(READY_MADE)
        return [segment for segment in segments if segment]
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


def starts_with_capital(form: str) -> bool | None:
    """None for a word in a script without capitals."""
    first = next(filter(str.isalpha, form), "")
    return None if first.lower() == first.title() else not first.islower()


def capitalised(tokens: list[str]) -> list[str]:
    """The tokens, with a capital at the start of the name and of each of its parts."""
    return [
        token.capitalize() if before in (" ", "-") else token
        for before, token in zip([" ", *tokens], tokens, strict=False)
    ]
