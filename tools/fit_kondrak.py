"""Fit the shipped parameters of `kondrak` on the training data: python -m tools.fit_kondrak DATA"""

import sys
from pathlib import Path

import msgspec
import numpy as np

from benchmarks import gold
from tools.corpus import call, text, translations
from wordkin.core.arrays import Pairs
from wordkin.core.evidence.phonetic import AlineSetting
from wordkin.core.methods import bayes
from wordkin.core.methods.kondrak import Kondrak
from wordkin.core.models.model import KondrakParameters
from wordkin.core.tasks.call import Vocabularies
from wordkin.core.tasks.learning import labelled_list, labelled_vocabularies
from wordkin.core.tasks.ranking import read_list

OUTPUT = Path(__file__).parents[1] / "core/wordkin/core/data/kondrak.json"
LISTS_PER_FAMILY = 20
# Densities from long lists of distant languages ranked all the training lists best.
MIN_PAIRS, COGNATE_SHARES = 150, (0.05, 0.3)
# On the training data the two settings drew level on lists, and the tuned one won on vocabularies.
LIST_ALINE: AlineSetting = "default"
VOCABULARY_ALINE: AlineSetting = "tuned"


def pooled(samples: list[bayes.Sample]) -> bayes.Sample:
    return bayes.Sample(*map(np.concatenate, zip(*samples, strict=True)))


def fit_lists(data: Path) -> KondrakParameters:
    samples = []
    for path in sorted((data / "wordlists/train").glob("*.tsv")):
        for one in gold.train_lists(path, LISTS_PER_FAMILY):
            method, words = read_list(
                call(one.notation, method="kondrak", aline=LIST_ALINE), translations(one)
            )
            assert isinstance(method, Kondrak)
            samples.append(method.sample(*labelled_list(method, words)))
    low, high = COGNATE_SHARES
    distant = [one for one in samples if len(one.cognate) >= MIN_PAIRS and low <= one.cognate.mean() <= high]
    # Calibration takes all lists, each with its own share of cognates weighted away.
    balanced = [one._replace(weights=abs(one.cognate - one.cognate.mean())) for one in samples]
    return bayes.calibrated(bayes.fit(pooled(distant), LIST_ALINE), pooled(balanced))


def vocabulary_samples(data: Path) -> list[bayes.Sample]:
    samples = []
    for path in sorted((data / "vocabularies/train").glob("*.tsv")):
        for _, pair in gold.vocabularies(path):
            entries = Vocabularies(
                text(pair.sources), text(pair.targets), pair.source_glosses, pair.target_glosses
            )
            method = call(None, method="kondrak", aline=VOCABULARY_ALINE).on_vocabularies(entries)
            assert isinstance(method, Kondrak)
            samples.append(method.sample(*labelled_vocabularies(method, Pairs(*pair.cognates.T))))
    return samples


def main(data: Path) -> None:
    fitted = {
        "lists": fit_lists(data),
        "vocabularies": bayes.fit(pooled(vocabulary_samples(data)), VOCABULARY_ALINE),
    }
    OUTPUT.write_bytes(msgspec.json.encode(fitted) + b"\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
