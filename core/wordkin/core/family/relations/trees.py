"""Trees of languages, by neighbour joining (Saitou and Nei 1987)."""

import re
from collections.abc import Sequence

import numpy as np

from wordkin.core.arrays import Floats
from wordkin.core.work import Work

_DECIMALS = 5
_TIE_DECIMALS = 9
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9.]*")  # not `_`, which stands for a space unless it is quoted
_BREAKS = re.compile(r"[\t-\r\x1c-\x1e\x85\u2028\u2029]")


def neighbour_joining(names: Sequence[str], distances: Floats, work: Work) -> str:
    """An unrooted tree in Newick, the same for any order of the languages. No branch is shorter than 0."""
    order = sorted(range(len(names)), key=names.__getitem__)
    nodes, apart = [_label(names[at]) for at in order], distances[np.ix_(order, order)].astype(np.float64)
    while len(nodes) > 3:
        work.check()
        reach = apart.sum(1) / (len(nodes) - 2)
        costs = (apart - (reach[:, None] + reach)).round(_TIE_DECIMALS)
        np.fill_diagonal(costs, np.inf)
        a, b = divmod(int(costs.argmin()), len(nodes))
        to_a = np.clip((apart[a, b] + reach[a] - reach[b]) / 2, 0, max(apart[a, b], 0))
        nodes[a] = _clade([nodes[a], nodes[b]], [to_a, apart[a, b] - to_a])
        apart[a] = apart[:, a] = (apart[a] + apart[b] - apart[a, b]) / 2
        apart = np.delete(np.delete(apart, b, 0), b, 1)
        del nodes[b]
    if len(nodes) == 3:
        return _clade(nodes, (apart.sum(1) - apart.sum() / 4).tolist()) + ";"
    return _clade(nodes, (apart.sum(1) / 2).tolist()) + ";"


def _clade(nodes: Sequence[str], lengths: Sequence[float]) -> str:
    branches = (
        f"{node}:{max(length, 0):z.{_DECIMALS}f}" for node, length in zip(nodes, lengths, strict=True)
    )
    return f"({','.join(branches)})"


def _label(name: str) -> str:
    return name if _PLAIN.fullmatch(name) else "'" + _BREAKS.sub(" ", name).replace("'", "''") + "'"
