"""Words as the tokens that an alignment shows: the caller's own segments, tones and boundaries."""

import re
import unicodedata
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Bools, Ints, numbered, offsets_of, spans
from wordkin.core.errors import LimitExceeded, check_limit
from wordkin.core.lazy import lazy
from wordkin.core.words.anatomy import Part, Role, dissect
from wordkin.core.words.encoding import Words
from wordkin.core.words.letters import CONTINUED, Segment
from wordkin.core.words.notations import READY_MADE, SPELLED, Reader
from wordkin.core.words.sounds import Sound
from wordkin.core.work import Work
from wordkin.v1 import limits

GAP, MORPHEME_BOUNDARY, WORD_BOUNDARY = "-", "+", "_"
_AS_BOUNDARY = {GAP: WORD_BOUNDARY, " ": WORD_BOUNDARY}  # in an alignment, these would be misread
_PADDED_BOUNDARY = re.compile(r"\s*\+\s*")
_NO_SOUND = Sound()
_WORDS_AT_ONCE = 256
_TOKEN_BYTES, _KIND_BYTES = 120, 600  # of memory


class Token(NamedTuple):
    """A caller's segment stays whole, as does a letter with several sounds; its first sound stands for it."""

    key: str  # equal for the same letter, however it is written; it holds no space
    role: Role
    sound: Sound
    spelled: bool
    text: str  # as the caller wrote it
    label: str  # the same, without stress marks and other silent text around it
    sounds: int = 0  # how many symbols it is in the encoded word


@dataclass(frozen=True, eq=False)
class Tokens:
    """Word `w` is `symbols[offsets[w]:offsets[w + 1]]`. A symbol indexes the sorted `alphabet`."""

    symbols: Ints
    offsets: Ints
    alphabet: list[Token]

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @lazy
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    @lazy
    def owners(self) -> Ints:
        """The word of each token."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @lazy
    def keys(self) -> list[str]:
        """The distinct keys, in order."""
        return list(dict.fromkeys(token.key for token in self.alphabet))

    @lazy
    def letters(self) -> Ints:
        """For each token, the place of its key among the `keys`."""
        return numbered(token.key for token in self.alphabet)[self.symbols]

    def with_role(self, role: Role) -> Bools:
        return np.array([token.role == role for token in self.alphabet])[self.symbols]

    def word(self, index: int) -> list[Token]:
        own = self.symbols[self.offsets[index] : self.offsets[index + 1]]
        return [self.alphabet[symbol] for symbol in own.tolist()]

    def places(self, words: Ints) -> Ints:
        """Where the tokens of some words are."""
        return spans(self.offsets[words], self.lengths[words])

    def take(self, words: Ints) -> "Tokens":
        return replace(
            self, symbols=self.symbols[self.places(words)], offsets=offsets_of(self.lengths[words])
        )


class _Numbers(dict[Token, int]):
    """Numbers tokens as they come. A word whose letters each stood for one sound before is not dissected."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self._segments = segments
        self._letters: defaultdict[Reader, dict[tuple[str, int], int]] = defaultdict(dict)

    def of(self, form: str, symbols: list[int], reader: Reader) -> list[int]:
        letters = self._letters[reader]
        if len(form) == len(symbols):
            with suppress(KeyError):
                return [letters[letter] for letter in zip(form, symbols, strict=True)]
        tokens = _tokens(form, reader, map(self._segments.__getitem__, symbols))
        numbers = [self.setdefault(token, len(self)) for token in tokens]
        if [(token.text, token.sounds) for token in tokens] == [(letter, 1) for letter in form]:
            letters.update(zip(zip(form, symbols, strict=True), numbers, strict=True))
        return numbers


def tokenize(words: Words, readers: Sequence[Reader], languages: Ints, work: Work) -> Tokens:
    """The tokens of some words, each of which was encoded by the reader of its language."""
    numbers = _Numbers(words.alphabet)
    known: dict[tuple[str, Reader], list[int]] = {}
    rows, count = [], 0
    for row, language in enumerate(work.each(languages.tolist(), _WORDS_AT_ONCE)):
        form, reader = entry = words.forms[row], readers[language]
        if entry not in known:
            known[entry] = numbers.of(form, words.word(row).tolist(), reader)
        rows.append(known[entry])
        count += len(rows[-1])
        if len(rows[-1]) > limits.WORD_SEGMENTS:
            reason = f"is over the limit of {limits.WORD_SEGMENTS} segments, with its tones and boundaries"
            raise LimitExceeded("words", reason, [row])
        if row % _WORDS_AT_ONCE == 0:
            check_limit("words", len(numbers), limits.SYMBOLS, "distinct symbols")
            work.reserve("the segments", _TOKEN_BYTES * count + _KIND_BYTES * len(numbers))
    alphabet = sorted(numbers)
    ranks = np.argsort([numbers[token] for token in alphabet])
    symbols = np.fromiter(chain.from_iterable(work.each(rows)), np.int64, count)
    return Tokens(ranks[symbols], offsets_of(np.array(list(map(len, rows)))), alphabet)


