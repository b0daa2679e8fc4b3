"""What many tests share: the methods that generic tests loop over, and the example files."""

import csv
from pathlib import Path

METHODS = ["adaptive", "kondrak", "guy", "aline", "correspondences", "edit", "lcsr", "dice"]
NEED_A_MODEL = ["guy", "correspondences"]
LEARNING = [method for method in METHODS if method not in ("aline", "edit", "lcsr", "dice")]
MODEL_FREE = [method for method in METHODS if method not in NEED_A_MODEL]
WITH_PROBABILITIES = [method for method in LEARNING if method not in NEED_A_MODEL]
NOTATIONS = ["spelling", "ipa", "asjp", "symbols"]

EXAMPLES = Path(__file__).parents[1] / "examples"


def _columns(name):
    with (EXAMPLES / name).open(encoding="utf-8", newline="") as file:
        return [list(column[1:]) for column in zip(*csv.reader(file, delimiter="\t"), strict=True)]


MEANINGS, ENGLISH, GERMAN, _labels = _columns("english-german.tsv")
LABELS = [label == "1" for label in _labels]
SPANISH, SPANISH_GLOSSES = _columns("spanish.tsv")
ITALIAN, ITALIAN_GLOSSES = _columns("italian.tsv")
VOCABULARIES = SPANISH, ITALIAN, SPANISH_GLOSSES, ITALIAN_GLOSSES


def links(result):
    """An alignment as text, such as "t:z o:a -:h"."""
    return " ".join(f"{link.source or '-'}:{link.target or '-'}" for link in result.alignment)


def rules(model):
    return [f"{rule.source}:{rule.target}" for rule in model.correspondences]


def in_input_order(ranking):
    """The scores of a whole word list."""
    return ranking.scores[ranking.source_indices.argsort()].tolist()
