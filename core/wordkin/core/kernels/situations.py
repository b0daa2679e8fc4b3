"""What a predictor sees at each step: the given words around one column, and what it has written so far.

Both become hashed *features*, which feed the network, and hashed *cues*, which weigh directly on a choice.
Stored predictors depend on these hashes, so any change here needs a new `Predictor.version`.
"""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined

GAP, EDGE, FIRST_TOKEN = range(3)  # an edge lies beyond the ends of a word
BUCKETS = 1 << 20
KIND, QUALITY, LAST_KIND, IS_VOWEL = range(4)  # the traits of a token
MOST_GIVEN, WIDEST_REACH = 12, 4
# A history: the last three tokens, the last vowel, the last other token and the first one; the steps in a row
# that stayed in the column (above 0) or wrote nothing (below); and hashes of the last one to three steps.
LAST, SECOND_LAST, THIRD_LAST, VOWEL, CONSONANT, OPENING, STREAK, STEP, TWO_STEPS, THREE_STEPS = range(10)
HISTORY = 10
_FEATURES_PER_WORD, _CUES_PER_WORD = 48, 8  # at most; the history counts as a word
_TEMPLATES = 64  # each kind of feature or cue has a number below this
_MULTIPLIER = 0x2545F4914F6CDD1D
_LONGEST_STREAK, _FARTHEST = 3, 6
_PHRASED_WORDS = 2  # the closest ones
# The strengths of features, chosen on the training sets. A weaker one is learned more slowly. Those that all
# languages share are averaged over the given words; a language's own add up, by this power of their number.
_SHARED, _OWN_GROWTH, _NEIGHBOUR, _PHRASE, _PLACE, _PAST = 0.7, 0.85, 1.2, 0.8, 0.5, 0.45


class Sets(NamedTuple):
    """Aligned sets. Set `s` has the words `offsets[s]:offsets[s + 1]`, each with a cell in every column."""

    cells: Ints
    starts: Ints  # of each word's cells, and the end of the last
    languages: Ints
    offsets: Ints


class Senses(NamedTuple):
    traits: Ints  # a row for each token
    reach: int  # neighbours of a token that are seen on either side
    phrases: bool  # whether runs of tokens count, which pays with much data or few languages
    closeness: Floats  # by wanted and given language: the weight of a word among the others


class Situation(NamedTuple):
    """Lists that are filled anew at each step; `sizes` has their lengths."""

    features: Ints
    strengths: Floats
    cues: Ints
    cue_strengths: Floats
    window: Ints
    centres: Ints  # the token of each given word in this column
    pairings: Ints  # a hash of its language and the wanted one
    parts: Floats  # and the strength of its evidence
    sizes: Ints


# In `sizes`. After the lengths: the closest word's token and its next one; and which of two languages is
# wanted, since those have nothing to share. With more languages that is 0.
FEATURES, CUES, SLOT_CUES, WORDS, LEAD, NEXT, DIRECTION = range(7)


def blank_situation() -> Situation:
    features, cues = _FEATURES_PER_WORD * (MOST_GIVEN + 1), _CUES_PER_WORD * (MOST_GIVEN + 1)
    return Situation(
        features=np.empty(features, np.int64),
        strengths=np.empty(features, np.float32),
        cues=np.empty(cues, np.int64),
        cue_strengths=np.empty(cues, np.float32),
        window=np.empty(2 * WIDEST_REACH + 1, np.int64),
        centres=np.empty(MOST_GIVEN, np.int64),
        pairings=np.empty(MOST_GIVEN, np.int64),
        parts=np.empty(MOST_GIVEN, np.float32),
        sizes=np.zeros(DIRECTION + 1, np.int64),
    )


@inlined
def mix(first: int, second: int) -> int:
    """A hash of two numbers, never negative."""
    product = ((np.int64(first) + 1) * _MULTIPLIER + np.int64(second)) * _MULTIPLIER
    return (product ^ (product >> 32)) & 0x7FFFFFFFFFFFFFFF  # type: ignore[return-value]


