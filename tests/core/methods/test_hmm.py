"""The HMM and its networks, against enumeration and plain NumPy."""

import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import ENGLISH, GERMAN
from wordkin.core import networks
from wordkin.core.arrays import Pairs
from wordkin.core.kernels import hmm
from wordkin.core.kernels.vector import LANES
from wordkin.core.meaning import stability
from wordkin.core.methods.adaptive import edges
from wordkin.core.methods.adaptive.adaptation import Adaptation
from wordkin.core.methods.adaptive.counting import adapt, by_letters
from wordkin.core.methods.adaptive.hmm import PairHmm
from wordkin.core.methods.adaptive.inventory import describe
from wordkin.core.words.encoding import encode
from wordkin.core.words.notations import reader
from wordkin.core.work import Work

WORD = st.text("ptkmnlaiu☃", min_size=1, max_size=5)
SEED = st.integers(0, 10**6)


def words(forms):
    return encode(forms, reader("ipa"), "words")


def scorer(source, target, known=None):
    return PairHmm(source, target, known, networks.shipped("hmm"), Work(threads=1))


def alignments(height, width):
    """Every set of one or more links that do not cross."""
    for count in range(1, min(height, width) + 1):
        for rows in combinations(range(height), count):
            for columns in combinations(range(width), count):
                yield rows, columns


def skipping(outputs, linked):
    """The log odds of leaving out the segments that are not `linked`."""
    return -sum(
        5 / (1 + math.exp(-own[hmm.LEAD if at < linked[0] else hmm.TRAIL if at > linked[-1] else hmm.GAP]))
        for at, own in enumerate(outputs)
        if at not in linked
    )


@given(st.lists(st.tuples(WORD, WORD), min_size=1, max_size=11))
def test_sums_and_chances_equal_enumeration(forms):
    one, pairs = scorer(*map(words, zip(*forms, strict=True))), Pairs.matched(len(forms))
    totals, chances = [], []
    for at, (x, y) in enumerate(forms):
        (left, rows), (right, columns) = (
            (side.outputs[run].astype(float), side.placed[run])
            for side in (one.source, one.target)
            for run in [slice(*side.words.offsets[at : at + 2])]
        )
        bonus = np.array([[(a == b) * (4.1 if a == "☃" else 0.1) for b in y] for a in x])
        importance = np.outer(*(2 / (1 + np.exp(-side[:, hmm.IMPORTANCE])) for side in (left, right)))
        links = np.clip((one.table[np.ix_(rows, columns)] + bonus) * importance, -12, 6)
        total, through = 0, np.zeros(links.shape)
        for i, j in alignments(len(x), len(y)):
            odds = math.exp(links[i, j].sum() + skipping(left, i) + skipping(right, j))
            total += odds
            through[i, j] += odds
        totals.append(total)
        chances += (through / total).ravel().tolist()
    assert one.sums(pairs).totals == pytest.approx(totals, rel=1e-4)
    assert one.chances(pairs, one.cells(pairs)) == pytest.approx(chances, rel=1e-4)


@given(st.integers(1, 5), st.integers(1, 5), SEED)
def test_the_shown_alignment_is_the_best_of_all(height, width, seed):
    chances = np.random.default_rng(seed).random((height, width)) ** 3
    best = max((chances[i, j] - 0.2).sum() for i, j in alignments(height, width))
    links = hmm.likeliest_links(chances)
    assert sum(chances[link] - 0.2 for link in links) == pytest.approx(max(best, 0))
    assert (np.diff(np.reshape(links, (-1, 2)), axis=0) < 0).all()


@given(st.integers(0, 9), st.integers(1, 70), st.integers(1, 5), SEED)
def test_a_network_equals_numpy_in_any_batch(rows, width, outputs, seed):
    shapes = (rows, width), (width + 1, LANES), (outputs, LANES), outputs
    inputs, first, second, bias = map(np.random.default_rng(seed).standard_normal, shapes)
    one = networks.Network(first, second, bias)
    found = one(inputs.astype(np.float32))
    assert found == pytest.approx(np.maximum(inputs @ first[:-1] + first[-1], 0) @ second.T + bias, abs=1e-3)
    assert found.tolist() == [one(row[None].astype(np.float32))[0].tolist() for row in inputs]


@pytest.mark.parametrize("left_out", [0, 7, 31, 59])
def test_leaving_a_pair_out_equals_counting_without_it(left_out):
    source, target, pairs = words(ENGLISH), words(GERMAN), Pairs.matched(60)
    languages = describe(source), describe(target)
    first = scorer(source, target, Adaptation(*languages))
    cells = first.cells(pairs)
    counts = first.chances(pairs, cells)
    rows = languages[0].rows([source.alphabet[at].key for at in source.symbols[cells.sources]])
    columns = languages[1].rows([target.alphabet[at].key for at in target.symbols[cells.targets]])
    own = np.repeat(np.arange(60), source.lengths * target.lengths) == left_out

    def counting(kept):
        links = list(zip(rows[kept].tolist(), columns[kept].tolist(), counts[kept].tolist(), strict=True))
        return scorer(source, target, Adaptation(*languages, links))

    everything, others = counting(slice(None)), counting(~own)
    expected = others.score(pairs)[left_out]
    assert everything.score(pairs, everything.left_out(cells, counts))[left_out] == pytest.approx(
        expected, abs=1e-4
    )
    assert everything.score(pairs)[left_out] != pytest.approx(expected, abs=1e-3)


def test_links_are_counted_by_letter():
    source, target = words(["ta", "t"]), words(["d", "do"])
    one = scorer(source, target, Adaptation(describe(source), describe(target)))
    # The cells are t:d and a:d, then t:d and t:o.
    known = adapt(
        one,
        Pairs.matched(2),
        by_letters(one, one.cells(Pairs.matched(2)), np.array([0.75, 0.25, 0.5, 0.001])),
        np.ones(2),
    )
    found = {known.source.letters[a].key + known.target.letters[b].key: n for a, b, n in known.links}
    assert found == {"td": 1.25, "ad": 0.25}


def test_endings_that_answer_to_each_other():
    stems = "bcdfghjklm"
    source, target = (words([stem + end for end in ends for stem in stems]) for ends in ("ai", "ou"))
    learned = edges.learn(source, target, Pairs.matched(20), np.ones(20))
    beginnings, endings = edges.EdgeOdds(source, target, learned).of(
        Pairs(np.array([0, 0]), np.array([0, 10]))
    )
    # -a meets -o ten times and -u never, where chance gives five: ln(9.8 / 4.8) and ln(.5 / 4.8).
    assert endings == pytest.approx([0.7, -2.3])
    assert beginnings.tolist() == [0, 0]


@pytest.mark.parametrize(
    ("label", "names"),
    [("to EAT", ["eat"]), ("the dog (male)", ["dog"]), ("fat/grease", ["fat", "grease"]), ("*I", ["i"])],
)
def test_a_meaning_is_read_as_concepts(label, names):
    assert stability.names(label) == names


def test_stability_follows_the_family_that_fits():
    profiles = {"two": [1.0, 3.0], "dirty": [-1.0, 2.0]}
    # With no evidence, the pooled profile counts twice as much as the one family's.
    added = stability.stability(["Two", "dirty", "modem"], np.zeros(3), 0.3, profiles)
    assert added == pytest.approx([5 / 3, 0, 0])
    for log_odds, effect in ((20, 2), (-20, -1)):
        added = stability.stability(["dirty"] * 40, np.full(40, log_odds), 0.3, profiles)
        assert added == pytest.approx(effect, abs=1e-3)
