"""The steps of an alignment."""

from typing import NamedTuple


class Link(NamedTuple):
    """The segments `source` of one word against the segments `target` of another. Either may be empty."""

    source: range
    target: range
    score: float


def unaligned(source: range, target: range) -> list[Link]:
    """Links that leave each of these segments alone."""
    links = [Link(range(i, i + 1), range(0), 0) for i in source]
    return links + [Link(range(0), range(j, j + 1), 0) for j in target]
