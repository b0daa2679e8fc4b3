"""How the lengths of a sentence and its translation go together, when both are in the same unit."""

import numpy as np

from wordkin.core.arrays import Floats

USUAL_VARIANCE, LEAST_VARIANCE = 2.5, 0.3  # of a translation's length, for each character
SLACK = 4  # characters that even the shortest line varies as if it had
TAILS = 6  # the degrees of freedom of Student's t: free translations are no rarity
LOG_PEAK = -0.96  # its log density at 0
# What was assumed counts as so many pairs for the variance, and so many characters for the ratio.
PRIOR_PAIRS, PRIOR_CHARACTERS = 10, 100


def log_density(x: Floats, y: Floats, variance: float) -> Floats:
    """Of one length, given that of its translation."""
    spread = variance * ((x + y) / 2 + SLACK)
    density: Floats = (
        LOG_PEAK - np.log(spread) / 2 - (TAILS + 1) / 2 * np.log1p((x - y) ** 2 / (spread * TAILS))
    )
    return density


def refit(x: Floats, y: Floats, variance: float, weights: Floats) -> tuple[float, float]:
    """The factor by which `y` runs longer than `x`, and a better variance."""
    correction = float(((weights * y).sum() + PRIOR_CHARACTERS) / ((weights * x).sum() + PRIOR_CHARACTERS))
    squares = (x * correction - y) ** 2 / ((x + y) / 2 + SLACK)
    robust = weights * (TAILS + 1) / (TAILS + squares / variance)
    variance = ((robust * squares).sum() + PRIOR_PAIRS * USUAL_VARIANCE) / (weights.sum() + PRIOR_PAIRS)
    return correction, max(float(variance), LEAST_VARIANCE)
