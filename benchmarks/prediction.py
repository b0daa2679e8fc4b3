"""Predicted words: python -m benchmarks.prediction DATA [PART...] [--peer] [--train]

The parts are `reflexes`, `protoforms` and `names`. `--peer` runs LingRex's SVM and Phonetisaurus too.
`--train` measures on the training files, where choices are made.
"""

import csv
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks import gold, prediction_peers
from benchmarks.report import table
from wordkin.core.family.lists import SetList, read_family
from wordkin.core.family.prediction.cases import Cases
from wordkin.core.family.prediction.learning import learn_predictor
from wordkin.core.family.prediction.predicting import predict_words
from wordkin.core.methods.family.predictor import Predictor
from wordkin.core.methods.settings import Settings
from wordkin.core.recipe import Recipe
from wordkin.core.words.text import Text
from wordkin.core.work import Work

Word = str | list[str]
WORK = Work(threads=1)
RUNS, BINS, HELD_OUT_NAMES = range(1, 11), 10, 5_000


class Task(NamedTuple):
    training: list[dict[str, Any]]  # each set's word in some languages
    cases: list[tuple[dict[str, Any], str]]  # the given words, and the wanted language
    answers: list[Word]


class Outcome(NamedTuple):
    guesses: list[Word]
    probabilities: list[float]
    learning: float  # processor seconds
    predicting: float


def columns(sets: Sequence[dict[str, Word]]) -> tuple[Text, list[str], np.ndarray]:
    words = [word for one in sets for word in one.values()]
    text = Text(words) if isinstance(words[0], str) else Text(list(map(" ".join, words)), [True] * len(words))
    return (
        text,
        [language for one in sets for language in one],
        np.repeat(range(len(sets)), list(map(len, sets))),
    )


def learned(sets: Sequence[dict[str, Word]]) -> Predictor:
    text, languages, numbers = columns(sets)
    return learn_predictor(
        read_family(Recipe.of(Settings()), SetList(text, languages, numbers + 1), WORK), WORK
    )


def run(task: Task) -> Outcome:
    start = time.process_time()
    predictor, middle = learned(task.training), time.process_time()
    given, wanted = zip(*task.cases, strict=True)
    best = [
        case.candidates[0] for case in predict_words(predictor, Cases(*columns(given), wanted), WORK).cases
    ]
    guesses = [one.word if isinstance(task.answers[0], str) else one.segments for one in best]
    return Outcome(guesses, [one.probability for one in best], middle - start, time.process_time() - middle)


def sigtyp_distance(answer: Word, guess: Word) -> float:
    """The share of unequal columns in a global alignment at +1, -1 and -1 a gap, with the task's ties."""
    # A cell has the score, the unequal columns and all columns of its path.
    row = [(-j, j, j) for j in range(len(guess) + 1)]
    for i, wanted in enumerate(answer, 1):
        above, row = row, [(-i, i, i)]
        for j, found in enumerate(guess):
            moves = (row[j], True), (above[j], wanted != found), (above[j + 1], True)
            paths = [
                (score + 1 - 2 * bad, errors + bad, length + 1) for (score, errors, length), bad in moves
            ]
            row.append(max(paths, key=lambda path: path[0]))
    return row[-1][1] / row[-1][2]


def reflex_distance(task: Task, guesses: Sequence[Word]) -> float:
    """The mean over the languages, as in SIGTYP 2022."""
    by_language = defaultdict(list)
    for (_, wanted), answer, guess in zip(task.cases, task.answers, guesses, strict=True):
        by_language[wanted].append(sigtyp_distance(answer, guess))
    return fmean(map(fmean, by_language.values()))


def proto_distance(task: Task, guesses: Sequence[Word]) -> float:
    return fmean(map(Levenshtein.normalized_distance, task.answers, guesses))


def hits(task: Task, guesses: Sequence[Word]) -> list[bool]:
    return [answer == guess for answer, guess in zip(task.answers, guesses, strict=True)]


def calibration_error(probabilities: Sequence[float], right: Sequence[bool]) -> float:
    """The mean gap between probability and share of right guesses, over ten equal ranges of probability."""
    chances = np.array(probabilities)
    bins = np.minimum(chances * BINS, BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, chances - right)).sum() / len(chances))


def reflex_task(path: Path) -> Task:
    sets = {split: defaultdict(dict) for split in ("train", "test")}
    for row in gold.rows(path):
        sets[row["SPLIT"]][row["COGID"]][row["DOCULECT"]] = row["TOKENS"].split()
    tested = [(words, wanted) for words in sets["test"].values() for wanted in words]
    cases = [
        ({name: word for name, word in words.items() if name != wanted}, wanted) for words, wanted in tested
    ]
    return Task(list(sets["train"].values()), cases, [words[wanted] for words, wanted in tested])


