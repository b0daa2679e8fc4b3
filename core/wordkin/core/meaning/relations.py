"""Kondrak's eight semantic features, and the orderings that say when one makes another redundant."""

from functools import cache
from typing import Literal

import numpy as np

from wordkin.core.arrays import Bools

Ordering = Literal["LN", "SP", "WP", "NO", "MK", "MG", "NS"]

# In the linear order of Kondrak 2001, with the scores that it gave them.
LEVELS = {
    "gloss identity": 1.0,
    "gloss synonymy": 0.7,
    "keyword identity": 0.5,
    "gloss hypernymy": 0.5,
    "keyword synonymy": 0.35,
    "keyword hypernymy": 0.25,
    "gloss meronymy": 0.1,
    "keyword meronymy": 0.05,
}
FEATURES = list(LEVELS)
_RELATIONS = ["identity", "synonymy", "hypernymy", "meronymy"]
_USED = {"MK": ["gloss identity", "keyword identity"], "MG": ["gloss identity"], "NS": []}


def _subsumes(ordering: Ordering, first: str, second: str) -> bool:
    """Whether the first feature makes the second redundant."""
    if ordering in ("LN", "MK"):
        return FEATURES.index(first) < FEATURES.index(second)
    (focus, relation), (other_focus, other_relation) = first.split(), second.split()
    if ordering == "NO" or first == second or (focus, other_focus) == ("keyword", "gloss"):
        return False
    if ordering == "SP":
        return _RELATIONS.index(relation) <= _RELATIONS.index(other_relation)
    return relation in ("identity", other_relation)


@cache
def active(ordering: Ordering) -> Bools:
    """For each set of features, as bits, the features that count under an ordering."""
    used = _USED.get(ordering, FEATURES)
    table = np.zeros((1 << len(FEATURES), len(FEATURES)), bool)
    for mask, row in enumerate(table):
        present = [feature for bit, feature in enumerate(FEATURES) if mask >> bit & 1 and feature in used]
        for feature in present:
            row[FEATURES.index(feature)] = not any(_subsumes(ordering, other, feature) for other in present)
    return table


def bits(*features: str) -> int:
    """A set of features as a number."""
    return sum(1 << FEATURES.index(feature) for feature in features)


def strongest(mask: int) -> str:
    return next((feature for bit, feature in enumerate(FEATURES) if mask >> bit & 1), "")
