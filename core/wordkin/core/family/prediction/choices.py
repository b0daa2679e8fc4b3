"""Each language's tree of choices: first a kind of sound, then a token, then whether more follows."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.family.prediction.writing import Shape
from wordkin.core.kernels.situations import FIRST_TOKEN, GAP
from wordkin.core.kernels.transducer import FIXED_ROWS, MOST_CHILDREN, NO_NODE, NO_ROW
from wordkin.core.methods.family.predictor import NO_TOKEN
from wordkin.core.work import Work

_FEW = 24  # tokens, which need no further grouping
_SOUNDS_TOLD_APART = 3


class _Node(NamedTuple):
    parent: int
    language: int
    name: tuple[Hashable, ...]  # the same in every language that has such a node
    members: list[int]  # the tokens below it
    token: int = NO_TOKEN


def grow(tokens: Sequence[Shape], counts: Ints, most_rows: int, work: Work) -> Ints:
    """The nodes in breadth-first order, as `Predictor.nodes`. `counts` are by language and token.

    Rows go to the most used nodes. Languages share a second row where they have the same choice.
    """
    nodes = [
        _Node(NO_NODE, language, (), np.flatnonzero(own).tolist()) for language, own in enumerate(counts)
    ]
    wishes: list[tuple[Hashable, Hashable]] = []
    uses: Counter[Hashable] = Counter()
    sharers: Counter[Hashable] = Counter()
    for at, node in enumerate(nodes):  # which grow meanwhile
        work.check()
        nodes += _children(at, node, tokens)
        wishes.append(wish := _wish(node))
        used = int(counts[node.language, node.members or slice(None)].sum()) if any(wish) else 0
        uses.update(dict.fromkeys(wish, used))
        sharers[wish[1]] += 1
    useless = {None} | {shared for (own, shared) in wishes if sharers[shared] == 1 and shared != own}
    ranked = [key for key, _ in uses.most_common() if key not in useless][:most_rows]
    rows = {key: row for row, key in enumerate(ranked, FIXED_ROWS)}
    return np.array(
        [
            (node.parent, node.token, rows.get(own, NO_ROW), rows.get(shared, NO_ROW))
            for node, (own, shared) in zip(nodes, wishes, strict=True)
        ],
        np.int32,
    )


def _wish(node: _Node) -> tuple[Hashable, Hashable]:
    """The keys of a node's own row and of its shared one."""
    if node.parent == NO_NODE or node.name == ("move on",):
        return None, None
    if node.name[0] == "stay":
        return (node.language, "stay"), node.name
    return (node.language, node.name), node.name


def _children(at: int, node: _Node, tokens: Sequence[Shape]) -> list[_Node]:
    def child(name: tuple[Hashable, ...], members: list[int], token: int = NO_TOKEN) -> _Node:
        return _Node(at, node.language, name, members, token)

    if node.token >= FIRST_TOKEN:
        return [child(("move on",), []), child(("stay", node.token), node.members)]
    if node.token == GAP or node.name[:1] in (("move on",), ("stay",)):
        return []
    depth, is_root = len(node.name), node.parent == NO_NODE
    if not is_root and len(node.members) <= (_FEW if depth < _SOUNDS_TOLD_APART else MOST_CHILDREN):
        return [child(("token", token), [token], token) for token in node.members]
    groups = defaultdict(list)
    parts = min(math.isqrt(len(node.members)) + 1, MOST_CHILDREN)
    for place, token in enumerate(node.members):
        kinds = tokens[token - FIRST_TOKEN].kinds[depth : depth + 1]
        groups[kinds if depth < _SOUNDS_TOLD_APART else place % parts].append(token)
    skip = [child(("gap",), [], GAP)] if is_root else []
    return skip + [child((*node.name, key), members) for key, members in groups.items()]
