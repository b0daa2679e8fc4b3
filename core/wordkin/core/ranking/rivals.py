"""What the other pairs of two vocabularies say about a pair, in three steps.

1. Chance: a word's runners-up show how well these two languages match by accident.
2. Matching: words compete for partners, which also tells how many of them have one.
3. A network weighs that against the plain margins, since a word may have several cognates after all.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Pairs, log_odds_of
from wordkin.core.kernels.matching import leaders, match
from wordkin.core.networks import Networks, levelled, stacked
from wordkin.core.ranking.probabilities import TRANSLATION_PRIOR, nudged_prior
from wordkin.core.search.best import Scored
from wordkin.core.work import Work, slices

RUNNERS_UP = 8  # the depth at which a word's matches are taken to be chance
NO_RIVAL = -12.0  # the level of a rival that is too weak to matter
LEAST_LEVEL, MOST_LEVEL = -9.0, 25.0  # below the first, a pair takes no part in the matching
# Before anything is seen, .3 of the words have a partner, with the weight of two words; and some never have.
EXPECTED = np.array([0.6, 1.4, 0.02])
MOST_PRIOR = 0.9
FEW_TARGETS = 0.25  # with fewer targets than this for each source, it is the targets that have runners-up
MANY_WORDS, MANY_PARTNERS = 3000, 30_000  # the sizes past which the networks have seen nothing
NARROW, WIDE, WIDEST = 2, 8, 16  # the margins and levels that the networks tell apart
CLEAR_LEAD = 6  # gaps of chance; a larger lead is no clearer
FEW_WORDS = 5  # what so few words show together is half chance
LEAST_GAP, LEAST_SURPLUS = 0.05, 0.1
_PAIRS_AT_ONCE = 1 << 14


class Field(NamedTuple):
    """The two vocabularies that some candidates come from."""

    sizes: tuple[int, int]
    glossed: bool

    @property
    def against(self) -> float:
        """About the log odds against any one pair. A pair's level is its score less this."""
        return math.log(max(self.sizes))

    @property
    def features(self) -> dict[str, float]:
        return {
            "fewer": math.log(min(*self.sizes, MANY_WORDS)),
            "more": math.log(min(max(self.sizes), MANY_PARTNERS)),
            "glossed": self.glossed,
        }


class Verdict(NamedTuple):
    scores: Floats  # log-likelihood ratios, given the prior
    prior: float  # the share of cognates among all pairs


