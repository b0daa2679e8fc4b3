"""Relatedness, by default of Kessler's languages: python -m benchmarks.relatedness DATA [--train]"""

import sys
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

from benchmarks import gold
from benchmarks.loans import Rows, family_list
from benchmarks.report import table
from wordkin.core.family.relations.relatedness import Relations, relate_languages
from wordkin.core.meaning.stability import names
from wordkin.core.methods.settings import Settings
from wordkin.core.recipe import Recipe
from wordkin.core.work import Work

LEVELS = (0.01, 0.05)
INDO_EUROPEAN = {"Albanian", "English", "French", "German", "Latin"}
# One list for each family, in IPA. A few also hold neighbours of other families.
FAMILIES = [
    "abvd",
    "bai",
    "birchallchapacuran",
    "crossandean",
    "galuciotupi",
    "iecor",
    "japanese",
    "leeainu",
    "ob_ugrian",
    "savelyevturkic",
    "blumpanotacana",
    "utoaztecan",
]
PER_FAMILY = 5


def transcribed(path: Path) -> Rows:
    return [row for row in gold.rows(path) if any(map(str.isalpha, row["TOKENS"]))]


def relate(rows: Rows, without_loans: bool = True) -> Relations:
    loans = [without_loans and (row["LOAN"] == "1" or row["COGID"].startswith("-")) for row in rows]
    return relate_languages(Recipe.of(Settings()), family_list(rows)._replace(loans=loans), Work(threads=1))


def significant(found: Relations, families: dict[str, str]) -> list[str]:
    """At each level, how many of the related pairs and how many of the others are below it."""
    labels, upper = np.array([families[name] for name in found.languages]), np.triu_indices(len(families), 1)
    p_values, is_related = found.p_values[upper], (labels[:, None] == labels)[upper]
    return [
        f"{(p_values[own] < x).sum()} of {own.sum()}" for x in LEVELS for own in (is_related, ~is_related)
    ]


def agreement(rows: Rows, found: Relations) -> float:
    """The rank correlation of the distances with the experts' share of meanings that have no cognate."""
    sets: dict[str, dict[str, set[str]]] = {name: {} for name in found.languages}
    for row in rows:
        if gold.cognate_set(row) != "0":
            sets[row["DOCULECT"]].setdefault(row["CONCEPT"], set()).add(gold.cognate_set(row))
    experts = [
        np.mean([a[meaning].isdisjoint(b[meaning]) for meaning in a.keys() & b.keys()] or [np.nan])
        for a, b in combinations(sets.values(), 2)
    ]
    distances = found.distances[np.triu_indices(len(sets), 1)]
    return float(spearmanr(experts, distances, nan_policy="omit").statistic)


def mixed_families(data: Path) -> tuple[Rows, dict[str, str]]:
    """Some languages of each family, with their concepts under common names."""
    rows, families = [], {}
    for family in FAMILIES:
        own = transcribed(data / f"wordlists/train/{family}.tsv")
        languages = sorted({row["DOCULECT"] for row in own})
        chosen = languages[:: len(languages) // PER_FAMILY][:PER_FAMILY]
        families |= dict.fromkeys(chosen, family)
        rows += [
            row | {"CONCEPT": names(row["CONCEPT"])[0] or "?"} for row in own if row["DOCULECT"] in chosen
        ]
    return rows, families


def main(data: Path, train: bool) -> None:
    header = ["List", *(f"{kind}, p < {x}" for x in LEVELS for kind in ("Related", "Unrelated"))]
    if train:
        rows, families = mixed_families(data)
        table("Significance", header, [("training families", *significant(relate(rows), families))])
        lists = {name: transcribed(data / f"wordlists/train/{name}.tsv") for name in FAMILIES}
        table(
            "Distances", ["List", "Spearman"], [(x, agreement(own, relate(own))) for x, own in lists.items()]
        )
        return
    results = []
    for name in ("kessler", "kessler_stem"):
        rows = transcribed(data / f"wordlists/test/{name}.tsv")
        families = {x["DOCULECT"]: "" if x["DOCULECT"] in INDO_EUROPEAN else x["DOCULECT"] for x in rows}
        results.append((name, *significant(relate(rows), families)))
        results.append((f"{name}, with its loans", *significant(relate(rows, without_loans=False), families)))
    table("Significance", header, results)


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--train" in sys.argv)
