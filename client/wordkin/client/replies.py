"""From reply messages to results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordkin.client.results import Correspondence, Explanation, Link, Model, Ranking, Word
from wordkin.v1 import wordkin_pb2 as pb


def info(*parts: pb.Info) -> dict[str, Any]:
    """The fields of a `Result`, from the info of each part of a call."""
    first = parts[0]
    unknown = [Counter(part.unknown_symbols) for part in parts if part.unknown_symbols]
    return {
        "signature": first.signature,
        "prior": first.prior if first.HasField("prior") else None,
        "warnings": first.warnings[:],
        "unknown_symbols": dict(sum(unknown, Counter()).most_common()) if unknown else {},
    }


def column(parts: Iterable[Any], name: str, dtype: type[np.generic] = np.float64) -> NDArray[Any]:
    return np.concatenate([np.empty(0, dtype), *(np.asarray(getattr(part, name), dtype) for part in parts)])


def probabilities(parts: Iterable[Any], told: pb.Info) -> NDArray[np.float64] | None:
    return column(parts, "probabilities") if told.HasField("prior") else None


def explanation(message: pb.Explanation) -> Explanation:
    alignment = [Link(link.source, link.target, link.score) for link in message.alignment]
    return Explanation({part.kind: part.score for part in message.evidence}, alignment, message.relation)


def correspondences(rules: Iterable[pb.Correspondence]) -> list[Correspondence]:
    return [
        Correspondence(
            rule.source,
            rule.target,
            rule.links,
            rule.strength,
            [(pair.source, pair.target) for pair in rule.examples],
        )
        for rule in rules
    ]


def ranking(
    sources: Sequence[Word],
    targets: Sequence[Word],
    replies: Sequence[Any],
    cognate_share: float | None = None,
) -> Ranking:
    parts = [reply.ranking for reply in replies]
    return Ranking(
        sources,
        targets,
        column(parts, "source_indices", np.int64),
        column(parts, "target_indices", np.int64),
        column(parts, "scores"),
        probabilities(parts, replies[-1].info),
        [explanation(message) for part in parts for message in part.explanations],
        correspondences(replies[-1].correspondences),
        cognate_share,
        **info(replies[-1].info),
    )


def model(message: pb.Model, told: pb.Info | None = None) -> Model:
    options: dict[str, Any] = {}
    for field, value in message.options.ListFields():
        if field.enum_type:
            word = field.enum_type.values_by_number[value].name.partition("_")[2]
            options[field.name] = word if field.name == "ordering" else word.lower()
        else:
            options[field.name] = (
                dict(value) if field.message_type else list(value) if field.name == "evidence" else value
            )
    table = correspondences(message.correspondences)
    how = info(told or pb.Info(prior=options.get("prior")))
    return Model(
        message.name, message.digest, options.get("method", ""), options, table, message.error, **how
    )
