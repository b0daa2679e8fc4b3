"""From log-likelihood ratios to probabilities."""

import math

import numpy as np

from wordkin.core.arrays import Floats, sigmoid
from wordkin.core.work import slices

TRANSLATION_PRIOR = 0.3  # the share of cognates to expect among translations, when nothing else is known
PRIOR_COGNATES = 0.6  # an expectation weighs as much as the pairs that would hold this many


def probabilities(log_ratios: Floats, prior: float) -> Floats:
    return sigmoid(log_ratios + math.log(prior / (1 - prior)))


def nudged_prior(log_ratios: Floats, count: int, usual: float) -> float:
    """One step from the usual share toward the scores, among `count` pairs of which the rest are hopeless."""
    expected = sum(
        float(probabilities(log_ratios[run], usual).sum()) for run in slices(len(log_ratios), 1 << 20)
    )
    return (expected + PRIOR_COGNATES) / (count + PRIOR_COGNATES / usual)


def likeliest_prior(log_ratios: Floats) -> float:
    """The share of cognates that best explains the scores."""
    ratios, count = np.exp(np.clip(log_ratios, -60, 60)), len(log_ratios) + PRIOR_COGNATES / TRANSLATION_PRIOR
    low, high = math.log(TRANSLATION_PRIOR) - 12, 0.0
    for _ in range(24):  # bisect for the prior that equals the mean of its own probabilities
        prior = math.exp((low + high) / 2)
        too_low = float((ratios / (ratios + (1 - prior) / prior)).sum()) + PRIOR_COGNATES > prior * count
        low, high = (math.log(prior), high) if too_low else (low, math.log(prior))
    return prior
