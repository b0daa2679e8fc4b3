"""What a language's words show by themselves: how common each letter is."""

from itertools import repeat
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from wordkin.core.arrays import Floats, Ints
from wordkin.core.lazy import remembered
from wordkin.core.methods.adaptive.embedding import CLASSES, sound_class
from wordkin.core.words.encoding import OWN_ROWS, Words

Share = Annotated[float, Meta(ge=0, le=1)]

UNSEEN_FREQUENCY = 0.002  # added to every letter's
# These bring the two traits to about -2 to 2.
_LOG_FREQUENCY_SCALE, _LOG_FREQUENCY_SHIFT, _LINKED_SCALE = 0.5, 2, 4
_DECIMALS = 5


class Letter(Struct, frozen=True, array_like=True):
    key: str
    sound_class: Annotated[int, Meta(ge=0, lt=CLASSES)]
    frequency: Share
    linked: Annotated[float, Meta(ge=-1, le=1)] = 0  # how much more often than most it finds a partner


class Inventory(Struct, frozen=True, dict=True):
    letters: Annotated[list[Letter], Meta(max_length=OWN_ROWS)]

    def unlinked(self) -> "Inventory":
        return replace(self, letters=[replace(letter, linked=0) for letter in self.letters])

    def rows(self, keys: list[str | None]) -> Ints:
        """The place of each key among the letters; one past the last for any other."""
        return np.fromiter(map(_places(self).get, keys, repeat(len(self.letters))), np.int64, len(keys))

    def traits(self, keys: list[str | None]) -> Floats:
        """For each key, its log frequency and how readily it links."""
        return _traits(self)[self.rows(keys)]


@remembered
def _places(inventory: Inventory) -> dict[str | None, int]:
    return {letter.key: at for at, letter in enumerate(inventory.letters)}


@remembered
def _traits(inventory: Inventory) -> Floats:
    frequency, linked = np.array([*((one.frequency, one.linked) for one in inventory.letters), (0, 0)]).T
    commonness = np.log(frequency + UNSEEN_FREQUENCY) * _LOG_FREQUENCY_SCALE + _LOG_FREQUENCY_SHIFT
    return np.column_stack([commonness, _LINKED_SCALE * linked]).astype(np.float32)


@remembered
def describe(words: Words) -> Inventory:
    frequencies = words.counts / len(words.symbols)
    letters = {
        segment.key: Letter(segment.key, sound_class(segment.sound), round(frequency, _DECIMALS))
        for segment, frequency in zip(words.alphabet, frequencies.tolist(), strict=True)
        if segment.key in words.frequent
    }
    return Inventory(list(letters.values()))
