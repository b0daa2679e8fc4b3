"""From request messages to the engine's own types."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from wordkin.core.arrays import Ints, Pairs
from wordkin.core.bitext.alignment.beads import Beads
from wordkin.core.errors import InvalidInput, check_length, check_limit
from wordkin.core.family.lists import FamilyList, SetList
from wordkin.core.methods.correspondence import Correspondence
from wordkin.core.methods.settings import OPTIONS, Reading, Settings
from wordkin.core.ranking.explanation import Illustrated
from wordkin.core.ranking.inputs import COGNATE, UNJUDGED, UNRELATED, GlossedWords, Translations, Vocabularies
from wordkin.core.ranking.selection import Selection
from wordkin.core.ranking.training import LabelledVocabularies
from wordkin.core.words.text import Text
from wordkin.core.work import Work, slices
from wordkin.v1 import limits, values
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import BEAD_COLUMNS

Item = TypeVar("Item")

_ITEMS_AT_ONCE = 1 << 10
_LABELS: dict[int, int] = {
    pb.LABEL_UNSPECIFIED: UNJUDGED,
    pb.LABEL_COGNATE: COGNATE,
    pb.LABEL_UNRELATED: UNRELATED,
}


def column(field: str, values: Sequence[Item], most: int, unit: str, work: Work) -> list[Item]:
    """A repeated field as a list. Every column of a request comes through here, with its limit."""
    check_limit(field, len(values), most, unit)
    items: list[Item] = []
    for run in slices(len(values), _ITEMS_AT_ONCE):
        work.check()
        items += values[run]
    return items


def numbers(field: str, values: Sequence[int], most: int, unit: str, work: Work) -> Ints:
    check_limit(field, len(values), most, unit)
    work.reserve(field, np.int64().nbytes * len(values))
    return np.fromiter(work.each(values), np.int64, len(values))


def settings(options: pb.Options) -> Settings:
    for field, value in options.ListFields():
        if not isinstance(value, str | int | float):
            check_limit(field.name, len(value), limits.PROFILE_ROWS, "entries")
    try:
        given = values.plain(options)
    except values.NotAChoice as error:
        raise InvalidInput(error.field, str(error)) from None
    if both := given.get("notation"):
        given = {"source_notation": both, "target_notation": both} | given
    return Settings.checked({name: value for name, value in given.items() if name in OPTIONS})


def word(message: pb.Word, field: str) -> Text:
    return Text([message.form], [True] if message.segmented else (), field, [True] if message.spelled else ())


def words(message: pb.Words, field: str, work: Work) -> Text:
    return Text(
        column(field, message.forms, limits.PAIRS, "words", work),
        column(f"{field}.segmented", message.segmented, limits.PAIRS, "entries", work),
        field,
        column(f"{field}.spelled", message.spelled, limits.PAIRS, "entries", work),
    )


def word_list(message: pb.WordList, work: Work) -> Translations:
    sources, targets = words(message.sources, "sources", work), words(message.targets, "targets", work)
    given = column("labels", message.labels, limits.PAIRS, "entries", work)
    if unknown := [index for index, label in enumerate(work.each(given)) if label not in _LABELS]:
        raise InvalidInput("labels", "is not one of its values", unknown)
    meanings = column("meanings", message.meanings, limits.PAIRS, "entries", work)
    return Translations(sources, targets, meanings, [_LABELS[label] for label in work.each(given)])


def vocabularies(message: pb.Vocabularies, work: Work) -> Vocabularies:
    return Vocabularies(
        words(message.sources, "sources", work),
        words(message.targets, "targets", work),
        column("source_glosses", message.source_glosses, limits.PAIRS, "entries", work),
        column("target_glosses", message.target_glosses, limits.PAIRS, "entries", work),
    )


def entries(message: pb.SaveVocabularyRequest | pb.LookUpRequest, work: Work) -> GlossedWords:
    return GlossedWords(
        words(message.words, "words", work), column("glosses", message.glosses, limits.PAIRS, "entries", work)
    )


def labelled_vocabularies(message: pb.LabelledVocabularies, work: Work) -> LabelledVocabularies:
    cognates = Pairs(
        numbers("source_indices", message.source_indices, limits.RESULTS, "pairs", work),
        numbers("target_indices", message.target_indices, limits.RESULTS, "pairs", work),
    )
    return LabelledVocabularies(vocabularies(message.vocabularies, work), cognates)


def lines(
    message: pb.AlignSentencesRequest | pb.ExtractLexiconRequest | pb.ScoreSentencesRequest,
    most: int,
    work: Work,
) -> tuple[list[str], list[str]]:
    return (
        column("source_lines", message.source_lines, most, "lines", work),
        column("target_lines", message.target_lines, most, "lines", work),
    )


def family_list(
    message: pb.FindCognateSetsRequest | pb.FindLoansRequest | pb.RelateLanguagesRequest, work: Work
) -> FamilyList:
    return FamilyList(
        words(message.words, "words", work),
        column("languages", message.languages, limits.PAIRS, "entries", work),
        column("meanings", message.meanings, limits.PAIRS, "entries", work),
        column("loans", getattr(message, "loans", ()), limits.PAIRS, "entries", work),
        _readings(message.profiles, work),
    )


def set_list(message: pb.SetList, work: Work) -> SetList:
    return SetList(
        words(message.words, "words", work),
        column("languages", message.languages, limits.PAIRS, "entries", work),
        numbers("set_ids", message.set_ids, limits.PAIRS, "entries", work),
        column("loans", message.loans, limits.PAIRS, "entries", work),
        _readings(message.profiles, work),
    )


def alignments(message: pb.FindCognateSetsRequest | pb.SetList, work: Work) -> list[str]:
    return column("alignments", message.alignments, limits.PAIRS, "entries", work)


def _readings(profiles: Sequence[pb.LanguageProfile], work: Work) -> dict[str, Reading]:
    readings = {}
    for at, one in enumerate(work.each(column("profiles", profiles, limits.LANGUAGES, "languages", work), 1)):
        if one.language in readings:
            raise InvalidInput("profiles", "names a language that has one already", [at])
        check_limit("profiles", len(one.profile), limits.PROFILE_ROWS, "graphemes")
        readings[one.language] = Reading(profile=tuple(one.profile.items()))
    return readings


def selection(message: pb.Selection) -> Selection:
    return Selection(**values.plain(message))


def table(message: pb.CorrespondenceTable, work: Work) -> list[Illustrated]:
    """The rows, whose keys are still to be found."""
    return [
        Illustrated(
            Correspondence(row.source, row.target, "", "", row.links, row.strength),
            [(example.source, example.target) for example in work.each(row.examples)],
        )
        for row in work.each(
            column("correspondences", message.correspondences, limits.CORRESPONDENCES, "rows", work)
        )
    ]


def wanted_beads(request: pb.AlignSentencesRequest, work: Work) -> Beads | int | None:
    if not request.HasField("beads"):
        return request.band if request.HasField("band") else None
    columns = [
        numbers("beads", getattr(request.beads, name), limits.RESULTS, "beads", work) for name in BEAD_COLUMNS
    ]
    for name, own in zip(BEAD_COLUMNS, columns, strict=True):
        check_length(name, len(own), len(columns[0]))
    return Beads(np.array(columns))
