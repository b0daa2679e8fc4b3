"""From the Newick text that the engine writes to a tree that can be drawn."""

import re
from dataclasses import dataclass

_TOKEN = re.compile(r"'(?P<quoted>(?:[^']|'')*)'|:(?P<length>[^(),;]+)|(?P<plain>[^(),:;]+)|[(),]")


@dataclass
class Node:
    parent: int | None
    name: str | None = None  # of a leaf
    length: float = 0  # of the branch to its parent


def nodes_of(newick: str) -> list[Node]:
    """Each node comes before its children. There is no recursion, since a tree may be a thousand deep."""
    nodes, current = [Node(None)], 0
    for token in _TOKEN.finditer(newick):
        node = nodes[current]
        if token[0] in ("(", ","):
            nodes.append(Node(current if token[0] == "(" else node.parent))
            current = len(nodes) - 1
        elif token[0] == ")":
            current = node.parent or 0
        elif token["length"]:
            node.length = float(token["length"])
        else:
            node.name = token["plain"] or token["quoted"].replace("''", "'")
    return nodes


def rooted_midway(nodes: list[Node]) -> list[Node]:
    """The same tree, with its root halfway between the two leaves that are farthest apart."""
    from_one_end = _rooted_at(nodes, _deepest_leaf(nodes))
    depths, below = _depths(from_one_end), _deepest_leaf(from_one_end)
    middle = depths[below] / 2
    while (above := from_one_end[below].parent or 0) and depths[above] > middle:
        below = above
    root = len(from_one_end)
    from_one_end[below] = Node(root, from_one_end[below].name, depths[below] - middle)
    return _rooted_at([*from_one_end, Node(above, None, middle - depths[above])], root)


def _depths(nodes: list[Node]) -> list[float]:
    depths: list[float] = []
    for node in nodes:
        depths.append(0 if node.parent is None else depths[node.parent] + node.length)
    return depths


def _deepest_leaf(nodes: list[Node]) -> int:
    leaves = (at for at, node in enumerate(nodes) if node.name is not None and node.parent is not None)
    return max(leaves, key=_depths(nodes).__getitem__)


def _rooted_at(nodes: list[Node], root: int) -> list[Node]:
    """In the order of a walk from that root, so that the leaves of each branch stay together."""
    branches: list[list[tuple[int, float]]] = [[] for _ in nodes]
    for at, node in enumerate(nodes):
        if node.parent is not None:
            branches[at].append((node.parent, node.length))
            branches[node.parent].append((at, node.length))
    walked: list[Node] = []
    waiting, seen = [(root, Node(None, nodes[root].name))], {root}
    while waiting:
        at, node = waiting.pop()
        for other, length in reversed(branches[at]):
            if other not in seen:
                seen.add(other)
                waiting.append((other, Node(len(walked), nodes[other].name, length)))
        walked.append(node)
    return walked
