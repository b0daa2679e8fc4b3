"""A sentence-aligned corpus, taken a part at a time and kept as the numbers of its tokens."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Bools
from wordkin.core.bitext.tokens import Lines, Tokenizer, joined
from wordkin.core.errors import check_length, check_limit
from wordkin.core.work import Work
from wordkin.v1 import limits

FIELDS = "source_lines", "target_lines"
_LINE_BYTES, _PART_BYTES = 48, 1000  # of memory

Part = tuple[Sequence[str], Sequence[str]]


class TokenizedCorpus(NamedTuple):
    """A corpus as the numbers of its tokens, and the word of each number."""

    source: Lines
    target: Lines
    source_words: list[str]
    target_words: list[str]
    tokenized: bool  # by the caller

    @property
    def too_long(self) -> Bools:
        return np.maximum(self.source.lengths, self.target.lengths) > limits.LINE_TOKENS


def read_corpus(
    parts: Iterable[Part], tokenized: bool, work: Work, tidy: Callable[[str], str] = str
) -> TokenizedCorpus:
    tokenizers = [Tokenizer(tokenized, field, tidy) for field in FIELDS]
    sides: tuple[list[Lines], list[Lines]] = [], []
    line_count = token_count = 0
    for part in parts:
        work.check()
        check_length("target_lines", line_count + len(part[1]), line_count + len(part[0]))
        for text, tokenizer, side in zip(part, tokenizers, sides, strict=True):
            side.append(lines := tokenizer.read(text, work))
            token_count += len(lines.tokens)
        line_count += len(part[0])
        work.reserve("the lines", _LINE_BYTES * line_count + _PART_BYTES * len(sides[0]))
        check_limit("source_lines", token_count, limits.CORPUS_TOKENS, "tokens")
        check_limit("source_lines", max(map(len, tokenizers)), limits.CORPUS_WORDS, "distinct tokens")
    return TokenizedCorpus(*map(joined, sides), *(tokenizer.words for tokenizer in tokenizers), tokenized)
