"""From log-likelihood ratios to probabilities."""

import math

import numpy as np

from wordkin.core.arrays import Floats, sigmoid

TRANSLATION_PRIOR = 0.3  # the share of cognates to expect among translations, when nothing else is known
PRIOR_PAIRS = 2  # how many pairs that expectation is worth


def probabilities(log_ratios: Floats, prior: float) -> Floats:
    return sigmoid(log_ratios + math.log(prior / (1 - prior)))


def likeliest_prior(log_ratios: Floats, count: int | None = None, start: float = TRANSLATION_PRIOR) -> float:
    """The likeliest share of cognates among `count` pairs, of which those not listed are hopeless."""
    count = len(log_ratios) if count is None else count
    ratios = np.exp(np.clip(log_ratios, -60, 60))
    low, high = math.log(start) - 12, 0.0
    for _ in range(24):  # bisect for the prior that equals the mean of its own probabilities
        prior = math.exp((low + high) / 2)
        expected = float((ratios / (ratios + (1 - prior) / prior)).sum())
        too_low = (expected + PRIOR_PAIRS * start) / (count + PRIOR_PAIRS) > prior
        low, high = (math.log(prior), high) if too_low else (low, math.log(prior))
    return prior
