"""The alignment recurrence behind ALINE, the correspondence score, edit distance and LCS.

Scores are 16-bit integers, which is safe for words of up to 256 segments and links worth up to 120.
Blocks can run on bytes instead, twice as many at a time, and report the few pairs that bytes cannot hold.
"""

from typing import Any, NamedTuple

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.kernels import vector
from wordkin.core.kernels.jit import inlined, kernel
from wordkin.core.kernels.vector import LANES, lanes_above, lowest_lane
from wordkin.core.kernels.vector import load_block as load
from wordkin.core.kernels.vector import store_block as store

NEVER = -4000  # worse than any way around, yet safe to add up
NO_FLOOR = -20000  # below any score, which makes an alignment start at the words' beginnings
LEAST_BYTE, MOST_BYTE = -128, 127
MARGIN = 2  # the recurrence looks two cells back


class Strand(NamedTuple):
    """The words of one language, as the recurrence sees them."""

    symbols: Ints
    offsets: Ints
    groups: Ints  # for each symbol, its row or column in the tables
    skip: Ints  # for each group
    vowel: Ints  # for each group; an expansion pays for the difference between its two segments


class Scheme(NamedTuple):
    """What each move of an alignment is worth."""

    source: Strand
    target: Strand
    twins: Ints  # for each target symbol, the source symbol that is the same letter, or -1
    link: Ints  # by source group and target group
    twin_bonus: Ints  # by source group
    half: Ints  # an expansion is two of these plus `expansion`
    expansion: int  # 0 turns expansions off; with them, all skips must cost the same
    floor: int  # the origin makes the alignment local
    origin: int = 0  # the score of nothing; a low one leaves more room in a byte


class Scratch(NamedTuple):
    """Scores laid out by target position, and the matrix. An item is a number, or a vector for a block."""

    link: Ints
    half: Ints
    skip: Ints
    join: Ints
    matrix: Ints
    begun: Ints  # for each cell, the score with the first half of an expansion that starts there
    best: Ints  # for each row, the best cell so far


@inlined
def _join(scheme: Scheme, strand: Strand, group: int, previous: int) -> Any:
    """The score of making one side of an expansion from two neighbouring segments."""
    return scheme.expansion - abs(strand.vowel[group] - strand.vowel[previous])


@inlined
def _first_rows(scheme: Scheme, scratch: Scratch, width: int, stride: int) -> None:
    """Fill the rows that come before any source segment."""
    store(scratch.matrix, stride + 1, scheme.origin)
    for j in range(MARGIN, MARGIN + width):
        reached = load(scratch.matrix, stride + j - 1) + load(scratch.skip, j)
        store(scratch.matrix, stride + j, max(reached, scheme.floor))
        store(scratch.begun, stride + j, 0)
    store(scratch.best, 1, scheme.origin)


@inlined
def _advance(scheme: Scheme, scratch: Scratch, i: int, at: int, scores: int, width: int, stride: int) -> None:
    """Fill the row of the source segment at `at`, the `i`th of its word.

    `scores` is where the scratch holds the scores of that segment.
    """
    source, matrix = scheme.source, scratch.matrix
    group = source.groups[source.symbols[at]]
    skip = source.skip[group]
    join = _join(scheme, source, group, source.groups[source.symbols[at - 1]]) if i else NEVER
    row = (i + MARGIN) * stride
    diagonal = begun = load(matrix, row - stride + 1)
    left = max(diagonal + skip, scheme.floor)
    store(matrix, row + 1, left)
    best = load(scratch.best, i + 1)
    for j in range(MARGIN, MARGIN + width):
        above = load(matrix, row - stride + j)
        cell = max(diagonal + load(scratch.link, scores + j), scheme.floor)
        if scheme.expansion:
            half = load(scratch.half, scores + j)
            one_to_two = begun + load(scratch.join, j)
            two_to_one = load(scratch.begun, row - stride + j) + join
            cell = max(cell, max(one_to_two, two_to_one) + half)
            begun = diagonal + half
            store(scratch.begun, row + j, begun)
            left = max(cell, max(above, left) + skip)
        else:
            left = max(max(cell, above + skip), left + load(scratch.skip, j))
        best = max(best, cell)
        store(matrix, row + j, left)
        diagonal = above
    store(scratch.best, i + MARGIN, best)


