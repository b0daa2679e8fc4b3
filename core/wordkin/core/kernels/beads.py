"""Sentence alignment: the evidence of shared tokens in a bead, and the paths of beads through a band."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel
from wordkin.core.work import UNLIMITED, Work, slices_by_cost

PAIRED, SOURCE_ALONE, TARGET_ALONE, KINDS = range(4)
SOURCE_START, SOURCE_END, TARGET_START, TARGET_END = range(4)  # the rows of an array of beads
# Translations keep their place in a bead, give or take this over the root of its size; some move anywhere.
DRIFT, MOVED = 0.55, 0.4
_BELL_AREA, _BELL_CUT_OFF = 1.57, 1.2  # for a width of 1; and how much of it the ends of a bead cut off
_LARGE = 1e100  # past this, a sum or a product moves into the logarithm
_NEGLIGIBLE, _NEGLIGIBLE_LOG = 1e-9, 15  # a probability, and a difference of logarithms
# A lone line adds nothing to recall, so it is worth less than a pair that is as sure.
LONE_PRICE, LONE_WORTH = 0.9, 0.5
IMPOSSIBLE = 1e-3  # a bead below this probability costs 1 a line, so that it is no way to save on the price
_CELLS_AT_ONCE = 1 << 17


class Band(NamedTuple):
    """After `i` source lines, `lows[i]` or more target lines are done. Those cells start at `starts[i]`."""

    lows: Ints
    starts: Ints
    corners: Ints  # the target lines that are done where a pair of documents starts or ends; or -1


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
    peak = (1 + _BELL_CUT_OFF * width) / (_BELL_AREA * width)  # makes the mean over chance matches about 1
    bell = 1 / (1 + (apart / width) ** 2) ** 2
    return float(MOVED + (1 - MOVED) * peak * bell)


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
        start, end = beads[SOURCE_START, bead], beads[SOURCE_END, bead]
        target_start, target_end = beads[TARGET_START, bead], beads[TARGET_END, bead]
        if bead == 0 or start != beads[SOURCE_START, bead - 1] or end != beads[SOURCE_END, bead - 1]:
            for token in held:
                in_source[token] = 0
            first = source.offsets[start]
            held = source.classes[first : source.offsets[end]]
            for at in range(len(held)):
                in_source[held[at]] += 1
                source_places[held[at]] = _place(source, first + at, start, end)
        count, product = 0, 1.0
        for at in range(target.offsets[target_start], target.offsets[target_end]):
            token = np.uint32(target.classes[at])
            # A branch here could not be predicted, so each token is written, and only some are counted.
            hit = in_source[token] > 0
            shared[count], target_tokens[count] = token, at
            count += hit & (in_target[token] == 0)
            in_target[token] += hit
        for at in range(count):
            x, y, worth = in_source[shared[at]], in_target[shared[at]], affinity[shared[at]] / sizes[bead]
            if x == y == 1:
                there = _place(target, target_tokens[at], target_start, target_end)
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
    """The cell where `i` source lines and `j` target lines are done, or -1 outside the band."""
    if i < 0 or not 0 <= j - band.lows[i] < band.starts[i + 1] - band.starts[i]:
        return -1
    return band.starts[i] + j - band.lows[i]  # type: ignore[no-any-return]


@inlined
def _gap(band: Band, gaps: Floats, side: int, kind: int, i: int, j: int) -> float:
    """The log chance of a lone line that ends in a cell. A pair of documents starts as if after a pair."""
    return gaps[side, PAIRED if band.corners[i - 1 + side] == j - side else kind]  # type: ignore[no-any-return]


@inlined
def _add(a: float, b: float) -> float:
    """The log of the sum of two numbers, from their logs."""
    apart = abs(a - b)  # not a number if both are minus infinity
    return max(a, b) + np.log1p(np.exp(-apart)) if apart < _NEGLIGIBLE_LOG else max(a, b)


def _stretches(band: Band) -> list[tuple[int, int]]:
    """The first and the end of runs of rows, between which a call can be cancelled."""
    return [(run.start, run.stop) for run in slices_by_cost(np.diff(band.starts), _CELLS_AT_ONCE)]


def weigh_paths(
    band: Band,
    shapes: Ints,
    scores: Floats,
    gaps: Floats,
    alone: tuple[Floats, Floats],
    work: Work = UNLIMITED,
) -> Floats:
    """Turn the score of each bead, by shape and by the cell where it ends, into its probability.

    `gaps` has the log chance of a lone line, by its side and by the kind of bead before it. `alone` gets
    the probability that each line is alone. Gives the log of the sum over all paths, for each pair of
    documents.
    """
    stretches, cells = _stretches(band), band.starts[-1]
    reach, total = np.full((cells, KINDS), -np.inf), np.empty(cells)
    reach[0, PAIRED] = 0.0
    for rows in work.each(stretches, 1):
        _reach_forward(band, shapes, scores, gaps, (reach, total), rows)
    flow, onward = np.zeros((cells, KINDS)), np.zeros(cells)
    onward[-1] = 1.0
    for rows in work.each(stretches[::-1], 1):
        _flow_back(band, shapes, scores, gaps, alone, (reach, total, flow, onward), rows)
    ends = np.flatnonzero(band.corners >= 0)
    return np.diff(total[band.starts[ends] + band.corners[ends] - band.lows[ends]])


@kernel
def _reach_forward(
    band: Band, shapes: Ints, scores: Floats, gaps: Floats, sums: tuple[Floats, Floats], rows: tuple[int, int]
) -> None:
    """The log of the sum over the paths to each cell: by the kind of their last bead, and in all."""
    reach, total = sums
    for i in range(rows[0], rows[1]):
        for cell in range(band.starts[i], band.starts[i + 1]):
            j = band.lows[i] + cell - band.starts[i]
            for shape in range(len(shapes)):
                before = _cell(band, i - shapes[shape, 0], j - shapes[shape, 1])
                if before >= 0:
                    reach[cell, PAIRED] = _add(reach[cell, PAIRED], total[before] + scores[shape, cell])
            for side in range(2):
                before = _cell(band, i - 1 + side, j - side)
                if before >= 0:
                    lone = SOURCE_ALONE + side
                    for kind in range(KINDS):
                        way = reach[before, kind] + _gap(band, gaps, side, kind, i, j)
                        reach[cell, lone] = _add(reach[cell, lone], way)
            total[cell] = _add(
                _add(reach[cell, PAIRED], reach[cell, SOURCE_ALONE]), reach[cell, TARGET_ALONE]
            )


@kernel
def _flow_back(
    band: Band,
    shapes: Ints,
    scores: Floats,
    gaps: Floats,
    alone: tuple[Floats, Floats],
    sums: tuple[Floats, Floats, Floats, Floats],
    rows: tuple[int, int],
) -> None:
    """Probability flows back from the end, split among the ways into each cell."""
    reach, total, flow, onward = sums
    for i in range(rows[1] - 1, rows[0] - 1, -1):
        for cell in range(band.starts[i + 1] - 1, band.starts[i] - 1, -1):
            j = band.lows[i] + cell - band.starts[i]
            if onward[cell] > _NEGLIGIBLE:
                for kind in range(KINDS):
                    flow[cell, kind] += onward[cell] * np.exp(reach[cell, kind] - total[cell])
            for shape in range(len(shapes)):
                before, chance = _cell(band, i - shapes[shape, 0], j - shapes[shape, 1]), 0.0
                if before >= 0 and flow[cell, PAIRED] > _NEGLIGIBLE:
                    share = np.exp(total[before] + scores[shape, cell] - reach[cell, PAIRED])
                    chance = flow[cell, PAIRED] * share
                    onward[before] += chance
                scores[shape, cell] = chance
            for side in range(2):
                lone = SOURCE_ALONE + side
                before, amount = _cell(band, i - 1 + side, j - side), flow[cell, lone]
                if before >= 0 and amount > _NEGLIGIBLE:
                    alone[side][j - 1 if side else i - 1] += amount
                    for kind in range(KINDS):
                        way = reach[before, kind] + _gap(band, gaps, side, kind, i, j)
                        flow[before, kind] += amount * np.exp(way - reach[cell, lone])


def best_path(
    band: Band,
    shapes: Ints,
    chances: Floats,
    alone: tuple[Floats, Floats],
    price: float,
    work: Work = UNLIMITED,
) -> tuple[Ints, Floats]:
    """The ends and probabilities of the beads whose probabilities, less a price each, add up highest."""
    cells = band.starts[-1]
    best, steps, own = np.full(cells, -np.inf), np.zeros((cells, 2), np.int8), np.zeros(cells, np.float32)
    best[0] = 0.0
    for rows in work.each(_stretches(band), 1):
        _best_steps(band, shapes, chances, alone, price, (best, steps, own), rows)
    return _trace(band, steps, own)


@kernel
def _best_steps(
    band: Band,
    shapes: Ints,
    chances: Floats,
    alone: tuple[Floats, Floats],
    price: float,
    found: tuple[Floats, Ints, Floats],
    rows: tuple[int, int],
) -> None:
    """For each cell the worth of its best path, and the shape and the probability of its last bead."""
    best, steps, own = found
    for i in range(rows[0], rows[1]):
        for cell in range(band.starts[i], band.starts[i + 1]):
            j = band.lows[i] + cell - band.starts[i]
            for shape in range(-2, len(shapes)):  # first a lone source line, then a lone target line
                up, left = (shapes[shape, 0], shapes[shape, 1]) if shape >= 0 else (-1 - shape, 2 + shape)
                before = _cell(band, i - up, j - left)
                if before < 0 or (shape >= 0 and not chances[shape, cell]):
                    continue
                chance = chances[shape, cell] if shape >= 0 else alone[0][i - 1] if up else alone[1][j - 1]
                worth = chance - price if shape >= 0 else (chance - LONE_PRICE) * LONE_WORTH
                gain = best[before] + worth - (up + left if chance < IMPOSSIBLE else 0)
                if gain > best[cell]:
                    best[cell], steps[cell, 0], steps[cell, 1], own[cell] = gain, up, left, chance


@kernel
def _trace(band: Band, steps: Ints, own: Floats) -> tuple[Ints, Floats]:
    i, j = len(band.lows) - 1, band.lows[-1] + band.starts[-1] - 1 - band.starts[-2]
    ends, probabilities, at = np.zeros((i + j + 1, 2), np.int64), np.empty(i + j + 1), i + j
    while i or j:
        cell = _cell(band, i, j)
        ends[at, 0], ends[at, 1], probabilities[at] = i, j, min(own[cell], 1.0)
        i, j, at = i - steps[cell, 0], j - steps[cell, 1], at - 1
    return ends[at:], probabilities[at + 1 :]
