"""Finding the best of all pairs of two vocabularies, a tile at a time, with no N x M matrix."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.kernels.alignment import Scheme, Strand
from wordkin.core.kernels.selection import Scaling, select
from wordkin.core.kernels.vector import LANES, aligned
from wordkin.core.search.best import Best, Quota, Scored
from wordkin.core.search.measure import Measure, scaling
from wordkin.core.search.sweeper import Sweeper, scratch_memory
from wordkin.core.words.encoding import take
from wordkin.core.work import JOBS_PER_THREAD, UNLIMITED, Jobs, Work, slices, slices_by_cost

# A tile of usual words takes about a tenth of a second.
TILE_SOURCES, TILE_SEGMENTS = 2048, 1 << 16
TILE_CELLS = 16 * 10**9
FEW_CELLS = 25 * 10**6  # not worth a tile of their own
FEW_SOURCES = 512  # fewer do not repay the tables of a block
BATCH_VECTORS = 8192  # raw scores that wait for selection, and still fit the processor's cache
BATCH_STEPS = 1 << 24  # of the recurrence or of tabulating, between two checks for a cancellation
BATCH_OFFERS = 1 << 18  # the same, where so many pairs are kept that nearly every one enters a heap
_SORT_KEY_BITS = 63


class _Tile(NamedTuple):
    """Some sources against some targets, with all that another machine needs to score them."""

    schemes: list[Scheme]
    scaling: Scaling
    sources: Ints
    targets: Ints
    quota: Quota


def search(
    measures: Sequence[Measure], quota: Quota, work: Work, stage: str = "scoring", among: Ints | None = None
) -> Best:
    """The best pairs by the sum of the measures, on the vector kernel; of all sources or `among` some."""
    source, target = measures[0].scheme.source, measures[0].scheme.target
    work.reserve("the candidates", quota.memory(len(source.offsets) - 1, len(target.offsets) - 1))
    sources, targets = _alphabetical(source, work), _in_blocks(target)
    if among is not None:
        sources = sources[np.isin(sources, among)]
    heights = np.diff(source.offsets)[sources]
    cells = int(heights.sum()) * len(target.symbols) * len(measures)
    tile_count = max(
        cells // TILE_CELLS + 1, min(JOBS_PER_THREAD, cells // FEW_CELLS // work.threads) * work.threads
    )
    # Cutting the sources is cheaper than cutting the targets, where each tile has to fill its heaps anew.
    in_tile = min(TILE_SOURCES, max(math.ceil(len(sources) / tile_count), FEW_SOURCES))
    rows = [
        sources[run][part]
        for run in slices(len(sources), in_tile)
        for part in slices_by_cost(heights[run], TILE_SEGMENTS)
    ]
    blocks = math.ceil(len(targets) / LANES)
    blocks_in_tile = math.ceil(blocks * len(rows) / tile_count)
    columns = [targets[run.start * LANES : run.stop * LANES] for run in slices(blocks, blocks_in_tile)]

    tile_memory = quota.memory(max(map(len, rows)), max(map(len, columns))) + sum(
        scratch_memory(one.scheme) for one in measures
    )
    work.reserve("the search", min(len(rows) * len(columns), work.threads + 1) * tile_memory)

    best = Best(quota, len(source.offsets) - 1, len(targets))
    sweep = _sweep if work.cluster else partial(_sweep, check=work.check)
    for scored in work.map(sweep, _tiles(measures, rows, columns, quota, work), stage, remote=True):
        best.offer(*scored, work)
    return best


def _tiles(
    measures: Sequence[Measure], rows: list[Ints], columns: list[Ints], quota: Quota, work: Work
) -> Jobs[_Tile]:
    """A tile for each run of sources against each run of targets. The words of a run are cut out once."""
    schemes = [measure.scheme for measure in measures]
    by_row = [[_cut(scheme.source, sources) for scheme in schemes] for sources in work.each(rows, 1)]
    by_column = [[_cut(scheme.target, targets) for scheme in schemes] for targets in work.each(columns, 1)]

    def tile(number: int) -> _Tile:
        row, column = divmod(number, len(columns))
        own = [
            scheme._replace(source=source, target=target)
            for scheme, source, target in zip(schemes, by_row[row], by_column[column], strict=True)
        ]
        return _Tile(own, scaling(measures, rows[row], columns[column]), rows[row], columns[column], quota)

    return Jobs(len(rows) * len(columns), tile)


def _alphabetical(strand: Strand, work: Work) -> Ints:
    """The words in an order that puts those with the same beginning together."""
    lengths = np.diff(strand.offsets)
    bits = len(strand.groups).bit_length()
    keys = np.zeros(len(lengths), np.int64)
    for position in range(min(_SORT_KEY_BITS // bits, int(lengths.max()))):
        work.check()
        symbols = strand.symbols[np.minimum(strand.offsets[:-1] + position, len(strand.symbols) - 1)]
        keys = keys << bits | np.where(position < lengths, symbols + 1, 0)
    return np.argsort(keys)


def _in_blocks(strand: Strand) -> Ints:
    """The words in blocks of equal length. The blocks are shuffled, which makes thresholds rise early."""
    random = np.random.default_rng(0)
    shuffled = random.permutation(len(strand.offsets) - 1)
    order = shuffled[np.argsort(np.diff(strand.offsets)[shuffled].astype(np.int16), kind="stable")]
    whole = len(order) // LANES * LANES
    return np.append(random.permutation(order[:whole].reshape(-1, LANES)), order[whole:])


def _cut(strand: Strand, words: Ints) -> Strand:
    symbols, offsets = take(strand.symbols, strand.offsets, words)
    return strand._replace(symbols=symbols, offsets=offsets)


def _sweep(tile: _Tile, check: Callable[[], None] = UNLIMITED.check) -> Scored:
    sources, targets = len(tile.sources), len(tile.targets)
    # The last block is filled up with its last word.
    blocks = np.minimum(np.arange(math.ceil(targets / LANES) * LANES), targets - 1).reshape(-1, LANES)
    norms = np.ascontiguousarray(tile.scaling.target_norms[:, blocks.ravel()]).reshape(-1, LANES)
    sweepers = [Sweeper(scheme) for scheme in tile.schemes]
    vectors = BATCH_VECTORS if tile.quota.most < BATCH_VECTORS else BATCH_OFFERS // LANES
    steps = sum(sweeper.block_steps for sweeper in sweepers)
    batch = max(1, min(len(blocks), vectors // sources, BATCH_STEPS // steps))
    raw = aligned(len(sweepers) * batch * sources)
    best = Best(tile.quota, sources, targets)
    for first in range(0, len(blocks), batch):
        for measure, sweeper in enumerate(sweepers):
            check()
            sweeper.align(blocks[first : first + batch], raw[measure * batch * sources :])
        select(tile.scaling, raw, norms, first, tile.sources, tile.targets, best.heaps)
    return best.found()
