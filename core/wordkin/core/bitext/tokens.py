"""Running text as arrays of token numbers."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count, islice, pairwise
from sys import getsizeof
from typing import NamedTuple

import numpy as np
import regex
from anyascii import anyascii

from wordkin.core.arrays import Bools, Ints, offsets_of, spans
from wordkin.core.words.encoding import take
from wordkin.core.words.letters import undotted
from wordkin.core.words.numbers import plain_number, ungrouped
from wordkin.core.work import UNLIMITED, Work, slices_by_cost

SHORTEST_EXACT = 4  # shorter words are the same in two languages by chance

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
# In Japanese a change of script parts words, and a run of katakana is one.
_KATAKANA_WORD = r"[\p{Katakana}&&\p{L}][[\p{Katakana}&&\p{L}]ーｰﾞﾟ\p{M}]*"
_HIRAGANA_RUN = r"\p{Hiragana}[\p{Hiragana}ー\p{M}]*"
_OTHER_RUN = r"(?:[[\p{Han}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&\p{L}]\p{M}*)+"
# Marks and joiners stay with their letters, and letters part from digits.
_SPACED_WORD = rf"[[\p{{L}}\p{{M}}\u200c\u200d]--{_UNSPACED}]+"
_TOKEN = regex.compile(
    rf"({_HIRAGANA_RUN}|{_OTHER_RUN})|({_KATAKANA_WORD}|{_SPACED_WORD}|\p{{N}}+|[^\p{{Cf}}])", regex.V1
)
_RUN = regex.compile(f"{_HIRAGANA_RUN}|{_OTHER_RUN}", regex.V1)
_UNSPACED_LETTER = regex.compile(_UNSPACED)
_IN_OWN_TOKEN = re.compile(r"[^\s\ufeff]")
_IN_TOKEN = regex.compile(r"[^\s\x1c-\x1f\p{Cf}]")
_CHARACTER = regex.compile(r".\p{M}*")
_MAYBE_UNSPACED = re.compile("[^\0-\u0dff\u1e00-\u1fff]")  # a far quicker test
_MOJIBAKE = re.compile("[ÃÐ][\x80-\x9f¡-ª¬-º¼-¿]|â€|â\x80")
_SOFT_HYPHEN = "\xad"
_BYTE_ORDER_MARK = "\ufeff"  # files that were joined have one each

# Patterns and splitting hold the GIL, so lines are read in batches, and a long one in pieces.
BATCH_CHARACTERS, PIECE_CHARACTERS = 1 << 19, 1 << 14
_LAST_SPACE = re.compile(r".*\s", re.DOTALL)
# Normalising a run of marks takes time by its square, so it stops after 30, as in Unicode's stream-safe text.
_MOST_MARKS = 30
_MANY_MARKS = regex.compile(rf"(\p{{M}}{{{_MOST_MARKS}}})(?=\p{{M}})")
_CHUNKS_BETWEEN_CHECKS = 16
# Bytes of memory: for each character of a batch, for each token, and for each distinct one.
_BATCH_BYTES, _TOKEN_BYTES, _WORD_BYTES = 120, 8, 160
_MOST_CHUNK_BYTES, _CHARACTER_BYTES = 32 << 20, 8  # of the stretches that are remembered; for each character


class Lines(NamedTuple):
    """Line `n` is `tokens[offsets[n]:offsets[n + 1]]`."""

    tokens: Ints
    offsets: Ints

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    @property
    def packed(self) -> tuple[Ints, Ints]:
        """As the kernels take them."""
        return self.tokens, self.offsets

    @property
    def lengths(self) -> Ints:
        return self.offsets[1:] - self.offsets[:-1]

    def take(self, rows: Ints) -> "Lines":
        return self.grouped(rows, rows + 1)

    def grouped(self, starts: Ints, ends: Ints) -> "Lines":
        """Runs of lines, each as one line."""
        lengths = self.offsets[ends] - self.offsets[starts]
        return Lines(self.tokens[spans(self.offsets[starts], lengths)], offsets_of(lengths))

    def part(self, lines: slice) -> "Lines":
        return Lines(self.tokens, self.offsets[lines.start : lines.stop + 1])

    def only(self, words: Bools) -> "Lines":
        """The same lines, with the tokens of these words alone."""
        kept = words[self.tokens]
        return Lines(self.tokens[kept], offsets_of(kept.astype(np.int64))[self.offsets])


def is_unspaced(token: str) -> bool:
    """Whether it is in a script that puts no spaces between words."""
    return bool(_MAYBE_UNSPACED.match(token) and _UNSPACED_LETTER.match(token))


def characters(run: str) -> list[str]:
    """The letters of some text, each with its marks."""
    return _CHARACTER.findall(run)


def is_fragment(token: str) -> bool:
    """Whether it is one of the overlapping pairs of characters that `tokenize` gives."""
    return is_unspaced(token) and bool(_RUN.fullmatch(token)) and len(characters(token)) == 2


def tokenize(chunk: str) -> list[str]:
    """The tokens of text without spaces. Scripts that use no spaces give overlapping pairs of characters."""
    # Most chunks are a plain word, with at most a stop after it.
    if (word := chunk.rstrip(".,;:!?")).isalpha() and not _MAYBE_UNSPACED.search(word):
        return [word, *chunk[len(word) :]]
    tokens: list[str] = []
    for run, token in _TOKEN.findall(chunk.replace(_SOFT_HYPHEN, "")):
        if token:
            tokens.append(token)
        else:
            letters = characters(run)
            tokens += [first + second for first, second in pairwise(letters)] or letters
    return tokens


def tidied(line: str) -> str:
    """With each number written one way, and U+FFFD for UTF-8 that was once read as Latin-1."""
    return ungrouped(line if line.isascii() else _MOJIBAKE.sub("\ufffd", line))


def is_broken(token: str) -> bool:
    """Whether it has what is left of bytes that were not text."""
    return "\ufffd" in token or "\0" in token


def has_tokens(line: str, tokenized: bool) -> bool:
    return bool((_IN_OWN_TOKEN if tokenized else _IN_TOKEN).search(line))


def exact_keys(words: Iterable[str]) -> list[str | None]:
    """Numbers and punctuation match across scripts and styles; longer words and n-grams match as they are."""
    return list(map(_exact_key, words))


def _exact_key(word: str) -> str | None:
    if word[0].isalpha():
        return word if len(word) >= SHORTEST_EXACT or is_unspaced(word) else None
    if word.isdecimal():
        return plain_number(word)
    return word if word.isascii() else anyascii(word).replace("<<", '"').replace(">>", '"') or word


class Tokenizer:
    """Numbers the lower-cased tokens of one language. It remembers how it cut each stretch between spaces."""

    def __init__(self, tokenized: bool, field: str = "lines", tidy: Callable[[str], str] = str) -> None:
        self._tokenized, self._field, self._tidy = tokenized, field, tidy
        self._tokens_read = self._text_bytes = 0
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._forget_chunks()

    def _forget_chunks(self) -> None:
        self._chunks: defaultdict[str, int] = defaultdict(count().__next__)
        self._cut = Lines(np.zeros(0, np.int32), np.zeros(1, np.int64))  # the tokens of each of those
        self._chunk_bytes = 0

    def __len__(self) -> int:
        return len(self._numbers)

    @property
    def words(self) -> list[str]:
        return list(self._numbers)

    def read(self, lines: Sequence[str], work: Work = UNLIMITED) -> Lines:
        pieces, firsts = _in_pieces(lines, work)
        sizes, parts = np.fromiter(map(len, work.each(pieces)), np.int64, len(pieces)), []
        work.reserve("cutting text", _BATCH_BYTES * min(sizes.sum(), BATCH_CHARACTERS))
        for run in slices_by_cost(sizes + 1, BATCH_CHARACTERS):
            known = len(self)
            parts.append(self._read_batch(pieces[run], work))
            self._tokens_read += len(parts[-1].tokens)
            self._text_bytes += sum(map(getsizeof, islice(reversed(self._numbers), len(self) - known)))
            held = _TOKEN_BYTES * self._tokens_read + _WORD_BYTES * len(self) + self._text_bytes
            work.reserve(f"the tokens of the {self._field}", held + self._chunk_bytes)
        tokens, offsets = joined(parts)
        return Lines(tokens, offsets[firsts])

    def _read_batch(self, lines: Sequence[str], work: Work) -> Lines:
        split = [self._tidy(line).split() for line in work.each(lines)]
        if self._chunk_bytes > _MOST_CHUNK_BYTES:
            self._forget_chunks()
        numbers = np.fromiter(map(self._chunks.__getitem__, chain.from_iterable(work.each(split))), np.int64)
        new = [*islice(reversed(self._chunks), len(self._chunks) - self._cut.size)][::-1]
        self._chunk_bytes += _WORD_BYTES * len(new) + _CHARACTER_BYTES * sum(map(len, new))
        folded = map(_folded, work.each(new, _CHUNKS_BETWEEN_CHECKS))
        cut = list(map(str.split if self._tokenized else tokenize, folded))
        known = np.fromiter(map(self._numbers.__getitem__, work.each(chain.from_iterable(cut))), np.int32)
        self._cut = joined([self._cut, Lines(known, _offsets(cut))])
        tokens, offsets = take(*self._cut, numbers)
        return Lines(tokens, offsets[_offsets(split)])


def _in_pieces(lines: Sequence[str], work: Work) -> tuple[Sequence[str], Ints]:
    """The lines with the long ones in pieces; and each line's first piece, and the end."""
    if max(map(len, work.each(lines)), default=0) <= PIECE_CHARACTERS:
        return lines, np.arange(len(lines) + 1)
    pieces: list[str] = []
    firsts = [0]
    for line in work.each(lines):
        pieces += work.each(pieces_of(line), 1) if len(line) > PIECE_CHARACTERS else [line]
        firsts.append(len(pieces))
    return pieces, np.array(firsts)


def pieces_of(line: str) -> Iterator[str]:
    """A long line, cut at spaces where it has any."""
    start = 0
    while len(line) - start > PIECE_CHARACTERS:
        spaced = _LAST_SPACE.match(line, start, start + PIECE_CHARACTERS)
        end = spaced.end() if spaced else start + PIECE_CHARACTERS
        yield line[start:end]
        start = end
    yield line[start:]


def _folded(chunk: str) -> str:
    if chunk.isascii():
        return chunk.lower()
    chunk = undotted(chunk.replace(_BYTE_ORDER_MARK, "").lower())
    if len(chunk) <= _MOST_MARKS:
        return unicodedata.normalize("NFC", chunk)
    return "".join(unicodedata.normalize("NFC", part) for part in _MANY_MARKS.sub("\\1 ", chunk).split(" "))


def _offsets(lists: list[list[str]]) -> Ints:
    return offsets_of(np.fromiter(map(len, lists), np.int64, len(lists)))


def joined(parts: Sequence[Lines]) -> Lines:
    return Lines(
        np.concatenate([part.tokens for part in parts]),
        offsets_of(np.concatenate([np.diff(part.offsets) for part in parts])),
    )
