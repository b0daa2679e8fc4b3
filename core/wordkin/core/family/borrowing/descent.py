"""Of the words that go with a donor's, which are loans, and which are inherited from a common ancestor.

Nothing decides once and for all that two languages are related. Every mix of loans and cognates is weighed,
so the answer is modest where the list cannot tell. Cognates gather in the stable meanings and loans in the
others, and loans tend to be closer to their sources than the cognates of so distant a relative would be.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from wordkin.core.arrays import Floats, Ints, log_odds_of, sigmoid
from wordkin.core.family.borrowing.tallies import sums_by
from wordkin.core.family.senses import Senses
from wordkin.core.work import Work

# All of these were chosen on the training lists. A spread is a standard deviation between contacts.
RELATED = 0.5  # the chance that a donor is a relative, before any word is seen
# The usual shares in basic meanings, and the spreads of their log odds.
USUAL_LOANS, LOAN_SPREAD, USUAL_COGNATES, COGNATE_SPREAD = 0.03, 1.2, 0.1, 2.5
# What a meaning adds to those log odds: for each unit of its stability, and if it is not basic.
LOAN_SLOPE, COGNATE_SLOPE, LOANS_ELSEWHERE, COGNATES_ELSEWHERE = -1.0, 1.1, 1.5, -2.5
# The mean closeness of a language's loans; and of its cognates, which grows with the square of their share.
LOAN_CLOSENESS, LOAN_CLOSENESS_SPREAD = 3.0, 1.5
COGNATE_CLOSENESS, COGNATE_CLOSENESS_GAIN, COGNATE_CLOSENESS_SPREAD = 0.4, 3.0, 0.4
LEAST_LEAD = 2.5  # by which the loans from a relative are closer than its cognates
# Single words are logistic around those means. Between two means, the scale narrows to that of copies.
SCATTER, COPY_SCATTER, NARROWING = 1.1, 0.6, (5.0, 7.0)
TRUST = 0.8  # in each word as a witness: they share their sounds, so they are not independent
BASIC_MEANINGS = 300  # so many are taken to be basic, in a list whose meanings are not known by name
KNOWN_SHARE = 0.1  # with fewer basic meanings, they are taken to be in another language

_MIXES, _MIX_STEP = np.linspace(-7, 7, 29, retstep=True)  # the log odds of a cognate against a loan
_INHERITED = np.append(0, sigmoid(_MIXES))  # by mix; the first is that of strangers
_LEVELS = np.linspace(-20, 12, 129)  # the log odds of either in a basic meaning
_NODES = np.linspace(-3, 3, 9)  # in standard deviations
_LOG_NODE_PRIORS = -(_NODES[:, None] ** 2 + _NODES**2) / 2
_CLOSENESSES = np.linspace(-3, 9, 25)
_GRADE_EDGES = np.append((_CLOSENESSES[1:] + _CLOSENESSES[:-1]) / 2, np.inf)  # NaN sorts after them all
_GRADES = len(_CLOSENESSES) + 1
_STABILITY_STEP = 0.25
_FULL = 0.97  # a share that is as good as all
_UNSEEN = 0.5  # words that are taken to go with the donor's, beyond those that were found
_ORIGIN_BYTES, _CELL_BYTES = 60, 80_000  # of memory


class Heritage(NamedTuple):
    cognates: float  # the share to expect in basic meanings
    borrowed: Floats  # for each origin, the chance that a word which goes with it is a loan


class Descent:
    """Meanings are of a few kinds and closeness has a few grades, so a long list costs no more to weigh."""

    def __init__(self, senses: Senses) -> None:
        stabilities = np.round(senses.stabilities / _STABILITY_STEP) * _STABILITY_STEP
        basic = senses.is_basic.astype(np.float64)
        if basic.mean() < KNOWN_SHARE:
            basic = np.maximum(basic, min(BASIC_MEANINGS / len(basic), 1))
        (stabilities, basic), kinds = np.unique([stabilities, basic], axis=1, return_inverse=True)
        self._kinds = kinds.ravel()  # NumPy 2.0.0 gives it two dimensions
        self._loan_leanings = LOAN_SLOPE * stabilities + LOANS_ELSEWHERE * (1 - basic)
        self._cognate_leanings = COGNATE_SLOPE * stabilities + COGNATES_ELSEWHERE * (1 - basic)

    def weigh(self, meanings: Ints, words: Ints, chances: Floats, closeness: Floats, work: Work) -> Heritage:
        """`meanings` are by word. The rest are by origin, and the closeness of an unlisted one is NaN."""
        kinds = self._kinds[meanings]
        cells, places = np.unique(
            kinds[words] * _GRADES + np.searchsorted(_GRADE_EDGES, closeness), return_inverse=True
        )
        work.reserve("the inherited words", _ORIGIN_BYTES * len(words) + _CELL_BYTES * len(cells))
        cell_kinds, grades = np.divmod(cells, _GRADES)
        counts = sums_by(places, np.where(np.isnan(closeness), 0, chances))
        sizes, total = np.bincount(kinds, minlength=len(self._loan_leanings)), counts.sum() + _UNSEEN

        loan_levels, loans = _spread_over(sizes, self._loan_leanings, total, 1 - _INHERITED)
        cognate_levels, cognates = _spread_over(sizes, self._cognate_leanings, total, _INHERITED)
        shares = sigmoid(cognate_levels)

        # By mix, closeness of loans, closeness of cognates, and cell.
        loan_means, cognate_means = _mean_closeness(shares)
        as_loans = loans[:, None, None, cell_kinds] * _densities(loan_means)[..., grades]
        as_either = as_loans + cognates[:, None, None, cell_kinds] * _densities(cognate_means)[..., grades]
        log_priors = _log_priors(loan_levels, cognate_levels)[:, None, None] + _LOG_NODE_PRIORS
        beliefs = softmax(log_priors + TRUST * (counts * np.log(as_either)).sum(-1))
        borrowed = (beliefs[..., None] * as_loans / as_either).sum((0, 1, 2))
        return Heritage(float((beliefs.sum((1, 2)) * shares).sum()), borrowed[places])


def _spread_over(sizes: Ints, leanings: Floats, total: float, parts: Floats) -> tuple[Floats, Floats]:
    """For each part of a total of words: the level that yields so many, and its rate by kind of meaning."""
    yields = (sigmoid(_LEVELS[:, None] + leanings) * sizes).sum(1)
    wanted = np.maximum(total * parts, yields[0])
    levels = np.interp(np.log(wanted), np.log(yields), _LEVELS)
    rates = sigmoid(levels[:, None] + leanings)
    return levels, parts[:, None] * rates / (rates * sizes).sum(1, keepdims=True)


def _log_priors(loan_levels: Floats, cognate_levels: Floats) -> Floats:
    """Of each mix, which needs those levels."""
    of_cognates = _log_normal(cognate_levels, log_odds_of(USUAL_COGNATES), COGNATE_SPREAD)
    # Near a share of 1, a wide range of levels yields the same number of cognates.
    widths = _MIX_STEP / (1 - np.minimum(sigmoid(cognate_levels), _FULL))
    of_kinship = np.where(_INHERITED > 0, log_odds_of(RELATED) + of_cognates + np.log(widths), 0)
    return _log_normal(loan_levels, log_odds_of(USUAL_LOANS), LOAN_SPREAD) + of_kinship


def _mean_closeness(shares: Floats) -> tuple[Floats, Floats]:
    """Of loans and of cognates: by mix, node of the loans, and node of the cognates."""
    usual = COGNATE_CLOSENESS + COGNATE_CLOSENESS_GAIN * shares[:, None, None] ** 2
    of_cognates = usual + COGNATE_CLOSENESS_SPREAD * _NODES
    least = np.where(_INHERITED[:, None, None] > 0, of_cognates + LEAST_LEAD, -np.inf)
    return np.maximum(LOAN_CLOSENESS + LOAN_CLOSENESS_SPREAD * _NODES[:, None], least), of_cognates


def _log_normal(values: Floats, mean: float, spread: float) -> Floats:
    logs: Floats = -(((values - mean) / spread) ** 2) / 2 - np.log(spread * np.sqrt(2 * np.pi))
    return logs


def _densities(means: Floats) -> Floats:
    """Of each grade of closeness around each mean. The last grade, of the unlisted, says nothing."""
    scatter = np.interp(means, NARROWING, (SCATTER, COPY_SCATTER))[..., None]
    below = sigmoid((_CLOSENESSES - means[..., None]) / scatter)
    return np.concatenate([below * (1 - below) / scatter, np.ones((*means.shape, 1))], -1)
