"""The tries and their beam, against aligning every word."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wordkin.core.search.index import Index
from wordkin.core.search.measure import scheme, strand
from wordkin.core.words.encoding import encode
from wordkin.core.words.notations import reader
from wordkin.core.work import Work

SKIP, FLOOR, OFFSET = -3, -8, 4
WORD = st.text("abc", min_size=1, max_size=20)


def best_alignment(x, y):
    """Local, with a floor; a link may follow at most two skipped letters of `x`."""
    row, best = [max(SKIP * j, FLOOR) for j in range(len(x) + 1)], 0
    for letter in y:
        above, row = row, [max(row[0] + SKIP, FLOOR)]
        for j in range(1, len(x) + 1):
            start = max(above[j - 1 - skipped] + SKIP * skipped for skipped in range(min(3, j)))
            row.append(max(start + (10 if x[j - 1] == letter else -5), above[j] + SKIP, FLOOR))
        best = max(best, *row[1:])
    return best / (len(x) + len(y) + OFFSET)


@given(WORD, st.lists(WORD, min_size=1, max_size=18), st.integers(3, 20))
def test_a_beam_that_holds_all_words_finds_the_best(word, stored, count):
    sides = tuple(encode(forms, reader("symbols"), "words") for forms in ([word], stored))
    strands = tuple(strand(side, side.groups(), SKIP) for side in sides)
    links = np.full([len(side.alphabet) for side in sides], -5)
    moves = scheme(sides, strands, links, twin_bonus=15, floor=FLOOR)
    found = Index.of(sides[1], Work(threads=1)).matches(moves, 0, count, OFFSET).tolist()
    assert min(count, len(stored)) <= len(found) <= 2 * count
    for step in (1, -1):
        scores = [best_alignment(word[::step], other[::step]) for other in stored]
        assert (
            sorted((scores[at] for at in found), reverse=True)[:count] == sorted(scores, reverse=True)[:count]
        )
