"""From reply messages to results."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from google.protobuf.descriptor import FieldDescriptor
from numpy.typing import NDArray

from wordkin.client.family_results import Condition, FamilyModel, Pattern, PatternExample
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

_DTYPES: dict[int, Any] = {
    FieldDescriptor.TYPE_DOUBLE: np.float64,
    FieldDescriptor.TYPE_FIXED32: np.int64,
    FieldDescriptor.TYPE_SFIXED32: np.int64,
}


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


def model(
    message: pb.Model, told: pb.Info | None = None, labels: Mapping[int, Hashable] | None = None
) -> Model:
    options = values.plain(message.options)
    table = CorrespondenceTable(correspondences(message.correspondences), options.get("method", ""))
    how = info(told or pb.Info(prior=options.get("prior")))
    how["predicted_languages"] = message.predicted_languages[:]
    kind, more = (
        (FamilyModel, _family(message.family, labels or {})) if message.HasField("family") else (Model, {})
    )
    return kind(
        message.name, message.digest, options.get("method", ""), options, table, message.error, **more, **how
    )


def _family(message: pb.Family, labels: Mapping[int, Hashable]) -> dict[str, Any]:
    """The fields of a `FamilyModel`. `labels` are the caller's own for the sets, by their ids."""
    languages = message.languages[:]

    def example(one: pb.PatternExample) -> PatternExample:
        words = {language: one.words[language] for language in sorted(one.words)}
        return PatternExample(labels.get(one.set_id, one.set_id), one.column, words)

    def pattern(one: pb.Pattern) -> Pattern:
        shown = [cell for cell in zip(languages, one.reflexes, one.support, strict=True) if cell[1]]
        return Pattern(
            {language: reflex for language, reflex, _ in shown},
            {language: support for language, _, support in shown},
            one.count,
            list(map(example, one.examples)),
        )

    return {
        "languages": languages,
        "patterns": list(map(pattern, message.patterns)),
        "conditions": [
            Condition(*(getattr(one, name) for name in Condition._fields)) for one in message.conditions
        ],
    }
