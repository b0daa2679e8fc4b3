import random
from itertools import combinations

import dendropy
import pytest

from wordkin.cli.report.newick import Node, nodes_of, rooted_midway


def random_newick(count, seed):
    chance, clades = random.Random(seed), [f"'l{at}''s (a, b):'" for at in range(count)]
    while len(clades) > 1:
        chance.shuffle(clades)
        size = 3 if len(clades) == 3 else 2
        clades[:size] = ["(" + ",".join(f"{one}:{chance.randrange(5) / 4}" for one in clades[:size]) + ")"]
    return clades[0] + ";"


def branches_above(nodes, at):
    return set() if nodes[at].parent is None else {at} | branches_above(nodes, nodes[at].parent)


def test_names_and_lengths_are_read():
    assert nodes_of("((A:1,'it''s':0.5):2,C:3);") == [
        Node(None),
        Node(0, None, 2),
        Node(1, "A", 1),
        Node(1, "it's", 0.5),
        Node(0, "C", 3),
    ]


@pytest.mark.parametrize("seed", range(24))
def test_the_root_moves_to_the_middle_and_distances_stay(seed):
    newick = random_newick(2 + seed // 3, seed)
    peer = dendropy.Tree.get(data=newick, schema="newick")
    expected, nodes = peer.phylogenetic_distance_matrix(), rooted_midway(nodes_of(newick))
    paths = {node.name: branches_above(nodes, at) for at, node in enumerate(nodes) if node.name}

    def length(branches):
        return sum(nodes[at].length for at in branches)

    for a, b in combinations(peer.taxon_namespace, 2):
        assert length(paths[a.label] ^ paths[b.label]) == expected(a, b)
    assert max(map(length, paths.values())) == max(expected.distances()) / 2
    assert not any(nodes[node.parent].name for node in nodes[1:])
