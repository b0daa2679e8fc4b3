"""A pair HMM in odds form, summed over all alignments.

A pair's cells lie row by row in one flat array. Each segment has its own importance and its own odds of
being left out: inside the word, before the first link, or after the last.
"""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel

IMPORTANCE, GAP, LEAD, TRAIL, BIAS = range(5)
# These bounds keep the sums of 256 segments inside the range of a double.
WORST_CELL, BEST_CELL, WORST_END, BEST_WORD = -12.0, 6.0, -80.0, 220.0
MAX_IMPORTANCE, MAX_COST = 2.0, 5.0


class Track(NamedTuple):
    """The words of one language, with an item for each segment."""

    offsets: Ints
    groups: Ints  # its row or column in the table of link scores
    letters: Ints  # equal across the two languages for the same letter
    traits: (
        Floats  # IMPORTANCE, then the odds of GAP and of all that is before it (LEAD) and after it (TRAIL)
    )
    biases: Floats  # for each word


@kernel
def settle(outputs: Floats, squashed: Floats, offsets: Ints) -> tuple[Floats, Floats]:
    """From a network's outputs for each segment, and their sigmoids, to traits in logs and words' biases."""
    traits, biases = np.empty((4, len(outputs)), np.float32), np.zeros(len(offsets) - 1, np.float32)
    for word in range(len(biases)):
        start, end, before, after = offsets[word], offsets[word + 1], 0.0, 0.0
        for at in range(start, end):
            mirror = start + end - 1 - at
            traits[IMPORTANCE, at], traits[GAP, at] = (
                MAX_IMPORTANCE * squashed[at, IMPORTANCE],
                -MAX_COST * squashed[at, GAP],
            )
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
                score = (
                    (score + (bonus if letter == target.letters[j] else np.float32(0)))
                    * importance
                    * target.traits[IMPORTANCE, j]
                )
                cells[at] = min(max(score, np.float32(WORST_CELL)), best)
                at += np.uint64(1)


@inlined
def _sweep(
    source: Floats,
    target: Floats,
    x: int,
    y: int,
    height: int,
    width: int,
    odds: Floats,
    at: int,
    step: int,
    work: Floats,
    ending: Floats,
) -> float:
    """Sum over alignments, backwards if `step` is -1. `ending` gets those that end in each link."""
    opening, closing = (LEAD, TRAIL) if step > 0 else (TRAIL, LEAD)
    for j in range(width):
        work[0, j] = work[1, j] = 0.0
    total, cell = 0.0, 0
    for i in range(height):
        here = np.uint64(x + step * i)
        gap, lead, row_total, reached, diagonal = (
            source[GAP, here],
            np.float64(source[opening, here]),
            0.0,
            0.0,
            0.0,
        )
        for j in range(np.uint64(width)):
            there, place = np.uint64(y + step * np.int64(j)), np.uint64(at + step * cell)
            link = odds[place] * (diagonal + lead * target[opening, there])
            diagonal = work[1, j]
            work[0, j] = down = link + work[0, j] * gap
            work[1, j] = reached = down + reached * target[GAP, there]
            row_total += link * target[closing, there]
            if len(ending):
                ending[place] = link
            cell += 1
        total += row_total * source[closing, here]
    return total


@kernel
def sum_alignments(
    source: Track, target: Track, sources: Ints, targets: Ints, odds: Floats, step: int, ending: Floats
) -> Floats:
    """The odds of each pair. `ending` may be empty."""
    totals, work, at = np.empty(len(sources)), np.empty((2, 256)), 0
    for pair in range(len(sources)):
        x, y = source.offsets[sources[pair]], target.offsets[targets[pair]]
        height, width = source.offsets[sources[pair] + 1] - x, target.offsets[targets[pair] + 1] - y
        if step > 0:
            totals[pair] = _sweep(
                source.traits, target.traits, x, y, height, width, odds, at, 1, work, ending
            )
        else:
            last = at + height * width - 1
            totals[pair] = _sweep(
                source.traits,
                target.traits,
                x + height - 1,
                y + width - 1,
                height,
                width,
                odds,
                last,
                -1,
                work,
                ending,
            )
        at += height * width
    return totals


@kernel
def likeliest_links(chances: Floats) -> list[tuple[int, int]]:
    """The links that do not cross and have the highest total chance, last first, less unlikely ones."""
    height, width = chances.shape
    best = np.zeros((height + 1, width + 1))
    for i in range(height):
        for j in range(width):
            best[i + 1, j + 1] = max(best[i, j + 1], best[i + 1, j], best[i, j] + chances[i, j] - 0.2)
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
