"""From the evidence on a case's candidates to probabilities, by a model that is fitted on held-out sets.

It is a softmax over the candidates and one more outcome, "the rest": that the word is none of them.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple

from wordkin.core.arrays import Floats, Ints, offsets_of
from wordkin.core.family.prediction.candidates import Candidates, checked, closest_first, search
from wordkin.core.family.prediction.layout import Unaligned, one_of
from wordkin.core.family.prediction.network import member
from wordkin.core.family.prediction.training import Lessons
from wordkin.core.kernels.situations import Sets
from wordkin.core.kernels.transducer import Network
from wordkin.core.methods.family.predictor import Calibration
from wordkin.core.work import Work

NO_FOLD = -1
_HELD_SHARE, _MOST_HELD_WORDS = 0.1, 2_000  # of the sets, for each member; and for all together
_MOST_TRIALS = 800
USUAL = Calibration(0.97, -0.08, 0.18, 1.0, -0.25, 0.0, 0.2)  # as fitted on the training data
# How firmly a family keeps to those weights, and a language to its family's: the inverses of their variances.
_FAMILY_FIRMNESS = np.array([20, 100, 50, 10, 50, 1, 30])
_LANGUAGE_FIRMNESS = np.array([100, 1000, 200, 100, 1000, 15, 500])
_LEAST_REST, _NEWTON_STEPS, _LONGEST_STEP = 1e-3, 10, 0.5


class _Trial(NamedTuple):
    wanted: int
    evidence: Floats
    outcome: int  # the row that was right
    weight: float


def folds_of(sets: Sets, members: int) -> Ints:
    """For each set, the member that is not to learn from it. The sets are in an order that looks random."""
    count = len(sets.offsets) - 1
    each = int(count * min(_HELD_SHARE, _MOST_HELD_WORDS / members / len(sets.languages)))
    folds = np.full(count, NO_FOLD)
    folds[: each * members] = np.arange(each * members) % members
    return folds


def evidence_on(candidates: Candidates, case: Sets) -> Floats:
    """A row for each candidate and a last one for the rest, and a column for each weight of a calibration."""
    chances, words = candidates.found.log_chances, np.log(len(case.languages))
    rest = np.log(max(1 - np.exp(chances).sum(), 0) + _LEAST_REST)
    evidence = np.zeros((len(chances) + 1, len(astuple(USUAL))))
    evidence[:-1, :3] = np.column_stack([chances, chances * words, candidates.backward])
    evidence[-1, 3:] = rest, rest * words, 1, np.log(case.starts[1])
    return evidence


def scores_of(candidates: Candidates, case: Sets, calibration: Calibration) -> Floats:
    """Log-probabilities, up to a constant. The last is that of the rest."""
    scores: Floats = (evidence_on(candidates, case) * astuple(calibration)).sum(1)
    return scores


def calibrate(
    network: Network, lessons: Lessons, words: Unaligned, align: Callable[[Unaligned], Sets], work: Work
) -> list[Calibration]:
    """For each language. Each held-out word is predicted by the member that has not seen its set."""
    trials = list(_trials(network, lessons, words, align, work))
    family = _fitted(trials, np.array(astuple(USUAL)), _FAMILY_FIRMNESS)
    return [
        Calibration(
            *_fitted([one for one in trials if one.wanted == language], family, _LANGUAGE_FIRMNESS).tolist()
        )
        for language in work.each(range(len(network.senses.closeness)), 16)
    ]


def _trials(
    network: Network, lessons: Lessons, words: Unaligned, align: Callable[[Unaligned], Sets], work: Work
) -> Iterator[_Trial]:
    """The given words are aligned anew, since the wanted word has had a hand in their set's columns."""
    held = np.flatnonzero(lessons.folds[words.owners] != NO_FOLD)
    held = np.random.default_rng(0).permutation(held)[: _MOST_TRIALS if len(network.rows) > 1 else None]
    if not len(held):
        return
    given = []
    for word in work.each(held.tolist(), 64):
        rows = np.arange(*lessons.sets.offsets[words.owners[word] :][:2])
        rows = rows[words.languages[rows] != words.languages[word]]
        given.append(rows[closest_first(network, words.languages[rows], words.languages[word])])
    owners = np.arange(len(held)).repeat(list(map(len, given)))
    cases = align(words.take(np.concatenate(given))._replace(owners=owners))
    for number, word in enumerate(work.each(held.tolist(), 1)):
        owner, wanted, case = words.owners[word], int(words.languages[word]), one_of(cases, number)
        own = member(network, lessons.folds[owner])
        candidates = checked(own, case, wanted, found := search(own, case, wanted))
        outcomes = [*map(found.word, range(len(found.log_chances))), truth := words.word(word)]
        yield _Trial(wanted, evidence_on(candidates, case), outcomes.index(truth), lessons.weights[owner])


def _fitted(trials: list[_Trial], prior: Floats, firmness: Floats) -> Floats:
    """The likeliest weights under a normal prior, by Newton's method."""
    if not trials:
        return prior
    evidence, sizes = (
        np.vstack([one.evidence for one in trials]),
        np.array([len(one.evidence) for one in trials]),
    )
    starts, counts = offsets_of(sizes)[:-1], np.array([one.weight for one in trials])
    observed, weights = evidence[starts + np.array([one.outcome for one in trials], int)], prior
    for _ in range(_NEWTON_STEPS):
        scores = (evidence * weights).sum(1)
        chances = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(sizes))
        chances /= np.add.reduceat(chances, starts).repeat(sizes)
        expected = np.add.reduceat(chances[:, None] * evidence, starts)
        gradient = (counts[:, None] * (observed - expected)).sum(0) - firmness * (weights - prior)
        apart = evidence - expected.repeat(sizes, 0)
        curvature = np.einsum("i,ij,ik->jk", counts.repeat(sizes) * chances, apart, apart) + np.diag(firmness)
        step = np.linalg.solve(curvature, gradient)
        weights = weights + step / max(1, np.abs(step).max() / _LONGEST_STEP)
    return weights.round(4)