def proto_task(path: Path, number: int) -> Task:
    sets, protos, task = defaultdict(dict), {}, Task([], [], [])
    for row in gold.rows(path):
        sets[row["COGID"]][row["DOCULECT"]] = row["TOKENS"].split()
        if row["PROTO"] == "1":
            protos[row["COGID"]] = row["DOCULECT"], row["TEST_IN"].split()
    for cognate_set, words in sets.items():
        wanted, runs = protos[cognate_set]
        if str(number) in runs:
            task.answers.append(words.pop(wanted))
            task.cases.append((words, wanted))
        elif runs != ["dev"]:
            task.training.append(words)
    return task


def _names(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))  # some have a lone quote


def name_task(data: Path, script: str, split: str) -> Task:
    """On the training split, some of its names are held out."""
    training, tested = (_names(data / f"names/{part}/{script}.tsv") for part in ("train", split))
    if split == "train":
        training = [training[at] for at in np.random.default_rng(0).permutation(len(training))]
        training, tested = training[HELD_OUT_NAMES:], training[:HELD_OUT_NAMES]
    return Task(
        [{"latin": row["SOURCE"], script: row["TARGET"]} for row in training],
        [({"latin": row["SOURCE"]}, script) for row in tested],
        [row["TARGET"] for row in tested],
    )


def _svm(task: Task) -> tuple[list[list[str]], float]:
    start = time.process_time()
    return prediction_peers.svm(task.training, task.cases), time.process_time() - start


def reflexes(data: Path, split: str, with_peer: bool) -> Iterator[Sequence[object]]:
    figures, chances, right = [], [], []
    for path in sorted((data / "reflexes" / split).glob("*.tsv")):
        own = run(task := reflex_task(path))
        chances += own.probabilities
        right += (exact := hits(task, own.guesses))
        row = [reflex_distance(task, own.guesses), fmean(exact), calibration_error(own.probabilities, exact)]
        row.append(own.learning + own.predicting)
        if with_peer:
            guesses, seconds = _svm(task)
            row += [reflex_distance(task, guesses), seconds]
        figures.append(row)
        yield path.stem, *row
    means, sums = np.mean(figures, 0), np.sum(figures, 0)
    yield "all", *means[:2], calibration_error(chances, right), sums[3], *means[4:5], *sums[5:]


def protoforms(data: Path, split: str, with_peer: bool) -> Iterator[Sequence[object]]:
    for path in sorted((data / "protoforms" / split).glob("*.tsv")):
        tasks = [task for number in RUNS if (task := proto_task(path, number)).cases]
        outcomes = list(map(run, tasks))
        guesses = [own.guesses for own in outcomes]
        exact = [hit for one in map(hits, tasks, guesses) for hit in one]
        error = calibration_error([chance for own in outcomes for chance in own.probabilities], exact)
        row = [fmean(map(proto_distance, tasks, guesses)), fmean(exact), error]
        row.append(sum(own.learning + own.predicting for own in outcomes))
        if with_peer:
            guesses, seconds = zip(*map(_svm, tasks), strict=True)
            row += [fmean(map(proto_distance, tasks, guesses)), sum(seconds)]
        yield path.stem, *row


def names(data: Path, split: str, with_peer: bool) -> Iterator[Sequence[object]]:
    for script in (path.stem for path in sorted((data / "names/train").glob("*.tsv"))):
        own = run(task := name_task(data, script, split))
        exact = hits(task, own.guesses)
        row = [fmean(exact), calibration_error(own.probabilities, exact), own.learning]
        if with_peer:
            training = [(pair["latin"], pair[script]) for pair in task.training]
            guesses, seconds = prediction_peers.joint_ngrams(
                training, [one["latin"] for one, _ in task.cases]
            )
            row += [fmean(hits(task, guesses)), seconds, own.learning / seconds]
        yield script, *row


def main(data: Path, parts: Sequence[str], split: str, with_peer: bool) -> None:
    sample = reflex_task(data / "reflexes/train/davletshinaztecan.tsv")
    run(sample)  # loads the kernels
    learned([dict(list(one.items())[:2]) for one in sample.training])
    of_sets = ["Set", "Edit distance", "Exact", "Calibration error", "Processor seconds"]
    of_names = ["Script", "Exact", "Calibration error", "Processor seconds to learn"]
    if with_peer:
        of_sets += ["The SVM's distance", "Its seconds"]
        of_names += ["Phonetisaurus", "Its seconds", "Ratio"]
    for part, header in ((reflexes, of_sets), (protoforms, of_sets), (names, of_names)):
        if part.__name__ in parts or not parts:
            table(part.__name__.capitalize(), header, part(data, split, with_peer))


if __name__ == "__main__":
    folder, *chosen = (argument for argument in sys.argv[1:] if not argument.startswith("--"))
    main(Path(folder), chosen, "train" if "--train" in sys.argv else "test", "--peer" in sys.argv)