@inlined
def _feature(seen: Situation, template: int, value: int, strength: float) -> None:
    at, template = seen.sizes[FEATURES], template + _TEMPLATES * seen.sizes[DIRECTION]
    seen.features[at], seen.strengths[at] = mix(template, value) & (BUCKETS - 1), strength
    seen.sizes[FEATURES] = at + 1


@inlined
def _cue(seen: Situation, template: int, value: int, strength: float) -> None:
    at = seen.sizes[CUES]
    seen.cues[at], seen.cue_strengths[at] = mix(template, value), strength
    seen.sizes[CUES] = at + 1


@inlined
def find_slots(sets: Sets, given: Ints, slots: Ints) -> int:
    """List the columns in which a given word has a token, and count them."""
    count = 0
    for column in range(sets.starts[given[0] + 1] - sets.starts[given[0]]):
        for word in given:
            if sets.cells[sets.starts[word] + column] != GAP:
                slots[count], count = column, count + 1
                break
    return count


@inlined
def _look_around(sets: Sets, word: int, column: int, window: Ints) -> None:
    """The word's cell in this column, between its nearest tokens on either side."""
    start, end = sets.starts[word], sets.starts[word + 1]
    window[WIDEST_REACH] = sets.cells[start + column]
    for direction in (-1, 1):
        at = start + column + direction
        for distance in range(1, WIDEST_REACH + 1):
            while start <= at < end and sets.cells[at] == GAP:
                at += direction
            window[WIDEST_REACH + direction * distance] = sets.cells[at] if start <= at < end else EDGE
            at += direction


@inlined
def see_slot(
    senses: Senses, sets: Sets, given: Ints, slots: Ints, slot: int, wanted: int, seen: Situation
) -> None:
    """Start the features and the cues with those of the given words at one slot."""
    seen.sizes[FEATURES], seen.sizes[CUES], seen.sizes[WORDS] = 0, 0, len(given)
    seen.sizes[DIRECTION] = wanted if len(senses.closeness) == 2 else 0
    window, whole, growth = seen.window, 0.0, len(given) ** _OWN_GROWTH if len(given) > 1 else 1.0
    for word in given:
        whole += senses.closeness[wanted, sets.languages[word]]
    for at in range(len(given)):
        language = sets.languages[given[at]]
        share = senses.closeness[wanted, language] / whole
        _look_around(sets, given[at], slots[slot], window)
        before, token, after = window[WIDEST_REACH - 1], window[WIDEST_REACH], window[WIDEST_REACH + 1]
        seen.centres[at], seen.pairings[at], seen.parts[at] = token, mix(wanted, language), growth * share
        if at == 0:
            seen.sizes[LEAD], seen.sizes[NEXT] = token, after
        _see_window(senses, language, _SHARED * share, growth * share, seen)
        pair = mix(seen.pairings[at], token)
        _cue(seen, 1, pair, growth * share)
        _cue(seen, 2, mix(pair, after), growth * share / 2)
        _cue(seen, 3, mix(pair, before), growth * share / 2)
        if senses.phrases and at < _PHRASED_WORDS:
            _see_phrases(sets, given[at], pair, _PHRASE * growth * share, seen)
    _feature(seen, 6, wanted, 1.0)
    _feature(seen, 7, min(slot, _FARTHEST), _PLACE)
    _feature(seen, 8, min(len(slots) - 1 - slot, _FARTHEST), _PLACE)
    seen.sizes[SLOT_CUES] = seen.sizes[CUES]


@inlined
def _see_window(senses: Senses, language: int, shared: float, own: float, seen: Situation) -> None:
    """Each token around the column, and its traits, the more weakly the farther it is."""
    for offset in range(-senses.reach, senses.reach + 1):
        token, fade = seen.window[WIDEST_REACH + offset], _NEIGHBOUR / (1 + abs(offset)) if offset else 1.0
        _feature(seen, 1, mix(offset, token), shared * fade)
        _feature(seen, 2, mix(offset, senses.traits[token, KIND]), shared * fade)
        if abs(offset) <= 1:
            _feature(seen, 3, mix(offset, senses.traits[token, QUALITY]), shared * fade)
            if len(senses.closeness) > 2:
                _feature(seen, 4, mix(mix(offset, language), token), own * fade)
    _feature(seen, 5, senses.traits[seen.window[WIDEST_REACH], LAST_KIND], shared)


