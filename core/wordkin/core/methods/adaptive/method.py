"""The steps of `adaptive`, for pairs, word lists and vocabularies."""

import numpy as np

from wordkin.core.arrays import Floats, Pairs
from wordkin.core.evidence import network, stability
from wordkin.core.evidence.measure import Link
from wordkin.core.evidence.search import Best, Selection
from wordkin.core.methods.adaptive import rules
from wordkin.core.methods.adaptive.sounds import Sounds
from wordkin.core.methods.adaptive.vocabularies import Contest, candidates
from wordkin.core.methods.base import Evidence, Method, Problem, WordList, spread
from wordkin.core.methods.probability import likeliest_prior, nudged_prior, probabilities
from wordkin.core.models.model import Model
from wordkin.core.work import slices

ROUNDS = 2
LEARNING_SOURCES, LEARNING_CANDIDATES = 5000, 8
RIVAL_COST, RIVAL_REACH, SYNONYM_COST = 0.3, 5, 0.25
HOPELESS = -2  # a candidate below this score is far too unlikely to count
CANDIDATES = 32  # for each source word


class Adaptive(Method):
    learns = has_probabilities = True

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.sounds = Sounds(problem, self.model.adaptive, network.shipped("hmm"))
        self.contest: Contest | None = None
        self._by_row: Evidence = {}

    @property
    def informed(self) -> bool:
        return self.sounds.known is not None

    def score(self, pairs: Pairs) -> Floats:
        return self.sounds.score(pairs)

    def evidence(self, pairs: Pairs) -> Evidence:
        evidence = {"phonetic": self.sounds.unlearned.score(pairs)}
        if self.sounds.unlearned is not self.sounds:
            evidence["correspondences"] = self.sounds.score(pairs) - evidence["phonetic"]
        return self.contest.evidence(pairs, evidence) if self.contest else evidence

    def align(self, source: int, target: int) -> list[Link]:
        return self.sounds.scorer.align(source, target)

    def learned(self) -> Model:
        if self.model.adaptive or not self.informed:
            return self.model
        table = rules.table(self.sounds)
        return self.model.changed(adaptive=self.sounds.known, correspondences=table, examples=None)

    def study_list(self, words: WordList) -> None:
        learning = not self.informed and self.enough(words.pairs.size, "pairs")
        if learning:
            self.sounds = Sounds.of_languages(self.problem, self.sounds.networks)
        for _ in range(ROUNDS * learning):
            scores: Floats = self.scores(words.pairs) + words.certainty
            scores += self._meaning(words, scores)
            self.sounds = self.sounds.learn(words.pairs, probabilities(scores, likeliest_prior(scores)))
        if words.meanings:
            scores = self.scores(words.pairs)
            self._by_row["meaning"] = self._meaning(words, scores + words.certainty)
            if words.concepts.max() + 1 < words.pairs.size:
                self._by_row["rivals"] = _synonyms(words, scores)

    def _meaning(self, words: WordList, scores: Floats) -> Floats:
        if not words.meanings:
            return np.zeros(len(scores))
        return stability.stability(words.meanings, scores, likeliest_prior(scores), stability.shipped())

    def list_evidence(self, words: WordList) -> Evidence:
        return self._by_row | super().list_evidence(words)

    def study_vocabularies(self) -> None:
        sizes = len(self.problem.source), len(self.problem.target)
        if self.informed or not self.enough(min(sizes), "words on one side"):
            return
        self.sounds = Sounds.of_languages(self.problem, self.sounds.networks)
        among = spread(sizes[0], LEARNING_SOURCES)
        pairs = candidates(self.sounds, LEARNING_CANDIDATES, "learning", among)
        for _ in range(ROUNDS):
            scores = Contest(self.sounds, pairs, network.shipped("vocabularies")).scores
            self.sounds = self.sounds.learn(pairs, probabilities(scores, self._prior(scores, len(among))))
            pairs = pairs.take(scores > HOPELESS)

    def search(self, selection: Selection) -> Best:
        sizes = len(self.problem.source), len(self.problem.target)
        wanted = 2 * selection.most if selection.per_source else 2 * selection.most // sizes[0]
        pairs = candidates(self.sounds, max(CANDIDATES, wanted), "scoring")
        self.contest = Contest(self.sounds, pairs, network.shipped("vocabularies"))
        best, scores = Best(selection, *sizes), self.contest.scores
        for run in slices(pairs.size, 1 << 20):
            best.offer(pairs.take(run), scores[run])
        self._found_prior = self._prior(scores, sizes[0])
        self.contest.close()
        return best

    def _prior(self, scores: Floats, sources: int) -> float:
        """One step from the usual share toward these scores. Further steps can run away."""
        return nudged_prior(scores, sources * len(self.problem.target), super().vocabulary_prior())

    def vocabulary_prior(self) -> float:
        return self._found_prior


def _synonyms(words: WordList, scores: Floats) -> Floats:
    """Of the combinations of a meaning's synonyms few are cognate, least of all those far behind the best."""
    counts = np.bincount(words.concepts)
    best = np.full(len(counts), -np.inf)
    np.maximum.at(best, words.concepts, scores)
    behind = np.minimum(best[words.concepts] - scores, RIVAL_REACH)
    costs: Floats = RIVAL_COST * behind + SYNONYM_COST * np.log(np.minimum(counts, 16))[words.concepts]
    return float(costs.mean()) - costs
