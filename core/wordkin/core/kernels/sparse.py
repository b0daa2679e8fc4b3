"""What two rows of sparse or dense tables have in common, for many pairs of rows."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel


class SparseRows(NamedTuple):
    """Row `r` has `values[offsets[r]:offsets[r + 1]]`, in those `columns`, which are sorted."""

    offsets: Ints
    columns: Ints
    values: Floats


@kernel
def overlap(source: SparseRows, target: SparseRows, sources: Ints, targets: Ints, as_bits: bool) -> Floats:
    """The dot product of each pair; or `as_bits`, the union of the source's values in the shared columns."""
    overlaps = np.zeros(len(sources), np.float32)
    for pair in range(len(sources)):
        low, end = source.offsets[sources[pair]], source.offsets[sources[pair] + 1]
        product, bits = np.float32(0), 0
        for at in range(target.offsets[targets[pair]], target.offsets[targets[pair] + 1]):
            column, high = target.columns[at], end
            while low < high:
                middle = (low + high) // 2
                low, high = (middle + 1, high) if source.columns[middle] < column else (low, middle)
            if low < end and source.columns[low] == column:
                product += source.values[low] * target.values[at]
                bits |= int(source.values[low])
        overlaps[pair] = bits if as_bits else product
    return overlaps


@inlined
def _dot(x: Ints, y: Ints) -> int:
    """In whole numbers, so that the order of the sum does not matter."""
    total = np.int32(0)
    for k in range(len(x)):
        total = np.int32(total + np.int32(x[k]) * np.int32(y[k]))
    return total  # type: ignore[return-value]


@kernel
def dot_rows(table: Ints, sources: Ints, targets: Ints) -> Ints:
    products = np.empty(len(sources), np.int32)
    for pair in range(len(sources)):
        products[pair] = _dot(table[sources[pair]], table[targets[pair]])
    return products


@kernel
def best_dots(table: Ints, rows: SparseRows, sources: Ints, targets: Ints, most: int) -> Ints:
    """For each pair, the largest product of the table's rows for two of their first `most` columns."""
    products = np.zeros(len(sources), np.int32)
    for pair in range(len(sources)):
        x = rows.columns[rows.offsets[sources[pair]] : rows.offsets[sources[pair] + 1]][:most]
        y = rows.columns[rows.offsets[targets[pair]] : rows.offsets[targets[pair] + 1]][:most]
        for first in x:
            for second in y:
                products[pair] = max(products[pair], _dot(table[first], table[second]))
    return products
