"""The page of related languages: their tree, and the distance and p-value of each two."""

from pathlib import Path
from typing import Any

import numpy as np

from wordkin.cli.report.newick import nodes_of, rooted_midway
from wordkin.cli.report.page import records, rounded, write_page

LEVEL = 0.01  # a p-value below this is called beyond chance
_P_DECIMALS = 6


def of_relations(path: Path, relations: Any) -> None:
    # A line break in a name is a space in Newick.
    places = {tuple(name.split()): at for at, name in enumerate(relations.languages)}
    places_as_written = {name: at for at, name in enumerate(relations.languages)}
    nodes = rooted_midway(nodes_of(relations.newick))
    p_values = relations.p_values.round(_P_DECIMALS)
    data = {
        "languages": list(relations.languages),
        "level": LEVEL,
        "distances": rounded(relations.distances),
        "pValues": rounded(p_values, _P_DECIMALS),
        "shared": relations.shared.tolist(),
        "nodes": records(
            parent=(node.parent for node in nodes),
            length=(node.length for node in nodes),
            language=(
                None
                if node.name is None
                else places_as_written.get(node.name, places[tuple(node.name.split())])
                for node in nodes
            ),
        ),
    }
    couples = p_values[np.triu_indices(len(p_values), 1)]
    write_page(path, "tree", relations, data, couples=len(couples), significant=int((couples < LEVEL).sum()))
