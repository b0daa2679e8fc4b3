"""Finding the cognate sets of a word list in many languages."""

from itertools import count
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, distinct, numbered, positions_of
from wordkin.core.errors import check_length, check_limit
from wordkin.core.family import clustering, comparison
from wordkin.core.family.lists import FamilyList as FamilyList
from wordkin.core.family.lists import read_family
from wordkin.core.recipe import Info, Recipe
from wordkin.core.work import Work

_LARGEST_ID = 2**31


class CognateSets(NamedTuple):
    ids: Ints
    confidences: Floats
    info: Info


def find_cognate_sets(recipe: Recipe, data: FamilyList, known: Ints, work: Work) -> CognateSets:
    """`known` is empty, or has for each word the set that it keeps, or 0."""
    family = read_family(recipe, data, work)
    languages, meanings, info = family.languages, family.groups, family.info
    work.reserve("the largest meaning", clustering.CELL_BYTES * int(np.bincount(meanings).max()) ** 2)
    known = known if len(known) else np.zeros(len(meanings), np.int64)
    check_length("known_sets", len(known), len(meanings))
    check_limit("known_sets", int(known.max()), _LARGEST_ID, "as an id")
    if len(distinct(Pairs(languages, meanings).keys)) == meanings.max() + 1:
        info = info.warning("no two languages share a meaning, so there was nothing to compare")

    chances = comparison.by_meaning(meanings, comparison.compare(family, work), work)
    ids, confidences, new_ids = known.copy(), np.empty(len(known)), count(int(known.max()) + 1)
    for rows, direct in zip(positions_of(meanings), chances, strict=True):
        work.check()
        clusters, confidences[rows] = clustering.cluster(
            clustering.with_third_languages(direct, work), known[rows], work
        )
        for members in positions_of(numbered(clusters.tolist())):
            ids[rows[members]] = known[rows[members]].max() or next(new_ids)
    return CognateSets(ids, confidences, info)