class Chance:
    """How well each word matches by accident."""

    def __init__(self, field: Field, candidates: Scored) -> None:
        self._field, (sources, targets) = field, field.sizes
        self._side = 0 if targets >= FEW_TARGETS * sources else 1
        words, floor = candidates.pairs[self._side], field.against + NO_RIVAL
        # Among n words, the kth best of chance scores about log(n / k) at most.
        self._choice = math.log(field.sizes[1 - self._side])
        self._leaders = leaders(words, candidates.scores, field.sizes[self._side], RUNNERS_UP, floor)
        self.usual = _usual(self._leaders - self._choice)

    def inputs(self, pairs: Pairs, scores: Floats) -> Floats:
        runners_up = self._leaders[pairs[self._side]]
        near, far = runners_up[:, RUNNERS_UP // 2 - 1], runners_up[:, -1]
        return stacked(
            pairs.size,
            level=levelled(scores - self._choice, WIDEST),
            near=levelled(near - self._choice, WIDE),
            far=levelled(far - self._choice, WIDE),
            over_far=levelled(scores - far, WIDEST),
            choice=min(self._choice, math.log(MANY_PARTNERS)),
            glossed=self._field.glossed,
            **self.usual,
        )


def _usual(levels: Floats) -> dict[str, float]:
    """What the best matches of all words show together.

    By chance, the gap below the kth best is 1/k of that below the best. Partners widen the first gap alone.
    """
    gaps = -np.diff(levels) * np.arange(1, RUNNERS_UP)
    by_chance = float(gaps[:, 1:].mean()) + LEAST_GAP
    leads = np.minimum(gaps[:, 0] / by_chance, CLEAR_LEAD)
    surplus = float((leads - 1).sum())
    return {
        "crowding": float(levelled(levels[:, 1], WIDE).sum()) / (len(levels) + FEW_WORDS),
        "standing_out": math.log(max(surplus / (len(levels) + FEW_WORDS), 0) + LEAST_SURPLUS),
    }


class Matching:
    """The candidates' competition for partners."""

    def __init__(self, field: Field, candidates: Scored, chance: Chance) -> None:
        self._field, self._usual, (pairs, scores) = field, chance.usual, candidates
        self._strong = np.flatnonzero(scores > field.against + LEAST_LEVEL)
        ratios = np.exp(np.minimum(scores[self._strong], field.against + MOST_LEVEL), dtype=np.float64)
        extent = int(pairs.sources.max()) + 1, int(pairs.targets.max()) + 1
        odds, rows, columns, appetite, count = match(
            *pairs.take(self._strong), ratios, field.sizes, extent, EXPECTED
        )
        self.share = (count + EXPECTED[0]) / (min(field.sizes) + EXPECTED[0] + EXPECTED[1])
        self.prior = self.share / max(field.sizes)
        # A weak pair gets what is left of its two words.
        crowding = (
            np.log(rows).astype(np.float32)[pairs.sources] + np.log(columns).astype(np.float32)[pairs.targets]
        )
        self.log_odds = scores + np.float32(math.log(appetite)) - crowding
        self.log_odds[self._strong] = np.log(odds)
        self._leaders = [
            leaders(words, scores, size, 2, field.against + NO_RIVAL)
            for words, size in zip(pairs, extent, strict=True)
        ]

    def inputs(self, pairs: Pairs, scores: Floats, log_odds: Floats) -> Floats:
        rivals = []
        for best, words in zip(self._leaders, pairs, strict=True):
            first, second = best[words].T
            rivals.append(np.where(scores < first, first, second))
        stronger, weaker = np.maximum(*rivals), np.minimum(*rivals)
        return stacked(
            pairs.size,
            alone=levelled(scores + log_odds_of(self.prior), WIDEST),
            matched=levelled(log_odds, WIDEST),
            narrowly_matched=levelled(log_odds, 2 * NARROW),
            narrowly_over_stronger=levelled(scores - stronger, NARROW),
            widely_over_stronger=levelled(scores - stronger, WIDE),
            narrowly_over_weaker=levelled(scores - weaker, NARROW),
            widely_over_weaker=levelled(scores - weaker, WIDE),
            share=self.share,
            log_share=math.log(max(self.share, 1 / MANY_WORDS)),
            **self._field.features,
            **self._usual,
        )


def _corrected(scores: Floats, correction: Callable[[slice], Floats], work: Work) -> Floats:
    parts = work.map(lambda run: scores[run] + correction(run)[:, 0], slices(len(scores), _PAIRS_AT_ONCE))
    return np.concatenate(list(parts))


def against_chance(chance: Chance, candidates: Scored, networks: Networks, work: Work) -> Scored:
    pairs, scores = candidates

    def correction(run: slice) -> Floats:
        return networks["chance"](chance.inputs(pairs.take(run), scores[run]))

    return Scored(pairs, _corrected(scores, correction, work))


def weigh(field: Field, candidates: Scored, networks: Networks, work: Work) -> Verdict:
    """The candidates' scores in the light of all the others."""
    candidates = Scored(candidates.pairs, candidates.scores.astype(np.float32))
    chance = Chance(field, candidates)
    pairs, scores = beyond_chance = against_chance(chance, candidates, networks, work)
    matching = Matching(field, beyond_chance, chance)

    def correction(run: slice) -> Floats:
        return networks["rivals"](matching.inputs(pairs.take(run), scores[run], matching.log_odds[run]))

    scores = _corrected(scores, correction, work)
    if (witnessed := (max(field.sizes) - 1) / RUNNERS_UP) < 1:
        # So few words have no runners-up to speak of, and are judged mostly as pairs on their own.
        alone = (
            candidates.scores
            + log_odds_of(TRANSLATION_PRIOR / max(field.sizes))
            - log_odds_of(matching.prior)
        )
        scores = witnessed * scores + (1 - witnessed) * alone
    return settled(field, scores, matching.prior)


def settled(field: Field, scores: Floats, assumed: float) -> Verdict:
    """The same probabilities as under the `assumed` prior, with the prior that they add up to."""
    prior = min(nudged_prior(scores, math.prod(field.sizes), assumed), MOST_PRIOR)
    return Verdict(scores + np.float32(log_odds_of(assumed) - log_odds_of(prior)), prior)
