"""Which of a word's matches are forms of one word, as far as their beginnings tell."""

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.kernels.jit import kernel

LEAST_STEM, STEM_SHARE = 4, 0.65  # in segments; and of the shorter word


@kernel
def heads(symbols: Ints, offsets: Ints, words: Ints) -> Ints:
    """For each of some words, the place of the first that shares its stem and has no such word before it."""
    found, firsts, count = np.arange(len(words)), np.empty(len(words), np.int64), 0
    for at in range(len(words)):
        start, length = offsets[words[at]], offsets[words[at] + 1] - offsets[words[at]]
        for first in firsts[:count]:
            other = offsets[words[first]]
            shorter, stem = min(length, offsets[words[first] + 1] - other), 0
            while stem < shorter and symbols[start + stem] == symbols[other + stem]:
                stem += 1
            if stem >= max(LEAST_STEM, STEM_SHARE * shorter):
                found[at] = first
                break
        if found[at] == at:
            firsts[count], count = at, count + 1
    return found
