"""How far apart each two languages are, and whether their words are more alike than chance would have it.

Words are scored by their sounds alone. Nothing is learned from the meanings that pair them, so shuffled pairs
are scored on the same terms as the true ones.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple
from zlib import crc32

import numpy as np

from wordkin.core import networks
from wordkin.core.arrays import Bools, Floats, Ints, Pairs, log_odds_of, offsets_of, sigmoid, spans
from wordkin.core.errors import InvalidInput, quoted
from wordkin.core.family.lists import Family, FamilyList, read_family
from wordkin.core.family.relations.significance import BLOCK, Blocks, p_value
from wordkin.core.family.relations.trees import neighbour_joining
from wordkin.core.family.senses import Senses
from wordkin.core.methods.adaptive.hmm import PairHmm
from wordkin.core.methods.lesson import MIN_PAIRS
from wordkin.core.methods.sides import Sides
from wordkin.core.recipe import Info, Recipe
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work, slices

# These were chosen on the training families.
DISTANT_SHARE = 0.15  # of cognates, against which the test has the most power
STABILITY_WEIGHT = 1.5  # distant relatives keep little but the stable meanings
# Sounds go with meanings a little in all languages, so even strangers' translations score this much higher.
UNIVERSAL_LIKENESS = 0.05
LONG_WORD = 8  # segments; longer words change places as if they had this many
SYNONYMS = 6  # of one meaning in one language; no more are compared
_CELL_BYTES, _TABLE_BYTES = 150, 80  # of memory: for a pair of words, and for a pair of languages
_COUPLES_AT_ONCE = 8


class Relations(NamedTuple):
    """The tables are square, in the order of `languages`."""

    languages: Sequence[str]
    distances: Floats  # from 0 to 1; NaN for languages that share no meaning
    p_values: Floats
    shared: Ints  # how many meanings were compared
    newick: str
    info: Info


class _Lexicon(NamedTuple):
    """The words of one language, by the rank of their meaning's name."""

    rows: Ints
    meanings: Ints  # distinct
    starts: Ints  # of each meaning's rows
    counts: Ints
    strata: Ints


def relate_languages(recipe: Recipe, data: FamilyList, work: Work) -> Relations:
    """The words that `data` marks as loans are left out."""
    family = read_family(recipe, data, work)
    if recipe.prior:
        raise InvalidInput("prior", "has no part in relating languages")
    if len(family.names) < 2:
        raise InvalidInput("languages", "names only one, and it takes two to be related")
    comparer, count = Comparer(family, Senses(data.meanings, work), ~family.loans, work), len(family.names)
    distances, p_values, shared = comparer.tables(work, tested=True)
    tree = neighbour_joining(family.names, _filled(distances, shared >= MIN_PAIRS, work), work)

    info, few = family.info, np.argwhere(np.triu(shared < MIN_PAIRS, 1))
    if len(few):
        example = " and ".join(quoted(family.names[at]) for at in few[0])
        info = info.warning(
            f"{len(few):,} of {count * (count - 1) // 2:,} pairs of languages, such as {example}, "
            f"share fewer than {MIN_PAIRS} meanings; the tree places them by third languages where it can"
        )
    return Relations(family.names, distances, p_values, shared, tree, info)


