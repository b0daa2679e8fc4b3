"""Laying the words of each set out in columns, for the kernels."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Ints, offsets_of, spans
from wordkin.core.family.aligning import aligned, alignment
from wordkin.core.family.prediction.writing import Shape
from wordkin.core.family.tokens import Tokens
from wordkin.core.kernels.situations import FIRST_TOKEN, GAP, Sets
from wordkin.core.methods.family.company import Company
from wordkin.core.words.encoding import take
from wordkin.core.work import Work

_CELL_BYTES = 40  # of memory


class Unaligned(NamedTuple):
    """Words as packed tokens. The words of a set are neighbours, and sets count from 0."""

    tokens: Ints
    offsets: Ints
    languages: Ints
    owners: Ints

    @classmethod
    def of(cls, words: Sequence[Sequence[int]], languages: Ints, set_sizes: Sequence[int]) -> "Unaligned":
        tokens, owners = np.fromiter(chain.from_iterable(words), np.int32), np.arange(len(set_sizes))
        return cls(tokens, offsets_of(np.array(list(map(len, words)))), languages, owners.repeat(set_sizes))

    def word(self, index: int) -> list[int]:
        return list(self.tokens[self.offsets[index] : self.offsets[index + 1]].tolist())

    def take(self, words: Ints) -> "Unaligned":
        owners = np.unique(self.owners[words], return_inverse=True)[1]
        return Unaligned(*take(self.tokens, self.offsets, words), self.languages[words], owners)

    def for_aligner(self, shapes: Sequence[Shape], names: Sequence[str]) -> aligned.Sets:
        used, symbols = np.unique(self.tokens, return_inverse=True)
        own = [shapes[token - FIRST_TOKEN].token for token in used.tolist()]
        order = sorted(range(len(own)), key=own.__getitem__)
        tokens = Tokens(np.argsort(order)[symbols], self.offsets, [own[at] for at in order])
        return aligned.Sets(tokens, names, self.languages, self.owners, np.zeros(len(self.owners), bool))

    def aligned_by(self, company: Company, shapes: Sequence[Shape], names: Sequence[str], work: Work) -> Sets:
        """The sets, each aligned on its own."""
        if self.owners[-1] + 1 == len(self.owners):
            return self.laid_out(spans(np.zeros_like(self.owners), np.diff(self.offsets)), work)
        return self.laid_out(alignment.align(company, self.for_aligner(shapes, names), work).columns, work)

    def laid_out(self, columns: Ints, work: Work) -> Sets:
        """The sets, with each token in its column."""
        offsets = offsets_of(np.bincount(self.owners))
        widths = np.maximum.reduceat(columns[self.offsets[1:] - 1], offsets[:-1]) + 1
        starts = offsets_of(widths[self.owners])
        work.reserve("the columns", _CELL_BYTES * starts[-1])
        cells = np.full(starts[-1], GAP, np.int32)
        cells[np.repeat(starts[:-1], np.diff(self.offsets)) + columns] = self.tokens
        return Sets(cells, starts, self.languages, offsets)


def owners_of(sets: Sets) -> Ints:
    """The set of each word."""
    return np.repeat(np.arange(len(sets.offsets) - 1), np.diff(sets.offsets))


def one_of(sets: Sets, owner: int) -> Sets:
    first, end = sets.offsets[owner : owner + 2]
    starts = sets.starts[first : end + 1]
    cells = sets.cells[starts[0] : starts[-1]]
    return Sets(cells, starts - starts[0], sets.languages[first:end], np.array([0, end - first]))