@inlined
def _see_phrases(sets: Sets, word: int, pair: int, strength: float, seen: Situation) -> None:
    """Runs of tokens around the column; and the word's ends, which hint at where a name comes from."""
    near, language = seen.window[WIDEST_REACH - 2 :], sets.languages[word]
    left, right = mix(pair, near[1]), mix(pair, near[3])
    around, ahead = mix(left, near[3]), mix(right, near[4])
    _feature(seen, 10, left, strength)
    _feature(seen, 11, right, strength)
    _feature(seen, 12, around, strength)
    _feature(seen, 13, ahead, strength)
    _feature(seen, 14, mix(mix(language, near[3]), near[4]), strength)
    _cue(seen, 4, around, strength)
    _cue(seen, 5, ahead, strength)
    _cue(seen, 6, mix(ahead, near[5]), strength)
    _cue(seen, 7, mix(ahead, near[1]), strength)
    _cue(seen, 8, mix(mix(ahead, near[1]), near[0]), strength)
    first, last = sets.starts[word], sets.starts[word + 1] - 1
    for template, at, direction in ((15, first, 1), (16, last, -1)):
        run, length = mix(language, template), 0
        while length < 3 and first <= at <= last:
            if sets.cells[at] != GAP:
                run, length = mix(run, sets.cells[at]), length + 1
                if length > 1 or direction < 0:
                    _feature(seen, template, run, strength / 2)
            at += direction


@inlined
def see_history(senses: Senses, history: Ints, wanted: int, seen: Situation) -> None:
    """Replace the features with those of the history, and put its cues after those of the slot."""
    seen.sizes[FEATURES], seen.sizes[CUES] = 0, seen.sizes[SLOT_CUES]
    last, streak, own = history[LAST], history[STREAK], mix(wanted, history[LAST])
    _feature(seen, 20, streak, 1.0)
    _feature(seen, 21, last, _PAST)
    _feature(seen, 22, own, _PAST)
    _feature(seen, 23, senses.traits[last, KIND], _PAST)
    _feature(seen, 24, history[SECOND_LAST], _PAST / 2)
    _feature(seen, 25, history[THIRD_LAST], _PAST / 2)
    _feature(seen, 26, history[VOWEL], _PAST / 2)
    _feature(seen, 27, history[CONSONANT], _PAST / 2)
    _feature(seen, 28, history[OPENING], _PAST / 2)
    _cue(seen, 20, mix(wanted, streak), _PAST)
    _cue(seen, 21, own, _PAST)
    _cue(seen, 22, mix(own, history[SECOND_LAST]), _PAST)
    if senses.phrases:
        here = mix(wanted, seen.sizes[LEAD])
        _feature(seen, 29, mix(here, history[STEP]), _PAST)
        _cue(seen, 23, mix(here, history[STEP]), _PAST)
        _cue(seen, 24, mix(here, history[TWO_STEPS]), _PAST)
        _cue(seen, 25, mix(mix(here, seen.sizes[NEXT]), history[TWO_STEPS]), _PAST)
        _cue(seen, 26, mix(here, history[THREE_STEPS]), _PAST)


@inlined
def begin(history: Ints) -> None:
    for at in range(HISTORY):
        history[at] = EDGE
    history[STREAK] = 0


@inlined
def remember(senses: Senses, history: Ints, lead: int, token: int, stays: bool) -> None:
    """Add a step, which wrote `token` or a gap where the first given word has `lead`."""
    step = mix(mix(lead, token), stays)
    history[THREE_STEPS], history[TWO_STEPS] = mix(history[TWO_STEPS], step), mix(history[STEP], step)
    history[STEP] = step
    if token == GAP:
        history[STREAK] = max(min(history[STREAK], 0) - 1, -_LONGEST_STREAK)
        return
    history[STREAK] = min(max(history[STREAK], 0) + 1, _LONGEST_STREAK) if stays else 0
    history[THIRD_LAST], history[SECOND_LAST], history[LAST] = history[SECOND_LAST], history[LAST], token
    history[VOWEL if senses.traits[token, IS_VOWEL] else CONSONANT] = token
    if history[OPENING] == EDGE:
        history[OPENING] = token
