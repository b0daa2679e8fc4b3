"""From reply messages to results."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from google.protobuf.descriptor import FieldDescriptor
from numpy.typing import NDArray

from wordkin.client.results import (
    Correspondence,
    CorrespondenceTable,
    Explanation,
    Link,
    Model,
    Ranking,
    Word,
)
from wordkin.v1 import values
from wordkin.v1 import wordkin_pb2 as pb

_DTYPES: dict[int, Any] = {FieldDescriptor.TYPE_DOUBLE: np.float64, FieldDescriptor.TYPE_FIXED32: np.int64}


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


def columns(replies: Sequence[Any], field: str) -> dict[str, Any]:
    """The columns that some replies carry in a field, joined: numbers as arrays, and the rest as lists."""
    parts = [getattr(reply, field) for reply in replies]
    return {
        one.name: column(parts, one.name, _DTYPES[one.type])
        if one.type in _DTYPES
        else [item for part in parts for item in getattr(part, one.name)]
        for one in parts[0].DESCRIPTOR.fields
    }


def _link(message: pb.Link) -> Link:
    link = Link(message.source, message.target, message.score)
    link.source_span = message.source_start, message.source_end
    link.target_span = message.target_start, message.target_end
    return link


def explanation(message: pb.Explanation) -> Explanation:
    alignment = list(map(_link, message.alignment))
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
    found = columns(replies, "ranking")
    return Ranking(
        sources,
        targets,
        found["source_indices"],
        found["target_indices"],
        found["scores"],
        found["probabilities"] if replies[-1].info.HasField("prior") else None,
        list(map(explanation, found["explanations"])),
        correspondences(replies[-1].correspondences),
        cognate_share,
        **info(replies[-1].info),
    )


def model(message: pb.Model, told: pb.Info | None = None) -> Model:
    options = values.plain(message.options)
    table = CorrespondenceTable(correspondences(message.correspondences), options.get("method", ""))
    how = info(told or pb.Info(prior=options.get("prior")))
    return Model(
        message.name, message.digest, options.get("method", ""), options, table, message.error, **how
    )
