"""What tones say about a pair. The HMM does not hear them, but they correspond as regularly as sounds do."""

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.family.tokens import Tokens

CHANCE_PAIRS = 5  # as so many cognates, each tone goes with the others by chance
SEVERAL = -1


def tones_of(tokens: Tokens) -> Ints:
    """For each word, a number for its one tone: 0 if it has none, and SEVERAL if it has more."""
    is_tone = tokens.with_role("tone")
    tones = np.zeros(len(tokens), np.int64)
    tones[tokens.owners[is_tone]] = tokens.letters[is_tone] + 1
    return np.where(np.bincount(tokens.owners, is_tone) > 1, SEVERAL, tones)


def tone_evidence(source: Ints, target: Ints, chances: Floats) -> Floats:
    """A log-likelihood ratio for each pair's tones, by the likely cognates among the other pairs."""
    evidence, heard = np.zeros(len(chances)), (source != SEVERAL) & (target != SEVERAL)
    source, target, chances = source[heard], target[heard], chances[heard]
    both = np.unique(source << 32 | target, return_inverse=True)[1]
    together = np.bincount(both, chances)[both] - chances
    for given, other in ((source, target), (target, source)):
        by_chance = np.bincount(other)[other] / max(len(other), 1)
        cognates = np.bincount(given, chances)[given] - chances
        among_cognates = (together + CHANCE_PAIRS * by_chance) / (cognates + CHANCE_PAIRS)
        evidence[heard] += np.log(among_cognates / by_chance) / 2
    return evidence
