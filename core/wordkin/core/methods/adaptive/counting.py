"""Learning correspondences: counting the links of likely cognates, each by its probability."""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.methods.adaptive.adaptation import Adaptation
from wordkin.core.methods.adaptive.hmm import Cells, PairHmm
from wordkin.core.methods.adaptive.inventory import Inventory
from wordkin.core.methods.correspondence import DECIMALS
from wordkin.core.methods.sides import Sides
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work

LEARNING_CELLS = 1_000_000  # of more, a fixed sample is enough
MANY_COGNATES = 1000  # among so many, a pair's own counts are not worth taking out
OWN_SHARE = 0.03  # nor where they are no more than this share of a count
LEAST_WEIGHT = 0.02  # a pair less likely than this teaches nothing
MIN_COUNT = 0.005  # a rarer link is not kept
PRIOR_OCCURRENCES = 5  # of each letter, that link as readily as all do


class Teachers(NamedTuple):
    """The pairs that an HMM has learned from, in order of their keys."""

    pairs: Pairs
    weights: Floats
    left_out: Floats | None  # each one's score without its own counts, if that makes a difference


def teach(hmm: PairHmm, sides: Sides, pairs: Pairs, weights: Floats, work: Work) -> tuple[PairHmm, Teachers]:
    """The HMM that knows what these pairs show."""
    kept = _sample(sides, pairs, weights)
    pairs, weights = pairs.take(kept), weights[kept]
    cells = hmm.cells(pairs)
    counts = hmm.chances(pairs, cells)
    counts *= cells.each(weights)
    work.check()
    taught = PairHmm(
        sides.source, sides.target, adapt(hmm, pairs, cells, counts, weights), hmm.networks, work
    )
    few = pairs.size and weights.sum() < MANY_COGNATES
    left_out = taught.score(pairs, taught.left_out(cells, counts, OWN_SHARE)) if few else None
    return taught, Teachers(pairs, weights, left_out)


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


def adapt(hmm: PairHmm, pairs: Pairs, cells: Cells, counts: Floats, weights: Floats) -> Adaptation:
    """What these counts of links show. `weights` has each pair's probability."""
    assert hmm.known
    source, target = hmm.known.source, hmm.known.target
    rows = source.rows(hmm.source.groups.keys)[hmm.source.placed]
    columns = target.rows(hmm.target.groups.keys)[hmm.target.placed]
    height, width = len(source.letters) + 1, len(target.letters) + 1
    places = (rows * width)[cells.sources] + columns[cells.targets]
    table = np.bincount(places, counts, height * width).reshape(height, width)

    def occurrences(letters: Ints, words: Words, used: Ints, size: int) -> Floats:
        by_segment = np.repeat(np.bincount(used, weights, len(words)), words.lengths)
        return np.bincount(letters, by_segment, size).astype(np.float64)

    a, b = np.nonzero(table[:-1, :-1] >= MIN_COUNT)
    return Adaptation(
        _with_readiness(source, table.sum(1), occurrences(rows, hmm.source.words, pairs.sources, height)),
        _with_readiness(target, table.sum(0), occurrences(columns, hmm.target.words, pairs.targets, width)),
        list(zip(a.tolist(), b.tolist(), table[a, b].round(DECIMALS).tolist(), strict=True)),
    )


def _with_readiness(inventory: Inventory, linked: Floats, seen: Floats) -> Inventory:
    """The inventory, with how much more often than most each letter finds a partner."""
    usual = linked.sum() / seen.sum() if seen.any() else 0
    surplus = ((linked - seen * usual) / (seen + PRIOR_OCCURRENCES)).round(DECIMALS).tolist()
    return Inventory([replace(letter, linked=surplus[at]) for at, letter in enumerate(inventory.letters)])
