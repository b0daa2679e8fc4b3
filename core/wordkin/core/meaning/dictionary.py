"""The glosses of a stored vocabulary: how it uses words, and which entries have each."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from wordkin.core.arrays import Floats, Ints, offsets_of, spans, spread
from wordkin.core.meaning import glosses
from wordkin.core.meaning.related import Meanings, Usage
from wordkin.core.work import Work

COMMON_WORD = 20_000  # a word of more entries than this singles out none of them
SAMPLE = 2000  # glosses that show what all have in common
_USE_BYTES, _WORD_BYTES, _BUILDING = 8, 150, 6  # of memory; and how much more while it is built


class Dictionary:
    def __init__(self, texts: Sequence[str], work: Work) -> None:
        language = glosses.GlossLanguage.of(texts)
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        uses: list[int] = []
        self._lengths = np.empty(len(texts), np.int32)
        for entry, text in enumerate(texts):
            content = dict.fromkeys(language.read(text).content)
            uses += map(numbers.__getitem__, content)
            self._lengths[entry] = len(content)
            self.memory = _USE_BYTES * (len(uses) + len(texts)) + _WORD_BYTES * len(numbers)
            work.reserve("the glosses", _BUILDING * self.memory)
        words = np.fromiter(work.each(uses), np.int64, len(uses))
        self._numbers, self._counts = dict(numbers), np.bincount(words, minlength=len(numbers))
        self._starts = offsets_of(self._counts)
        self._entries = np.repeat(np.arange(len(texts)), self._lengths)[words.argsort()]
        usage = Usage(language, self._rarities)
        sample = [texts[entry] for entry in spread(len(texts), SAMPLE).tolist()]
        self.usage = usage._replace(common=Meanings(sample, [], work, usage).vectors.common)

    def _rarities(self, words: Sequence[str]) -> Floats:
        """As if the word's own gloss were one more entry."""
        counts = [self._counts[self._numbers[word]] if word in self._numbers else 0 for word in words]
        rarities: Floats = np.log((len(self._lengths) + 2) / (np.array(counts) + 1))
        return rarities

    def nearest(self, gloss: str, most: int) -> Ints:
        """The entries whose glosses have the most of this one's rare words, for their length."""
        words = [
            word for word in dict.fromkeys(self.usage.language.read(gloss).content) if word in self._numbers
        ]
        numbers = np.array([self._numbers[word] for word in words], np.int64)
        counts = np.where(self._counts[numbers] > COMMON_WORD, 0, self._counts[numbers])
        entries, places = np.unique(self._entries[spans(self._starts[numbers], counts)], return_inverse=True)
        shared = np.bincount(places, np.repeat(self._rarities(words) ** 2, counts), len(entries))
        return entries[np.argsort(-shared / np.sqrt(self._lengths[entries]), kind="stable")[:most]]
