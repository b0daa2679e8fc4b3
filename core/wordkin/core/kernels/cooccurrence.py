"""Words that occur in the same pairs of sentences, and their competition for partners there."""

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import kernel

Packed = tuple[Ints, Ints]  # items, and the offsets of their runs
ROUNDS = 4  # of belief propagation
# A link's odds by its distance from the diagonal: a peak that falls at this rate, over a floor.
ON_DIAGONAL, DIAGONAL_PULL, OFF_DIAGONAL = 3, 8.0, 0.1
_ROW, _COLUMN, _EDGE = range(3)
MOST_LINKS = 1 << 17  # weighed in one pair of lines; each source token has an equal share


@kernel
def invert(lines: Packed, count: int) -> Packed:
    """For each of `count` words, the lines that have it."""
    tokens, offsets = lines
    starts, last_line = np.zeros(count + 1, np.int64), np.full(count, -1)
    for line in range(len(offsets) - 1):
        for word in tokens[offsets[line] : offsets[line + 1]]:
            starts[word + 1] += last_line[word] != line
            last_line[word] = line
    for word in range(count):
        starts[word + 1] += starts[word]
    found, free = np.empty(starts[-1], np.int32), starts.copy()
    for line in range(len(offsets) - 1):
        for word in tokens[offsets[line] : offsets[line + 1]]:
            if free[word] == starts[word] or found[free[word] - 1] != line:
                found[free[word]] = line
                free[word] += 1
    return found, starts


@kernel
def together(
    words: Ints, index: Packed, other: Packed, other_counts: Ints, least_share: float, found: Ints
) -> int:
    """Write rows of a word, a word of the other side and the lines that they share; give their number.

    Two words must share `least_share` of the geometric mean of their lines.
    """
    (all_lines, first_lines), (tokens, offsets) = index, other
    counts, last = np.zeros(len(other_counts), np.int32), np.full(len(other_counts), -1, np.int32)
    met, size = np.empty(len(other_counts), np.int32), 0
    for word in words:
        lines, distinct = all_lines[first_lines[word] : first_lines[word + 1]], 0
        for line in lines:
            for partner in tokens[offsets[line] : offsets[line + 1]]:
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
    (source_tokens, source_offsets), (target_tokens, target_offsets) = source, target
    partners, first_edges = edges
    latest = np.full(target_words, -1)  # the last place of each word in this line, chained through `earlier`
    # For each possible link: its two tokens and its edge, its odds, and the messages along it.
    ends, weights = np.empty((MOST_LINKS, 3), np.int64), np.empty(MOST_LINKS)
    offers, answers = np.empty(MOST_LINKS), np.empty(MOST_LINKS)
    for line in range(len(source_offsets) - 1):
        x = source_tokens[source_offsets[line] : source_offsets[line + 1]]
        y = target_tokens[target_offsets[line] : target_offsets[line + 1]]
        earlier, size = np.empty(len(y), np.int64), 0
        for j in range(len(y)):
            earlier[j], latest[y[j]] = latest[y[j]], j
        for i in range(len(x)):
            full = size + MOST_LINKS // len(x)
            for edge in range(first_edges[x[i]], first_edges[x[i] + 1]):
                j = latest[partners[edge]]
                while j >= 0 and size < full:
                    apart = abs((i + 0.5) / len(x) - (j + 0.5) / len(y))
                    weights[size] = odds[edge] * (OFF_DIAGONAL + ON_DIAGONAL * np.exp(-DIAGONAL_PULL * apart))
                    ends[size, _ROW], ends[size, _COLUMN], ends[size, _EDGE] = i, j, edge
                    answers[size] = 1.0
                    size, j = size + 1, earlier[j]
        for word in y:
            latest[word] = -1
        rows, columns = np.empty(len(x)), np.empty(len(y))
        for _ in range(ROUNDS):
            rows[:], columns[:] = 1.0, 1.0
            for at in range(size):
                rows[ends[at, _ROW]] += weights[at] * answers[at]
            for at in range(size):
                offers[at] = weights[at] / max(rows[ends[at, _ROW]] - weights[at] * answers[at], 1.0)
                columns[ends[at, _COLUMN]] += offers[at]
            for at in range(size):
                answers[at] = 1 / max(columns[ends[at, _COLUMN]] - offers[at], 1.0)
        for at in range(size):
            links[ends[at, _EDGE]] += offers[at] / columns[ends[at, _COLUMN]]
