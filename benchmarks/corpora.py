"""The gold data of noisy corpora and of collections of documents."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.gold import lines


class Collection(NamedTuple):
    sources: list[list[str]]
    targets: list[list[str]]
    beads: dict[tuple[int, int], list[Any]]  # of each pair of documents


def _columns(path: Path) -> list[tuple[str, ...]]:
    return list(zip(*(line.split("\t") for line in lines(path)[1:]), strict=True))


def noisy(path: Path) -> list[tuple[str, ...]]:
    """The sources, the targets, and the kind of each pair."""
    return _columns(path)


def collection(folder: Path) -> Collection:
    sides = defaultdict(list), defaultdict(list)
    for documents, name in zip(sides, ("source.tsv", "target.tsv"), strict=True):
        for document, line in zip(*_columns(folder / name), strict=True):
            documents[document].append(line)
    sources, targets = ({name: at for at, name in enumerate(side)} for side in sides)
    beads = defaultdict(list)
    for source, target, bead in zip(*_columns(folder / "gold.tsv"), strict=True):
        beads[sources[source], targets[target]].append(list(map(json.loads, bead.split(":"))))
    return Collection(*(list(side.values()) for side in sides), dict(beads))
