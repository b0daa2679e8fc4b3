"""Scoring pairs, and ranking word lists and vocabularies."""

from collections.abc import Iterable, Iterator
from typing import Unpack

import numpy as np

from wordkin.client import replies, words
from wordkin.client.call import QUICK_TIMEOUT, Call, Progress, Step
from wordkin.client.errors import invalid
from wordkin.client.options import Options, put, put_options
from wordkin.client.results import PairScore, Ranking, ScoredPairs, Word, present
from wordkin.v1 import wordkin_pb2 as pb

BATCH = 1_000_000


def score_pair(source: Word, target: Word, **options: Unpack[Options]) -> Call[PairScore]:
    """Score two words, taken to be translations, and explain the score."""
    request = pb.ScorePairRequest()
    words.put_word(request.source, source, "source")
    words.put_word(request.target, target, "target")
    put_options(request.options, options)

    def finish(parts: list[pb.ScorePairResponse]) -> PairScore:
        reply = parts[0]
        evidence, alignment, _ = replies.explanation(reply.explanation)
        probability = reply.probability if reply.HasField("probability") else None
        return PairScore(
            source, target, reply.score, probability, evidence, alignment, **replies.info(reply.info)
        )

    return Call("ScorePair", [Step(request)], finish, timeout=QUICK_TIMEOUT)


def score_pairs(
    sources: Iterable[Word],
    targets: Iterable[Word],
    *,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[ScoredPairs]:
    """Score each source against the target at the same index. There can be any number of pairs."""
    left, right = words.as_list(sources, "sources"), words.as_list(targets, "targets")
    if len(left) != len(right):
        raise invalid("targets", f"has {len(right):,} entries where {len(left):,} are needed")

    def steps() -> Iterator[Step]:
        for first in range(0, max(len(left), 1), BATCH):
            request = pb.ScorePairsRequest()
            words.put_words(request.sources, left[first : first + BATCH], "sources", first)
            words.put_words(request.targets, right[first : first + BATCH], "targets", first)
            put_options(request.options, options)
            yield Step(request, first, min(1, (first + BATCH) / max(len(left), 1)))

    def finish(parts: list[pb.ScorePairsResponse]) -> ScoredPairs:
        indices, told = np.arange(len(left)), replies.info(*(part.info for part in parts))
        chances = None if told["prior"] is None else replies.column(parts, "probabilities")
        return ScoredPairs(left, right, indices, indices, replies.column(parts, "scores"), chances, **told)

    return Call("ScorePairs", steps(), finish, progress)


def put_word_list(
    message: pb.WordList,
    sources: Iterable[Word],
    targets: Iterable[Word],
    meanings: Iterable[str] | None,
    labels: Iterable[bool | None] | None,
) -> tuple[list[Word], list[Word]]:
    message.meanings.extend(words.texts(meanings, "meanings"))
    message.labels.extend(words.labels(labels))
    return _put_sides(message, sources, targets)


def put_vocabularies(
    message: pb.Vocabularies,
    sources: Iterable[Word],
    targets: Iterable[Word],
    source_glosses: Iterable[str] | None,
    target_glosses: Iterable[str] | None,
) -> tuple[list[Word], list[Word]]:
    message.source_glosses.extend(words.texts(source_glosses, "source_glosses"))
    message.target_glosses.extend(words.texts(target_glosses, "target_glosses"))
    return _put_sides(message, sources, targets)


def _put_sides(
    message: pb.WordList | pb.Vocabularies, sources: Iterable[Word], targets: Iterable[Word]
) -> tuple[list[Word], list[Word]]:
    left, right = words.as_list(sources, "sources"), words.as_list(targets, "targets")
    words.put_words(message.sources, left, "sources")
    words.put_words(message.targets, right, "targets")
    return left, right


def put_selection(message: pb.Selection, **wanted: float | None) -> None:
    given = present(**wanted)
    for first, second in (("top", "per_source"), ("min_score", "min_probability")):
        if first in given and second in given:
            raise invalid(second, f"cannot be given together with {first}")
    for name, value in given.items():
        put(message, name, value)


def rank_word_list(
    sources: Iterable[Word],
    targets: Iterable[Word],
    meanings: Iterable[str] | None = None,
    *,
    labels: Iterable[bool | None] | None = None,
    top: int | None = None,
    min_score: float | None = None,
    min_probability: float | None = None,
    explain: bool = False,
    **options: Unpack[Options],
) -> Call[Ranking]:
    """Learn from pairs of translations and rank them, best first. `labels` are taken as given."""
    request = pb.RankWordListRequest()
    left, right = put_word_list(request.word_list, sources, targets, meanings, labels)
    put_selection(
        request.selection, top=top, min_score=min_score, min_probability=min_probability, explain=explain
    )
    put_options(request.options, options)

    def finish(parts: list[pb.RankWordListResponse]) -> Ranking:
        return replies.ranking(
            left, right, parts, parts[0].cognate_share if parts[0].HasField("cognate_share") else None
        )

    return Call("RankWordList", [Step(request)], finish)


def rank_vocabulary(
    sources: Iterable[Word],
    targets: Iterable[Word],
    source_glosses: Iterable[str] | None = None,
    target_glosses: Iterable[str] | None = None,
    *,
    top: int | None = None,
    per_source: int | None = None,
    min_score: float | None = None,
    min_probability: float | None = None,
    explain: bool = False,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[Ranking]:
    """Rank all pairs of two vocabularies: the `top` overall (1,000 by default), or the best `per_source`."""
    request = pb.RankVocabularyRequest()
    left, right = put_vocabularies(request.vocabularies, sources, targets, source_glosses, target_glosses)
    put_selection(
        request.selection,
        top=top,
        per_source=per_source,
        min_score=min_score,
        min_probability=min_probability,
        explain=explain,
    )
    put_options(request.options, options)
    return Call(
        "RankVocabulary", [Step(request)], lambda parts: replies.ranking(left, right, parts), progress
    )
