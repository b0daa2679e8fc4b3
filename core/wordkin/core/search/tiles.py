"""Finding the best of all pairs of two vocabularies, a tile at a time, with no N x M matrix."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.kernels.alignment import MARGIN, Scheme, Scratch, Strand, align_blocks, shared_prefixes
from wordkin.core.kernels.selection import Scaling, select
from wordkin.core.kernels.vector import LANES, aligned
from wordkin.core.search.best import Best, Quota, Scored
from wordkin.core.search.measure import Measure, scaling
from wordkin.core.words.encoding import take
from wordkin.core.work import JOBS_PER_THREAD, Work, slices

# A tile takes about a tenth of a second, which bounds the time to notice a cancellation.
TILE_SOURCES = 4096
TILE_CELLS = 16 * 10**9
FEW_CELLS = 10**8  # not worth spreading over threads
BATCH_VECTORS = 16_384  # raw scores that wait for selection, and still fit the processor's cache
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
    sources, targets = _alphabetical(source), _in_blocks(target)
    if among is not None:
        sources = sources[np.isin(sources, among)]
    cells = int(np.diff(source.offsets)[sources].sum()) * len(target.symbols) * len(measures)
    tile_count = max(cells // TILE_CELLS + 1, JOBS_PER_THREAD * work.threads if cells > FEW_CELLS else 1)
    rows = [sources[run] for run in slices(len(sources), TILE_SOURCES)]
    blocks = math.ceil(len(targets) / LANES)
    blocks_in_tile = math.ceil(blocks * len(rows) / tile_count)
    columns = [targets[run.start * LANES : run.stop * LANES] for run in slices(blocks, blocks_in_tile)]

    best = Best(quota, len(source.offsets) - 1, len(targets))
    for scored in work.map(_sweep, _tiles(measures, rows, columns, quota), stage, remote=True):
        best.offer(*scored)
    return best


def _tiles(measures: Sequence[Measure], rows: list[Ints], columns: list[Ints], quota: Quota) -> list[_Tile]:
    """A tile for each run of sources against each run of targets. The words of a run are cut out once."""
    by_column = [[_cut(measure.scheme.target, targets) for measure in measures] for targets in columns]
    tiles = []
    for sources in rows:
        schemes = [
            measure.scheme._replace(source=_cut(measure.scheme.source, sources)) for measure in measures
        ]
        for targets, strands in zip(columns, by_column, strict=True):
            own = [scheme._replace(target=strand) for scheme, strand in zip(schemes, strands, strict=True)]
            tiles.append(_Tile(own, scaling(measures, sources, targets), sources, targets, quota))
    return tiles


def _alphabetical(strand: Strand) -> Ints:
    """The words in an order that puts those with the same beginning together."""
    lengths = np.diff(strand.offsets)
    bits = len(strand.groups).bit_length()
    keys = np.zeros(len(lengths), np.int64)
    for position in range(min(_SORT_KEY_BITS // bits, int(lengths.max()))):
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


class _Sweeper:
    """One scheme's state over a tile."""

    def __init__(self, scheme: Scheme) -> None:
        source = scheme.source
        self.scheme, self.shared = scheme, shared_prefixes(source.symbols, source.offsets)
        present = np.bincount(source.symbols, minlength=len(source.groups)) > 0
        self.used = np.unique(source.groups[present])
        self.rows = np.where(present, np.searchsorted(self.used, source.groups), -1)
        height, width = (int(np.diff(strand.offsets).max()) + MARGIN for strand in (source, scheme.target))
        most_twins = min(int(present.sum()), LANES * width)
        scores = (len(self.used) + most_twins) * width
        self.scratch = Scratch(
            link=aligned(scores),
            half=aligned(scores),
            skip=aligned(width),
            join=aligned(width),
            matrix=aligned(height * width),
            begun=aligned(height * width),
            best=aligned(height),
        )

    def align(self, blocks: Ints, raw: Ints) -> None:
        align_blocks(self.scheme, self.shared, self.used, self.rows, blocks, self.scratch, raw)


def _sweep(tile: _Tile) -> Scored:
    sources, targets = len(tile.sources), len(tile.targets)
    # The last block is filled up with its last word.
    blocks = np.minimum(np.arange(math.ceil(targets / LANES) * LANES), targets - 1).reshape(-1, LANES)
    norms = np.ascontiguousarray(tile.scaling.target_norms[:, blocks.ravel()]).reshape(-1, LANES)
    sweepers = [_Sweeper(scheme) for scheme in tile.schemes]
    batch = min(len(blocks), max(1, BATCH_VECTORS // sources))
    raw = aligned(len(sweepers) * batch * sources)
    best = Best(tile.quota, sources, targets)
    for first in range(0, len(blocks), batch):
        for measure, sweeper in enumerate(sweepers):
            sweeper.align(blocks[first : first + batch], raw[measure * batch * sources :])
        select(tile.scaling, raw, norms, first, tile.sources, tile.targets, best.heaps)
    return best.found()
