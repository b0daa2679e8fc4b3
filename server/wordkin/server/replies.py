"""From the engine's results to reply messages."""

from collections.abc import Iterable
from itertools import zip_longest

from msgspec import to_builtins

from wordkin.core.errors import MAX_QUOTED, LimitExceeded
from wordkin.core.methods.correspondence import Correspondence
from wordkin.core.methods.family.model import FamilyModel
from wordkin.core.methods.model import Examples
from wordkin.core.methods.settings import OPTIONS
from wordkin.core.ranking.explanation import Explanation
from wordkin.core.ranking.inputs import Translations
from wordkin.core.ranking.selection import Ranking, Selection
from wordkin.core.recipe import Info
from wordkin.core.store.model_file import Sealed
from wordkin.core.store.vocabulary_file import Head, SavedVocabulary
from wordkin.core.work import Work
from wordkin.v1 import values
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import Column, fill

DEFAULT_RECEIVE_LIMIT = 4 << 20  # of every gRPC client
MAX_UNKNOWN_SYMBOLS = 100
SCORED_PAIR_BYTES, RANKED_PAIR_BYTES = 16, 24
_EVIDENCE_BYTES, _LINK_BYTES = 80, 28  # of an explanation; and for each character of the two words
_INFO_BYTES = 50_000
_MODEL_REPLY_BYTES = 16  # of memory, for each byte of a file
_MATCH_BYTES = 8  # the same, for each character of a stored word or gloss
_ROW_BYTES, _ROWS_AT_ONCE = 64, 256  # of memory, for an alignment; and between two reservations
_LONG_STRIDE = 16  # explanations between two checks, as one may have 512 links


def check_size(size: int, allowed: bool) -> None:
    if size + _INFO_BYTES > DEFAULT_RECEIVE_LIMIT and not allowed:
        advice = "ask for less, or raise the client's receive limit and set allow_large_reply"
        raise LimitExceeded(
            "allow_large_reply", f"a reply of about {size:,} bytes is over the limit of 4 MiB; {advice}"
        )


def size_of_ranking(data: Translations, selection: Selection) -> int:
    """About how large the ranking of a word list will be."""
    count, pair_bytes = len(data.sources.forms), RANKED_PAIR_BYTES
    if selection.explain:
        characters = sum(map(len, data.sources.forms)) + sum(map(len, data.targets.forms))
        pair_bytes += _EVIDENCE_BYTES + _LINK_BYTES * characters // max(count, 1)
    return pair_bytes * min(count, selection.top or count)


def info_of(info: Info) -> pb.Info:
    message = pb.Info(signature=info.signature, prior=info.prior, warnings=info.warnings)
    if info.unknown:
        commonest = info.unknown.most_common(MAX_UNKNOWN_SYMBOLS)
        message.unknown_symbols.update({text[:MAX_QUOTED]: count for text, count in commonest})
    return message


def explanation_of(explanation: Explanation) -> pb.Explanation:
    message = pb.Explanation(relation=explanation.relation)
    for kind, score in explanation.evidence.items():
        message.evidence.add(kind=kind, score=score)
    for (source, source_start, source_end), (
        target,
        target_start,
        target_end,
    ), score in explanation.alignment:
        message.alignment.add(
            source=source,
            target=target,
            score=score,
            source_start=source_start,
            source_end=source_end,
            target_start=target_start,
            target_end=target_end,
        )
    return message


def columns_of(ranking: Ranking, work: Work) -> dict[str, Column | None]:
    """The fields of a `pb.Ranking`."""
    return {
        "source_indices": ranking.pairs.sources,
        "target_indices": ranking.pairs.targets,
        "scores": ranking.scores,
        "probabilities": ranking.probabilities,
        "explanations": list(map(explanation_of, work.each(ranking.explanations, _LONG_STRIDE))) or None,
    }


def put_ranking(message: pb.Ranking, ranking: Ranking, work: Work) -> None:
    fill(message, **columns_of(ranking._replace(explanations=()), work))
    message.explanations.extend(map(explanation_of, work.each(ranking.explanations, _LONG_STRIDE)))


def matches(ranking: Ranking, vocabulary: SavedVocabulary, work: Work) -> pb.LookUpResponse:
    rows = ranking.pairs.targets.tolist()
    words = vocabulary.words.take(rows, work)
    glosses = [vocabulary.glosses[row] for row in work.each(rows)] if vocabulary.glosses else []
    work.reserve("the reply", _MATCH_BYTES * (sum(map(len, words.forms)) + sum(map(len, glosses))))
    reply = pb.LookUpResponse(info=info_of(ranking.info))
    put_ranking(reply.ranking, ranking, work)
    reply.target_glosses.extend(work.each(glosses))
    reply.targets.forms.extend(work.each(words.forms))
    fill(reply.targets, segmented=words.segmented, spelled=words.spelled)
    return reply


def vocabulary(name: str, head: Head) -> pb.StoredVocabulary:
    message = pb.StoredVocabulary(
        name=name, digest=head.digest, size=head.summary.size, glossed=head.summary.glossed
    )
    if head.summary.notation:
        values.put(message, "notation", head.summary.notation)
    return message


def correspondences(
    table: Iterable[tuple[Correspondence, Examples | None]], work: Work
) -> list[pb.Correspondence]:
    return [
        pb.Correspondence(
            source=rule.source,
            target=rule.target,
            links=rule.links,
            strength=rule.strength,
            examples=[
                pb.Example(source=source, target=target) for source, target in work.each(examples or [])
            ],
        )
        for rule, examples in table
    ]


def first_that_fit(messages: list[pb.Correspondence], size: int) -> list[pb.Correspondence]:
    for count, message in enumerate(messages):
        if (size := size - message.ByteSize()) < 0:
            return messages[:count]
    return messages


def put_family(message: pb.Family, family: FamilyModel, work: Work) -> None:
    message.languages.extend(family.languages)
    for pattern in work.each(family.patterns, _LONG_STRIDE):
        message.patterns.add(**to_builtins(pattern))
    for condition in work.each(family.conditions):
        message.conditions.add(**to_builtins(condition))


def alignment_rows(rows: Iterable[list[str]], work: Work) -> dict[str, list[str]]:
    """The fields of a `pb.Alignments`."""
    texts, size = [], 0
    for row in rows:
        texts.append(" ".join(row))
        size += len(texts[-1])
        if len(texts) % _ROWS_AT_ONCE == 0:
            work.reserve("the reply", _MATCH_BYTES * size + _ROW_BYTES * len(texts))
    return {"rows": texts}


def model(sealed: Sealed, name: str, work: Work, brief: bool = False) -> pb.Model:
    """A `brief` one lacks its profiles, its correspondences and all of its family."""
    message = pb.Model(name=name, digest=sealed.digest)
    if not brief:
        work.reserve("the reply", _MODEL_REPLY_BYTES * len(sealed.content))
        table = zip_longest(sealed.model.correspondences or (), sealed.model.examples or ())
        message.correspondences.extend(work.each(correspondences(table, work)))
    if sealed.model.predictor:
        message.predicted_languages.extend(language.name for language in sealed.model.predictor.languages)
    if sealed.model.family:
        message.family.SetInParent()
        if not brief:
            put_family(message.family, sealed.model.family, work)
    values.put(message.options, "prior", sealed.model.prior)
    for option, value in sealed.model.settings.given().items():
        if not OPTIONS[option].is_table:
            values.put(message.options, option, value)
        elif not brief:
            values.put(message.options, option, dict(value))  # type: ignore[call-overload]
    return message
