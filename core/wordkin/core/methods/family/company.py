"""The company that each language's letters keep in the columns of a family's alignments."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from wordkin.core.arrays import Floats
from wordkin.core.errors import InvalidInput, check_length, check_limit
from wordkin.core.kernels.vector import LANES
from wordkin.v1 import limits

CLASSES = LANES  # a column is described by the share of its tokens that are in each class
MOST_LETTERS = 20_000  # over all languages; the rarer ones are left out
COUNT = np.dtype("<f4")
_LARGEST_COUNT = 1e9


class Company(Struct, frozen=True, dict=True):
    """For each letter of each language, the sum of the columns that it stands in."""

    letters: Annotated[dict[str, list[str]], Meta(max_length=limits.LANGUAGES)] = {}  # keys, by language
    counts: bytes = b""  # a row of CLASSES for each letter

    @property
    def table(self) -> Floats:
        return np.frombuffer(self.counts, COUNT).reshape(-1, CLASSES)

    def check(self) -> None:
        letters = sum(map(len, self.letters.values()))
        check_limit("company", letters, MOST_LETTERS, "letters")
        check_length("company", len(self.counts), letters * CLASSES * COUNT.itemsize)
        if not ((self.table >= 0) & (self.table <= _LARGEST_COUNT)).all():
            raise InvalidInput("company", "has a count that is out of range")
