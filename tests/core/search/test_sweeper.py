"""Blocks on bytes, against single pairs on plain numbers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkin.core.arrays import Pairs
from wordkin.core.kernels.alignment import NEVER, NO_FLOOR
from wordkin.core.kernels.vector import LANES, aligned
from wordkin.core.search.measure import Measure, scheme, strand
from wordkin.core.search.sweeper import Sweeper
from wordkin.core.words.encoding import encode
from wordkin.core.words.notations import reader


@pytest.mark.parametrize("floor", [0, -8, NO_FLOOR])
@given(st.integers(0, 10**6), st.sampled_from([3, 8, 60]))
def test_scores_are_exact_past_both_ends_of_a_byte(floor, seed, longest):
    random = np.random.default_rng(seed)
    forms = [
        ["".join(random.choice(list("abcd"), random.integers(1, longest))) for _ in range(count)]
        for count in (5, LANES)
    ]
    sides = tuple(encode(own, reader("symbols"), "words") for own in forms)
    strands = tuple(strand(side, side.groups(), -3) for side in sides)
    links = random.choice([NEVER, -7, 5, 30], [len(side.alphabet) for side in sides])
    moves = scheme(sides, strands, links, twin_bonus=2, floor=floor)
    Sweeper(moves).align(np.arange(LANES)[None], raw := aligned(5))
    expected = Measure(moves, None, None).raw(Pairs.product(np.arange(5), np.arange(LANES)))
    assert raw.ravel().tolist() == expected.tolist()
