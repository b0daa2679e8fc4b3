"""The inputs of the adaptive networks: for two sounds, for a segment in its word, and for a link.

The shipped weights were fitted on these very features. Their scales only bring each to about -2 to 2.
"""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel

VOWEL = 0  # the trait of a sound that tells a vowel
NEIGHBOUR_TRAITS = 5  # a sound's first traits, which also describe it as a neighbour
# What a segment sees in one direction, after the traits of its neighbour there.
AT_EDGE, DISTANCE, VOWELS, CONSONANTS, ONLY_VOWELS, REDUPLICATED, DOUBLED, DIRECTION_FEATURES = range(
    NEIGHBOUR_TRAITS, NEIGHBOUR_TRAITS + 8
)
PLACE_FEATURES = 2 * DIRECTION_FEATURES + 1  # and the length of the word
LONG_WORD, FAR_AWAY, MANY_SOUNDS = 16, 8, 3  # past these, more segments make no difference
USUAL_LOG_LENGTH = 1.5

# A link's features: these, then those of each of the two tallies, then the amount of all links.
PRIOR, RARER, COMMONER, VOWEL_COUNT, FIRST_TALLY = range(5)
LINKS, SURPRISE, SHARE_OF_RARER, SHARE_OF_COMMONER, RARER_LINKS, TALLY_FEATURES = range(6)
ALL_LINKS = FIRST_TALLY + 2 * TALLY_FEATURES
LINK_FEATURES = ALL_LINKS + 1
# Past these counts, more links make no difference: of two letters, of one letter, and of all.
SURE_LINK, SURE_LETTER, SURE_TABLE = 60, 100, 2000
SMOOTHING, LEAST_SURPRISE = 0.3, -2
NEGLIGIBLE = 1e-4  # a count that is not worth taking out
FREQUENCY, IS_VOWEL = range(2)  # the columns that describe each group of a side


@kernel
def sound_pairs(source: Floats, target: Floats) -> Floats:
    """For each two sounds: the sums of their traits, the differences, and whether they are the same sound."""
    size = source.shape[1]
    notation = size - 1  # the last trait, which is no part of the sound
    features = np.empty((len(source) * len(target), 2 * size + 1), np.float32)
    for a in range(len(source)):
        for b in range(len(target)):
            row, distance = a * len(target) + b, 0.0
            for k in range(size):
                features[row, k] = source[a, k] + target[b, k]
                features[row, size + k] = abs(source[a, k] - target[b, k])
                if k != notation:
                    distance += features[row, size + k]
            features[row, 2 * size] = distance == 0
    return features


@inlined
def _look(word: Ints, at: int, step: int, traits: Floats, features: Floats) -> None:
    """Describe what lies before a segment, or after it if `step` is 1."""
    distance = len(word) - 1 - at if step > 0 else at
    vowels, reduplicated = 0.0, False
    for k in range(1, distance + 1):
        other = at + step * k
        vowels += traits[word[other], VOWEL]
        if k > 1 and word[other] == word[at]:
            reduplicated |= max(at, other) + 1 < len(word) and word[other + 1] == word[at + 1]
            reduplicated |= min(at, other) > 0 and word[other - 1] == word[at - 1]
    if distance:
        for k in range(NEIGHBOUR_TRAITS):
            features[k] = traits[word[at + step], k]
        features[DOUBLED] = word[at + step] == word[at]
    features[AT_EDGE] = distance == 0
    features[DISTANCE] = min(distance, FAR_AWAY) / 4
    features[VOWELS] = min(vowels, MANY_SOUNDS) / 2
    features[CONSONANTS] = min(distance - vowels, MANY_SOUNDS) / 2
    features[ONLY_VOWELS] = distance == vowels
    features[REDUPLICATED] = reduplicated


@kernel
def places(symbols: Ints, offsets: Ints, traits: Floats) -> Floats:
    """Each segment's own `traits`, then what lies before it and after it, then the length of its word."""
    size = traits.shape[1]
    features = np.zeros((offsets[-1] - offsets[0], size + PLACE_FEATURES), np.float32)
    for number in range(len(offsets) - 1):
        word = symbols[offsets[number] : offsets[number + 1]]
        length = np.log(min(len(word), LONG_WORD)) - USUAL_LOG_LENGTH
        for at in range(len(word)):
            row = features[offsets[number] - offsets[0] + at]
            for k in range(size):
                row[k] = traits[word[at], k]
            _look(word, at, -1, traits, row[size:])
            _look(word, at, 1, traits, row[size + DIRECTION_FEATURES :])
            row[-1] = length
    return features


