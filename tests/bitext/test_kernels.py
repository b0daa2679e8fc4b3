"""The kernels against the enumeration of all that they sum over."""

import math
import random
from collections import Counter
from itertools import combinations, pairwise, permutations, product

import numpy as np
import pytest

from wordkin.core.bitext.alignment.paths import around, chain
from wordkin.core.kernels import beads, cooccurrence

SHAPES = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 3)]
LONE = [(1, 0), (0, 1)]
seeded = pytest.mark.parametrize("seed", range(12))


def packed(lines, dtype=np.int32):
    return np.array([token for line in lines for token in line], dtype), np.cumsum([0, *map(len, lines)])


def members(lines):
    """Each token is one character long."""
    classes, offsets = packed(lines)
    return beads.Members(classes, offsets, np.arange(len(classes)) + 0.5, offsets)


def random_lines(rng, count, words, longest):
    return [rng.choices(range(words), k=rng.randint(0, longest)) for _ in range(count)]


def pairings(rows, columns):
    """Every way to pair some rows with some columns, each used once."""
    for size in range(min(rows, columns) + 1):
        for left, right in product(combinations(range(rows), size), permutations(range(columns), size)):
            yield list(zip(left, right, strict=True))


@seeded
def test_shared_evidence_sums_over_all_pairings(seed):
    rng = random.Random(seed)
    source, target = random_lines(rng, 3, 3, 3), random_lines(rng, 3, 3, 3)
    affinity, runs = [rng.uniform(0.1, 30) for _ in range(3)], [(0, 1), (0, 2), (1, 1), (1, 3), (2, 3)]
    asked = [(*x, *y) for x, y in product(runs, runs)]
    sizes, expected = [rng.uniform(1, 9) for _ in asked], []
    for (a, b, c, d), size in zip(asked, sizes, strict=True):
        x, y = packed(source[a:b])[0].tolist(), packed(target[c:d])[0].tolist()

        def nearness(i, j, x=x, y=y, size=size):
            if (x.count(x[i]), y.count(y[j])) != (1, 1):
                return 1
            apart, width = (i + 0.5) / len(x) - (j + 0.5) / len(y), 0.55 / math.sqrt(size)
            return 0.4 + 0.6 * (1 + 1.2 * width) / (1.57 * width) / (1 + (apart / width) ** 2) ** 2

        worths = (
            math.prod((x[i] == y[j]) * affinity[x[i]] / size * nearness(i, j) for i, j in pairing)
            for pairing in pairings(len(x), len(y))
        )
        expected.append(math.log(sum(worths)))
    found = beads.shared_evidence(
        members(source), members(target), np.array(affinity), np.array(asked).T.copy(), np.array(sizes)
    )
    assert found == pytest.approx(expected)


def test_shared_evidence_of_many_repeats_does_not_overflow():
    ways = sum(math.comb(400, k) * math.perm(300, k) * 7**k for k in range(301))
    found = beads.shared_evidence(
        members([[0, 1] * 400]),
        members([[0, 1] * 300]),
        np.full(2, 7.0),
        np.array([[0], [1], [0], [1]]),
        np.ones(1),
    )
    assert found == pytest.approx([2 * math.log(ways)])


def all_paths(cells, at):
    """Each path to a cell, as its beads: a shape, and the cell where it ends."""
    if at == (0, 0):
        yield []
    for shape in SHAPES + LONE:
        if (before := (at[0] - shape[0], at[1] - shape[1])) in cells:
            yield from ([*path, (shape, at)] for path in all_paths(cells, before))


