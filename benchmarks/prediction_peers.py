"""The peers of `benchmarks.prediction`: LingRex's SVM for cognate sets, and Phonetisaurus for names."""

import logging
import resource
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

Set = dict[str, list[str]]  # a word, as segments, in each of some languages


def processor_seconds() -> float:
    """Those of this process and of the programs that it has run."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def svm(training: Sequence[Set], cases: Sequence[tuple[Set, str]]) -> list[list[str]]:
    """A linear SVM for each wanted language, on the columns of an alignment with their places and prosody."""
    from lingrex.reconstruct import PatternReconstructor, transform_alignment
    from sklearn.svm import SVC

    logging.disable(logging.WARNING)
    rows = [
        [language, str(number), " ".join(word), word, number]
        for number, words in enumerate(training, 1)
        for language, word in words.items()
    ]
    features = partial(transform_alignment, position=True, prosody=True)
    peers = {}
    for wanted in {wanted for _, wanted in cases}:
        table = {0: ["doculect", "concept", "form", "tokens", "cogid"]} | dict(enumerate(map(list, rows), 1))
        peers[wanted] = PatternReconstructor(table, wanted, ref="cogid", fuzzy=False)
        peers[wanted].fit(clf=SVC(kernel="linear"), onehot=True, func=features)
    return [
        peers[wanted].predict(list(given.values()), list(given)) if given else [] for given, wanted in cases
    ]


def joint_ngrams(training: Sequence[tuple[str, str]], sources: Sequence[str]) -> tuple[list[str], float]:
    """Phonetisaurus's first guesses, and the processor seconds of its training."""
    import phonetisaurus

    lexicon = defaultdict(list)
    for source, target in training:
        lexicon[source].append(list(target))
    with tempfile.TemporaryDirectory() as folder:
        start, model = processor_seconds(), Path(folder) / "model.fst"
        phonetisaurus.train(lexicon, model)
        seconds = processor_seconds() - start
        found = dict(phonetisaurus.predict(sorted(set(sources)), model))
    return ["".join(found.get(source, ())) for source in sources], seconds
