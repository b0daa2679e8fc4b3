"""The gradient that fits the HMM's networks, against finite differences."""

import numpy as np
import pytest

from benchmarks.gold import WordList
from tests.support import ENGLISH, GERMAN, LABELS, MEANINGS
from tools.adaptive import hmm, lists
from wordkin.core.methods.adaptive.hmm import PairHmm
from wordkin.core.networks import shipped
from wordkin.core.work import Work

STEP = 3e-4


@pytest.mark.parametrize(
    ("regime", "name"),
    [
        (regime, name)
        for regime in hmm.REGIMES
        for name in ("sounds", "places", "links", "lengths")
        if (regime, name) != ("blind", "links")
    ],
)
def test_the_gradient_equals_finite_differences(regime, name, monkeypatch):
    one = lists.example("", "", WordList(ENGLISH, GERMAN, MEANINGS, LABELS, None))
    random = np.random.default_rng(0)
    networks = hmm.start(random)
    for learner in networks.values():
        learner.weights[1] *= 4  # so that the segments differ

    # The fit takes the counts of links as given, so they must not move with the weights.
    first = PairHmm(one.source, one.target, one.languages, shipped("hmm"), Work(threads=1))
    chances = first.chances(one.pairs, first.cells(one.pairs))
    monkeypatch.setattr(PairHmm, "chances", lambda *_: chances)
    monkeypatch.setattr(hmm, "probabilities", lambda *_: np.array(LABELS, float))

    def loss(weights, change):
        before = weights.copy()
        weights += change
        log_odds = hmm.scores(one, regime, networks) + one.log_odds
        weights[:] = before
        return np.logaddexp(0, np.where(LABELS, -log_odds, log_odds)).sum() / 150

    hmm.backward(one, regime, networks)
    for weights, gradient in zip(networks[name].weights, networks[name]._gradients, strict=True):
        # Each output of the last layer goes by itself, or a large gradient would hide a wrong one.
        for part in [slice(None)] if weights is networks[name].weights[0] else range(len(weights)):
            direction = np.zeros_like(weights)
            direction[part] = np.sign(gradient[part]) + random.normal(0, 0.3, np.shape(gradient[part]))
            slope = (loss(weights, STEP * direction) - loss(weights, -STEP * direction)) / (2 * STEP)
            assert (gradient * direction).sum() == pytest.approx(slope, rel=0.01, abs=1e-4)
