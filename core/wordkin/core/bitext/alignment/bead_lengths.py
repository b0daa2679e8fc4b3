"""What the lengths of its two sides say about a bead."""

import math

import numpy as np

from wordkin.core.arrays import Floats
from wordkin.core.bitext.alignment.beads import Beads
from wordkin.core.bitext.alignment.document import Document
from wordkin.core.bitext.lengths import USUAL_VARIANCE, log_density, refit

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
        related = log_density(*self._measure(beads), self._variance)
        source, target = beads.sides
        unrelated = (
            self._source_densities[source.lengths, source.ends]
            + self._target_densities[target.lengths, target.ends]
        )
        evidence: Floats = related - unrelated / 2
        return evidence

    def refitted(self, beads: Beads, weights: Floats) -> "Lengths":
        correction, variance = refit(*self._measure(beads), self._variance, weights)
        return Lengths(self._source, self._target, self.ratio * correction, variance)


def _run_densities(before: Floats) -> Floats:
    """By number of lines and last line: the log density of that run's length, under a Gamma law."""
    lengths = np.diff(before)
    mean = lengths.mean()
    variance = lengths.var() + mean**2 / len(lengths)  # a few lines cannot show that it is small
    shape = float(np.clip(mean**2 / variance, *SHAPE_RANGE))
    scale, table = mean / shape, np.zeros((_LONGEST_RUN, len(before)))
    for lines in range(1, min(_LONGEST_RUN, len(before))):
        run, run_shape = (before[lines:] - before[:-lines]) / scale, lines * shape
        by_gamma = (run_shape - 1) * np.log(run) - run - math.lgamma(run_shape)
        table[lines, lines:] = np.maximum(by_gamma, LEAST_LOG_DENSITY) - math.log(scale)
    return table
