"""Plain alignments as sequences of columns, and the likelihood of a sequence under counts of neighbours."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel

EDGE = 0  # the item that stands before the first of a sequence, and after the last
NOTHING = 0  # the unit of a gap
GAP_SCORE = np.float32(-0.7)


class Spelling(NamedTuple):
    """The words of one language. Each segment has a group in a table of links, and a unit from 1 up."""

    offsets: Ints
    groups: Ints
    units: Ints


class Sequences(NamedTuple):
    """Sequence `s` is `items[offsets[s]:offsets[s + 1]]`, and ends with an EDGE."""

    items: Ints
    offsets: Ints


class Neighbours(NamedTuple):
    """How often each item follows each other one, and the sequences that were counted."""

    counts: Floats
    before: Floats  # the sums of the rows
    after: Floats  # and of the columns
    usual: Floats  # the chance of each item, with no counts
    counted: Sequences
    weights: Floats


@kernel
def columns(
    source: Spelling, target: Spelling, links: Floats, width: int, sources: Ints, targets: Ints
) -> Sequences:
    """The best alignment of each pair. A column is its source unit times `width`, plus its target unit."""
    room = tallest = widest = 0
    for pair in range(len(sources)):
        height = source.offsets[sources[pair] + 1] - source.offsets[sources[pair]]
        length = target.offsets[targets[pair] + 1] - target.offsets[targets[pair]]
        room, tallest, widest = room + height + length + 1, max(tallest, height), max(widest, length)
    items, offsets = np.empty(room, np.int32), np.zeros(len(sources) + 1, np.int64)
    rest = np.empty((tallest + 1, widest + 1), np.float32)
    for pair in range(len(sources)):
        x, y = source.offsets[sources[pair]], target.offsets[targets[pair]]
        rows = source.groups[x : source.offsets[sources[pair] + 1]]
        across = target.groups[y : target.offsets[targets[pair] + 1]]
        _score_the_rest(rows, across, links, rest)
        i, j, at = 0, 0, offsets[pair]
        while i < len(rows) or j < len(across):
            in_both = i < len(rows) and j < len(across)
            linked = in_both and rest[i, j] == rest[i + 1, j + 1] + links[rows[i], across[j]]
            takes_source = linked or (i < len(rows) and (not in_both or rest[i + 1, j] >= rest[i, j + 1]))
            takes_target = linked or not takes_source
            left = source.units[x + i] if takes_source else NOTHING
            right = target.units[y + j] if takes_target else NOTHING
            items[at] = left * width + right
            i, j, at = i + takes_source, j + takes_target, at + 1
        items[at], offsets[pair + 1] = EDGE, at + 1
    return Sequences(items[: offsets[-1]], offsets)


@inlined
def _score_the_rest(rows: Ints, across: Ints, links: Floats, rest: Floats) -> None:
    """For each cell, the best score from there to the ends of both words."""
    height, width = len(rows), len(across)
    for j in range(width + 1):
        rest[height, j] = GAP_SCORE * np.float32(width - j)
    for i in range(height - 1, -1, -1):
        scores, here, below = links[rows[i]], rest[i], rest[i + 1]
        diagonal = below[width]
        here[width] = right = diagonal + GAP_SCORE
        for back in range(width):
            at = np.uint64(width - 1 - back)
            right = max(diagonal + scores[across[at]], max(below[at], right) + GAP_SCORE)
            here[at], diagonal = right, below[at]


@kernel
def log_chances(
    known: Neighbours, sequences: Sequences, left_out: Ints, total: float, smoothing: float
) -> Floats:
    """The log chance of each sequence, each item by the one before it.

    A row of `left_out` has the counted sequences that are to be taken as unseen for it, or -1.
    """
    chances, counted = np.empty(len(sequences.offsets) - 1, np.float32), known.counted
    unseen = np.zeros(len(known.usual))  # the weight of each item in those sequences
    for number in range(len(chances)):
        everything = total
        for other in left_out[number]:
            for at in _span(counted, other):
                unseen[counted.items[at]] += known.weights[other]
                everything -= known.weights[other]
        previous, product, log_chance, scale = EDGE, 1.0, 0.0, 1 / (max(everything, 0) + smoothing)
        for at in _span(sequences, number):
            item = sequences.items[at]
            together = np.float64(known.counts[previous, item])
            if unseen[previous] * unseen[item]:
                for other in left_out[number]:
                    together -= _weight_of(known, other, previous, item)
            # A sequence starts and ends with an edge, so an item follows as often as it is followed.
            before, after = known.before[previous] - unseen[previous], known.after[item] - unseen[item]
            alone = (max(after, 0) + smoothing * known.usual[item]) * scale
            product *= (max(together, 0) + smoothing * alone) / (max(before, 0) + smoothing)
            if product < 1e-200:  # about to leave the range of a double
                product, log_chance = 1.0, log_chance + np.log(product)
            previous = item
        chances[number] = log_chance + np.log(product)
        for other in left_out[number]:
            for at in _span(counted, other):
                unseen[counted.items[at]] = 0
    return chances


@inlined
def _span(sequences: Sequences, number: int) -> range:
    """The places of a sequence's items; none for the number -1."""
    return range(np.uint64(sequences.offsets[max(number, 0)]), np.uint64(sequences.offsets[number + 1]))


@inlined
def _weight_of(known: Neighbours, number: int, first: int, second: int) -> float:
    """What one counted sequence adds to the count of two items in a row."""
    count, previous = 0, EDGE
    for at in _span(known.counted, number):
        count += (previous == first) & (known.counted.items[at] == second)
        previous = known.counted.items[at]
    return count * float(known.weights[number]) if count else 0.0
