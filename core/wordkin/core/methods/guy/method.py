"""Guy's two passes of counting, and his index of cognacy."""

from functools import partial
from itertools import compress

import numpy as np

from wordkin.core.arrays import Bools, Floats, Pairs
from wordkin.core.kernels.potentials import NULL
from wordkin.core.methods.correspondence import DECIMALS, tabulate
from wordkin.core.methods.guy.association import contacts, find_vowels, z_scores
from wordkin.core.methods.guy.matching import Matcher, Steps
from wordkin.core.methods.guy.parameters import GuyParameters
from wordkin.core.methods.method import PLAIN_SEGMENT_BYTES, Method
from wordkin.core.methods.model import Model
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.sides import Sides
from wordkin.core.search.links import Link
from wordkin.core.words.encoding import Words
from wordkin.core.work import Jobs, Work
from wordkin.v1 import limits

CAP = 4.0
CUT_OFF = 1.28  # the z-score that chance passes one time in ten
_OTHERS = -2  # the row and the column of rare symbols, just before those of null
_NOTHING_LEARNED = GuyParameters([], [], [[0]], None)


class Guy(Method):
    skills = ("induction",)
    needs_learning = True
    cut_off = CUT_OFF
    most_cells = limits.SCALAR_CELLS
    segment_bytes = PLAIN_SEGMENT_BYTES

    def induce(self, model: Model, sides: Sides, cognates: Pairs, work: Work) -> Model:
        source_keys, target_keys = _frequent_keys(sides.source), _frequent_keys(sides.target)
        matcher = Matcher(sides, source_keys, target_keys)
        runs = sides.runs(cognates)
        together = sum(work.map(matcher.together, runs), np.zeros(matcher.shape))
        first_weights = np.clip(z_scores(together), -CAP, CAP)
        vowels = None
        if model.settings.vowels:
            vowels = _vowels(matcher, _matched(matcher, first_weights, runs, work), work)

        # The second pass counts matched positions only.
        counts = _matched(matcher, _restricted(first_weights, vowels), runs, work)
        strength = z_scores(counts)
        weights = np.delete(np.delete(np.clip(strength, -CAP, CAP), _OTHERS, 0), _OTHERS, 1).round(DECIMALS)
        named = vowels and (list(compress(source_keys, vowels[0])), list(compress(target_keys, vowels[1])))
        significant = (strength >= CUT_OFF) & (counts > 1)
        return model.changed(
            correspondences=tabulate(matcher.words, matcher.groups, significant, counts, strength),
            guy=GuyParameters(source_keys, target_keys, weights.tolist(), named),
        )

    def bind(self, model: Model, sides: Sides, work: Work) -> Scorer:
        return _GuyScorer(model, sides)


class _GuyScorer(Scorer):
    kind = "correspondences"

    def __init__(self, model: Model, sides: Sides) -> None:
        super().__init__(model, sides)
        learned = model.guy or _NOTHING_LEARNED
        self._matcher = Matcher(sides, learned.source_keys, learned.target_keys)
        # Symbols that were never seen get a neutral row and column.
        self._weights = np.insert(np.insert(np.array(learned.weights, np.float64), -1, 0, 0), -1, 0, 1)
        vowels = learned.vowels and (
            np.array([key in learned.vowels[0] for key in learned.source_keys], bool),
            np.array([key in learned.vowels[1] for key in learned.target_keys], bool),
        )
        self._for_matching = _restricted(self._weights, vowels)

    def _steps(self, pairs: Pairs) -> tuple[Steps, Floats]:
        """The steps of the matches, and each step's share of its pair's index."""
        steps, _ = self._matcher.match(self._for_matching, pairs)
        weights = adjusted(self._weights[steps.rows, steps.columns], steps.null)
        return steps, weights / np.bincount(steps.pairs)[steps.pairs]

    def score(self, pairs: Pairs) -> Floats:
        steps, shares = self._steps(pairs)
        return np.bincount(steps.pairs, shares, pairs.size).astype(np.float64)

    def align(self, source: int, target: int) -> list[Link]:
        steps, shares = self._steps(Pairs.single(source, target))
        x, y = ([0, *(side != NULL).cumsum().tolist()] for side in (steps.rows, steps.columns))
        return [
            Link(range(x[at], x[at + 1]), range(y[at], y[at + 1]), share)
            for at, share in enumerate(shares.tolist())
        ]


def _frequent_keys(words: Words) -> list[str]:
    return list(dict.fromkeys(segment.key for segment in words.alphabet if segment.key in words.frequent))


def _matched(matcher: Matcher, weights: Floats, runs: Jobs[Pairs], work: Work) -> Floats:
    """How often each two symbols are matched, with a last row and column for null."""
    counts = np.zeros((matcher.shape[0] + 1, matcher.shape[1] + 1))
    for steps, _ in work.map(partial(matcher.match, weights), runs):
        np.add.at(counts, (steps.rows, steps.columns), 1)
    return counts


def _vowels(matcher: Matcher, matched: Floats, work: Work) -> tuple[Bools, Bools]:
    """For the keys of each language, whether each is a vowel."""
    source, target = (
        find_vowels(contacts(*packed, size))
        for packed, size in work.each(zip(matcher.packed, matcher.shape, strict=True), 1)
    )
    # Sukhotin's two classes can come out swapped. What matters is that the two languages agree.
    links = matched[:NULL, :NULL]
    agree = links[source[:, None] == target].sum() >= links.sum() / 2
    return source[:-1], (target if agree else ~target)[:-1]


def _restricted(weights: Floats, vowels: tuple[Bools, Bools] | None) -> Floats:
    """The weights for matching, in which a vowel cannot meet a consonant. Unknown symbols meet either."""
    weights = weights.copy()
    if vowels is not None:
        source, target = vowels
        weights[: len(source), : len(target)][source[:, None] != target] = -np.inf
    return weights


def adjusted(weights: Floats, null: Bools) -> Floats:
    """A positive weight counts only if it is significant and not on a null."""
    return np.where((weights > 0) & (null | (weights < CUT_OFF)), 0, weights)