@seeded
@pytest.mark.parametrize("reach", [1, 9])
def test_paths_are_weighed_and_chosen_as_by_enumeration(seed, reach):
    rng = np.random.default_rng(seed)
    end = tuple(rng.integers(1, 5, 2).tolist())
    runs = [
        range(max(i * end[1] // end[0] - reach, 0), min((i + 1) * end[1] // end[0] + reach, end[1] + 1))
        for i in range(end[0] + 1)
    ]
    corners = np.array([0, *[-1] * (end[0] - 1), end[1]])
    band = beads.Band(np.array([run.start for run in runs]), np.cumsum([0, *map(len, runs)]), corners)
    cells = {cell: at for at, cell in enumerate((i, j) for i, run in enumerate(runs) for j in run)}
    scores, gaps = rng.normal(0, 1, (len(SHAPES), len(cells))).astype(np.float32), rng.normal(-1, 1, (2, 3))
    gaps[0, beads.TARGET_ALONE] = -np.inf

    def name(shape, at):
        """A lone line is the same bead wherever the other side has got to."""
        return (shape, at[LONE.index(shape)] - 1) if shape in LONE else (shape, at)

    paths, total, mass = list(all_paths(cells, end)), 0, Counter()
    for path in paths:
        score, kind = 0, beads.PAIRED
        for shape, at in path:
            if shape in LONE:
                score, kind = score + gaps[LONE.index(shape), kind], 1 + LONE.index(shape)
            else:
                score, kind = score + float(scores[SHAPES.index(shape), cells[at]]), beads.PAIRED
        total += math.exp(score)
        mass.update({name(*bead): math.exp(score) for bead in path})

    alone = np.zeros(end[0]), np.zeros(end[1])
    assert beads.weigh_paths(band, np.array(SHAPES), scores, gaps, alone) == pytest.approx(
        [math.log(total)], abs=1e-5
    )
    expected = [[mass[shape, at] / total for at in cells] for shape in SHAPES]
    assert scores == pytest.approx(np.array(expected), abs=1e-5)
    for shape, found in zip(LONE, alone, strict=True):
        assert found == pytest.approx([mass[shape, line] / total for line in range(len(found))], abs=1e-5)

    def gain(path):
        chances = [(mass[name(shape, at)] / total, sum(shape)) for shape, at in path]
        worths = [(chance - 0.3 if lines > 1 else (chance - 0.9) / 2) for chance, lines in chances]
        return sum(worths) - sum((chance < 1e-3) * lines for chance, lines in chances)

    ends, probabilities = beads.best_path(band, np.array(SHAPES), scores, alone, 0.3)
    best = [((c - a, d - b), (c, d)) for (a, b), (c, d) in pairwise(ends.tolist())]
    assert best in paths
    assert gain(best) == pytest.approx(max(map(gain, paths)), abs=1e-4)
    assert probabilities == pytest.approx([mass[name(*bead)] / total for bead in best], abs=1e-5)


@seeded
def test_the_chain_of_anchors_is_a_longest_one(seed):
    anchors = np.random.default_rng(seed).integers(0, 6, (2, 8))
    points = sorted(set(map(tuple, anchors.T.tolist())))
    chains = [
        some
        for size in range(9)
        for some in combinations(points, size)
        if all(a[1] <= b[1] for a, b in pairwise(some))
    ]
    found = tuple(map(tuple, chain(anchors).tolist()))
    assert found in chains
    assert len(found) == len(chains[-1])


@seeded
def test_a_band_holds_its_points_and_has_no_holes(seed):
    points = np.vstack([(0, 0), np.random.default_rng(seed).choice([0, 1, 3, 900], (5, 2)).cumsum(0)])
    band = around(points, points[[0, -1]], 4, 4, 10)
    highs = band.lows + np.diff(band.starts) - 1
    assert all(band.lows[i] <= j <= highs[i] for i, j in points)
    assert (band.lows[1:] <= highs[:-1]).all()


@seeded
def test_lines_in_common_are_counted_once(seed):
    rng = random.Random(seed)
    source, target = random_lines(rng, 12, 6, 5), random_lines(rng, 12, 7, 5)
    x, y = (
        [{n for n, line in enumerate(side) if word in line} for word in range(8)] for side in (source, target)
    )
    index = cooccurrence.invert(packed(source), 8)
    assert [index[0][a:b].tolist() for a, b in pairwise(index[1])] == list(map(sorted, x))
    found = np.empty((64, 3), np.int32)
    size = cooccurrence.together(
        np.arange(8), index, packed(target), np.array(list(map(len, y))), 0.45, found
    )
    assert sorted(found[:size].tolist()) == [
        [a, b, shared]
        for a, b in product(range(8), repeat=2)
        if (shared := len(x[a] & y[b])) and shared >= 0.45 * math.sqrt(len(x[a]) * len(y[b]))
    ]


def links_of(x, y, partners, odds):
    links = np.zeros(len(odds))
    cooccurrence.compete(
        packed([x]), packed([y]), packed(partners, np.int64), np.array(odds), max(y) + 1, links
    )
    return links


@pytest.mark.parametrize(
    ("x", "y", "partners"),
    [([0], [0, 1, 1], [[0, 1]]), ([0, 0, 1], [0], [[0], [0]]), ([0, 1, 2], [1, 0], [[0], [0, 1], [1]])],
)
def test_competition_is_exact_where_the_links_form_no_cycle(x, y, partners):
    edges = [(word, other) for word, others in enumerate(partners) for other in others]
    odds = dict(zip(edges, [3.0, 0.5, 8.0, 1.5], strict=False))
    total, mass = 0, Counter()
    for pairing in pairings(len(x), len(y)):
        weight = math.prod(
            odds.get((x[i], y[j]), 0)
            * (0.1 + 3 * math.exp(-8 * abs((i + 0.5) / len(x) - (j + 0.5) / len(y))))
            for i, j in pairing
        )
        total += weight
        for i, j in pairing:
            mass[x[i], y[j]] += weight
    assert links_of(x, y, partners, list(odds.values())) == pytest.approx(
        [mass[edge] / total for edge in edges]
    )


def test_repeats_early_in_a_long_line_leave_room_for_the_last_word():
    line = [0] * 1000 + [1]
    assert links_of(line, line, [[0], [1]], [1.0, 10.0])[1] == pytest.approx(31 / 32)
