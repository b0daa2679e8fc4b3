"""The candidates for one case, with the evidence on each."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.family.prediction.network import ONES, member, plain_course
from wordkin.core.kernels.decoding import Found, Search, completed, decode
from wordkin.core.kernels.descent import follow
from wordkin.core.kernels.situations import MOST_GIVEN, Sets
from wordkin.core.kernels.transducer import Network, blank_scratch
from wordkin.core.kernels.trie import Trie
from wordkin.v1 import limits

BEAM, FLOOR = 10, 2e-4
NO_TRIE = Trie(np.zeros((0, 3), np.int32), np.zeros(0, np.int32), np.zeros(1, np.int64), False)
_CHECKED, _CHECKED_WITHIN = 6, 4.0  # candidates are checked backward: so many, and so near the best in nats
_JUDGED = 4  # given words that they are checked against


class Candidates(NamedTuple):
    found: Found
    backward: Floats  # how much better than the first each one foretells the given words, in nats


def closest_first(network: Network, languages: Ints, wanted: int) -> Ints:
    """The places of the words that a prediction goes by."""
    return np.argsort(-network.senses.closeness[wanted, languages], kind="stable")[:MOST_GIVEN]


def search(
    network: Network, case: Sets, wanted: int, beam: int = BEAM, floor: float = FLOOR, trie: Trie = NO_TRIE
) -> Found:
    scratch = blank_scratch(network, int(case.starts[1]))
    return decode(network, case, wanted, Search(beam, floor, limits.WORD_SEGMENTS, trie, ONES), scratch)


def checked(network: Network, case: Sets, wanted: int, found: Found) -> Candidates:
    """Put each likely candidate into the set, and see how well the closest given words follow from it."""
    chances, backward = found.log_chances, np.zeros(len(found.log_chances))
    count = int((chances[:_CHECKED] > chances[:1] - _CHECKED_WITHIN).sum())
    if count > 1:
        sets, judge = completed(case, wanted, found, count), member(network, 0)
        judged = min(len(case.languages), _JUDGED)
        words = (sets.offsets[:-1, None] + np.arange(judged)).ravel()
        scratch = blank_scratch(judge, int(case.starts[1] + found.offsets[count]))
        scores = follow(judge, sets, plain_course(words, np.arange(count).repeat(judged)), scratch)
        scores = scores.reshape(count, judged).sum(1) / np.sqrt(judged)
        backward[:count], backward[count:] = scores - scores[0], scores.min() - scores[0]
    return Candidates(found, backward)
