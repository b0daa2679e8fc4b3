"""The page of cognate sets: each as one multiple alignment, with the grounds of each word's place."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from wordkin.cli.report.page import records, rounded, write_page
from wordkin.client import AlignedSets, CognateSets, files
from wordkin.client.family_results import NOBODY, Neighbours

BOUNDARY = "+"  # between the alignments of a word's morphemes


def of_sets(path: Path, entries: files.Entries, sets: CognateSets | AlignedSets) -> None:
    """`sets` must have alignments. The members of a set are words, or of partial cognates morphemes."""
    assert sets.alignments is not None
    noun, grounds = "word", {}
    owners: Sequence[int] = range(len(sets.words))
    ids: list[Any] = list(sets.set_ids)
    alignments = sets.alignments
    if isinstance(sets, CognateSets):
        ids, confidences = sets.set_ids.tolist(), sets.confidences.tolist()
        if sets.morpheme_ids and sets.morpheme_confidences:
            noun, owners = "morpheme", sets.morpheme_words.tolist()
            ids, confidences = list(chain(*sets.morpheme_ids)), list(chain(*sets.morpheme_confidences))
            alignments = [part for whole in alignments for part in _morphemes(whole)]
        grounds = records(
            confidence=rounded(confidences),
            fellow=sets.fellows and _neighbours(sets.fellows),
            outsider=sets.outsiders and _neighbours(sets.outsiders),
        )
    members = records(
        set=(str(label or "") for label in ids),
        form=(entries.forms[word] for word in owners),
        language=(entries.languages[word] for word in owners),
        meaning=entries.meanings and [entries.meanings[word] for word in owners],
        alignment=alignments,
    )
    write_page(
        path,
        "sets",
        sets,
        {"noun": noun, "members": members | grounds},
        languages=len(set(entries.languages)),
        sets=len(set(filter(None, ids))),
        left_out=members["set"].count(""),
    )


def _morphemes(alignment: list[str]) -> Iterator[list[str]]:
    return (list(part) for is_boundary, part in groupby(alignment, BOUNDARY.__eq__) if not is_boundary)


def _neighbours(found: Neighbours) -> list[tuple[int, float, float | None] | None]:
    likeness, alone = rounded(found.likeness, 2), rounded(found.probabilities, 2)
    return [
        None if own[0] == NOBODY else own for own in zip(found.indices.tolist(), likeness, alone, strict=True)
    ]
