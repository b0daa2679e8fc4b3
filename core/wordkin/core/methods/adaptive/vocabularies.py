"""Ranking all pairs: the vector kernel proposes candidates, and glosses and rivals join the sounds."""

import math

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.evidence.features import FEATURES
from wordkin.core.evidence.hmm.edges import Edges
from wordkin.core.evidence.measure import BY_MEAN, KNOTS, Measure, scheme, side
from wordkin.core.evidence.network import Networks, stacked
from wordkin.core.evidence.search import Best, Selection, search
from wordkin.core.kernels.selection import offer
from wordkin.core.lazy import lazy
from wordkin.core.methods.adaptive.sounds import Sounds
from wordkin.core.methods.base import Evidence
from wordkin.core.work import slices

EXHAUSTIVE_PAIRS = 200_000  # up to this many, all pairs are candidates
GLOSS_WEIGHT = 8  # of gloss similarity beside the sounds' score, in choosing candidates
# The proposal is a plain alignment over the HMM's table of links, in whole steps.
STEPS, SKIP, START, SHIFT = 8, -5, -12, 0.3
LENGTH_OFFSET = 2
LEAST_SIMILARITY, LEAST_SIMILARITY_TO_LEARN = 0.1, 0.3
CLOSE_RELATIONS = sum(1 << FEATURES.index(name) for name in ("gloss synonymy", "gloss hypernymy"))
NO_RIVAL = -12.0


def proposal(sounds: Sounds) -> Measure:
    scorer, words = sounds.scorer, (sounds.problem.source, sounds.problem.target)
    sides = side(words[0], scorer.source.groups, SKIP), side(words[1], scorer.target.groups, SKIP)
    link = (STEPS * np.clip(scorer.table + SHIFT, -6, 6)).round()
    moves = scheme(words, sides, link, twin_bonus=(STEPS * scorer.twin_bonus).round(), floor=START)
    norms = [(6 * STEPS * (one.lengths + LENGTH_OFFSET)).astype(np.float32) for one in words]
    return Measure(moves, norms[0], norms[1], BY_MEAN, 3 * KNOTS)


