"""How often chance pairs the words of two languages as well as their meanings do."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Bools, Floats, Ints, Pairs, offsets_of, spans
from wordkin.core.kernels.permutations import shuffle_until
from wordkin.core.work import Work

SHUFFLES = 9999
LEAST_P_VALUE = 1 / (SHUFFLES + 1)
ENOUGH = 100  # shuffles that do as well as the meanings; the p-value is then known to a tenth of itself
BLOCK = 24  # meanings that change places with each other; more would cost time and add little power
_STEPS = 1024  # in a unit of the scores. Sums of whole numbers tie exactly.
_TILTS = (0.25, 0.5, 1.0)
_DRAWS_AT_ONCE = 1 << 23


class Blocks(NamedTuple):
    """Runs of meanings whose words may change places. A cell is one meaning's word against another's."""

    sizes: Ints
    cells: Pairs  # block by block and row by row, as places among the meanings

    @classmethod
    def of(cls, strata: Ints) -> "Blocks":
        """Only meanings of one stratum share a block."""
        order, counts = strata.argsort(kind="stable"), np.bincount(strata)
        parts = -(-counts // BLOCK)
        whole, pieces, place = np.repeat(counts, parts), np.repeat(parts, parts), spans(0 * parts, parts)
        sizes = whole * (place + 1) // pieces - whole * place // pieces
        widths, starts = np.repeat(sizes, sizes), np.repeat(offsets_of(sizes)[:-1], sizes)
        return cls(sizes, Pairs(np.repeat(order, widths), order[spans(starts, widths)]))

    @property
    def diagonal(self) -> Bools:
        matched: Bools = self.cells.sources == self.cells.targets
        return matched


def p_value(blocks: Blocks, scores: Floats, seed: int, work: Work) -> float:
    """Besag and Clifford's sequential test (1991) of the sum of the matched cells' scores."""
    steps = np.round(scores * _STEPS).astype(np.int64)
    if log_bound(blocks, steps / _STEPS) < np.log(LEAST_P_VALUE):
        return LEAST_P_VALUE
    at_once = max(_DRAWS_AT_ONCE // int(blocks.sizes.sum()), 1)
    seeds, reached, made = np.random.default_rng(seed), 0, 0
    while reached < ENOUGH and made < SHUFFLES:
        work.check()
        most = min(at_once, SHUFFLES - made)
        found = shuffle_until(steps, blocks.sizes, ENOUGH - reached, most, int(seeds.integers(1 << 62)))
        reached, made = reached + found[0], made + found[1]
    return reached / made if reached == ENOUGH else (reached + 1) / (made + 1)


def log_bound(blocks: Blocks, scores: Floats) -> float:
    """The exact p-value is no higher, which spares close relatives all shuffling.

    It is Chernoff's bound. The mean of a product over all permutations is at most the product of the rows'
    root mean squares (Carlen, Lieb and Loss 2006).
    """
    widths = np.repeat(blocks.sizes, blocks.sizes)
    starts, observed = offsets_of(widths)[:-1], scores[blocks.diagonal].sum()
    mean_squares = (np.add.reduceat(np.exp(2 * tilt * scores), starts) / widths for tilt in _TILTS)
    return min(
        float(np.log(x).sum() / 2 - tilt * observed) for tilt, x in zip(_TILTS, mean_squares, strict=True)
    )
