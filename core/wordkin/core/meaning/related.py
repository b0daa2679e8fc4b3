"""How the glosses of two vocabularies are related. Related entries are found through inverted indexes."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from wordkin.core.arrays import Bools, Floats, Ints, Pairs, look_up, offsets_of
from wordkin.core.errors import check_limit
from wordkin.core.lazy import lazy
from wordkin.core.meaning import glosses, wordnet
from wordkin.core.meaning.relations import bits
from wordkin.v1 import limits

Matrix = csr_array[Any, Any]


class Related:
    """A number for each of some pairs, and 0 for all the others."""

    def __init__(self, matrix: Matrix) -> None:
        matrix.sort_indices()
        self.pairs = Pairs(
            np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr)), matrix.indices.astype(np.int64)
        )
        self.values: Floats = matrix.data
        self._keys = self.pairs.keys

    def of(self, pairs: Pairs) -> Floats:
        return look_up(self._keys, self.values, pairs.keys)


class Meanings:
    """The glosses of two vocabularies, read."""

    def __init__(self, source_glosses: Sequence[str], target_glosses: Sequence[str]) -> None:
        read = {gloss: glosses.read(gloss) for gloss in {*source_glosses, *target_glosses}}
        self._entries = [read[gloss] for gloss in (*source_glosses, *target_glosses)]
        self._sources = len(source_glosses)
        self._blank = np.array([not entry.phrases for entry in self._entries])

    @lazy
    def features(self) -> Related:
        """Kondrak's eight features, each a bit in the order of `FEATURES`."""
        index = wordnet.load()
        total = Matrix((self._sources, len(self._entries) - self._sources), dtype=np.float32)
        for focus, terms in (
            ("gloss", [e.phrases for e in self._entries]),
            ("keyword", [e.keywords for e in self._entries]),
        ):
            matrix, names = _index([sorted(entry) for entry in terms])
            known = [at for at, name in enumerate(names) if name in index.numbers]
            senses = index.senses[[index.numbers[names[at]] for at in known]]
            synonyms = senses @ senses.T
            synonyms.setdiag(0)
            relations = {
                "synonymy": synonyms,
                "hypernymy": senses @ index.hypernyms @ senses.T,
                "meronymy": senses @ index.meronyms @ senses.T,
            }
            found = {"identity": self._meet(matrix, matrix)}
            found |= {
                name: self._meet(matrix[:, known] @ links, matrix[:, known])
                for name, links in relations.items()
            }
            for relation, pairs in found.items():
                total = total + pairs.sign() * np.float32(bits(f"{focus} {relation}"))
        return Related(total)

    @lazy
    def similarity(self) -> Related:
        """The cosine of the glosses' content words, weighted by their rarity."""
        matrix = _index([entry.content for entry in self._entries])[0].sign()
        rarity = np.log((matrix.shape[0] + 1) / np.bincount(matrix.indices))
        matrix.data = rarity[matrix.indices].astype(np.float32)
        norms = np.sqrt((matrix * matrix).sum(1))
        matrix.data /= np.repeat(norms, np.diff(matrix.indptr))
        return Related(self._meet(matrix, matrix))

    def blank(self, pairs: Pairs) -> Bools:
        """Whether either entry of a pair has no gloss."""
        return np.where(self._blank[pairs.sources], True, self._blank[self._sources + pairs.targets])

    def masks(self, pairs: Pairs) -> Ints:
        """The features of each pair, as bits."""
        return self.features.of(pairs).astype(np.int64)

    def having(self, *features: str) -> Pairs:
        """The pairs with any of these features."""
        return self.features.pairs.take(self.features.values.astype(np.int64) & bits(*features) > 0)

    def _meet(self, left: Matrix, right: Matrix) -> Matrix:
        """The sources' rows of `left` times the targets' rows of `right`."""
        sources, targets = left[: self._sources], right[self._sources :]
        uses = [np.bincount(side.indices, minlength=left.shape[1]) for side in (sources, targets)]
        check_limit(
            "source_glosses", int(uses[0] @ uses[1]), limits.RELATED_PAIRS, "pairs with related glosses"
        )
        return Matrix(sources @ targets.T)


def _index(entries: Sequence[Collection[str]]) -> tuple[Matrix, list[str]]:
    """A row for each entry and a column for each term, and the terms."""
    numbers: dict[str, int] = {}
    columns = np.array(
        [numbers.setdefault(term, len(numbers)) for entry in entries for term in entry], np.int64
    )
    offsets = offsets_of(np.array(list(map(len, entries)), np.int64))
    matrix = Matrix((np.ones(len(columns), np.float32), columns, offsets), (len(entries), len(numbers)))
    matrix.sum_duplicates()
    return matrix, list(numbers)
