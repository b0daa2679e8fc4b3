"""From the engine's results to reply messages."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from wordkin.core.errors import MAX_QUOTED, LimitExceeded
from wordkin.core.evidence.correspondences import Correspondence
from wordkin.core.models.file import Sealed
from wordkin.core.tasks.call import Info
from wordkin.core.tasks.explanation import Explanation
from wordkin.core.tasks.ranking import Ranking
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import fill

DEFAULT_RECEIVE_LIMIT = 4 << 20  # of every gRPC client
STREAMED_BYTES = 900_000
RANKED_PAIR_BYTES = 24
MAX_UNKNOWN_SYMBOLS = 100
_INFO_BYTES = 50_000


def check_size(size: int, allowed: bool) -> None:
    if size + _INFO_BYTES > DEFAULT_RECEIVE_LIMIT and not allowed:
        advice = "ask for less, or raise the client's receive limit and set allow_large_reply"
        raise LimitExceeded(
            "allow_large_reply", f"a reply of about {size:,} bytes is over the limit of 4 MiB; {advice}"
        )


def put_info(message: pb.Info, info: Info) -> None:
    message.signature = info.signature
    if info.prior is not None:
        message.prior = info.prior
    if info.warnings:
        message.warnings.extend(info.warnings)
    if info.unknown:
        message.unknown_symbols.update(
            {text[:MAX_QUOTED]: count for text, count in info.unknown.most_common(MAX_UNKNOWN_SYMBOLS)}
        )


def put_explanation(message: pb.Explanation, explanation: Explanation) -> None:
    for kind, score in explanation.evidence.items():
        message.evidence.add(kind=kind, score=score)
    for source, target, score in explanation.alignment:
        message.alignment.add(source=source, target=target, score=score)
    message.relation = explanation.relation


def put_ranking(message: pb.Ranking, ranking: Ranking, rows: slice = slice(None)) -> None:
    sources, targets = ranking.pairs.take(rows)
    chances = None if ranking.probabilities is None else ranking.probabilities[rows]
    fill(
        message,
        source_indices=sources,
        target_indices=targets,
        scores=ranking.scores[rows],
        probabilities=chances,
    )
    for explanation in ranking.explanations[rows]:
        put_explanation(message.explanations.add(), explanation)


def streamed(ranking: Ranking) -> Iterator[pb.RankVocabularyResponse]:
    # An explanation of two words of the greatest length takes under 20 kB.
    step = STREAMED_BYTES // (20_000 if ranking.explanations else RANKED_PAIR_BYTES)
    for start in range(0, ranking.pairs.size, step):
        put_ranking((part := pb.RankVocabularyResponse()).ranking, ranking, slice(start, start + step))
        yield part
    last = pb.RankVocabularyResponse(correspondences=correspondences(ranking.correspondences))
    while last.ByteSize() > STREAMED_BYTES:
        del last.correspondences[-1]
    put_info(last.info, ranking.info)
    yield last


def correspondences(
    table: Iterable[tuple[Correspondence, list[tuple[str, str]] | None]],
) -> list[pb.Correspondence]:
    return [
        pb.Correspondence(
            source=rule.source,
            target=rule.target,
            links=rule.links,
            strength=rule.strength,
            examples=[pb.Example(source=source, target=target) for source, target in examples or ()],
        )
        for rule, examples in table
    ]


def model(sealed: Sealed, name: str, brief: bool = False) -> pb.Model:
    options: dict[str, Any] = {"prior": sealed.model.prior}
    for field, value in sealed.model.settings.given().items():
        if enum := pb.Options.DESCRIPTOR.fields_by_name[field].enum_type:
            options[field] = f"{enum.name}_{value}".upper()
        elif not field.endswith("profile"):
            options[field] = value
        elif not brief:
            options[field] = dict(value)  # type: ignore[call-overload]
    table = [] if brief else zip_longest(sealed.model.correspondences or (), sealed.model.examples or ())
    return pb.Model(
        name=name, digest=sealed.digest, options=pb.Options(**options), correspondences=correspondences(table)
    )
