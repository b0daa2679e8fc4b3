"""A pair HMM in odds form, summed over all alignments.

A pair's cells lie row by row in one flat array. Each segment has its own importance and its own odds of
being left out: inside the word, before the first link, or after the last. The recurrence runs on a block of
pairs at once, one in each lane, and no lane's result depends on the others.
"""

from typing import Any, NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel
from wordkin.core.kernels.vector import FEW_LANES, gather, load_few, same, store_few
from wordkin.v1.limits import WORD_SEGMENTS

IMPORTANCE, GAP, LEAD, TRAIL, BIAS = range(5)
FORWARD, BACKWARD = 1, -1
ODDS, ENDING = range(2)  # the rows of what is told about each cell
ZERO, TOTAL, FIRST_COLUMN = range(3)  # the rows of a block's sums
# These bounds keep the sums of the longest words inside the range of a double.
WORST_CELL, BEST_CELL, WORST_END, BEST_WORD = -12.0, 6.0, -80.0, 220.0
MAX_IMPORTANCE, MAX_COST = 2.0, 5.0
LEAST_SHOWN_CHANCE = 0.2  # a link that is less likely is left out of an alignment


class Track(NamedTuple):
    """The words of one language, with an item for each segment."""

    offsets: Ints
    groups: Ints  # its row or column in the table of link scores
    letters: Ints  # equal across the two languages for the same letter
    traits: Floats  # its IMPORTANCE, and the odds of leaving out itself (GAP), its LEAD and its TRAIL
    biases: Floats  # for each word


@kernel
def settle(outputs: Floats, squashed: Floats, offsets: Ints) -> tuple[Floats, Floats]:
    """From a network's outputs for each segment, and their sigmoids, to traits in logs and words' biases."""
    traits, biases = np.empty((4, len(outputs)), np.float32), np.zeros(len(offsets) - 1, np.float32)
    for word in range(len(biases)):
        start, end, before, after = offsets[word], offsets[word + 1], 0.0, 0.0
        for at in range(start, end):
            mirror = start + end - 1 - at
            traits[IMPORTANCE, at] = MAX_IMPORTANCE * squashed[at, IMPORTANCE]
            traits[GAP, at] = -MAX_COST * squashed[at, GAP]
            traits[LEAD, at], traits[TRAIL, mirror] = max(before, WORST_END), max(after, WORST_END)
            before, after = before - MAX_COST * squashed[at, LEAD], after - MAX_COST * squashed[mirror, TRAIL]
            biases[word] += outputs[at, BIAS]
    return traits, biases


class Links(NamedTuple):
    """The log odds of links, before the segments' importance counts."""

    scores: Floats  # a table by source group and target group, made flat; or one for each cell
    width: int  # of the table, or 0
    twin_bonus: Floats  # by source group


class _Block(NamedTuple):
    """One side of a block of pairs: a vector for each position, in the order of the sweep."""

    places: Ints  # those of a source and a target segment add up to the place of their link's score
    letters: Floats
    importance: Floats
    gap: Floats
    opening: Floats  # the odds of leaving out all that comes before it
    closing: Floats  # and after it; 0 past the end of a word, so that nothing there counts
    bonus: Floats


@inlined
def _lay_out(track: Track, word: int, step: int, block: _Block, lane: int, size: int) -> None:
    start, length = track.offsets[word], track.offsets[word + 1] - track.offsets[word]
    opening, closing = (LEAD, TRAIL) if step == FORWARD else (TRAIL, LEAD)
    for i in range(length):
        at = np.uint64(start + (i if step == FORWARD else length - 1 - i))
        block.places[i, lane], block.letters[i, lane] = track.groups[at], track.letters[at]
        block.importance[i, lane], block.gap[i, lane] = track.traits[IMPORTANCE, at], track.traits[GAP, at]
        block.opening[i, lane], block.closing[i, lane] = track.traits[opening, at], track.traits[closing, at]
    for i in range(length, size):
        block.places[i, lane] = block.importance[i, lane] = block.gap[i, lane] = block.closing[i, lane] = 0


@inlined
def _place_links(
    links: Links, rows: _Block, columns: _Block, lane: int, shape: tuple[int, int], first_cell: int, step: int
) -> None:
    """Turn the groups of a pair that is laid out into the places of its links' scores."""
    height, width = shape
    for i in range(height):
        group, row = rows.places[i, lane], i if step == FORWARD else height - 1 - i
        rows.bonus[i, lane] = links.twin_bonus[group]
        rows.places[i, lane] = group * links.width if links.width else first_cell + row * width
    if not links.width:
        for j in range(width):
            columns.places[j, lane] = j if step == FORWARD else width - 1 - j


@inlined
def _exp(x: Any) -> Any:
    """For a cell's range: the series at x/64, squared six times. Near 1, its excess over 1 is more exact."""
    x = x * (1 / 64)
    excess = ((((x * (1 / 120) + 1 / 24) * x + 1 / 6) * x + 1 / 2) * x + 1) * x
    for _ in range(3):
        excess = excess * (excess + 2)
    power = excess + 1
    for _ in range(3):
        power = power * power
    return power


@inlined
def _weigh_row(links: Links, rows: _Block, columns: _Block, i: int, best: Any, odds: Floats) -> None:
    """The odds of linking the source segments at `i` to each target segment."""
    place, letter = load_few(rows.places, i), load_few(rows.letters, i)
    bonus, importance = load_few(rows.bonus, i), load_few(rows.importance, i)
    for j in range(len(odds)):
        score = gather(links.scores, place + load_few(columns.places, j))
        score = score + bonus * same(letter, load_few(columns.letters, j))
        score = score * importance * load_few(columns.importance, j)
        store_few(odds, j, min(max(score, WORST_CELL), best))
    for j in range(len(odds)):
        store_few(odds, j, _exp(load_few(odds, j)))


