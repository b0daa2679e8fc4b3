"""What the forms of two words say, before and after learning from likely cognates."""

import numpy as np
from msgspec.structs import replace

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.evidence.hmm import edges
from wordkin.core.evidence.hmm.language import describe
from wordkin.core.evidence.hmm.scorer import Adaptation, Scorer
from wordkin.core.evidence.network import Networks
from wordkin.core.lazy import lazy
from wordkin.core.methods.base import Problem

LEARNING_CELLS = 1_000_000
MANY_COGNATES = 1000  # among so many, a pair's own counts are not worth taking out
LEAST_WEIGHT = 0.005  # a pair less likely than this teaches nothing


class Sounds:
    def __init__(self, problem: Problem, known: Adaptation | None, networks: Networks) -> None:
        self.problem, self.known, self.networks = problem, known, networks
        self.studied = Pairs.matched(0)
        self.weights: Floats = np.empty(0)
        self._left_out: Floats = np.empty(0)

    @classmethod
    def of_languages(cls, problem: Problem, networks: Networks) -> "Sounds":
        return cls(problem, Adaptation(describe(problem.source), describe(problem.target)), networks)

    @lazy
    def scorer(self) -> Scorer:
        return Scorer(self.problem.source, self.problem.target, self.known, self.networks, self.problem.work)

    @lazy
    def unlearned(self) -> "Sounds":
        """The same, without the correspondences."""
        if not (self.known and self.known.links):
            return self
        return Sounds(
            self.problem,
            Adaptation(self.known.source.unlinked(), self.known.target.unlinked()),
            self.networks,
        )

    def score(self, pairs: Pairs) -> Floats:
        scores = self.scorer.score(pairs)
        if len(self._left_out):
            # A pair that taught us is scored without its own counts, or it would vouch for itself.
            places = np.minimum(np.searchsorted(self._keys, pairs.keys), self.studied.size - 1)
            scores = np.where(self._keys[places] == pairs.keys, self._left_out[places], scores)
        return scores

    @lazy
    def _keys(self) -> Ints:
        return self.studied.keys

    def scores(self, pairs: Pairs) -> Floats:
        return np.concatenate(self.problem.in_parts(self.score, pairs))

    def learn(self, pairs: Pairs, weights: Floats) -> "Sounds":
        """Count the links of these pairs, each by its probability. Of too many, a fixed sample is enough."""
        likely = np.flatnonzero(weights >= LEAST_WEIGHT)
        likely = likely[np.unique(pairs.keys[likely], return_index=True)[1]]
        sample = np.random.default_rng(0).permutation(len(likely))
        kept = likely[np.sort(sample[self.problem.cells(pairs)[likely[sample]].cumsum() <= LEARNING_CELLS])]
        pairs, weights = pairs.take(kept), weights[kept]
        cells = self.scorer.cells(pairs)
        counts = self.scorer.chances(pairs, cells) * np.repeat(weights, np.diff(cells.offsets))
        self.problem.work.check()
        known = self.scorer.adapt(cells, counts, weights)
        ends = edges.learn(self.problem.source, self.problem.target, pairs, weights)
        learned = Sounds(self.problem, replace(known, edges=ends), self.networks)
        learned.studied, learned.weights = pairs, weights
        if weights.sum() < MANY_COGNATES:
            learned._left_out = learned.scorer.score(pairs, learned.scorer.left_out(cells, counts))
        return learned
