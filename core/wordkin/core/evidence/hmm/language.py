"""What a language's words show by themselves: how common its letters, beginnings and endings are."""

from typing import Annotated
from zlib import crc32

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from wordkin.core.arrays import Floats, Ints, look_up
from wordkin.core.evidence.hmm.embedding import CLASSES, sound_class
from wordkin.core.kernels.features import AFFIX_LENGTHS
from wordkin.core.words.encoding import Words

Share = Annotated[float, Meta(ge=0, le=1)]
Digest = Annotated[int, Meta(ge=0, lt=1 << 48)]

MIN_AFFIX_WORDS, MIN_AFFIX_SHARE = 3, 0.002
_MASK, _MULTIPLIER = (1 << 48) - 1, 32749


class Letter(Struct, frozen=True, array_like=True):
    key: str
    sound_class: Annotated[int, Meta(ge=0, lt=CLASSES)]
    frequency: Share
    linked: Annotated[float, Meta(ge=-1, le=1)] = 0  # how much more often than most it finds a partner


class Language(Struct, frozen=True):
    letters: list[Letter]
    # By the digest of a common beginning or ending: its share of the words, and the part beyond chance.
    affixes: dict[Digest, tuple[Share, Share]]

    def unlinked(self) -> "Language":
        return replace(self, letters=[replace(letter, linked=0) for letter in self.letters])

    def rows(self, keys: list[str | None]) -> Ints:
        """The place of each key among the letters; one past the last for any other."""
        places: dict[str | None, int] = {letter.key: at for at, letter in enumerate(self.letters)}
        return np.array([places.get(key, len(self.letters)) for key in keys], np.int64)

    def traits(self, keys: list[str | None]) -> Floats:
        """For each key, its log frequency and how readily it links."""
        known = np.array([*((letter.frequency, letter.linked) for letter in self.letters), (0, 0)])[
            self.rows(keys)
        ]
        return np.column_stack([np.log(known[:, 0] + 0.002) / 2 + 2, 4 * known[:, 1]]).astype(np.float32)

    def affix_traits(self, words: Words) -> Floats:
        """By word, end of the word and length: how common that affix is, and how far beyond chance."""
        known = np.array(sorted(self.affixes), np.int64)
        shares = np.array([(0, 0), *map(self.affixes.__getitem__, known.tolist())])
        traits = np.column_stack([np.log1p(30 * shares[:, 0]) / 2, 3 * np.sqrt(shares[:, 1])]).astype(
            np.float32
        )
        digests = affixes(words)
        return traits[
            look_up(known, np.arange(1.0, len(known) + 1), digests.ravel())
            .astype(np.int64)
            .reshape(digests.shape)
        ]


def _edges(words: Words) -> Ints:
    """By word and end of the word, its symbols from that end inwards; -1 past the other end."""
    steps = np.arange(AFFIX_LENGTHS)
    places = np.stack([words.offsets[:-1, None] + steps, words.offsets[1:, None] - 1 - steps], 1)
    return np.where(steps < words.lengths[:, None, None], words.symbols.take(places, mode="clip"), -1)


def affixes(words: Words) -> Ints:
    """By word, end of the word and length: a digest of those segments, or -1 if they are all of it."""
    digests = np.array([crc32(segment.key.encode()) for segment in words.alphabet] or [0], np.int64)[
        _edges(words)
    ]
    digests[:, 1, 0] += 1
    for length in range(1, AFFIX_LENGTHS):
        digests[..., length] = (digests[..., length - 1] * _MULTIPLIER + digests[..., length]) & _MASK
    return np.where(np.arange(1, AFFIX_LENGTHS + 1) < words.lengths[:, None, None], digests, -1)


def describe(words: Words) -> Language:
    frequencies, frequent = words.counts / len(words.symbols), words.frequent()
    letters = {
        segment.key: Letter(segment.key, sound_class(segment.sound), round(frequency, 5))
        for segment, frequency in zip(words.alphabet, frequencies.tolist(), strict=True)
        if segment.key in frequent
    }
    digests, first, counts = np.unique(affixes(words), return_index=True, return_counts=True)
    common = (digests >= 0) & (counts >= max(MIN_AFFIX_WORDS, MIN_AFFIX_SHARE * len(words)))
    shares = (counts[common] - 1) / (len(words) + 20)
    surplus = np.maximum(shares - frequencies[_edges(words)].cumprod(2).ravel()[first[common]], 0)
    found = zip(shares.round(5).tolist(), surplus.round(5).tolist(), strict=True)
    return Language(list(letters.values()), dict(zip(digests[common].tolist(), found, strict=True)))
