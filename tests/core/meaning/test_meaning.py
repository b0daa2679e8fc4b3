from itertools import product

import pytest

from wordkin.core.meaning import glosses
from wordkin.core.meaning.relations import FEATURES, active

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
