"""The page of related languages: their tree, and the distance and p-value of each two."""

import re
from pathlib import Path

import numpy as np

from wordkin.cli.report.newick import nodes_of, rooted_midway
from wordkin.cli.report.page import records, rounded, write_page
from wordkin.client import Relations

LEVEL = 0.01  # a p-value below this is called beyond chance
_P_DECIMALS = 6
_LINE_BREAK = re.compile(r"[\t-\r\x1c-\x1e\x85\u2028\u2029]")  # in a name, Newick has a space for it


def of_relations(path: Path, relations: Relations) -> None:
    places = {name: at for at, name in enumerate(relations.languages)}
    places = {_LINE_BREAK.sub(" ", name): at for name, at in places.items()} | places
    nodes = rooted_midway(nodes_of(relations.newick))
    p_values = relations.p_values.round(_P_DECIMALS)
    data = {
        "languages": list(relations.languages),
        "level": LEVEL,
        "distances": rounded(relations.distances),
        "pValues": rounded(p_values, _P_DECIMALS),
        "shared": relations.shared_meanings.tolist(),
        "nodes": records(
            parent=(node.parent for node in nodes),
            length=(node.length for node in nodes),
            language=(None if node.name is None else places[node.name] for node in nodes),
        ),
    }
    couples = p_values[np.triu_indices(len(p_values), 1)]
    write_page(path, "tree", relations, data, couples=len(couples), significant=int((couples < LEVEL).sum()))
