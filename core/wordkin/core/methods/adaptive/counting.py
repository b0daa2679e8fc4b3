"""Learning correspondences: counting the links of likely cognates, each by its probability."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from wordkin.core.arrays import Floats, Ints, Pairs, spans
from wordkin.core.methods.adaptive.adaptation import Adaptation
from wordkin.core.methods.adaptive.hmm import Cells, PairHmm
from wordkin.core.methods.adaptive.inventory import Inventory
from wordkin.core.methods.adaptive.segments import WeighedWords
from wordkin.core.methods.correspondence import DECIMALS
from wordkin.core.methods.sides import Sides
from wordkin.core.work import Work, slices_by_cost

LEARNING_CELLS = 1_000_000  # of more, a fixed sample is enough
MANY_COGNATES = 1000  # among so many, a pair's own counts are not worth taking out
OWN_SHARE = 0.03  # nor where they are no more than this share of a count
LEAST_WEIGHT = 0.02  # a pair less likely than this teaches nothing
MIN_COUNT = 0.005  # a rarer link is not kept
PRIOR_OCCURRENCES = 5  # of each letter, that link as readily as all do
_CELLS_AT_ONCE = 1 << 15


class Teachers(NamedTuple):
    """The pairs that an HMM has learned from, in order of their keys."""

    pairs: Pairs
    weights: Floats
    left_out: Floats | None  # each one's score without its own counts, if that makes a difference


class _Counts(NamedTuple):
    """The expected links of a run of pairs."""

    pairs: Pairs
    cells: Cells
    by_cell: Floats
    by_letters: Floats


def teach(hmm: PairHmm, sides: Sides, pairs: Pairs, weights: Floats, work: Work) -> tuple[PairHmm, Teachers]:
    """The HMM that knows what these pairs show."""
    kept = _sample(sides, pairs, weights)
    pairs, weights = pairs.take(kept), weights[kept]

    def count(run: slice) -> _Counts:
        cells = hmm.cells(pairs.take(run))
        by_cell = hmm.chances(pairs.take(run), cells) * cells.each(weights[run])
        return _Counts(pairs.take(run), cells, by_cell, by_letters(hmm, cells, by_cell))

    runs = list(work.map(count, slices_by_cost(sides.cells(pairs), _CELLS_AT_ONCE)))
    known = adapt(hmm, pairs, np.sum([run.by_letters for run in runs], 0), weights)
    taught = PairHmm(sides.source, sides.target, known, hmm.networks, work)

    def left_out(run: _Counts) -> Floats:
        return taught.score(run.pairs, taught.left_out(run.cells, run.by_cell, OWN_SHARE))

    few = pairs.size and weights.sum() < MANY_COGNATES
    return taught, Teachers(pairs, weights, np.concatenate(list(work.map(left_out, runs))) if few else None)


def _sample(sides: Sides, pairs: Pairs, weights: Floats) -> Ints:
    """The places of the pairs to learn from: each likely one once, or as many as there is time for."""
    likely = np.flatnonzero(weights >= LEAST_WEIGHT)
    likely = likely[np.unique(pairs.keys[likely], return_index=True)[1]]
    cells = sides.cells(pairs.take(likely))
    if cells.sum() <= LEARNING_CELLS:
        return likely
    # Drawn by the words themselves, so that their order does not matter.
    shuffled = np.argsort(
        sides.source.digests[pairs.sources[likely]] + sides.target.digests[pairs.targets[likely]]
    )
    return likely[np.sort(shuffled[cells[shuffled].cumsum() <= LEARNING_CELLS])]


def _letters(side: WeighedWords, inventory: Inventory, segments: Ints) -> Ints:
    return inventory.rows(side.groups.keys)[side.placed[segments]]


def by_letters(hmm: PairHmm, cells: Cells, counts: Floats) -> Floats:
    """The counts of some cells, as a table. Its last row and column are for letters that are not known."""
    assert hmm.known
    height, width = len(hmm.known.source.letters) + 1, len(hmm.known.target.letters) + 1
    rows = _letters(hmm.source, hmm.known.source, cells.sources)
    columns = _letters(hmm.target, hmm.known.target, cells.targets)
    return (
        np.bincount(rows * width + columns, counts, height * width).reshape(height, width).astype(np.float64)
    )


def adapt(hmm: PairHmm, pairs: Pairs, table: Floats, weights: Floats) -> Adaptation:
    """What a table of counts shows. `weights` has the probability of each pair that was counted."""
    assert hmm.known

    def inventory(side: WeighedWords, known: Inventory, words: Ints, linked: Floats) -> Inventory:
        lengths = side.words.lengths[words]
        letters = _letters(side, known, spans(side.words.offsets[words], lengths))
        seen = np.bincount(letters, np.repeat(weights, lengths), len(linked)).astype(np.float64)
        return _with_readiness(known, linked, seen)

    a, b = np.nonzero(table[:-1, :-1] >= MIN_COUNT)
    return Adaptation(
        inventory(hmm.source, hmm.known.source, pairs.sources, table.sum(1)),
        inventory(hmm.target, hmm.known.target, pairs.targets, table.sum(0)),
        list(zip(a.tolist(), b.tolist(), table[a, b].round(DECIMALS).tolist(), strict=True)),
    )


def _with_readiness(inventory: Inventory, linked: Floats, seen: Floats) -> Inventory:
    """The inventory, with how much more often than most each letter finds a partner."""
    usual = linked.sum() / seen.sum() if seen.any() else 0
    surplus = ((linked - seen * usual) / (seen + PRIOR_OCCURRENCES)).round(DECIMALS).tolist()
    return Inventory([replace(letter, linked=surplus[at]) for at, letter in enumerate(inventory.letters)])
