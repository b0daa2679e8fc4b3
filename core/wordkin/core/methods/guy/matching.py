"""Matching the symbols of two words by a table of weights."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Bools, Floats, Ints, Pairs, spans
from wordkin.core.kernels.potentials import NULL, match
from wordkin.core.methods.sides import Sides
from wordkin.core.words.encoding import Groups, Words


class Steps(NamedTuple):
    """The steps of some matches. A row or a column may be `NULL`."""

    pairs: Ints
    rows: Ints
    columns: Ints

    @property
    def null(self) -> Bools:
        null: Bools = (self.rows == NULL) | (self.columns == NULL)
        return null


class Matcher:
    """Two languages' words, as the rows and columns of a table of weights."""

    def __init__(self, sides: Sides, source_keys: list[str], target_keys: list[str]) -> None:
        self.sides, self.words = sides, (sides.source, sides.target)
        self.groups = _groups(sides.source, source_keys), _groups(sides.target, target_keys)
        self.packed = [
            (groups.of_symbol[words.symbols], words.offsets)
            for words, groups in zip(self.words, self.groups, strict=True)
        ]
        self.shape = len(source_keys) + 1, len(target_keys) + 1

    def together(self, pairs: Pairs) -> Floats:
        """Every symbol of one word counted against every symbol of the other."""
        source, target = self.words[0].take(pairs.sources), self.words[1].take(pairs.targets)
        widths = np.repeat(target.lengths, source.lengths)
        partners = spans(np.repeat(target.offsets[:-1], source.lengths), widths)
        rows = np.repeat(self.groups[0].of_symbol[source.symbols], widths)
        columns = self.groups[1].of_symbol[target.symbols][partners]
        height, width = self.shape
        return (
            np.bincount(rows * width + columns, minlength=height * width)
            .reshape(self.shape)
            .astype(np.float64)
        )

    def match(self, weights: Floats, pairs: Pairs) -> tuple[Steps, Floats]:
        """The steps of all matches, and each pair's highest potential."""
        lengths = np.concatenate(self.sides.lengths(pairs))
        steps = np.empty((int(lengths.sum()), len(Steps._fields)), np.int64)
        source, target = self.packed
        longest = int(lengths.max(initial=0))
        count, highest = match(weights, source, target, (pairs.sources, pairs.targets), steps, longest)
        return Steps(*steps[:count].T), highest


def _groups(words: Words, keys: list[str]) -> Groups:
    """A row for each key, and one more for all other symbols."""
    rows = {key: row for row, key in enumerate(keys)}
    of_symbol = np.array([rows.get(segment.key, len(keys)) for segment in words.alphabet], np.int64)
    return Groups(of_symbol, [*keys, None])
