"""Finding the best of all pairs of two vocabularies, a tile at a time, with no N x M matrix."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, look_up
from wordkin.core.evidence.measure import Measure, scaling
from wordkin.core.kernels.alignment import MARGIN, Scheme, Scratch, Side, align_blocks, shared_prefixes
from wordkin.core.kernels.selection import Heaps, Scaling, offer, select
from wordkin.core.kernels.vector import LANES, aligned
from wordkin.core.words.encoding import take
from wordkin.core.work import Work, slices

# A tile takes about a tenth of a second, which bounds the time to notice a cancellation.
TILE_SOURCES = 4096
TILE_CELLS = 16 * 10**9
BATCH_VECTORS = 16_384
SCALAR_TILE = 1 << 17
_NOBODY = np.iinfo(np.int64).max


class Selection(NamedTuple):
    """How many pairs to keep, overall or for each source word, among those that score at least `floor`."""

    most: int
    per_source: bool = False
    floor: float = -np.inf


class Best:
    """The best pairs offered so far. Of equal scores, the first in input order wins."""

    def __init__(self, selection: Selection, sources: int, targets: int) -> None:
        rows = sources if selection.per_source else 1
        shape = (
            max(rows, 1),
            max(1, min(selection.most, targets if selection.per_source else sources * targets)),
        )
        self._floor = float(selection.floor)
        self.heaps = Heaps(np.full(shape, self._floor), np.full(shape, _NOBODY))

    def offer(self, pairs: Pairs, scores: Floats) -> None:
        offer(self.heaps, scores, pairs.keys)

    def raise_scores(self, pairs: Pairs, scores: Floats) -> None:
        """Offer distinct pairs again, with scores at least as high as before."""
        held, held_scores = self.found()
        self.heaps.scores[:], self.heaps.keys[:] = self._floor, _NOBODY
        others = look_up(np.sort(pairs.keys), np.ones(pairs.size), held.keys) == 0
        self.offer(held.take(others), held_scores[others])
        self.offer(pairs, scores)

    def pairs(self) -> Pairs:
        """The pairs alone, sorted, so that no sum over them depends on how the search was divided."""
        keys = self.heaps.keys[self.heaps.keys != _NOBODY]
        keys.sort()
        return Pairs.from_keys(keys)

    def found(self) -> tuple[Pairs, Floats]:
        kept = self.heaps.keys != _NOBODY
        return Pairs.from_keys(self.heaps.keys[kept]), self.heaps.scores[kept]


class _Tile(NamedTuple):
    """Some sources against some targets, with all that another machine needs to score them."""

    schemes: list[Scheme]
    scaling: Scaling
    sources: Ints
    targets: Ints
    selection: Selection


def search(
    measures: Sequence[Measure],
    selection: Selection,
    work: Work,
    stage: str = "scoring",
    among: Ints | None = None,
) -> Best:
    """The best pairs by the sum of the measures, on the vector kernel; of all sources or `among` some."""
    source, target = measures[0].scheme.source, measures[0].scheme.target
    sources, targets = _alphabetical(source), _in_blocks(target)
    if among is not None:
        sources = sources[np.isin(sources, among)]
    runs = slices(len(sources), TILE_SOURCES)
    # Enough tiles to keep every thread busy, unless the whole job is small.
    cells = int(np.diff(source.offsets)[sources].sum()) * len(target.symbols) * len(measures)
    parts = max(cells // TILE_CELLS + 1, 2 * work.threads if cells > 10**8 else 1)
    blocks = -(-len(targets) // LANES)
    spans = [
        targets[run.start * LANES : run.stop * LANES]
        for run in slices(blocks, -(-blocks * len(runs) // parts))
    ]
    by_run = [[_cut(measure.scheme.source, sources[run]) for measure in measures] for run in runs]
    by_span = [[_cut(measure.scheme.target, span) for measure in measures] for span in spans]
    tiles = [
        _Tile(
            [m.scheme._replace(source=x, target=y) for m, x, y in zip(measures, xs, ys, strict=True)],
            scaling(measures, sources[run], span),
            sources[run],
            span,
            selection,
        )
        for run, xs in zip(runs, by_run, strict=True)
        for span, ys in zip(spans, by_span, strict=True)
    ]
    best = Best(selection, len(source.offsets) - 1, len(targets))
    for pairs, scores in work.map(_sweep, tiles, stage, remote=True):
        best.offer(pairs, scores)
    return best


def search_by_pairs(
    score: Callable[[Pairs], Floats], shape: tuple[int, int], selection: Selection, work: Work
) -> Best:
    """The best pairs by any score, with every pair scored on its own."""

    def tile(cells: slice) -> tuple[Pairs, Floats]:
        pairs = Pairs(*np.divmod(np.arange(cells.start, cells.stop), shape[1]))
        return pairs, score(pairs)

    best = Best(selection, *shape)
    for pairs, scores in work.map(tile, slices(shape[0] * shape[1], SCALAR_TILE), "scoring"):
        best.offer(pairs, scores)
    return best


def _alphabetical(side: Side) -> Ints:
    """The words in an order that puts those with the same beginning together."""
    lengths = np.diff(side.offsets)
    bits = len(side.groups).bit_length()
    keys = np.zeros(len(lengths), np.int64)
    for position in range(min(63 // bits, int(lengths.max()))):
        symbols = side.symbols[np.minimum(side.offsets[:-1] + position, len(side.symbols) - 1)]
        keys = keys << bits | np.where(position < lengths, symbols + 1, 0)
    return np.argsort(keys)


def _in_blocks(side: Side) -> Ints:
    """The words in blocks of equal length. The blocks are shuffled, which makes thresholds rise early."""
    random = np.random.default_rng(0)
    shuffled = random.permutation(len(side.offsets) - 1)
    order = shuffled[np.argsort(np.diff(side.offsets)[shuffled].astype(np.int16), kind="stable")]
    whole = len(order) // LANES * LANES
    return np.append(random.permutation(order[:whole].reshape(-1, LANES)), order[whole:])


def _cut(side: Side, words: Ints) -> Side:
    symbols, offsets = take(side.symbols, side.offsets, words)
    return side._replace(symbols=symbols, offsets=offsets)


class _Sweeper:
    """One scheme's state over a tile."""

    def __init__(self, scheme: Scheme) -> None:
        source = scheme.source
        self.scheme, self.shared = scheme, shared_prefixes(source.symbols, source.offsets)
        present = np.bincount(source.symbols, minlength=len(source.groups)) > 0
        self.used = np.unique(source.groups[present])
        self.rows = np.where(present, np.searchsorted(self.used, source.groups), -1)
        height, width = (int(np.diff(side.offsets).max()) + MARGIN for side in (source, scheme.target))
        scores = (len(self.used) + min(int(present.sum()), LANES * width)) * width
        self.scratch = Scratch(
            *map(aligned, (scores, scores, width, width, height * width, height * width, height))
        )

    def align(self, blocks: Ints, raw: Ints) -> None:
        align_blocks(self.scheme, self.shared, self.used, self.rows, blocks, self.scratch, raw)


def _sweep(tile: _Tile) -> tuple[Pairs, Floats]:
    sources, targets = len(tile.sources), len(tile.targets)
    # The last block is filled up with its last word.
    blocks = np.minimum(np.arange(-(-targets // LANES) * LANES), targets - 1).reshape(-1, LANES)
    norms = np.ascontiguousarray(tile.scaling.target_norms[:, blocks.ravel()]).reshape(-1, LANES)
    sweepers = [_Sweeper(scheme) for scheme in tile.schemes]
    batch = min(len(blocks), max(1, BATCH_VECTORS // sources))
    raw = aligned(len(sweepers) * batch * sources)
    best = Best(tile.selection, sources, targets)
    for first in range(0, len(blocks), batch):
        for measure, sweeper in enumerate(sweepers):
            sweeper.align(blocks[first : first + batch], raw[measure * batch * sources :])
        select(tile.scaling, raw, norms, first, tile.sources, tile.targets, best.heaps)
    return best.found()
