"""What the lengths of its two sides say about a bead."""

import math

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.evidence.bitext.document import Document

USUAL_VARIANCE = 2.5  # of a translation's length, for each character
TAILS = 6  # the degrees of freedom of Student's t: free translations are no rarity
PRIOR_BEADS = 10
_LONGEST_RUN = 8


class Lengths:
    """The ratio between the chance of a bead's lengths as a translation and as unrelated lines."""

    def __init__(
        self, source: Document, target: Document, ratio: float, variance: float = USUAL_VARIANCE
    ) -> None:
        self._documents, self.ratio, self._variance = (source, target), ratio, variance
        # Both sides are measured in a unit halfway between their own characters.
        self._scales = math.sqrt(ratio), 1 / math.sqrt(ratio)
        self._unrelated = [
            _run_densities(one.characters * scale)
            for one, scale in zip(self._documents, self._scales, strict=True)
        ]

    def _measure(self, beads: Ints) -> list[Floats]:
        return [
            (one.characters[beads[2 * side + 1]] - one.characters[beads[2 * side]]) * self._scales[side]
            for side, one in enumerate(self._documents)
        ]

    def evidence(self, beads: Ints) -> Floats:
        x, y = self._measure(beads)
        spread = self._variance * ((x + y) / 2 + 4)
        related = -0.96 - np.log(spread) / 2 - (TAILS + 1) / 2 * np.log1p((x - y) ** 2 / (spread * TAILS))
        unrelated = [
            table[beads[2 * side + 1] - beads[2 * side], beads[2 * side + 1]]
            for side, table in enumerate(self._unrelated)
        ]
        evidence: Floats = related - (unrelated[0] + unrelated[1]) / 2
        return evidence

    def refitted(self, beads: Ints, weights: Floats) -> "Lengths":
        x, y = self._measure(beads)
        correction = float((weights @ y + 100) / (weights @ x + 100))
        squares = (x * correction - y) ** 2 / ((x + y) / 2 + 4)
        robust = weights * (TAILS + 1) / (TAILS + squares / self._variance)
        variance = (robust @ squares + PRIOR_BEADS * USUAL_VARIANCE) / (weights.sum() + PRIOR_BEADS)
        return Lengths(*self._documents, self.ratio * correction, max(variance, 0.3))


def _run_densities(before: Floats) -> Floats:
    """By number of lines and last line: the log density of that run's length, under a Gamma law."""
    lengths = np.diff(before)
    shape = float(
        np.clip(
            (lengths.mean() ** 2 * len(lengths)) / (lengths.var() * len(lengths) + lengths.mean() ** 2),
            0.8,
            6,
        )
    )
    scale, table = lengths.mean() / shape, np.zeros((_LONGEST_RUN, len(before)))
    for lines in range(1, min(_LONGEST_RUN, len(before))):
        run, k = (before[lines:] - before[:-lines]) / scale, lines * shape
        table[lines, lines:] = np.maximum((k - 1) * np.log(run) - run - math.lgamma(k), -9) - math.log(scale)
    return table
