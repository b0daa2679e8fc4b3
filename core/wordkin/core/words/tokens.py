"""Running text as arrays of token numbers."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np
import regex

from wordkin.core.arrays import Bools, Ints, offsets_of
from wordkin.core.words.encoding import take

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
# Marks and joiners stay with their letters, and letters part from digits.
_TOKEN = regex.compile(
    rf"((?:[{_UNSPACED}&&\p{{L}}]\p{{M}}*)+)|([[\p{{L}}\p{{M}}\u200c\u200d]--{_UNSPACED}]+|\p{{N}}+|[^\p{{Cf}}])",
    regex.V1,
)
_CHARACTER = regex.compile(r".\p{M}*")
_FIRST_UNSPACED = "\u0e00"


class Lines(NamedTuple):
    """Line `n` is `tokens[offsets[n]:offsets[n + 1]]`."""

    tokens: Ints
    offsets: Ints

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    def only(self, words: Bools) -> "Lines":
        """The same lines, with the tokens of these words alone."""
        kept = words[self.tokens]
        return Lines(self.tokens[kept], offsets_of(kept.astype(np.int64))[self.offsets])


def tokenize(chunk: str) -> list[str]:
    """The tokens of text without spaces. Scripts that use no spaces give overlapping pairs of characters."""
    if chunk.isalpha() and max(chunk) < _FIRST_UNSPACED:
        return [chunk]
    tokens: list[str] = []
    for run, token in _TOKEN.findall(chunk):
        characters = _CHARACTER.findall(run)
        tokens += [token] if token else list(map(str.__add__, characters, characters[1:])) or characters
    return tokens


class Tokenizer:
    """Numbers the lower-cased tokens of one language. Each distinct stretch between spaces is cut once."""

    def __init__(self, tokenized: bool) -> None:
        self._tokenized = tokenized
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)

    def __len__(self) -> int:
        return len(self._numbers)

    @property
    def words(self) -> list[str]:
        return list(self._numbers)

    def read(self, lines: Sequence[str]) -> Lines:
        split = [line.split() for line in lines]
        chunks: defaultdict[str, int] = defaultdict(count().__next__)
        numbers = np.fromiter(map(chunks.__getitem__, chain.from_iterable(split)), np.int64)
        folded = (unicodedata.normalize("NFC", chunk.lower()) for chunk in chunks)
        cut = [[chunk] for chunk in folded] if self._tokenized else list(map(tokenize, folded))
        known = np.fromiter(map(self._numbers.__getitem__, chain.from_iterable(cut)), np.int32)
        tokens, offsets = take(known, _offsets(cut), numbers)
        return Lines(tokens, offsets[_offsets(split)])


def _offsets(lists: list[list[str]]) -> Ints:
    return offsets_of(np.fromiter(map(len, lists), np.int64, len(lists)))


def joined(parts: Sequence[Lines]) -> Lines:
    return Lines(
        np.concatenate([part.tokens for part in parts]),
        offsets_of(np.concatenate([np.diff(part.offsets) for part in parts])),
    )
