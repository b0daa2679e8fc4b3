"""Fitting the three networks that judge pairs of vocabulary entries: by form, by gloss and against rivals."""

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import gold
from tools import corpus
from tools.adaptive.learner import Learner, cooled
from wordkin.core.arrays import Bools, Floats, Pairs, sigmoid
from wordkin.core.methods.adaptive.adaptation import Adaptation
from wordkin.core.methods.adaptive.candidates import candidates
from wordkin.core.methods.adaptive.counting import teach
from wordkin.core.methods.adaptive.hmm import PairHmm
from wordkin.core.methods.adaptive.inventory import describe
from wordkin.core.methods.adaptive.translations import TranslationScorer
from wordkin.core.methods.adaptive.vocabularies import EntryScorer
from wordkin.core.networks import Networks
from wordkin.core.ranking.inputs import read_vocabularies
from wordkin.core.ranking.rivals import Rivals
from wordkin.core.ranking.vocabularies import CANDIDATES
from wordkin.core.search.best import Scored

STEPS, BATCH, RATE, DECAY = 1500, 2048, 0.01, 0.3
UNRELATED_ROWS = 8000  # kept of each example, beside all its cognates
STEMS = 1500
SURE_COGNATE = 3  # the score at which a cognate is as likely to be found as not


class Example(NamedTuple):
    family: str
    sounds: TranslationScorer
    pairs: Pairs
    cognate: Bools
    cognates: int

    @property
    def log_odds(self) -> float:
        return float(np.log(self.cognates / len(self.sounds.sides.source) / len(self.sounds.sides.target)))


def from_list(one: gold.WordList) -> gold.Vocabularies:
    """A word list with its pairing forgotten."""
    sides = [list(dict.fromkeys(map(tuple, side))) for side in one[:2]]
    cognates = [
        (sides[0].index(tuple(x)), sides[1].index(tuple(y)))
        for x, y, label in zip(*one[:2], one.labels, strict=True)
        if label
    ]
    return gold.Vocabularies(*sides, [], [], np.array(cognates).reshape(-1, 2))


def compounds(one: gold.WordList, chance: random.Random, glossed: bool) -> gold.Vocabularies:
    """Long words built from a list's words, some with endings. Only those that share all parts are cognate.

    The real vocabularies at hand have short words, and would never show that a shared part is not enough.
    """
    rows = list({meaning: at for at, meaning in enumerate(one.meanings)}.values())
    chance.shuffle(rows)
    weights = [(4 if one.labels[at] else 1) / (rank + 5) for rank, at in enumerate(rows)]
    endings = (
        [[words[at][-chance.randint(1, 3) :] for at in rows[-6:]] for words in one[:2]]
        if chance.random() < 0.7
        else [[[]]] * 2
    )
    stems = dict.fromkeys(
        tuple(chance.choices(rows, weights, k=chance.choice((1, 2, 2, 3)))) for _ in range(STEMS)
    )
    pool = dict.fromkeys(
        (stem, chance.randrange(len(endings[0])))
        for stem in stems
        for _ in range(chance.choice((1, 1, 2, 3)))
    )
    share = chance.uniform(0.25, 0.8)
    sides = [[word for word in pool if chance.random() < share] for _ in range(2)]
    words = [
        [[segment for at in stem for segment in forms[at]] + own[ending] for stem, ending in side]
        for side, forms, own in zip(sides, one[:2], endings, strict=True)
    ]

    def gloss(stem: tuple[int, ...]) -> str:
        return " ".join(one.meanings[at if chance.random() < 0.7 else chance.choice(rows)] for at in stem)

    glosses = [[gloss(stem) for stem, _ in side] if glossed else [] for side in sides]
    places = {word: at for at, word in enumerate(sides[1])}
    cognates = [
        (at, places[word])
        for at, word in enumerate(sides[0])
        if word in places and all(one.labels[row] for row in word[0])
    ]
    return gold.Vocabularies(*words, *glosses, np.array(cognates).reshape(-1, 2))


