"""How good a ranking is, against gold labels."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordkin.client.results import Floats, Indices


def precision_and_recall(
    scores: ArrayLike, cognate: ArrayLike, total: int | None = None
) -> tuple[Floats, Floats]:
    """Both after each group of equal scores. `total` counts the cognates, those not ranked included."""
    order = np.argsort(-np.asarray(scores), kind="stable")
    found = np.asarray(cognate, bool)[order].cumsum()
    ends = np.flatnonzero(np.diff(np.asarray(scores)[order], append=-np.inf))
    return found[ends] / (ends + 1), found[ends] / max(total or int(found[-1:].sum()), 1)


def average_precision(precision: Floats, recall: Floats) -> float:
    """n-point average precision: the mean of the precision at each cognate."""
    return float(precision @ np.diff(recall, prepend=0))


def eleven_point_precision(precision: Floats, recall: Floats) -> float:
    """Interpolated precision at recall 0, .1, ... 1, with the ends fixed at 1 and 0 as in Kondrak 2004."""
    inner = [precision[recall >= level / 10 - 1e-12].max(initial=0) for level in range(1, 10)]
    return float(1 + sum(inner)) / 11


def cognate_pairs(source_sets: Sequence[frozenset[str]], target_sets: Sequence[frozenset[str]]) -> Indices:
    """A row for each source and target that share a cognate set."""
    members = defaultdict(list)
    for target, sets in enumerate(target_sets):
        for name in sets:
            members[name].append(target)
    pairs = {
        (source, target)
        for source, sets in enumerate(source_sets)
        for name in sets
        for target in members[name]
    }
    return np.array(sorted(pairs), np.int64).reshape(-1, 2)


def among(sources: Indices, targets: Indices, pairs: Indices) -> ArrayLike:
    """Whether each source and target make one of these pairs."""
    return np.isin(sources << 32 | targets, pairs[:, 0] << 32 | pairs[:, 1], kind="sort")


def strict_f1(documents: Iterable[tuple[Iterable[Sequence[Any]], Iterable[Sequence[Any]]]]) -> float:
    """Of found beads against gold ones, pooled over documents. Recall counts two-sided beads only."""
    right = returned = recalled = wanted = 0
    for both in documents:
        found, gold = ({(tuple(bead[0]), tuple(bead[1])) for bead in beads} for beads in both)
        right, returned = right + len(found & gold), returned + len(found)
        recalled, wanted = recalled + sum(map(all, found & gold)), wanted + sum(map(all, gold))
    return 2 * right * recalled / max(right * wanted + recalled * returned, 1)


def b_cubed(found: Sequence[Hashable], gold: Sequence[Hashable]) -> tuple[float, float, float]:
    """B-cubed precision, recall and F: for each word, how far its two sets overlap."""
    overlaps, found_sizes, gold_sizes = Counter(zip(found, gold, strict=True)), Counter(found), Counter(gold)
    precision = sum(size**2 / found_sizes[own] for (own, _), size in overlaps.items()) / len(found)
    recall = sum(size**2 / gold_sizes[true] for (_, true), size in overlaps.items()) / len(found)
    return precision, recall, 2 * precision * recall / (precision + recall)


class Disagreement(NamedTuple):
    """A word that is placed otherwise than in the gold sets, and words that show how. All are indices."""

    word: int
    parted_from: int | None  # in its gold set, but not in the one that was found
    joined_with: int | None  # in the set that was found, but not in its gold one


def disagreements(found: Sequence[Hashable], gold: Sequence[Hashable]) -> list[Disagreement]:
    """The words outside the largest part that their found set, or their gold set, shares with another."""
    overlaps = list(zip(found, gold, strict=True))
    firsts = {overlap: at for at, overlap in reversed(list(enumerate(overlaps)))}
    smallest_first = [overlap for overlap, _ in reversed(Counter(overlaps).most_common())]
    of_found, of_gold = ({overlap[side]: overlap for overlap in smallest_first} for side in (0, 1))

    def witness(own: tuple[Hashable, Hashable], largest: tuple[Hashable, Hashable]) -> int | None:
        return None if own == largest else firsts[largest]

    rows = (
        Disagreement(at, witness(own, of_gold[own[1]]), witness(own, of_found[own[0]]))
        for at, own in enumerate(overlaps)
    )
    return [row for row in rows if row[1:] != (None, None)]
