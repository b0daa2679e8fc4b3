"""A beam search down a trie of words, for those that align best with one word.

Words with the same beginning share the rows of their alignment matrices, and at each depth only the most
promising beginnings go on. A row is scored as in `alignment.py`, except that no more than two of the sought
word's segments are skipped in a row. That leaves no chain between its cells, which thus make one vector.
"""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel
from wordkin.core.kernels.vector import RUN, greatest, load_run, store_run

END = 0  # the symbol after a word; the others are those of the words, plus 1
# An edge has a symbol, and the range of the edges below it. If one word goes on, FIRST is its complement.
SYMBOL, FIRST, STOP = range(3)
ROOT = 0
LOOK_BACK = 3  # cells before the first of a row
_LEVELS = 1 << 10  # of promise that the beam tells apart
_UNREACHED = -10_000


class Trie(NamedTuple):
    edges: Ints
    symbols: Ints
    offsets: Ints
    backward: bool  # whether words are read from their ends


class Sought(NamedTuple):
    """A word to look for. Its links have a row for each symbol of the trie, padded to whole vectors."""

    links: Ints
    length: int
    skip: int
    floor: int
    length_offset: int  # a word's score is its alignment's, over this plus the two lengths


@inlined
def symbol_at(trie: Trie, word: int, depth: int) -> int:
    start, end = trie.offsets[word], trie.offsets[word + 1]
    if depth >= end - start:
        return END
    return np.int64(trie.symbols[end - 1 - depth if trie.backward else start + depth]) + 1  # type: ignore[return-value]


@kernel
def symbols_at(trie: Trie, words: Ints, depth: int) -> Ints:
    symbols = np.empty(len(words), np.int64)
    for at in range(len(words)):
        symbols[at] = symbol_at(trie, words[at], depth)
    return symbols


@inlined
def _step(sought: Sought, links: Ints, symbol: int, above: Ints, start: int, below: Ints, end: int) -> int:
    """Fill the row at `end` of `below` from that at `start` of `above`, and give its best cell."""
    width, skip, best = sought.links.shape[1], sought.skip, _UNREACHED
    for j in range(LOOK_BACK, LOOK_BACK + width, RUN):
        passed = max(load_run(above, start + j - 2), load_run(above, start + j - 3) + skip) + skip
        linked = max(load_run(above, start + j - 1), passed) + load_run(links, symbol * width + j - LOOK_BACK)
        cells = max(max(linked, load_run(above, start + j) + skip), sought.floor)
        store_run(below, end + j, cells)
        best = max(best, greatest(cells))
    below[end + LOOK_BACK - 1] = max(above[start + LOOK_BACK - 1] + skip, sought.floor)
    below[end + LOOK_BACK - 2] = below[end + LOOK_BACK - 3] = _UNREACHED
    return best


@inlined
def _keep(words: Ints, scores: Floats, word: int, score: float) -> None:
    """Put a word among the best, which are in falling order."""
    at = len(words) - 1
    if score > scores[at]:
        while at and score > scores[at - 1]:
            words[at], scores[at], at = words[at - 1], scores[at - 1], at - 1
        words[at], scores[at] = word, score


@kernel
def best_words(trie: Trie, sought: Sought, beam: int, count: int) -> Ints:
    """Up to `count` words, from following `beam` beginnings at each depth."""
    stride, links, edges = LOOK_BACK + sought.links.shape[1], sought.links.ravel(), trie.edges
    # A beginning is an edge, the best cell on its way, and a row.
    kept, peaks, rows = np.empty(beam, np.int32), np.empty(beam, np.int16), np.empty(beam * stride, np.int16)
    next_kept, next_peaks, next_rows = np.empty_like(kept), np.empty_like(peaks), np.empty_like(rows)
    words, scores, tally = np.full(count, -1), np.full(count, -np.inf), np.zeros(_LEVELS, np.int32)
    offers = np.empty((8 * beam, 4), np.int32)  # of the next depth: parent, edge, symbol and promise
    for j in range(stride):
        rows[j] = _UNREACHED if j < LOOK_BACK - 1 else max(sought.skip * (j - LOOK_BACK + 1), sought.floor)
    kept[0], peaks[0], size, depth = ROOT, 0, 1, 0
    while size:
        branches = 0
        for parent in range(size):
            first = edges[kept[parent], FIRST]
            branches += 1 if first < 0 else edges[kept[parent], STOP] - first
        if branches > len(offers):
            offers = np.empty((2 * branches, 4), np.int32)
        offered, highest = 0, 0
        for parent in range(size):
            edge = kept[parent]
            alone = edges[edge, FIRST] < 0
            for child in range(
                edge if alone else edges[edge, FIRST], edge + 1 if alone else edges[edge, STOP]
            ):
                symbol = symbol_at(trie, ~edges[edge, FIRST], depth) if alone else edges[child, SYMBOL]
                if symbol == END:
                    score = peaks[parent] / (sought.length + depth + sought.length_offset)
                    _keep(words, scores, ~edges[child, FIRST], score)
                    continue
                best = _step(sought, links, symbol, rows, parent * stride, next_rows, 0)
                promise = min(best - sought.floor, _LEVELS - 1)
                offers[offered, 0], offers[offered, 1] = parent, child
                offers[offered, 2], offers[offered, 3] = symbol, promise
                tally[promise] += 1
                offered, highest = offered + 1, max(highest, promise)
        least, places = _cut_off(tally, highest, beam)
        size = 0
        for at in range(offered):
            parent, promise = offers[at, 0], offers[at, 3]
            if promise > least or (promise == least and places > 0):
                best = _step(sought, links, offers[at, 2], rows, parent * stride, next_rows, size * stride)
                next_kept[size], next_peaks[size] = offers[at, 1], max(peaks[parent], best)
                size, places = size + 1, places - (promise == least)
        kept, peaks, rows, next_kept, next_peaks, next_rows = (
            next_kept,
            next_peaks,
            next_rows,
            kept,
            peaks,
            rows,
        )
        depth += 1
    return words[: np.count_nonzero(words >= 0)]


@inlined
def _cut_off(tally: Ints, highest: int, beam: int) -> tuple[int, int]:
    """The least promise that gets into the beam, and the places left for it. This clears the tally."""
    least, places = highest, beam
    while least and tally[least] < places:
        least, places = least - 1, places - tally[least]
    for level in range(highest + 1):
        tally[level] = 0
    return least, places
