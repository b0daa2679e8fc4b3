"""Ranking a word list, or all pairs of two vocabularies."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wordkin.core import limits
from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.errors import InvalidInput, check_length, check_limit
from wordkin.core.evidence.correspondences import Correspondence
from wordkin.core.evidence.search import Selection
from wordkin.core.methods.base import UNJUDGED, Evidence, Method, WordList, total
from wordkin.core.methods.probability import probabilities
from wordkin.core.tasks.call import Call, Info, Text, Vocabularies, check_glosses, require_knowledge
from wordkin.core.tasks.explanation import Explanation, examples, explain

DEFAULT_TOP = 1000
SHOWN_CORRESPONDENCES = 200
SHOWN_EXAMPLES = 5


class Translations(NamedTuple):
    sources: Text
    targets: Text
    meanings: Sequence[str] = ()
    labels: Sequence[int] = ()


@dataclass(frozen=True)
class Wanted:
    """Which pairs the caller wants back."""

    top: int | None = None
    per_source: int | None = None
    min_score: float | None = None
    min_probability: float | None = None
    explain: bool = False

    def __post_init__(self) -> None:
        for name in ("top", "per_source"):
            if getattr(self, name) == 0:
                raise InvalidInput(name, "must be at least 1")
        if self.min_score is not None and math.isnan(self.min_score):
            raise InvalidInput("min_score", "is not a number")
        if self.min_probability is not None and not 0 <= self.min_probability <= 1:
            raise InvalidInput("min_probability", "must be from 0 to 1")

    def check(self, method: Method, count: int) -> None:
        check_limit("per_source" if self.per_source else "top", count, limits.RESULTS, "results")
        check_limit("explain", count * self.explain, limits.EXPLANATIONS, "explanations")
        if self.min_probability is not None and not method.has_probabilities:
            raise InvalidInput(
                "min_probability",
                f"the method {method.problem.settings.method} has no probabilities here; use min_score",
            )

    def order(self, keys: Ints, scores: Floats, chances: Floats | None) -> Ints:
        """The positions of the pairs that pass the threshold, best first."""
        order = best_first(keys, scores)
        if chances is not None and self.min_probability is not None:
            return order.compress(chances[order] >= self.min_probability)
        return order if self.min_score is None else order[scores[order] >= self.min_score]


@dataclass
class Ranking:
    pairs: Pairs
    scores: Floats
    probabilities: Floats | None
    info: Info
    explanations: list[Explanation] = field(default_factory=list)
    correspondences: list[tuple[Correspondence, list[tuple[str, str]]]] = field(default_factory=list)
    cognate_share: float | None = None


def best_first(keys: Ints, scores: Floats) -> Ints:
    # Two quick sorts of plain numbers beat a stable or a lexical one.
    by_key, by_score = keys.argsort(), (-scores).argsort()
    places, levels = np.empty(len(keys), np.int64), np.empty(len(keys), np.int64)
    places[by_key] = np.arange(len(keys))
    levels[by_score] = (np.diff(scores[by_score], prepend=np.inf) < 0).cumsum()
    return np.take(by_key, np.sort(levels << 32 | places) & 0xFFFFFFFF)


def read_list(call: Call, data: Translations) -> tuple[Method, WordList]:
    count = len(data.sources.forms)
    if not count:
        raise InvalidInput(data.sources.field, "has no words")
    check_glosses("meanings", data.meanings, len(data.meanings) and count)
    check_length("labels", len(data.labels) or count, count)
    method, pairs = call.on_pairs(data.sources, data.targets)
    return method, WordList(pairs, np.array(data.labels or [UNJUDGED] * count, np.int64), data.meanings)


def score_list(call: Call, method: Method, words: WordList) -> tuple[Floats, Floats | None, float | None]:
    """Learn from a list. Gives its scores, their probabilities and the prior."""
    method.study_list(words)
    scores = total({"words": method.scores(words.pairs)} | method.list_evidence(words))
    if (log_ratios := method.log_ratio(scores)) is None:
        return scores, None, None
    prior = call.prior or method.list_prior(log_ratios)
    return scores, np.where(words.labels, words.labels > 0, probabilities(log_ratios, prior)), prior


def rank_word_list(call: Call, data: Translations, wanted: Wanted) -> Ranking:
    if wanted.per_source:
        raise InvalidInput("per_source", "is for vocabularies; a word list takes top")
    method, words = read_list(call, data)
    wanted.check(method, min(wanted.top or words.pairs.size, words.pairs.size))
    scores, chances, prior = score_list(call, method, words)
    rows = wanted.order(np.arange(len(scores)), scores, chances)[: wanted.top]
    ranking = Ranking(
        Pairs(rows, rows),
        scores[rows],
        None if chances is None else chances[rows],
        call.info(method, prior, words.pairs),
    )
    if (cognate := method.cognate(scores) if chances is None else chances) is not None:
        best = np.zeros(words.concepts.max() + 1)
        np.maximum.at(best, words.concepts, cognate)
        ranking.cognate_share = float(best.mean())
    if wanted.explain:
        added = {kind: values[rows] for kind, values in method.list_evidence(words).items()}
        _explain(ranking, method, words.pairs.take(rows), added)
    return ranking


def rank_vocabulary(call: Call, data: Vocabularies, wanted: Wanted) -> Ranking:
    method = call.on_vocabularies(data)
    sources, targets = len(method.problem.source), len(method.problem.target)
    count = (
        min(wanted.per_source, targets)
        if wanted.per_source
        else min(wanted.top or DEFAULT_TOP, sources * targets)
    )
    wanted.check(method, count * sources if wanted.per_source else count)
    method.check_size()
    method.study_vocabularies()
    require_knowledge(method, ", or glosses to learn from")
    floor = -np.inf if wanted.min_score is None else wanted.min_score
    pairs, scores = method.search(Selection(count, bool(wanted.per_source), floor)).found()
    chances, prior = None, None
    if (log_ratios := method.log_ratio(scores)) is not None:
        chances = probabilities(log_ratios, prior := call.prior or method.vocabulary_prior())
    order = wanted.order(pairs.keys, scores, chances)
    ranking = Ranking(
        pairs.take(order),
        scores[order],
        None if chances is None else chances[order],
        call.info(method, prior),
    )
    by_threshold_alone = not (wanted.top or wanted.per_source) and (
        wanted.min_score,
        wanted.min_probability,
    ) != (None, None)
    if by_threshold_alone and len(order) == DEFAULT_TOP:
        ranking.info.warnings.append(
            f"only the best {DEFAULT_TOP:,} pairs above the threshold are given; set top for more"
        )
    if wanted.explain:
        _explain(ranking, method, ranking.pairs, {})
    return ranking


def _explain(ranking: Ranking, method: Method, pairs: Pairs, added: Evidence) -> None:
    ranking.explanations = explain(method, pairs, method.gather(pairs) | added)
    table = (method.learned().correspondences or [])[:SHOWN_CORRESPONDENCES]
    ranking.correspondences = list(zip(table, examples(method, table, pairs, SHOWN_EXAMPLES), strict=True))
