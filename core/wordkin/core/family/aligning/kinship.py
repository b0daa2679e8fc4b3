"""What aligned sets teach: two tokens are akin if, in their own languages, they keep the same company.

This needs a row for each letter of each language, where counting pairs would need one for each two of those.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from wordkin.core.arrays import Floats, Ints, offsets_of
from wordkin.core.family.aligning.aligned import Sets
from wordkin.core.lazy import remembered
from wordkin.core.methods.family.company import CLASSES, COUNT, MOST_LETTERS, Company
from wordkin.core.work import Work

# As how many columns the wider evidence counts: for a language's letter, that letter in all languages; and
# for that, chance, for each language that has the letter.
LETTER_PRIOR, CHANCE_PRIOR = 3.0, 1.0
_DECIMALS = 3  # so that the order of a sum does not show
_LEAST_SHARE = 1e-4  # of a class
_LETTER_BYTES, VECTOR_BYTES = 40 * CLASSES, 32 * CLASSES  # of memory; the second for a token at hand


class Columns(NamedTuple):
    """An earlier alignment, and the class of each key."""

    of_token: Ints
    classes: Ints


def sums(groups: Ints, count: int, rows: Floats, picks: Ints | None = None) -> Floats:
    """The sum of the rows of each group. With `picks`, those are the rows that the `groups` are about."""
    order, offsets = groups.argsort(kind="stable"), offsets_of(np.bincount(groups, minlength=count))
    return np.asarray(
        csr_array(
            (np.ones(len(order), rows.dtype), order if picks is None else picks[order], offsets),
            (count, len(rows)),
        )
        @ rows
    )


def classes_of(sets: Sets) -> Ints:
    """A class for each key. The commonest have their own, and the rest take turns in the rarest half."""
    ranks = np.argsort(
        -np.bincount(sets.tokens.letters, minlength=len(sets.tokens.keys)), kind="stable"
    ).argsort()
    return np.where(ranks < CLASSES, ranks, CLASSES - 1 - ranks % (CLASSES // 2))


def _shares(sets: Sets, columns: Columns, rows: Ints) -> Floats:
    """For each token of some whole sets, its column, as the share of each class in it."""
    tokens = sets.tokens.places(rows)
    keys = sets.groups[sets.tokens.owners[tokens]] << 32 | columns.of_token[tokens]
    distinct, own = np.unique(keys, return_inverse=True)
    classes = columns.classes[sets.tokens.letters[tokens]]
    counts = np.bincount(own * CLASSES + classes, minlength=len(distinct) * CLASSES).reshape(-1, CLASSES)
    shares: Floats = (counts / counts.sum(1, keepdims=True)).astype(np.float32)[own]
    return shares


def _letters_by_language(sets: Sets) -> Ints:
    """For each token, one number for its language and its letter."""
    return sets.languages[sets.tokens.owners] * len(sets.tokens.keys) + sets.tokens.letters


def _named(sets: Sets, letters: Ints) -> Iterator[tuple[str, str]]:
    """The language and the key that each of those numbers stands for."""
    keys = sets.tokens.keys
    return ((sets.names[at // len(keys)], keys[at % len(keys)]) for at in letters.tolist())


def count(sets: Sets, columns: Columns, work: Work) -> Company:
    """The company in some aligned sets."""
    tokens, found = sets.tokens, _letters_by_language(sets)
    letters, uses = np.unique(found[sets.teaching[tokens.owners]], return_counts=True)
    named = list(work.each(_named(sets, letters)))
    kept = sorted(range(len(letters)), key=lambda at: (-uses[at], named[at]))[:MOST_LETTERS]
    kept.sort(key=named.__getitem__)
    places = np.full(len(letters), len(kept))
    places[kept] = np.arange(len(kept))

    work.reserve("the letters of each language", _LETTER_BYTES * len(kept))
    table = np.zeros((len(kept) + 1, CLASSES))
    for rows in work.each(sets.batches, 1):
        if len(rows := rows[sets.teaching[rows]]):
            own = places[np.searchsorted(letters, found[tokens.places(rows)])]
            table += sums(own, len(table), _shares(sets, columns, rows))
    by_language: dict[str, list[str]] = {}
    for at in kept:
        by_language.setdefault(named[at][0], []).append(named[at][1])
    return Company(by_language, table[:-1].round(_DECIMALS).astype(COUNT).tobytes())


class _Tables(NamedTuple):
    """A company, made ready for any words. Each table ends with a row for what it does not know."""

    letter_rows: dict[tuple[str, str], int]  # by language and key
    key_rows: dict[str, int]
    by_letter: Floats  # of each language
    by_key: Floats  # over all languages
    speakers: Ints  # how many languages have each key
    chance: Floats  # the share of each class


@remembered
def _tables_of(company: Company) -> _Tables:
    named = [(language, key) for language, own in company.letters.items() for key in own]
    key_rows = {key: row for row, key in enumerate(dict.fromkeys(key for _, key in named))}
    keys_of_letters = np.array([key_rows[key] for _, key in named], np.int64)
    totals = company.table.sum(0) + _LEAST_SHARE * (company.table.sum() + 1)
    return _Tables(
        {letter: row for row, letter in enumerate(named)},
        key_rows,
        np.vstack([company.table, np.zeros(CLASSES, np.float32)]),
        sums(keys_of_letters, len(key_rows) + 1, company.table),
        np.bincount(keys_of_letters, minlength=len(key_rows) + 1).clip(1),
        totals / totals.sum(),
    )


@dataclass(frozen=True, eq=False)
class Kinship:
    """A company, bound to some words."""

    sets: Sets
    tables: _Tables
    letters: Ints  # each token's row in `by_letter`
    keys: Ints  # and in `by_key`

    @classmethod
    def bind(cls, company: Company, sets: Sets, work: Work) -> "Kinship":
        work.reserve("the letters of each language", _LETTER_BYTES * len(company.table))
        tables, tokens = _tables_of(company), sets.tokens
        distinct, own = np.unique(_letters_by_language(sets), return_inverse=True)
        letters = [
            tables.letter_rows.get(one, len(tables.letter_rows)) for one in work.each(_named(sets, distinct))
        ]
        keys = [tables.key_rows.get(key, len(tables.key_rows)) for key in tokens.keys]
        return cls(sets, tables, np.array(letters)[own], np.array(keys)[tokens.letters])

    def vectors(self, rows: Ints, counted: Columns | None) -> Floats:
        """The company of each token of some whole sets; without their own, if it was `counted` from them."""
        tokens = self.sets.tokens.places(rows)
        letters, keys = self.letters[tokens], self.keys[tokens]
        by_letter, by_key = self.tables.by_letter[letters], self.tables.by_key[keys]
        if counted:
            owners = self.sets.tokens.owners[tokens]
            taught = self.sets.teaching[owners]
            shares = np.zeros_like(by_letter)
            shares[taught] = _shares(self.sets, counted, rows[self.sets.teaching[rows]])
            for counts, places in ((by_letter, letters), (by_key, keys)):
                distinct, own = np.unique(self.sets.groups[owners] << 32 | places, return_inverse=True)
                counts -= sums(own, len(distinct), shares)[own]
                np.maximum(counts, 0, out=counts)
        in_family = _smoothed(
            by_key, self.tables.chance, CHANCE_PRIOR * self.tables.speakers[keys, None].astype(np.float32)
        )
        vectors: Floats = _smoothed(by_letter, in_family, LETTER_PRIOR) / np.sqrt(self.tables.chance)
        return vectors


def _smoothed(counts: Floats, prior: Floats, weight: Floats | float) -> Floats:
    shares: Floats = (counts + weight * prior) / (counts.sum(1, keepdims=True) + weight)
    return shares
