"""Reading an English gloss: its phrases, its keywords and its content words."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from wordkin.core.meaning import wordnet
from wordkin.core.meaning.wordnet import MODIFIER, NOUN, VERB


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SUBJECTS = _words("to he she it they i we you there")
_STOP_WORDS = _SUBJECTS | _words(
    "a an the his her its their my our your him them me us s this these those some any certain kind sort "
    "type species sp spp var etc e g esp something someone somebody st so sth oneself himself itself "
    "is are be been being was were has have had do does very big little small large female male"
)
_RELATIVES = _words("who whom whose which what where when while that")
# A noun after one of these does not name the thing itself.
_QUALIFIERS = _RELATIVES | _words(
    "as at by for from in into on onto over under with without about against around between through "
    "to used like"
)
_JOINERS = _words("of or and")
_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_WORD = re.compile(r"[^\W_]+")


class Gloss(NamedTuple):
    phrases: frozenset[str]
    keywords: frozenset[str]
    content: tuple[str, ...]  # every lemma that says something, notes included


def read(gloss: str) -> Gloss:
    gloss = gloss.casefold()
    plain = _NOTE.sub(" ", gloss)
    phrases: set[str] = set()
    keywords: set[str] = set()
    for part in re.split("[,;]", plain if _WORD.search(plain) else gloss):
        words = _WORD.findall(part)
        # A gloss of nothing but stop words, such as "he" or "big", means just that.
        if kept := [word for word in words if word not in _STOP_WORDS] or words:
            kind = VERB if words[0] in _SUBJECTS else NOUN
            head = 0 if kind == VERB else len(kept) - 1
            phrases.add(" ".join([*kept[:head], _lemma(kept[head], kind), *kept[head + 1 :]]))
            if words[0] not in _RELATIVES or len(words) == 1:
                keywords.update((kind == NOUN and _nouns(words)) or _content(words, VERB) or kept)
    return Gloss(
        frozenset(phrases),
        frozenset(keywords),
        tuple(_content(_WORD.findall(gloss), VERB) or sorted(keywords)),
    )


@lru_cache(maxsize=1 << 16)
def _lemma(word: str, kind: int) -> str:
    index = wordnet.load()
    return index.lemma(word, kind) or index.lemma(word, NOUN + VERB - kind) or word


def _content(words: list[str], kind: int) -> list[str]:
    return [
        _lemma(word, kind)
        for word in words
        if word not in _STOP_WORDS and word not in _QUALIFIERS and word not in _JOINERS
    ]


def _nouns(words: list[str]) -> list[str]:
    """The nouns before any qualifier. One that is mostly a modifier counts only as the head."""
    index = wordnet.load()
    named = [
        word for word in takewhile(lambda word: word not in _QUALIFIERS, words) if word not in _STOP_WORDS
    ]
    return [
        lemma
        for word, following in zip(named, [*named[1:], "of"], strict=False)
        if word not in _JOINERS and index.has(lemma := _lemma(word, NOUN), NOUN)
        if following in _JOINERS or not index.has(lemma, MODIFIER)
    ]
