"""The network that writes a word, one step at a time, and its learning by stochastic gradient descent.

A step writes nothing or one token, and then stays in its column or moves on. It is a path down the wanted
language's tree of choices, so that an alphabet of thousands costs little more than one of forty.
All weights are rows as wide as the hidden layer, each a few vectors. Most units and errors are zero at any
step and are skipped, which makes one example at a time as fast as batches would be.
"""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel
from wordkin.core.kernels.situations import (
    CUES,
    FEATURES,
    GAP,
    HISTORY,
    LEAD,
    SALT,
    WORDS,
    Senses,
    Sets,
    Situation,
    begin,
    blank_situation,
    find_slots,
    mix,
    remember,
    see_history,
    see_slot,
)
from wordkin.core.kernels.vector import LANES, RUN, aligned, lanes_above, lowest_lane, load, load_run, store, store_run, total

# The first rows: one of zeros for whatever has none, and the second layer.
NO_ROW, LAYER = range(2)
PARENT, FIRST_CHILD, CHILDREN, TOKEN, OWN_ROW, SHARED_ROW = range(6)  # the columns of a node
MOST_CHILDREN = 64
NO_NODE = -1
UNKNOWN_TOKEN = -12.0  # the log-probability of a token that a language never had
_SMALL_ERROR = 0.002  # which is not worth learning from
_STEEP = 1e30  # turns a unit into 1 if it is active at all
_LONGEST_GRADIENT = 4.0


class Network(NamedTuple):
    """An ensemble. Its members add up their scores for each choice.

    Node `l` is the root of language `l`. The children of a token's node are "move on" and "stay".
    """

    rows: Floats  # by member, vector and lane
    direct: Floats  # by member; a cue has a run of them for each node's children, at a hashed place
    row_of: Ints  # for each bucket of features
    nodes: Ints
    node_of: Ints  # by language and token
    width: int
    senses: Senses


class Scratch(NamedTuple):
    """Layers have a row of vectors for each member. Those for learning are of the only member."""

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
    hidden: Floats
    gradient: Floats
    inner_gradient: Floats
    chances: Floats  # of a node's children
    voted: Ints  # for each given word, the child that has its token below it