@inlined
def _target_moves(scheme: Scheme, start: int, j: int) -> tuple[int, int, int]:
    """The group of a target segment, and the scores of skipping it and of joining it to the one before."""
    target = scheme.target
    group = target.groups[target.symbols[start + j]]
    join = _join(scheme, target, group, target.groups[target.symbols[start + j - 1]]) if j else NEVER
    return group, target.skip[group], join


@kernel
def align_pairs(scheme: Scheme, sources: Ints, targets: Ints, scratch: Scratch) -> Ints:
    """The raw score of each pair. The scratch is left holding the matrix of the last one."""
    source, target = scheme.source, scheme.target
    raw = np.empty(len(sources), np.int16)
    for pair in range(len(sources)):
        x, y = source.offsets[sources[pair]], target.offsets[targets[pair]]
        height, width = source.offsets[sources[pair] + 1] - x, target.offsets[targets[pair] + 1] - y
        stride = width + MARGIN
        for j in range(width):
            column, scratch.skip[MARGIN + j], scratch.join[MARGIN + j] = _target_moves(scheme, y, j)
            twin = scheme.twins[target.symbols[y + j]]
            for i in range(height):
                symbol, cell = source.symbols[x + i], (i + 1) * stride + MARGIN + j
                row = source.groups[symbol]
                scratch.link[cell] = scheme.link[row, column] + scheme.twin_bonus[row] * (symbol == twin)
                scratch.half[cell] = scheme.half[row, column]
        _first_rows(scheme, scratch, width, stride)
        for i in range(height):
            _advance(scheme, scratch, i, x + i, (i + 1) * stride, width, stride)
        raw[pair] = scratch.best[height + 1]
    return raw


@inlined
def _gather(scores: Ints, columns: Ints, row: Ints) -> None:
    for lane in range(len(row)):
        row[lane] = scores[columns[lane]]


@inlined
def _tabulate(
    scheme: Scheme, scratch: Scratch, block: Ints, used: Ints, rows: Ints, columns: Ints, width: int
) -> None:
    """Score every used source group against every position of a block, so the recurrence never gathers.

    `rows` gives each source symbol's row. A symbol that meets its twin in this block gets a row of its own.
    """
    source, target, stride = scheme.source, scheme.target, width + MARGIN
    for lane in range(len(block)):
        start, end = target.offsets[block[lane]], target.offsets[block[lane] + 1]
        for j in range(width):
            # Past its end a word repeats its first segment, and gains nothing by a link.
            moves = _target_moves(scheme, start, j if j < end - start else 0)
            columns[j, lane], scratch.skip[MARGIN + j, lane], scratch.join[MARGIN + j, lane] = moves
    for row in range(len(used)):
        for j in range(width):
            _gather(scheme.link[used[row]], columns[j], scratch.link[row * stride + MARGIN + j])
            if scheme.expansion:
                _gather(scheme.half[used[row]], columns[j], scratch.half[row * stride + MARGIN + j])
    for lane in range(len(block)):
        for j in range(target.offsets[block[lane] + 1] - target.offsets[block[lane]], width):
            for row in range(len(used)):
                scratch.link[row * stride + MARGIN + j, lane] = LEAST_BYTE
                scratch.half[row * stride + MARGIN + j, lane] = LEAST_BYTE
    free = len(used)
    for lane in range(len(block)):
        start = target.offsets[block[lane]]
        for j in range(target.offsets[block[lane] + 1] - start):
            twin = scheme.twins[target.symbols[start + j]]
            if twin < 0 or rows[twin] < 0 or not scheme.twin_bonus[source.groups[twin]]:
                continue
            if rows[twin] < len(used):
                for cell in range(stride):
                    store(scratch.link, free * stride + cell, load(scratch.link, rows[twin] * stride + cell))
                    store(scratch.half, free * stride + cell, load(scratch.half, rows[twin] * stride + cell))
                rows[twin], free = free, free + 1
            scratch.link[rows[twin] * stride + MARGIN + j, lane] += scheme.twin_bonus[source.groups[twin]]


