"""The classic measures that know only whether two letters are the same."""

import numpy as np

from wordkin.core.arrays import KEY_BITS, Floats, Ints, Pairs, offsets_of
from wordkin.core.kernels.bigrams import shared_bigrams
from wordkin.core.methods.measured import MeasureScorer
from wordkin.core.methods.method import PLAIN_SEGMENT_BYTES, Method
from wordkin.core.methods.model import Model
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.sides import Sides
from wordkin.core.search.links import Link
from wordkin.core.search.measure import Measure, scheme, strand
from wordkin.core.words.encoding import Groups, Words, twins
from wordkin.core.work import Work, slices_by_cost
from wordkin.v1 import limits

_LESS_SHORTER_BY_LONGER = np.array([-1, 1, 0], np.float32)  # as `Scaling.shapes` writes it
_SEGMENTS_AT_ONCE = 1 << 17


def _by_identity(sides: Sides, mismatch: int) -> Measure:
    """A link of two letters is worth `mismatch`, and one more if they are the same."""
    words = sides.source.unpointed(), sides.target.unpointed()
    source, target = (strand(one, Groups(np.zeros(len(one.alphabet), np.int64), [None]), 0) for one in words)
    moves = scheme(words, (source, target), np.array([[mismatch]]), twin_bonus=1)
    return Measure(moves, sides.source.lengths.astype(np.float32), sides.target.lengths.astype(np.float32))


class Lcsr(Method):
    """The longest common subsequence, over the length of the longer word."""

    segment_bytes = PLAIN_SEGMENT_BYTES

    def bind(self, model: Model, sides: Sides, work: Work) -> Scorer:
        return MeasureScorer(model, sides, _by_identity(sides, mismatch=0))


class Edit(Method):
    """One minus the edit distance over the length of the longer word."""

    segment_bytes = PLAIN_SEGMENT_BYTES

    def bind(self, model: Model, sides: Sides, work: Work) -> Scorer:
        # With 2 for a match and 1 for a mismatch, the best total is the two lengths minus the distance.
        measure = _by_identity(sides, mismatch=1)._replace(shape=_LESS_SHORTER_BY_LONGER)
        return _EditScorer(model, sides, measure)


class _EditScorer(MeasureScorer):
    def align(self, source: int, target: int) -> list[Link]:
        # A match is worth two steps of the raw score and a mismatch one, but only a match is a likeness.
        step = 1 / max(self.sides.source.lengths[source], self.sides.target.lengths[target])
        return [link._replace(score=max(0, link.score - step)) for link in super().align(source, target)]


class Dice(Method):
    """Twice the shared bigrams over all bigrams. A word of one letter counts as one bigram."""

    most_cells = limits.SCALAR_CELLS
    segment_bytes = PLAIN_SEGMENT_BYTES

    def bind(self, model: Model, sides: Sides, work: Work) -> Scorer:
        return _DiceScorer(model, sides, work)


class _DiceScorer(Scorer):
    kind = "spelling"

    def __init__(self, model: Model, sides: Sides, work: Work) -> None:
        super().__init__(model, sides)
        source, target = sides.source.unpointed(), sides.target.unpointed()
        same = twins(source, target)
        as_source = np.where(same >= 0, same, len(source.alphabet) + np.arange(len(same)))
        self._source = _bigrams(source.symbols.astype(np.int64), source, work)
        self._target = _bigrams(as_source[target.symbols], target, work)

    def score(self, pairs: Pairs) -> Floats:
        return shared_bigrams(*self._source, *self._target, *pairs)

    def align(self, source: int, target: int) -> list[Link]:
        return []


def _bigrams(symbols: Ints, words: Words, work: Work) -> tuple[Ints, Ints]:
    """Each word's bigrams in order of their numbers, and the offsets of the words."""
    inner, parts = words.inner(), []
    for run in work.each(slices_by_cost(words.lengths, _SEGMENTS_AT_ONCE), 1):
        lengths, places = words.lengths[run], slice(words.offsets[run.start], words.offsets[run.stop])
        following = np.where(inner[places], np.roll(symbols[places], -1) + 1, 0)
        owner = np.repeat(np.arange(len(lengths)), lengths)
        kept = inner[places] | (lengths == 1)[owner]
        numbers = (symbols[places] << KEY_BITS | following)[kept]
        parts.append(numbers[np.lexsort((numbers, owner[kept]))])
    return np.concatenate(parts), offsets_of(np.maximum(words.lengths - 1, 1))