class Tally(NamedTuple):
    """Counts of links, by letter or by class of sounds. The last row and column hold the sums."""

    counts: Floats
    rows: Ints  # for each source group
    columns: Ints


class LinkCounts(NamedTuple):
    """All that the features of a link are made from."""

    tallies: tuple[Tally, Tally]
    source: Floats  # FREQUENCY and IS_VOWEL of each group
    target: Floats


@inlined
def _count(tally: Tally, a: int, b: int, amount: float) -> None:
    counts, row, column = tally.counts, tally.rows[a], tally.columns[b]
    counts[row, column] += amount
    counts[row, -1] += amount
    counts[-1, column] += amount
    counts[-1, -1] += amount


@inlined
def _describe_tally(tally: Tally, a: int, b: int, features: Floats, at: int, first: int) -> None:
    # Taking a pair's own counts out can leave a little less than nothing.
    counts, row, column = tally.counts, tally.rows[a], tally.columns[b]
    links, everything = max(counts[row, column], 0), max(counts[-1, -1], 0)
    fewer = max(min(counts[row, -1], counts[-1, column]), 0)
    more = max(counts[row, -1], counts[-1, column], 0)
    by_chance = fewer * more / (everything + 1)
    surprise = np.log((links + SMOOTHING) / (by_chance + SMOOTHING)) / 2
    features[at, first + LINKS] = np.log(1 + min(links, SURE_LINK)) / 2
    features[at, first + SURPRISE] = max(surprise, LEAST_SURPRISE)
    features[at, first + SHARE_OF_RARER] = 2 * links / (fewer + 1)
    features[at, first + SHARE_OF_COMMONER] = 2 * links / (more + 1)
    features[at, first + RARER_LINKS] = np.log(1 + min(fewer, SURE_LETTER)) / 2


@inlined
def _describe(known: LinkCounts, a: int, b: int, features: Floats, at: int) -> None:
    """Describe the link of two groups in row `at`. The PRIOR is left to the caller."""
    source, target, by_letter = known.source, known.target, known.tallies[0]
    features[at, RARER] = min(source[a, FREQUENCY], target[b, FREQUENCY])
    features[at, COMMONER] = max(source[a, FREQUENCY], target[b, FREQUENCY])
    features[at, VOWEL_COUNT] = source[a, IS_VOWEL] + target[b, IS_VOWEL] - 1
    for level in range(2):
        _describe_tally(known.tallies[level], a, b, features, at, FIRST_TALLY + TALLY_FEATURES * level)
    features[at, ALL_LINKS] = np.log(1 + min(max(by_letter.counts[-1, -1], 0), SURE_TABLE)) / 4


@kernel
def links_in_table(known: LinkCounts) -> Floats:
    """The features of each source group against each target group."""
    height, width = len(known.source), len(known.target)
    features = np.empty((height * width, LINK_FEATURES), np.float32)
    for a in range(height):
        for b in range(width):
            _describe(known, a, b, features, a * width + b)
    return features


@inlined
def _count_cells(known: LinkCounts, rows: Ints, columns: Ints, amounts: Floats, sign: float) -> None:
    for at in range(len(amounts)):
        if amounts[at] > NEGLIGIBLE:
            for tally in known.tallies:
                _count(tally, rows[at], columns[at], sign * amounts[at])


@inlined
def _own_share(rest: Tally, whole: Floats, a: int, b: int) -> float:
    """The largest share that has been taken out of the count of a link, or of either of its letters."""
    row, column, share = rest.rows[a], rest.columns[b], 0.0
    for at in ((row, column), (row, -1), (-1, column)):
        share = max(share, (whole[at] - rest.counts[at]) / (whole[at] + SMOOTHING))
    return share


@kernel
def links_left_out(
    known: LinkCounts, rows: Ints, columns: Ints, own: Floats, offsets: Ints, tolerance: float
) -> tuple[Ints, Floats]:
    """The cells of some pairs that their own pair's share `own` of the counts changes, and their features.

    The tallies change meanwhile, so they must be the caller's own.
    """
    changed, features = np.empty(len(own), np.int64), np.empty((len(own), LINK_FEATURES), np.float32)
    whole, count = known.tallies[0].counts.copy(), 0
    for pair in range(len(offsets) - 1):
        start, end = offsets[pair], offsets[pair + 1]
        _count_cells(known, rows[start:end], columns[start:end], own[start:end], -1.0)
        for at in range(start, end):
            if _own_share(known.tallies[0], whole, rows[at], columns[at]) > tolerance:
                _describe(known, rows[at], columns[at], features, count)
                changed[count], count = at, count + 1
        _count_cells(known, rows[start:end], columns[start:end], own[start:end], 1.0)
    return changed[:count], features[:count]
