"""Putting a vocabulary on the shelf, from the parts in which it arrives."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from wordkin.core.errors import InvalidInput, check_limit
from wordkin.core.methods.settings import Settings
from wordkin.core.ranking.inputs import GlossedWords, check_glosses
from wordkin.core.ranking.lookups import prepare
from wordkin.core.recipe import Info, Recipe
from wordkin.core.store.shelf import Shelf
from wordkin.core.store.vocabulary_file import Head, SavedVocabulary, memory_of
from wordkin.core.words.text import Text
from wordkin.core.work import Work
from wordkin.v1 import limits

Item = TypeVar("Item")

_WIDEST_CHARACTER = 4  # bytes


def save(
    shelf: Shelf, name: str, parts: Iterable[GlossedWords], settings: Settings, work: Work
) -> tuple[Head, Info]:
    vocabulary = SavedVocabulary(*_joined(parts, work), settings)
    recipe = Recipe.of(settings).for_texts(targets=vocabulary.flags)
    shelved = shelf.add(name, vocabulary, lambda shelved: prepare(recipe, shelved, work), work)
    words = prepare(recipe, shelved, work).words
    return shelved.head, recipe.info(warnings=words.oddities())._replace(unknown=words.unknown())


def _joined(parts: Iterable[GlossedWords], work: Work) -> GlossedWords:
    """The same entries come out the same, however they were divided."""
    forms: list[str] = []
    glosses: list[str] = []
    segmented: list[bool] = []
    spelled: list[bool] = []
    characters = 0
    for words, own_glosses in parts:
        count = len(words.forms)
        words.check()
        check_limit("words", len(forms) + count, limits.STORED_WORDS, "words")
        try:
            check_glosses("glosses", own_glosses, count if own_glosses else 0)
        except InvalidInput as error:
            raise error.moved(range(len(forms), len(forms) + count)) from None
        characters += sum(map(len, work.each(words.forms))) + sum(map(len, work.each(own_glosses)))
        check_limit("words", characters, limits.VOCABULARY_BYTES, "characters in a vocabulary")
        _extend(glosses, own_glosses, len(forms), count, "")
        _extend(segmented, words.segmented, len(forms), count, False)
        _extend(spelled, words.spelled, len(forms), count, False)
        forms += words.forms
        work.reserve("the vocabulary", memory_of(len(forms) + len(glosses), _WIDEST_CHARACTER * characters))
    if not forms:
        raise InvalidInput("words", "has no words")
    return GlossedWords(Text(tuple(forms), tuple(segmented), "words", tuple(spelled)), tuple(glosses))


def _extend(column: list[Item], more: Sequence[Item], before: int, count: int, blank: Item) -> None:
    """Add a part's items to a column, which stays empty for as long as all its items are blank."""
    if column or any(more):
        column += [blank] * (before - len(column))
        column += more or [blank] * count
