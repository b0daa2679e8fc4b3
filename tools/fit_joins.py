"""Fit the weights that settle doubtful cognate sets, on the training lists: python -m tools.fit_joins DATA

Each join is weighted by what it would do to the B-cubed score. Lists of all sizes are drawn from each family,
some with languages that are made unrelated. The figures printed leave each family out of its own weights.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from scipy.optimize import minimize

from benchmarks import gold
from benchmarks.report import table
from tools.adaptive.learner import DATA
from wordkin.client import evaluation
from wordkin.core.arrays import Floats, Ints, numbered, sigmoid
from wordkin.core.family.aligning.aligned import Sets
from wordkin.core.family.cognacy import joins
from wordkin.core.family.cognacy.clustering import THRESHOLD
from wordkin.core.family.cognacy.morphemes import Morphemes
from wordkin.core.family.cognacy.sets import meanings_of
from wordkin.core.family.lists import Family, FamilyList, read_family
from wordkin.core.methods.settings import Settings
from wordkin.core.recipe import Recipe
from wordkin.core.words.text import Text
from wordkin.core.work import UNLIMITED


class Draw(NamedTuple):
    languages: int
    meanings: int = 1000
    unrelated: float = 0  # the share of the languages whose words are shuffled among the meanings
    weight: float = 1


DRAWS = [Draw(20), Draw(7), Draw(3, weight=0.5), Draw(8, unrelated=0.6, weight=0.5), Draw(5, 8, weight=0.2)]
LARGE = Draw(50)  # of the families that have so many
PENALTY = 1e-3
EAGERNESS = 0.4  # added to the log odds, since a join that is refused also bars all those above it
DECIMALS = 3


class Episode(NamedTuple):
    family: str
    draw: Draw
    meanings: list[joins.Meaning]
    right: Ints
    features: joins.Features
    gains: Floats  # of each doubtful join, in B-cubed precision plus recall


def _gains(meaning: joins.Meaning, right: Ints) -> Iterator[float]:
    same = right[meaning.rows, None] == right[meaning.rows]

    def worth(words: list[int]) -> float:
        shared = same[np.ix_(words, words)].sum(1)
        return float((shared / len(words) + shared / same[words].sum(1)).sum())

    for (a, b), *_ in joins.doubtful_joins(meaning):
        yield (worth(a + b) - worth(a) - worth(b)) / len(right)


def _episode(name: str, draw: Draw, family: Family, sets: Sets, owners: Ints | None, right: Ints) -> Episode:
    meanings = meanings_of(family, sets.tokens, np.zeros_like(right), owners, UNLIMITED)
    gains = np.array([gain for meaning in meanings for gain in _gains(meaning, right)])
    return Episode(name, draw, meanings, right, joins.describe(meanings, sets, UNLIMITED), gains)


def _read(path: Path, words: Sequence[str], languages: Sequence[str], meanings: Sequence[str]) -> Family:
    settings = Settings(None, "asjp", "asjp") if path.stem in gold.ASJP_SETS else Settings()
    data = FamilyList(Text(words, [True] * len(words)), languages, meanings)
    return read_family(Recipe.of(settings), data, UNLIMITED)


def word_episodes(path: Path) -> Iterator[Episode]:
    random = np.random.default_rng(0)
    segments, *columns, ids = gold.family(path)
    words, languages, meanings = map(np.array, (list(map(" ".join, segments)), *columns))
    for draw in [*DRAWS, LARGE] if len(set(languages)) > LARGE.languages else DRAWS:
        names = random.permutation(np.unique(languages))[: draw.languages]
        concepts = random.permutation(np.unique(meanings))[: draw.meanings]
        rows = np.flatnonzero(np.isin(languages, names) & np.isin(meanings, concepts))
        own, right = words[rows], numbered(ids)[rows]
        for name in names[: round(draw.unrelated * len(names))]:
            shuffled = np.flatnonzero(languages[rows] == name)
            own[shuffled], right[shuffled] = random.permutation(own[shuffled]), -1 - shuffled
        family = _read(path, own.tolist(), languages[rows].tolist(), meanings[rows].tolist())
        yield _episode(path.stem, draw, family, Sets.of(family, UNLIMITED), None, right)


def morpheme_episode(path: Path) -> Episode:
    rows = gold.rows(path)
    whole = _read(path, *([row[column] for row in rows] for column in ("TOKENS", "DOCULECT", "CONCEPT")))
    morphemes = Morphemes.of(whole, Sets.of(whole, UNLIMITED).tokens, UNLIMITED)
    family, right = (
        morphemes.family,
        numbered((row["CONCEPT"], one) for row in rows for one in row["COGIDS"].split()),
    )
    sets = Sets(morphemes.tokens, family.names, family.languages, family.groups, family.loans)
    return _episode(path.stem, DRAWS[0], family, sets, morphemes.owners, right)


def fit(episodes: Sequence[Episode], names: Sequence[str]) -> dict[str, float]:
    episodes = [episode for episode in episodes if episode.features]
    inputs = np.vstack([np.column_stack([episode.features[name] for name in names]) for episode in episodes])
    gains = np.concatenate([episode.gains * episode.draw.weight for episode in episodes])
    signs, weights = np.sign(gains), np.abs(gains) / np.abs(gains).sum()
    penalties = PENALTY * (np.array(names) != "constant")

    def loss(values: Floats) -> tuple[float, Floats]:
        margins = signs * (inputs @ values)
        total = weights @ np.logaddexp(0, -margins) + penalties @ values**2 / 2
        return float(total), penalties * values - (weights * signs * sigmoid(-margins)) @ inputs

    values = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    values[names.index("constant")] += EAGERNESS
    return dict(zip(names, values.round(DECIMALS).tolist(), strict=True))


def b_cubed(episode: Episode, weights: dict[str, float] | None) -> float:
    """By some weights, or by likeness alone."""
    meanings = episode.meanings
    if weights and episode.features:
        clusters = joins.cut(meanings, joins.weigh(episode.features, weights), UNLIMITED)
    else:
        clusters = [meaning.tree.cut(meaning.tree.likeness >= THRESHOLD) for meaning in meanings]
    found = [(number, one) for number, own in enumerate(clusters) for one in own.tolist()]
    return evaluation.b_cubed(found, episode.right[np.concatenate([one.rows for one in meanings])].tolist())[
        2
    ]


def validate(episodes: Sequence[Episode], names: Sequence[str]) -> None:
    families = {episode.family for episode in episodes}
    without = {name: fit([one for one in episodes if one.family != name], names) for name in families}
    scores = np.array([(b_cubed(one, None), b_cubed(one, without[one.family])) for one in episodes])
    draws = dict.fromkeys(episode.draw for episode in episodes)
    rows = [(*draw[:3], *scores[[one.draw == draw for one in episodes]].mean(0)) for draw in draws]
    table("B-cubed F", ["Languages", "Meanings", "Unrelated", "By likeness", "Weighed"], rows)


def main(data: Path) -> None:
    words = [one for path in sorted((data / "wordlists/train").glob("*.tsv")) for one in word_episodes(path)]
    morphemes = [morpheme_episode(path) for path in sorted((data / "partial/train").glob("*.tsv"))]
    validate(words, names := list(words[0].features))
    weights = fit(words, names)
    rows = [(one.family, b_cubed(one, None), b_cubed(one, joins.for_morphemes(weights))) for one in morphemes]
    table("B-cubed F of morphemes", ["Set", "By likeness", "Weighed"], rows)
    (DATA / "joins.json").write_bytes(msgspec.json.encode(weights) + b"\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
