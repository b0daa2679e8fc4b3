"""Fit the shipped parameters of `kondrak` on the training data: python -m tools.fit_kondrak DATA"""

import sys
from pathlib import Path

import msgspec
import numpy as np

from benchmarks import gold
from tools.corpus import WORK, recipe, translations, vocabularies
from wordkin.core.arrays import Pairs
from wordkin.core.methods.kondrak import bayes
from wordkin.core.methods.kondrak.method import sample
from wordkin.core.methods.kondrak.parameters import KondrakParameters
from wordkin.core.methods.lesson import Labelled, Lesson
from wordkin.core.methods.settings import AlineSetting
from wordkin.core.ranking.training import LabelledVocabularies, labelled_list, labelled_vocabularies
from wordkin.core.recipe import Recipe

OUTPUT = Path(__file__).parents[1] / "core/wordkin/core/data/kondrak.json"
LISTS_PER_FAMILY = 20
# Densities from long lists of distant languages ranked all the training lists best.
MIN_PAIRS, COGNATE_SHARES = 150, (0.05, 0.3)
# On the training data the two settings drew level on lists, and the tuned one won on vocabularies.
LIST_ALINE: AlineSetting = "default"
VOCABULARY_ALINE: AlineSetting = "tuned"


def pooled(samples: list[bayes.Sample]) -> bayes.Sample:
    return bayes.Sample(*map(np.concatenate, zip(*samples, strict=True)))


def sampled(kondrak: Recipe, lesson: Lesson, labelled: Labelled) -> bayes.Sample:
    return sample(kondrak.study(lesson, WORK).model, lesson.sides, labelled)


def fit_lists(data: Path) -> KondrakParameters:
    samples = []
    for path in sorted((data / "wordlists/train").glob("*.tsv")):
        for one in gold.train_lists(path, LISTS_PER_FAMILY):
            pairs = translations(one)
            kondrak = recipe(pairs, one.notation, method="kondrak", aline=LIST_ALINE)
            samples.append(sampled(kondrak, *labelled_list(kondrak, pairs)))
    low, high = COGNATE_SHARES
    distant = [one for one in samples if len(one.cognate) >= MIN_PAIRS and low <= one.cognate.mean() <= high]
    # Calibration takes all lists, each with its own share of cognates weighted away.
    balanced = [one._replace(weights=abs(one.cognate - one.cognate.mean())) for one in samples]
    return bayes.calibrated(bayes.fit(pooled(distant), LIST_ALINE), pooled(balanced))


def vocabulary_samples(data: Path) -> list[bayes.Sample]:
    samples = []
    for path in sorted((data / "vocabularies/train").glob("*.tsv")):
        for _, pair in gold.vocabularies(path):
            entries = vocabularies(pair)
            kondrak = recipe(entries, None, method="kondrak", aline=VOCABULARY_ALINE)
            labelled = LabelledVocabularies(entries, Pairs(*pair.cognates.T))
            samples.append(sampled(kondrak, *labelled_vocabularies(kondrak, labelled, WORK)))
    return samples


def main(data: Path) -> None:
    fitted = {
        "lists": fit_lists(data),
        "vocabularies": bayes.fit(pooled(vocabulary_samples(data)), VOCABULARY_ALINE),
    }
    OUTPUT.write_bytes(msgspec.json.encode(fitted) + b"\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
