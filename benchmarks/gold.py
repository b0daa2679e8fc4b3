"""The public gold data, read for benchmarks and for fitting. `make data` builds its folder."""

import csv
import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import combinations, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wordkin.client import Client, evaluation, files

ASJP_SETS = ("mayan", "mon_khmer")
KESSLER_LANGUAGES = ("Albanian", "English", "French", "German", "Latin")
TEST_LISTS = 10
FEWEST_PAIRS, FEWEST_COGNATES, HIGHEST_SHARE = 90, 10, 0.7  # so that a test list leaves something to rank


class MissingSet(FileNotFoundError):
    pass


class WordList(NamedTuple):
    sources: list[Any]
    targets: list[Any]
    meanings: list[str]
    labels: list[bool]
    notation: Any  # None for the default


class Vocabularies(NamedTuple):
    sources: list[str]
    targets: list[str]
    source_glosses: list[str]
    target_glosses: list[str]
    cognates: np.ndarray


def present(path: Path) -> Path:
    if not path.exists():
        raise MissingSet(f"{path} is missing")
    return path


@contextmanager
def skipping_missing() -> Iterator[None]:
    """Ends a part of a benchmark, with a word, at the first set that the folder lacks."""
    try:
        yield
    except MissingSet as error:
        print(f"Skipped: {error}.", file=sys.stderr)


def tables(folder: Path) -> list[Path]:
    return sorted(present(folder).glob("*.tsv"))


@cache
def rows(path: Path) -> list[dict[str, str]]:
    with present(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@cache
def languages(path: Path) -> dict[str, list[dict[str, str]]]:
    found = defaultdict(list)
    for row in rows(path):
        found[row["DOCULECT"]].append(row)
    return dict(found)


def cognate_set(row: dict[str, str]) -> str:
    return row["COGID"].lstrip("-")


def word_list(path: Path, source: str, target: str, column: str = "TOKENS") -> WordList:
    """Every combination of judged words for the same concept."""
    judged = [
        [row for row in languages(path)[name] if cognate_set(row) != "0" and row[column].strip()]
        for name in (source, target)
    ]
    by_concept = defaultdict(list)
    for row in judged[1]:
        by_concept[row["CONCEPT"]].append(row)
    pairs = [(row, other) for row in judged[0] for other in by_concept[row["CONCEPT"]]]
    sides = [
        [pair[side][column].split() if column == "TOKENS" else pair[side][column] for pair in pairs]
        for side in (0, 1)
    ]
    labels = [cognate_set(row) == cognate_set(other) for row, other in pairs]
    return WordList(
        *sides, [row["CONCEPT"] for row, _ in pairs], labels, "asjp" if path.stem in ASJP_SETS else None
    )


def _shuffled_lists(path: Path, names: list[str], column: str) -> Iterator[WordList]:
    pairs = list(combinations(names, 2))
    random.Random(0).shuffle(pairs)
    return (word_list(path, *pair, column) for pair in pairs)


def test_lists(data: Path, name: str, column: str = "TOKENS") -> list[WordList]:
    """Kondrak's ten pairs of Kessler's languages, or a seeded sample of another set's pairs."""
    path = data / f"wordlists/test/{name}.tsv"
    if name.startswith("kessler"):
        return [word_list(path, *pair, column) for pair in combinations(KESSLER_LANGUAGES, 2)]
    fit = (
        one
        for one in _shuffled_lists(path, sorted(languages(path)), column)
        if len(one.labels) >= FEWEST_PAIRS
        and FEWEST_COGNATES <= sum(one.labels) <= HIGHEST_SHARE * len(one.labels)
    )
    return list(islice(fit, TEST_LISTS))


def train_lists(path: Path, count: int, column: str = "TOKENS") -> list[WordList]:
    """A seeded sample of a family's language pairs."""
    lists = _shuffled_lists(path, list(languages(path)), column)
    return list(islice((one for one in lists if len(one.labels) >= 30 and not all(one.labels)), count))


def vocabularies(path: Path) -> Iterator[tuple[tuple[str, str], Vocabularies]]:
    for names in combinations(languages(path), 2):
        sides = [languages(path)[name] for name in names]
        sets = [[frozenset(row["COGID"].split()) - {"0"} for row in side] for side in sides]
        columns = [[row[column] for row in side] for column in ("FORM", "GLOSS") for side in sides]
        yield names, Vocabularies(*columns, evaluation.cognate_pairs(*sets))


def bulgarian_and_russian(data: Path) -> tuple[list[str], list[str], set[tuple[str, str]]]:
    """The distinct single words of each side of the dictionary, lower-cased, and its pairs."""
    pairs = [(row["SOURCE"].lower(), row["TARGET"].lower()) for row in rows(data / "spelling/test/bg-ru.tsv")]
    pairs = [pair for pair in pairs if " " not in pair[0] + pair[1]]
    return list(dict.fromkeys(x for x, _ in pairs)), list(dict.fromkeys(y for _, y in pairs)), set(pairs)


def precision(scores: Any, cognate: Any) -> float:
    """n-point average precision."""
    return evaluation.average_precision(*evaluation.precision_and_recall(scores, cognate))


def list_precision(kin: Client, lists: list[WordList], meanings: bool = True, **options: Any) -> list[float]:
    """n-point average precision on each list, ranked with no labels."""
    figures = []
    for one in lists:
        ranking = kin.rank_word_list(
            one.sources,
            one.targets,
            one.meanings if meanings else None,
            **{"notation": one.notation} | options,
        )
        figures.append(precision(ranking.scores, np.array(one.labels)[ranking.source_indices]))
    return figures


def vocabulary_precision(kin: Client, pair: Vocabularies, top: int = 500_000, **options: Any) -> float:
    """11-point average precision. Cognates below the `top` pairs count as never found."""
    ranking = kin.rank_vocabulary(*pair[:4], top=top, **options)
    cognate = evaluation.among(ranking.source_indices, ranking.target_indices, pair.cognates)
    return evaluation.eleven_point_precision(
        *evaluation.precision_and_recall(ranking.scores, cognate, len(pair.cognates))
    )


def lines(path: Path) -> list[str]:
    return list(files.read_lines(present(path)))


def documents(folder: Path) -> list[tuple[list[str], list[str], list[Any]]]:
    """The source lines, target lines and gold beads of each document."""
    return [
        (
            lines(path.with_suffix(".src")),
            lines(path.with_suffix(".tgt")),
            [list(map(json.loads, bead.split(":")[:2])) for bead in lines(path)],
        )
        for path in sorted(present(folder).glob("*.gold"))
    ]


def family(path: Path) -> tuple[list[Any], list[str], list[str], list[tuple[str, str]]]:
    """The judged words of all languages, with their languages, meanings and sets."""
    judged = [row for row in rows(path) if cognate_set(row) != "0" and row["TOKENS"].strip()]
    words, sets = (
        [row["TOKENS"].split() for row in judged],
        [(row["CONCEPT"], cognate_set(row)) for row in judged],
    )
    return words, [row["DOCULECT"] for row in judged], [row["CONCEPT"] for row in judged], sets


@cache
def names(path: Path) -> list[tuple[str, str]]:
    """Names in Latin letters and in another script: the rows whose two names are both new."""
    sources, targets, pairs = set(), set(), []
    for line in lines(path)[1:]:
        source, target, _ = line.split("\t")
        if source not in sources and target not in targets:
            sources.add(source)
            targets.add(target)
            pairs.append((source, target))
    return pairs
