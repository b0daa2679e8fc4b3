from fractions import Fraction
from math import comb
from statistics import NormalDist

import numpy as np
import pytest

from tests.support import ENGLISH, GERMAN, in_input_order, rules
from wordkin.core.arrays import Pairs, excess
from wordkin.core.methods.guy.association import contacts, find_vowels, sukhotin, z_scores
from wordkin.core.methods.guy.matching import Matcher
from wordkin.core.methods.guy.method import adjusted
from wordkin.core.methods.sides import Sides
from wordkin.core.words.encoding import encode
from wordkin.core.words.notations import reader

TITIA = ["mata", "tasi", "tama", "mama", "mimi", "sisi", "sati", "ti", "ma", "mi", "sa"]
SESE = ["nas", "sah", "san", "nan", "nen", "heh", "has", "se", "na", "ne", "ha"]
COUNTS = [[10, 0, 3, 9, 6], [2, 6, 6, 5, 3], [5, 3, 0, 12, 2], [3, 2, 7, 0, 2], [4, 1, 2, 2, 5]]


def words(forms):
    return encode(forms, reader("symbols"), "words")


def test_the_worked_example():
    matcher, pairs = (
        Matcher(Sides(words(TITIA), words(SESE)), list("aimst"), list("aehns")),
        Pairs.matched(11),
    )
    counts = matcher.together(pairs)
    assert counts[:5, :5].tolist() == COUNTS
    weights = excess(counts)
    assert weights[[2, 3, 1, 0, 4], [3, 2, 1, 0, 4]] == pytest.approx([5.84, 4.48, 3.36, 3.28, 2.48])
    (pair, rows, columns), potentials = matcher.match(weights, pairs)
    assert potentials[0] == pytest.approx(11.60)
    assert ["aimst-"[i] + "aehns-"[j] for i, j in zip(rows[:4], columns[:4], strict=True)] == [
        "mn",
        "aa",
        "ts",
        "a-",
    ]
    indices = [2.9, 2.56, 2.9, 3.74, 3.76, 3.08, 2.56, 2.92, 4.56, 4.6, 3.88]
    assert potentials / np.bincount(pair) == pytest.approx(indices, abs=0.005)


@pytest.mark.parametrize(
    ("middle", "expected"), [(-9.0, ["mm", "ao", "tt"]), (-np.inf, ["mm", "a-", "-o", "tt"])]
)
def test_opposite_nulls_collapse_unless_the_match_is_forbidden(middle, expected):
    weights = np.full((4, 4), -9.0)
    weights[0, 0], weights[1, 1], weights[2, 2] = 3, middle, 3
    matcher = Matcher(Sides(words(["mat"]), words(["mot"])), list("mat"), list("mot"))
    (_, rows, columns), _ = matcher.match(weights, Pairs.matched(1))
    assert ["mat-"[i] + "mot-"[j] for i, j in zip(rows, columns, strict=True)] == expected


def test_the_papers_adjusted_weights():
    weights, null = (
        np.array([-0.64, 3.98, 1.06, 2.12, 3.12, 2.86, 2.12]),
        np.array([1, 0, 0, 1, 0, 0, 1], bool),
    )
    assert adjusted(weights, null).tolist() == [-0.64, 3.98, 0, 0, 3.12, 2.86, 0]


@pytest.mark.parametrize("scale", [1, 3])
def test_z_scores_are_exact_up_to_20_and_normal_above(scale):
    counts = scale * np.array(COUNTS)
    total, found = int(counts.sum()), z_scores(counts.astype(float))
    for (i, j), seen in np.ndenumerate(counts):
        row, column = int(counts[i].sum()), int(counts[:, j].sum())
        mean = row * column / total
        if seen > 20:
            z = (seen - mean) / (mean * (1 - row / total) * (1 - column / total)) ** 0.5
        else:
            ways = sum(comb(row, k) * comb(total - row, column - k) for k in range(seen + (seen < mean)))
            z = NormalDist().inv_cdf(float(Fraction(ways, comb(total, column))))
        assert found[i, j] == pytest.approx(z if z * (seen - mean) > 0 else 0, abs=1e-3)


@pytest.mark.parametrize("find", [sukhotin, find_vowels])
@pytest.mark.parametrize(
    ("forms", "vowels"),
    [(["saat", "salat", "tal", "last", "stall", "lese", "seele"], "ae"), (TITIA, "ai"), (SESE, "ae")],
)
def test_sukhotins_vowels(find, forms, vowels):
    packed = words(forms)
    found = find(contacts(packed.symbols, packed.offsets, len(packed.alphabet)))
    assert {packed.alphabet[symbol].key for symbol in np.flatnonzero(found)} == set(vowels)


@pytest.mark.parametrize("vowels", [False, True])
def test_a_cipher_changes_nothing(engine, vowels):
    hidden = ["".join(chr(0x9000 - 7 * ord(letter)) for letter in word) for word in GERMAN]
    plain, ciphered = (
        engine.rank_word_list(ENGLISH, targets, method="guy", notation="symbols", vowels=vowels)
        for targets in (GERMAN, hidden)
    )
    assert in_input_order(plain) == in_input_order(ciphered)
    assert plain.cognate_share == np.mean(plain.scores >= 1.28) > 0


def test_a_model_holds_the_correspondences_and_scores_new_words(engine):
    model = engine.induce_correspondences(TITIA * 3, SESE * 3, method="guy", notation="symbols")
    assert {"m:n", "s:h", "i:e", "a:a", "t:s"} <= set(rules(model))
    scores = engine.score_pairs(["misat", "misat", "xyz"], ["nehas", "sanen", "q"], model=model).scores
    assert 4 >= scores[0] > 1.28 > scores[1]
    assert scores[2] <= 0
