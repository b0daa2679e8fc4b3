"""Loans against the closest donor word by LingPy's SCA: python -m benchmarks.loans DATA [--train]"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import gold
from benchmarks.report import table
from wordkin.core.arrays import Bools, Floats
from wordkin.core.family.borrowing.loans import find_loans
from wordkin.core.family.lists import FamilyList
from wordkin.core.methods.settings import Settings
from wordkin.core.recipe import Recipe
from wordkin.core.words.text import Text
from wordkin.core.work import Work

Rows = list[dict[str, str]]
# A recipient and a donor of one family, from the closest to the most distant.
RELATIVES = [("Catalan", "Spanish"), ("Polish", "Russian"), ("Danish", "Dutch"), ("Welsh: North", "Italian")]
# A donor and its recipients in `iecor`, whose marks do not say where a loan is from.
NEIGHBOURS = {
    "Persian: Tehran": ["Urdu", "Kashmiri", "Bengali", "Wakhi", "Balochi: Sistani", "Pashto"],
    "Hindi": ["Nepali", "Maithili", "Bhojpuri", "Magahi"],
    "Italian": ["Welsh: North", "Breton: Treger"],
}
# Lists whose loans are marked, and how many of their languages are drawn to meet one donor.
MARKED, RECIPIENTS, DRAWS = ("iecor", "walworthpolynesian", "utoaztecan", "blumpanotacana"), 4, 5
SIMULATED_SHARE = 0.15
_COLUMNS = ("Precision", "Recall", "F1", "Brier score", "Expected / marked")


class Figures(NamedTuple):
    precision: float
    recall: float
    f1: float
    brier: float
    expected: str  # the sum of the probabilities, beside the number of loans


def family_list(rows: Rows) -> FamilyList:
    column = "TOKENS" if "TOKENS" in rows[0] else "FORM"
    words = Text([row[column] for row in rows], [True] * len(rows) if column == "TOKENS" else ())
    return FamilyList(words, [row["DOCULECT"] for row in rows], [row["CONCEPT"] for row in rows])


def predict(rows: Rows) -> tuple[Floats, Bools]:
    """The probabilities and labels of the recipients' words. A donor's words have no label."""
    donors = sorted({row["DOCULECT"] for row in rows if not row["LOAN"]})
    found = find_loans(Recipe.of(Settings()), family_list(rows), donors, Work(threads=1)).probabilities
    judged = ~np.isnan(found)
    return found[judged], np.array([row["LOAN"] == "1" for row in rows])[judged]


def figures(probabilities: Floats, is_loan: Bools) -> Figures:
    flagged = probabilities > 0.5
    hits, flags, loans = float((flagged & is_loan).sum()), int(flagged.sum()), int(is_loan.sum())
    brier = float(((probabilities - is_loan) ** 2).mean())
    return Figures(
        hits / max(flags, 1),
        hits / loans,
        2 * hits / (flags + loans),
        brier,
        f"{probabilities.sum():.0f} / {loans}",
    )


def simulated(data: Path, recipient: str, donor: str) -> Rows:
    """Two relatives. Some of the recipient's words become the donor's, without diacritics that it lacks."""
    languages = gold.languages(data / "wordlists/train/iecor.tsv")
    own, given = ([row for row in languages[name] if row["TOKENS"].strip()] for name in (recipient, donor))
    sounds = {sound for row in own for sound in row["TOKENS"].split()}
    sources, random = {row["CONCEPT"]: row["TOKENS"].split() for row in given}, np.random.default_rng(0)
    rows = [row | {"LOAN": ""} for row in given]
    for row in own:
        adapted = [x if x in sounds else x[0] for x in sources.get(row["CONCEPT"], ())]
        is_loan = bool(adapted) and random.random() < SIMULATED_SHARE
        rows.append(row | ({"TOKENS": " ".join(adapted), "LOAN": "1"} if is_loan else {"LOAN": "0"}))
    return rows


def among(languages: dict[str, Rows], donor: str, recipients: list[str]) -> Rows:
    rows = [row | {"LOAN": ""} for row in languages[donor]]
    rows += [row | {"LOAN": row["LOAN"] or "0"} for name in recipients for row in languages[name]]
    return [row for row in rows if row["TOKENS"].strip()]


def without_loans(path: Path) -> Floats:
    """The probabilities in random groups of relatives, once the marked loans are taken out."""
    languages, random, found = gold.languages(path), np.random.default_rng(0), []
    for _ in range(DRAWS):
        donor, *recipients = random.choice(sorted(languages), 1 + RECIPIENTS, replace=False).tolist()
        found.append(predict([row for row in among(languages, donor, recipients) if row["LOAN"] != "1"])[0])
    return np.concatenate(found)


def relatives(data: Path) -> None:
    lists = data / "wordlists/train"
    made = [(" from ".join(pair), *figures(*predict(simulated(data, *pair)))) for pair in RELATIVES]
    table("Simulated loans from a relative", ["Languages", *_COLUMNS], made)
    iecor = gold.languages(lists / "iecor.tsv")
    real = [(donor, *figures(*predict(among(iecor, donor, names)))) for donor, names in NEIGHBOURS.items()]
    table("Real loans from a relative", ["Donor", *_COLUMNS], real)
    found = {name: without_loans(lists / f"{name}.tsv") for name in MARKED}
    none = [(name, len(one), int((one > 0.5).sum()), float(one.mean())) for name, one in found.items()]
    table("Relatives with no loans", ["List", "Words", "Above .5", "Mean probability"], none)


def main(data: Path, train: bool) -> None:
    peers = {x["set"]: float(x["f"]) for x in gold.rows(data / "baselines/loans.tsv") if x["origin"] == "run"}
    paths = sorted((data / "loans" / ("train" if train else "test")).glob("*.tsv"))
    rows = [(path.stem, peers[path.stem], *figures(*predict(gold.rows(path)))) for path in paths]
    table("Loans", ["Set", "SCA's F1", *_COLUMNS], rows)
    if train:
        relatives(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--train" in sys.argv)