class Comparer:
    """Compares the words that are `used`, in each two languages."""

    def __init__(self, family: Family, senses: Senses, used: Bools, work: Work) -> None:
        self._names, self._sides = family.names, Sides(family.words, family.words)
        work.reserve("the words", family.recipe.method.memory(self._sides))
        self._hmm = PairHmm(family.words, family.words, None, networks.shipped("hmm"), work)
        self._priors = np.empty(len(senses.ranks))
        self._priors[senses.ranks] = log_odds_of(DISTANT_SHARE) + STABILITY_WEIGHT * senses.stabilities
        self._lexicons = [
            _lexicon(rows[used[rows]], senses.ranks[family.groups[rows[used[rows]]]], family.words)
            for rows in work.each(family.members, 1)
        ]

    def tables(self, work: Work, tested: bool) -> tuple[Floats, Floats, Ints]:
        """The distances, the p-values if they are to be `tested`, and the numbers of shared meanings."""
        count, largest = len(self._names), max(int(one.counts @ one.counts) for one in self._lexicons)
        work.reserve("the pairs", work.threads * _CELL_BYTES * BLOCK * largest + _TABLE_BYTES * count**2)
        couples = list(combinations(sorted(range(count), key=self._names.__getitem__), 2))
        tables = np.zeros((3, count, count))
        np.fill_diagonal(tables[2], [len(one.meanings) for one in self._lexicons])

        def compare(run: slice) -> list[tuple[float, float, int]]:
            return [self._compare(a, b, tested, work) for a, b in couples[run]]

        runs = slices(len(couples), _COUPLES_AT_ONCE)
        for run, found in zip(runs, work.map(compare, runs, "comparing"), strict=True):
            for (a, b), figures in zip(couples[run], found, strict=True):
                tables[:, a, b] = tables[:, b, a] = figures
        return tables[0], tables[1], tables[2].astype(np.int64)

    def _compare(self, a: int, b: int, tested: bool, work: Work) -> tuple[float, float, int]:
        first, second = self._lexicons[a], self._lexicons[b]
        meanings, x, y = np.intersect1d(first.meanings, second.meanings, True, return_indices=True)
        if not len(meanings):
            return np.nan, 1, 0
        blocks = Blocks.of(second.strata[y])
        pairs, sizes = _word_pairs(first, second, Pairs(x[blocks.cells.sources], y[blocks.cells.targets]))
        scores = np.concatenate([self._hmm.score(run) for run in work.each(self._sides.runs(pairs), 1)])
        starts, scores = offsets_of(sizes)[:-1], scores.astype(np.float64)

        distance = _distance(sigmoid(np.maximum.reduceat(scores, starts)), blocks)
        if not tested:
            return distance, np.nan, len(meanings)
        # Up to a constant, the log likelihood of a cell if its meaning has a cognate with the prior's odds.
        log_ratios = (
            np.logaddexp.reduceat(scores, starts) - np.log(sizes) - UNIVERSAL_LIKENESS * blocks.diagonal
        )
        evidence = np.logaddexp(0, log_ratios + self._priors[meanings[blocks.cells.sources]])
        seed = crc32(f"{self._names[a]}\n{self._names[b]}".encode())
        return distance, p_value(blocks, evidence, seed, work), len(meanings)


def _lexicon(rows: Ints, meanings: Ints, words: Words) -> _Lexicon:
    """A word with several meanings counts under the first, or one chance likeness would count twice."""
    order = np.lexsort((words.digests[rows], meanings))
    order = order[np.sort(np.unique(words.digests[rows[order]], return_index=True)[1])]
    rows = rows[order]
    distinct, starts, counts = np.unique(meanings[order], return_index=True, return_counts=True)
    # Short words go with the same meanings in all languages, and so do synonyms.
    shortest = np.minimum(np.minimum.reduceat(words.lengths[rows], starts), LONG_WORD)
    return _Lexicon(rows, distinct, starts, np.minimum(counts, SYNONYMS), 2 * shortest + (counts > 1))


def _word_pairs(first: _Lexicon, second: _Lexicon, cells: Pairs) -> tuple[Pairs, Ints]:
    """Each synonym against each, cell by cell; and how many pairs each cell has."""
    widths = second.counts[cells.targets]
    sizes = first.counts[cells.sources] * widths
    down, across = np.divmod(spans(0 * sizes, sizes), np.repeat(widths, sizes))
    sources = first.rows[np.repeat(first.starts[cells.sources], sizes) + down]
    return Pairs(sources, second.rows[np.repeat(second.starts[cells.targets], sizes) + across]), sizes


def _distance(likeness: Floats, blocks: Blocks) -> float:
    """How unlike the words for one meaning are, as a share of how unlike those for different ones are."""
    matched = blocks.diagonal
    by_chance = 0 if matched.all() else likeness[~matched].mean()
    return float(min((1 - likeness[matched].mean()) / max(1 - by_chance, np.finfo(np.float32).eps), 1))


def _filled(distances: Floats, is_sure: Bools, work: Work) -> Floats:
    """Two languages with too little in common are as close as both are to the best third one."""
    sure = np.where(is_sure, distances, np.inf)
    filled = np.nan_to_num(distances, nan=1)
    for language in work.each(range(len(distances)), 1):
        if len(others := np.flatnonzero(~is_sure[language])):
            through = np.maximum(sure[language], sure[others]).min(1)
            filled[language, others] = np.where(np.isfinite(through), through, filled[language, others])
    np.fill_diagonal(filled, 0)
    return filled
