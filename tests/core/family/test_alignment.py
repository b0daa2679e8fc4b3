import random
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import family as benchmark
from benchmarks.gold import rows as gold_rows
from tests.core.family.families import RECIPE, WORK, aligned, daughters, one_set, roots, set_list
from wordkin.core.errors import Cancelled
from wordkin.core.family.aligning import alignment
from wordkin.core.family.aligning.aligned import Sets
from wordkin.core.family.lists import read_family
from wordkin.core.kernels import columns
from wordkin.core.methods.family.company import CLASSES
from wordkin.core.methods.settings import Settings
from wordkin.core.recipe import Recipe
from wordkin.core.work import Work

SEGMENTS = ["p", "kw", "tʰ", "ʦ", "n̩", "a", "ai", "ã", "⁵⁵", "²¹", "+", "_", "h₂/ə", "ˈ", "?"]
WORDS = st.lists(st.sampled_from(SEGMENTS), min_size=1, max_size=7).map(lambda word: " ".join([*word, "m"]))


def sets_of(data):
    return Sets.of(read_family(RECIPE, data, WORK), WORK)


def assert_sound(words, rows):
    cells = [row.split() for row in rows]
    assert [" ".join(cell for cell in row if cell != "-") for row in cells] == list(words)
    assert all(set(column) != {"-"} for column in zip(*cells, strict=True))


@pytest.mark.parametrize(("height", "width"), [(1, 1), (1, 3), (3, 2), (4, 4)])
def test_the_chances_of_links_are_those_of_listing_every_alignment(height, width):
    chance, size = np.random.default_rng(height), height + width
    sounds = chance.normal(size=(size, size))
    sounds, log_odds = sounds + sounds.T, chance.normal(size=(size, 5))
    inner = [at for at in range(1, size) if at != height]  # a bond is the same from either side
    log_odds[inner, columns.BOND_BEFORE] = np.roll(log_odds, 1, 0)[inner, columns.BOND_AFTER]
    nothing, places = np.zeros(size), np.zeros(size, np.int64)
    company = np.zeros((size, CLASSES), np.float32)
    track = columns.Track(
        np.array([0, height, size]), np.arange(size), places, np.arange(size), places, log_odds, company
    )
    tables = columns.Tables(
        sounds.astype(np.float32), np.zeros((1, 1)), nothing, nothing, np.ones((size, size), np.float32)
    )

    def bond(token, end):
        return (
            log_odds[token, columns.BOND_BEFORE] if token < end else log_odds[token - 1, columns.BOND_AFTER]
        )

    expected, whole = np.zeros((size, size)), 0
    for count in range(min(height, width) + 1):
        for xs in combinations(range(height), count):
            for ys in combinations(range(height, size), count):
                links = list(zip(xs, ys, strict=True))
                score = sum(sounds[x, y] + log_odds[[x, y], columns.ALONE].sum() for x, y in links)
                steps = pairwise([(-1, height - 1), *links, (height, size)])
                score += sum(
                    bond(x, height) + bond(y, size) for last, (x, y) in steps if last == (x - 1, y - 1)
                )
                score += sum(
                    log_odds[list(link), side].sum()
                    for link, side in zip(links[:1] + links[-1:], (columns.LEAD, columns.TRAIL), strict=False)
                )
                whole += np.exp(score)
                expected[xs, ys] += np.exp(score)
    assert columns.link_chances(track, tables, 0) == pytest.approx((expected + expected.T) / whole, abs=1e-5)


@pytest.mark.parametrize(
    "rows",
    [
        ["ʔ a t e", "- a t e", "- a k e"],
        ["- s k o l a", "e s k o l a", "e - k o l -"],
        ["m a - ⁵⁵ + t u ²¹", "m a ŋ ³³ - - - -", "m o - ²¹ + d u ⁵⁵"],
        ["N a c h t", "n i g h t"],
    ],
)
def test_plain_cases(rows):
    assert aligned(one_set(*(row.replace("- ", "").removesuffix(" -") for row in rows))) == rows


def test_spelling_in_two_scripts():
    assert aligned(one_set("молоко", "mleko")) == ["м о л о к о", "m - l e k o"]


def test_text_comes_back_in_the_callers_letters():
    rows = aligned(one_set("Straße", "ˈstraat", "strasse-n"))
    assert [row.replace("-", "").replace(" ", "") for row in rows] == ["Straße", "ˈstraat", "strasse_n"]
    assert [row.split()[:3] for row in rows] == [["S", "t", "r"], ["ˈs", "t", "r"], ["s", "t", "r"]]


@given(st.lists(WORDS, min_size=1, max_size=6))
def test_segments_stay_whole_and_tones_meet_only_tones(words):
    rows = aligned(one_set(*words))
    assert_sound(words, rows)
    for column in zip(*map(str.split, rows), strict=True):
        for kind in ({"⁵⁵", "²¹"}, {"+", "_"}):
            assert not kind & set(column) or set(column) <= {*kind, "-"}