def sources(data: Path) -> Iterator[tuple[str, str | None, gold.Vocabularies]]:
    chance = random.Random(0)
    for path in sorted((data / "vocabularies/train").glob("*.tsv")):
        for at, (_, pair) in enumerate(gold.vocabularies(path)):
            yield (
                path.stem,
                None,
                pair._replace(source_glosses=[], target_glosses=[]) if at % 3 == 2 else pair,
            )
    for path in sorted((data / "wordlists/train").glob("*.tsv")):
        lists = [one for one in gold.train_lists(path, 20) if sum(one.labels) >= 25]
        yield from ((path.stem, one.notation, from_list(one)) for one in lists[:1])
        yield from (
            (path.stem, one.notation, compounds(one, chance, bool(at))) for at, one in enumerate(lists[1:3])
        )


def example(family: str, notation: str | None, pair: gold.Vocabularies, hmm: Networks) -> Example:
    entries = corpus.vocabularies(pair)
    recipe, work = corpus.recipe(entries, notation), corpus.WORK
    sides = read_vocabularies(recipe, entries)
    letters = Adaptation(describe(sides.source), describe(sides.target))
    unlearned = PairHmm(sides.source, sides.target, letters, hmm, work)
    # The gold pairs stand in for those that the finished method would find.
    cognates = Pairs(*pair.cognates.T).union()
    weights = sigmoid(unlearned.score(cognates) - SURE_COGNATE)
    sounds = TranslationScorer(recipe.model, sides, *teach(unlearned, sides, cognates, weights, work))
    pairs = candidates(sounds, CANDIDATES, work)
    return Example(family, sounds, pairs, np.isin(pairs.keys, cognates.keys), cognates.size)


def _regress(
    examples: Sequence[Example],
    inputs_of: Callable[[Example], tuple[Floats, Floats]],
    random: np.random.Generator,
) -> Learner:
    """Fit a network's correction to a score. `inputs_of` gives the scores and the network's inputs."""
    parts = []
    for one in examples:
        scores, inputs = inputs_of(one)
        # Unrelated pairs are sampled by how much they could matter, and weighted to match.
        share = sigmoid(scores - np.sort(scores)[-min(len(scores), UNRELATED_ROWS // 2)])
        share = np.where(one.cognate, 1, np.maximum(share, UNRELATED_ROWS / 2 / len(scores)).clip(max=1))
        kept = random.random(len(scores)) < share
        parts.append(
            (
                inputs[kept],
                scores[kept] + one.log_odds,
                one.cognate[kept],
                100 / share[kept] / (one.cognates + 100),
            )
        )
    inputs, offsets, cognate, weights = map(np.concatenate, zip(*parts, strict=True))
    network = Learner(inputs.shape[1], [0.0], random, DECAY)
    for step in range(STEPS):
        rows = random.integers(len(inputs), size=BATCH)
        network.back(
            (sigmoid(network(inputs[rows])[:, 0] + offsets[rows]) - cognate[rows]) * weights[rows],
            inputs[rows],
        )
        network.step(RATE * cooled(step, STEPS))
    return network


def fit(examples: Sequence[Example]) -> dict[str, Learner]:
    random, networks = np.random.default_rng(0), {}

    def forms(one: Example) -> tuple[Floats, Floats]:
        sound = one.sounds.scores(one.pairs, corpus.WORK)
        return sound, EntryScorer(one.sounds, networks).form_inputs(one.pairs, sound)

    def glosses(one: Example) -> tuple[Floats, Floats]:
        entries = EntryScorer(one.sounds, networks)
        form = entries.form(one.pairs, one.sounds.scores(one.pairs, corpus.WORK))
        return form, entries.gloss_inputs(one.pairs, form)

    def rivals(one: Example) -> tuple[Floats, Floats]:
        alone = Scored(one.pairs, EntryScorer(one.sounds, networks).scores(one.pairs, corpus.WORK))
        return alone.scores, Rivals(one.sounds.sides, alone).inputs(*alone)

    networks["forms"] = _regress(examples, forms, random)
    networks["glosses"] = _regress([one for one in examples if one.sounds.sides.glosses], glosses, random)
    networks["rivals"] = _regress(examples, rivals, random)
    return networks
