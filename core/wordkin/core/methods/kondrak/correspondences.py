"""Recurrent sound correspondences by Kondrak's Method D (2002), and the score that they give a pair."""

import math
from collections.abc import Sequence

import numpy as np

from wordkin.core.arrays import Bools, Floats, Ints, Pairs, excess
from wordkin.core.kernels.alignment import NEVER, NO_FLOOR, Scheme
from wordkin.core.kernels.linking import count_links, count_together
from wordkin.core.methods.correspondence import Correspondence, tabulate
from wordkin.core.methods.sides import Sides
from wordkin.core.search.links import Link
from wordkin.core.search.measure import BY_MEAN, Measure, scheme, strand
from wordkin.core.words.encoding import Groups, Words
from wordkin.core.words.fusion import fuse, size, sizes
from wordkin.core.work import UNLIMITED, Work

LINK, SKIP = 20, -3  # a link is worth 1, and an unlinked segment costs .15
# How often two segments link when they meet in a pair, if they correspond and if they do not.
LINK_RATE, CHANCE_RATE = 0.9, 0.001
MIN_LINKS = 3
MAX_ROUNDS = 10
# In the first pass, a link is worth this much for each standard deviation above chance, up to a limit.
DEVIATION_WORTH, MOST_WORTH = 0.5, 5
_ROUNDING = 1e-9


def _scheme(source: Words, target: Words, rows: Groups, columns: Groups, worth: Bools | Floats) -> Scheme:
    """A link is worth `worth` times its mean number of segments, and is forbidden where that is 0."""
    row_sizes, column_sizes = (np.array([size(key or "") or 1 for key in g.keys]) for g in (rows, columns))
    link = np.where(worth, np.ceil(worth * (LINK * (row_sizes[:, None] + column_sizes) // 2)), NEVER)
    strands = strand(source, rows, SKIP * row_sizes), strand(target, columns, SKIP * column_sizes)
    return scheme((source, target), strands, link, floor=NO_FLOOR)


class Induction:
    """Method D: link the pairs, keep the correspondences that recur, and repeat until nothing changes."""

    def __init__(self, source: Words, target: Words, pairs: Pairs, work: Work = UNLIMITED) -> None:
        self.source, self.target, self._runs = source, target, Sides(source, target).runs(pairs)
        self.rows, self.columns = source.groups(source.frequent), target.groups(target.frequent)
        allowed = _linkable(self.rows)[:, None] & _linkable(self.columns)
        together = np.zeros(allowed.shape)
        moves = _scheme(source, target, self.rows, self.columns, allowed)
        for run in work.each(self._runs, 1):
            count_together(moves, *run, together)
        # The paper leaves the first pass open. On the training data it was best to allow any pair that
        # meets more often than by chance, and to weigh it by how much.
        surplus = excess(together * allowed)
        deviations = np.maximum(surplus, 0) / np.sqrt(together * allowed - surplus + _ROUNDING)
        self._worth: Bools | Floats = np.minimum(deviations * DEVIATION_WORTH, MOST_WORTH).round(6)
        per_link = math.log(LINK_RATE / CHANCE_RATE)
        per_miss = math.log((1 - LINK_RATE) / (1 - CHANCE_RATE))
        for _ in range(MAX_ROUNDS):
            self.links = self.links_by(self.rows.of_symbol[source.symbols], len(allowed), work)
            self.strength = self.links * per_link + (together - self.links) * per_miss
            self.valid = self.strength > MIN_LINKS * per_link + _ROUNDING
            if np.array_equal(self._worth, self.valid):
                break
            self._worth = self.valid

    def links_by(self, bins: Ints, count: int, work: Work) -> Floats:
        """Links by target group and by `bins`, which has an entry for each source position."""
        links = np.zeros((count, len(self.columns.keys)))
        moves = _scheme(self.source, self.target, self.rows, self.columns, self._worth)
        longest = int(max(self.source.lengths.max(), self.target.lengths.max()))
        for run in work.each(self._runs, 1):
            count_links(moves, *run, longest, bins, links)
        return links

    def table(self) -> list[Correspondence]:
        return tabulate(
            (self.source, self.target), (self.rows, self.columns), self.valid, self.links, self.strength
        )


def _linkable(groups: Groups) -> Bools:
    """The consonants and glides that have a row of their own."""
    own = np.array([key is not None for key in groups.keys])
    return np.where(own, groups.feature("syllabic") == 0, False)


class CorrespondenceScore:
    """Links less a cost for each unlinked segment before the last link, over the mean length of the words."""

    def __init__(self, source: Words, target: Words, table: Sequence[Correspondence], work: Work) -> None:
        table = [rule for rule in table if rule.source_key and rule.target_key]
        source_keys, target_keys = {rule.source_key for rule in table}, {rule.target_key for rule in table}
        self._words = fuse(source, source_keys, work), fuse(target, target_keys, work)
        rows, columns = self._words[0].groups(source_keys), self._words[1].groups(target_keys)
        row_of, column_of = ({key: at for at, key in enumerate(groups.keys)} for groups in (rows, columns))
        valid = np.zeros((len(rows.keys), len(columns.keys)), bool)
        for rule in work.each(table):
            if rule.source_key in row_of and rule.target_key in column_of:
                valid[row_of[rule.source_key], column_of[rule.target_key]] = True
        source_norms, target_norms = (LINK * words.lengths.astype(np.float32) for words in (source, target))
        self.measure = Measure(
            _scheme(*self._words, rows, columns, valid), source_norms, target_norms, BY_MEAN
        )

    def align(self, source: int, target: int) -> list[Link]:
        """The alignment, in the words' segments before fusing."""
        x, y = (
            [0, *sizes(words)[words.word(at)].cumsum().tolist()]
            for words, at in zip(self._words, (source, target), strict=True)
        )
        return [
            Link(
                range(x[link.source.start], x[link.source.stop]),
                range(y[link.target.start], y[link.target.stop]),
                link.score,
            )
            for link in self.measure.align(source, target)
        ]
