"""A pair HMM in odds form, summed over all alignments.

A pair's cells lie row by row in one flat array. Each segment has its own importance and its own odds of
being left out: inside the word, before the first link, or after the last.
"""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel

IMPORTANCE, GAP, LEAD, TRAIL, BIAS = range(5)
FORWARD, BACKWARD = 1, -1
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


@inlined
def span(track: Track, word: int) -> tuple[int, int]:
    """Where a word starts, and its length. Unsigned indices spare Numba's check for negative ones."""
    return np.uint64(track.offsets[word]), np.uint64(track.offsets[word + 1] - track.offsets[word])  # type: ignore[return-value]


@kernel
def fill(
    source: Track,
    target: Track,
    sources: Ints,
    targets: Ints,
    table: Floats,
    twin_bonus: Floats,
    own: Floats,
    cells: Floats,
) -> None:
    """The log odds of each link: from the cells' `own` scores, or if there are none from `table`."""
    at = np.uint64(0)
    for pair in range(len(sources)):
        (x, height), (y, width) = span(source, sources[pair]), span(target, targets[pair])
        best = np.float32(min(BEST_CELL, BEST_WORD / min(height, width)))
        for i in range(x, x + height):
            row, importance = source.groups[i], source.traits[IMPORTANCE, i]
            letter, bonus = source.letters[i], twin_bonus[row]
            for j in range(y, y + width):
                score = own[at] if len(own) else table[row, target.groups[j]]
                score += bonus if letter == target.letters[j] else np.float32(0)
                score = score * importance * target.traits[IMPORTANCE, j]
                cells[at] = min(max(score, np.float32(WORST_CELL)), best)
                at += np.uint64(1)


@inlined
def _sweep(
    source: Track, target: Track, pair: tuple[int, int], odds: Floats, step: int, rows: Floats, ending: Floats
) -> float:
    """Sum over the alignments of one pair, whose cells are `odds`. `ending` gets those that end in each link.

    For each target segment, `rows` has the sum over alignments whose last link is in its column, and the
    sum over those whose last link is in it or before it. Both have left out all segments since that link.
    """
    x, y = source.offsets[pair[0]], target.offsets[pair[1]]
    height, width = source.offsets[pair[0] + 1] - x, target.offsets[pair[1] + 1] - y
    opening, closing, cell = LEAD, TRAIL, 0
    if step == BACKWARD:
        opening, closing, cell = TRAIL, LEAD, height * width - 1
        x, y = x + height - 1, y + width - 1
    for j in range(width):
        rows[0, j] = rows[1, j] = 0.0
    total = 0.0
    for i in range(height):
        here = np.uint64(x + step * i)
        gap, lead = source.traits[GAP, here], np.float64(source.traits[opening, here])
        row_total = reached = diagonal = 0.0
        for j in range(np.uint64(width)):
            there, place = np.uint64(y + step * np.int64(j)), np.uint64(cell)
            link = odds[place] * (diagonal + lead * target.traits[opening, there])
            diagonal = rows[1, j]
            rows[0, j] = in_column = link + rows[0, j] * gap
            rows[1, j] = reached = in_column + reached * target.traits[GAP, there]
            row_total += link * target.traits[closing, there]
            if len(ending):
                ending[place] = link
            cell += step
        total += row_total * source.traits[closing, here]
    return total


@kernel
def sum_alignments(
    source: Track, target: Track, sources: Ints, targets: Ints, odds: Floats, step: int, ending: Floats
) -> Floats:
    """The odds of each pair, summed FORWARD or BACKWARD. `ending` may be empty."""
    longest = 0
    for word in targets:
        longest = max(longest, target.offsets[word + 1] - target.offsets[word])
    totals, rows, at = np.empty(len(sources)), np.empty((2, longest)), 0
    for pair in range(len(sources)):
        x, y = sources[pair], targets[pair]
        # With a constant step, each direction is compiled apart.
        if step == FORWARD:
            totals[pair] = _sweep(source, target, (x, y), odds[at:], FORWARD, rows, ending[at:])
        else:
            totals[pair] = _sweep(source, target, (x, y), odds[at:], BACKWARD, rows, ending[at:])
        at += (source.offsets[x + 1] - source.offsets[x]) * (target.offsets[y + 1] - target.offsets[y])
    return totals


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
