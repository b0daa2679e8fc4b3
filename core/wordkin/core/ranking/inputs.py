"""The two kinds of input that can be ranked, as the caller sent them, and reading them."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from wordkin.core.arrays import Ints, Pairs
from wordkin.core.errors import InvalidInput, LimitExceeded, check_length, check_limit
from wordkin.core.methods.sides import Sides
from wordkin.core.recipe import Recipe
from wordkin.core.words.encoding import Words, encode, encode_distinct
from wordkin.core.words.text import Text, read_both
from wordkin.core.work import UNLIMITED, Work
from wordkin.v1 import limits

COGNATE, UNRELATED, UNJUDGED = 1, -1, 0
_GLOSS_BYTES, _GLOSS_CHARACTER_BYTES = 1200, 60  # of memory, for a distinct gloss that has been read
_PAIR_BYTES = 60  # of memory, for a row of a list while it is read and scored


class Translations(NamedTuple):
    """Each source goes with the target at the same index. Meanings and labels may be empty."""

    sources: Text
    targets: Text
    meanings: Sequence[str] = ()
    labels: Sequence[int] = ()


class Vocabularies(NamedTuple):
    sources: Text
    targets: Text
    source_glosses: Sequence[str] = ()
    target_glosses: Sequence[str] = ()


class GlossedWords(NamedTuple):
    """Words of one language. The glosses may be empty."""

    words: Text
    glosses: Sequence[str] = ()


def read_pairs(recipe: Recipe, sources: Text, targets: Text, work: Work = UNLIMITED) -> tuple[Sides, Pairs]:
    """The distinct words of each side, and the pair of them that each row is."""
    check_length(targets.field, len(targets.forms), len(sources.forms))
    check_limit(sources.field, len(sources.forms), limits.PAIRS, "pairs")
    work.reserve("the pairs", _PAIR_BYTES * len(sources.forms))
    (source, rows), (target, columns) = read_both(encode_distinct, (sources, targets), recipe.readers, work)
    return Sides(source, target), Pairs(rows, columns)


class ReadVocabularies(NamedTuple):
    """The words, which may be in another order than the caller's; and the caller's row of each."""

    sides: Sides
    source_rows: Ints
    target_rows: Ints

    def as_given(self, pairs: Pairs) -> Pairs:
        return Pairs(self.source_rows[pairs.sources], self.target_rows[pairs.targets])

    def as_read(self, pairs: Pairs) -> Pairs:
        return Pairs(self.source_rows.argsort()[pairs.sources], self.target_rows.argsort()[pairs.targets])


def read_vocabularies(
    recipe: Recipe, data: Vocabularies, work: Work, explain: bool = False
) -> ReadVocabularies:
    """Glosses are read only if the method uses them, or if they are to `explain` its pairs."""
    texts, glosses = (data.sources, data.targets), (data.source_glosses, data.target_glosses)
    for text, own, field in zip(texts, glosses, ("source_glosses", "target_glosses"), strict=True):
        check_limit(text.field, len(text.forms), limits.WORDS, "words")
        if not text.forms:
            raise InvalidInput(text.field, "has no words")
        if any(glosses):
            check_glosses(field, own, len(text.forms))
    words = read_both(encode, texts, recipe.readers, work)
    rows: list[Ints] = [np.arange(len(side)) for side in words]
    if recipe.method.in_context:
        # Samples and ties of candidates go by position, which is thus made to follow from the entries alone.
        work.reserve("the words", recipe.method.memory(Sides(words[0], words[1])))
        rows = [_by_content(side, own, work) for side, own in zip(words, glosses, strict=True)]
        words = [
            side.take(order).alphabetised() for side, order in work.each(zip(words, rows, strict=True), 1)
        ]
    meanings = None
    if (explain or "induction" in recipe.method.skills) and all(any(map(str.strip, own)) for own in glosses):
        from wordkin.core.meaning.related import Meanings  # loads SciPy and WordNet

        source, target = (
            [own[row] for row in work.each(order.tolist())] for own, order in zip(glosses, rows, strict=True)
        )
        work.reserve("the glosses", sum(_gloss_memory(own, work) for own in glosses))
        meanings = Meanings(source, target, work)
    return ReadVocabularies(Sides(words[0], words[1], translations=False, meanings=meanings), *rows)


def _gloss_memory(glosses: Sequence[str], work: Work) -> int:
    from wordkin.core.meaning.glosses import READ_CHARACTERS

    distinct = set(work.each(glosses))
    characters = sum(min(len(gloss), READ_CHARACTERS) for gloss in work.each(distinct))
    return _GLOSS_BYTES * len(distinct) + _GLOSS_CHARACTER_BYTES * characters


def _by_content(words: Words, glosses: Sequence[str], work: Work) -> Ints:
    """An order that looks random, and does not depend on the caller's."""
    of_glosses = np.array([crc32(gloss.encode()) for gloss in work.each(glosses)] or 0, np.uint64)
    return np.argsort(words.digests + of_glosses, kind="stable")


def check_glosses(field: str, glosses: Sequence[str], count: int) -> None:
    check_length(field, len(glosses), count)
    if long := [index for index, gloss in enumerate(glosses) if len(gloss) > limits.GLOSS_CHARACTERS]:
        raise LimitExceeded(field, f"is over the limit of {limits.GLOSS_CHARACTERS:,} characters", long)
