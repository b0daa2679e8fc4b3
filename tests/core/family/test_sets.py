import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from benchmarks import family as benchmark
from benchmarks.gold import rows as gold_rows
from tests.core.family.families import NOTHING, RECIPE, WORK, daughters, family_list
from wordkin.core.arrays import numbered
from wordkin.core.errors import InvalidInput
from wordkin.core.family.cognacy.clustering import tree_of
from wordkin.core.family.cognacy.sets import NOBODY, SetOptions, find_cognate_sets, find_partial_cognates
from wordkin.core.family.tones import tone_evidence
from wordkin.core.methods.settings import Settings
from wordkin.core.recipe import Recipe
from wordkin.core.work import Work

MOON = [
    ("j y e t + l j a ŋ", "A", "moon"),
    ("j y t + k w o ŋ", "B", "moon"),
    ("j y ə t + k w o ŋ", "C", "moon"),
    ("j y e t", "D", "moon"),
]
MOUNTAIN = [("mountain", "en", "x"), ("montagne", "fr", "x"), ("Berg", "de", "x"), ("bjerg", "da", "x")]


def whole(rows, known=NOTHING, work=WORK, loans=(), **options):
    return find_cognate_sets(RECIPE, family_list(rows, loans=loans), known, work, SetOptions(**options))


def partial(rows, known=(), loans=(), **options):
    flat, counts = np.array([one for ids in known for one in ids], int), np.array(list(map(len, known)), int)
    return find_partial_cognates(
        RECIPE, family_list(rows, loans=loans), flat, counts, WORK, SetOptions(**options)
    )


def by_word(found):
    return [ids.tolist() for ids in np.split(found.morphemes.ids, found.counts.cumsum()[:-1])]


@pytest.mark.parametrize("seed", range(5))
def test_cutting_a_tree_is_scipys(seed):
    distances = np.random.default_rng(seed).random(66)
    tree = tree_of(1 - squareform(distances), np.zeros(12, int), np.zeros((12, 12), bool), WORK)
    expected = fcluster(linkage(distances, "average"), 0.4, "distance")
    assert tree.cut(tree.likeness >= 0.6).tolist() == numbered(expected.tolist()).tolist()


def test_each_word_has_its_grounds():
    found = whole([*MOUNTAIN, ("sun", "en", "y")])
    assert found.ids.tolist() == [1, 1, 2, 2, 3]
    assert found.fellows.rows.tolist() == [1, 0, 3, 2, NOBODY]
    assert found.ids[found.outsiders.rows[:4]].tolist() == [2, 2, 1, 1]
    assert found.fellows.probabilities[:4].min() > 0.5 > found.outsiders.probabilities[:4].max()


def test_loans_can_be_left_out():
    marks = [True, False, False, False]
    assert whole(MOUNTAIN, loans=marks).ids.tolist() == [1, 1, 2, 2]
    found = whole(MOUNTAIN, loans=marks, without_loans=True, align=True)
    assert (found.ids.tolist(), found.fellows.rows.tolist()) == ([0, 1, 2, 2], [NOBODY, NOBODY, 3, 2])
    assert list(found.alignments) == [list(word) for word in ("mountain", "montagne", "B-erg", "bjerg")]
    assert whole(MOUNTAIN, loans=[True] * 4, without_loans=True).ids.tolist() == [0] * 4
    assert by_word(partial(MOON, loans=marks, without_loans=True)) == [[0, 0], [1, 2], [1, 2], [1]]


