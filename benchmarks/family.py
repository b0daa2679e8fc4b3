"""Alignments and partial cognates against LingPy: python -m benchmarks.family DATA [--peer]"""

import logging
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from benchmarks import gold
from benchmarks.report import table
from wordkin.core.arrays import numbered, positions_of
from wordkin.core.family.aligning.alignment import align_sets
from wordkin.core.family.cognacy.sets import SetOptions, find_cognate_sets, find_partial_cognates
from wordkin.core.family.lists import FamilyList, SetList
from wordkin.core.family.tokens import GAP
from wordkin.core.methods.settings import Settings
from wordkin.core.recipe import Recipe
from wordkin.core.words.text import Text
from wordkin.core.work import Work

Rows = list[dict[str, str]]
Aligned = Sequence[Sequence[str]]
Ids = Sequence[Sequence[Hashable]]
Result = TypeVar("Result")

RECIPE, WORK, NOTHING = Recipe.of(Settings()), Work(threads=1), np.empty(0, np.int64)


def column_score(right: Aligned, found: Aligned) -> float:
    """Twice the shared columns of two alignments of one set, over all their columns."""
    wanted, given = list(zip(*right, strict=True)), list(zip(*found, strict=True))
    return 2 * sum(column in given for column in wanted) / (len(wanted) + len(given))


def mean_column_score(rows: Rows, found: Aligned) -> float:
    sets = positions_of(numbered(row["COGID"] for row in rows))
    return float(
        np.mean(
            [
                column_score([rows[at]["ALIGNMENT"].split() for at in own], [found[at] for at in own])
                for own in sets
            ]
        )
    )


def partial_b_cubed(rows: Rows, found: Ids) -> float:
    """B-cubed F over morphemes. As in LingPy, each of n morphemes of a word in one set counts n times."""

    def purity(clusters: Ids, labels: Ids) -> float:
        members: defaultdict[Hashable, Counter[Hashable]] = defaultdict(Counter)
        for row, own, other in zip(rows, clusters, labels, strict=True):
            for cluster, label in zip(own, other, strict=True):
                members[row["CONCEPT"], cluster][label] += own.count(cluster)
        agreeing = sum(count**2 / one.total() for one in members.values() for count in one.values())
        return agreeing / sum(one.total() for one in members.values())

    right = [row["COGIDS"].split() for row in rows]
    precision, recall = purity(found, right), purity(right, found)
    return 2 * precision * recall / (precision + recall)


def segmented(words: Sequence[Sequence[str]]) -> Text:
    return Text(list(map(" ".join, words)), [True] * len(words))


def _ungapped(rows: Rows) -> list[list[str]]:
    return [[token for token in row["ALIGNMENT"].split() if token != GAP] for row in rows]


def own_alignments(rows: Rows) -> Aligned:
    ids = numbered(row["COGID"] for row in rows) + 1
    data = SetList(segmented(_ungapped(rows)), [row["DOCULECT"] for row in rows], ids)
    return list(align_sets(RECIPE, data, (), WORK).alignment.rows(WORK))


def peer_alignments(rows: Rows) -> Aligned:
    """SCA with a library of pairwise alignments, iterated."""
    from lingpy import Multiple

    words, found = _ungapped(rows), {}
    for own in positions_of(numbered(row["COGID"] for row in rows)):
        peer = Multiple([words[at] for at in own])
        peer.lib_align()
        peer.iterate_orphans()
        peer.iterate_clusters(0.5)
        peer.iterate_similar_gap_sites()
        found.update(zip(own.tolist(), peer.alm_matrix, strict=True))
    return [found[at] for at in range(len(rows))]


def own_morphemes(rows: Rows) -> Ids:
    words = segmented([row["TOKENS"].split() for row in rows])
    data = FamilyList(words, [row["DOCULECT"] for row in rows], [row["CONCEPT"] for row in rows])
    found = find_partial_cognates(RECIPE, data, NOTHING, NOTHING, WORK)
    return [ids.tolist() for ids in np.split(found.morphemes.ids, found.counts.cumsum()[:-1])]


def peer_morphemes(rows: Rows) -> Ids:
    """LexStat-Infomap for partial cognates, with 1,000 permutations."""
    from lingpy.compare.partial import Partial

    entries = {at: [row["DOCULECT"], row["CONCEPT"], row["TOKENS"].split()] for at, row in enumerate(rows, 1)}
    peer = Partial({0: ["doculect", "concept", "tokens"]} | entries)
    peer.get_partial_scorer(runs=1000)
    peer.partial_cluster(method="lexstat", threshold=0.6, cluster_method="infomap", ref="found")
    return [list(peer[at, "found"]) for at in entries]


def timed(task: Callable[..., Result], *arguments: Any) -> tuple[Result, float]:
    start = time.process_time()
    return task(*arguments), time.process_time() - start


def compare(
    title: str,
    folder: Path,
    score: Callable[[Rows, Any], float],
    systems: tuple[Callable[[Rows], Any], Callable[[Rows], Any] | None],
) -> None:
    """Ours beside the peer's, if that is to run."""
    own, peer = systems
    own(gold.rows(max((folder / "train").glob("*.tsv"))))  # loads the kernels
    figures = {}
    for path in sorted((folder / "test").glob("*.tsv")):
        rows = gold.rows(path)
        found, seconds = timed(own, rows)
        theirs = np.nan, np.nan
        if peer:
            result, taken = timed(peer, rows)
            theirs = score(rows, result), taken
        figures[path.stem] = theirs[0], score(rows, found), theirs[1], seconds
    columns = np.array(list(figures.values()))
    figures["mean, total time"] = (*columns[:, :2].mean(0), *columns[:, 2:].sum(0))
    lines = [
        (name, *one[:2], f"{one[2]:.1f}", f"{one[3]:.2f}", f"{one[2] / one[3]:.0f}x")
        for name, one in figures.items()
    ]
    table(title, ["Set", "LingPy", "Wordkin", "Its processor seconds", "Wordkin's", "As fast"], lines)


def main(data: Path, with_peer: bool) -> None:
    logging.disable(logging.WARNING)
    compare(
        "Alignments, column score",
        data / "alignments",
        mean_column_score,
        (own_alignments, peer_alignments if with_peer else None),
    )
    compare(
        "Partial cognates, B-cubed F",
        data / "partial",
        partial_b_cubed,
        (own_morphemes, peer_morphemes if with_peer else None),
    )
    words, languages, meanings, _ = gold.family(data / "wordlists/train/abvd.tsv")
    large = FamilyList(segmented(words), languages, meanings)
    _, seconds = timed(
        lambda: list(find_cognate_sets(RECIPE, large, NOTHING, WORK, SetOptions(align=True)).alignments or ())
    )
    print(f"\nSets and alignments of abvd, {len(words):,} words: {seconds:.1f} processor seconds")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--peer" in sys.argv)
