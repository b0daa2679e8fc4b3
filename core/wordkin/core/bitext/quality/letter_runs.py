"""A model of the letters of words: counts of their runs, in a table of hashes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, mixed, offsets_of, sums
from wordkin.core.bitext.tokens import is_fragment
from wordkin.core.methods.parallel_text import LETTER_SLOTS

ORDERS = 4  # a letter is predicted from up to three before it
BACK_OFF = 12.0  # what the shorter context counts as, in letters
ANY_LETTER = 1 / 1000  # the chance of a letter of which nothing is known
# Fits are measured against these chances, so that letters of all scripts get about the same.
IN_ALPHABET, IN_LARGE_SCRIPT, FIRST_LARGE_SCRIPT = 1 / 30, 1 / 1000, 0x3400  # Han and Hangul are large
LONGEST_WORD = 24  # letters that are looked at
MOST_SURPRISE = 3.0  # for each letter of a word, so that one odd name cannot make a line foreign
_SLOT_SHIFT = np.uint64(64 - (LETTER_SLOTS - 1).bit_length())


class LetterRuns(NamedTuple):
    """For each letter of some words, and for their ends: the slots of the runs that end there, by order."""

    owners: Ints
    runs: Ints
    contexts: Ints  # the same, without that letter
    baselines: Floats
    size: int  # the words
    slots: int = LETTER_SLOTS

    @classmethod
    def of(cls, words: Sequence[str]) -> "LetterRuns":
        # A pair of characters in a script without spaces has no ends, and its first is another's second.
        fragments = np.fromiter(map(is_fragment, words), bool, len(words))
        words = [
            word if cut else f"{word[:LONGEST_WORD]} " for word, cut in zip(words, fragments, strict=True)
        ]
        letters = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32).astype(np.uint64)
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        owners = np.repeat(np.arange(len(words)), lengths)
        places = np.arange(len(owners)) - offsets_of(lengths)[owners]
        contexts = np.ones((ORDERS, len(letters)), np.uint64)
        for order in range(1, ORDERS):
            earlier = np.where(places >= order, np.roll(letters, order), np.uint64(1))
            contexts[order] = mixed(contexts[order - 1], earlier)
        kept = (places > 0) | ~fragments[owners]
        whole, before = (
            (one[:, kept] >> _SLOT_SHIFT).astype(np.int32) for one in (mixed(~contexts, letters), contexts)
        )
        baselines = np.where(letters[kept] < FIRST_LARGE_SCRIPT, IN_ALPHABET, IN_LARGE_SCRIPT)
        return cls(owners[kept], whole, before, baselines, len(words))

    def compact(self) -> tuple["LetterRuns", Ints]:
        """The same over a table of only the slots that they use; and those slots."""
        used, places = np.unique([self.runs, self.contexts], return_inverse=True)
        runs, contexts = places.reshape(2, ORDERS, -1)
        return self._replace(runs=runs, contexts=contexts, slots=len(used)), used

    def counted(self, tokens: Ints) -> Floats:
        """The table of some tokens of these words."""
        counts = np.bincount(tokens, minlength=self.size)[self.owners]
        return sums(np.append(self.runs, self.contexts), np.tile(counts, 2 * ORDERS), self.slots)

    @property
    def letters(self) -> Ints:
        return np.bincount(self.owners, minlength=self.size)

    def fits(self, table: Floats) -> Floats:
        """For each word, the log of how much likelier it is by a table than by chance."""
        chances = np.full(len(self.owners), ANY_LETTER)
        for order in range(ORDERS):
            context = table[self.contexts[order]]
            chances = (np.minimum(table[self.runs[order]], context) + BACK_OFF * chances) / (
                context + BACK_OFF
            )
        fits = sums(self.owners, np.log(chances / self.baselines), self.size)
        return fits.clip(-MOST_SURPRISE * self.letters)
