"""A sentence-aligned corpus, taken a part at a time and kept as the numbers of its tokens."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.bitext.tokens import Lines, Tokenizer, is_broken, joined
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

    def excerpt(self, rows: Ints) -> "TokenizedCorpus":
        """Some pairs, with only the words that they have."""
        lines, words = [], []
        for side, own in (
            (self.source.take(rows), self.source_words),
            (self.target.take(rows), self.target_words),
        ):
            is_used = np.bincount(side.tokens, minlength=len(own)) > 0
            lines.append(Lines((is_used.cumsum(dtype=np.int32) - 1)[side.tokens], side.offsets))
            words.append([own[at] for at in np.flatnonzero(is_used).tolist()])
        return TokenizedCorpus(lines[0], lines[1], words[0], words[1], self.tokenized)

    def faulty(self, work: Work) -> dict[str, Ints]:
        """The pairs that cannot be used, by what is wrong with them."""
        broken = []
        for lines, words in ((self.source, self.source_words), (self.target, self.target_words)):
            by_word = np.fromiter(map(is_broken, work.each(words)), bool, len(words))
            broken.append(np.searchsorted(lines.offsets, np.flatnonzero(by_word[lines.tokens]), "right") - 1)
        long = np.flatnonzero(np.maximum(self.source.lengths, self.target.lengths) > limits.LINE_TOKENS)
        return {
            f"over {limits.LINE_TOKENS:,} tokens": long,
            "bytes that are not text": np.union1d(broken[0], broken[1]),
        }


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
    source, target = map(joined, sides)
    return TokenizedCorpus(source, target, tokenizers[0].words, tokenizers[1].words, tokenized)
