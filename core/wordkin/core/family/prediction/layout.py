"""Laying the words of each set out in columns, for the kernels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Ints, offsets_of
from wordkin.core.family import aligned
from wordkin.core.family.prediction.writing import Shape
from wordkin.core.family.tokens import Tokens
from wordkin.core.kernels.situations import FIRST_TOKEN, GAP, Sets
from wordkin.core.words.encoding import take
from wordkin.core.work import Work

_CELL_BYTES = 40  # of memory


class Unaligned(NamedTuple):
    """Words as packed tokens. The words of a set are neighbours, and sets count from 0."""

    tokens: Ints
    offsets: Ints
    languages: Ints
    owners: Ints

    def take(self, words: Ints) -> "Unaligned":
        owners = np.unique(self.owners[words], return_inverse=True)[1]
        return Unaligned(*take(self.tokens, self.offsets, words), self.languages[words], owners)

    def for_aligner(self, shapes: Sequence[Shape], names: Sequence[str]) -> aligned.Sets:
        used, symbols = np.unique(self.tokens, return_inverse=True)
        own = [shapes[token - FIRST_TOKEN].token for token in used.tolist()]
        order = sorted(range(len(own)), key=own.__getitem__)
        tokens = Tokens(np.argsort(order)[symbols], self.offsets, [own[at] for at in order])
        return aligned.Sets(tokens, names, self.languages, self.owners, np.zeros(len(self.owners), bool))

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


def matrix_of(sets: Sets, owner: int) -> Ints:
    """A set's cells, by word and column."""
    first, end = sets.offsets[owner], sets.offsets[owner + 1]
    return sets.cells[sets.starts[first] : sets.starts[end]].reshape(end - first, -1)


def single_set(matrix: Ints, languages: Ints) -> Sets:
    """One set from some rows of an alignment, without the columns that those leave empty."""
    matrix = matrix[:, (matrix != GAP).any(0)]
    starts = np.arange(len(matrix) + 1) * matrix.shape[1]
    return Sets(matrix.ravel(), starts, languages, np.array([0, len(matrix)]))
