"""An index of a large vocabulary, which finds a word's likely matches without looking at the rest.

It holds only the words' symbols, and so serves any table of links. There are two tries, from the words'
beginnings and from their ends, as a match may differ at either.
"""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.kernels.alignment import NEVER, Scheme
from wordkin.core.kernels.trie import END, FIRST, STOP, SYMBOL, Sought, Trie, best_words, symbols_at
from wordkin.core.kernels.vector import RUN
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work
from wordkin.v1 import limits

BEAM, BEAM_PER_WORD = 128, 3  # beginnings that are followed at each depth; and more for each word wanted
# A branch, a symbol and a word are sorted as one number.
_WORD_BITS, _SYMBOL_BITS = limits.STORED_WORDS.bit_length(), limits.SYMBOLS.bit_length()
_BUILDING_BYTES = 160  # of memory, for each word


class Index(NamedTuple):
    forward: Trie
    backward: Trie

    @classmethod
    def of(cls, words: Words, work: Work) -> "Index":
        work.reserve("the index", _BUILDING_BYTES * len(words))
        return cls(*work.map(lambda backward: trie_of(words, backward, work), [False, True]))

    @property
    def memory(self) -> int:
        return sum(trie.edges.nbytes for trie in self)

    def matches(self, scheme: Scheme, source: int, count: int, length_offset: int) -> Ints:
        """Up to `count` words from each trie. The scheme has the indexed alphabet, and one cost of a skip."""
        symbols = scheme.source.symbols[scheme.source.offsets[source] : scheme.source.offsets[source + 1]]
        rows = scheme.source.groups[symbols]
        links = scheme.link[rows].T[scheme.target.groups]
        links += (scheme.twins[:, None] == symbols) * scheme.twin_bonus[rows]
        padded = np.full((len(links) + 1, len(symbols) + -len(symbols) % RUN), NEVER, np.int16)
        sought = Sought(padded, len(symbols), int(scheme.source.skip[0]), scheme.floor, length_offset)
        found = set()
        for trie in self:
            padded[1:, : len(symbols)] = links[:, ::-1] if trie.backward else links
            found.update(best_words(trie, sought, BEAM + BEAM_PER_WORD * count, count).tolist())
        return np.array(sorted(found))


def trie_of(words: Words, backward: bool, work: Work) -> Trie:
    """Built a depth at a time, from the words that still share a branch with another."""
    root = np.array([[END, 1, 1]], np.int32)
    trie, levels = Trie(root, words.symbols, words.offsets, backward), [root]
    sharing, branches = np.arange(len(words)), np.zeros(len(words), np.int64)
    count = 1  # of the edges so far
    while len(sharing):
        work.check()
        keys = (branches << _SYMBOL_BITS | symbols_at(trie, sharing, len(levels) - 1)) << _WORD_BITS | sharing
        keys.sort()
        sharing, paths = keys & (1 << _WORD_BITS) - 1, keys >> _WORD_BITS
        symbols = paths & (1 << _SYMBOL_BITS) - 1
        # Words that are the same end on an edge each.
        starts = np.flatnonzero((np.diff(paths, prepend=-1) > 0) | (symbols == END))
        level = np.zeros((len(starts), 3), np.int32)
        level[:, SYMBOL], level[:, FIRST] = symbols[starts], ~sharing[starts]
        parents = paths[starts] >> _SYMBOL_BITS
        firsts = np.flatnonzero(np.diff(parents, prepend=-1))
        levels[-1][parents[firsts], FIRST] = count + firsts
        levels[-1][parents[firsts], STOP] = count + np.append(firsts[1:], len(starts))
        levels.append(level)
        sizes, count = np.diff(starts, append=len(keys)), count + len(starts)
        shared = np.flatnonzero(sizes > 1)
        sharing, branches = sharing[np.repeat(sizes > 1, sizes)], np.repeat(shared, sizes[shared])
    return trie._replace(edges=np.concatenate(levels))
