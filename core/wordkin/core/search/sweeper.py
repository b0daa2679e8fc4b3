"""Running one scheme over the blocks of a tile, on the narrowest lanes that give exact scores."""

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.kernels.alignment import (
    LEAST_BYTE,
    MARGIN,
    MOST_BYTE,
    Scheme,
    Scratch,
    align_blocks,
    align_pairs,
    from_bytes,
    shared_prefixes,
)
from wordkin.core.kernels.vector import LANES, SHORT_LANES, aligned
from wordkin.v1 import limits

MOST_BEYOND = 1 / 256  # of the pairs; if bytes cannot hold more than these, they do not pay
_VECTOR_BYTES = 2 * LANES


def _extent(scheme: Scheme) -> tuple[int, int]:
    """The height and the width of the largest matrix."""
    height, width = (int(np.diff(side.offsets).max()) + MARGIN for side in (scheme.source, scheme.target))
    return height, width


def scratch_memory(scheme: Scheme) -> int:
    """What a `Sweeper` takes at most."""
    height, width = _extent(scheme)
    rows = len(scheme.source.skip) + min(len(scheme.source.groups), LANES * width)
    return _VECTOR_BYTES * 2 * (rows + height) * width


def pair_scratch(height: int, width: int) -> Scratch:
    """Room to align one pair at a time."""
    return Scratch(*np.empty((len(Scratch._fields), height * width), np.int16))


def _on_bytes(scheme: Scheme) -> Scheme | None:
    """The same scheme within the range of a byte, unless a few links would leave that."""
    if scheme.expansion or scheme.link.max() + scheme.twin_bonus.max() > MOST_BYTE // 2:
        return None
    origin = LEAST_BYTE - max(scheme.floor, LEAST_BYTE)  # which puts the floor on the lowest byte
    return scheme._replace(link=np.maximum(scheme.link, LEAST_BYTE), floor=LEAST_BYTE, origin=origin)


class Sweeper:
    """One scheme's state over a tile."""

    def __init__(self, scheme: Scheme) -> None:
        source = scheme.source
        self._scheme, self._shared = scheme, shared_prefixes(source.symbols, source.offsets)
        present = np.bincount(source.symbols, minlength=len(source.groups)) > 0
        self._used = np.unique(source.groups[present])
        self._rows = np.where(present, np.searchsorted(self._used, source.groups), -1)
        self._height, self._width = _extent(scheme)
        self._table_rows = len(self._used) + min(int(present.sum()), LANES * self._width)
        self.block_steps = (len(source.symbols) + LANES * len(self._used)) * self._width + len(source.groups)
        self._choose(_on_bytes(scheme))
        dearest_skip = -int(min(source.skip.min(), scheme.target.skip.min(), -1))
        self._longest = 2 * limits.WORD_SEGMENTS if scheme.floor >= LEAST_BYTE else MOST_BYTE // dearest_skip

    def _choose(self, on_bytes: Scheme | None) -> None:
        def vectors(count: int) -> Ints:
            return aligned(count, np.int8, LANES) if on_bytes else aligned(count, np.int16, SHORT_LANES)

        table, matrix = self._table_rows * self._width, self._height * self._width
        self._on_bytes = on_bytes
        self._scratch = Scratch(
            link=vectors(table),
            half=vectors(table),
            skip=vectors(self._width),
            join=vectors(self._width),
            matrix=vectors(matrix),
            begun=vectors(matrix),
            best=vectors(self._height),
        )

    def align(self, blocks: Ints, raw: Ints) -> None:
        """Fill a row of `raw` for each block and source."""
        scheme, sources = self._on_bytes or self._scheme, len(self._shared)
        align_blocks(scheme, self._shared, self._used, self._rows, blocks, self._scratch, raw)
        if not self._on_bytes:
            return
        places = np.empty(LANES + int(MOST_BEYOND * blocks.size * sources), np.int64)
        count = from_bytes(scheme, blocks, raw, self._longest, places)
        if count > len(places):
            self._choose(None)
            self.align(blocks, raw)
        elif count:
            rows, lanes = np.divmod(places[:count], LANES)
            in_block, own_sources = np.divmod(rows, sources)
            scratch = pair_scratch(self._height, self._width)
            raw[rows, lanes] = align_pairs(self._scheme, own_sources, blocks[in_block, lanes], scratch)
