"""Scoring two words that are taken to be translations, by their forms alone."""

import numpy as np

from wordkin.core.arrays import Floats, Pairs
from wordkin.core.methods.adaptive import rules
from wordkin.core.methods.adaptive.counting import Teachers
from wordkin.core.methods.adaptive.hmm import PairHmm
from wordkin.core.methods.correspondence import Correspondence
from wordkin.core.methods.model import Model
from wordkin.core.methods.scorer import Evidence, Scorer
from wordkin.core.methods.sides import Sides
from wordkin.core.search.links import Link
from wordkin.core.work import Work


class TranslationScorer(Scorer):
    """With `teachers`, the HMM has just learned from some pairs of these very words."""

    def __init__(self, model: Model, sides: Sides, hmm: PairHmm, teachers: Teachers | None = None) -> None:
        super().__init__(model, sides)
        self.hmm, self._teachers = hmm, teachers

    def score(self, pairs: Pairs) -> Floats:
        scores = self.hmm.score(pairs)
        if not self._teachers or self._teachers.left_out is None:
            return scores
        # A pair that taught is scored without its own counts, or it would vouch for itself.
        taught, wanted = self._teachers.pairs.keys, pairs.keys
        places = np.minimum(np.searchsorted(taught, wanted), len(taught) - 1)
        return np.where(taught[places] == wanted, self._teachers.left_out[places], scores)

    def explain(self, pairs: Pairs, work: Work) -> Evidence:
        scores, known = self.scores(pairs, work), self.hmm.known
        if not (known and known.links):
            return {"phonetic": scores}
        unlinked = PairHmm(self.sides.source, self.sides.target, known.unlinked(), self.hmm.networks, work)
        phonetic = TranslationScorer(self.model, self.sides, unlinked).scores(pairs, work)
        return {"phonetic": phonetic, "correspondences": scores - phonetic}

    def align(self, source: int, target: int) -> list[Link]:
        return self.hmm.align(source, target)

    def correspondences(self, work: Work) -> list[Correspondence] | None:
        return rules.table(self.hmm, self._teachers, work) if self._teachers else self.model.correspondences
