"""What the other pairs of one meaning say about a pair of a word list."""

import numpy as np

from wordkin.core.arrays import Floats, Ints

# In a word list, a pair pays for each unit that it lies behind the best of its meaning, up to a reach;
# and for the log of the number of that meaning's pairs, up to a limit.
BEHIND_COST, BEHIND_REACH, SYNONYM_COST, MANY_SYNONYMS = 0.3, 5, 0.25, 16


def among_synonyms(concepts: Ints, scores: Floats) -> Floats:
    """Of the combinations of a meaning's synonyms few are cognate, least of all those far behind the best."""
    counts = np.bincount(concepts)
    best = np.full(len(counts), -np.inf)
    np.maximum.at(best, concepts, scores)
    behind = np.minimum(best[concepts] - scores, BEHIND_REACH)
    crowding = np.log(np.minimum(counts, MANY_SYNONYMS))[concepts]
    costs: Floats = BEHIND_COST * behind + SYNONYM_COST * crowding
    return float(costs.mean()) - costs
