"""From request messages to the engine's own types."""

import numpy as np

from wordkin.core.arrays import Pairs
from wordkin.core.bitext.beads import Beads
from wordkin.core.errors import InvalidInput, check_length, check_limit
from wordkin.core.methods.correspondence import Correspondence
from wordkin.core.methods.settings import OPTIONS, Settings
from wordkin.core.ranking.explanation import Illustrated
from wordkin.core.ranking.inputs import COGNATE, UNJUDGED, UNRELATED, Translations, Vocabularies
from wordkin.core.ranking.selection import Selection
from wordkin.core.ranking.training import LabelledVocabularies
from wordkin.core.words.text import Text
from wordkin.v1 import limits, values
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import BEAD_COLUMNS

_LABELS: dict[int, int] = {
    pb.LABEL_UNSPECIFIED: UNJUDGED,
    pb.LABEL_COGNATE: COGNATE,
    pb.LABEL_UNRELATED: UNRELATED,
}


def settings(options: pb.Options) -> Settings:
    try:
        given = values.plain(options)
    except values.NotAChoice as error:
        raise InvalidInput(error.field, str(error)) from None
    if both := given.get("notation"):
        given = {"source_notation": both, "target_notation": both} | given
    return Settings.checked({name: value for name, value in given.items() if name in OPTIONS})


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


def labelled_vocabularies(message: pb.LabelledVocabularies) -> LabelledVocabularies:
    cognates = Pairs(np.array(message.source_indices, np.int64), np.array(message.target_indices, np.int64))
    return LabelledVocabularies(vocabularies(message.vocabularies), cognates)


def selection(message: pb.Selection) -> Selection:
    return Selection(**values.plain(message))


def table(message: pb.CorrespondenceTable) -> list[Illustrated]:
    """The rows, whose keys are still to be found."""
    return [
        Illustrated(
            Correspondence(row.source, row.target, "", "", row.links, row.strength),
            [(example.source, example.target) for example in row.examples],
        )
        for row in message.correspondences
    ]


def wanted_beads(request: pb.AlignSentencesRequest) -> Beads | int | None:
    if not request.HasField("beads"):
        return request.band if request.HasField("band") else None
    columns = [np.array(getattr(request.beads, name), np.int64) for name in BEAD_COLUMNS]
    for name, column in zip(BEAD_COLUMNS, columns, strict=True):
        check_length(name, len(column), len(columns[0]))
    return Beads(np.array(columns))
