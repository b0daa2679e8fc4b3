"""The network that writes a word, one step at a time.

A step writes nothing or one token, and then stays in its column or moves on. It is a path down the wanted
language's tree of choices, so that an alphabet of thousands costs little more than one of forty.
The network's weights are rows as wide as its two layers, each one vector. Most units are zero at any step
and are skipped, which makes one example at a time as fast as batches would be.
"""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined
from wordkin.core.kernels.situations import (
    CUES,
    DIRECTION,
    FEATURES,
    HISTORY,
    MOST_GIVEN,
    WORDS,
    Senses,
    Situation,
    blank_situation,
    mix,
)
from wordkin.core.kernels.vector import (
    LANES,
    RUN,
    WIDE,
    aligned,
    greatest,
    lanes_above,
    load,
    load_run,
    load_wide,
    lowest_lane,
    store_run,
    store_wide,
    total,
)

# The first rows: one of zeros for whatever has none, and then a second layer for each direction.
NO_ROW, LAYER, FIXED_ROWS = 0, 1, 1 + 2 * WIDE
PARENT, FIRST_CHILD, CHILDREN, TOKEN, OWN_ROW, SHARED_ROW = range(6)  # the columns of a node
MOST_CHILDREN = 64
NO_NODE = -1
_LOWEST_SCORE = -30.0  # below the best of a choice
_SQUARINGS = 12


class Network(NamedTuple):
    """An ensemble. Its members average their scores for each choice.

    Node `l` is the root of language `l`. The children of a token's node are "move on" and "stay".
    """

    rows: Floats  # by member, row and unit
    direct: Floats  # by member; a cue has a run of them for each node's children, at a hashed place
    row_of: Ints  # for each bucket of features
    nodes: Ints
    node_of: Ints  # by language and token
    senses: Senses


class Scratch(NamedTuple):
    """Layers have a row for each member."""

    seen: Situation
    given: Ints
    slots: Ints
    history: Ints
    active: Ints  # the rows of this step's features
    strengths: Floats
    place_of: Ints  # for each row, where it is among the active ones, if it is
    units: Ints  # the active ones of the first layer
    slot_input: Floats
    first: Floats
    second: Floats
    hidden: Floats  # the sum of the two layers
    gradient: Floats
    chances: Floats  # of a node's children
    places: Ints  # of the cues' weights for them
    copies: Ints  # for each given word, the child that has its token below it


def blank_scratch(network: Network, columns: int) -> Scratch:
    """Room for sets with up to so many columns."""
    members, seen = len(network.rows), blank_situation()
    layers = aligned(5 * members, np.float32, WIDE).reshape(5, members, WIDE)
    return Scratch(
        seen=seen,
        given=np.empty(MOST_GIVEN + 1, np.int64),
        slots=np.empty(columns, np.int64),
        history=np.empty(HISTORY, np.int64),
        active=np.empty_like(seen.features),
        strengths=np.empty_like(seen.strengths),
        place_of=np.zeros(network.rows.shape[1], np.uint16),
        units=np.empty(WIDE, np.int64),
        slot_input=layers[0],
        first=layers[1],
        second=layers[2],
        hidden=layers[3],
        gradient=layers[4],
        chances=np.empty(MOST_CHILDREN, np.float32),
        places=np.empty_like(seen.cues),
        copies=np.empty(MOST_GIVEN, np.int64),
    )


@inlined
def _activate(network: Network, scratch: Scratch, start: int) -> int:
    """List the rows of the features from `start` on, each once, and give the end of the list."""
    seen, end = scratch.seen, start
    for at in range(seen.sizes[FEATURES]):
        row = network.row_of[seen.features[at]]
        place = scratch.place_of[row]
        if start <= place < end and scratch.active[place] == row:
            scratch.strengths[place] += seen.strengths[at]
        elif row != NO_ROW:
            scratch.active[end], scratch.strengths[end], scratch.place_of[row] = row, seen.strengths[at], end
            end += 1
    return end


@inlined
def enter_slot(network: Network, scratch: Scratch) -> int:
    """Sum the features that `see_slot` listed. Gives the number of their rows."""
    end = _activate(network, scratch, 0)
    for member in range(len(network.rows)):
        rows = network.rows[member]
        summed = load_wide(rows, NO_ROW)
        for at in range(end):
            summed = summed + load_wide(rows, scratch.active[at]) * scratch.strengths[at]
        store_wide(scratch.slot_input, member, summed)
    return end


