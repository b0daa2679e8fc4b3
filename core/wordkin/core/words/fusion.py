"""Runs of segments fused into single symbols, whose keys are their parts' keys with spaces between."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from wordkin.core.arrays import KEY_BITS, Ints, offsets_of
from wordkin.core.errors import check_limit
from wordkin.core.kernels.runs import replace_runs
from wordkin.core.words.encoding import Words
from wordkin.core.words.letters import Segment
from wordkin.core.work import Work, slices
from wordkin.v1 import limits

_WORDS_AT_ONCE = 1 << 11
_RUN_BYTES = 1200  # of memory, in the trie


def size(key: str) -> int:
    """The number of segments behind a key."""
    return key.count(" ") + 1 if key else 0


def sizes(words: Words) -> Ints:
    return np.array([size(segment.key) for segment in words.alphabet], np.int64)


def as_text(words: Words) -> str:
    """The words with a character for each symbol, and a zero before and after each word."""
    return (
        np.insert(words.symbols + 1, words.offsets, 0)
        .astype("<u4")
        .tobytes()
        .decode("utf-32-le", "surrogatepass")
    )


def spell(words: Words, keys: Collection[str], work: Work) -> dict[str, str]:
    """How `as_text` writes each of these keys whose segments all occur in the words."""
    characters = {segment.key: chr(symbol + 1) for symbol, segment in enumerate(words.alphabet)}
    spelled = {}
    for key in work.each(keys):
        run = key.split(" ") if key else []
        if characters.keys() >= set(run):
            spelled[key] = "".join(map(characters.__getitem__, run))
    return spelled


def fuse(words: Words, keys: Collection[str], work: Work) -> Words:
    """Fuse the runs with these keys, taking the longest from the left."""
    spelled = spell(words, [key for key in work.each(keys) if " " in key], work)
    if not spelled:
        return words
    work.reserve("the model's rules", _RUN_BYTES * len(spelled))
    names, plain = sorted(spelled), len(words.alphabet)
    runs = [[ord(character) - 1 for character in spelled[key]] for key in work.each(names)]
    trie = _trie(runs, plain, work)
    parts = [
        replace_runs(words.symbols, words.offsets[some.start : some.stop + 1], *trie)
        for some in work.each(slices(len(words), _WORDS_AT_ONCE), 1)
    ]
    symbols, lengths = map(np.concatenate, zip(*parts, strict=True))

    # Only the runs that occur become symbols.
    used = np.flatnonzero(np.bincount(symbols)[plain:])
    check_limit("words", len(used), limits.SOUNDS, "distinct sounds")
    alphabet, numbers = list(words.alphabet), np.arange(plain + len(runs), dtype=np.int32)
    for at in work.each(used.tolist(), 1):
        numbers[plain + at] = len(alphabet)
        shown = words.reader.join([words.label(symbol) for symbol in runs[at]])
        alphabet.append(Segment(shown, names[at], alphabet[runs[at][-1]].sound))
    return replace(words, symbols=numbers[symbols], offsets=offsets_of(lengths), alphabet=alphabet)


def _trie(runs: list[list[int]], first_symbol: int, work: Work) -> tuple[Ints, Ints, Ints]:
    """As `replace_runs` takes it."""
    children: dict[int, int] = {}
    ends = []
    for run in work.each(runs):
        node = 0
        for symbol in run:
            node = children.setdefault(node << KEY_BITS | symbol, len(children) + 1)
        ends.append(node)
    becomes = np.full(len(children) + 1, -1)
    becomes[ends] = first_symbol + np.arange(len(runs))
    edges = np.fromiter(children, np.int64)
    order = edges.argsort()
    return edges[order], order + 1, becomes
