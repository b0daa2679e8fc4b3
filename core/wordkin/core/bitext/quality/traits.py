"""What the judge sees of a word, and of a pair of sentences before it knows their languages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from zlib import crc32

import numpy as np
import regex

from wordkin.core.arrays import KEY_BITS, Bools, Floats, Ints, mixed, offsets_of, sums
from wordkin.core.bitext.cognates import sounding_words
from wordkin.core.bitext.tokens import Lines, exact_keys, is_broken
from wordkin.core.kernels.word_links import CONSONANT_BITS, find_shared
from wordkin.core.lazy import lazy
from wordkin.core.words.notations import Reader
from wordkin.core.words.sounds import AFFRICATE, DENTAL, HIGH_VOWEL, PALATAL, Sound
from wordkin.core.work import Work

STEM_LETTERS = 4  # inflected forms share their counts through their first letters
FEWEST_CONSONANTS, MOST_CONSONANTS = 3, 4
_LONGEST_NUMBER = 12
_HAN = regex.compile(r"\p{Han}")
_STOP = regex.compile(r"[\p{Sentence_Terminal}\p{Quotation_Mark}\p{Pe}:;…]")
_NONE, _LIQUID, _M, _N, _LABIAL, _DENTAL, _SIBILANT, _BACK = range(8)
_UVULAR = 0.5
_WORD_BYTES = 300  # of memory


@dataclass(frozen=True, eq=False)
class Traits:
    """Columns about the distinct tokens of one language."""

    words: Sequence[str]
    stems: list[str]
    sizes: Ints
    digests: Ints
    spellings: Ints  # as `Tokens` in the kernel has them
    consonants: Ints
    is_word: Bools
    is_number: Bools
    is_stop: Bools
    is_broken: Bools

    @classmethod
    def of(cls, words: Sequence[str], reader: Reader, field: str, work: Work) -> "Traits":
        work.reserve(f"the words of the {field}", _WORD_BYTES * len(words))

        def flags(test: Callable[[str], object]) -> Bools:
            return np.array([bool(test(word)) for word in work.each(words)], bool)

        return cls(
            words,
            list(map(_stem, work.each(words))),
            np.fromiter(map(len, words), np.int64, len(words)),
            _digests(words, work),
            _digests([key or "" for key in exact_keys(work.each(words))], work),
            _consonants(words, reader, field, work),
            flags(lambda word: any(map(str.isalpha, word))),
            flags(lambda word: word[0].isdigit()),
            flags(lambda word: not word[-1].isalnum() and _STOP.match(word[-1])),
            flags(is_broken),
        )

    @lazy
    def is_mark(self) -> Bools:
        return ~(self.is_word | self.is_number)


def _stem(word: str) -> str:
    if word[0].isdigit():
        return word[:_LONGEST_NUMBER]
    return word[0] if not word.isascii() and _HAN.match(word) else word[:STEM_LETTERS]


def _digests(texts: Sequence[str], work: Work) -> Ints:
    return np.fromiter(map(crc32, map(str.encode, work.each(texts))), np.int64, len(texts))


def _consonant_class(sound: Sound) -> int:
    """Classes so broad that most names and loans keep theirs in any script."""
    if sound.opaque or sound.manner <= HIGH_VOWEL or sound.place < _UVULAR:
        return _NONE
    if sound.nasal == 1:
        return _M if sound.place > DENTAL else _N
    if sound.lateral or (sound.retroflex and sound.manner < 0.7):
        return _LIQUID
    if sound.place > DENTAL:
        return _LABIAL
    if sound.place < PALATAL:
        return _BACK
    return _DENTAL if sound.manner > AFFRICATE or sound.place == DENTAL else _SIBILANT


def _consonants(tokens: Sequence[str], reader: Reader, field: str, work: Work) -> Ints:
    """For each token the classes of its first consonants as one number. A class counts once in a row."""
    words, places = sounding_words(tokens, reader, 2, field, work)
    classes = np.array([_consonant_class(segment.sound) for segment in words.alphabet], np.int64)
    classes, owners = classes[words.symbols], np.repeat(np.arange(len(words)), words.lengths)
    classes, owners = classes[classes > _NONE], owners[classes > _NONE]
    new = (np.diff(classes, prepend=_NONE) != 0) | (np.diff(owners, prepend=-1) != 0)
    classes, owners = classes[new], owners[new]
    counts = np.bincount(owners, minlength=len(words) + 1)  # the last is for tokens with no sounds
    later = MOST_CONSONANTS - 1 - (np.arange(len(owners)) - offsets_of(counts)[owners])
    digits = np.where(later >= 0, classes << CONSONANT_BITS * np.maximum(later, 0), 0)
    keys = np.bincount(owners, digits, len(counts)).astype(np.int64)
    return np.where(counts >= FEWEST_CONSONANTS, keys, 0)[places]


@dataclass(frozen=True, eq=False)
class Sentences:
    """Lines of one language."""

    lines: Lines
    traits: Traits

    def take(self, rows: Ints) -> "Sentences":
        return Sentences(self.lines.take(rows), self.traits)

    def totals(self, by_word: Ints | Floats | Bools, among: Bools | None = None) -> Floats:
        """For each line, the sum of something over its tokens, or over those of them that are `among`."""
        values = by_word[self.lines.tokens]
        return sums(self.owners, values if among is None else values * among, self.lines.size)

    @lazy
    def owners(self) -> Ints:
        """The line of each token."""
        return np.repeat(np.arange(self.lines.size), self.lines.lengths)

    @lazy
    def digests(self) -> Ints:
        """A number for each line that looks random, and depends on its tokens alone."""
        places = np.arange(len(self.owners)) - self.lines.offsets[self.owners]
        return self.digests_of(places.astype(np.uint64) << np.uint64(KEY_BITS), True)

    def digests_of(self, salt: Ints, among: Bools | bool) -> Ints:
        """The same for some of the tokens, each with a number of its own."""
        by_token = mixed(salt, self.traits.digests[self.lines.tokens].astype(np.uint64)) * among
        return np.diff(np.append(np.uint64(0), by_token.cumsum())[self.lines.offsets])

    @lazy
    def stopped(self) -> Bools:
        """Whether each line ends as a sentence does."""
        last = np.append(self.traits.is_stop[self.lines.tokens], False)[self.lines.offsets[1:] - 1]
        stopped: Bools = last & (self.lines.lengths > 0)
        return stopped


@dataclass(frozen=True, eq=False)
class SentencePairs:
    source: Sentences
    target: Sentences

    @property
    def sides(self) -> tuple[Sentences, Sentences]:
        return self.source, self.target

    @property
    def size(self) -> int:
        return self.source.lines.size

    def take(self, rows: Ints) -> "SentencePairs":
        return SentencePairs(self.source.take(rows), self.target.take(rows))

    def part(self, rows: slice) -> "SentencePairs":
        return self.take(np.arange(rows.start, rows.stop))

    @lazy
    def digests(self) -> Ints:
        return mixed(self.source.digests, self.target.digests)

    @lazy
    def shared(self) -> tuple[Bools, Bools]:
        """For each token of each side, whether the other side has it too, as with names and code."""
        x, y = ((side.traits.digests[side.lines.tokens], side.lines.offsets) for side in self.sides)
        return find_shared(*x, *y), find_shared(*y, *x)

    @lazy
    def measures(self) -> tuple["Measures", "Measures"]:
        x, y = (
            Measures(
                side.totals(side.traits.sizes),
                side.totals(side.traits.sizes, shared),
                side.totals(side.traits.sizes * side.traits.is_word),
                side.totals(side.traits.sizes * side.traits.is_word, shared),
            )
            for side, shared in zip(self.sides, self.shared, strict=True)
        )
        return x, y

    @lazy
    def copied(self) -> Floats:
        """The share of the letters that are in words of both sides: 1 for a copy, and if there are none."""
        x, y = (1 - (one.letters - one.shared_letters) / np.maximum(one.letters, 1) for one in self.measures)
        copied: Floats = np.minimum(x, y)
        return copied

    @lazy
    def empty(self) -> Bools:
        """Whether a side has no word."""
        return np.minimum(self.measures[0].letters, self.measures[1].letters) < 1

    @lazy
    def broken(self) -> Bools:
        """Whether a side has what is left of bytes that were not text."""
        x, y = (side.totals(side.traits.is_broken) for side in self.sides)
        return x + y > 0


class Measures(NamedTuple):
    """The characters of each line of one side."""

    characters: Floats
    shared_characters: Floats  # in tokens that the other side has too
    letters: Floats
    shared_letters: Floats
