"""The word lists to fit on: transcribed, spelled, as bare symbols, and joined into long words."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import gold
from tools.corpus import recipe, translations
from wordkin.core.arrays import Bools, Pairs
from wordkin.core.methods.adaptive.adaptation import Adaptation
from wordkin.core.methods.adaptive.inventory import describe
from wordkin.core.ranking.inputs import read_pairs
from wordkin.core.words.encoding import Words

LISTS = 70  # of each family
LARGE_FAMILIES = {"iecor": 6, "abvd": 2, "utoaztecan": 2}


class Example(NamedTuple):
    family: str
    kind: str
    source: Words
    target: Words
    pairs: Pairs
    cognate: Bools
    meanings: list[str]
    languages: Adaptation

    @property
    def log_odds(self) -> float:
        return float(np.log((self.cognate.sum() + 1) / ((~self.cognate).sum() + 1)))


def example(family: str, kind: str, one: gold.WordList) -> Example:
    data = translations(one)
    sides, pairs = read_pairs(recipe(data, one.notation), data.sources, data.targets)
    source, target = sides.source, sides.target
    return Example(
        family,
        kind,
        source,
        target,
        pairs,
        np.array(one.labels),
        one.meanings,
        Adaptation(describe(source), describe(target)),
    )


def joined(one: gold.WordList, chance: random.Random) -> gold.WordList:
    """Long words, each made of two or three words that are all cognate or all not."""
    rows = {label: [at for at, own in enumerate(one.labels) if own == label] for label in (False, True)}
    parts = [
        [at, *chance.choices(rows[label], k=chance.choice((0, 1, 1, 2)))]
        for at, label in enumerate(one.labels)
    ]
    sources, targets = (
        [[segment for at in some for segment in side[at]] for some in parts] for side in one[:2]
    )
    return one._replace(sources=sources, targets=targets, meanings=[""] * len(parts))


def examples(data: Path) -> Iterator[Example]:
    chance = random.Random(0)
    for path in sorted((data / "wordlists/train").glob("*.tsv")):
        count = LISTS * LARGE_FAMILIES.get(path.stem, 1)
        lists = gold.train_lists(path, count)
        yield from (example(path.stem, "transcribed", one) for one in lists)
        yield from (example(path.stem, "symbols", one._replace(notation="symbols")) for one in lists[::25])
        yield from (example(path.stem, "joined", joined(one, chance)) for one in lists[::12])
        spelled = (
            {"ORTHOGRAPHY": count * 2 // 3, "NATIVE_SCRIPT": count // 6}
            if path.stem == "iecor"
            else {"FORM": count // 4}
        )
        for column, some in spelled.items():
            yield from (example(path.stem, "spelled", one) for one in gold.train_lists(path, some, column))
