"""Which documents are likely to translate each other, by the rare features that they share.

A feature is a word that both languages write alike, the first consonants of a word, or a stem and its
translation. Each document looks only through the documents that have its rarest features.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from wordkin.core.arrays import Bools, Floats, Ints, Pairs, offsets_of
from wordkin.core.bitext.quality.judge import wordbook_of
from wordkin.core.bitext.quality.traits import Sentences, Traits
from wordkin.core.bitext.reading import FIELDS
from wordkin.core.bitext.tokens import Tokenizer
from wordkin.core.kernels.word_links import CONSONANT_BITS
from wordkin.core.methods.parallel_text import ParallelText, counts_in, numbers_in
from wordkin.core.recipe import Recipe
from wordkin.core.search.best import Best, Quota
from wordkin.core.words.numbers import ungrouped
from wordkin.core.work import Work, slices, slices_by_cost
from wordkin.v1.pairs import one_to_one

VISITS = 1500  # to other documents, for each source, over all its features
CANDIDATES = Quota(8, per_source=True)  # that are then compared in full
SOUND_WEIGHT = 0.5  # beside a word that is the same
LEAST_LINKS, LEAST_LINKED = 0.8, 0.08  # of two stems that translate each other; and their share of tokens
LENGTH_SPREAD = 0.5  # of the log ratio of two documents' lengths, around the usual
HUB_WEIGHT = 0.5  # how far a similarity counts against those of the two documents' other candidates
_SOURCES_AT_ONCE, _CELLS_AT_ONCE = 256, 1 << 20
_TOKEN_BYTES, _DOCUMENT_BYTES = 120, 200 * CANDIDATES.most  # of memory

Table = Any  # a sparse array


class Shelves(NamedTuple):
    """Two collections, with each document as one line."""

    source: Sentences
    target: Sentences

    @classmethod
    def of(
        cls, recipe: Recipe, sides: Sequence[Sequence[Sequence[str]]], tokenized: bool, work: Work
    ) -> "Shelves":
        read = []
        for documents, reader, field in zip(sides, recipe.readers, FIELDS, strict=True):
            tokenizer, firsts = (
                Tokenizer(tokenized, field, ungrouped),
                offsets_of(np.array([*map(len, documents)])),
            )
            lines = tokenizer.read([line for document in work.each(documents) for line in document], work)
            work.reserve(
                f"pairing the {field}", _TOKEN_BYTES * len(lines.tokens) + _DOCUMENT_BYTES * len(documents)
            )
            whole = lines._replace(offsets=lines.offsets[firsts])
            read.append(Sentences(whole, Traits.of(tokenizer.words, reader, field, work)))
        return cls(*read)

    def propose(
        self, known: ParallelText | None, free: tuple[Bools, Bools], tried: Pairs, work: Work
    ) -> Pairs:
        """At most one partner for each `free` document, surest first. No pair was `tried` before."""
        rows, columns = map(np.flatnonzero, free)
        if not (len(rows) and len(columns)):
            return Pairs.matched(0)
        source, target = (
            table[own] for table, own in zip(self._vectors(known, work), (rows, columns), strict=True)
        )
        found = _candidates(source, target, work)
        pairs = Pairs(rows[found.sources], columns[found.targets])
        similarities = _cosines(source, target, found, work) * self._length_factors(pairs)
        new = ~np.isin(pairs.keys, tried.keys)
        pairs, similarities = pairs.take(new), similarities[new]
        rivals = sum(_mean_of_others(side, similarities) for side in pairs) / 2
        pairs = pairs.take(np.argsort(HUB_WEIGHT * rivals - similarities, kind="stable"))
        return pairs.take(np.array(one_to_one(work.each(pairs.each())), np.int64))

    def _vectors(self, known: ParallelText | None, work: Work) -> tuple[Table, Table]:
        """For each document, its features by their rarity, with a length of 1."""
        x, y = self.source.traits, self.target.traits
        kinds = [
            (1.0, x.spellings, y.spellings),
            (SOUND_WEIGHT, x.consonants, y.consonants),
            (SOUND_WEIGHT, x.consonants >> CONSONANT_BITS, y.consonants >> CONSONANT_BITS),
            *([(1.0, *_translations(known, x, y, work))] if known else []),
        ]
        tables: tuple[list[Table], list[Table]] = [], []
        for weight, *keys in kinds:
            shared = np.setdiff1d(np.intersect1d(keys[0], keys[1]), 0)
            source, target = (_counts(side, own, shared, work) for side, own in zip(self, keys, strict=True))
            holders = [
                np.bincount(one.indices, minlength=len(shared)) / one.shape[0] for one in (source, target)
            ]
            commoner = np.maximum(*holders)
            # A feature that one side has far more often is mostly there by chance.
            worth = weight * np.log1p(1 / commoner) * np.sqrt(np.minimum(*holders) / commoner)
            for own, table in zip(tables, (source, target), strict=True):
                table.data = (1 + np.log(table.data)) * worth[table.indices]
                own.append(table)
        source, target = (_normalized(own) for own in tables)
        return source, target

    def _length_factors(self, pairs: Pairs) -> Floats:
        x, y = (np.log(side.totals(side.traits.sizes) + 1) for side in self)
        usual = np.median(y) - np.median(x)
        factors: Floats = 1 / np.sqrt(
            1 + ((y[pairs.targets] - x[pairs.sources] - usual) / LENGTH_SPREAD) ** 2
        )
        return factors


def _translations(known: ParallelText, source: Traits, target: Traits, work: Work) -> tuple[Ints, Ints]:
    """For each word a key, which it shares with the words of its stem's best translation; or 0."""
    wordbook, links = wordbook_of(known), counts_in(known.links.counts)
    pairs = Pairs(numbers_in(known.links.sources), numbers_in(known.links.targets))
    tokens = np.maximum(wordbook.counts.source[pairs.sources, 0], wordbook.counts.target[pairs.targets, 0])
    firm = np.flatnonzero((links > LEAST_LINKS) & (links > LEAST_LINKED * tokens))
    pairs = pairs.take(firm[np.argsort(-links[firm], kind="stable")])
    pairs = pairs.take(np.array(one_to_one(work.each(pairs.each())), np.int64))
    keys = np.zeros(len(wordbook.counts.source), np.int64), np.zeros(len(wordbook.counts.target), np.int64)
    keys[0][pairs.sources] = keys[1][pairs.targets] = np.arange(1, pairs.size + 1)
    source_stems, target_stems = wordbook.stems_of(source, target, work)
    return keys[0][source_stems], keys[1][target_stems]


