"""Sets of words to align, and their alignments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wordkin.core.arrays import Bools, Ints, offsets_of, positions_of
from wordkin.core.errors import check_limit
from wordkin.core.family.lists import Family
from wordkin.core.family.tokens import GAP, Tokens, tokenize
from wordkin.core.lazy import lazy
from wordkin.core.work import Work, slices_by_cost
from wordkin.v1 import limits

NO_TOKEN = -1
FREE = -1  # the column of a token that has none yet
_TOKENS_AT_ONCE, _WORDS_AT_ONCE = 4096, 256


@dataclass(frozen=True, eq=False)
class Sets:
    """Words, each in a language and a set. Sets count from 0, and every number is used."""

    tokens: Tokens
    names: Sequence[str]  # of the languages
    languages: Ints
    groups: Ints
    loans: Bools  # they are aligned, but teach nothing

    @classmethod
    def of(cls, family: Family, work: Work) -> "Sets":
        tokens = tokenize(family.words, family.readers, family.languages, work)
        return cls(tokens, family.names, family.languages, family.groups, family.loans)

    @lazy
    def members(self) -> list[Ints]:
        """The rows of each set."""
        return list(positions_of(self.groups))

    @lazy
    def teaching(self) -> Bools:
        """The words that are no loans, in sets with several such."""
        inherited: Bools = ~self.loans & (np.bincount(self.groups, ~self.loans)[self.groups] > 1)
        return inherited

    @lazy
    def batches(self) -> list[Ints]:
        """The rows of the sets with several words, a few whole sets at a time."""
        rows = self.groups.argsort(kind="stable")
        sizes = np.bincount(self.groups)
        rows, several = rows[sizes[self.groups[rows]] > 1], sizes > 1
        tokens = np.bincount(self.groups, self.tokens.lengths).astype(np.int64)[several]
        offsets = offsets_of(sizes[several])
        runs = slices_by_cost(tokens, _TOKENS_AT_ONCE) if len(rows) else []
        return [rows[offsets[run.start] : offsets[run.stop]] for run in runs]


@dataclass(frozen=True, eq=False)
class Alignment:
    sets: Sets
    columns: Ints  # for each token, its column in its set

    @lazy
    def widths(self) -> Ints:
        """The number of columns of each set."""
        widths = np.zeros(self.sets.groups.max() + 1, np.int64)
        np.maximum.at(widths, self.sets.groups, self.columns[self.sets.tokens.offsets[1:] - 1] + 1)
        return widths

    def matrix(self, group: int) -> Ints:
        """For each of a set's `members` and each column, the place of a token in its word, or `NO_TOKEN`."""
        rows, tokens = self.sets.members[group], self.sets.tokens
        places, words = tokens.places(rows), np.repeat(np.arange(len(rows)), tokens.lengths[rows])
        matrix = np.full((len(rows), self.widths[group]), NO_TOKEN)
        matrix[words, self.columns[places]] = places - tokens.offsets[rows[words]]
        return matrix

    def rows(self, work: Work) -> Iterator[list[str]]:
        """For each word, the caller's own tokens, with gaps."""
        tokens, widths = self.sets.tokens, self.widths[self.sets.groups]
        check_limit("words", int(widths.sum()), limits.RESULTS, "segments and gaps in their alignments")
        texts = np.array([token.text for token in tokens.alphabet], object)[tokens.symbols]

        def row_of(word: int) -> list[str]:
            own, shown = slice(*tokens.offsets[word : word + 2]), np.full(widths[word], GAP, object)
            shown[self.columns[own]] = texts[own]
            return list(shown)

        return map(row_of, work.each(range(len(tokens)), _WORDS_AT_ONCE))
