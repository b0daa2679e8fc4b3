"""Cutting text into pieces, in each notation and under an orthography profile."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Literal

from wordkin.core.lazy import lazy
from wordkin.core.words import letters
from wordkin.core.words.graphemes import Graphemes
from wordkin.core.words.letters import APOSTROPHES, CONTINUED, LENGTH_SIGNS, POINTS, TIES, Segment, Segments
from wordkin.core.words.sounds import HIGH_VOWEL

Notation = Literal["spelling", "ipa", "asjp", "symbols"]
Profile = tuple[tuple[str, str], ...]

# Lone surrogates are not valid text, so no word can hold these marks.
WORD_END = "\ud800"
READY_MADE = "\ud801"
_WHOLE = "\ud802"
SPELLED = "\ud803"
MARKERS = WORD_END + READY_MADE + _WHOLE + SPELLED
_NO_SOUND = ("-", "∅")  # as one side of a rule
_ANY = r"[^\ud800\ud801]"

# The vowel signs of Indic scripts are letters to us; their other marks are not.
_MARKS = (
    r"\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u02b0-\u02b9\u02c0\u02c1\u02d0\u02d1\u02de\u02e0-\u02e4"
    rf"\u1d2c-\u1d61\u1d9b-\u1dbfⁿ\u0483-\u0489{POINTS}\u3099-\u309cｰﾞﾟ\ufe00-\ufe0f"
    rf"\u093c\u094d\u09bc\u09cd\u0a3c\u0a4d\u0abc\u0acd\u0b3c\u0b4d\u0bcd\u0c4d\u0ccd\u0d4d\u0dca\u0e47-\u0e4c\u0ec8-\u0ecc"
    rf"\u1039\u103a\u17d2ー′{APOSTROPHES}{LENGTH_SIGNS}"
)
# A raised nasal belongs to the stop or fricative after it, if there is one, and else to the sound before.
_PRENASAL = "[ⁿᵐᵑᶮᶬᶯᶰ]"
_OBSTRUENT = "[pbtdʈɖcɟkgɡqɢɓɗfvθðszʃʒʂʐɕʑxɣʧʤʦʣčǰjrʙʘǀǃǂǁ]"
_MARK = rf"(?:(?!{_PRENASAL}{_OBSTRUENT})[{_MARKS}])"
# Thai, Lao and their kin write some vowels before the consonants that they follow in speech.
_EARLY_VOWEL = r"[\u0e40-\u0e44\u0ec0-\u0ec4\u19b5-\u19b7\u19ba\uaab5\uaab6\uaab9\uaabb\uaabc]"
_CLUSTER = r"(?:[กขคปพบฟ][รล]|[กขค]ว|[ตทด]ร|ผล|ห[งญนมยรลว]|ຫ[ງຍນມຣລວ]|[ກຂຄ]ວ)"
# At the end of a word the second consonant closes the syllable, unless the vowel is ai, which takes none.
_OPEN_CLUSTER = rf"(?:(?<=[ไใໄໃ]){_CLUSTER}|{_CLUSTER}(?=[\u0e01-\u0ecd]))"
_ONSET = rf"(?:{_OPEN_CLUSTER}|[\u0e01-\u0e2e\u0e81-\u0eae\u0edc\u0edd\u1980-\u19ab\uaa80-\uaaaf]){_MARK}*"
_EARLY_SYLLABLE = re.compile(_EARLY_VOWEL + ".", re.DOTALL)
_LETTER = r"[^\W\d_²³¹⁰⁴-⁹₀-₉]"
_MARKED = rf"{_LETTER}(?:[{TIES}]{_LETTER}|{_MARK})+"
_AFFRICATE = rf"(?:[tTʈ]ː?[ʃɕʂ]|[dDɖ]ː?[ʒʑʐ]){_MARK}*"
_NO_LETTER = re.compile(rf"\ud800((?:(?!{_LETTER}|\ud803){_ANY})+)(?=\ud800)")
_SYNONYM_SIGNS = ",;/，；、،؛"
_SYNONYMS = re.compile(rf"{_LETTER}(?:(?!{_LETTER}).){{0,8}}[{_SYNONYM_SIGNS}]\s*{_LETTER}")
# Pieces of more than one character. Every other character is a piece by itself.
_LONG_PIECES: dict[Notation, str] = {
    "spelling": rf"{_EARLY_VOWEL}{_ONSET}|{_PRENASAL}(?={_OBSTRUENT})(?:{_AFFRICATE}|{_MARKED}|.)"
    rf"|{_AFFRICATE}|{_MARKED}",
    "ipa": rf"\d\d+|{_PRENASAL}?(?:{_AFFRICATE}|(?:tː?s|dː?z){_MARK}*|{_MARKED})|{_PRENASAL}{_LETTER}",
    "asjp": r'(?:[\w!]["*]*){3}\$["*]*|(?:[\w!]["*]*){2}~["*]*|[\w!]["*]+',
    "symbols": rf"{_ANY}[\u0300-\u036f]+",
}
# Text in which no longer piece can start. Passing over it in one step makes spelling ten times as quick.
_SIGNAL = rf"{_MARKS}{_EARLY_VOWEL[1:-1]}ʃɕʂʒʑʐ\ud801-\ud803"
_PLAIN_SPELLING = rf"[^{_SIGNAL}]+(?![{_SIGNAL}])"
_MARKED_PIECE = rf"\ud803[^\ud800]*|[\ud801\ud802]{_ANY}*"
# Readings outlast their calls, so only short pieces are kept, and fewer for each of the callers' profiles.
_LONGEST_KEPT, _PIECES_KEPT, _PROFILE_PIECES_KEPT, _READERS_KEPT = 8, 1 << 14, 1 << 9, 16
_READERS = {
    "spelling": letters.read_spelling,
    "ipa": letters.read_ipa,
    "asjp": letters.read_asjp,
    "symbols": letters.read_symbol,
}


class Reader:
    """Reads the words of one language."""

    def __init__(self, notation: Notation, profile: Profile = ()) -> None:
        self.notation = notation
        self._profile = {unicodedata.normalize("NFC", key): ipa for key, ipa in profile}
        self.has_profile = bool(profile)
        # In spelling a rule also serves the other case, unless that has a rule of its own.
        capitals_first = sorted(self._profile, key=str.islower) if notation == "spelling" else []
        self._any_case = {key.lower(): self._profile[key] for key in capitals_first}
        # Of the graphemes that match at one place, the longest in the exact case wins; then in any case.
        self._exact = Graphemes(self._profile, WORD_END)
        self._folded = Graphemes(self._profile if self._any_case else (), WORD_END, str.lower)
        # Without a profile, a match is a run of plain characters, and then a marked word or a long piece.
        longer = f"{_MARKED_PIECE}|{_LONG_PIECES[notation]}"
        step = f"(?>{_PLAIN_SPELLING}|.)" if notation == "spelling" else "."
        self._pattern = re.compile(longer if profile else rf"({step}*?)({longer}|\Z)", re.DOTALL)
        self._recall = lru_cache(_PROFILE_PIECES_KEPT if profile else _PIECES_KEPT)(self._read)

    def read(self, piece: str) -> Segments:
        return self._recall(piece) if len(piece) <= _LONGEST_KEPT else self._read(piece)

    def split(self, text: str) -> list[str]:
        """Runs of one-character pieces, each followed by a longer piece, which may be empty.

        A longer piece carries the word ends beside it where they decide its reading.
        """
        if self.notation == "spelling":
            text = _NO_LETTER.sub(lambda word: WORD_END + _WHOLE + word[1], text)
        text = unicodedata.normalize("NFC", text)
        if self._profile:
            return self._split_by_profile(text)
        return list(chain.from_iterable(self._pattern.findall(text)))

    def _split_by_profile(self, text: str) -> list[str]:
        parts, simple = [], self._exact.simple
        run = at = 0  # where the present run starts, and how far it has come
        while at < len(text):
            if text[at] in simple:
                end = at + 1
            elif text[at] == WORD_END or not (end := self._end_of_piece(text, at)):
                at += 1
                continue
            first = at - 1 if text[at - 1] == WORD_END else at
            last = end + 1 if text[end] == WORD_END else end
            parts += [text[run:at], text[first:last]]
            run = at = end
        return [*parts, text[run:], ""]

    def _end_of_piece(self, text: str, at: int) -> int:
        """Where the grapheme or the longer piece that starts here ends, or 0."""
        if end := self._exact.end(text, at) or self._folded.end(text, at):
            return end
        longer = self._pattern.match(text, at)
        return longer.end() if longer else 0

    def pieces(self, word: str) -> list[str]:
        """One word, cut into what `read` takes."""
        parts = self.split(WORD_END + word + WORD_END)
        pieces = (piece for at, part in enumerate(parts) for piece in ([part] if at % 2 else part))
        return [piece for piece in pieces if piece and piece != WORD_END]

    def segments(self, word: str) -> list[Segment]:
        """One word's segments, in the caller's own letters."""
        return [segment for piece in self.pieces(word) for segment in self.read(piece)]

    @lazy
    def for_spelling(self) -> "Reader":
        """The reader of this language's words that are marked as spelled."""
        return reader("spelling", tuple(self._profile.items()))

    def key(self, label: str) -> str:
        """The key of one side of a rule. Spaces part segments, and square brackets hold a key as it is."""
        parts, keys = label.split(" "), []
        for part in parts if label not in _NO_SOUND else ():
            whole = len(parts) > 1 or self.notation == "symbols" or (len(part) == 1 and not part.isalpha())
            if len(part) > 2 and part[0] + part[-1] == "[]":
                keys.append(part[1:-1])
            else:
                keys += [segment.key for segment in self.segments(ready_made(part) if whole else part)]
        return " ".join(keys)

    def label(self, key: str, *choices: str) -> str:
        """The first choice that reads back as this key, or failing that the key in square brackets."""
        exact = " ".join(f"[{part}]" for part in key.split(" "))
        return next((choice for choice in choices if self.key(choice) == key), exact)

    def join(self, labels: list[str]) -> str:
        """Write several segments together, or with spaces where they would otherwise be misread."""
        together = [] if any(label.startswith("[") for label in labels) else ["".join(labels)]
        return self.label(" ".join(map(self.key, labels)), *together, " ".join(labels))

    def rule_for(self, piece: str) -> str | None:
        """The profile's sounds for a piece: by a rule in its exact case first, then by the most anchors."""
        start = "^" if piece.startswith(WORD_END) else ""
        end = "$" if piece.endswith(WORD_END) else ""
        text = piece.strip(WORD_END).removeprefix(READY_MADE)
        graphemes = start + text + end, start + text, text + end, text
        rules = [*map(self._profile.get, graphemes), *(self._any_case.get(one.lower()) for one in graphemes)]
        return next((rule for rule in rules if rule is not None), None)

    def _read(self, piece: str) -> Segments:
        if _WHOLE in piece:
            return letters.read_whole(piece.strip(WORD_END + _WHOLE))
        ipa, piece = self.rule_for(piece), piece.strip(WORD_END)
        if piece.startswith(SPELLED):
            return tuple(self.for_spelling.segments(piece.removeprefix(SPELLED)))
        if not (text := piece.removeprefix(READY_MADE)):
            return ()
        if ipa is not None:
            sounds = reader("ipa").segments(ready_made(ipa))
            return tuple(one._replace(shown=CONTINUED if at else text) for at, one in enumerate(sounds))
        if self.notation == "spelling" and _EARLY_SYLLABLE.match(text):
            return (*self.segments(text[1:]), *self.read(text[0]))
        if text != piece and self.notation != "symbols":
            return self._read_ready_made(text)
        return _READERS[self.notation](text)

    def _read_ready_made(self, text: str) -> Segments:
        sound = text.rpartition("/")[2].strip()  # Lexibank writes "spelling/sound"
        parts = self.segments(sound) if self.notation == "ipa" else []
        if len(parts) == 2 and parts[0].sound.manner > HIGH_VOWEL >= parts[1].sound.manner:
            return tuple(parts)  # kw is two sounds; the IPA writes the single one as kʷ
        found = _READERS[self.notation](sound) if sound else ()
        return (found[0]._replace(shown=text),) if len(found) == 1 else found


def ready_made(segments: str) -> str:
    """Mark space-separated segments, so that each stays whole."""
    return READY_MADE + segments.replace(" ", READY_MADE)


def spelled(word: str) -> str:
    """Mark a word, so that it is read as spelling in any notation."""
    return SPELLED + word


def unmarked(form: str) -> str:
    """A word as the caller sent it."""
    return form.removeprefix(SPELLED).removeprefix(READY_MADE).replace(READY_MADE, " ")


def first_with_synonyms(forms: Sequence[str]) -> str | None:
    """The first text that has a comma or the like between its letters. Ready-made segments may."""
    text = "".join(forms)
    if not any(sign in text for sign in _SYNONYM_SIGNS):
        return None
    return next((unmarked(form) for form in forms if READY_MADE not in form and _SYNONYMS.search(form)), None)


reader = lru_cache(maxsize=_READERS_KEPT)(Reader)
