"""One side of a bitext, without its blank lines. It may be several documents, one after another."""

from collections.abc import Sequence

import numpy as np

from wordkin.core.arrays import Ints, numbered, offsets_of
from wordkin.core.bitext.alignment.beads import Runs
from wordkin.core.bitext.tokens import Lines, Tokenizer
from wordkin.core.lazy import lazy
from wordkin.core.words.numbers import ungrouped
from wordkin.core.work import Work

STEM_LETTERS = 5  # inflected forms share their counts through their first letters
_LINE_BYTES, _TOKEN_BYTES, _WORD_BYTES = 300, 70, 200  # of memory, through all passes of an alignment
_MARKS = '.,;:?!"»”)…。，；：？！।؟'


class Document:
    def __init__(self, parts: Sequence[Sequence[str]], tokenized: bool, field: str, work: Work) -> None:
        lines = [line for part in work.each(parts, 16) for line in part]
        tokenizer = Tokenizer(tokenized, field, ungrouped)
        tokens, offsets = tokenizer.read(lines, work)
        size = _LINE_BYTES * len(lines) + _TOKEN_BYTES * len(tokens) + _WORD_BYTES * len(tokenizer)
        work.reserve(f"aligning the {field}", size)
        self.words = tokenizer.words
        self.kept = np.flatnonzero(np.diff(offsets))
        # Where each part starts, and the last ends: in the caller's lines, and in those that were kept.
        self.firsts = offsets_of(np.array([len(part) for part in parts]))
        self.bounds = np.searchsorted(self.kept, self.firsts)
        self.owners = np.repeat(np.arange(len(parts)), np.diff(self.bounds))  # the part of each line
        self.lines = Lines(tokens, np.append(offsets[self.kept], len(tokens)))
        lengths = np.fromiter(map(len, self.words), np.int64, len(self.words))
        before = offsets_of(lengths[tokens])
        # How many characters come before each line, and before the middle of each token.
        self.characters, self.middles = before[self.lines.offsets], (before[:-1] + before[1:]) / 2
        self._lower_start = np.array(
            [lines[at].lstrip()[0].islower() for at in work.each(self.kept.tolist())], bool
        )
        # For each word, the number of its stem.
        stems = (word if word[0].isdigit() else word[:STEM_LETTERS] for word in work.each(self.words))
        self.stems = numbered(stems).astype(np.int32)
        self._marks = np.array([_MARKS.find(word[-1]) for word in work.each(self.words)], np.int64)

    @property
    def mean_length(self) -> float:
        return float(self.characters[-1] / self.lines.size)

    @lazy
    def breaks(self) -> Ints:
        """The kind of break after each line: by its last token, and whether lower case follows."""
        last = self.lines.tokens[self.lines.offsets[1:] - 1]
        lower_case_follows = np.append(self._lower_start[1:], False)
        return numbered(zip(self._marks[last].tolist(), lower_case_follows.tolist(), strict=True))

    def without_blanks(self, runs: Runs) -> Runs:
        """Runs of the caller's lines, as runs of the lines that were kept."""
        return Runs(np.searchsorted(self.kept, runs.starts), np.searchsorted(self.kept, runs.ends))


def corners_of(source: Document, target: Document) -> Ints:
    """A row for the start of each pair of documents, and one for the end."""
    return np.column_stack([source.bounds, target.bounds])