def _tokens(form: str, reader: Reader, segments: Iterator[Segment]) -> list[Token]:
    parts, spelled = dissect(form, reader).parts, form.startswith(SPELLED) or reader.notation == "spelling"
    if (form := form.removeprefix(SPELLED)).startswith(READY_MADE):
        return _of_segments(form.split(READY_MADE)[1:], parts, segments, spelled)
    if reader.has_profile:
        parts = _as_written(parts, form)
    if MORPHEME_BOUNDARY in form:
        parts = _without_padding(parts, form)
    return _of_text(parts, segments, spelled)


def token_of(text: str, role: Role, sounds: Sequence[Segment], spelled: bool) -> Token:
    text = _AS_BOUNDARY.get(text, text)
    if sounds:
        return Token(
            "".join(one.key for one in sounds), "sound", sounds[0].sound, spelled, text, text, len(sounds)
        )
    return Token(unicodedata.normalize("NFC", sound_of(text)), role, _NO_SOUND, False, text, text)


def sound_of(segment: str) -> str:
    """Lexibank writes "spelling/sound"."""
    return segment.rpartition("/")[2] or segment


def _of_segments(
    texts: list[str], parts: list[Part], segments: Iterator[Segment], spelled: bool
) -> list[Token]:
    sounds: list[list[Segment]] = [[] for _ in texts]
    roles: list[Role] = ["silent"] * len(texts)
    for part in parts:
        roles[part.start] = part.role
        if part.role == "sound":
            sounds[part.start].append(next(segments))
    return [token_of(*own, spelled) for own in zip(texts, roles, sounds, strict=True) if own[0]]


def _of_text(parts: list[Part], segments: Iterator[Segment], spelled: bool) -> list[Token]:
    """Silent text, such as a stress mark, goes with the token after it, but never with a boundary."""
    tokens: list[Token] = []
    silent = ""
    for part in parts:
        sounds = [next(segments)] if part.role == "sound" else []
        if part.role == "silent":
            silent += "".join(part.text.split())
        elif sounds and part.text == CONTINUED and tokens:
            tokens[-1] = tokens[-1]._replace(key=tokens[-1].key + sounds[0].key, sounds=tokens[-1].sounds + 1)
        else:
            token = token_of(part.text, part.role, sounds, spelled)
            if silent and part.role == "boundary":
                _end_with(tokens, silent)
                silent = ""
            shown = silent + token.text.replace(" ", WORD_BOUNDARY)
            tokens.append(token if shown == token.text else token._replace(text=shown))
            silent = ""
    if silent:
        _end_with(tokens, silent)
    return tokens


def _end_with(tokens: list[Token], silent: str) -> None:
    if tokens and tokens[-1].role != "boundary":
        tokens[-1] = tokens[-1]._replace(text=tokens[-1].text + silent)
    else:
        tokens.append(token_of(silent, "silent", (), False))


def _as_written(parts: list[Part], form: str) -> list[Part]:
    """The parts that a profile gave, in the caller's text. What it dropped is silent, and it makes no `+`."""
    uses = Counter(at for part in parts for at in range(part.start, part.end))
    dropped = deque(
        Part("boundary" if letter == MORPHEME_BOUNDARY else "silent", letter, at, at + 1)
        for at, letter in enumerate(form)
        if not uses[at]
    )
    written = []
    for part in parts:
        while dropped and dropped[0].start < part.start:
            written.append(dropped.popleft())
        if part.role != "sound" and uses[part.start] == 1:
            part = part._replace(text=form[part.start : part.end])
        elif part.role == "boundary":
            part = part._replace(text=WORD_BOUNDARY)
        written.append(part)
    return [*written, *dropped]


def _without_padding(parts: list[Part], form: str) -> list[Part]:
    """Spaces around a `+` are no further boundaries."""
    padded = {at for match in _PADDED_BOUNDARY.finditer(form) for at in range(*match.span())}
    return [
        part for part in parts if part.role == "sound" or not (part.text.isspace() and part.start in padded)
    ]
