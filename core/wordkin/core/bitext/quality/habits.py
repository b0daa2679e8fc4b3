"""What a pair's lengths, its last marks and its copied words say, beside those of the good pairs."""

import math

import numpy as np
from msgspec.structs import replace

from wordkin.core.arrays import Floats, Ints
from wordkin.core.bitext import lengths
from wordkin.core.bitext.quality.traits import SentencePairs
from wordkin.core.methods.parallel_text import Habits

USUAL_SHARES = np.array([0.85, 0.08, 0.05, 0.02])  # of good, unrelated, partial and foreign pairs
USUAL_STOPS = np.array([0.25, 0.05, 0.05, 0.65])
PRIOR_PAIRS = 10  # what is usual counts as so many pairs
LONGEST_PART, PART_EDGE = 0.8, 0.06  # a partial translation has up to this share of the length, roughly
LOST_STOPS = 0.5  # the share of partial translations that have lost their last mark
# A copy begins this far from the usual share of copied letters toward all of them, give or take the edge.
COPY_FROM, COPY_EDGE = 0.75, 0.03
_RATIO_RANGE, _LEAST_SHARE = (1 / 20, 20), 1e-4


def first_habits(pairs: SentencePairs) -> Habits:
    """From medians, since nothing is known yet about which pairs are good."""
    x, y = (one.characters - one.shared_characters + 1 for one in pairs.measures)
    ratio = float(np.clip(np.median(y / x), *_RATIO_RANGE)) if pairs.size else 1.0
    copied = float(np.median(np.append(pairs.copied, [0] * PRIOR_PAIRS)))
    return Habits(ratio, lengths.USUAL_VARIANCE, _four(USUAL_STOPS), copied, _four(USUAL_SHARES), 0)


def refitted(habits: Habits, pairs: SentencePairs, good: Floats) -> Habits:
    """`good` has the probability that each pair is."""
    correction, variance = lengths.refit(*_lengths(habits, pairs), habits.variance, good)
    stops = np.bincount(_stops(pairs), good, len(USUAL_STOPS)) + PRIOR_PAIRS * USUAL_STOPS
    ratio = float(np.clip(habits.ratio * correction, *_RATIO_RANGE))
    return replace(habits, ratio=ratio, variance=variance, stops=_four(stops))


def with_agreement(habits: Habits, pairs: SentencePairs, evidence: Floats, good: Floats) -> Habits:
    tokens = np.sqrt(pairs.source.lines.lengths * pairs.target.lines.lengths)
    return replace(habits, agreement=max(float((good * evidence).sum() / ((good * tokens).sum() + 1)), 0))


def with_shares(habits: Habits, chances: Floats) -> Habits:
    """`chances` has a column for each kind of pair."""
    return replace(habits, shares=_four(chances.sum(0) + PRIOR_PAIRS * USUAL_SHARES))


def _four(counts: Floats) -> tuple[float, float, float, float]:
    first, second, third, fourth = np.clip(counts / counts.sum(), _LEAST_SHARE, 1 - _LEAST_SHARE).tolist()
    return first, second, third, fourth


def _lengths(habits: Habits, pairs: SentencePairs) -> tuple[Floats, Floats]:
    """In a unit halfway between the two sides' characters. What is copied keeps its length."""
    units = math.sqrt(habits.ratio), 1 / math.sqrt(habits.ratio)
    x, y = (
        (one.characters - one.shared_characters) * unit + one.shared_characters + 1
        for one, unit in zip(pairs.measures, units, strict=True)
    )
    return x, y


def _stops(pairs: SentencePairs) -> Ints:
    return 2 * pairs.source.stopped + pairs.target.stopped


def length_signs(habits: Habits, pairs: SentencePairs) -> tuple[Floats, Floats, Floats]:
    """Log-likelihood ratios against a good pair: of any lengths, of a part's length, and of a part's end."""
    x, y = _lengths(habits, pairs)
    longer = np.maximum(x, y)
    misfit = -np.log(longer) - lengths.log_density(x, y, habits.variance)
    short_enough = -np.logaddexp(0, (np.minimum(x, y) / longer - LONGEST_PART) / PART_EDGE)

    stops, usual, mark = _stops(pairs), np.array(habits.stops), np.where(x < y, 2, 1)
    if_cut = np.where(stops & mark, 0, usual[stops] + usual[stops | mark])
    return misfit, short_enough, np.log(1 - LOST_STOPS + LOST_STOPS * if_cut / usual[stops])


def copy_log_odds(habits: Habits, pairs: SentencePairs) -> Floats:
    """Close languages share many words, so it takes more of them there."""
    rest = 1 - min(habits.copied, COPY_FROM)
    log_odds: Floats = (1 - (1 - pairs.copied) / rest - COPY_FROM) / COPY_EDGE
    return log_odds