def blank_scratch(network: Network, words: int, columns: int) -> Scratch:
    """Room for sets with up to so many words and columns."""
    members, size, seen = len(network.rows), network.width // LANES, blank_situation(words)
    layers = aligned(6 * members * size, np.float32).reshape(6, members, size, LANES)
    return Scratch(
        seen=seen,
        given=np.empty(words + 1, np.int64),
        slots=np.empty(columns, np.int64),
        history=np.empty(HISTORY, np.int64),
        active=np.empty_like(seen.features),
        strengths=np.empty_like(seen.strengths),
        place_of=np.zeros(network.rows.shape[1] // size, np.int32),
        units=np.empty(network.width, np.int64),
        slot_input=layers[0],
        first=layers[1],
        second=layers[2],
        hidden=layers[3],
        gradient=layers[4, 0],
        inner_gradient=layers[5, 0],
        chances=np.empty(MOST_CHILDREN, np.float32),
        voted=np.empty(words, np.int64),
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
def _weighted_sum(rows: Floats, scratch: Scratch, start: int, end: int, vector: int):  # type: ignore[no-untyped-def]
    size, result = scratch.first.shape[1], load(rows, NO_ROW)
    for at in range(start, end):
        result = result + load(rows, scratch.active[at] * size + vector) * scratch.strengths[at]
    return result


@inlined
def _dot(rows: Floats, row: int, layer: Floats) -> float:
    size = len(layer)
    products = load(rows, row * size) * load(layer, 0)
    for vector in range(1, size):
        products = products + load(rows, row * size + vector) * load(layer, vector)
    return total(products)  # type: ignore[no-any-return]


@inlined
def _add(rows: Floats, row: int, source: Floats, source_row: int, size: int, factor: float) -> None:
    for vector in range(size):
        change = load(source, source_row * size + vector) * factor
        store(rows, row * size + vector, load(rows, row * size + vector) + change)


@inlined
def enter_slot(network: Network, scratch: Scratch) -> int:
    """Sum the features that `see_slot` listed. Gives the number of their rows."""
    end = _activate(network, scratch, 0)
    for member in range(len(network.rows)):
        for vector in range(scratch.first.shape[1]):
            summed = _weighted_sum(network.rows[member], scratch, 0, end, vector)
            store(scratch.slot_input[member], vector, summed)
    return end


@inlined
def think(network: Network, scratch: Scratch, start: int, masks: Floats, draw: int) -> int:
    """Add the features that `see_history` listed, and compute the layers. Gives the number of all rows.

    The first layer is multiplied by some of the masks.
    """
    end, size = _activate(network, scratch, start), scratch.first.shape[1]
    layer = LAYER + network.width * (scratch.seen.sizes[SALT] > 0)
    for member in range(len(network.rows)):
        rows, first = network.rows[member], scratch.first[member]
        for vector in range(size):
            summed = load(scratch.slot_input[member], vector) + _weighted_sum(rows, scratch, start, end, vector)
            store(first, vector, max(summed, 0) * load(masks, mix(draw, vector) & (len(masks) - 1)))
        count = _list_units(first, scratch.units)
        for vector in range(size):
            summed = load(rows, NO_ROW)
            for at in range(count):
                unit = scratch.units[at]
                summed = summed + load(rows, (layer + unit) * size + vector) * first[unit >> 6, unit & 63]
            second = max(summed, 0) * load(masks, mix(draw, size + vector) & (len(masks) - 1))
            store(scratch.second[member], vector, second)
            store(scratch.hidden[member], vector, load(first, vector) + second)
    return end


@inlined
def _list_units(layer: Floats, units: Ints) -> int:
    count = 0
    for vector in range(len(layer)):
        bits = lanes_above(load(layer, vector), 0)
        while bits:
            units[count], count, bits = vector * LANES + lowest_lane(bits), count + 1, bits & (bits - 1)
    return count


@inlined
def _place(network: Network, cue: int, node: int) -> int:
    """Where a cue's weights for the children of a node start."""
    return (mix(cue, node) & (network.direct.shape[1] - MOST_CHILDREN - 1)) & ~3


@inlined
def _trust(network: Network, wanted: int, language: int) -> int:
    """Where it is kept how far one language copies the tokens of another."""
    return _place(network, mix(wanted, language), NO_NODE)


@inlined
def weigh(network: Network, scratch: Scratch, languages: Ints, wanted: int, node: int) -> None:
    """The chances of a node's children. `languages` are those of all words of the sets."""
    nodes, seen, scores = network.nodes, scratch.seen, scratch.chances
    first, count, words = nodes[node, FIRST_CHILD], nodes[node, CHILDREN], seen.sizes[WORDS]
    for child in range(MOST_CHILDREN):
        scores[child] = 0
    for word in range(words):
        below = network.node_of[wanted, seen.centres[word]]
        while below != NO_NODE and nodes[below, PARENT] != node:
            below = nodes[below, PARENT]
        scratch.voted[word] = NO_NODE if below == NO_NODE else below - first
    for member in range(len(network.rows)):
        rows, direct, hidden = network.rows[member], network.direct[member], scratch.hidden[member]
        for at in range(seen.sizes[CUES]):
            place = _place(network, seen.cues[at], node)
            for child in range(0, count, RUN):
                added = load_run(direct, place + child) * seen.cue_strengths[at]
                store_run(scores, child, load_run(scores, child) + added)
        for child in range(count):
            for column in (OWN_ROW, SHARED_ROW):
                if nodes[first + child, column] != NO_ROW:
                    scores[child] += _dot(rows, nodes[first + child, column], hidden)
        for word in range(words):
            if scratch.voted[word] != NO_NODE:
                trust = direct[_trust(network, wanted, languages[scratch.given[word]])]
                scores[scratch.voted[word]] += trust * seen.parts[word]
    highest, whole, share = scores[0], np.float32(0), np.float32(1 / len(network.rows))
    for child in range(count):
        highest = max(highest, scores[child])
    for child in range(count):
        scores[child] = np.exp(max((scores[child] - highest) * share, np.float32(-30)))
        whole += scores[child]
    for child in range(count):
        scores[child] /= whole


@inlined
def _learn_choice(
    network: Network, scratch: Scratch, languages: Ints, wanted: int, chosen: int, rate: float, draw: int
) -> None:
    """Turn the chances into errors, move the weights of the choice, and add to the hidden layer's gradient."""
    nodes, seen, errors, hp = network.nodes, scratch.seen, scratch.chances, network.senses.hp
    rows, direct, hidden = network.rows[0], network.direct[0], scratch.hidden[0]
    node, size = nodes[chosen, PARENT], len(hidden)
    first, count = nodes[node, FIRST_CHILD], nodes[node, CHILDREN]
    errors[chosen - first] -= 1
    # Small errors are rounded at random, to nothing or to a fixed size, which keeps their mean.
    missed = -errors[chosen - first]
    if missed < hp[22]:
        if _uniform(draw) * hp[22] >= missed:
            return
        for child in range(count):
            errors[child] *= hp[22] / missed
    owed = _uniform(mix(draw, node)) * hp[20]
    for child in range(count):
        error = errors[child]
        if 0 <= error < hp[20]:
            owed += error
            if owed < hp[20]:
                continue
            owed, error = owed - hp[20], hp[20]
        for column in (OWN_ROW, SHARED_ROW):
            row = nodes[first + child, column]
            if row != NO_ROW:
                _add(scratch.gradient, 0, rows, row, size, error)
                _add(rows, row, hidden, 0, size, -rate * hp[13 if column == OWN_ROW else 14] * error)
    for at in range(seen.sizes[CUES]):
        place, step = _place(network, seen.cues[at], node), -rate * hp[16] * seen.cue_strengths[at]
        for child in range(0, count, RUN):
            store_run(direct, place + child, load_run(direct, place + child) + load_run(errors, child) * step)
    for word in range(seen.sizes[WORDS]):
        if scratch.voted[word] != NO_NODE:
            step = -rate * hp[17] * seen.parts[word]
            direct[_trust(network, wanted, languages[scratch.given[word]])] += step * errors[scratch.voted[word]]


@inlined
def _learn_layers(network: Network, scratch: Scratch, features: int, boost: float, rate: float) -> None:
    """Pass the gradient down to the features. `boost` is what the masks multiply a kept unit by."""
    rows, first, gradient, inner = network.rows[0], scratch.first[0], scratch.gradient, scratch.inner_gradient
    size, length, hp = len(first), np.sqrt(_dot(gradient, 0, gradient)), network.senses.hp
    if length == 0:
        return
    layer = LAYER + network.width * (scratch.seen.sizes[SALT] > 0)
    rate *= min(1.0, _LONGEST_GRADIENT / length)
    for vector in range(size):
        passes = min(load(scratch.second[0], vector) * _STEEP, 1) * boost
        store(inner, vector, load(gradient, vector) * passes)
    for at in range(_list_units(first, scratch.units)):
        unit = scratch.units[at]
        gradient[unit >> 6, unit & 63] += _dot(rows, layer + unit, inner)
        _add(rows, layer + unit, inner, 0, size, -rate * hp[18] * first[unit >> 6, unit & 63])
    for vector in range(size):
        store(gradient, vector, load(gradient, vector) * min(load(first, vector) * _STEEP, 1) * boost)
    for at in range(features):
        _add(rows, scratch.active[at], gradient, 0, size, -rate * hp[19] * scratch.strengths[at])


@inlined
def _next_token(sets: Sets, at: int, end: int) -> int:
    """The first cell from `at` on that is no gap, or `end`."""
    while at < end and sets.cells[at] == GAP:
        at += 1
    return at


@inlined
def _choose_given(senses: Senses, sets: Sets, owner: int, word: int, given: Ints, share: float, draw: int) -> int:
    """List the closest of the set's words in other languages, closest first, and count them.

    Each is considered with the chance `share`. If none is, the luckiest stands in.
    """
    closeness, count, spare, least = senses.closeness[sets.languages[word]], 0, -1, 2.0
    most = int(senses.hp[23])
    for other in range(sets.offsets[owner], sets.offsets[owner + 1]):
        if sets.languages[other] == sets.languages[word]:
            continue
        luck = _uniform(mix(draw, other - sets.offsets[owner]))
        if luck < least:
            spare, least = other, luck
        if luck < share:
            at = count
            while at and closeness[sets.languages[given[at - 1]]] < closeness[sets.languages[other]]:
                given[at], at = given[at - 1], at - 1
            given[at], count = other, min(count + 1, most)
    if count == 0 and spare >= 0:
        given[0], count = spare, 1
    return count


@inlined
def _uniform(draw: int) -> float:
    return (draw >> 8 & 0xFFFFFF) / 0x1000000


class Course(NamedTuple):
    """Words to follow, each from the other words of its set. At a rate of 0, nothing is learned."""

    words: Ints
    owners: Ints  # their sets
    rates: Floats
    shares: Floats  # of the other words that are given
    masks: Floats  # vectors that drop units, a power of two of them
    boost: float
    seed: int
    tally: Ints  # if it is not empty, the features are only counted there


@kernel
def follow(network: Network, sets: Sets, course: Course, scratch: Scratch) -> Floats:
    """The log-probability of each word of the course along its alignment.

    A token in a column that no given word has is written at the slot before.
    """
    results, senses, seen = np.zeros(len(course.words)), network.senses, scratch.seen
    for number in range(len(course.words)):
        word, rate, draw = course.words[number], course.rates[number], mix(course.seed, number)
        owner, share = course.owners[number], course.shares[number]
        given = scratch.given[: _choose_given(senses, sets, owner, word, scratch.given, share, draw)]
        if not len(given):
            continue
        slots, wanted = scratch.slots[: find_slots(sets, given, scratch.slots)], sets.languages[word]
        begin(scratch.history)
        at = sets.starts[word]
        for slot in range(len(slots)):
            end = sets.starts[word] + slots[slot + 1] if slot + 1 < len(slots) else sets.starts[word + 1]
            see_slot(senses, sets, given, slots, slot, wanted, seen)
            start = _count(seen, course.tally) if len(course.tally) else enter_slot(network, scratch)
            at, stays = _next_token(sets, at, end), True
            while stays:
                token = sets.cells[at] if at < end else GAP
                at = _next_token(sets, min(at + 1, end), end)
                stays, draw = at < end, mix(draw, slot)
                see_history(senses, scratch.history, wanted, seen)
                if len(course.tally):
                    _count(seen, course.tally)
                else:
                    features = think(network, scratch, start, course.masks, draw)
                    results[number] += _take_step(network, scratch, sets, wanted, token, stays, rate, draw)
                    if rate:
                        _learn_layers(network, scratch, features, course.boost, rate)
                remember(senses, scratch.history, seen.sizes[LEAD], token, stays)
    return results


@inlined
def _count(seen: Situation, tally: Ints) -> int:
    for at in range(seen.sizes[FEATURES]):
        tally[seen.features[at]] += 1
    return 0


@inlined
def _take_step(
    network: Network, scratch: Scratch, sets: Sets, wanted: int, token: int, stays: bool, rate: float, draw: int
) -> float:
    """The log-probability of a step. Its choices are learned, from the leaf up."""
    nodes, node, chance = network.nodes, network.node_of[wanted, token], 1.0
    for vector in range(len(scratch.gradient)):
        store(scratch.gradient, vector, load(network.rows[0], NO_ROW))
    if node == NO_NODE:
        return UNKNOWN_TOKEN
    if token != GAP:
        node = nodes[node, FIRST_CHILD] + stays
    while nodes[node, PARENT] != NO_NODE:
        parent = nodes[node, PARENT]
        if nodes[parent, CHILDREN] > 1:
            weigh(network, scratch, sets.languages, wanted, parent)
            chance *= scratch.chances[node - nodes[parent, FIRST_CHILD]]
            if rate:
                _learn_choice(network, scratch, sets.languages, wanted, node, rate, mix(draw, node))
        node = parent
    return np.log(chance)  # type: ignore[no-any-return]