def _counts(side: Sentences, keys: Ints, shared: Ints, work: Work) -> Table:
    """For each document, its tokens of each shared key."""
    work.check()
    lines = side.lines.only(np.isin(keys, shared))
    columns = np.searchsorted(shared, keys)[lines.tokens]
    table = csr_array((np.ones(len(columns)), columns, lines.offsets), (lines.size, len(shared)))
    table.sum_duplicates()
    return table


def _normalized(parts: list[Table]) -> Table:
    """All documents gain one faint feature, which pairs the last few even if they share nothing else."""
    table = hstack([*parts, csr_array(np.full((parts[0].shape[0], 1), 0.01))], "csr")
    table.data /= np.repeat(np.sqrt((table * table).sum(1)), np.diff(table.indptr))
    return table


def _candidates(source: Table, target: Table, work: Work) -> Pairs:
    holders = target.T.tocsr()
    visits = np.diff(holders.indptr)

    def search(rows: slice) -> Ints:
        own = source[rows].tocoo()
        order = np.lexsort((visits[own.col], own.row))
        owners, features, spent = own.row[order], own.col[order], offsets_of(visits[own.col[order]])
        kept = spent[1:] - spent[np.searchsorted(owners, owners)] <= VISITS
        met = (
            csr_array((own.data[order][kept], (owners[kept], features[kept])), own.shape) @ holders
        ).tocoo()
        best = Best(CANDIDATES, own.shape[0] + 1, CANDIDATES.most)
        best.offer(Pairs(met.row.astype(np.int64), met.col.astype(np.int64)), met.data)
        found = best.found().pairs
        return np.sort(Pairs(found.sources + rows.start, found.targets).keys)

    return Pairs.from_keys(
        np.concatenate(list(work.map(search, slices(source.shape[0], _SOURCES_AT_ONCE), "pairing")))
    )


def _cosines(source: Table, target: Table, pairs: Pairs, work: Work) -> Floats:
    def compare(rows: slice) -> Floats:
        return (source[pairs.sources[rows]] * target[pairs.targets[rows]]).sum(1)  # type: ignore[no-any-return]

    sizes = np.diff(source.indptr)[pairs.sources] + np.diff(target.indptr)[pairs.targets]
    return np.concatenate(list(work.map(compare, slices_by_cost(sizes, _CELLS_AT_ONCE))))


def _mean_of_others(documents: Ints, similarities: Floats) -> Floats:
    """For each candidate, the mean similarity of the other candidates of its document."""
    others = np.bincount(documents, similarities)[documents] - similarities
    means: Floats = others / np.maximum(np.bincount(documents)[documents] - 1, 1)
    return means
