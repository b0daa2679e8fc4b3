"""From the probabilities of the pairs of one meaning to its sets."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from wordkin.core.arrays import Floats, Ints, offsets_of
from wordkin.core.work import Work, slices

# All of these were chosen on the training families.
THRESHOLD = 0.32  # the mean likeness at which two clusters join
THIRD_LANGUAGES = 0.4  # their weight beside a pair's own probability
# A meaning that has many cognates in the family raises the odds of its other pairs.
MEANING_WEIGHT, MEANING_SHIFT, MEANING_SMOOTHING = 0.3, -0.4, 0.05
_UNLIKE = 2  # the distance of words with no likeness; only those that the caller put together are below 1
_APART = 1e9  # the distance of words that the caller put in different sets
_ROWS_AT_ONCE = 16
CELL_BYTES = 80  # of memory, for each two words of the meaning at hand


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


def cluster(alike: Floats, given: Ints, work: Work) -> tuple[Ints, Floats]:
    """A cluster for each word of one meaning, counting from 0, and the confidence in it.

    `given` has the set that each word keeps, or 0.
    """
    if len(alike) == 1:
        return np.zeros(1, np.int64), np.ones(1)
    both_given = np.outer(given, given) > 0
    distances = np.where(both_given, np.where(given[:, None] == given, 0, _APART), _UNLIKE - alike)
    work.check()
    tree = linkage(squareform(distances, checks=False), "average")
    clusters = fcluster(tree, _UNLIKE - THRESHOLD, "distance") - 1
    work.check()
    return clusters, np.where(given, 1, _confidences(alike, clusters))


def _confidences(alike: Floats, clusters: Ints) -> Floats:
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
