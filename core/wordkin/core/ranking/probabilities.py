"""From log-likelihood ratios to probabilities."""

import math

import numpy as np

from wordkin.core.arrays import Floats, log_odds_of, sigmoid
from wordkin.core.work import slices

TRANSLATION_PRIOR = 0.3  # the share of cognates to expect among translations, when nothing else is known
PRIOR_COGNATES = 0.6  # an expectation weighs as much as the pairs that would hold this many
# The cap on a decoy's log ratio; the mean ratio that passes, chosen on the training lists;
# and as how many decoys that counts.
DECOY_CAP, USUAL_DECOY, USUAL_DECOYS = 3, 0.55, 50
_SCORES_AT_ONCE = 1 << 20
_SURE = 60  # a log ratio past which nothing changes
_LOG_RANGE, _BISECTIONS = 12, 24  # how far below the usual share, and how finely, a prior is sought


def probabilities(log_ratios: Floats, prior: float) -> Floats:
    return sigmoid(log_ratios + log_odds_of(prior))


def nudged_prior(log_ratios: Floats, count: int, usual: float) -> float:
    """One step from the usual share toward the scores, among `count` pairs of which the rest are hopeless."""
    runs = slices(len(log_ratios), _SCORES_AT_ONCE)
    expected = sum(float(probabilities(log_ratios[run], usual).sum()) for run in runs)
    return (expected + PRIOR_COGNATES) / (count + PRIOR_COGNATES / usual)


def likeliest_prior(log_ratios: Floats) -> float:
    """The share of cognates that best explains the scores: it equals the mean of its own probabilities."""
    ratios = np.exp(np.clip(log_ratios, -_SURE, _SURE))
    count = len(log_ratios) + PRIOR_COGNATES / TRANSLATION_PRIOR
    low, high = math.log(TRANSLATION_PRIOR) - _LOG_RANGE, 0.0
    for _ in range(_BISECTIONS):
        prior = math.exp((low + high) / 2)
        cognates = float((ratios / (ratios + (1 - prior) / prior)).sum()) + PRIOR_COGNATES
        low, high = (math.log(prior), high) if cognates > prior * count else (low, math.log(prior))
    return prior


def prior_beyond_chance(log_ratios: Floats, decoys: Floats) -> float:
    """The likeliest prior, lowered by as much as pairs that are no translations score too high.

    The likelihood ratios of unrelated pairs should average 1, and a little less if the rare large ones are
    capped. Two languages with alike short words exceed that, and all their pairs look better than they are.
    """
    capped = np.exp(np.minimum(decoys, DECOY_CAP), dtype=np.float64)
    mean = (capped.sum() + USUAL_DECOYS * USUAL_DECOY) / (len(decoys) + USUAL_DECOYS)
    flattery = max(math.log(mean / USUAL_DECOY), 0)
    return float(sigmoid(np.array(log_odds_of(likeliest_prior(log_ratios - flattery)) - flattery)))
