"""Finding the cognate sets of a word list in many languages."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, distinct, numbered, positions_of
from wordkin.core.errors import InvalidInput, check_length, check_limit
from wordkin.core.family import clustering, comparison
from wordkin.core.recipe import Info, Recipe
from wordkin.core.words.encoding import encode
from wordkin.core.words.text import Text
from wordkin.core.work import Work
from wordkin.v1 import limits

_LARGEST_ID = 2**31
_SEGMENT_BYTES = 30  # of memory


class FamilyList(NamedTuple):
    """The words of many languages, as columns."""

    words: Text
    languages: Sequence[str]
    meanings: Sequence[str]


class CognateSets(NamedTuple):
    ids: Ints
    confidences: Floats
    info: Info


def find_cognate_sets(recipe: Recipe, data: FamilyList, known: Ints, work: Work) -> CognateSets:
    """`known` is empty, or has for each word the set that it keeps, or 0."""
    _check_options(recipe)
    languages, meanings = _numbered(data, work)
    known = known if len(known) else np.zeros(len(meanings), np.int64)
    check_length("known_sets", len(known), len(meanings))
    check_limit("known_sets", int(known.max()), _LARGEST_ID, "as an id")
    recipe = recipe.for_texts(data.words, data.words)
    words = encode(data.words.marked(work), recipe.readers[0], "words", work)
    work.reserve("the words of each language", _SEGMENT_BYTES * len(words.symbols))
    info = Info(recipe.signature, recipe.prior, words.oddities(), words.unknown())
    if len(distinct(Pairs(languages, meanings).keys)) == meanings.max() + 1:
        info = info.warning("no two languages share a meaning, so there was nothing to compare")

    chances = comparison.by_meaning(
        meanings, comparison.compare(recipe, words, languages, meanings, work), work
    )
    ids, confidences, new_ids = known.copy(), np.empty(len(known)), count(int(known.max()) + 1)
    for rows, direct in zip(positions_of(meanings), chances, strict=True):
        work.check()
        clusters, confidences[rows] = clustering.cluster(
            clustering.with_third_languages(direct, work), known[rows], work
        )
        for members in positions_of(numbered(clusters.tolist())):
            ids[rows[members]] = known[rows[members]].max() or next(new_ids)
    return CognateSets(ids, confidences, info)


def _check_options(recipe: Recipe) -> None:
    recipe.require("family")
    if recipe.stored:
        raise InvalidInput("model", "is about two languages; each two of these learn their own")
    settings = recipe.settings
    if settings.target_profile or settings.target_notation != settings.source_notation:
        raise InvalidInput("notation", "all words are read one way: give notation, and source_profile if any")


def _numbered(data: FamilyList, work: Work) -> tuple[Ints, Ints]:
    """A number for each word's language and for its meaning, if the list is within the limits."""
    if not data.words.forms:
        raise InvalidInput("words", "has no words")
    check_limit("words", len(data.words.forms), limits.WORDS, "words")
    for field, names in (("languages", data.languages), ("meanings", data.meanings)):
        check_length(field, len(names), len(data.words.forms))
        if blank := [index for index, name in enumerate(work.each(names)) if not name.strip()]:
            raise InvalidInput(field, "is blank", blank)
    languages, meanings = numbered(work.each(data.languages)), numbered(work.each(data.meanings))
    sizes = np.bincount(meanings)
    check_limit("languages", int(languages.max()) + 1, limits.LANGUAGES, "languages")
    check_limit("meanings", int(sizes.max()), limits.SYNONYMS, "words with one meaning")
    pairs = int(sizes @ (sizes - 1)) // 2
    check_limit("meanings", pairs, limits.RELATED_PAIRS, "pairs with the same meaning")
    work.reserve("the largest meaning", clustering.CELL_BYTES * int(sizes.max()) ** 2)
    return languages, meanings
