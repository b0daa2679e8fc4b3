import math
from itertools import product
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkin.core.arrays import Pairs
from wordkin.core.meaning import glosses, related
from wordkin.core.meaning.relations import FEATURES, active
from wordkin.core.work import Work

GLOSSES = ["dog", "black dog", "hound", "oak", "tree", "finger", "hand, arm", "car", "red automobile", ""]
RELATIONS = ["identity", "synonymy", "hypernymy", "meronymy"]


def relation(engine, first, second):
    ranking = engine.rank_vocabulary(["a"], ["a"], [first], [second], method="kondrak", explain=True)
    return ranking.explanations[0].relation


def subsumed(assertions):
    """The transitive closure of the first 3 or 4 assertions of Kondrak 2004, section 4."""
    order = {
        (f"{focus} identity", f"{focus} {other}") for focus in ("gloss", "keyword") for other in RELATIONS[1:]
    }
    order |= {(f"gloss {one}", f"keyword {one}") for one in RELATIONS}
    if assertions == 4:
        for focus in ("gloss", "keyword"):
            order |= {
                (f"{focus} synonymy", f"{focus} hypernymy"),
                (f"{focus} hypernymy", f"{focus} meronymy"),
            }
    for middle, first, last in product(FEATURES, repeat=3):
        if {(first, middle), (middle, last)} <= order:
            order.add((first, last))
    return order


LINEAR = [
    "gloss identity",
    "gloss synonymy",
    "keyword identity",
    "gloss hypernymy",
    "keyword synonymy",
    "keyword hypernymy",
    "gloss meronymy",
    "keyword meronymy",
]
STRONG, WEAK = subsumed(4), subsumed(3)
ORDERINGS = {
    "LN": lambda present: [one for one in LINEAR if one in present][:1],
    "SP": lambda present: [one for one in present if not any((other, one) in STRONG for other in present)],
    "WP": lambda present: [one for one in present if not any((other, one) in WEAK for other in present)],
    "NO": lambda present: present,
    "MK": lambda present: [one for one in ("gloss identity", "keyword identity") if one in present][:1],
    "MG": lambda present: [one for one in present if one == "gloss identity"],
    "NS": lambda present: [],
}


@pytest.mark.parametrize("ordering", ORDERINGS)
def test_orderings(ordering):
    for mask, row in enumerate(active(ordering)):
        present = [feature for bit, feature in enumerate(FEATURES) if mask >> bit & 1]
        assert [one for one, counts in zip(FEATURES, row, strict=True) if counts] == ORDERINGS[ordering](
            present
        )


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("unmarried man", "bachelor, single man", "gloss synonymy"),
        ("great spirit", "god", ""),
        (
            "sweet-flag",
            "iris",
            "keyword synonymy",
        ),  # the paper has hypernymy; in WordNet 3.0 a flag is an iris
        ("pointer", "that which is pointed at", ""),
        ("fight", "war, fighting", "gloss synonymy"),
        ("maize-plant", "grain of corn", "keyword synonymy"),
        ("sacred story", "story or legend", "keyword identity"),
    ],
)
def test_table_8(engine, first, second, expected):
    assert relation(engine, first, second) == relation(engine, second, first) == expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("stone; pebble", "rock, Stone", "gloss identity"),
        ("his teeth", "a tooth (molar)", "gloss identity"),
        ("he runs", "to run", "gloss identity"),
        ("car", "automobile", "gloss synonymy"),
        ("black dog", "dog", "keyword identity"),
        ("oak", "tree", "gloss hypernymy"),
        ("red car", "blue automobile", "keyword synonymy"),
        ("tall oak", "green tree", "keyword hypernymy"),
        ("finger", "hand", "gloss meronymy"),
        ("sore finger", "cold hand", "keyword meronymy"),
        ("moon", "salmon", ""),
        ("", "", ""),
        (" ", "moon", ""),
        ("?", "?", ""),
    ],
)
def test_each_relation(engine, first, second, expected):
    assert relation(engine, first, second) == relation(engine, second, first) == expected


@pytest.mark.parametrize(
    ("gloss", "keywords"),
    [
        ("grain of corn", {"grain", "corn"}),
        ("basket for berries", {"basket"}),
        ("man who hunts geese", {"man"}),
    ],
)
def test_keywords_stop_at_a_preposition_other_than_of_and_at_a_relative(gloss, keywords):
    assert glosses.read(gloss).keywords == keywords


@pytest.mark.parametrize("method", ["adaptive", "kondrak"])
@pytest.mark.parametrize(
    ("first", "unrelated", "akin"),
    [
        ("cáscara de huevo", "hijo de hermana", "huevo"),
        ("feuille pour la pluie", "bâton pour la chasse", "pluie forte"),
        ("etwas mit der Hand schlagen", "etwas mit der Zunge lecken", "die Hand"),
        ("кора для лодки", "место для ночлега", "кора"),
        ("नारियल का पानी", "बकरी का दूध", "पानी"),
        ("树的皮", "鱼的骨", "树叶"),
        ("gwraig yn canu", "ceffyl yn rhedeg", "gwraig"),
    ],
)
def test_glosses_in_another_language_work_through_their_content_words(engine, method, first, unrelated, akin):
    ranking = engine.rank_vocabulary(
        ["kuta"], ["kuta"] * 2, [first], [unrelated, akin], method=method, explain=True
    )
    assert [(pair.target_index, pair.explanation.relation) for pair in ranking] == [
        (1, "keyword identity"),
        (0, ""),
    ]


@given(
    st.lists(st.sampled_from(GLOSSES), min_size=1, max_size=9),
    st.lists(st.sampled_from(GLOSSES), min_size=1, max_size=9),
)
def test_the_index_finds_the_pairs_that_have_a_feature(sources, targets):
    work = Work(threads=1)
    meanings = related.Meanings(sources, targets, work)
    pairs = Pairs.product(np.arange(len(sources)), np.arange(len(targets)))
    with patch.object(related, "PAIRS_AT_ONCE", 3):
        assert (
            meanings.having().sample(10**6, work).keys.tolist()
            == pairs.keys[meanings.masks(pairs) > 0].tolist()
        )
        sharing = meanings.sharing_words(None, np.inf).sample(10**6, work)
    assert sharing.keys.tolist() == pairs.keys[meanings.similarity(pairs) > 0].tolist()


def test_similarity_is_the_cosine_of_rare_words():
    meanings = related.Meanings(["black dog"], ["dog", "cat"], Work(threads=1))
    black, dog = math.log(4 / 1), math.log(4 / 2)
    assert meanings.similarity(Pairs(np.zeros(2, int), np.arange(2))) == pytest.approx(
        [dog / math.hypot(black, dog), 0]
    )
