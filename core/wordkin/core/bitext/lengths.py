"""What the lengths of its two sides say about a bead."""

import math

import numpy as np

from wordkin.core.arrays import Floats
from wordkin.core.bitext.beads import Beads
from wordkin.core.bitext.document import Document

USUAL_VARIANCE, LEAST_VARIANCE = 2.5, 0.3  # of a translation's length, for each character
SLACK = 4  # characters that even the shortest line varies as if it had
TAILS = 6  # the degrees of freedom of Student's t: free translations are no rarity
LOG_PEAK = -0.96  # its log density at 0
# What was assumed counts as so many beads for the variance, and so many characters for the ratio.
PRIOR_BEADS, PRIOR_CHARACTERS = 10, 100
# The lengths of unrelated lines follow a Gamma law with a shape in this range. None is too unlikely.
SHAPE_RANGE, LEAST_LOG_DENSITY = (0.8, 6), -9
_LONGEST_RUN = 8


class Lengths:
    """The ratio between the chance of a bead's lengths as a translation and as unrelated lines."""

    def __init__(
        self, source: Document, target: Document, ratio: float, variance: float = USUAL_VARIANCE
    ) -> None:
        self._source, self._target, self.ratio, self._variance = source, target, ratio, variance
        # Both sides are measured in a unit halfway between their own characters.
        self._source_unit, self._target_unit = math.sqrt(ratio), 1 / math.sqrt(ratio)
        self._source_densities = _run_densities(source.characters * self._source_unit)
        self._target_densities = _run_densities(target.characters * self._target_unit)

    def _measure(self, beads: Beads) -> tuple[Floats, Floats]:
        return (
            beads.source.total(self._source.characters) * self._source_unit,
            beads.target.total(self._target.characters) * self._target_unit,
        )

    def evidence(self, beads: Beads) -> Floats:
        x, y = self._measure(beads)
        variance = self._variance * ((x + y) / 2 + SLACK)
        related = (
            LOG_PEAK - np.log(variance) / 2 - (TAILS + 1) / 2 * np.log1p((x - y) ** 2 / (variance * TAILS))
        )
        source, target = beads.sides
        unrelated = (
            self._source_densities[source.lengths, source.ends]
            + self._target_densities[target.lengths, target.ends]
        )
        evidence: Floats = related - unrelated / 2
        return evidence

    def refitted(self, beads: Beads, weights: Floats) -> "Lengths":
        x, y = self._measure(beads)
        correction = float((weights @ y + PRIOR_CHARACTERS) / (weights @ x + PRIOR_CHARACTERS))
        squares = (x * correction - y) ** 2 / ((x + y) / 2 + SLACK)
        robust = weights * (TAILS + 1) / (TAILS + squares / self._variance)
        variance = (robust @ squares + PRIOR_BEADS * USUAL_VARIANCE) / (weights.sum() + PRIOR_BEADS)
        return Lengths(self._source, self._target, self.ratio * correction, max(variance, LEAST_VARIANCE))


def _run_densities(before: Floats) -> Floats:
    """By number of lines and last line: the log density of that run's length, under a Gamma law."""
    lengths = np.diff(before)
    mean = lengths.mean()
    variance = lengths.var() + mean**2 / len(lengths)  # a few lines cannot show that it is small
    shape = float(np.clip(mean**2 / variance, *SHAPE_RANGE))
    scale, table = mean / shape, np.zeros((_LONGEST_RUN, len(before)))
    for lines in range(1, min(_LONGEST_RUN, len(before))):
        run, run_shape = (before[lines:] - before[:-lines]) / scale, lines * shape
        log_density = (run_shape - 1) * np.log(run) - run - math.lgamma(run_shape)
        table[lines, lines:] = np.maximum(log_density, LEAST_LOG_DENSITY) - math.log(scale)
    return table
