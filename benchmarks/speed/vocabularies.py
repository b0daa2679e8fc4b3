"""All pairs of two vocabularies, over a socket, against RapidFuzz."""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from benchmarks import gold
from benchmarks.report import Row, against, seconds
from benchmarks.server import serving
from wordkin.client import Client
from wordkin.core.work import processor_count

CASES: dict[str, dict[str, Any]] = {
    "`aline`": {"method": "aline"},
    "`kondrak`, saved model": {"model": "kondrak"},
    "`adaptive`, saved model": {"model": "adaptive"},
    "`adaptive`, learning included": {},
}
SIZES = 300, 1000, 3000, 10_000


def rapidfuzz(sources: list[str], targets: list[str]) -> None:
    for first in range(0, len(sources), 4096):
        process.cdist(
            sources[first : first + 4096],
            targets,
            scorer=Levenshtein.normalized_similarity,
            dtype=np.float32,
            workers=processor_count(),
        )


def saved_models(kin: Client, pairs: set[tuple[str, str]]) -> None:
    for method in ("adaptive", "kondrak"):
        options: dict[str, Any] = {"method": method, "save_as": method}
        kin.induce_correspondences(*zip(*sorted(pairs)[::5], strict=True), **options)


def sizes(data: Path) -> Iterator[Row]:
    sides = gold.bulgarian_and_russian(data)[:2]
    with serving() as server, Client(server.address) as kin:
        for size in SIZES:
            words = [random.Random(size).sample(side, size) for side in sides]
            own = seconds(partial(kin.rank_vocabulary, *words, per_source=10))
            yield against(
                f"{size:,} words a side, learning included",
                own,
                "RapidFuzz",
                seconds(partial(rapidfuzz, *words)),
            )


def rows(data: Path) -> Iterator[Row]:
    sources, targets, pairs = gold.bulgarian_and_russian(data)
    peer = seconds(partial(rapidfuzz, sources, targets), 2)
    with serving() as server, Client(server.address) as kin:
        saved_models(kin, pairs)
        for name, options in CASES.items():
            own = seconds(partial(kin.rank_vocabulary, sources, targets, per_source=10, **options), 2)
            yield against(f"bg-ru, {name}", own, "RapidFuzz", peer)
        yield "the server's memory after those", f"{server.peak_megabytes()} MB", "", ""
        path = data / "vocabularies/train/austronesian.tsv"
        glossed = dict(gold.vocabularies(path))["Ilokano", "Tagalog"][:4]
        own = seconds(partial(kin.rank_vocabulary, *glossed))
        yield f"{len(glossed[0]):,} by {len(glossed[1]):,} glossed entries", f"{own:.2f} s", "", ""


def grown(words: list[str], count: int) -> list[str]:
    """More words like these: the first half of one with the second half of another."""
    chance, found = random.Random(0), dict.fromkeys(words)
    while len(found) < count:
        first, second = chance.choices(words, k=2)
        found[first[: len(first) // 2] + second[len(second) // 2 :]] = None
    return list(found)


def large(data: Path) -> Iterator[Row]:
    small = gold.bulgarian_and_russian(data)[:2]
    with serving() as server, Client(server.address) as kin:
        rates = [
            len(words[0])
            * len(words[1])
            / seconds(partial(kin.rank_vocabulary, *words, per_source=10), 1)
            / 1e6
            for words in (small, [grown(side, 300_000) for side in small])
        ]
        yield (
            "300,000 by 300,000 words",
            f"{rates[1]:,.0f} M pairs/s",
            f"bg-ru {rates[0]:,.0f} M pairs/s",
            f"{rates[1] / rates[0]:.1f}x",
        )
        yield "the server's memory after that", f"{server.peak_megabytes()} MB", "", ""
