"""Distances, p-values and trees."""

from itertools import permutations, product

import numpy as np
import pytest

from benchmarks import relatedness as benchmark
from wordkin.core.errors import InvalidInput
from wordkin.core.family.lists import FamilyList
from wordkin.core.family.relations.relatedness import relate_languages
from wordkin.core.family.relations.significance import BLOCK, LEAST_P_VALUE, Blocks, log_bound, p_value
from wordkin.core.family.relations.trees import neighbour_joining
from wordkin.core.methods.settings import Settings
from wordkin.core.recipe import Recipe
from wordkin.core.words.text import Text
from wordkin.core.work import Work

WORK = Work(threads=1)


def lexicon(seed, syllables=(2, 3) * 30):
    random = np.random.default_rng(seed)
    return {
        f"m{at}": "".join(random.choice([*"ptkmnslrwh"]) + random.choice([*"aeiou"]) for _ in range(count))
        for at, count in enumerate(syllables)
    }


def descendant(parent, seed, kept):
    return lexicon(seed) | {meaning: word.replace("k", "g") for meaning, word in [*parent.items()][:kept]}


def rows_of(languages):
    return [(word, name, meaning) for name, own in languages.items() for meaning, word in own.items()]


def relate(rows, loans=(), work=WORK):
    words, languages, meanings = zip(*rows, strict=True)
    return relate_languages(Recipe.of(Settings()), FamilyList(Text(words), languages, meanings, loans), work)


ROOT = lexicon(0)
FAMILY = {"A": ROOT, "B": descendant(ROOT, 1, 48), "C": descendant(ROOT, 2, 24), "D": lexicon(3)}


def exact_p_value(matrices):
    sums = [[m[range(len(m)), order].sum() for order in permutations(range(len(m)))] for m in matrices]
    return np.mean([sum(one) >= sum(own[0] for own in sums) for one in product(*sums)])


@pytest.mark.parametrize("seed", range(8))
def test_the_p_value_and_its_bound_against_all_permutations(seed):
    random = np.random.default_rng(seed)
    matrices = [random.integers(0, 8, (size, size)) / 2 + seed / 4 * np.eye(size) for size in (4, 1, 5)]
    blocks, scores = Blocks.of(np.repeat([0, 1, 2], [4, 1, 5])), np.concatenate([m.ravel() for m in matrices])
    exact = exact_p_value(matrices)
    assert p_value(blocks, scores, seed, WORK) == pytest.approx(exact, rel=0.3, abs=0.001)
    assert np.exp(log_bound(blocks, scores)) >= exact


def test_blocks_keep_to_their_stratum_and_size():
    strata = np.random.default_rng(0).choice([1, 4, 5], 3 * BLOCK, p=[0.8, 0.15, 0.05])
    blocks = Blocks.of(strata)
    assert (blocks.sizes.max() <= BLOCK, blocks.cells.size) == (True, blocks.sizes @ blocks.sizes)
    assert (strata[blocks.cells.sources] == strata[blocks.cells.targets]).all()
    assert sorted(blocks.cells.sources[blocks.diagonal]) == [*range(len(strata))]


def test_relatives_are_close_and_significant():
    found = relate(rows_of(FAMILY))
    assert found.distances[0] == pytest.approx([0, 1 - 48 / 60, 1 - 24 / 60, 1], abs=0.08)
    assert (found.p_values[0, 1:3] == LEAST_P_VALUE).all()
    assert (found.p_values[3, :3] > 0.01).all()
    assert (found.distances == found.distances.T).all()
    assert "(A:" in found.newick
    assert found.info.warnings == []


def test_strangers_with_short_words_for_the_same_meanings_are_not_related():
    languages = {f"L{seed}": lexicon(seed, (1, 4) * 20) for seed in range(16)}
    p_values = relate(rows_of(languages)).p_values[np.triu_indices(16, 1)]
    assert (p_values < 0.05).mean() <= 0.08
    assert 0.45 < p_values.mean() < 0.65


def test_one_word_under_many_meanings_counts_once():
    shared = {f"n{at}": "palimo" for at in range(12)}
    assert relate(rows_of({"A": lexicon(0) | shared, "B": lexicon(3) | shared})).p_values[0, 1] > 0.01


def test_marked_loans_are_left_out():
    rows = rows_of({"A": ROOT, "C": FAMILY["C"]})
    found = relate(rows, [name == "C" and int(meaning[1:]) < 24 for _, name, meaning in rows])
    assert (found.shared[0, 1], found.p_values[0, 1] > 0.01, found.distances[0, 1] > 0.9) == (36, True, True)
    assert np.isnan(relate(rows, [True] * len(rows)).distances[0, 1])


def test_neither_threads_nor_the_order_of_rows_matter():
    rows = rows_of(FAMILY) + [(word, "B", meaning) for meaning, word in lexicon(9, [2] * 20).items()]
    found = relate(rows)
    other = relate([rows[at] for at in np.random.default_rng(0).permutation(len(rows))], work=Work(threads=3))
    order = np.ix_(*[[other.languages.index(name) for name in found.languages]] * 2)
    assert (other.p_values[order] == found.p_values).all()
    assert (other.distances[order] == found.distances).all()
    assert other.newick == found.newick


def test_languages_with_no_meaning_in_common_are_placed_by_a_third():
    words = [*ROOT.items()]
    found = relate(rows_of({"A": dict(words[:30]), "B": dict(words[30:]), "C": ROOT, "D": lexicon(3)}))
    assert (np.isnan(found.distances[0, 1]), found.p_values[0, 1], found.shared[0, 1]) == (True, 1, 0)
    assert "'A' and 'B', share fewer than 10 meanings" in found.info.warnings[0]
    lengths = path_lengths(found.newick)
    assert lengths["A", "B"] < 0.1 < 0.8 < lengths["A", "D"]


def test_one_language_is_refused():
    with pytest.raises(InvalidInput, match="only one"):
        relate(rows_of({"A": ROOT}))


def path_lengths(newick):
    tree = pytest.importorskip("dendropy").Tree.get(data=newick, schema="newick")
    paths = tree.phylogenetic_distance_matrix()
    return {(a.label, b.label): paths(a, b) for a in tree.taxon_namespace for b in tree.taxon_namespace}


@pytest.mark.parametrize("count", [2, 3, 4, 9])
def test_the_tree_of_additive_distances_has_those_distances(count):
    names = ["Ka'apor [old]", "a_b", "x:y,(z);", "Ку", "12", "Old Irish", "A", "B.1", '"q"'][:count]
    random, distances = np.random.default_rng(count), np.zeros((count, count))
    clades = [np.arange(count) == at for at in range(count)]
    while clades[1:]:
        children = [clades.pop(random.integers(len(clades))) for _ in range(2)]
        distances += sum(random.uniform(0.05, 1) * (child[:, None] != child) for child in children)
        clades.append(children[0] | children[1])
    expected = {(a, b): distances[i, j] for i, a in enumerate(names) for j, b in enumerate(names)}
    assert path_lengths(neighbour_joining(names, distances, WORK)) == pytest.approx(expected, abs=1e-4)


def test_kesslers_languages(gold):
    found = benchmark.relate(benchmark.transcribed(gold / "wordlists/test/kessler.tsv"))
    is_member = np.isin(found.languages, [*benchmark.INDO_EUROPEAN])
    significant, related = np.triu(found.p_values < 0.01, 1), np.outer(is_member, is_member)
    assert (significant & related).sum() >= 9
    assert (significant & ~related).sum() <= 1
