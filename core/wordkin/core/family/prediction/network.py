"""From a predictor's plain data to the arrays that the kernels run on."""

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.kernels.descent import Course
from wordkin.core.kernels.situations import BUCKETS, Senses
from wordkin.core.kernels.transducer import NO_NODE, Network
from wordkin.core.kernels.vector import WIDE, aligned
from wordkin.core.methods.family.predictor import NO_TOKEN

ONES = np.ones((1, WIDE), np.float32)
NO_TALLY = np.zeros(0, np.int32)


def blank_network(
    senses: Senses, nodes: Ints, buckets: Ints, members: int, rows: int, direct: int
) -> Network:
    """A network whose weights are all zero. Each member has so many rows, and so many direct weights."""
    parents, tokens, indices = nodes[:, 0], nodes[:, 1], np.arange(len(nodes))
    first_children = np.searchsorted(parents, indices)
    children = np.searchsorted(parents, indices, "right") - first_children
    languages = indices
    while (below := parents[languages] != NO_NODE).any():
        languages = np.where(below, parents[languages], languages)
    node_of = np.full((len(senses.closeness), len(senses.traits)), NO_NODE, np.int32)
    written = tokens != NO_TOKEN
    node_of[languages[written], tokens[written]] = indices[written]
    row_of = np.zeros(BUCKETS, np.uint16)
    row_of[buckets] = np.arange(rows - len(buckets), rows)
    return Network(
        aligned(members * rows, np.float32, WIDE).reshape(members, rows, WIDE),
        np.zeros((members, direct), np.float32),
        row_of,
        np.column_stack([parents, first_children, children, nodes[:, 1:]]).astype(np.int32),
        node_of,
        senses,
    )


def plain_course(words: Ints, owners: Ints, tally: Ints = NO_TALLY) -> Course:
    """A course that learns nothing, and drops no word and no unit."""
    return Course(words, owners, np.zeros(len(words)), np.ones(len(words)), ONES, 1.0, 0, tally)


def member(network: Network, number: int) -> Network:
    return network._replace(
        rows=network.rows[number : number + 1], direct=network.direct[number : number + 1]
    )
