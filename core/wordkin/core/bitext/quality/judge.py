"""The probability that a pair of sentences is a good translation, and its likeliest problem."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, sigmoid
from wordkin.core.bitext.quality import habits
from wordkin.core.bitext.quality.links import CELLS_AT_ONCE, NOTHING_TAUGHT, Scales, Wordbook, cells_of
from wordkin.core.bitext.quality.spelling import Fits, stranger
from wordkin.core.bitext.quality.teachers import NOBODY, Roll
from wordkin.core.bitext.quality.traits import SentencePairs, Traits
from wordkin.core.kernels.word_links import MOST_TOKENS, SOURCE_GAP, TARGET_GAP, WHOLE, Taught
from wordkin.core.lazy import remembered
from wordkin.core.methods.parallel_text import Habits, ParallelText
from wordkin.core.work import Work, slices_by_cost

PROBLEMS = "", "unrelated", "partial", "language", "copy", "empty", "broken", "long"
GOOD, UNRELATED, PARTIAL, FOREIGN, COPY, EMPTY, BROKEN, LONG = range(len(PROBLEMS))
LIKELY = 0.5
LEAST_TRUST = 0.002  # documents that do not belong together may still share a sentence
# From about here on, more of a sign says ever less, since words are not as independent as their models say.
WORDS_REACH, LENGTH_REACH, STRANGENESS_REACH = 10, 4, 10
OUTSIDER_REACH = 0.5
_TOKEN_COST = 10  # in the time that one link takes


class Verdicts(NamedTuple):
    probabilities: Floats
    problems: Ints  # places in `PROBLEMS`
    copies: Floats  # the probability that each is a copy


class Teachers(NamedTuple):
    """The pairs that a judge learned from."""

    roll: Roll
    taught: Taught
    strangeness: Floats  # the rows of `Strangeness`, each teacher's by a spelling that it did not train


NO_TEACHERS = Teachers(NOBODY, NOTHING_TAUGHT, np.zeros((2, 0)))


def named(problems: Ints) -> list[str]:
    return np.array(PROBLEMS, object)[problems].tolist()  # type: ignore[no-any-return]


def _eased(values: Floats, reach: float) -> Floats:
    eased: Floats = reach * np.arcsinh(values / reach)
    return eased


def signs_of(usual: Habits, pairs: SentencePairs, words: Floats, strangeness: Floats) -> dict[str, Floats]:
    """All that speaks for or against each pair. Most are log-likelihood ratios, and 0 says nothing."""
    misfit, short_enough, lost_stop = habits.length_signs(usual, pairs)
    deviations, outsider = strangeness
    strange = _eased(np.maximum(deviations, 0), STRANGENESS_REACH)
    gaps = np.maximum(words[:, SOURCE_GAP], words[:, TARGET_GAP])
    return {
        "bias": np.ones(pairs.size),
        "words": _eased(words[:, WHOLE], WORDS_REACH),
        "size": np.cbrt(cells_of(pairs)),
        "gap": _eased(gaps, LENGTH_REACH),
        "misfit": _eased(misfit, LENGTH_REACH),
        "short enough": short_enough,
        "lost stop": lost_stop,
        "strangeness": strange,
        "outsider": strange * np.tanh(outsider / OUTSIDER_REACH),
    }


@cache
def shipped_weights() -> dict[str, dict[str, float]]:
    """For each kind of noise, the weights of the signs in its log-likelihood ratio against a good pair."""
    return msgspec.json.decode((files("wordkin.core") / "data/sentences.json").read_bytes())  # type: ignore[no-any-return]


def chances_of(signs: dict[str, Floats], shares: Floats) -> Floats:
    """For each pair, the probabilities that it is good, unrelated, partial and foreign."""
    log_odds = np.log(shares) + np.zeros((len(signs["bias"]), 1))
    for kind, weights in shipped_weights().items():
        for name, weight in weights.items():
            log_odds[:, PROBLEMS.index(kind)] += weight * signs[name]
    odds = np.exp(log_odds - log_odds.max(1, keepdims=True))
    chances: Floats = odds / odds.sum(1, keepdims=True)
    return chances


@remembered
def wordbook_of(known: ParallelText) -> Wordbook:
    return Wordbook.of(known.links)


@dataclass(frozen=True, eq=False)
class Judge:
    """What is known of two languages, bound to the words of one text."""

    known: ParallelText
    teachers: Teachers
    scales: Scales
    fits: tuple[Fits, Fits]

    @classmethod
    def of(
        cls, known: ParallelText, source: Traits, target: Traits, work: Work, teachers: Teachers = NO_TEACHERS
    ) -> "Judge":
        wordbook = wordbook_of(known)
        scales = Scales(wordbook.counts, wordbook.stems_of(source, target, work), teachers.taught)
        fits = Fits.of(known.source, source, work), Fits.of(known.target, target, work)
        return cls(known, teachers, scales, fits)

    def words(self, pairs: SentencePairs, related: Iterable[Pairs] = ()) -> Floats:
        """On this thread, as `Scales.weigh`. `related` pairs them with more teachers that may not vouch."""
        return self.scales.weigh(pairs, self.teachers.roll.related(pairs, related), slice(0, pairs.size))

    def signs(self, pairs: SentencePairs, related: Iterable[Pairs] = ()) -> dict[str, Floats]:
        own, words = self.teachers.roll.find(pairs.digests), self.words(pairs, related)
        strangeness = stranger(*map(Fits.strangeness, self.fits, pairs.sides, pairs.shared))
        strangeness[:, own >= 0] = self.teachers.strangeness[:, own[own >= 0]]
        return signs_of(self.known.habits, pairs, words, strangeness)

    def verdicts(
        self,
        pairs: SentencePairs,
        prior: float | None = None,
        related: Iterable[Pairs] = (),
        trust: Floats | None = None,
    ) -> Verdicts:
        """On this thread. `prior` is the share of good pairs to expect, in place of the corpus's own.

        A pair that is unrelated unless its documents belong together has the probability of that as `trust`.
        """
        shares = np.array(self.known.habits.shares)
        if prior:
            shares = np.append(prior, (1 - prior) * shares[1:] / shares[1:].sum())
        if trust is not None:
            shares = np.outer(np.maximum(trust, LEAST_TRUST), shares)
            shares[:, UNRELATED] += 1 - shares.sum(1)
        copies = np.where(pairs.copied < 1, sigmoid(habits.copy_log_odds(self.known.habits, pairs)), 1)
        chances = np.column_stack(
            [chances_of(self.signs(pairs, related), shares) * (1 - copies[:, None]), copies]
        )
        problems = np.where(chances[:, GOOD] >= LIKELY, GOOD, UNRELATED + chances[:, UNRELATED:].argmax(1))
        problems[pairs.empty] = EMPTY
        problems[pairs.broken] = BROKEN
        return Verdicts(np.where(problems > COPY, 0, chances[:, GOOD]), problems, copies)


def in_runs(source_tokens: Ints, target_tokens: Ints) -> list[slice]:
    """Pairs with so many tokens, cut into short jobs."""
    links = np.minimum(source_tokens * target_tokens, MOST_TOKENS**2)
    return slices_by_cost(links + _TOKEN_COST * (source_tokens + target_tokens + 1), 2 * CELLS_AT_ONCE)
