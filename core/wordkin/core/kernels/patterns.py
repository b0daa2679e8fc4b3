"""Putting the columns of alignments into correspondence patterns."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import kernel

LOST, UNKNOWN = -1, -2  # a reflex is a letter, or one of these
NO_PATTERN = -1
_LOST_AGREEMENT = 0.25  # most columns have gaps, so that a shared one says little


class Sites(NamedTuple):
    """Columns of alignments, each a run of what the languages have there."""

    offsets: Ints
    languages: Ints
    reflexes: Ints


@kernel
def assign(sites: Sites, which: Ints, table: Ints, sizes: Floats, strictness: float, grow: bool) -> Ints:
    """The best pattern for some sites: one with `strictness` shared sounds for each reflex that differs.

    `table` has a reflex for each language and pattern, and a pattern of size 0 is vacant. To `grow`, a site
    fills in what its pattern does not know, and takes a vacant one if none fits.
    """
    found, count = np.full(len(which), NO_PATTERN), 0
    while count < len(sizes) and sizes[count]:
        count += 1
    sounds, gaps = np.empty(len(sizes), np.int32), np.empty(len(sizes), np.int32)
    known, commonness = np.empty(len(sizes), np.int32), np.log(sizes + 1) / 2
    for at in range(len(which)):
        entries = range(sites.offsets[which[at]], sites.offsets[which[at] + 1])
        sounds[:count] = gaps[:count] = known[:count] = 0
        for entry in entries:
            row, reflex = table[sites.languages[entry]], sites.reflexes[entry]
            agreeing = gaps if reflex == LOST else sounds
            for pattern in range(count):
                agreeing[pattern] += row[pattern] == reflex
                known[pattern] += row[pattern] != UNKNOWN
        best = -np.inf
        for pattern in range(count):
            surplus = sounds[pattern] - strictness * (known[pattern] - sounds[pattern] - gaps[pattern])
            score = surplus + _LOST_AGREEMENT * gaps[pattern] + commonness[pattern]
            if sounds[pattern] and known[pattern] > 1 and surplus >= 0 and score > best:
                best, found[at] = score, pattern
        if grow and found[at] == NO_PATTERN and count < len(sizes):
            found[at], sizes[count] = count, 1
            count += 1
        if grow and found[at] != NO_PATTERN:
            for entry in entries:
                if table[sites.languages[entry], found[at]] == UNKNOWN:
                    table[sites.languages[entry], found[at]] = sites.reflexes[entry]
    return found
