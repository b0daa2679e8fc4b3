"""The default method against its peers on the test data: python -m benchmarks.accuracy DATA [PART ...]"""

import argparse
import random
import tempfile
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks import gold, peers
from benchmarks.report import table
from wordkin.client import Client
from wordkin.core.arrays import Pairs
from wordkin.core.methods.adaptive.method import Adaptive
from wordkin.core.methods.method import Targets
from wordkin.core.methods.model import Model
from wordkin.core.methods.sides import Sides
from wordkin.core.search.best import Quota, search_by_pairs
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work

SETS = ("bahnaric", "chinese", "huon", "romance", "tujia", "uralic")
ISOLATES = {"Navajo", "Hawaiian", "Turkish"}
NAMES = 3000
LOOKED_UP = 300


def calibration_error(probabilities: np.ndarray, cognate: np.ndarray) -> float:
    """Expected calibration error over ten bins of equal width."""
    bins = np.minimum(probabilities * 10, 9).astype(int)
    return float(abs(np.bincount(bins, probabilities - cognate)).sum() / len(bins))


def word_lists(kin: Client, data: Path, permutations: int) -> None:
    """The peers have no concept stability, so the like of them is `adaptive` on forms alone."""

    def figures(name: str, column: str = "TOKENS") -> list[Any]:
        lists = gold.test_lists(data, name, column)
        lingpy = ["", ""]  # it needs segments
        if column == "TOKENS":
            lingpy = [*np.mean([peers.lingpy_precisions(one, permutations) for one in lists], 0)]
        own = (np.mean(gold.list_precision(kin, lists, meanings)) for meanings in (False, True))
        return [np.mean([peers.edit_precision(one) for one in lists]), *lingpy, *own]

    systems = [
        "Edit distance",
        "SCA",
        f"LexStat, {permutations:,} permutations",
        "`adaptive`, forms alone",
        "`adaptive`, with meanings",
    ]
    kessler = figures("kessler_stem"), figures("kessler"), figures("kessler", "ORTHOGRAPHY")
    table(
        "Kessler's lists", ["System", "Stems", "Whole words", "Spelling"], zip(systems, *kessler, strict=True)
    )
    rows = {name: figures(name) for name in SETS}
    rows["mean"] = [*np.mean(list(rows.values()), 0)]
    table("Word lists", ["Set", *systems], ((name, *row) for name, row in rows.items()))


def list_probabilities(kin: Client, data: Path) -> None:
    lists = [one for name in ("kessler_stem", "kessler", *SETS) for one in gold.test_lists(data, name)]
    rankings = [kin.rank_word_list(*one[:3]) for one in lists]
    cognate = np.concatenate(
        [np.array(one.labels)[ranking.source_indices] for one, ranking in zip(lists, rankings, strict=True)]
    )
    error = calibration_error(np.concatenate([one.probabilities for one in rankings]), cognate)
    print(f"\nCalibration error on word lists: {error:.3f}")
    path = data / "wordlists/test/kessler_stem.tsv"
    unrelated = [
        gold.word_list(path, *pair) for pair in combinations(gold.languages(path), 2) if ISOLATES & set(pair)
    ]
    above = np.concatenate([kin.rank_word_list(*one[:3]).probabilities for one in unrelated]) > 0.5
    print(f"Pairs of unrelated languages above probability .5: {above.mean():.2%}")


def vocabularies(kin: Client, data: Path) -> None:
    rows = []
    for name in ("algonquian", "algonquian_nouns", "siouan"):
        pairs = [pair for _, pair in gold.vocabularies(data / f"vocabularies/test/{name}.tsv")]
        peer = np.mean([peers.edit_and_gloss_precision(pair) for pair in pairs])
        rankings = [kin.rank_vocabulary(*pair[:4], top=20_000, min_probability=0.1) for pair in pairs]
        cognate = [
            gold.evaluation.among(one.source_indices, one.target_indices, pair.cognates)
            for one, pair in zip(rankings, pairs, strict=True)
        ]
        error = calibration_error(
            np.concatenate([one.probabilities for one in rankings]), np.concatenate(cognate)
        )
        rows.append((name, peer, np.mean([gold.vocabulary_precision(kin, pair) for pair in pairs]), error))
    table(
        "Vocabularies", ["Set", "Edit distance and gloss", "`adaptive`", "Calibration error above .1"], rows
    )


