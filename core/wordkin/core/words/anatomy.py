"""One word as the caller wrote it: where each segment stands, and the tones and boundaries between them.

Scoring needs none of this, so it is worked out for a word when a result is to show it.
"""

import unicodedata
from typing import Literal, NamedTuple

from wordkin.core.words.letters import CONTINUED, STRESS, TONE_MARKS, TONES, Segments
from wordkin.core.words.notations import MARKERS, READY_MADE, SPELLED, Reader

Role = Literal["sound", "tone", "boundary", "silent"]

_MORPHEME_BOUNDARIES = frozenset("+-‐‑_=#")
_TONE_SIGNS = frozenset(TONES + "0123456789") - frozenset(STRESS)


class Part(NamedTuple):
    """A segment, a tone, a boundary, or text with no sound.

    Its place counts the characters of the caller's text, or the caller's own segments if it gave them.
    The sounds of one letter have the same place.
    """

    role: Role
    text: str
    start: int
    end: int


class Anatomy(NamedTuple):
    """The parts of a word, in the order in which they are spoken."""

    parts: list[Part]

    @property
    def segments(self) -> list[Part]:
        """One for each symbol of the packed word."""
        return [part for part in self.parts if part.role == "sound"]

    @property
    def tones(self) -> list[str]:
        """For each segment, the tone that is written on it or right after it."""
        tones: list[str] = []
        for part in self.parts:
            if part.role == "sound":
                marks = unicodedata.normalize("NFD", part.text)
                tones.append("".join(mark for mark in marks if mark in TONE_MARKS))
            elif part.role == "tone" and tones:
                tones[-1] += part.text
        return tones

    @property
    def morphemes(self) -> list[int]:
        """For each segment, the number of its morpheme, from 0."""
        numbers: list[int] = []
        current = 0
        for part in self.parts:
            if part.role == "sound":
                numbers.append(current)
            elif part.role == "boundary" and numbers:
                current = numbers[-1] + 1
        return numbers


def dissect(form: str, reader: Reader) -> Anatomy:
    """The anatomy of a word, which may be marked as ready-made or as spelled."""
    if form.startswith(SPELLED):
        return dissect(form.removeprefix(SPELLED), reader.for_spelling)
    if form.startswith(READY_MADE):
        return Anatomy(_of_segments(form, reader))
    parts = _of_text(form, reader)
    return Anatomy(parts if unicodedata.is_normalized("NFC", form) else _before_composing(parts, form))


def _role_of_silence(text: str) -> Role:
    if _MORPHEME_BOUNDARIES.issuperset(text):
        return "boundary"
    return "tone" if _TONE_SIGNS.issuperset(text.rpartition("/")[2]) else "silent"


def _of_segments(form: str, reader: Reader) -> list[Part]:
    parts = []
    for at, piece in enumerate(reader.pieces(form)):
        if segments := reader.read(piece):
            parts += [Part("sound", segment.shown, at, at + 1) for segment in segments]
        elif text := piece.strip(MARKERS):
            parts.append(Part(_role_of_silence(text), text, at, at + 1))
    return parts


def _of_text(form: str, reader: Reader) -> list[Part]:
    parts: list[Part] = []
    start = 0
    for piece in reader.pieces(form):
        text, segments = piece.strip(MARKERS), reader.read(piece)
        end = start + len(text)
        if len(segments) == 1 and segments[0].shown == text:
            parts.append(Part("sound", text, start, end))
        elif segments:
            parts += _of_piece(text, segments, start)
        elif (role := _role_of_silence(text)) == "tone" and parts and parts[-1].role == "tone":
            parts[-1] = parts[-1]._replace(text=parts[-1].text + text, end=end)
        else:
            parts.append(Part(role, text, start, end))
        start = end
    return parts


def _of_piece(text: str, segments: Segments, start: int) -> list[Part]:
    """The parts of a piece with several sounds. A Thai vowel stands before the sounds that it follows."""
    parts: list[Part] = []
    searched = 0
    for segment in segments:
        if segment.shown == CONTINUED and parts:
            parts.append(parts[-1]._replace(text=CONTINUED))
            continue
        at = text.find(segment.shown, searched)
        at = at if at >= 0 else max(text.find(segment.shown), 0)
        searched = min(at + len(segment.shown), len(text))
        parts.append(Part("sound", segment.shown, start + at, start + searched))
    return parts


def _before_composing(parts: list[Part], form: str) -> list[Part]:
    """The parts, with their places in the caller's text and not in its composed form, which was read."""
    places = []  # for each composed character, where the run that it was composed from starts and ends
    start, composed = 0, ""
    for at, character in enumerate(form):
        joined = unicodedata.normalize("NFC", composed + character)
        alone = unicodedata.normalize("NFC", character)
        if composed and not unicodedata.combining(alone[0]) and joined == composed + alone:
            places += [(start, at)] * len(composed)
            start, joined = at, alone
        composed = joined
    places += [(start, len(form))] * len(composed)
    return [part._replace(start=places[part.start][0], end=places[part.end - 1][1]) for part in parts]
