"""Predicting words."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from itertools import islice, repeat
from typing import Any

from wordkin.client import replies, words
from wordkin.client.call import Call, Progress, Step
from wordkin.client.errors import InvalidInput, invalid
from wordkin.client.options import put, put_options
from wordkin.client.prediction_results import Candidate, Predictions, Reason
from wordkin.client.results import Model, StoredVocabulary, Word
from wordkin.v1 import wordkin_pb2 as pb

Case = Mapping[str, Word | None] | Word  # its words by their languages; for a model of two, just the word
CANDIDATES_AT_ONCE = 5000


def _given(case: Any) -> list[tuple[str, Any]]:
    """The words of a case with their languages. A missing or blank one is no word."""
    if not hasattr(case, "items"):
        return [("", case)]
    return [(str(language), word) for language, word in case.items() if not _is_blank(word)]


def _is_blank(word: Any) -> bool:
    if isinstance(word, str):
        return not word.strip()
    return len(word) == 0 if isinstance(word, Sized) else words.is_missing(word)


def _put_cases(request: pb.PredictWordsRequest, cases: list[Any], first: int) -> None:
    rows = [(at, language, word) for at, case in enumerate(cases) for language, word in _given(case)]
    if empty := sorted(set(range(len(cases))) - {at for at, _, _ in rows}):
        raise invalid("cases", "has no word", (first + at for at in empty))
    try:
        words.put_words(request.words, [word for _, _, word in rows], "cases")
    except InvalidInput as error:
        places = (first + rows[one.index or 0][0] for one in error.violations)
        raise invalid("cases", error.violations[0].reason, places) from None
    request.languages.extend(words.texts([language for _, language, _ in rows], "cases"))
    request.case_indices.extend(at for at, _, _ in rows)


def _candidates(reply: pb.PredictWordsResponse, count: int) -> list[list[Candidate]]:
    found: list[list[Candidate]] = [[] for _ in range(count)]
    segments = iter(reply.segments)
    reasons = (
        Reason(one.sound, dict(sorted(one.pattern.items())), one.count, one.cases) for one in reply.reasons
    )
    indices: Iterable[int | None] = reply.vocabulary_indices or repeat(None)
    columns = reply.case_indices, reply.words, reply.segment_counts, reply.probabilities, reply.reason_counts
    for (case, word, size, chance, places), index in zip(zip(*columns, strict=True), indices, strict=False):
        found[case].append(
            Candidate(word, list(islice(segments, size)), chance, list(islice(reasons, places)), index)
        )
    return found


def predict_words(
    cases: Iterable[Case],
    language: str | Iterable[str],
    *,
    model: str | Model,
    top: int = 1,
    explain: bool = False,
    vocabulary: str | StoredVocabulary | None = None,
    progress: Progress | None = None,
) -> Call[Predictions]:
    """For each case, the likeliest words in `language`, which may also be a list with one for each case.

    A case has its words by their languages, as a row of a data frame does. With a stored `vocabulary`, only
    its words are proposed. A case's result does not depend on the others.
    """
    rows = words.as_list(cases.to_dict("records") if hasattr(cases, "iterrows") else cases, "cases")  # type: ignore[attr-defined]
    if isinstance(cases, Mapping):
        raise invalid("cases", "must be a list of cases, even for one")
    wanted = words.texts([language] * len(rows) if isinstance(language, str) else language, "language")
    if len(wanted) != len(rows):
        raise invalid("language", f"has {len(wanted):,} entries where {len(rows):,} are needed")
    header = pb.PredictWordsRequest()
    put(header, "top", top)
    put(header, "explain", explain)
    put(header, "vocabulary", vocabulary.name if isinstance(vocabulary, StoredVocabulary) else vocabulary)
    put_options(header.options, {"model": model})
    size = max(CANDIDATES_AT_ONCE // max(header.top, 1), 1)
    firsts = range(0, max(len(rows), 1), size)

    def steps() -> Iterator[Step]:
        for first in firsts:
            (request := pb.PredictWordsRequest()).CopyFrom(header)
            _put_cases(request, rows[first : first + size], first)
            request.wanted_languages.extend(wanted[first : first + size])
            yield Step(request, first, min(1, (first + size) / max(len(rows), 1)))

    def finish(parts: list[pb.PredictWordsResponse]) -> Predictions:
        counts = (min(size, len(rows) - first) for first in firsts)
        told = replies.info(*(part.info for part in parts))
        told["warnings"] = list(dict.fromkeys(warning for part in parts for warning in part.info.warnings))
        return Predictions([own for some in map(_candidates, parts, counts) for own in some], **told)

    return Call("PredictWords", steps(), finish, progress)
