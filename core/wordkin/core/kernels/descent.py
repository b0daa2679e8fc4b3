"""Following known words through the network of `transducer.py`: to score them, or to learn from them."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel
from wordkin.core.kernels.situations import (
    CUES,
    FEATURES,
    GAP,
    LEAD,
    MOST_GIVEN,
    WORDS,
    Senses,
    Sets,
    Situation,
    begin,
    find_slots,
    mix,
    remember,
    see_history,
    see_slot,
)
from wordkin.core.kernels.transducer import (
    CHILDREN,
    FIRST_CHILD,
    NO_NODE,
    NO_ROW,
    OWN_ROW,
    PARENT,
    SHARED_ROW,
    Network,
    Scratch,
    enter_slot,
    list_units,
    place_of_trust,
    second_layer,
    think,
    weigh,
)
from wordkin.core.kernels.vector import RUN, load_run, load_wide, store_run, store_wide, total

UNKNOWN_TOKEN = -12.0  # the log-probability of a token that a language never had
# How fast each kind of weight learns, against the rows of features. Chosen on the training sets.
_OWN_PACE, _LAYER_PACE, _CUE_PACE, _TRUST_PACE = 0.6, 0.3, 3.0, 2.0
# Smaller errors are rounded at random, to these or to nothing: that of a choice, and that of a wrong child.
_LEAST_MISS, _LEAST_ERROR = 0.15, 0.04
_LONGEST_GRADIENT = 4.0
_STEEP = 1e30  # turns a unit into 1 if it is active at all


class Course(NamedTuple):
    """Words to follow, each from the other words of its set. Only a network of one member can learn."""

    words: Ints
    owners: Ints  # their sets
    rates: Floats  # of learning; at 0, nothing is learned
    shares: Floats  # of the other words that are given
    masks: Floats  # that drop units
    boost: float  # what they multiply a kept unit by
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
                    results[number] += _take_step(network, scratch, wanted, token, stays, rate, draw)
                    if rate:
                        _learn_layers(network, scratch, features, course.boost, rate)
                remember(senses, scratch.history, seen.sizes[LEAD], token, stays)
    return results


@inlined
def _uniform(draw: int) -> float:
    return (draw >> 8 & 0xFFFFFF) / 0x1000000


@inlined
def _choose_given(
    senses: Senses, sets: Sets, owner: int, word: int, given: Ints, share: float, draw: int
) -> int:
    """List the closest of the set's words in other languages, closest first, and count them.

    There must be one. Each is considered with the chance `share`; if none is, the luckiest stands in.
    """
    closeness, count, spare, least = senses.closeness[sets.languages[word]], 0, word, 1.0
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
            given[at], count = other, min(count + 1, MOST_GIVEN)
    if count == 0:
        given[0] = spare
    return max(count, 1)


@inlined
def _next_token(sets: Sets, at: int, end: int) -> int:
    """The first cell from `at` on that is no gap, or `end`."""
    while at < end and sets.cells[at] == GAP:
        at += 1
    return at


@inlined
def _count(seen: Situation, tally: Ints) -> int:
    for at in range(seen.sizes[FEATURES]):
        tally[seen.features[at]] += 1
    return 0


@inlined
def _take_step(
    network: Network, scratch: Scratch, wanted: int, token: int, stays: bool, rate: float, draw: int
) -> float:
    """The log-probability of a step. Its choices are learned, from the leaf up."""
    nodes, node, chance = network.nodes, network.node_of[wanted, token], 1.0
    store_wide(scratch.gradient, 0, load_wide(network.rows[0], NO_ROW))
    if node == NO_NODE:
        return UNKNOWN_TOKEN
    if token != GAP:
        node = nodes[node, FIRST_CHILD] + stays
    while nodes[node, PARENT] != NO_NODE:
        parent = nodes[node, PARENT]
        if nodes[parent, CHILDREN] > 1:
            weigh(network, scratch, wanted, parent)
            chance *= scratch.chances[node - nodes[parent, FIRST_CHILD]]
            if rate:
                _learn_choice(network, scratch, node, rate, mix(draw, node))
        node = parent
    return np.log(chance)  # type: ignore[no-any-return]


@inlined
def _learn_choice(network: Network, scratch: Scratch, chosen: int, rate: float, draw: int) -> None:
    """Turn the chances into errors, move the weights of the choice, and add to the hidden layer's gradient.

    Most errors are small. Rounding them at random saves most of the work and, unlike dropping them, is fair.
    """
    nodes, seen, errors = network.nodes, scratch.seen, scratch.chances
    rows, direct, node = network.rows[0], network.direct[0], nodes[chosen, PARENT]
    first, count = nodes[node, FIRST_CHILD], nodes[node, CHILDREN]
    missed = 1 - errors[chosen - first]
    if missed <= _uniform(draw) * _LEAST_MISS:
        return
    errors[chosen - first] = -missed
    for child in range(count):
        errors[child] *= max(1.0, _LEAST_MISS / missed)
    owed = _uniform(mix(draw, node)) * _LEAST_ERROR
    for child in range(count):
        error = errors[child]
        if 0 <= error < _LEAST_ERROR:
            owed += error
            if owed < _LEAST_ERROR:
                continue
            owed, error = owed - _LEAST_ERROR, _LEAST_ERROR
        for column, pace in ((OWN_ROW, _OWN_PACE), (SHARED_ROW, 1.0)):
            row = nodes[first + child, column]
            if row != NO_ROW:
                _add(scratch.gradient, 0, rows, row, error)
                _add(rows, row, scratch.hidden, 0, -rate * pace * error)
    for at in range(seen.sizes[CUES]):
        place, step = scratch.places[at], -rate * _CUE_PACE * seen.cue_strengths[at]
        for run in range(0, count, RUN):
            store_run(direct, place + run, load_run(direct, place + run) + load_run(errors, run) * step)
    for word in range(seen.sizes[WORDS]):
        if scratch.copies[word] != NO_NODE:
            step = -rate * _TRUST_PACE * seen.parts[word]
            direct[place_of_trust(network, scratch, word)] += step * errors[scratch.copies[word]]


@inlined
def _add(rows: Floats, row: int, source: Floats, source_row: int, factor: float) -> None:
    store_wide(rows, row, load_wide(rows, row) + load_wide(source, source_row) * factor)


@inlined
def _learn_layers(network: Network, scratch: Scratch, features: int, boost: float, rate: float) -> None:
    """Pass the gradient down through the second layer and to the features."""
    rows, gradient, layer = network.rows[0], load_wide(scratch.gradient, 0), second_layer(scratch)
    length = np.sqrt(total(gradient * gradient))
    if length == 0:
        return
    rate *= min(1.0, _LONGEST_GRADIENT / length)
    inner = gradient * min(load_wide(scratch.second, 0) * _STEEP, 1) * boost
    for unit in scratch.units[: list_units(scratch, 0)]:
        weights = load_wide(rows, layer + unit)
        scratch.gradient[0, unit] += total(weights * inner)
        store_wide(rows, layer + unit, weights + inner * (-rate * _LAYER_PACE * scratch.first[0, unit]))
    gradient = load_wide(scratch.gradient, 0) * min(load_wide(scratch.first, 0) * _STEEP, 1) * boost
    for at in range(features):
        row = scratch.active[at]
        store_wide(rows, row, load_wide(rows, row) + gradient * (-rate * scratch.strengths[at]))
