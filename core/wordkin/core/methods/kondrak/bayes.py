"""Kondrak's Naive Bayes (2004, section 5): Beta densities for similarities, odds for semantic features."""

import math
from collections.abc import Collection
from itertools import combinations
from typing import NamedTuple

import msgspec
import numpy as np

from wordkin.core.arrays import Bools, Floats, Ints, sigmoid
from wordkin.core.meaning.relations import FEATURES, Ordering, active
from wordkin.core.methods.correspondence import DECIMALS
from wordkin.core.methods.kondrak.parameters import Densities, KondrakParameters
from wordkin.core.methods.settings import KINDS, AlineSetting, Kind
from wordkin.core.search.measure import KNOTS
from wordkin.core.work import UNLIMITED, Work

EDGE = 0.1  # similarities are drawn in from 0 and 1, where the densities have no finite ratio
MIN_SLOPE = 0.1
MIN_VARIANCE = 1e-4
# The slope and offset of a calibration: where the search starts, and how far it may go.
FIRST_LINE, LINE_BOUNDS = (0.5, 0), ((0.01, 2), (-20, 20))


class Sample(NamedTuple):
    """Labelled pairs. A weight says how many pairs each stands for."""

    phonetic: Floats
    correspondences: Floats
    masks: Ints
    cognate: Bools
    weights: Floats


def default_weights(kinds: Collection[Kind]) -> dict[Kind, float]:
    # With all three, meaning counts as much as the two kinds that rest on the same sounds.
    return {
        kind: 2 if kind == "meaning" and len(kinds) == len(KINDS) else 1 for kind in KINDS if kind in kinds
    }


def _inside(similarities: Floats) -> Floats:
    return EDGE + (1 - 2 * EDGE) * similarities


def curve(densities: Densities) -> Floats:
    """The log of the density ratio at each knot. Where that would fall, the curve rises gently instead."""

    def log_density(a: float, b: float) -> Floats:
        scale = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
        return scale + (a - 1) * np.log(_inside(KNOTS)) + (b - 1) * np.log1p(-_inside(KNOTS))

    ratio = log_density(*densities.cognate) - log_density(*densities.unrelated)
    rising = np.append(0, np.maximum(np.diff(ratio), MIN_SLOPE * KNOTS[1]).cumsum())
    # Between the two means the ratio is sound, so the curve agrees with it there.
    means = [a / (a + b) for a, b in (densities.cognate, densities.unrelated)]
    middle = int(sum(means) / 2 * (len(KNOTS) - 1))
    anchored: Floats = rising + ratio[middle] - rising[middle]
    return anchored


def meaning_odds(parameters: KondrakParameters, ordering: Ordering) -> Floats:
    """For each set of features, its log-likelihood ratio over that of no feature at all."""
    counts = np.zeros((1 << len(FEATURES), 2))
    for mask, pair in parameters.meaning.items():
        counts[mask] = pair
    # One more pair of each feature, split as all pairs are, keeps an unseen feature neutral.
    pseudo = (counts.sum(0) + 1) / (counts.sum() + 2) * 2
    present = active(ordering).T @ counts + pseudo
    odds = np.log(present / (counts.sum(0) + 2 * pseudo - present))
    table: Floats = active(ordering) @ np.maximum(odds[:, 0] - odds[:, 1], 0)
    for bit in range(len(FEATURES)):  # one more feature never lowers the score
        table = np.maximum(table, table[np.arange(len(table)) & ~(1 << bit)])
    return table


def _beta(similarities: Floats, weights: Floats) -> tuple[float, float]:
    """The Beta density with this mean and variance."""
    values = _inside(similarities)
    mean = float(np.average(values, weights=weights))
    variance = max(float(np.average((values - mean) ** 2, weights=weights)), MIN_VARIANCE)
    common = mean * (1 - mean) / variance - 1
    return mean * common, (1 - mean) * common


def _calibrate(scores: Floats, sample: Sample, work: Work) -> tuple[float, float]:
    """The slope and offset that make the scores calibrated log-likelihood ratios."""
    from scipy.optimize import minimize

    weights = sample.weights / sample.weights[sample.cognate].sum()
    log_odds, sign = -np.log(weights[~sample.cognate].sum()), np.where(sample.cognate, 1, -1)

    def loss(line: Floats) -> tuple[float, Floats]:
        work.check()
        margin = sign * (line[0] * scores + line[1] + log_odds)
        slope = -sign * sigmoid(-margin) * weights
        return float(weights @ np.logaddexp(0, -margin)), np.array([slope @ scores, slope.sum()])

    fitted = minimize(loss, np.array(FIRST_LINE), jac=True, bounds=LINE_BOUNDS).x
    return round(float(fitted[0]), DECIMALS), round(float(fitted[1]), DECIMALS)


def fit(
    sample: Sample, aline: AlineSetting, ordering: Ordering = "LN", work: Work = UNLIMITED
) -> KondrakParameters:
    """The densities, the counts of semantic features and the calibration that a sample shows."""
    classes = sample.cognate, ~sample.cognate
    phonetic, correspondences = (
        Densities(*(_beta(values[members], sample.weights[members]) for members in classes))
        for values in (sample.phonetic, sample.correspondences)
    )
    counts = np.array([np.bincount(sample.masks, sample.weights * members) for members in classes]).T.round(2)
    meaning = {mask: (row[0], row[1]) for mask, row in enumerate(counts.tolist()) if any(row)}
    return calibrated(
        KondrakParameters(aline, phonetic, correspondences, meaning, {}), sample, ordering, work
    )


def calibrated(
    parameters: KondrakParameters, sample: Sample, ordering: Ordering = "LN", work: Work = UNLIMITED
) -> KondrakParameters:
    """The parameters, with a calibration for each set of evidence."""
    shares = {
        "phonetic": np.interp(sample.phonetic, KNOTS, curve(parameters.phonetic)),
        "correspondences": np.interp(sample.correspondences, KNOTS, curve(parameters.correspondences)),
        "meaning": meaning_odds(parameters, ordering)[sample.masks],
    }
    calibration = {}
    for count in range(1, len(KINDS) + 1):
        for kinds in combinations(KINDS, count):
            scores = np.sum([weight * shares[kind] for kind, weight in default_weights(kinds).items()], 0)
            calibration["+".join(kinds)] = _calibrate(scores, sample, work)
    return msgspec.structs.replace(parameters, calibration=calibration)
