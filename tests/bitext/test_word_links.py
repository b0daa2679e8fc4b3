"""The kernel of the judge against the enumeration of all matchings, with counts from plain dictionaries."""

import math
import random
from collections import Counter
from itertools import product

import numpy as np
import pytest

from tests.bitext.test_kernels import packed, pairings, random_lines
from wordkin.core.kernels import word_links as links

STEMS = 6


def tokens(lines):
    nothing, no = np.zeros(STEMS, np.int64), np.zeros(STEMS, bool)
    return links.Tokens(*packed(lines), np.arange(STEMS, dtype=np.int32), nothing, nothing, no, no)


def by_enumeration(x, y, teachers, counts):
    seen, linked, together = Counter(), Counter(), Counter()
    for source, target, weight, table in teachers:
        for stem in [("x", a) for a in source] + [("y", b) for b in target]:
            seen[stem] += weight
        for (a, b), link in zip(product(source, target), table, strict=True):
            linked.update({("x", a): link, ("y", b): link})
            together[a, b] += link
    caution, size = links.CAUTION, math.sqrt(len(x) * len(y))

    def alone(stem):
        return (seen[stem] - linked[stem] + caution * (1 - links.NEW_LINKS)) / (seen[stem] + caution)

    def odds(i, j):
        a, b, apart = ("x", x[i]), ("y", y[j]), abs((i + 0.5) / len(x) - (j + 0.5) / len(y))
        count = together[x[i], y[j]] + caution * links.NEW_LINKS / counts.stems
        rate = count * counts.tokens / (seen[a] + caution) / (seen[b] + caution)
        return rate / size / alone(a) / alone(b) * (0.55 + 2 * math.exp(-8 * apart))

    ways = sum(math.prod(odds(*link) for link in one) for one in pairings(len(x), len(y)))
    misses = math.prod(alone(("x", a)) for a in x) * math.prod(alone(("y", b)) for b in y)
    return math.log(ways * misses) + counts.linked_share * size


@pytest.mark.parametrize("seed", range(12))
def test_evidence_is_near_the_sum_over_all_matchings_without_the_teachers_left_out(seed):
    rng = random.Random(seed)
    sources, targets = ([[0, *line] for line in random_lines(rng, 8, STEMS, 3)] for _ in range(2))
    weights = [rng.random() for _ in sources]
    tables = [
        [weight * rng.random() / 5 for _ in product(x, y)]
        for x, y, weight in zip(sources, targets, weights, strict=True)
    ]
    taught = links.Taught(
        *packed(sources), *packed(targets), np.array(weights, np.float32), *packed(tables, np.float32)
    )
    keys, totals = np.full(128, links.EMPTY), np.zeros(128, np.float32)
    slots = links.insert(
        keys,
        np.array([a << 32 | b for pair in zip(sources, targets, strict=True) for a, b in product(*pair)]),
    )
    by_stem = np.zeros((2, STEMS, 2))
    links.tally(taught, slots, (0, len(sources)), totals, *by_stem)
    counts = links.Counts(keys, totals, *by_stem.astype(np.float32), 60.0, float(STEMS), 0.2)

    left_out = [sorted({at, rng.randrange(8)}) for at in range(8)]
    found = links.weigh(
        counts, tokens(sources), tokens(targets), taught, packed(left_out), np.zeros(0, np.float32)
    )
    teachers = list(zip(sources, targets, weights, tables, strict=True))
    for (x, y, _, _), absent, evidence in zip(teachers, left_out, found[:, links.WHOLE], strict=True):
        expected = by_enumeration(x, y, [one for at, one in enumerate(teachers) if at not in absent], counts)
        # Belief propagation is exact where the links form no loop.
        assert evidence == pytest.approx(expected, abs=1e-4 if min(len(x), len(y)) == 1 else 0.03)


@pytest.mark.parametrize("longest", [5, 600])
def test_shared_tokens(longest):
    rng = random.Random(longest)
    ours, theirs = (random_lines(rng, 20, 2 * longest, longest) for _ in range(2))
    expected = [token in other for line, other in zip(ours, theirs, strict=True) for token in line]
    assert links.find_shared(*packed(ours, np.int64), *packed(theirs, np.int64)).tolist() == expected
