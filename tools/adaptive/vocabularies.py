"""Fitting the four networks that judge pairs of vocabulary entries: by form, gloss, chance and rivals.

What a call learns depends on these very networks. So the engine ranks all episodes with the networks so far,
they are fitted on what it saw, and that is repeated.
"""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from tools import corpus
from tools.adaptive.episodes import Episode
from tools.adaptive.learner import Learner, cooled
from wordkin.core import networks as shipped_networks
from wordkin.core.arrays import Bools, Floats, Pairs, log_odds_of, sigmoid
from wordkin.core.methods.adaptive.vocabularies import SCORE_REACH, EntryScorer
from wordkin.core.methods.lesson import Judgement
from wordkin.core.methods.scorer import Scorer
from wordkin.core.networks import Network, Networks, levelled
from wordkin.core.ranking import decoys, rivals
from wordkin.core.ranking.inputs import read_vocabularies
from wordkin.core.ranking.vocabularies import CANDIDATES, VocabularyLesson
from wordkin.core.search.best import Quota, Scored
from wordkin.core.work import Work

PASSES = 3
STEPS, BATCH, RATE, DECAY = 2500, 2048, 0.01, 0.2
UNRELATED_ROWS = 3000  # kept of each view, beside all its cognates
LEEWAY, LEAST_CHANCE = 2, 0.02  # an unrelated pair matters by its probability, were it this much better
LEAST_SPREAD = 0.2  # of an input, when they are brought to one scale
USUAL_WORDS = 150  # a view with fewer words on its smaller side counts less
WHILE_LEARNING = 0.3  # the weight of a view from the first round
NOMINAL_SHARE = 0.1  # of words with a partner, that scores are held to where there are none
FORM = 0  # the input of the `glosses` network that comes from the `forms` network
_WORK = Work()


class View(NamedTuple):
    """What the networks saw of the candidates of one episode."""

    field: rivals.Field
    pairs: Pairs
    cognate: Bools
    log_odds: float  # of a pair's being cognate, before it is seen
    weight: float
    sound: Floats
    form_inputs: Floats
    gloss_inputs: Floats | None

    def form(self, networks: Networks) -> Floats:
        return self.sound + networks["forms"](self.form_inputs)[:, 0]

    def glosses(self, networks: Networks) -> Floats:
        assert self.gloss_inputs is not None
        self.gloss_inputs[:, FORM] = levelled(self.form(networks), SCORE_REACH)
        return self.gloss_inputs

    def alone(self, networks: Networks) -> Scored:
        meaning = 0 if self.gloss_inputs is None else networks["glosses"](self.glosses(networks))[:, 0]
        return Scored(self.pairs, (self.form(networks) + meaning).astype(np.float32))


@dataclass
class _WatchedLesson(VocabularyLesson):
    first: list[tuple[Scorer, Pairs]] = field(default_factory=list)

    def judge(self, scorer: Scorer, last: Judgement | None, work: Work) -> Judgement:
        judgement = super().judge(scorer, last, work)
        if last is None:
            self.first.append((scorer, judgement.pairs))
        return judgement


def views(episode: Episode) -> list[View]:
    """Of the first round of learning, and of the ranking."""
    data = corpus.vocabularies(episode.words)
    recipe = corpus.recipe(data, episode.notation)
    read = read_vocabularies(recipe, data, _WORK)
    lesson, cognates = _WatchedLesson(read.sides), read.as_read(Pairs(*episode.words.cognates.T)).union()
    if episode.teacher:
        taught = read_vocabularies(recipe, corpus.vocabularies(episode.teacher), _WORK)
        model = recipe.study(VocabularyLesson(taught.sides), _WORK).model
        scorer = recipe.method.bind(model, read.sides, _WORK)
    else:
        scorer = recipe.study(lesson, _WORK).scorer
    sizes = read.sides.sizes
    log_odds = math.log(max(cognates.size, NOMINAL_SHARE * min(sizes)) / sizes[0] / sizes[1])

    def view(scorer: Scorer, pairs: Pairs, weight: float) -> View:
        assert isinstance(scorer, EntryScorer)
        sound, glossed = scorer.sounds.scores(pairs, _WORK), read.sides.meanings is not None
        return View(
            rivals.Field(sizes, glossed),
            pairs,
            np.isin(pairs.keys, cognates.keys, kind="sort"),
            log_odds,
            weight * USUAL_WORDS / (min(sizes) + USUAL_WORDS),
            sound,
            scorer.form_inputs(pairs, sound),
            scorer.gloss_inputs(pairs, sound) if glossed else None,
        )

    ranked = view(scorer, scorer.propose(Quota(CANDIDATES, per_source=True), _WORK).pairs, 1)
    return [ranked, *(view(*first, WHILE_LEARNING) for first in lesson.first)]