def dictionary(kin: Client, data: Path) -> None:
    bulgarian, russian, translations = gold.bulgarian_and_russian(data)
    for method in ("edit", "adaptive"):
        right = np.mean(
            [
                pair[:2] in translations
                for pair in kin.rank_vocabulary(bulgarian, russian, per_source=1, method=method)
            ]
        )
        print(f"\nBulgarian to Russian, best match right, `{method}`: {right:.3f}")


def names(kin: Client, data: Path) -> None:
    rows = []
    for path in gold.tables(data / "names/test"):
        partners = dict(gold.names(path)[:NAMES])
        best = kin.rank_vocabulary(list(partners), sorted(partners.values()), per_source=1)
        right = np.array([partners[pair.source] == pair.target for pair in best])
        rows.append((path.stem, right.mean(), calibration_error(best.probabilities, right)))
    rows.append(("mean", *np.mean([row[1:] for row in rows], 0)))
    table("Names", ["Script", "Best match right", "Calibration error"], rows)


def candidates(kin: Client, data: Path) -> None:
    bulgarian, russian, _ = gold.bulgarian_and_russian(data)
    cases = {
        name: next(gold.vocabularies(data / f"vocabularies/test/{name}.tsv"))[1][:4]
        for name in ("algonquian", "siouan")
    }
    rows = []
    for name, words in (cases | {"bg-ru, every eighth word": (bulgarian[::8], russian[::8])}).items():
        model, row = kin.induce_from_vocabularies(*words), [name]
        for selection in ({"top": 1000}, {"per_source": 1}):
            found = {pair[4:6] for pair in kin.rank_vocabulary(*words, model=model, **selection)}
            with patch("wordkin.core.methods.adaptive.candidates.EXHAUSTIVE_PAIRS", 10**9):
                wanted = kin.rank_vocabulary(
                    *words, model=model, min_probability=0.5 * ("top" not in selection), **selection
                )
            row.append(np.mean([pair[4:6] in found for pair in wanted]))
        rows.append(row)
    table("Candidates against exhaustive scoring", ["Set", "Top 1,000", "Best match above .5"], rows)


def _exhaustive(
    method: Adaptive, model: Model, words: Words, targets: Targets, count: int, work: Work
) -> Pairs:
    """In place of the index: the best of all pairs by their full scores."""
    scorer = method.bind(model, Sides(words, targets.words, translations=False), work)
    return search_by_pairs(scorer.score, scorer.sides.sizes, Quota(100, per_source=True), work).pairs()


def lookups(kin: Client, data: Path) -> None:
    """A model comes from other pairs than those that are looked up."""
    sets = {
        "bg-ru": random.Random(0).sample(pairs := sorted(gold.bulgarian_and_russian(data)[2]), len(pairs))
    }
    sets |= {path.stem: gold.names(path) for path in gold.tables(data / "names/test")}
    rows = []
    for name, pairs in sets.items():
        asked, taught, row = [word for word, _ in pairs[:LOOKED_UP]], pairs[-3000:], [name]
        stored = kin.save_vocabulary(name, sorted({word for _, word in pairs}))
        for model in (None, kin.induce_correspondences(*zip(*taught, strict=True))):
            found = {pair[:2] for pair in kin.look_up(asked, stored, per_source=1, model=model)}
            with patch.object(Adaptive, "shortlist", _exhaustive):
                sure = kin.look_up(asked, stored, per_source=1, min_probability=0.5, model=model)
            row.append(f"{sum(pair[:2] in found for pair in sure)} of {len(sure)}")
        rows.append(row)
    table("Best matches above .5 that a lookup's index finds", ["Set", "No model", "With a model"], rows)


def main() -> None:
    parts = {
        part.__name__: part
        for part in (word_lists, list_probabilities, vocabularies, dictionary, names, candidates, lookups)
    }
    parser = argparse.ArgumentParser("python -m benchmarks.accuracy")
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(parts)}; all by default")
    parser.add_argument("--permutations", type=int, default=peers.PERMUTATIONS, help="for LexStat")
    options = parser.parse_intermixed_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}. The parts are: {', '.join(parts)}")
    parts["word_lists"] = partial(word_lists, permutations=options.permutations)
    with tempfile.TemporaryDirectory() as models, Client.local(models) as kin:
        for name in options.parts or parts:
            with gold.skipping_missing():
                parts[name](kin, options.data)


if __name__ == "__main__":
    main()
