"""From the probabilities of the pairs of one meaning to a tree of its words."""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from wordkin.core.arrays import Bools, Floats, Ints, numbered, offsets_of
from wordkin.core.work import Work, slices

# All of these were chosen on the training families.
THRESHOLD = 0.32  # the mean likeness at which two clusters join, before anything else is weighed
THIRD_LANGUAGES = 0.4  # their weight beside a pair's own probability
# A meaning that has many cognates in the family raises the odds of its other pairs.
MEANING_WEIGHT, MEANING_SHIFT, MEANING_SMOOTHING = 0.3, -0.4, 0.05
_UNLIKE = 2  # the distance of words with no likeness; only those that the caller put together are below 1
_APART = 1e9  # the distance of words that may not share a set
_ROWS_AT_ONCE = 16
CELL_BYTES = 80  # of memory, for each two words of the meaning at hand


class Tree(NamedTuple):
    """The joins of clusters, the likest first. Each word is a cluster, and each join makes the next."""

    size: int
    joins: Ints
    likeness: (
        Floats  # above 1 where the caller put the words together, and below 0 where they must stay apart
    )

    def cut(self, accepted: Bools) -> Ints:
        """A set for each word, from 0 in order of appearance. A join counts only if those below it do."""
        whole, roots = [True] * self.size, list(range(self.size + len(self.joins)))
        for (a, b), is_accepted in zip(self.joins.tolist(), accepted.tolist(), strict=True):
            whole.append(is_accepted and whole[a] and whole[b])
        for node, (a, b) in reversed(list(enumerate(self.joins.tolist(), self.size))):
            if whole[node]:
                roots[a] = roots[b] = roots[node]
        return numbered(roots[: self.size])


def with_third_languages(direct: Floats, work: Work) -> Floats:
    """How alike each two words are. It counts for them if they are cognate with the same other words."""
    compared = ~np.isnan(direct)
    usual = direct[compared].mean() if compared.any() else 0.5
    usual_odds = (usual + MEANING_SMOOTHING) / (1 - usual + MEANING_SMOOTHING)
    boost = np.exp(MEANING_SHIFT) * usual_odds**MEANING_WEIGHT
    direct = np.where(compared, direct * boost / (direct * boost + 1 - direct), 0)
    ties = direct**2 + np.eye(len(direct))
    # Unlike BLAS, einsum gives the same on any number of threads.
    runs = slices(len(ties), _ROWS_AT_ONCE)
    shared = np.concatenate([np.einsum("ik,jk->ij", ties[run], ties) for run in work.each(runs, 1)])
    indirect = shared / np.sqrt(np.outer(shared.diagonal(), shared.diagonal()))
    alike: Floats = np.where(compared, (1 - THIRD_LANGUAGES) * direct + THIRD_LANGUAGES * indirect, indirect)
    return alike


def tree_of(alike: Floats, given: Ints, apart: Bools, work: Work) -> Tree:
    """Average linkage of one meaning's words. `given` has the set that each keeps, or 0."""
    if len(alike) == 1:
        return Tree(1, np.empty((0, 2), np.int64), np.empty(0))
    both_given = np.outer(given, given) > 0
    distances = np.where(apart, _APART, _UNLIKE - alike.astype(np.float64))
    distances = np.where(both_given, np.where(given[:, None] == given, 0, _APART), distances)
    work.check()
    joins = linkage(squareform(distances, checks=False), "average")
    work.check()
    return Tree(len(alike), joins[:, :2].astype(np.int64), _UNLIKE - joins[:, 2])


def confidences_of(alike: Floats, clusters: Ints) -> Floats:
    """A word is sure of its set if it is close to the rest of it, and far from every other."""
    member = np.eye(clusters.max() + 1)[clusters]  # by word and cluster
    others = member.sum(0) - member
    by_cluster = (alike * (1 - np.eye(len(alike))))[:, clusters.argsort(kind="stable")]
    closeness = np.add.reduceat(by_cluster, offsets_of(np.bincount(clusters))[:-1], 1) / np.maximum(others, 1)
    has_company = (others * member).any(1)
    to_own = np.where(has_company, (closeness * member).sum(1), 1)
    to_nearest_other = (closeness * (1 - member)).max(1)
    confidences: Floats = np.minimum(to_own, 1 - to_nearest_other).clip(0, 1)
    return confidences