def _regress(
    seen: Sequence[View], inputs_of: Callable[[View], tuple[Floats, Floats]], random: np.random.Generator
) -> Network:
    """Fit a network's correction to log odds. `inputs_of` gives those, and the network's inputs."""
    parts = []
    for view in seen:
        log_odds, inputs = inputs_of(view)
        # Unrelated pairs are sampled by how much they could matter, and weighted to match.
        share = sigmoid(log_odds - np.sort(log_odds)[-min(len(log_odds), UNRELATED_ROWS // 2)])
        share = np.where(view.cognate, 1, np.maximum(share, UNRELATED_ROWS / 2 / len(log_odds)).clip(max=1))
        kept = random.random(len(log_odds)) < share
        parts.append((inputs[kept], log_odds[kept], view.cognate[kept], view.weight / share[kept]))
    inputs, offsets, cognate, weights = map(np.concatenate, zip(*parts, strict=True))
    # Rows are drawn by how much they matter, too.
    mattering = weights * np.where(cognate, 1, np.maximum(sigmoid(offsets + LEEWAY), LEAST_CHANCE))
    mattering /= mattering.sum()
    draws = random.choice(len(inputs), (STEPS, BATCH), p=mattering)
    weights = weights / mattering / weights.sum()
    mean, spread = inputs[draws[0]].mean(0), np.maximum(inputs[draws[0]].std(0), LEAST_SPREAD)
    standard = ((inputs - mean) / spread).astype(np.float32)
    learner = Learner(inputs.shape[1], [0.0], random, DECAY)
    for step, rows in enumerate(draws):
        errors = sigmoid(learner(standard[rows])[:, 0] + offsets[rows]) - cognate[rows]
        learner.back(errors * weights[rows], standard[rows])
        learner.step(RATE * cooled(step, STEPS))
    first, second, bias = learner.weights
    scaled = first[:-1] / spread[:, None]
    return Network(np.vstack([scaled, first[-1] - mean @ scaled]), second, bias)


def fit_to(seen: Sequence[View]) -> Networks:
    random, networks = np.random.default_rng(0), dict[str, Network]()

    def forms(view: View) -> tuple[Floats, Floats]:
        return view.sound + view.log_odds, view.form_inputs

    def glosses(view: View) -> tuple[Floats, Floats]:
        return view.form(networks) + view.log_odds, view.glosses(networks)

    def chance(view: View) -> tuple[Floats, Floats]:
        alone = view.alone(networks)
        return alone.scores + view.log_odds, rivals.Chance(view.field, alone).inputs(*alone)

    def rivalry(view: View) -> tuple[Floats, Floats]:
        alone = view.alone(networks)
        by_chance = rivals.Chance(view.field, alone)
        scored = rivals.against_chance(by_chance, alone, networks, _WORK)
        matching = rivals.Matching(view.field, scored, by_chance)
        return scored.scores + log_odds_of(matching.prior), matching.inputs(*scored, matching.log_odds)

    networks["forms"] = _regress(seen, forms, random)
    networks["glosses"] = _regress([view for view in seen if view.field.glossed], glosses, random)
    networks["chance"] = _regress(seen, chance, random)
    networks["rivals"] = _regress(seen, rivalry, random)
    return networks


def _no_correction(inputs: Floats) -> Floats:
    return np.zeros((len(inputs), 1), np.float32)


def watch(episodes: Sequence[Episode], hmm: Networks, networks: Networks) -> list[View]:
    with (
        patch.object(shipped_networks, "shipped", {"hmm": hmm, "vocabularies": networks}.get),
        # The networks learn to judge unaided. What checks them in a call stays out of the fit.
        patch.object(decoys, "check", lambda *_: decoys.Check()),
        ThreadPoolExecutor(2) as pool,
    ):
        return [view for some in pool.map(views, episodes) for view in some]


def fit(episodes: Sequence[Episode], hmm: Networks) -> Networks:
    networks: Networks = dict.fromkeys(("forms", "glosses", "chance", "rivals"), _no_correction)
    for _ in range(PASSES):
        networks = fit_to(watch(episodes, hmm, networks))
    return networks
