"""Aligning sets of two words by what all of them show, which also works between two scripts."""

from collections.abc import Iterable, Sequence

import numpy as np

from wordkin.core.arrays import Floats, Ints, spread
from wordkin.core.family.prediction.writing import Shape
from wordkin.core.kernels.pairing import best_columns, count_links
from wordkin.core.kernels.situations import FIRST_TOKEN
from wordkin.core.words.encoding import take
from wordkin.core.work import Work, slices_by_cost

_ROUNDS, _SAMPLE = 8, 20_000
_MOST_TOKENS = 2_000  # with a row of their own
_CELLS_PER_JOB = 2_000_000
# The first guess at how much likelier than chance a link is; and the weight that it keeps, in links.
_SAME_TOKEN, _SAME_KIND, _BOTH_VOWELS_OR_NOT, _OTHERWISE, _GAP_SHARE = 30, 8, 0.5, 0.1, 0.05
_GUESSED_LINKS = 50


def columns_of(symbols: Ints, offsets: Ints, weights: Floats, tokens: Sequence[Shape], work: Work) -> Ints:
    """The column of each symbol, by links that EM learns. Pair `p` is the words `2p` and `2p + 1`."""
    work.reserve("the links", 40 * min(len(tokens), 2 * _MOST_TOKENS) ** 2 + 60 * len(symbols))
    lengths = np.diff(offsets)
    second = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)
    rows = np.empty(len(symbols), np.int32)
    kept, shares = [], []
    for side in (~second, second):
        own, rows[side] = _with_rows(symbols[side], tokens)
        kept.append(own)
        shares.append(np.bincount(rows[side])[1:] / side.sum())
    table = guess = _first_guess(kept, shares, tokens)

    sample = spread(len(weights), _SAMPLE)
    some, some_offsets = take(rows, offsets, (2 * sample[:, None] + (0, 1)).ravel())
    for _ in range(_ROUNDS):
        counts = _GUESSED_LINKS * guess
        for run in _runs(some_offsets, work):
            count_links(
                table, some, some_offsets[2 * run.start : 2 * run.stop + 1], weights[sample[run]], counts
            )
        table = counts / counts.sum()
    columns = []
    for run in _runs(offsets, work):
        own = offsets[2 * run.start : 2 * run.stop + 1]
        columns.append(best_columns(table, rows[own[0] : own[-1]], own - own[0]))
    return np.concatenate(columns)


def _runs(offsets: Ints, work: Work) -> Iterable[slice]:
    lengths = np.diff(offsets) + 1
    return work.each(slices_by_cost(lengths[::2] * lengths[1::2], _CELLS_PER_JOB), 1)


def _with_rows(symbols: Ints, tokens: Sequence[Shape]) -> tuple[Ints, Ints]:
    """The tokens that stand for the rows, and each symbol's row, from 1. Rare ones share by their kind."""
    counts = np.bincount(symbols)
    ranked = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    stand_in, by_kind = np.arange(len(counts)), dict[int, int]()
    for token in ranked[_MOST_TOKENS:]:
        stand_in[token] = by_kind.setdefault(tokens[token - FIRST_TOKEN].kinds[0], token)
    kept, rows = np.unique(stand_in[symbols], return_inverse=True)
    return kept, rows + 1


def _first_guess(kept: list[Ints], shares: list[Floats], tokens: Sequence[Shape]) -> Floats:
    traits = np.array([(token.kinds[0], token.vowel) for token in tokens])
    (kinds, vowels), (other_kinds, other_vowels) = (traits[own - FIRST_TOKEN].T for own in kept)
    alike = [kept[0][:, None] == kept[1], kinds[:, None] == other_kinds, vowels[:, None] == other_vowels]
    links = np.select(alike, [_SAME_TOKEN, _SAME_KIND, _BOTH_VOWELS_OR_NOT], _OTHERWISE) * np.outer(*shares)
    table = np.zeros((len(kept[0]) + 1, len(kept[1]) + 1))
    table[1:, 1:] = (1 - 2 * _GAP_SHARE) * links / links.sum()
    table[1:, 0], table[0, 1:] = _GAP_SHARE * shares[0], _GAP_SHARE * shares[1]
    return table
