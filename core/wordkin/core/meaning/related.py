"""How the glosses of two vocabularies are related.

Any pair is judged on demand, and related ones are found through inverted indexes, a run at a time. So memory
grows with the glosses, and not with the pairs that share one.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from wordkin.core.arrays import Bools, Floats, Ints, Pairs, numbered, offsets_of
from wordkin.core.errors import check_limit
from wordkin.core.kernels.sparse import SparseRows, overlap
from wordkin.core.lazy import lazy
from wordkin.core.meaning import glosses, wordnet
from wordkin.core.meaning.relations import FEATURES, bits
from wordkin.core.meaning.vectors import Closeness, GlossVectors
from wordkin.core.work import Work, slices
from wordkin.v1 import limits

Matrix = csr_array[Any, Any]

PAIRS_AT_ONCE = 1 << 18
_GLOSSES_AT_ONCE = 20_000


class Usage(NamedTuple):
    """How a whole dictionary uses words, for judging a few of its glosses."""

    language: glosses.GlossLanguage
    rarities: Callable[[Sequence[str]], Floats]
    common: Floats | None = None  # what its glosses have in common, as a vector


class Meanings:
    """The glosses of two vocabularies, read. Each distinct gloss is a row of the tables."""

    def __init__(
        self,
        source_glosses: Sequence[str],
        target_glosses: Sequence[str],
        work: Work,
        usage: Usage | None = None,
    ) -> None:
        texts = [*source_glosses, *target_glosses]
        rows = numbered(texts)
        self._source_rows, self._target_rows = rows[: len(source_glosses)], rows[len(source_glosses) :]
        distinct = list(dict.fromkeys(texts))
        language = usage.language if usage else glosses.GlossLanguage.of(distinct)
        read = list(map(language.read, work.each(distinct, 1)))
        self._in_english, self._common = language.is_english, usage.common if usage else None
        self._blank = np.array([not gloss.phrases for gloss in read])
        # Kondrak's features: the terms that each gloss has, and those that it is related to, as bits.
        self._terms, self._relations = _relate(read, self._in_english, work)
        # The content words of each gloss, weighted by their rarity, as a vector of length 1.
        self._content, self._content_words = _index([gloss.content for gloss in read])
        entries = np.bincount(
            self._content.indices, np.repeat(np.bincount(rows), np.diff(self._content.indptr))
        )
        rarities = usage.rarities(self._content_words) if usage else np.log((len(texts) + 1) / entries)
        self._content.data = rarities[self._content.indices].astype(np.float32)
        norms = np.sqrt((self._content * self._content).sum(1))
        self._content.data /= np.repeat(norms, np.diff(self._content.indptr))
        self._packed = [_rows_of(table) for table in (self._relations, self._terms, self._content)]

    def _rows(self, pairs: Pairs) -> tuple[Ints, Ints]:
        return self._source_rows[pairs.sources], self._target_rows[pairs.targets]

    def blank(self, pairs: Pairs) -> Bools:
        """Whether either entry of a pair has no gloss."""
        sources, targets = self._rows(pairs)
        return np.where(self._blank[sources], True, self._blank[targets])

    def masks(self, pairs: Pairs) -> Ints:
        """Kondrak's eight features of each pair, each a bit in the order of `FEATURES`."""
        relations, terms, _ = self._packed
        return overlap(relations, terms, *self._rows(pairs), True).astype(np.int64)

    def similarity(self, pairs: Pairs) -> Floats:
        """The cosine of the glosses' content words."""
        *_, content = self._packed
        return overlap(content, content, *self._rows(pairs), False)

    @lazy
    def vectors(self) -> GlossVectors:
        """Only English has any."""
        return GlossVectors(self._content, self._content_words if self._in_english else [], self._common)

    def closeness(self, pairs: Pairs) -> Closeness:
        return self.vectors.closeness(*self._rows(pairs))

    def lengths(self, pairs: Pairs) -> tuple[Ints, Ints]:
        """The numbers of content words in each pair's glosses."""
        sources, targets = self._rows(pairs)
        offsets = self._content.indptr
        return offsets[sources + 1] - offsets[sources], offsets[targets + 1] - offsets[targets]

    def having(
        self, features: Sequence[str] = FEATURES, among: Ints | None = None, most: float = np.inf
    ) -> "Related":
        """The pairs with any of these features, through terms that at `most` so many targets have."""
        wanted = self._relations.copy()
        wanted.data = (wanted.data.astype(np.int64) & bits(*features) > 0).astype(np.float32)
        return self._through(wanted, self._terms, among, most)

    def sharing_words(self, among: Ints | None, most: float) -> "Related":
        """The pairs with a content word in common that at `most` so many targets have."""
        return self._through(self._content.copy(), self._content, among, most)

    def _through(self, wanted: Matrix, terms: Matrix, among: Ints | None, most: float) -> "Related":
        by_term = Matrix(terms[self._target_rows].T)
        wanted.data[np.diff(by_term.indptr)[wanted.indices] > most] = 0
        wanted.eliminate_zeros()
        sources = np.arange(len(self._source_rows)) if among is None else among
        return Related(sources, self._source_rows[sources], wanted, by_term)


