"""Many languages at once: cognate sets, their alignments and patterns, loans and relatedness."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, Unpack, cast

from numpy.typing import NDArray

from wordkin.client import replies
from wordkin.client.call import Call, Progress, Step
from wordkin.client.errors import invalid
from wordkin.client.family_results import (
    AlignedSets,
    Break,
    CognateSets,
    FamilyModel,
    Loans,
    Neighbours,
    Relations,
)
from wordkin.client.options import Options, Profile, plain_option, put, put_options
from wordkin.client.results import Word
from wordkin.client.words import as_list, is_missing, put_words, texts
from wordkin.v1 import wordkin_pb2 as pb

Profiles = Mapping[str, Profile]  # by language
Marks = Iterable[bool | None]
Alignment = str | Sequence[str] | None  # segments and gaps: as a list, or with spaces between them

_NO_SET = 0
_LARGEST_ID = 2**31


def find_cognate_sets(
    words: Iterable[Word],
    languages: Iterable[str],
    meanings: Iterable[str],
    *,
    known_sets: Iterable[int | None] | None = None,
    partial: bool = False,
    known_morphemes: Iterable[Sequence[int | None] | None] | None = None,
    align: bool = False,
    alignments: Iterable[Alignment] | None = None,
    loans: Marks | None = None,
    without_loans: bool = False,
    profiles: Profiles | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[CognateSets]:
    """Put words into cognate sets; with `partial`, each morpheme between their `+`. `align` aligns the sets.

    Positive numbers in `known_sets` and `known_morphemes` are kept, and so are `alignments`. With
    `without_loans`, the words that `loans` marks are compared with nothing.
    """
    request = pb.FindCognateSetsRequest(
        partial=bool(partial), align=bool(align), without_loans=bool(without_loans)
    )
    listed, names, senses = _put_list(request, words, languages, meanings, profiles, options)
    _put_loans(request, loans)
    _put_alignments(request, alignments)
    if known_sets is not None:
        put(request, "known_sets", _ids(as_list(known_sets, "known_sets")))
    if known_morphemes is not None:
        by_word = as_list(known_morphemes, "known_morphemes")
        by_word = [[] if is_missing(own) else as_list(own, "known_morphemes") for own in by_word]
        put(request, "known_morphemes", _ids(chain.from_iterable(by_word)))
        request.known_morpheme_counts.extend(map(len, by_word))

    def finish(parts: list[pb.FindCognateSetsResponse]) -> CognateSets:
        sets, morphemes = replies.columns(parts, "sets"), replies.columns(parts, "morphemes")
        counts = sets.pop("morpheme_counts").tolist()
        return CognateSets(
            listed,
            names,
            senses,
            **sets,
            fellows=Neighbours(**replies.columns(parts, "fellows")),
            outsiders=Neighbours(**replies.columns(parts, "outsiders")),
            morpheme_ids=_by_word(morphemes["set_ids"], counts) if partial else None,
            morpheme_confidences=_by_word(morphemes["confidences"], counts) if partial else None,
            alignments=_alignments(parts) if align else None,
            **replies.info(parts[-1].info),
        )

    return Call("FindCognateSets", [Step(request)], finish, progress)


def align_sets(
    words: Iterable[Word],
    languages: Iterable[str],
    set_ids: Iterable[Hashable],
    *,
    alignments: Iterable[Alignment] | None = None,
    loans: Marks | None = None,
    profiles: Profiles | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[AlignedSets]:
    """Align the words of each set. Any label names a set, but None, "" and 0 leave a word alone.

    The given `alignments` are kept. With a family's `model` nothing is learned from the sets.
    """
    request = pb.AlignSetsRequest()
    given = _put_sets(request.sets, words, languages, set_ids, alignments, loans, profiles)
    put_options(request.options, options)

    def finish(parts: list[pb.AlignSetsResponse]) -> AlignedSets:
        return AlignedSets(*given, _alignments(parts), **replies.info(parts[-1].info))

    return Call("AlignSets", [Step(request)], finish, progress)


def induce_from_sets(
    words: Iterable[Word],
    languages: Iterable[str],
    set_ids: Iterable[Hashable],
    *,
    alignments: Iterable[Alignment] | None = None,
    loans: Marks | None = None,
    profiles: Profiles | None = None,
    save_as: str | None = None,
    examples: int = 0,
    predict: bool = True,
    **options: Unpack[Options],
) -> Call[FamilyModel]:
    """Learn a family's patterns from sets as in `align_sets`, without the words that `loans` marks.

    The result has up to three examples for each pattern, and the stored model keeps `examples` of them.
    Without `predict` it is learned far sooner and reveals less, but cannot serve `predict_words`.
    """
    request = pb.InduceCorrespondencesRequest()
    listed, names, labels = _put_sets(request.sets, words, languages, set_ids, alignments, loans, profiles)
    put(request, "save_as", save_as)
    put(request, "examples", examples)
    put(request, "predict", predict)
    put_options(request.options, options)

    def finish(parts: list[pb.InduceCorrespondencesResponse]) -> FamilyModel:
        reply, labelled = parts[0], dict(zip(request.sets.set_ids, labels, strict=True))
        odd = reply.breaks
        rows = zip(odd.word_indices, odd.columns, odd.pattern_indices, odd.found, odd.expected, strict=True)
        return replace(
            cast(FamilyModel, replies.model(reply.model, reply.info, labelled)),
            breaks=[Break(at, listed[at], names[at], labels[at], *rest) for at, *rest in rows],  # type: ignore[arg-type]
            alignments=_alignments(parts),
        )

    return Call("InduceCorrespondences", [Step(request)], finish)


def find_loans(
    words: Iterable[Word],
    languages: Iterable[str],
    meanings: Iterable[str],
    donors: str | Iterable[str],
    *,
    profiles: Profiles | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[Loans]:
    """Tell how likely each word is to be a loan from one of the `donors`, and from which of their words."""
    request = pb.FindLoansRequest(donors=texts([donors] if isinstance(donors, str) else donors, "donors"))
    listed, names, senses = _put_list(request, words, languages, meanings, profiles, options)

    def finish(parts: list[pb.FindLoansResponse]) -> Loans:
        return Loans(listed, names, senses, **replies.columns(parts, "loans"), **replies.info(parts[-1].info))

    return Call("FindLoans", [Step(request)], finish, progress)


def relate_languages(
    words: Iterable[Word],
    languages: Iterable[str],
    meanings: Iterable[str],
    *,
    loans: Marks | None = None,
    profiles: Profiles | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[Relations]:
    """Give each two languages a distance and a p-value, and all a tree. Marked `loans` are left out."""
    request = pb.RelateLanguagesRequest()
    names = list(dict.fromkeys(_put_list(request, words, languages, meanings, profiles, options)[1]))
    _put_loans(request, loans)

    def finish(parts: list[pb.RelateLanguagesResponse]) -> Relations:
        cells = replies.columns(parts, "relations")
        return Relations(
            names,
            **{name: column.reshape(len(names), -1) for name, column in cells.items()},
            newick="".join(replies.columns(parts, "tree")["newick"]),
            **replies.info(parts[-1].info),
        )

    return Call("RelateLanguages", [Step(request)], finish, progress)


def _put_words(
    message: Any, words: Iterable[Word], languages: Iterable[str], profiles: Profiles | None
) -> tuple[list[Word], list[str]]:
    listed, names = as_list(words, "words"), texts(languages, "languages")
    put_words(message.words, listed, "words")
    message.languages.extend(names)
    if not isinstance(profiles, Mapping | None):
        raise invalid("profiles", "must map languages to their profiles")
    for language, profile in (profiles or {}).items():
        own = message.profiles.add(language=texts([language], "profiles")[0])
        put(own, "profile", plain_option("profile", profile))
    return listed, names


def _put_list(
    request: Any,
    words: Iterable[Word],
    languages: Iterable[str],
    meanings: Iterable[str],
    profiles: Profiles | None,
    options: Options,
) -> tuple[list[Word], list[str], list[str]]:
    listed, names = _put_words(request, words, languages, profiles)
    request.meanings.extend(senses := texts(meanings, "meanings"))
    put_options(request.options, options)
    return listed, names, senses


def _put_sets(
    message: pb.SetList,
    words: Iterable[Word],
    languages: Iterable[str],
    set_ids: Iterable[Hashable],
    alignments: Iterable[Alignment] | None,
    loans: Marks | None,
    profiles: Profiles | None,
) -> tuple[list[Word], list[str], list[Hashable]]:
    listed, names = _put_words(message, words, languages, profiles)
    message.set_ids.extend(_numbered(labels := as_list(set_ids, "set_ids")))
    _put_loans(message, loans)
    _put_alignments(message, alignments)
    return listed, names, labels


def _ids(given: Iterable[Any]) -> list[Any]:
    """A column of integers with gaps comes from pandas as floats."""
    known = (_NO_SET if is_missing(one) else one for one in given)
    return [int(one) if isinstance(one, float) and one.is_integer() else one for one in known]


def _numbered(labels: list[Any]) -> list[int]:
    """The labels themselves if they are all fit to be ids, so that a stored model's examples name them."""
    labels = _ids(labels)
    if all(isinstance(one, int) and 0 <= one < _LARGEST_ID for one in labels):
        return list(map(int, labels))
    numbers: dict[Hashable, int] = {_NO_SET: _NO_SET, "": _NO_SET}
    try:
        return [numbers.setdefault(one, len(numbers) - 1) for one in labels]
    except TypeError as error:
        raise invalid("set_ids", f"must be labels such as numbers or text: {error}") from None


def _put_loans(message: Any, loans: Marks | None) -> None:
    marks = [False if is_missing(one) else one for one in ([] if loans is None else as_list(loans, "loans"))]
    if bad := [at for at, one in enumerate(marks) if one not in (0, 1)]:
        raise invalid("loans", "must be True, False or None", bad)
    message.loans.extend(map(bool, marks))


def _put_alignments(message: Any, alignments: Iterable[Alignment] | None) -> None:
    rows = [
        row if isinstance(row, str) or is_missing(row) else " ".join(texts(row, "alignments"))
        for row in ([] if alignments is None else as_list(alignments, "alignments"))
    ]
    message.alignments.extend(texts(rows, "alignments"))


def _alignments(parts: Sequence[Any]) -> list[list[str]]:
    return [row.split(" ") for part in parts for row in part.alignments.rows]


def _by_word(column: NDArray[Any], counts: list[int]) -> list[list[Any]]:
    items = iter(column.tolist())
    return [list(islice(items, count)) for count in counts]