def test_marks_change_nothing_unless_loans_are_left_out():
    chance = np.random.default_rng(0)
    rows = [
        (" ".join(chance.permutation(word.split())), name, str(at // 2)) for word, name, at in daughters()
    ]
    marks = (chance.random(len(rows)) < 0.5).tolist()
    assert whole(rows, loans=marks).ids.tolist() == whole(rows).ids.tolist()


def test_a_word_needs_a_morpheme():
    recipe, data = (
        Recipe.of(Settings(source_notation="symbols", target_notation="symbols")),
        family_list([("a+b", "A", "x"), ("+", "B", "x")]),
    )
    with pytest.raises(InvalidInput, match=r"words\[1\].*no morpheme"):
        find_partial_cognates(recipe, data, NOTHING, NOTHING, WORK)


def test_threads_and_the_order_of_rows_change_no_set():
    rows = [(word, name, str(at // 2)) for word, name, at in daughters(300)]
    ids = whole(rows).ids.tolist()
    assert (
        numbered(whole(rows[::-1], work=Work(threads=3)).ids[::-1].tolist()).tolist()
        == numbered(ids).tolist()
    )


def test_each_morpheme_gets_a_set_and_is_aligned_in_it():
    found = partial(MOON, align=True)
    assert by_word(found) == [[1, 2], [1, 3], [1, 3], [1]]
    assert found.ids.tolist() == [1, 2, 2, 3]
    first = [" ".join(row).split(" + ")[0].split() for row in found.morphemes.alignments]
    assert {(len(row), row[-1]) for row in first} == {(len(first[0]), "t")}


def test_a_reviewed_list_comes_back_as_it_was():
    known = [[5, 9], [5, 9], [], [0]]
    given = ["j y e t + - l j a ŋ", "j y - t + k - w o ŋ", "", ""]
    found = partial(MOON, known, align=True, alignments=given)
    assert by_word(found) == [[5, 9], [5, 9], [5, 9], [5]]
    assert list(map(" ".join, found.morphemes.alignments))[2:] == ["j y ə t + k - w o ŋ", "j y e t"]
    again = partial(MOON, by_word(found), align=True, alignments=given)
    assert list(map(" ".join, again.morphemes.alignments))[:2] == given[:2]


def test_two_morphemes_of_a_word_share_a_set_only_if_they_are_the_same():
    rows = [("m a t a + m a t a", "A", "x"), ("m a t a", "B", "x"), ("m a t a + m a t e", "C", "x")]
    assert by_word(partial(rows)) == [[1, 1], [1], [1, 2]]


def test_odd_morphemes():
    rows = [("+ m a + + ⁵⁵ +", "A", "x"), ("ma+tulu", "B", "x"), ("ma-tulu", "C", "y")]
    assert partial(rows).counts.tolist() == [2, 2, 1]
    assert by_word(partial(rows))[0] == [1, 4]


def test_known_ids_must_fit_the_morphemes():
    with pytest.raises(InvalidInput, match=r"known_morphemes\[1\]: needs an id for each morpheme"):
        partial(MOON, [[1, 2], [1], [], []])


def test_regular_tones_speak_for_a_pair():
    source, target = np.array([1, 1, 1, 2, 2, 2, 1]), np.array([3, 3, 3, 4, 4, 4, 4])
    evidence = tone_evidence(source, target, np.array([1, 1, 1, 1, 1, 1, 0.0]))
    # Of the other cognates with tone 1, two of two have 3; and the same the other way.
    assert evidence[0] == pytest.approx(
        np.log((2 + 5 * 3 / 7) / 7 / (3 / 7) * (2 + 5 * 4 / 7) / 7 / (4 / 7)) / 2
    )
    assert evidence[-1] == pytest.approx(np.log(5 / 8))


def test_the_partial_score_by_hand():
    rows = [{"CONCEPT": "x", "COGIDS": ids} for ids in ("1 2", "1")]
    assert benchmark.partial_b_cubed(rows, [[1, 2], [3]]) == pytest.approx(2 * (2 / 3) / (1 + 2 / 3))


def test_the_public_partial_cognates(gold):
    lists = [gold_rows(path) for path in (gold / "partial/test").glob("*.tsv")]
    assert np.mean([benchmark.partial_b_cubed(rows, benchmark.own_morphemes(rows)) for rows in lists]) > 0.915