def candidates(sounds: Sounds, per_source: int, stage: str, among: Ints | None = None) -> Pairs:
    """The likeliest targets of each source, by sound and again by sound and gloss."""
    problem = sounds.problem
    sources, targets = np.arange(len(problem.source)) if among is None else among, len(problem.target)
    per_source = max(per_source, EXHAUSTIVE_PAIRS // len(sources) // (1 if among is None else 4))
    if per_source >= targets:
        return Pairs.product(sources, np.arange(targets))
    found = search([proposal(sounds)], Selection(per_source, True), problem.work, stage, among).pairs()
    if not problem.meanings:
        return found
    similarity, features = problem.meanings.similarity, problem.meanings.features
    # A pair with barely related glosses needs sounds so good that the search has found it already.
    least = LEAST_SIMILARITY if among is None else LEAST_SIMILARITY_TO_LEARN
    close = features.values.astype(np.int64) & CLOSE_RELATIONS > 0
    related = similarity.pairs.take(similarity.values > least).union(features.pairs.take(close))
    related = related if among is None else related.take(np.isin(related.sources, among))
    alike = similarity.of(related)
    best = Best(Selection(per_source, True), len(problem.source), targets)
    best.offer(related, sounds.scores(related) + GLOSS_WEIGHT * alike)
    return found.union(best.pairs())


class Contest:
    """Candidates judged alone, and then against the best other partner of each of their words."""

    def __init__(self, sounds: Sounds, pairs: Pairs, networks: Networks) -> None:
        self.sounds, self.pairs, self._networks, self._problem = sounds, pairs, networks, sounds.problem
        sizes = len(self._problem.source), len(self._problem.target)
        self._chance = math.log(max(sizes))  # about the log odds against any one pair
        self._edges = Edges(
            self._problem.source, self._problem.target, sounds.known.edges if sounds.known else []
        )

    def form_inputs(self, pairs: Pairs) -> tuple[Floats, Floats]:
        """The sounds' score, and the inputs that correct it for words that need not be translations."""
        sound = self.sounds.score(pairs)
        x, y = self._problem.source.lengths[pairs.sources], self._problem.target.lengths[pairs.targets]
        length = (x + y) / 2
        shape = (
            2 * np.log(np.minimum(length, 16)) - 3.5,
            1.5 * abs(x - y) / length,
        )
        return sound, stacked(
            np.tanh(sound / 12) * 3, sound / length, *shape, *(odds / 2 for odds in self._edges.odds(pairs))
        )

    def gloss_inputs(self, pairs: Pairs, form: Floats, inputs: Floats) -> Floats:
        assert self._problem.meanings
        alike, masks = self._problem.meanings.similarity.of(pairs), self._problem.meanings.masks(pairs)
        features = np.unpackbits(masks.astype(np.uint8)[:, None], 1, bitorder="little").T
        return stacked(
            np.tanh(form / 12) * 3, inputs[:, 2], 2 * alike, 2 * np.sqrt(alike), alike > 0, *features
        )

    def form_and_meaning(self, pairs: Pairs) -> tuple[Floats, Floats]:
        sound, inputs = self.form_inputs(pairs)
        form = sound + self._networks["forms"](inputs)[:, 0]
        if not self._problem.meanings:
            return form, np.zeros(pairs.size)
        meaning = self._networks["glosses"](self.gloss_inputs(pairs, form, inputs))[:, 0]
        return form, np.where(self._problem.meanings.blank(pairs), 0, meaning)

    def alone(self, pairs: Pairs) -> Floats:
        return np.add(*self.form_and_meaning(pairs))

    @lazy
    def scored(self) -> Floats:
        return np.concatenate(self._problem.in_parts(self.alone, self.pairs, "rescoring"))

    @lazy
    def _leaders(self) -> list[Floats]:
        """For each side, the two best scores of each word."""
        leaders = []
        for words, indices in zip((self._problem.source, self._problem.target), self.pairs, strict=True):
            best = Best(Selection(2, True, self._chance + NO_RIVAL), max(len(words), 2), 2)
            offer(best.heaps, self.scored, indices << 32)
            leaders.append(best.heaps.scores)
        return leaders

    def rival_inputs(self, pairs: Pairs, alone: Floats) -> Floats:
        row, column = (
            np.where(alone < two[at, 1], two[at, 1], two[at, 0])
            for two, at in zip(self._leaders, pairs, strict=True)
        )
        strong, weak = np.maximum(row, column), np.minimum(row, column)
        margins = (np.tanh((alone - rival) / scale) * 2 for rival in (strong, weak) for scale in (2, 8))
        return stacked(np.tanh((alone - self._chance) / 10) * 3, *margins, bool(self._problem.meanings))

    def rivalry(self, pairs: Pairs, alone: Floats) -> Floats:
        return self._networks["rivals"](self.rival_inputs(pairs, alone))[:, 0]

    @lazy
    def scores(self) -> Floats:
        """The candidates' log-likelihood ratios."""

        def part(run: slice) -> Floats:
            return self.scored[run] + self.rivalry(self.pairs.take(run), self.scored[run])

        part(slice(1))  # finds the leaders once, before the threads want them
        return np.concatenate(list(self._problem.work.map(part, slices(self.pairs.size, 1 << 14))))

    def close(self) -> None:
        """Let go of the candidates, most of a large call's memory. Pairs can still be explained."""
        del self.pairs, self.scored, self.scores

    def evidence(self, pairs: Pairs, by_sound: Evidence) -> Evidence:
        form, meaning = self.form_and_meaning(pairs)
        evidence = by_sound | {"phonetic": form - by_sound.get("correspondences", 0)}
        return (
            evidence
            | ({"meaning": meaning} if self._problem.meanings else {})
            | {"rivals": self.rivalry(pairs, form + meaning)}
        )
