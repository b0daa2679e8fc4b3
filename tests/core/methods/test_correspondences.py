import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import reference
from tests.support import ENGLISH, GERMAN, links, rules
from wordkin.core.arrays import Pairs
from wordkin.core.kernels.linking import count_links, count_together
from wordkin.core.methods.kondrak.correspondences import _scheme
from wordkin.core.words.encoding import encode
from wordkin.core.words.notations import reader

word = st.text("ptk", min_size=1, max_size=7)


def tallies(pairs, valid):
    """The kernels' links and co-occurrences, by pair of letters."""
    source, target = (encode(side, reader("symbols"), "words") for side in zip(*pairs, strict=True))
    rows, columns = source.groups(), target.groups()
    scheme = _scheme(
        source, target, rows, columns, np.array([[(p, q) in valid for q in columns.keys] for p in rows.keys])
    )
    linked, together = np.zeros((2, len(rows.keys), len(columns.keys)))
    longest = int(max(source.lengths.max(), target.lengths.max()))
    count_links(scheme, *Pairs.matched(len(pairs)), longest, rows.of_symbol[source.symbols], linked)
    count_together(scheme, *Pairs.matched(len(pairs)), together)
    return [
        {(rows.keys[i], columns.keys[j]): counts[i, j] for i, j in np.argwhere(counts)}
        for counts in (linked, together)
    ]


@given(
    st.lists(st.tuples(word, word), min_size=1, max_size=4), st.sets(st.tuples(*[st.sampled_from("ptk")] * 2))
)
def test_links_and_co_occurrences_match_enumeration(pairs, valid):
    linked, together = Counter(), Counter()
    for x, y in pairs:
        linked.update(reference.fractional_links(x, y, valid))
        together.update({(p, q): min(x.count(p), y.count(q)) for p in x for q in y})
    assert tallies(pairs, valid) == [pytest.approx(dict(linked)), together]


def test_tied_alignments_share_their_links():
    assert tallies([("pt", "tp")], {("p", "p"), ("t", "t")})[0] == {("p", "p"): 0.5, ("t", "t"): 0.5}


def test_the_longest_words_have_finite_links():
    assert tallies([("t" * 255 + "k", "t" * 128 + "k")], {("t", "t"), ("k", "k")})[0] == pytest.approx(
        {("t", "t"): 128}
    )


def test_strength_is_the_papers_likelihood_ratio(engine):
    # Kondrak 2002 prints 122.4 for 18 links in 18 co-occurrences, and 61.2 for 9 in 9.
    pairs = [("ta", "da")] * 18 + [("fo", "po")] * 9 + [("mu", "nu")] * 3
    model = engine.induce_correspondences(*zip(*pairs, strict=True), method="correspondences")
    assert [(*rule[:3], round(rule.strength, 1)) for rule in model.correspondences] == [
        ("t", "d", 18, 122.4),
        ("f", "p", 9, 61.2),
    ]


def test_method_d_finds_the_consonant_shift_and_no_vowels(engine):
    model = engine.induce_correspondences(ENGLISH, GERMAN, method="correspondences")
    assert {"d:t", "t:z", "p:f"} <= set(rules(model))
    assert not set("aeiou") & {rule.source for rule in model.correspondences}
    assert all(rule.strength > 3 * math.log(900) for rule in model.correspondences)


def test_segments_after_the_last_link_are_free(engine):
    model = engine.import_model([("t", "d"), ("n", "n")])
    scores = engine.score_pairs(["tan", "atan", "tana", "mu"], ["dn", "dn", "dn", "dn"], model=model).scores
    assert scores == pytest.approx([1.85 / 2.5, 1.7 / 3, 1.85 / 3, 0])


def test_compounds_find_a_cluster_that_no_simple_rule_explains(engine):
    rng = random.Random(0)
    reflexes = {"sk": "pp", "s": "s", "k": "k", "p": "p", "m": "m", "n": "n", "l": "r", "t": "t"}
    roots = [rng.choices(list(reflexes), k=3) for _ in range(150)]
    sides = ["a".join(root) for root in roots], ["a".join(map(reflexes.get, root)) for root in roots]
    model = engine.induce_correspondences(*sides, method="correspondences", compounds=True)
    assert set(rules(model)) == {f"{x}:{y}" for x, y in reflexes.items()}
    assert links(engine.score_pair("skam", "ppam", model=model)).startswith("sk:pp")
    assert "sk:pp" not in rules(engine.induce_correspondences(*sides, method="correspondences"))


@pytest.mark.parametrize(
    ("x", "y", "covered"),
    [
        ("aska", "akka", True),
        ("aska", "aska", True),  # although fusing takes sk whole
        ("ahka", "aka", True),
        ("aka", "akan", True),
        ("aka", "akam", False),
        ("aska", "akk", False),
    ],
)
def test_pairs_that_a_table_covers_score_one(engine, x, y, covered):
    model = engine.import_model([("a", "a"), ("s", "s"), ("k", "k"), ("sk", "kk"), ("h", "-"), ("∅", "n")])
    assert (engine.score_pair(x, y, model=model).score == 1) == covered
    assert len(engine.rank_vocabulary([x], ["mu", y], model=model, min_score=1)) == covered
