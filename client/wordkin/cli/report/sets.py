"""The page of cognate sets: each as one multiple alignment, with the grounds of each word's place."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordkin.cli.report.page import records, rounded, write_page
from wordkin.client.results import Floats, Indices, Result

NO_SET, NOBODY = 0, -1
BOUNDARY = "+"  # of two morphemes, in an alignment


class Neighbours(NamedTuple):
    rows: Indices
    probabilities: Floats
    likeness: Floats


class Grounds(NamedTuple):
    confidences: Floats
    fellows: Neighbours
    outsiders: Neighbours


def of_sets(
    path: Path,
    result: Result,
    forms: Sequence[str],
    languages: Sequence[str],
    meanings: Sequence[str] | None,
    set_ids: Indices,
    alignments: Sequence[Sequence[str]],
    grounds: Grounds | None = None,
) -> None:
    members = records(
        set=set_ids.tolist(),
        form=forms,
        language=languages,
        meaning=meanings,
        alignment=alignments,
        confidence=grounds and rounded(grounds.confidences),
        fellow=grounds and _neighbours(grounds.fellows),
        outsider=grounds and _neighbours(grounds.outsiders),
    )
    write_page(
        path,
        "sets",
        result,
        {"noun": "word", "members": members},
        languages=len(set(languages)),
        sets=len(np.unique(set_ids[set_ids != NO_SET])),
        left_out=int((set_ids == NO_SET).sum()),
    )


def _neighbours(found: Neighbours) -> Iterator[tuple[int, float, float | None] | None]:
    figures = zip(
        found.rows.tolist(), rounded(found.likeness, 2), rounded(found.probabilities, 2), strict=True
    )
    return (None if own[0] == NOBODY else own for own in figures)
