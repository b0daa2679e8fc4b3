"""What a model keeps of a corpus, to judge pairs of sentences. Long columns are bytes, little-endian."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from wordkin.core.arrays import Floats, Ints

LETTER_SLOTS = 1 << 19  # that runs of letters are hashed into
_MOST_COUNT = 1e12

Share = Annotated[float, Meta(gt=0, lt=1)]
Positive = Annotated[float, Meta(ge=1e-6, le=1e6)]


def packed_counts(counts: Floats) -> bytes:
    return counts.astype("<f4").tobytes()


def packed_numbers(numbers: Ints) -> bytes:
    return numbers.astype("<u4").tobytes()


def counts_in(column: bytes) -> Floats:
    return np.frombuffer(column, "<f4").astype(np.float32)


def numbers_in(column: bytes) -> Ints:
    return np.frombuffer(column, "<u4").astype(np.int64)


def _check_counts(column: bytes, length: int) -> None:
    counts = counts_in(column)
    if len(counts) != length or not ((counts >= 0) & (counts <= _MOST_COUNT)).all():
        raise ValueError("a column of counts is not valid")


def _check_numbers(column: bytes, length: int, end: int) -> None:
    numbers = numbers_in(column)
    if len(numbers) != length or (numbers >= end).any():
        raise ValueError("a column of numbers is not valid")


class UsualFit(Struct, frozen=True):
    """How well the lines of a language fit its spelling."""

    typical: Annotated[float, Meta(ge=-1e3, le=1e3)]  # in nats for each letter
    spread: Positive  # of that, between long lines
    short_line: Positive  # the letters of a line whose fit has twice that variance


class RunCounts(Struct, frozen=True, dict=True):
    """The counts of runs of up to four letters, by their hashes."""

    slots: bytes
    counts: bytes

    def __post_init__(self) -> None:
        _check_counts(self.counts, size := len(numbers_in(self.slots)))
        _check_numbers(self.slots, size, LETTER_SLOTS)


class Spelling(Struct, frozen=True):
    """How the words of one side look."""

    own: RunCounts
    outsiders: RunCounts  # of its lines in other languages
    usual: UsualFit
    scripts: dict[str, Annotated[float, Meta(ge=0, le=1)]]  # the share of each


class Stems(Struct, frozen=True):
    text: str  # with a line feed after each
    counts: bytes  # for each, its tokens and how many of them were linked

    def __post_init__(self) -> None:
        _check_counts(self.counts, 2 * len(self))

    def __len__(self) -> int:
        return self.text.count("\n")


class WordLinks(Struct, frozen=True):
    """How often each two stems translated each other."""

    source: Stems
    target: Stems
    sources: bytes
    targets: bytes
    counts: bytes

    def __post_init__(self) -> None:
        _check_counts(self.counts, size := len(numbers_in(self.sources)))
        _check_numbers(self.sources, size, len(self.source))
        _check_numbers(self.targets, size, len(self.target))


class Habits(Struct, frozen=True):
    """What the good pairs of a corpus are like, beside their words."""

    ratio: Positive  # of the target's length to the source's
    variance: Positive  # of a translation's length, for each character
    stops: tuple[
        Share, Share, Share, Share
    ]  # of the pairs that end in no stop, the target's, the source's, both
    copied: Annotated[float, Meta(ge=0, le=1)]  # the usual share of letters in words that both sides have
    shares: tuple[Share, Share, Share, Share]  # of good, unrelated, partial and foreign pairs
    agreement: Annotated[float, Meta(ge=0, le=1e3)]  # the evidence of the words, for each token of a side


class ParallelText(Struct, frozen=True, dict=True):
    source: Spelling
    target: Spelling
    links: WordLinks
    habits: Habits
