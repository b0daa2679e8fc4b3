"""English words as vectors, so that glosses can be close without sharing a word."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordkin.core.arrays import Bools, Floats, Ints
from wordkin.core.kernels.sparse import SparseRows, best_dots, dot_rows
from wordkin.core.work import slices

UNIT = 127  # the length of a vector, whose parts then fit in a byte
MOST_WORDS = 10  # of a gloss, that are compared one by one
FEW_GLOSSES = 30  # what so few have in common is half chance
_GLOSSES_AT_ONCE = 1 << 15


@cache
def _shipped() -> tuple[dict[str, int], Ints]:
    with (files("wordkin.core") / "data/vectors.npz").open("rb") as file, np.load(file) as table:
        words = table["words"].tobytes().decode().split("\n")
        return dict(zip(words, range(len(words)), strict=True)), table["vectors"]


class Closeness(NamedTuple):
    """Cosines, for some pairs of glosses."""

    of_wholes: Floats
    of_nearest_words: Floats
    known: Bools  # whether both glosses have a word with a vector


class GlossVectors:
    """Each gloss as the weighted mean of its words, less what all these glosses have in common."""

    def __init__(
        self, weights: csr_array[Any, Any], words: Sequence[str], common: Floats | None = None
    ) -> None:
        numbers, table = _shipped()
        known = [at for at, word in enumerate(words) if word in numbers]
        weights = weights[:, known]
        weights.sort_indices()
        self._members = SparseRows(
            weights.indptr.astype(np.int64), weights.indices.astype(np.int32), weights.data
        )
        self._known = np.diff(weights.indptr) > 0
        of_words = _unit(table[[numbers[words[at]] for at in known]].astype(np.float32))
        self._words = (UNIT * of_words).round().astype(np.int8)
        runs = slices(len(self._known), _GLOSSES_AT_ONCE)
        if common is None:
            total = np.sum([_unit(weights[run] @ of_words).sum(0) for run in runs], 0)
            common = total / (self._known.sum() + FEW_GLOSSES)
        self.common = common
        self._wholes = np.concatenate(
            [(UNIT * _unit(_unit(weights[run] @ of_words) - common)).round().astype(np.int8) for run in runs]
        )

    def closeness(self, sources: Ints, targets: Ints) -> Closeness:
        known = self._known[sources] & self._known[targets]
        wholes = np.where(known, dot_rows(self._wholes, sources, targets), 0)
        nearest = best_dots(self._words, self._members, sources, targets, MOST_WORDS)
        return Closeness(wholes / UNIT**2, nearest / UNIT**2, known)


def _unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths, lengths, np.float32(1))