@inlined
def _advance(rows: _Block, columns: _Block, i: int, odds: Floats, sums: Floats, ending: Floats) -> None:
    """Add the alignments whose last link is in row `i` to the total, and keep them in `ending`.

    For each target segment, `sums` has the sum over alignments whose last link is in its column, and the sum
    over those whose last link is in it or before it. Both have left out all segments since that link.
    """
    row_total = reached = diagonal = load_few(sums, ZERO)
    gap, lead = diagonal + load_few(rows.gap, i), diagonal + load_few(rows.opening, i)
    for j in range(len(odds)):
        own = FIRST_COLUMN + 2 * j
        link = load_few(odds, j) * (diagonal + lead * load_few(columns.opening, j))
        diagonal, in_column = load_few(sums, own + 1), link + load_few(sums, own) * gap
        reached = in_column + reached * load_few(columns.gap, j)
        row_total = row_total + link * load_few(columns.closing, j)
        store_few(sums, own, in_column)
        store_few(sums, own + 1, reached)
        store_few(ending, j, link)
    store_few(sums, TOTAL, load_few(sums, TOTAL) + row_total * load_few(rows.closing, i))


@kernel
def _empty_block(size: int) -> _Block:
    room = np.zeros((6, size, FEW_LANES), np.float32)
    return _Block(np.zeros((size, FEW_LANES), np.int32), room[0], room[1], room[2], room[3], room[4], room[5])


@kernel
def sum_alignments(
    source: Track, target: Track, sources: Ints, targets: Ints, links: Links, step: int, cells: Floats
) -> Floats:
    """The odds of each pair, summed FORWARD or BACKWARD.

    Unless `cells` is empty, it gets the ODDS of each link, and those of the alignments ENDING in it.
    """
    heights = source.offsets[sources + 1] - source.offsets[sources]
    widths = target.offsets[targets + 1] - target.offsets[targets]
    totals, order = np.empty(len(sources)), _by_shape(heights, widths)
    first_cells, tallest, widest = np.zeros(len(sources) + 1, np.int64), 0, 0
    for pair in range(len(sources)):
        first_cells[pair + 1] = first_cells[pair] + heights[pair] * widths[pair]
        tallest, widest = max(tallest, heights[pair]), max(widest, widths[pair])
    rows, columns, best = _empty_block(tallest), _empty_block(widest), np.zeros((1, FEW_LANES), np.float32)
    odds, ending = np.empty((widest, FEW_LANES), np.float32), np.empty((widest, FEW_LANES))
    sums = np.empty((FIRST_COLUMN + 2 * widest, FEW_LANES))
    for first in range(0, len(order), FEW_LANES):
        block, height, width = order[first : first + FEW_LANES], 0, 0
        for pair in block:
            height, width = max(height, heights[pair]), max(width, widths[pair])
        for lane in range(FEW_LANES):
            pair = block[min(lane, len(block) - 1)]
            _lay_out(source, sources[pair], step, rows, lane, height)
            _lay_out(target, targets[pair], step, columns, lane, width)
            _place_links(links, rows, columns, lane, (heights[pair], widths[pair]), first_cells[pair], step)
            best[0, lane] = min(BEST_CELL, BEST_WORD / min(heights[pair], widths[pair]))
        for at in range(FIRST_COLUMN + 2 * width):
            store_few(sums, at, 0)
        row_odds = odds[:width]
        for i in range(height):
            _weigh_row(links, rows, columns, i, load_few(best, 0), row_odds)
            _advance(rows, columns, i, row_odds, sums, ending)
            for lane in range(len(block) if cells.size else 0):
                pair = block[lane]
                row_start = first_cells[pair] + i * widths[pair]
                cell = row_start if step == FORWARD else first_cells[pair + 1] - 1 - i * widths[pair]
                for j in range(widths[pair] if i < heights[pair] else 0):
                    cells[ODDS, cell + step * j], cells[ENDING, cell + step * j] = (
                        odds[j, lane],
                        ending[j, lane],
                    )
        for lane in range(len(block)):
            totals[block[lane]] = sums[TOTAL, lane]
    return totals


@kernel
def _by_shape(heights: Ints, widths: Ints) -> Ints:
    """An order in which neighbours have about the same lengths, by two counting sorts."""
    order = np.arange(len(heights))
    for lengths in (widths, heights):
        starts = np.zeros(WORD_SEGMENTS + 2, np.int64)
        for length in lengths:
            starts[min(length, WORD_SEGMENTS) + 1] += 1
        starts, before, order = starts.cumsum(), order, np.empty_like(order)
        for pair in before:
            length = min(lengths[pair], WORD_SEGMENTS)
            order[starts[length]] = pair
            starts[length] += 1
    return order


@kernel
def likeliest_links(chances: Floats) -> list[tuple[int, int]]:
    """The links that do not cross and have the highest total chance, last first, less unlikely ones."""
    height, width = chances.shape
    best = np.zeros((height + 1, width + 1))
    for i in range(height):
        for j in range(width):
            linked = best[i, j] + chances[i, j] - LEAST_SHOWN_CHANCE
            best[i + 1, j + 1] = max(best[i, j + 1], best[i + 1, j], linked)
    links, i, j = [], height, width
    while i and j:
        if best[i, j] == best[i - 1, j]:
            i -= 1
        elif best[i, j] == best[i, j - 1]:
            j -= 1
        else:
            i, j = i - 1, j - 1
            links.append((i, j))
    return links
