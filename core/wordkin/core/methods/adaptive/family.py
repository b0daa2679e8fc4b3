"""Cognate sets of many languages: probabilities for each two of them, then clusters for each meaning."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from wordkin.core.arrays import Floats, Ints, Pairs, offsets_of, spans
from wordkin.core.evidence import network
from wordkin.core.evidence.hmm.language import describe
from wordkin.core.evidence.hmm.scorer import Adaptation
from wordkin.core.methods.adaptive.sounds import Sounds
from wordkin.core.methods.base import MIN_PAIRS, Problem
from wordkin.core.methods.probability import likeliest_prior, probabilities
from wordkin.core.models.settings import Settings
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work

THRESHOLD = 0.32  # the mean likeness at which two clusters join
THIRD_LANGUAGES = 0.4  # their weight beside a pair's own probability
# A meaning that has many cognates in the family raises the odds of its other pairs.
MEANING_WEIGHT, MEANING_SHIFT = 0.3, -0.4
_APART = 1e9


def compare(
    words: Words, languages: Ints, meanings: Ints, settings: Settings, work: Work
) -> Iterator[tuple[Pairs, Floats, float]]:
    """For each two languages: their pairs with the same meaning, those pairs' scores, and the prior."""
    members = [rows[meanings[rows].argsort(kind="stable")] for rows in groups(languages)]
    lists = [words.take(rows).compact() for rows in members]
    described, networks = list(map(describe, lists)), network.shipped("hmm")
    couples = list(combinations(range(len(lists)), 2))
    for done, (a, b) in enumerate(couples):
        work.on_progress("comparing", done / len(couples))
        starts, ends = (
            np.searchsorted(meanings[members[b]], meanings[members[a]], side) for side in ("left", "right")
        )
        pairs = Pairs(np.repeat(np.arange(len(starts)), ends - starts), spans(starts, ends - starts))
        sounds = Sounds(
            Problem(lists[a], lists[b], settings, work), Adaptation(described[a], described[b]), networks
        )
        scores = sounds.scores(pairs)
        if pairs.size >= MIN_PAIRS:
            scores = sounds.learn(pairs, probabilities(scores, likeliest_prior(scores))).scores(pairs)
        yield Pairs(members[a][pairs.sources], members[b][pairs.targets]), scores, likeliest_prior(scores)


def groups(numbers: Ints) -> list[Ints]:
    """The positions of each number, for numbers that count from 0."""
    return np.split(numbers.argsort(kind="stable"), np.bincount(numbers).cumsum()[:-1])


def chances(
    meanings: Ints, compared: Iterator[tuple[Pairs, Floats, float]], prior: float | None
) -> list[Floats]:
    """For each meaning, the probability that each two of its words are cognate; NaN within a language."""
    sizes = np.bincount(meanings)
    places, offsets = np.empty_like(meanings), offsets_of(sizes**2)
    places[meanings.argsort(kind="stable")] = spans(np.zeros_like(sizes), sizes)
    cells = np.full(offsets[-1], np.nan, np.float32)
    for pairs, scores, own_prior in compared:
        meaning, cognate = meanings[pairs.sources], probabilities(scores, prior or own_prior)
        for i, j in (pairs, pairs[::-1]):
            cells[offsets[meaning] + places[i] * sizes[meaning] + places[j]] = cognate
    return [
        cells[start : start + size**2].reshape(size, size).astype(np.float64)
        for start, size in zip(offsets, sizes, strict=False)
    ]


def with_third_languages(direct: Floats) -> Floats:
    """How alike each two words are. It counts for them if they are cognate with the same other words."""
    compared = ~np.isnan(direct)
    usual = direct[compared].mean() if compared.any() else 0.5
    odds = np.exp(MEANING_SHIFT) * ((usual + 0.05) / (1.05 - usual)) ** MEANING_WEIGHT
    direct = np.where(compared, direct * odds / (direct * odds + 1 - direct), 0)
    ties = direct**2 + np.eye(len(direct))
    shared = np.einsum("ik,jk->ij", ties, ties)  # unlike BLAS, the same on any number of threads
    indirect = shared / np.sqrt(np.outer(shared.diagonal(), shared.diagonal()))
    alike: Floats = np.where(compared, (1 - THIRD_LANGUAGES) * direct + THIRD_LANGUAGES * indirect, indirect)
    return alike


def cluster(alike: Floats, given: Ints) -> tuple[Ints, Floats]:
    """A cluster for each word of one meaning, counting from 0, and the confidence in it."""
    if len(alike) == 1:
        return np.zeros(1, np.int64), np.ones(1)
    both = np.outer(given, given) > 0
    distances = np.where(both, _APART * (given[:, None] != given), 2 - alike)
    clusters = (
        fcluster(linkage(squareform(distances, checks=False), "average"), 2 - THRESHOLD, "distance") - 1
    )
    member = np.eye(clusters.max() + 1)[clusters]
    others = member.sum(0) - member
    means = np.einsum("ij,jk->ik", alike * (1 - np.eye(len(alike))), member) / np.maximum(others, 1)
    # A word is sure of its set if it is close to the rest of it, and far from every other.
    own = np.where((others * member).any(1), (means * member).sum(1), 1)
    return clusters, np.where(given, 1, np.minimum(own, 1 - (means * (1 - member)).max(1)).clip(0, 1))
