"""One word as the caller wrote it: where each segment stands, and the tones and boundaries between them.

Scoring needs none of this, so it is worked out for a word when a result is to show it.
"""

import unicodedata
from typing import Literal, NamedTuple

from wordkin.core.words.letters import CONTINUED, STRESS, TONE_MARKS, TONES, Segments
from wordkin.core.words.notations import MARKERS, READY_MADE, SPELLED, Reader

Role = Literal["sound", "tone", "boundary", "silent"]

_MORPHEME_BOUNDARIES = frozenset("+-‐‑_=# ")
_TONE_SIGNS = frozenset(TONES + "0123456789") - frozenset(STRESS)
# On a segment. In spelling an accent may be anything, but Thai and Lao have marks for tone alone.
_TONES_ON_LETTERS = frozenset("\u0e48\u0e49\u0e4a\u0e4b\u0ec8\u0ec9\u0eca\u0ecb") | frozenset(
    TONES
) - frozenset(STRESS)
_TONES_ON_SOUNDS = _TONES_ON_LETTERS | frozenset(TONE_MARKS)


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
    tone_signs: frozenset[str]  # that a segment may carry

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
                tones.append(
                    "".join(
                        sign for sign in unicodedata.normalize("NFD", part.text) if sign in self.tone_signs
                    )
                )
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
    signs = _TONES_ON_SOUNDS if reader.notation == "ipa" else _TONES_ON_LETTERS
    if form.startswith(READY_MADE):
        return Anatomy(_of_segments(form, reader), signs)
    parts = _with_whole_tones(_of_text(form, reader))
    return Anatomy(parts if unicodedata.is_normalized("NFC", form) else _before_composing(parts, form), signs)


def _role_of_silence(text: str) -> Role:
    sound = text.rpartition("/")[2] or text  # Lexibank writes "spelling/sound"
    if _MORPHEME_BOUNDARIES.issuperset(sound):
        return "boundary"
    return "tone" if _TONE_SIGNS.issuperset(sound.replace("-", "")) else "silent"


def _unsounded(piece: str, segments: Segments, reader: Reader, start: int, end: int) -> list[Part]:
    """What a piece has beside its segments: the tones and boundaries of a profile's rule, or else itself."""
    text = piece.strip(MARKERS)
    if (rule := reader.rule_for(piece)) is not None:
        parts = [Part(_role_of_silence(token), token, start, end) for token in rule.split()]
        return [part for part in parts if part.role != "silent"]
    return [Part(_role_of_silence(text), text, start, end)] if text and not segments else []


def _of_segments(form: str, reader: Reader) -> list[Part]:
    parts = []
    for at, piece in enumerate(reader.pieces(form)):
        segments = reader.read(piece)
        parts += [Part("sound", segment.shown, at, at + 1) for segment in segments]
        if not segments or reader.has_profile:
            parts += _unsounded(piece, segments, reader, at, at + 1)
    return parts


def _of_text(form: str, reader: Reader) -> list[Part]:
    parts: list[Part] = []
    start = 0
    for piece in reader.pieces(form):
        text, segments = piece.strip(MARKERS), reader.read(piece)
        end = start + len(text)
        if len(segments) == 1 and segments[0].shown == text:
            parts.append(Part("sound", text, start, end))
        else:
            parts += _of_piece(text, segments, start)
        if not segments or reader.has_profile:
            parts += _unsounded(piece, segments, reader, start, end)
        start = end
    return parts


def _with_whole_tones(parts: list[Part]) -> list[Part]:
    """The parts, with the signs of one tone joined, as are two tones with the hyphen of sandhi between."""
    joined: list[Part] = []
    for part in parts:
        if part.role == "tone":
            if len(joined) > 1 and joined[-1].text == "-" and joined[-2].role == "tone":
                part = part._replace(text=joined.pop().text + part.text)
            if joined and joined[-1].role == "tone":
                first = joined.pop()
                part = part._replace(text=first.text + part.text, start=first.start)
        joined.append(part)
    return joined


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
