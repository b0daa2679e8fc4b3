"""A stored vocabulary as a trie of a predictor's tokens, so that only attested words are proposed."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import offsets_of
from wordkin.core.family.prediction.loaded import Loaded, Tongue
from wordkin.core.kernels.trie import Trie
from wordkin.core.methods.family.predictor import NO_TOKEN
from wordkin.core.search.index import trie_of
from wordkin.core.store.shelf import Shelved
from wordkin.core.words.encoding import Words
from wordkin.core.words.text import Text
from wordkin.core.work import Work, slices
from wordkin.v1 import limits

_WORDS_AT_ONCE = 2048
_WORD_BYTES, _TOKEN_BYTES = 200, 8  # of memory, while the trie is built


class Attested(NamedTuple):
    trie: Trie
    words: Text


def attested_words(loaded: Loaded, language: int, shelved: Shelved, work: Work) -> Attested:
    """The trie is kept on the shelf, and serves every predictor that has these tokens for the language."""
    text, tongue = shelved.entries(work).words, loaded.tongue(language)

    def build() -> tuple[Trie, int]:
        trie = _trie(text.marked(work), tongue, work)
        return trie, trie.edges.nbytes + trie.symbols.nbytes + trie.offsets.nbytes

    key = ("prediction", loaded.predictor.languages[language].reading, tongue.segmented, tongue.alphabet)
    return Attested(shelved.prepared(key, build, work), text)


def _trie(forms: Sequence[str], tongue: Tongue, work: Work) -> Trie:
    """A token that the language never had in training is replaced by the one most like it."""

    @cache
    def token_of(text: str) -> int:
        return tongue.own.get(text) or tongue.stand_in(text, tongue.shape(text))

    runs, lengths = [], np.empty(len(forms), np.int64)
    for run in slices(len(forms), _WORDS_AT_ONCE):
        words = [
            [
                token
                for token in map(token_of, tongue.cut(form)[: limits.WORD_SEGMENTS + 1])
                if token != NO_TOKEN
            ]
            for form in work.each(forms[run], 64)
        ]
        lengths[run] = list(map(len, words))
        runs.append(np.array([token for word in words for token in word], np.int32))
        work.reserve("the index", _WORD_BYTES * len(forms) + _TOKEN_BYTES * sum(map(len, runs)))
    return trie_of(Words(np.concatenate(runs), offsets_of(lengths), [], forms, tongue.reader), False, work)
