"""Digests of the beginnings and endings of words."""

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.kernels.jit import kernel

LONGEST = 4
NONE = -1  # for an affix that would be the whole word
_MASK, _MULTIPLIER = (1 << 48) - 1, 32749


@kernel
def digests(symbols: Ints, offsets: Ints, letters: Ints) -> Ints:
    """By word, end of the word and length. `letters` has a digest for each symbol."""
    found = np.full((len(offsets) - 1, 2, LONGEST), NONE)
    for word in range(len(found)):
        start, stop = offsets[word], offsets[word + 1]
        for end in range(2):
            digest = 0
            for step in range(min(LONGEST, stop - start - 1)):
                letter = letters[symbols[stop - 1 - step if end else start + step]]
                found[word, end, step] = digest = (digest * _MULTIPLIER + letter) & _MASK
    return found


@kernel
def longest_known(found: Ints, end: int, known: Ints) -> Ints:
    """For each word, the place of its longest affix among the sorted `known` ones, from 1; or 0."""
    places = np.zeros(len(found), np.int64)
    for word in range(len(found)):
        for digest in found[word, end]:
            at = np.searchsorted(known, digest)
            if at < len(known) and known[at] == digest:
                places[word] = at + 1
    return places
