"""The page of cognate sets: each as one multiple alignment, with the grounds of each word's place."""

from itertools import chain
from pathlib import Path

from wordkin.cli.report.page import records, rounded, write_page
from wordkin.client import CognateSets, files
from wordkin.client.family_results import NOBODY, Neighbours
from wordkin.client.files.tables.judgements import morphemes

NO_SET = 0


def of_sets(path: Path, entries: files.Entries, sets: CognateSets) -> None:
    """`sets` must have alignments. The members of a set are words, or of partial cognates morphemes."""
    assert sets.alignments and sets.fellows and sets.outsiders
    noun, ids, confidences, alignments = (
        "word",
        sets.set_ids.tolist(),
        sets.confidences.tolist(),
        sets.alignments,
    )
    if sets.morpheme_ids and sets.morpheme_confidences:
        noun, ids, confidences = (
            "morpheme",
            [*chain(*sets.morpheme_ids)],
            [*chain(*sets.morpheme_confidences)],
        )
        alignments = [part for whole in alignments for part in morphemes(whole)]
    owners = sets.morpheme_words.tolist()
    members = records(
        set=ids,
        form=(entries.forms[word] for word in owners),
        language=(sets.languages[word] for word in owners),
        meaning=(sets.meanings[word] for word in owners),
        alignment=alignments,
        confidence=rounded(confidences),
        fellow=_neighbours(sets.fellows),
        outsider=_neighbours(sets.outsiders),
    )
    write_page(
        path,
        "sets",
        sets,
        {"noun": noun, "members": members},
        languages=len(set(entries.languages)),
        sets=len(set(ids) - {NO_SET}),
        left_out=ids.count(NO_SET),
    )


def _neighbours(found: Neighbours) -> list[tuple[int, float, float | None] | None]:
    likeness, alone = rounded(found.likeness, 2), rounded(found.probabilities, 2)
    return [
        None if own[0] == NOBODY else own for own in zip(found.indices.tolist(), likeness, alone, strict=True)
    ]
