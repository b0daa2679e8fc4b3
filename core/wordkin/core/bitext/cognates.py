"""Which tokens are cognate: a method of scoring words, set to work on running text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, log_odds_of
from wordkin.core.errors import InvalidInput
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.sides import Sides
from wordkin.core.recipe import Recipe
from wordkin.core.words.encoding import Words, pack
from wordkin.core.words.notations import Reader
from wordkin.core.work import Work

LONGEST_WORD = 40  # longer tokens match only exactly
MOST_SOUNDS = 4 * LONGEST_WORD  # a Chinese character has several
COGNATE_SHARE = 0.6  # among the translations of running text, where loans and names count too
UNREADABLE = -20.0  # the log odds that a token with no sounds is cognate
_SEGMENT_BYTES = 24  # of memory, while the words with sounds are picked out


class TokenWords(NamedTuple):
    """The tokens of two languages that have sounds, as words; and each token's place among them, or -1."""

    sides: Sides
    source_places: Ints
    target_places: Ints

    def readable(self, tokens: Pairs) -> tuple[Pairs, Ints]:
        """The pairs of tokens that are pairs of words: as those words, and their positions."""
        words = Pairs(self.source_places[tokens.sources], self.target_places[tokens.targets])
        kept = np.flatnonzero(np.minimum(*words) >= 0)
        return words.take(kept), kept


class TokenScorer(NamedTuple):
    words: TokenWords
    scorer: Scorer
    prior: float

    def log_odds(self, tokens: Pairs, work: Work) -> Floats:
        """That two tokens are cognate, if they are translations. On this thread."""
        log_odds = np.full(tokens.size, UNREADABLE)
        words, kept = self.words.readable(tokens)
        scores = np.concatenate(
            [self.scorer.score(run) for run in work.each(self.words.sides.runs(words), 1)]
        )
        log_odds[kept] = scores.astype(np.float64) + log_odds_of(self.prior)
        return log_odds


def read_tokens(
    recipe: Recipe, source: Sequence[str], target: Sequence[str], work: Work, shortest: int = 1
) -> TokenWords:
    source_reader, target_reader = recipe.readers
    source_words, source_places = sounding_words(source, source_reader, shortest, "source_lines", work)
    target_words, target_places = sounding_words(target, target_reader, shortest, "target_lines", work)
    if not (len(source_words) and len(target_words)):
        raise InvalidInput("source_profile", "leaves no word with a sound")
    return TokenWords(Sides(source_words, target_words), source_places, target_places)


def sounding_words(
    tokens: Sequence[str], reader: Reader, shortest: int, field: str, work: Work
) -> tuple[Words, Ints]:
    """The tokens that have sounds, as words; and each token's place among them, or -1."""
    chosen = [
        at
        for at, token in enumerate(work.each(tokens))
        if shortest <= len(token) <= LONGEST_WORD and any(map(str.isalpha, token))
    ]
    # One made-up word keeps the arrays from being empty. Its place is the last, which is cut off.
    words = pack([*(tokens[at] for at in work.each(chosen)), "a"], reader, field, work)
    work.reserve(f"the words of the {field}", _SEGMENT_BYTES * len(words.symbols))
    sounding = np.flatnonzero((words.lengths > 0) & (words.lengths <= MOST_SOUNDS))
    places = np.full(len(tokens) + 1, -1)
    places[np.array([*chosen, -1])[sounding]] = np.arange(len(sounding))
    return words if len(sounding) == len(words) else words.take(sounding), places[:-1]
