"""Sentence alignment: the evidence of shared tokens in a bead, and the paths of beads through a band."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel

PAIRED, SOURCE_ALONE, TARGET_ALONE = range(3)
# Translations keep their place in a bead, give or take this over the root of its size; some move anywhere.
DRIFT, MOVED = 0.55, 0.4
_LARGE = 1e100  # past this, a sum or a product moves into the logarithm


class Band(NamedTuple):
    """After `i` source lines, `lows[i]` or more target lines are done. Those cells start at `starts[i]`."""

    lows: Ints
    starts: Ints


class Members(NamedTuple):
    """The tokens of a document that have a class."""

    classes: Ints
    offsets: Ints  # of each line's tokens
    middles: Floats  # how many characters of the document come before the middle of each token
    characters: Ints  # and before each line


@inlined
def _place(side: Members, token: int, start: int, end: int) -> float:
    """How far through some lines a token stands, from 0 to 1."""
    return float(
        (side.middles[token] - side.characters[start]) / (side.characters[end] - side.characters[start])
    )


@inlined
def _nearness(apart: float, size: float) -> float:
    """How much likelier translations are than chance matches to stand this far apart in their beads."""
    width = DRIFT / np.sqrt(size)
    peak = (1 + 1.2 * width) / (1.57 * width)  # makes the mean over chance matches about 1
    return float(MOVED + (1 - MOVED) * peak / (1 + (apart / width) ** 2) ** 2)


@kernel
def shared_evidence(source: Members, target: Members, affinity: Floats, beads: Ints, sizes: Floats) -> Floats:
    """For each bead, the log of the sum over all ways to pair its tokens of the same class, each used once.

    `beads` has the start and end of the source lines, then of the target lines. A pairing is worth the
    class's affinity over the bead's size, and where a class has one token a side, their nearness too.
    Beads with the same source lines are cheapest side by side.
    """
    evidence = np.zeros(beads.shape[1])
    in_source, in_target = np.zeros(len(affinity), np.int32), np.zeros(len(affinity), np.int32)
    shared, held = np.empty(len(affinity) + 1, np.int32), source.classes[:0]
    source_places, target_tokens = np.empty(len(affinity)), np.empty(len(affinity) + 1, np.int64)
    for bead in range(len(evidence)):
        if bead == 0 or beads[0, bead] != beads[0, bead - 1] or beads[1, bead] != beads[1, bead - 1]:
            for token in held:
                in_source[token] = 0
            first = source.offsets[beads[0, bead]]
            held = source.classes[first : source.offsets[beads[1, bead]]]
            for at in range(len(held)):
                in_source[held[at]] += 1
                source_places[held[at]] = _place(source, first + at, beads[0, bead], beads[1, bead])
        count, product = 0, 1.0
        for at in range(target.offsets[beads[2, bead]], target.offsets[beads[3, bead]]):
            token = np.uint32(target.classes[at])
            hit = in_source[token] > 0
            shared[count], target_tokens[count] = token, at
            count += hit & (in_target[token] == 0)
            in_target[token] += hit
        for at in range(count):
            x, y, worth = in_source[shared[at]], in_target[shared[at]], affinity[shared[at]] / sizes[bead]
            if x == y == 1:
                there = _place(target, target_tokens[at], beads[2, bead], beads[3, bead])
                worth *= _nearness(source_places[shared[at]] - there, sizes[bead])
            term = ways = 1.0
            for k in range(min(x, y)):
                term *= worth * (x - k) * (y - k) / (k + 1)
                ways += term
                if ways > _LARGE:
                    evidence[bead], term, ways = evidence[bead] + np.log(ways), term / ways, 1.0
            product, in_target[shared[at]] = product * ways, 0
            if product > _LARGE:
                evidence[bead], product = evidence[bead] + np.log(product), 1.0
        evidence[bead] += np.log(product)
    return evidence


@inlined
def _cell(band: Band, i: int, j: int) -> int:
    if i < 0 or not 0 <= j - band.lows[i] < band.starts[i + 1] - band.starts[i]:
        return -1
    return band.starts[i] + j - band.lows[i]  # type: ignore[no-any-return]


@inlined
def _add(a: float, b: float) -> float:
    return max(a, b) if not abs(a - b) < 15 else max(a, b) + np.log1p(np.exp(-abs(a - b)))


@kernel
def weigh_paths(
    band: Band, shapes: Ints, scores: Floats, gaps: Floats, alone: tuple[Floats, Floats]
) -> float:
    """Turn the score of each bead, by shape and by the cell where it ends, into its probability.

    `gaps` has the log chance of a lone line, by its side and by the kind of bead before it. `alone` gets
    the probability that each line is alone. Gives the log of the sum over all paths.
    """
    rows, cells = len(band.lows), band.starts[-1]
    reach, total = np.full((cells, 3), -np.inf), np.empty(cells)
    reach[0, PAIRED] = 0.0
    for i in range(rows):
        for cell in range(band.starts[i], band.starts[i + 1]):
            j = band.lows[i] + cell - band.starts[i]
            for shape in range(len(shapes)):
                before = _cell(band, i - shapes[shape, 0], j - shapes[shape, 1])
                if before >= 0:
                    reach[cell, PAIRED] = _add(reach[cell, PAIRED], total[before] + scores[shape, cell])
            for side in range(2):
                before = _cell(band, i - 1 + side, j - side)
                for kind in range(3 if before >= 0 else 0):
                    reach[cell, side + 1] = _add(
                        reach[cell, side + 1], reach[before, kind] + gaps[side, kind]
                    )
            total[cell] = _add(_add(reach[cell, 0], reach[cell, 1]), reach[cell, 2])
    # Probability flows back from the end, split among the ways into each cell.
    flow, onward = np.zeros((cells, 3)), np.zeros(cells)
    onward[-1] = 1.0
    for i in range(rows - 1, -1, -1):
        for cell in range(band.starts[i + 1] - 1, band.starts[i] - 1, -1):
            j = band.lows[i] + cell - band.starts[i]
            for kind in range(3 if onward[cell] > 1e-9 else 0):
                flow[cell, kind] += onward[cell] * np.exp(reach[cell, kind] - total[cell])
            for shape in range(len(shapes)):
                before, chance = _cell(band, i - shapes[shape, 0], j - shapes[shape, 1]), 0.0
                if before >= 0 and flow[cell, PAIRED] > 1e-9:
                    chance = flow[cell, PAIRED] * np.exp(
                        total[before] + scores[shape, cell] - reach[cell, PAIRED]
                    )
                    onward[before] += chance
                scores[shape, cell] = chance
            for side in range(2):
                before, amount = _cell(band, i - 1 + side, j - side), flow[cell, side + 1]
                if before >= 0 and amount > 1e-9:
                    alone[side][j - 1 if side else i - 1] += amount
                    for kind in range(3):
                        flow[before, kind] += amount * np.exp(
                            reach[before, kind] + gaps[side, kind] - reach[cell, side + 1]
                        )
    return float(total[-1])


@kernel
def best_path(
    band: Band, shapes: Ints, chances: Floats, alone: tuple[Floats, Floats], price: float
) -> tuple[Ints, Floats]:
    """The ends and probabilities of the beads whose probabilities, less a price each, add up highest."""
    rows, cells = len(band.lows), band.starts[-1]
    best, steps, own = np.full(cells, -np.inf), np.zeros((cells, 2), np.int8), np.zeros(cells, np.float32)
    best[0] = 0.0
    for i in range(rows):
        for cell in range(band.starts[i], band.starts[i + 1]):
            j = band.lows[i] + cell - band.starts[i]
            for shape in range(-2, len(shapes)):
                up, left = (shapes[shape, 0], shapes[shape, 1]) if shape >= 0 else (-1 - shape, 2 + shape)
                before = _cell(band, i - up, j - left)
                if before < 0:
                    continue
                chance = chances[shape, cell] if shape >= 0 else alone[0][i - 1] if up else alone[1][j - 1]
                # A lone line adds nothing to recall, so it is worth less than a pair that is as sure.
                worth = chance - price if shape >= 0 else (chance - 0.9) / 2
                # A bead that is all but impossible is no way to save on the price.
                gain = best[before] + worth - (chance < 1e-3) * (up + left)
                if gain > best[cell]:
                    best[cell], steps[cell, 0], steps[cell, 1], own[cell] = gain, up, left, chance
    i, j = rows - 1, band.lows[-1] + cells - 1 - band.starts[-2]
    ends, probabilities, at = np.zeros((i + j + 1, 2), np.int64), np.empty(i + j + 1), i + j
    while i or j:
        cell = _cell(band, i, j)
        ends[at, 0], ends[at, 1], probabilities[at] = i, j, min(own[cell], 1.0)
        i, j, at = i - steps[cell, 0], j - steps[cell, 1], at - 1
    return ends[at:], probabilities[at + 1 :]
