"""The two kinds of input that can be ranked, as the caller sent them, and reading them."""

from collections.abc import Sequence
from typing import NamedTuple

from wordkin.core.arrays import Pairs
from wordkin.core.errors import InvalidInput, LimitExceeded, check_length, check_limit
from wordkin.core.methods.sides import Sides
from wordkin.core.recipe import Recipe
from wordkin.core.words.encoding import encode, encode_distinct
from wordkin.core.words.text import Text, read_both
from wordkin.v1 import limits

COGNATE, UNRELATED, UNJUDGED = 1, -1, 0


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


def read_pairs(recipe: Recipe, sources: Text, targets: Text) -> tuple[Sides, Pairs]:
    """The distinct words of each side, and the pair of them that each row is."""
    check_length(targets.field, len(targets.forms), len(sources.forms))
    check_limit(sources.field, len(sources.forms), limits.PAIRS, "pairs")
    (source, rows), (target, columns) = read_both(encode_distinct, (sources, targets), recipe.readers)
    return Sides(source, target), Pairs(rows, columns)


def read_vocabularies(recipe: Recipe, data: Vocabularies) -> Sides:
    texts, glosses = (data.sources, data.targets), (data.source_glosses, data.target_glosses)
    for text, own, field in zip(texts, glosses, ("source_glosses", "target_glosses"), strict=True):
        check_limit(text.field, len(text.forms), limits.WORDS, "words")
        if not text.forms:
            raise InvalidInput(text.field, "has no words")
        if any(glosses):
            check_glosses(field, own, len(text.forms))
    source, target = read_both(encode, texts, recipe.readers)
    both_glossed = all(any(map(str.strip, own)) for own in glosses)
    return Sides(source, target, translations=False, glosses=glosses if both_glossed else None)


def check_glosses(field: str, glosses: Sequence[str], count: int) -> None:
    check_length(field, len(glosses), count)
    if long := [index for index, gloss in enumerate(glosses) if len(gloss) > limits.GLOSS_CHARACTERS]:
        raise LimitExceeded(field, f"is over the limit of {limits.GLOSS_CHARACTERS:,} characters", long)
