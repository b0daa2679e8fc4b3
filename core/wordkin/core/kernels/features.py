"""The inputs of the adaptive networks: for two sounds, for a segment in its word, and for a link."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel

NEIGHBOUR = 5  # a sound's first features, which also describe it as a neighbour; the very first is "vowel"
PLACE_FEATURES = 2 * NEIGHBOUR + 15
LINK_FEATURES = 15


@kernel
def sound_pairs(source: Floats, target: Floats) -> Floats:
    size = source.shape[1]
    features = np.empty((len(source) * len(target), 2 * size + 1), np.float32)
    for a in range(len(source)):
        for b in range(len(target)):
            row, distance = a * len(target) + b, 0.0
            for k in range(size):
                features[row, k], features[row, size + k] = (
                    source[a, k] + target[b, k],
                    abs(source[a, k] - target[b, k]),
                )
                distance += features[row, size + k] * (k < size - 1)  # the last one tells the notation
            features[row, 2 * size] = distance == 0
    return features


@kernel
def places(symbols: Ints, offsets: Ints, traits: Floats) -> Floats:
    """Each segment's own `traits`, then what lies before it and after it."""
    size = traits.shape[1]
    features = np.zeros((offsets[-1] - offsets[0], size + PLACE_FEATURES), np.float32)
    for word in range(len(offsets) - 1):
        start, end = offsets[word], offsets[word + 1]
        for at in range(start, end):
            row = features[at - offsets[0]]
            for k in range(size):
                row[k] = traits[symbols[at], k]
            row[-1] = np.log(min(end - start, 16)) - 1.5
            for side in range(2):
                step, column = 2 * side - 1, size + side * (NEIGHBOUR + 7)
                distance = end - 1 - at if side else at - start
                vowels, repeated = 0.0, False
                for k in range(1, distance + 1):
                    other = at + step * k
                    vowels += traits[symbols[other], 0]
                    if k > 1 and symbols[other] == symbols[at]:
                        repeated |= max(at, other) + 1 < end and symbols[other + 1] == symbols[at + 1]
                        repeated |= min(at, other) > start and symbols[other - 1] == symbols[at - 1]
                for k in range(NEIGHBOUR if distance else 0):
                    row[column + k] = traits[symbols[at + step], k]
                column += NEIGHBOUR
                row[column], row[column + 1] = distance == 0, min(distance, 8) / 4
                row[column + 2], row[column + 3] = min(vowels, 3) / 2, min(distance - vowels, 3) / 2
                row[column + 4], row[column + 5] = distance == vowels, repeated
                row[column + 6] = distance > 0 and symbols[at + step] == symbols[at]
    return features


class Tally(NamedTuple):
    """Counts of links, by letter or by class of sounds. The last row and column hold the sums."""

    counts: Floats
    rows: Ints  # for each source group
    columns: Ints


@inlined
def _count(tally: Tally, a: int, b: int, amount: float) -> None:
    counts, row, column = tally.counts, tally.rows[a], tally.columns[b]
    counts[row, column] += amount
    counts[row, -1] += amount
    counts[-1, column] += amount
    counts[-1, -1] += amount


@inlined
def _describe(
    tallies: tuple[Tally, Tally], source: Floats, target: Floats, a: int, b: int, features: Floats, at: int
) -> None:
    """The first feature, the prior score, is left to the caller. A side has each group's rarity and vowel."""
    features[at, 1], features[at, 2] = min(source[a, 0], target[b, 0]), max(source[a, 0], target[b, 0])
    features[at, 3] = source[a, 1] + target[b, 1] - 1
    for level in range(2):
        counts, row, column = tallies[level].counts, tallies[level].rows[a], tallies[level].columns[b]
        links, everything = max(counts[row, column], 0), max(counts[-1, -1], 0)
        fewer, more = (
            max(min(counts[row, -1], counts[-1, column]), 0),
            max(counts[row, -1], counts[-1, column], 0),
        )
        first = 4 + 5 * level
        features[at, first] = np.log(1 + min(links, 60)) / 2
        features[at, first + 1] = max(np.log((links + 0.3) / (fewer * more / (everything + 1) + 0.3)) / 2, -2)
        features[at, first + 2], features[at, first + 3] = 2 * links / (fewer + 1), 2 * links / (more + 1)
        features[at, first + 4] = np.log(1 + min(fewer, 100)) / 2
    features[at, 14] = np.log(1 + min(max(tallies[0].counts[-1, -1], 0), 2000)) / 4


@kernel
def links_in_table(tallies: tuple[Tally, Tally], source: Floats, target: Floats) -> Floats:
    features = np.empty((len(source) * len(target), LINK_FEATURES), np.float32)
    for a in range(len(source)):
        for b in range(len(target)):
            _describe(tallies, source, target, a, b, features, a * len(target) + b)
    return features


@kernel
def links_left_out(
    tallies: tuple[Tally, Tally],
    source: Floats,
    target: Floats,
    rows: Ints,
    columns: Ints,
    own: Floats,
    offsets: Ints,
) -> Floats:
    """The features of each cell of some pairs, with its own pair's share `own` taken out of the counts."""
    features = np.empty((len(own), LINK_FEATURES), np.float32)
    for pair in range(len(offsets) - 1):
        for sign in (-1.0, 1.0):
            for at in range(offsets[pair], offsets[pair + 1]):
                for tally in tallies:
                    _count(tally, rows[at], columns[at], sign * own[at])
            for at in range(offsets[pair], offsets[pair + 1] if sign < 0 else 0):
                _describe(tallies, source, target, rows[at], columns[at], features, at)
    return features