@inlined
def think(network: Network, scratch: Scratch, start: int, masks: Floats, draw: int) -> int:
    """Add the features that `see_history` listed, and compute the layers. Gives the number of all rows.

    Each layer is multiplied by one of the masks, of which there are a power of two.
    """
    end, layer = _activate(network, scratch, start), second_layer(scratch)
    for member in range(len(network.rows)):
        rows, summed = network.rows[member], load_wide(scratch.slot_input, member)
        for at in range(start, end):
            summed = summed + load_wide(rows, scratch.active[at]) * scratch.strengths[at]
        store_wide(scratch.first, member, max(summed, 0) * load_wide(masks, mix(draw, 1) & (len(masks) - 1)))
        summed = load_wide(rows, NO_ROW)
        for unit in scratch.units[: list_units(scratch, member)]:
            summed = summed + load_wide(rows, layer + unit) * scratch.first[member, unit]
        second = max(summed, 0) * load_wide(masks, mix(draw, 2) & (len(masks) - 1))
        store_wide(scratch.second, member, second)
        store_wide(scratch.hidden, member, load_wide(scratch.first, member) + second)
    return end


@inlined
def second_layer(scratch: Scratch) -> int:
    """The row of the weights from the first unit."""
    return LAYER + WIDE * scratch.seen.sizes[DIRECTION]  # type: ignore[no-any-return]


@inlined
def list_units(scratch: Scratch, member: int) -> int:
    """List the active units of the first layer, and count them."""
    count = 0
    for part in range(WIDE // LANES):
        bits = lanes_above(load(scratch.first, member * (WIDE // LANES) + part), 0)
        while bits:
            scratch.units[count], count, bits = part * LANES + lowest_lane(bits), count + 1, bits & (bits - 1)
    return count


@inlined
def _place(network: Network, cue: int, node: int) -> int:
    """Where a cue's weights for the children of a node start."""
    return mix(cue, node) & (network.direct.shape[1] - MOST_CHILDREN - 1) & ~3  # type: ignore[no-any-return]


@inlined
def place_of_trust(network: Network, scratch: Scratch, word: int) -> int:
    """Where it is kept how far the wanted language copies the tokens of a given word's language."""
    return _place(network, scratch.seen.pairings[word], 0)


@inlined
def weigh(network: Network, scratch: Scratch, wanted: int, node: int) -> None:
    """The chances of a node's children: by the cues, by the hidden layer, and by the given words' tokens."""
    nodes, seen, scores = network.nodes, scratch.seen, scratch.chances
    first, count, words = nodes[node, FIRST_CHILD], nodes[node, CHILDREN], seen.sizes[WORDS]
    for at in range(seen.sizes[CUES]):
        scratch.places[at] = _place(network, seen.cues[at], node)
    for run in range(0, count, RUN):
        summed = load_run(network.rows[0, NO_ROW], 0)
        for member in range(len(network.rows)):
            for at in range(seen.sizes[CUES]):
                summed = (
                    summed
                    + load_run(network.direct[member], scratch.places[at] + run) * seen.cue_strengths[at]
                )
        store_run(scores, run, summed)
    for word in range(words):
        below = network.node_of[wanted, seen.centres[word]]
        while below != NO_NODE and nodes[below, PARENT] != node:
            below = nodes[below, PARENT]
        scratch.copies[word] = NO_NODE if below == NO_NODE else below - first
    for member in range(len(network.rows)):
        rows, hidden = network.rows[member], load_wide(scratch.hidden, member)
        for child in range(count):
            own, shared = nodes[first + child, OWN_ROW], nodes[first + child, SHARED_ROW]
            scores[child] += total((load_wide(rows, own) + load_wide(rows, shared)) * hidden)
        for word in range(words):
            if scratch.copies[word] != NO_NODE:
                trust = network.direct[member, place_of_trust(network, scratch, word)]
                scores[scratch.copies[word]] += trust * seen.parts[word]
    _softmax(scores, count, 1 / len(network.rows))


@inlined
def _softmax(scores: Floats, count: int, scale: float) -> None:
    """The rest of the last run becomes nearly 0. A power stands in for `exp`, which has no vector form."""
    for child in range(count, (count + RUN - 1) // RUN * RUN):
        scores[child] = -np.inf
    highest, whole = scores[0], np.float32(0)
    for run in range(0, count, RUN):
        highest = max(highest, greatest(load_run(scores, run)))
    for run in range(0, count, RUN):
        powers = max((load_run(scores, run) + -highest) * scale, _LOWEST_SCORE) * 0.5**_SQUARINGS + 1
        for _ in range(_SQUARINGS):
            powers = powers * powers
        store_run(scores, run, powers)
        whole += total(powers)
    for run in range(0, count, RUN):
        store_run(scores, run, load_run(scores, run) / whole)
