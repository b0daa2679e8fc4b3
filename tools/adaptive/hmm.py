"""Fitting the HMM's four networks, by the gradient of the log loss on pairs of translations."""

from collections.abc import Sequence

import numpy as np

from tools.adaptive.learner import Learner, cooled
from tools.adaptive.lists import Example
from wordkin.core.arrays import Floats, Ints, sigmoid
from wordkin.core.kernels import features, hmm
from wordkin.core.methods.adaptive import embedding, segments
from wordkin.core.methods.adaptive.counting import adapt, by_letters
from wordkin.core.methods.adaptive.hmm import Cells, PairHmm
from wordkin.core.methods.adaptive.segments import WeighedWords
from wordkin.core.networks import Networks
from wordkin.core.ranking.probabilities import likeliest_prior, probabilities
from wordkin.core.work import Work

EPOCHS, BATCH, RATE = 2, 4, 0.006
# With less decay or more epochs, the networks learn the training families' words by heart.
DECAY = {"sounds": 1.5, "places": 2.0, "links": 0.1, "lengths": 0.1}
REGIMES = {"blind": 0.2, "languages": 0.15, "correspondences": 0.65}
USUAL_PAIRS = 150  # a longer list counts no more than one of this length
WARM_UP_STEPS = 200
_WORK = Work(threads=1)


def start(random: np.random.Generator) -> dict[str, Learner]:
    sizes = {
        "sounds": (2 * embedding.SIZE + 1, [0.0]),
        "places": (segments.TRAITS + features.PLACE_FEATURES, [0, -0.5, -1, -1.5, 0]),
        "links": (features.LINK_FEATURES, [0.0]),
        "lengths": (3, [0.0, 0.0]),
    }
    return {name: Learner(inputs, bias, random, DECAY[name]) for name, (inputs, bias) in sizes.items()}


def forward(one: Example, regime: str, networks: Networks) -> tuple[PairHmm, Cells, Floats]:
    """The scorer of a regime, the list's cells, and each cell's link score."""
    scorer = PairHmm(one.source, one.target, None if regime == "blind" else one.languages, networks, _WORK)
    cells = scorer.cells(one.pairs)
    if regime != "correspondences":
        return (
            scorer,
            cells,
            scorer.table[scorer.source.placed[cells.sources], scorer.target.placed[cells.targets]],
        )
    scores = scorer.score(one.pairs)
    weights = probabilities(scores, likeliest_prior(scores))
    counts = scorer.chances(one.pairs, cells) * cells.each(weights)
    scorer = PairHmm(
        one.source,
        one.target,
        adapt(scorer, one.pairs, by_letters(scorer, cells, counts), weights),
        networks,
        _WORK,
    )
    return scorer, cells, scorer.left_out(cells, counts)


def scores(one: Example, regime: str, networks: Networks) -> Floats:
    scorer, _, links = forward(one, regime, networks)
    return scorer.score(one.pairs, links)


def _within_words(values: Floats, side: WeighedWords) -> Floats:
    """For each segment, the sum of the values after it in its word."""
    running = values.cumsum()
    return np.repeat(running[side.words.offsets[1:] - 1], side.words.lengths) - running


def _segment_gradients(side: WeighedWords, places: Ints, words: Floats, flows: Sequence[Floats]) -> Floats:
    """The gradient of the network's outputs for each segment, from those of the words and the cells."""
    importance, linked, first, last = (np.bincount(places, flow, len(side.outputs)) for flow in flows)
    whole = np.repeat(words, side.words.lengths)
    lead, trail = _within_words(first, side), whole - last - _within_words(last, side)
    squashed = sigmoid(side.outputs[:, :4])
    costs = -hmm.MAX_COST * np.array([whole - linked - lead - trail, lead, trail])
    return np.column_stack(
        [np.vstack([hmm.MAX_IMPORTANCE * importance, costs]).T * squashed * (1 - squashed), whole]
    )


def backward(one: Example, regime: str, networks: dict[str, Learner]) -> None:
    scorer, cells, links = forward(one, regime, networks)
    (source, target), pairs, x, y = scorer.tracks, one.pairs, cells.sources, cells.targets
    totals, odds, ending, starting = scorer.sums(pairs, links)
    error = (sigmoid(scorer.log_ratios(pairs, totals) + one.log_odds) - one.cognate) / max(
        pairs.size, USUAL_PAIRS
    )

    lengths = networks["lengths"].seen[-1]
    half_slope = sigmoid(networks["lengths"](lengths)[:, 0])
    raw = np.log(totals) + source.biases[pairs.sources] + target.biases[pairs.targets]
    networks["lengths"].back(
        np.column_stack([error * raw * 2 * half_slope * (1 - half_slope), error]), lengths
    )

    error *= 2 * half_slope
    scale = cells.each(error / totals)
    linked = scale * ending * starting / odds
    first = scale * starting * source.traits[hmm.LEAD, x] * target.traits[hmm.LEAD, y]
    last = scale * ending * source.traits[hmm.TRAIL, x] * target.traits[hmm.TRAIL, y]
    rows, columns = scorer.source.placed[x], scorer.target.placed[y]
    links = links + scorer.twin_bonus[rows] * (source.letters[x] == target.letters[y])
    importances = source.traits[hmm.IMPORTANCE, x], target.traits[hmm.IMPORTANCE, y]
    free = linked * (links * importances[0] * importances[1] < hmm.BEST_CELL)
    for at, (side, places, words) in enumerate(
        ((scorer.source, x, pairs.sources), (scorer.target, y, pairs.targets))
    ):
        flows = free * links * importances[1 - at], linked, first, last
        gradients = _segment_gradients(side, places, np.bincount(words, error, len(side.words)), flows)
        networks["places"].back(gradients, networks["places"].seen[at])

    by_cell = free * importances[0] * importances[1]
    if regime == "correspondences":
        by_cell += networks["links"].back(by_cell, networks["links"].seen[-1])
    by_table = np.bincount(rows * scorer.by_sound.shape[1] + columns, by_cell, scorer.by_sound.size)
    if regime == "languages":
        by_table += networks["links"].back(by_table, networks["links"].seen[-1])
    networks["sounds"].back(by_table, networks["sounds"].seen[-1])


def fit(examples: Sequence[Example], seed: int = 0) -> dict[str, Learner]:
    random = np.random.default_rng(seed)
    networks = start(random)
    order = np.concatenate([random.permutation(len(examples)) for _ in range(EPOCHS)])
    for step, at in enumerate(order):
        backward(examples[at], str(random.choice(list(REGIMES), p=list(REGIMES.values()))), networks)
        if step % BATCH == BATCH - 1:
            for network in networks.values():
                network.step(RATE * min(1, (step + 1) / WARM_UP_STEPS, cooled(step, len(order))))
    return networks
