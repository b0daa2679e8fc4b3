"""Words that occur in the same pairs of sentences, and their competition for partners there."""

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import kernel

Packed = tuple[Ints, Ints]  # items, and the offsets of their runs
ROUNDS = 4
DIAGONAL_PULL, OFF_DIAGONAL = 8.0, 0.1
_MOST_LINKS = 1 << 17  # weighed in one pair of lines; each source token has an equal share


@kernel
def invert(lines: Packed, count: int) -> Packed:
    """For each of `count` words, the lines that have it."""
    tokens, offsets = lines
    starts, last = np.zeros(count + 2, np.int64), np.full(count, -1)
    found = np.empty(len(tokens), np.int32)
    for filling in (False, True):
        for line in range(len(offsets) - 1):
            for word in tokens[offsets[line] : offsets[line + 1]]:
                if last[word] != 2 * line + filling:
                    last[word] = 2 * line + filling
                    if filling:
                        found[starts[word + 1]] = line
                    starts[word + 2 - filling] += 1
        for word in range(0 if filling else count):
            starts[word + 2] += starts[word + 1]
    return found, starts[:-1]


@kernel
def together(
    words: Ints, index: Packed, other: Packed, other_counts: Ints, least_share: float, found: Ints
) -> int:
    """Write rows of a word, a word of the other side and the lines that they share; give their number.

    Two words must share `least_share` of the geometric mean of their lines.
    """
    counts, last = np.zeros(len(other_counts), np.int32), np.full(len(other_counts), -1, np.int32)
    met, size = np.empty(len(other_counts), np.int32), 0
    for word in words:
        lines, distinct = index[0][index[1][word] : index[1][word + 1]], 0
        for line in lines:
            for partner in other[0][other[1][line] : other[1][line + 1]]:
                if not counts[partner]:
                    met[distinct], distinct, last[partner] = partner, distinct + 1, -1
                counts[partner] += last[partner] != line
                last[partner] = line
        for partner in met[:distinct]:
            if float(counts[partner]) ** 2 >= least_share**2 * len(lines) * other_counts[partner]:
                found[size, 0], found[size, 1], found[size, 2] = word, partner, counts[partner]
                size += 1
            counts[partner] = 0
    return size


@kernel
def compete(
    source: Packed, target: Packed, edges: Packed, odds: Floats, target_words: int, links: Floats
) -> None:
    """Add to `links` the expected number of tokens that each edge links, a token taking at most one partner.

    `edges` has the possible partners of each source word. The marginals come from belief propagation.
    """
    latest, most = np.full(target_words, -1), _MOST_LINKS
    ends, offers, answers, weights = (
        np.empty((most, 3), np.int64),
        np.empty(most),
        np.empty(most),
        np.empty(most),
    )
    for line in range(len(source[1]) - 1):
        x, y = (
            source[0][source[1][line] : source[1][line + 1]],
            target[0][target[1][line] : target[1][line + 1]],
        )
        earlier, size = np.empty(len(y), np.int64), 0
        for j in range(len(y)):
            earlier[j], latest[y[j]] = latest[y[j]], j
        for i in range(len(x)):
            full = size + most // len(x)
            for edge in range(edges[1][x[i]], edges[1][x[i] + 1]):
                j = latest[edges[0][edge]]
                while j >= 0 and size < full:
                    apart = abs((i + 0.5) / len(x) - (j + 0.5) / len(y))
                    weights[size] = odds[edge] * (OFF_DIAGONAL + 3 * np.exp(-DIAGONAL_PULL * apart))
                    ends[size, 0], ends[size, 1], ends[size, 2], answers[size] = i, j, edge, 1.0
                    size, j = size + 1, earlier[j]
        for word in y:
            latest[word] = -1
        rows, columns = np.empty(len(x)), np.empty(len(y))
        for _ in range(ROUNDS):
            rows[:], columns[:] = 1.0, 1.0
            for at in range(size):
                rows[ends[at, 0]] += weights[at] * answers[at]
            for at in range(size):
                offers[at] = weights[at] / max(rows[ends[at, 0]] - weights[at] * answers[at], 1.0)
                columns[ends[at, 1]] += offers[at]
            for at in range(size):
                answers[at] = 1 / max(columns[ends[at, 1]] - offers[at], 1.0)
        for at in range(size):
            links[ends[at, 2]] += offers[at] / columns[ends[at, 1]]
