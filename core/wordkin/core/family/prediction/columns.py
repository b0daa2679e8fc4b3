"""What the columns of the training sets show: how much each language tells of another, and the patterns."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from wordkin.core.arrays import Floats, Ints, offsets_of, spans
from wordkin.core.family.prediction.layout import owners_of
from wordkin.core.kernels.situations import GAP, Sets
from wordkin.core.methods.family.predictor import Columns, numbers, packed
from wordkin.core.work import Work, slices_by_cost

MOST_CELLS = 250_000  # that a predictor keeps, of the commonest columns
_MOST_PAIRS, _PAIR_BYTES = 5_000_000, 40  # of cells that are compared for closeness; of memory
_PAIRS_AT_ONCE = 1_000_000
_PRIOR_COLUMNS = 20  # in half of which one language foretells the other
_STEPS, _EVEN = 24, 128  # closeness is stored as its log odds, in so many steps to 1, around this byte
_SHARPNESS = 1.25


def tabulate(sets: Sets, token_count: int, work: Work) -> Columns:
    owners, widths = owners_of(sets), np.diff(sets.starts)
    first_columns = offsets_of(widths[sets.offsets[:-1]])
    columns = spans(first_columns[owners], widths)
    letters = (np.repeat(sets.languages, widths) * token_count + sets.cells)[columns.argsort(kind="stable")]
    content, ends = packed(letters), 4 * offsets_of(np.bincount(columns))
    ranked = Counter(content[start:end] for start, end in work.each(pairwise(ends.tolist()))).most_common()
    sizes = np.array([len(column) // 4 for column, _ in ranked])
    # Sorted, so that their order does not spell out the words.
    kept = sorted(ranked[: np.searchsorted(sizes.cumsum(), MOST_CELLS, "right")])
    languages, tokens = np.divmod(numbers(b"".join(column for column, _ in kept)), token_count)
    sizes, counts = np.array([(len(column) // 4, count) for column, count in kept]).T
    return Columns(packed(sizes), packed(counts), packed(languages), packed(tokens))


@dataclass(frozen=True, eq=False)
class Table:
    """The stored columns. A cell is one language's token in one of them."""

    counts: Ints  # of the columns
    columns: Ints  # of the cells, which are in order of their languages
    tokens: Ints
    offsets: Ints  # of each language's cells

    @classmethod
    def of(cls, stored: Columns, language_count: int) -> "Table":
        languages, sizes = numbers(stored.languages), numbers(stored.sizes)
        order = languages.argsort(kind="stable")
        return cls(
            numbers(stored.counts).astype(np.int64),
            np.repeat(np.arange(len(sizes)), sizes)[order],
            numbers(stored.tokens)[order],
            offsets_of(np.bincount(languages, minlength=language_count)),
        )

    def _cells(self, language: int) -> tuple[Ints, Ints]:
        own = slice(self.offsets[language], self.offsets[language + 1])
        return self.columns[own], self.tokens[own]

    def outcomes(self, languages: Ints, pattern: Ints, wanted: int) -> Counter[int]:
        """How often the wanted language has each token in the columns that fit a pattern.

        A column fits if it has some of the pattern's languages, and the pattern's token in each of those.
        """
        shared, clashes = np.zeros((2, len(self.counts)), bool)
        for language, token in zip(languages.tolist(), pattern.tolist(), strict=True):
            columns, tokens = self._cells(language)
            agrees = np.zeros(len(self.counts), bool)
            agrees[columns[tokens == token]] = True  # by any of its synonyms
            shared[columns] = True
            clashes[columns] |= ~agrees[columns]
        columns, tokens = self._cells(wanted)
        fits = (shared & ~clashes)[columns]
        counts = np.bincount(tokens[fits], self.counts[columns[fits]])
        return Counter({token: int(counts[token]) for token in np.flatnonzero(counts).tolist()})

    def closeness(self, token_count: int, work: Work) -> bytes:
        """For each wanted and given language, the odds that the second's token foretells the first's.

        That is, that two columns with the same token in the given language have the same in the wanted one.
        """
        count = len(self.offsets) - 1
        sizes = np.bincount(self.columns)
        stride = -(-int(sizes @ sizes) // _MOST_PAIRS)
        used = self.columns % stride == 0
        languages = np.repeat(np.arange(count), np.diff(self.offsets))
        letters, own = np.unique((languages * token_count + self.tokens)[used], return_inverse=True)
        speakers, tokens = np.divmod(letters, token_count)
        columns = self.columns[used]
        work.reserve("the closeness of the languages", _PAIR_BYTES * (2 * _PAIRS_AT_ONCE + count**2))
        present = csr_array((np.ones(len(own)), (columns, own)), (len(sizes), len(letters)))
        weighted = csr_array((self.counts[columns].astype(float), (own, columns)), (len(letters), len(sizes)))
        hits, trials = np.zeros((2, count * count))
        for run in work.each(slices_by_cost(np.bincount(own, sizes[columns]).astype(int), _PAIRS_AT_ONCE), 1):
            met = (weighted[run] @ present).tocoo()
            given, wanted = met.row + run.start, met.col
            times = np.where((tokens[given] == GAP) & (tokens[wanted] == GAP), 0, met.data)
            contexts = np.unique(given.astype(np.int64) * count + speakers[wanted], return_inverse=True)[1]
            others = np.maximum(np.bincount(contexts, times)[contexts] - 1, 1)
            pairs = speakers[wanted] * count + speakers[given]
            hits += np.bincount(pairs, times * (times - 1) / others, len(hits))
            trials += np.bincount(pairs, times, len(hits))
        log_odds = np.log((hits + _PRIOR_COLUMNS / 2) / (trials - hits + _PRIOR_COLUMNS / 2))
        return bytes(np.rint(_EVEN + _STEPS * log_odds).clip(0, 255).astype(np.uint8))


def word_weights(closeness: bytes, language_count: int) -> Floats:
    """By wanted and given language, the weight of a word among the others of its case."""
    log_odds = (np.frombuffer(closeness, np.uint8) - float(_EVEN)) / _STEPS
    return np.exp(_SHARPNESS * log_odds).reshape(language_count, language_count)
