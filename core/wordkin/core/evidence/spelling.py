"""The classic measures that know only whether two letters are the same."""

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.evidence.measure import Measure, scheme, side
from wordkin.core.kernels.bigrams import shared_bigrams
from wordkin.core.words.encoding import Groups, Words, twins


def _by_identity(source: Words, target: Words, mismatch: int) -> Measure:
    sides = [
        side(words, Groups(np.zeros(len(words.alphabet), np.int64), [None]), 0) for words in (source, target)
    ]
    moves = scheme((source, target), (sides[0], sides[1]), np.array([[mismatch]]), twin_bonus=1)
    return Measure(moves, source.lengths.astype(np.float32), target.lengths.astype(np.float32))


def lcsr(source: Words, target: Words) -> Measure:
    """The longest common subsequence, over the length of the longer word."""
    return _by_identity(source, target, mismatch=0)


def edit(source: Words, target: Words) -> Measure:
    """One minus the edit distance over the length of the longer word."""
    # With 2 for a match and 1 for a mismatch, the best total is the two lengths minus the distance.
    return _by_identity(source, target, mismatch=1)._replace(shape=np.array([-1, 1, 0], np.float32))


class Dice:
    """Twice the shared bigrams over all bigrams. A word of one letter counts as one bigram."""

    def __init__(self, source: Words, target: Words) -> None:
        same = twins(source, target)
        as_source = np.where(same >= 0, same, len(source.alphabet) + np.arange(len(same)))
        self._source = self._bigrams(source.symbols.astype(np.int64), source)
        self._target = self._bigrams(as_source[target.symbols], target)

    @staticmethod
    def _bigrams(symbols: Ints, words: Words) -> tuple[Ints, Ints]:
        """Each word's bigrams in order of their numbers, and the offsets of the words."""
        following = np.roll(symbols, -1) + 1
        following[words.offsets[1:] - 1] = 0
        owner = np.repeat(np.arange(len(words)), words.lengths)
        keep = (following > 0) | (words.lengths == 1)[owner]
        numbers, owner = (symbols << 32 | following)[keep], owner[keep]
        return numbers[np.lexsort((numbers, owner))], np.searchsorted(owner, np.arange(len(words) + 1))

    def score(self, pairs: Pairs) -> Floats:
        return shared_bigrams(*self._source, *self._target, *pairs)