def test_correspondences_are_learned_where_no_sound_is_known():
    """The second language has other symbols, and has lost one of them."""
    cipher = str.maketrans("ptkmnlsʔaeiou", "ABCDEFG-HIJKL")
    words = [" ".join(root) for root in roots(150)]
    rows = [
        (form, name, at)
        for at, word in enumerate(words, 1)
        for form, name in ((word, "x"), (word.translate(cipher).replace("- ", ""), "y"))
    ]
    found = aligned(set_list(rows), recipe=Recipe.of(Settings(None, "symbols", "symbols")))
    right = [
        row == word.translate(cipher) for row, word in zip(found[1::2], words, strict=True) if "ʔ" in word
    ]
    assert np.mean(right) > 0.95


def test_threads_and_the_order_of_rows_change_nothing():
    rows = daughters(300)
    order = np.random.default_rng(0).permutation(len(rows))
    plain = aligned(set_list(rows))
    assert aligned(set_list([rows[at] for at in order]), work=Work(threads=3)) == [plain[at] for at in order]


def test_a_new_set_is_aligned_by_the_plain_data_alone():
    company, _ = alignment.learn(sets_of(set_list(daughters())), WORK)
    new = [("ʔ a l i", "Old", 1), ("a r i", "Bare", 1), ("ʔ a l i", "Unheard", 1)]
    for others in ([], [(word, name, at + 1) for word, name, at in daughters(5)]):
        found = alignment.align(company, sets_of(set_list(new + others)), WORK)
        assert found.matrix(0).tolist() == [[0, 1, 2, 3], [-1, 0, 1, 2], [0, 1, 2, 3]]


def test_a_set_too_large_for_one_step():
    chance, whole = random.Random(0), ["p", "a", "t", "i", "k", "u", "m", "e", "l", "o", "s", "y"]
    right = [["-" if chance.random() < 0.15 else sound for sound in whole] for _ in range(400)]
    words = [" ".join(sound for sound in row if sound != "-") for row in right]
    rows = aligned(one_set(*words))
    assert sum(len(word.split()) for word in set(words)) > 2 * alignment.TOKENS_AT_ONCE
    assert_sound(words, rows)
    assert np.mean([row.split() == expected for row, expected in zip(rows, right, strict=True)]) > 0.95


def test_the_longest_words():
    words = [" ".join(root) for root in roots(5, syllables=128)] + [" ".join("a" * 256), " ".join("a" * 255)]
    assert_sound(words, aligned(one_set(*words)))
    long = " ".join(roots(1, syllables=24)[0])
    assert aligned(one_set(long, long[4:])) == [long, "- - " + long[4:]]


def test_a_callers_alignment_stays_and_other_words_join_it():
    data = one_set("h a n t", "h a n d", "h a n d u", "a n")
    assert aligned(data, ["h a n t -", "h a n ( - d )", "", ""]) == [
        "h a n t - -",
        "h a n - d -",
        "h a n - d u",
        "- a n - - -",
    ]


def test_an_alignment_that_no_longer_fits_is_made_anew():
    data = one_set("h a n t", "h a n d", "a n t", "h e n t")
    found = alignment.align_sets(RECIPE, data, ["h a n t", "h a n d", "a n t", "h a n t"], WORK)
    assert list(map(" ".join, found.alignment.rows(WORK))) == ["h a n t", "h a n d", "- a n t", "h e n t"]
    assert found.info.warnings[0].startswith("2 alignments, from alignments[2] on, were made anew")


def test_cancelling_stops_an_alignment():
    work = Work(threads=1, on_progress=lambda stage, share: work.cancel())
    with pytest.raises(Cancelled):
        aligned(set_list(daughters(600)), work=work)


def test_the_column_score_by_hand():
    assert benchmark.column_score(["ab-", "a-c"], ["ab", "ac"]) == 2 * 1 / (3 + 2)


def test_the_public_alignments(gold):
    lists = [gold_rows(path) for path in (gold / "alignments/test").glob("*.tsv")]
    assert (
        np.mean([benchmark.mean_column_score(rows, benchmark.own_alignments(rows)) for rows in lists]) > 0.925
    )


def test_lingrex_finds_the_laws_in_our_alignments():
    copar = pytest.importorskip("lingrex.copar")
    rows = daughters()
    entries = {
        at: [
            name,
            str(number),
            word,
            word.split(),
            number,
            row.split(),
            ["V" if one in "aeiou" else "C" for one in word.split()],
        ]
        for at, ((word, name, number), row) in enumerate(zip(rows, aligned(set_list(rows)), strict=True), 1)
    }
    header = ["doculect", "concept", "ipa", "tokens", "cogid", "alignment", "structure"]
    peer = copar.CoPaR({0: header} | entries, ref="cogid", structure="structure")
    peer.get_sites()
    assert peer.cols == ["Bare", "Old", "Soft"]
    assert {("-", "ʔ", "ʔ"), ("k", "k", "θ"), ("r", "l", "l")} <= {
        tuple(site) for _, site in peer.sites.values()
    }
