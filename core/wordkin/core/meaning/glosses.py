"""Reading a gloss: its phrases, its keywords and its content words. Only English is parsed."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

import regex

from wordkin.core.meaning import wordnet
from wordkin.core.meaning.function_words import function_words, listed_words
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
# A Chinese character counts as a word.
_WORD = regex.compile(r"\p{Han}|[[\p{L}\p{M}\p{N}]--\p{Han}]+", regex.V1)
_PHRASE_END = re.compile("[,;，；、،؛]")
READ_CHARACTERS = 600  # what follows is example and comment
ENGLISH_SHARE = 0.6  # of the words of English glosses, at least so many are known
_SAMPLE = 2000  # glosses that show their language


class Gloss(NamedTuple):
    phrases: frozenset[str]
    keywords: frozenset[str]
    content: tuple[str, ...]  # every lemma that says something, notes included


class GlossLanguage(NamedTuple):
    """What some glosses show of their language."""

    is_english: bool
    empty_words: frozenset[str]

    @classmethod
    def of(cls, texts: Sequence[str]) -> "GlossLanguage":
        sample = [phrase for text in texts[:: len(texts) // _SAMPLE + 1] for phrase in _phrases(text)]
        return cls(_is_english(sample), function_words(sample))

    def read(self, text: str) -> Gloss:
        return read(text) if self.is_english else _read_unparsed(text, self.empty_words)


def _is_english(phrases: list[list[str]]) -> bool:
    index, grammar = wordnet.load(), _STOP_WORDS | _QUALIFIERS | _JOINERS
    foreign = listed_words(phrases)  # WordNet has "pour", "la" and "de"
    known = [
        word in grammar or (word not in foreign and _lemma(word, NOUN) in index.numbers)
        for phrase in phrases
        for word in phrase
        if not any(map(str.isdigit, word))
    ]
    return sum(known) >= ENGLISH_SHARE * len(known)


def _folded(gloss: str) -> str:
    return gloss[:READ_CHARACTERS].casefold()


def _phrases(gloss: str) -> list[list[str]]:
    """The words of each phrase. Notes are left out, unless there is nothing else."""
    without_notes = _NOTE.sub(" ", _folded(gloss))
    text = without_notes if _WORD.search(without_notes) else _folded(gloss)
    return [words for phrase in _PHRASE_END.split(text) if (words := _WORD.findall(phrase))]


def _read_unparsed(gloss: str, empty_words: frozenset[str]) -> Gloss:
    """A gloss in any language, in which every word but a function word is a keyword."""
    phrases = [[word for word in words if word not in empty_words] or words for words in _phrases(gloss)]
    keywords = frozenset(word for words in phrases for word in words)
    content = [word for word in _WORD.findall(_folded(gloss)) if word not in empty_words]
    return Gloss(frozenset(map(" ".join, phrases)), keywords, tuple(content or sorted(keywords)))


def read(gloss: str) -> Gloss:
    """An English gloss."""
    phrases: set[str] = set()
    keywords: set[str] = set()
    for words in _phrases(gloss):
        # A gloss of nothing but stop words, such as "he" or "big", means just that.
        kept = [word for word in words if word not in _STOP_WORDS] or words
        kind = VERB if words[0] in _SUBJECTS else NOUN
        head = 0 if kind == VERB else len(kept) - 1
        phrases.add(" ".join([*kept[:head], _lemma(kept[head], kind), *kept[head + 1 :]]))
        if words[0] not in _RELATIVES or len(words) == 1:
            keywords.update((kind == NOUN and _nouns(words)) or _content(words, VERB) or kept)
    content = _content(_WORD.findall(_folded(gloss)), VERB) or sorted(keywords)
    return Gloss(frozenset(phrases), frozenset(keywords), tuple(content))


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