class Related:
    """The pairs in which a source wants a term that a target has."""

    def __init__(self, sources: Ints, rows: Ints, wanted: Matrix, by_term: Matrix) -> None:
        self._sources, self._rows, self._wanted, self._by_term = sources, rows, wanted, by_term
        by_gloss = offsets_of(np.diff(by_term.indptr)[wanted.indices].astype(np.int64))[wanted.indptr]
        self._reach = np.diff(by_gloss)[rows].cumsum()  # counts a pair once for each term
        check_limit(
            "source_glosses", int(self._reach[-1]), limits.RELATED_PAIRS, "pairs with related glosses"
        )

    def runs(self, work: Work) -> Iterator[Pairs]:
        """All of them in order, some sources at a time."""
        cuts = np.flatnonzero(np.diff(self._reach // PAIRS_AT_ONCE)) + 1
        for sources, rows in zip(np.split(self._sources, cuts), np.split(self._rows, cuts), strict=True):
            work.check()
            met = Matrix(self._wanted[rows] @ self._by_term)
            met.sort_indices()
            yield Pairs(np.repeat(sources, np.diff(met.indptr)), met.indices.astype(np.int64))

    def sample(self, most: int, work: Work) -> Pairs:
        """All of them in order, or of very many, at `most` about so many."""
        stride = int(self._reach[-1]) // most + 1
        return Pairs.from_keys(np.concatenate([run.keys[::stride].copy() for run in self.runs(work)]))


def _rows_of(matrix: Matrix) -> SparseRows:
    matrix.sort_indices()
    return SparseRows(
        matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data.astype(np.float32)
    )


def _relate(read: Sequence[glosses.Gloss], in_english: bool, work: Work) -> tuple[Matrix, Matrix]:
    """For each gloss: the phrases and keywords that it has, and its features with each of all, as bits."""
    having, relating = [], []
    for focus, terms in (
        ("gloss", [one.phrases for one in read]),
        ("keyword", [one.keywords for one in read]),
    ):
        has, names = _index([sorted(own) for own in terms])
        relations = _wordnet_relations(names) if in_english else {}
        parts = []
        for run in slices(len(read), _GLOSSES_AT_ONCE):
            work.check()
            part = has[run] * np.float32(bits(f"{focus} identity"))
            for relation, links in relations.items():
                part = part + (has[run] @ links).sign() * np.float32(bits(f"{focus} {relation}"))
            parts.append(part)
        having.append(has)
        relating.append(vstack(parts))
    return Matrix(hstack(having)), Matrix(hstack(relating))


def _wordnet_relations(terms: Sequence[str]) -> dict[str, Matrix]:
    """For each relation, the terms that one link of WordNet joins."""
    index = wordnet.load()
    known, lemmas = _index([[term] if term in index.numbers else [] for term in terms])
    senses = known @ index.senses[[index.numbers[lemma] for lemma in lemmas]]
    synonyms = Matrix(senses @ senses.T)
    synonyms.data[synonyms.indices == np.repeat(np.arange(len(terms)), np.diff(synonyms.indptr))] = 0
    return {
        "synonymy": synonyms,
        "hypernymy": senses @ index.hypernyms @ senses.T,
        "meronymy": senses @ index.meronyms @ senses.T,
    }


def _index(entries: Sequence[Collection[str]]) -> tuple[Matrix, list[str]]:
    """A row for each entry, with a 1 in the column of each of its terms; and the terms."""
    terms = [term for entry in entries for term in entry]
    distinct = list(dict.fromkeys(terms))
    offsets = offsets_of(np.array(list(map(len, entries)), np.int64))
    matrix = Matrix(
        (np.ones(len(terms), np.float32), numbered(terms), offsets), (len(entries), len(distinct))
    )
    matrix.sum_duplicates()
    return matrix.sign(), distinct