@kernel
def align_blocks(
    scheme: Scheme, shared: Ints, used: Ints, group_rows: Ints, blocks: Ints, scratch: Scratch, raw: Ints
) -> None:
    """Score all the scheme's source words against blocks of targets, one target in each lane.

    A source word keeps the `shared` first rows of the word before it. `raw` gets a row for each block and
    source. The scratch may have fewer lanes than that, and then a block is scored in parts.
    """
    target, lanes = scheme.target, scratch.skip.shape[1]
    rows, parts = np.empty(len(group_rows), np.int64), LANES // lanes
    columns = np.empty((len(scratch.skip), lanes), np.uint32)
    for number in range(len(blocks) * parts):
        block, part = divmod(number, parts)
        words, width = blocks[block, part * lanes : (part + 1) * lanes], 0
        for word in words:
            width = max(width, target.offsets[word + 1] - target.offsets[word])
        for symbol in range(len(rows)):
            rows[symbol] = group_rows[symbol]
        _tabulate(scheme, scratch, words, used, rows, columns, width)
        _first_rows(scheme, scratch, width, width + MARGIN)
        _descend(scheme, scratch, shared, rows, width, raw[block * len(shared) :], part, parts)


@inlined
def _descend(
    scheme: Scheme, scratch: Scratch, shared: Ints, rows: Ints, width: int, raw: Ints, part: int, parts: int
) -> None:
    """Run each source word down one tabulated block."""
    symbols, offsets, stride = scheme.source.symbols, scheme.source.offsets, width + MARGIN
    for word in range(len(shared)):
        start, height = offsets[word], offsets[word + 1] - offsets[word]
        for i in range(shared[word], height):
            _advance(scheme, scratch, i, start + i, rows[symbols[start + i]] * stride, width, stride)
        store(raw, word * parts + part, load(scratch.best, height + 1))


@kernel
def from_bytes(scheme: Scheme, blocks: Ints, raw: Ints, longest: int, found: Ints) -> int:
    """Take the origin off `raw` scores. Count those that may be wrong, and list their flat places.

    They reached the highest byte; or they have more than `longest` segments, whose skips may pass the lowest.
    """
    source, target, count = scheme.source.offsets, scheme.target.offsets, 0
    for block in range(len(blocks)):
        width = 0
        for word in blocks[block]:
            width = max(width, target[word + 1] - target[word])
        for word in range(len(source) - 1):
            row, too_long = (
                block * (len(source) - 1) + word,
                source[word + 1] - source[word] + width > longest,
            )
            lanes = -1 if too_long else lanes_above(vector.load(raw, row), MOST_BYTE - 1)
            vector.store(raw, row, vector.load(raw, row) + -scheme.origin)
            while lanes:
                found[min(count, len(found) - 1)] = row * LANES + lowest_lane(lanes)
                lanes, count = lanes & (lanes - 1), count + 1
    return count


@kernel
def shared_prefixes(symbols: Ints, offsets: Ints) -> Ints:
    """How many first symbols each word has in common with the word before it."""
    shared = np.zeros(len(offsets) - 1, np.int64)
    for word in range(1, len(shared)):
        before, start, end = offsets[word - 1], offsets[word], offsets[word + 1]
        most = min(start - before, end - start)
        while shared[word] < most and symbols[before + shared[word]] == symbols[start + shared[word]]:
            shared[word] += 1
    return shared
