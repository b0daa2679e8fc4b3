"""Guy's statistics (1984), which assume nothing about the symbols: z-scores, and Sukhotin's vowels."""

import numpy as np

from wordkin.core.arrays import Bools, Floats, Ints, excess

EXACT_UP_TO = 20
SECOND_THOUGHTS = 5  # passes over the symbols
_LEAST_VARIANCE, _LEAST_TAIL = 1e-12, 1e-15  # keep the z-scores finite


def z_scores(counts: Floats) -> Floats:
    """How far each count lies from chance. Small counts get their exact, hypergeometric probability."""
    from scipy.special import gammaln, ndtri

    total, row, column = max(counts.sum(), 1), counts.sum(1, keepdims=True), counts.sum(0)
    surplus = excess(counts)
    variance = (counts - surplus) * (1 - row / total) * (1 - column / total)
    normal = surplus / np.sqrt(np.maximum(variance, _LEAST_VARIANCE))

    def log_choose(n: Floats | float, k: Floats) -> Floats:
        n = np.asarray(n)
        return np.where(
            (k >= 0) & (k <= n), gammaln(n + 1) - gammaln(abs(k) + 1) - gammaln(abs(n - k) + 1), -np.inf
        )

    # The chance of fewer where the count is high, and of no more where it is low.
    tail = np.zeros(counts.shape)
    for k in np.arange(EXACT_UP_TO + 1.0):
        chance = np.exp(log_choose(row, k) + log_choose(total - row, column - k) - log_choose(total, column))
        tail += chance * np.where(surplus > 0, k < counts, k <= counts)
    exact = ndtri(np.clip(tail, _LEAST_TAIL, 1 - _LEAST_TAIL))
    return np.where(counts > EXACT_UP_TO, normal, np.where(exact * surplus > 0, exact, 0))


def contacts(symbols: Ints, offsets: Ints, count: int) -> Floats:
    """How often each two of `count` different symbols stand side by side."""
    inside = np.ones(len(symbols), bool)
    inside[offsets[1:] - 1] = False
    bigrams = (symbols * count + np.roll(symbols, -1))[inside]
    following = np.bincount(bigrams, minlength=count**2).reshape(count, count)
    return np.where(np.eye(count), 0.0, following + following.T)


def sukhotin(contacts: Floats) -> Bools:
    """The vowels: the symbols that alternate with the others."""
    sums, vowels = contacts.sum(1), np.zeros(len(contacts), bool)
    while sums[vowel := sums.argmax()] > 0:
        vowels[vowel] = True
        sums = np.where(vowels, 0, sums - 2 * contacts[vowel])
    return vowels


def find_vowels(contacts: Floats) -> Bools:
    """Sukhotin's vowels, with second thoughts: each symbol joins the class that it avoids more."""
    vowels, surplus = sukhotin(contacts), excess(contacts)
    np.fill_diagonal(surplus, 0)
    for symbol in np.tile(np.argsort(-contacts.sum(1), kind="stable"), SECOND_THOUGHTS):
        vowels[symbol] = surplus[symbol] @ vowels < surplus[symbol] @ ~vowels
    return vowels
