"""From request messages to the engine's own types."""

import math
from typing import Any, get_args

import numpy as np

from wordkin.core import limits
from wordkin.core.arrays import Ints, Pairs
from wordkin.core.errors import InvalidInput, check_length, check_limit, quoted
from wordkin.core.methods.base import COGNATE, UNJUDGED, UNRELATED
from wordkin.core.models.settings import Kind, Settings
from wordkin.core.tasks.call import Text, Vocabularies
from wordkin.core.tasks.ranking import Translations, Wanted
from wordkin.v1 import wordkin_pb2 as pb

_LABELS: dict[int, int] = {
    pb.LABEL_UNSPECIFIED: UNJUDGED,
    pb.LABEL_COGNATE: COGNATE,
    pb.LABEL_UNRELATED: UNRELATED,
}
BEAD_COLUMNS = "source_starts", "source_ends", "target_starts", "target_ends"
_NOT_SETTINGS = ("model", "prior", "allow_large_reply")
_GRAPHEME_CHARACTERS = 64


def settings(options: pb.Options) -> Settings:
    given: dict[str, Any] = {}
    for field, value in options.ListFields():
        if field.enum_type:
            if (member := field.enum_type.values_by_number.get(value)) is None:
                raise InvalidInput(field.name, f"{value} is not one of its values")
            word = member.name.partition("_")[2]
            given[field.name] = word if field.name == "ordering" else word.lower()
        elif field.name.endswith("profile"):
            check_limit(field.name, len(value), limits.PROFILE_ROWS, "graphemes")
            check_limit(
                field.name,
                max(len(text) for row in value.items() for text in row),
                _GRAPHEME_CHARACTERS,
                "characters in a cell",
            )
            given[field.name] = tuple(sorted(value.items()))
        elif field.name in ("evidence", "weights"):
            given[field.name] = _by_kind(field.name, value)
        elif field.name not in _NOT_SETTINGS:
            given[field.name] = value
    if both := given.pop("notation", None):
        given = {"source_notation": both, "target_notation": both} | given
    return Settings(**given)


def _by_kind(field: str, value: Any) -> object:
    kinds = get_args(Kind)
    for kind in sorted(set(value) - set(kinds)):
        raise InvalidInput(field, f"{quoted(kind)} is not one of {', '.join(kinds)}")
    if field == "evidence":
        return tuple(kind for kind in kinds if kind in value)
    if not all(math.isfinite(weight) and 1e-3 <= weight <= 1e3 for weight in value.values()):
        raise InvalidInput(field, "each must be from 0.001 to 1,000")
    return dict(sorted(value.items()))


def word(message: pb.Word, field: str) -> Text:
    return Text([message.form], [True] if message.segmented else (), field, [True] if message.spelled else ())


def words(message: pb.Words, field: str) -> Text:
    check_limit(field, len(message.forms), limits.PAIRS, "words")
    return Text(message.forms[:], message.segmented[:], field, message.spelled[:])


def word_list(message: pb.WordList) -> Translations:
    if unknown := [index for index, label in enumerate(message.labels) if label not in _LABELS]:
        raise InvalidInput("labels", "is not one of its values", unknown)
    labels = [_LABELS[label] for label in message.labels]
    return Translations(
        words(message.sources, "sources"), words(message.targets, "targets"), message.meanings[:], labels
    )


def vocabularies(message: pb.Vocabularies) -> Vocabularies:
    return Vocabularies(
        words(message.sources, "sources"),
        words(message.targets, "targets"),
        message.source_glosses[:],
        message.target_glosses[:],
    )


def labelled_vocabularies(message: pb.LabelledVocabularies) -> tuple[Vocabularies, Pairs]:
    cognates = Pairs(np.array(message.source_indices, np.int64), np.array(message.target_indices, np.int64))
    return vocabularies(message.vocabularies), cognates


def wanted(message: pb.Selection) -> Wanted:
    return Wanted(**{field.name: value for field, value in message.ListFields()})


def wanted_beads(request: pb.AlignSentencesRequest) -> Ints | int | None:
    if not request.HasField("beads"):
        return request.band if request.HasField("band") else None
    columns = [np.array(getattr(request.beads, name), np.int64) for name in BEAD_COLUMNS]
    for name, column in zip(BEAD_COLUMNS, columns, strict=True):
        check_length(name, len(column), len(columns[0]))
    return np.array(columns)
