import pytest

from wordkin.client.evaluation import (
    average_precision,
    cognate_pairs,
    eleven_point_precision,
    precision_and_recall,
)


@pytest.mark.parametrize(
    ("scores", "cognate", "total", "n_point", "eleven_point"),
    [
        ([3, 2, 1], [1, 1, 0], None, 1, 10 / 11),
        ([1, 2, 3], [1, 0, 1], None, (1 + 2 / 3) / 2, (6 + 4 * 2 / 3) / 11),
        ([1, 1, 1, 1], [1, 0, 0, 0], None, 1 / 4, (1 + 9 / 4) / 11),  # a tie is one group
        ([2, 1], [1, 0], 2, 1 / 2, 6 / 11),  # one cognate is never found
        ([], [], 2, 0, 1 / 11),
    ],
)
def test_average_precision(scores, cognate, total, n_point, eleven_point):
    curve = precision_and_recall(scores, cognate, total)
    assert (average_precision(*curve), eleven_point_precision(*curve)) == pytest.approx(
        (n_point, eleven_point)
    )


def test_words_that_share_any_set_are_one_cognate_pair():
    sources, targets = ([frozenset(sets) for sets in side] for side in (["ab", "", "c"], ["ab", "", "b"]))
    assert cognate_pairs(sources, targets).tolist() == [[0, 0], [0, 2]]
