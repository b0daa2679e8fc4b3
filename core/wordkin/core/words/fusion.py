"""Runs of segments fused into single symbols, whose keys are their parts' keys with spaces between."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.words.encoding import Words, unpack
from wordkin.core.words.letters import Segment


def size(key: str) -> int:
    """The number of segments behind a key."""
    return len(key.split(" ")) if key else 0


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


def spell(words: Words, keys: Collection[str]) -> dict[str, str]:
    """How `as_text` writes each of these keys whose segments all occur in the words."""
    characters = {segment.key: chr(symbol + 1) for symbol, segment in enumerate(words.alphabet)}
    parts = {key: key.split(" ") if key else [] for key in keys}
    return {
        key: "".join(map(characters.__getitem__, run))
        for key, run in parts.items()
        if characters.keys() >= set(run)
    }


def fuse(words: Words, keys: Collection[str]) -> Words:
    """Fuse the runs with these keys, taking the longest from the left."""
    runs = {run: key for key, run in spell(words, sorted(keys)).items() if len(run) > 1}
    if not runs:
        return words
    alphabet, codes = list(words.alphabet), {}
    for run, key in runs.items():
        labels = [words.label(ord(character) - 1) for character in run]
        alphabet.append(Segment(words.reader.join(labels), key, alphabet[ord(run[-1]) - 1].sound))
        codes[run] = chr(len(alphabet))
    parts = re.split(f"({'|'.join(map(re.escape, sorted(runs, key=len, reverse=True)))})", as_text(words))
    parts[1::2] = map(codes.__getitem__, parts[1::2])
    symbols, offsets = unpack("".join(parts))
    return replace(words, symbols=symbols, offsets=offsets, alphabet=alphabet)
