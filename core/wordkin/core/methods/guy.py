"""Guy 1984: correspondences from co-occurrence alone, with no assumption about what the symbols stand for."""

from itertools import compress

import numpy as np

from wordkin.core import limits
from wordkin.core.arrays import Bools, Floats, Ints, Pairs
from wordkin.core.evidence.association import contacts, find_vowels, z_scores
from wordkin.core.evidence.correspondences import tabulate
from wordkin.core.evidence.measure import Link
from wordkin.core.kernels.potentials import NULL, match
from wordkin.core.lazy import lazy
from wordkin.core.methods.base import Evidence, Method
from wordkin.core.models.model import GuyParameters, Model
from wordkin.core.words.encoding import Groups, Words

CAP = 4.0
CUT_OFF = 1.28  # the z-score that chance passes one time in ten


class Matcher:
    """Two languages' words, as the rows and columns of a table of weights."""

    def __init__(self, source: Words, target: Words, source_keys: list[str], target_keys: list[str]) -> None:
        self.words = source, target
        self.groups = _groups(source, source_keys), _groups(target, target_keys)
        self.packed = [
            (g.of_symbol[words.symbols], words.offsets)
            for words, g in zip(self.words, self.groups, strict=True)
        ]
        self.shape = len(source_keys) + 1, len(target_keys) + 1

    def together(self, pairs: Pairs) -> Floats:
        """Every symbol of one word counted against every symbol of the other."""
        tallies = []
        for words, groups, indices, size in zip(self.words, self.groups, pairs, self.shape, strict=True):
            used = words.take(indices)
            cells = np.repeat(np.arange(pairs.size), used.lengths) * size + groups.of_symbol[used.symbols]
            tallies.append(
                np.bincount(cells, minlength=pairs.size * size).reshape(-1, size).astype(np.float64)
            )
        return tallies[0].T @ tallies[1]

    def match(self, weights: Floats, pairs: Pairs) -> tuple[Ints, Floats]:
        """The steps of all matches as three rows (pair, row, column), and each pair's highest potential."""
        lengths = np.append(self.words[0].lengths[pairs.sources], self.words[1].lengths[pairs.targets])
        steps = np.empty((int(lengths.sum()), 3), np.int64)
        count, highest = match(
            weights, self.packed[0], self.packed[1], (pairs[0], pairs[1]), steps, int(lengths.max(initial=0))
        )
        return steps[:count].T, highest


def _groups(words: Words, keys: list[str]) -> Groups:
    """A row for each key, and one more for all other symbols."""
    rows = {key: row for row, key in enumerate(keys)}
    of_symbol = np.array([rows.get(segment.key, len(keys)) for segment in words.alphabet], np.int64)
    return Groups(of_symbol, [*keys, None])


def _vowels(matcher: Matcher, weights: Floats, pairs: Pairs) -> list[Bools]:
    source, target = (
        find_vowels(contacts(*packed, size))
        for packed, size in zip(matcher.packed, matcher.shape, strict=True)
    )
    # Sukhotin's two classes can come out swapped. What matters is that the two languages agree.
    _, rows, columns = steps = matcher.match(weights, pairs)[0]
    agree = (source[rows] == target[columns])[(steps != NULL).all(0)].mean() >= 0.5
    return [source[:-1], (target if agree else ~target)[:-1]]


def _restricted(weights: Floats, vowels: list[Bools] | None) -> Floats:
    """The weights for matching, in which a vowel cannot meet a consonant. Unknown symbols meet either."""
    weights = weights.copy()
    if vowels is not None:
        weights[: len(vowels[0]), : len(vowels[1])][vowels[0][:, None] != vowels[1]] = -np.inf
    return weights


def adjusted(weights: Floats, null: Bools) -> Floats:
    """A positive weight counts only if it is significant and not on a null."""
    return np.where((weights > 0) & (null | (weights < CUT_OFF)), 0, weights)


class Guy(Method):
    options = ("vowels",)
    learns = needs_learning = True
    most_cells = limits.SCALAR_CELLS

    def learn(self, pairs: Pairs) -> Model:
        words = self.problem.source, self.problem.target
        keys = [
            list(dict.fromkeys(s.key for s in one.alphabet if s.key in frequent))
            for one in words
            for frequent in [one.frequent()]
        ]
        matcher = Matcher(*words, *keys)
        first = np.clip(z_scores(matcher.together(pairs)), -CAP, CAP)
        vowels = _vowels(matcher, first, pairs) if self.problem.settings.vowels else None
        (_, rows, columns), _ = matcher.match(_restricted(first, vowels), pairs)
        # The second pass counts matched positions only, with a last row and column for null.
        counts = np.zeros((matcher.shape[0] + 1, matcher.shape[1] + 1))
        np.add.at(counts, (rows, columns), 1)
        strength = z_scores(counts)
        weights = np.delete(np.delete(np.clip(strength, -CAP, CAP), -2, 0), -2, 1).round(4)
        named = [list(compress(side, found)) for side, found in zip(keys, vowels or (), strict=False)]
        return self.model.changed(
            correspondences=tabulate(
                words, matcher.groups, (strength >= CUT_OFF) & (counts > 1), counts, strength
            ),
            guy=GuyParameters(keys[0], keys[1], weights.tolist(), (named[0], named[1]) if named else None),
        )

    @lazy
    def _tables(self) -> tuple[Matcher, Floats, Floats]:
        """The matcher, the weights with neutral ones for unknown symbols, and the weights for matching."""
        learned = self.model.guy or GuyParameters([], [], [[0]], None)
        keys = learned.source_keys, learned.target_keys
        weights = np.insert(np.insert(np.array(learned.weights, np.float64), -1, 0, 0), -1, 0, 1)
        vowels = learned.vowels and [
            np.array([key in found for key in side], bool)
            for side, found in zip(keys, learned.vowels, strict=True)
        ]
        return Matcher(self.problem.source, self.problem.target, *keys), weights, _restricted(weights, vowels)

    def _steps(self, pairs: Pairs) -> tuple[Ints, Floats]:
        """The steps of the matches, and each step's share of its pair's index."""
        matcher, weights, restricted = self._tables
        steps = pair, rows, columns = matcher.match(restricted, pairs)[0]
        return steps, adjusted(weights[rows, columns], (rows == NULL) | (columns == NULL)) / np.bincount(
            pair
        )[pair]

    def evidence(self, pairs: Pairs) -> Evidence:
        steps, shares = self._steps(pairs)
        return {"correspondences": np.bincount(steps[0], shares, pairs.size).astype(np.float64)}

    def align(self, source: int, target: int) -> list[Link]:
        steps, shares = self._steps(Pairs(np.array([source]), np.array([target])))
        x, y = ([0, *(side != NULL).cumsum().tolist()] for side in steps[1:])
        return [
            Link(range(x[at], x[at + 1]), range(y[at], y[at + 1]), share)
            for at, share in enumerate(shares.tolist())
        ]

    def cognate(self, scores: Floats) -> Floats:
        return (scores >= CUT_OFF).astype(np.float64)
