"""Each two languages of a family, compared on their words with the same meaning."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, offsets_of, spans, spread
from wordkin.core.family.lists import Family
from wordkin.core.family.tones import tone_evidence
from wordkin.core.methods.lesson import MIN_PAIRS, Judgement, Lesson
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.sides import Sides
from wordkin.core.ranking.probabilities import likeliest_prior, probabilities
from wordkin.core.work import Work

TELLING_PAIRS = 500_000  # of two languages that have more, a sample teaches and sets the prior
_PAIR_BYTES = 120  # of memory, for a pair of the two languages at hand


@dataclass
class CoupleLesson(Lesson):
    sides: Sides
    pairs: Pairs
    rounds: int

    def judge(self, scorer: Scorer, last: Judgement | None, work: Work) -> Judgement:
        scores = scorer.scores(self.pairs, work)
        return Judgement(self.pairs, scores, probabilities(scores, likeliest_prior(scores)))


class Couple(NamedTuple):
    """The pairs of two languages, as rows of the family's word list, and how likely each is to be cognate."""

    pairs: Pairs
    chances: Floats


class Parts(NamedTuple):
    """What is known of rows that are morphemes."""

    counts: Ints  # of the morphemes in the word of each
    tones: Ints

    def weigh(self, pairs: Pairs, scores: Floats, sample: Ints) -> Floats:
        # A morpheme has one partner at most in the other word.
        scores = scores - np.log(np.maximum(self.counts[pairs.sources], self.counts[pairs.targets]))
        chances = probabilities(scores, likeliest_prior(scores[sample]))
        return scores + tone_evidence(self.tones[pairs.sources], self.tones[pairs.targets], chances)


def compare(family: Family, work: Work, parts: Parts | None = None) -> Iterator[Couple]:
    recipe, members, meanings, lists = family.recipe, family.members, family.groups, family.lists(work)
    couples = list(combinations(range(len(lists)), 2))
    for done, (a, b) in enumerate(couples):
        work.on_progress("comparing", done / len(couples))
        pairs = same_meaning(meanings[members[a]], meanings[members[b]], work)
        sample = spread(pairs.size, TELLING_PAIRS)

        lesson = CoupleLesson(
            Sides(lists[a], lists[b]), pairs.take(sample), rounds=1 if pairs.size >= MIN_PAIRS else 0
        )
        scores = recipe.study(lesson, work).scorer.scores(pairs, work)
        rows = Pairs(members[a][pairs.sources], members[b][pairs.targets])
        scores = parts.weigh(rows, scores, sample) if parts else scores
        yield Couple(rows, probabilities(scores, recipe.prior or likeliest_prior(scores[sample])))


def same_meaning(source: Ints, target: Ints, work: Work) -> Pairs:
    """The pairs of equal numbers in two sorted arrays."""
    starts, ends = np.searchsorted(target, source, "left"), np.searchsorted(target, source, "right")
    work.reserve("the pairs", _PAIR_BYTES * (ends - starts).sum())
    return Pairs(np.repeat(np.arange(len(source)), ends - starts), spans(starts, ends - starts))


def by_meaning(meanings: Ints, couples: Iterator[Couple], work: Work) -> Iterator[Floats]:
    """For each meaning, the probability that each two of its words are cognate; NaN within a language."""
    sizes = np.bincount(meanings)
    places, offsets = np.empty_like(meanings), offsets_of(sizes**2)
    places[meanings.argsort(kind="stable")] = spans(np.zeros_like(sizes), sizes)
    work.reserve("the pairs with the same meaning", np.float32().nbytes * offsets[-1])
    cells = np.full(offsets[-1], np.nan, np.float32)
    for (sources, targets), chances in couples:
        meaning = meanings[sources]
        for rows, columns in ((sources, targets), (targets, sources)):
            work.check()
            cells[offsets[meaning] + places[rows] * sizes[meaning] + places[columns]] = chances
    for start, size in zip(offsets[:-1], sizes, strict=True):
        yield cells[start : start + size**2].reshape(size, size).astype(np.float64)
