"""All pairs of two vocabularies, over a socket, against RapidFuzz."""

import os
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from benchmarks import gold
from benchmarks.report import Row, seconds
from benchmarks.server import serving
from wordkin.client import Client
from wordkin.core.work import processor_count

CASES: list[tuple[str, dict[str, Any], str]] = [
    ("`aline`", {"method": "aline"}, "4x"),
    ("`kondrak`, saved model", {"model": "kondrak"}, "2x"),
    ("`adaptive`, saved model", {"model": "adaptive"}, "2x"),
    ("`adaptive`, learning included", {}, "1x"),
]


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


def rows(data: Path) -> Iterator[Row]:
    sources, targets, pairs = gold.bulgarian_and_russian(data)
    peer, times = seconds(partial(rapidfuzz, sources, targets)), {}
    with serving() as server, Client(server.address) as kin:
        for name, options, target in CASES:
            times[name] = own = seconds(
                partial(kin.rank_vocabulary, sources, targets, per_source=10, **options)
            )
            yield f"bg-ru, {name}", f"{own:.2f} s", f"RapidFuzz {peer:.2f} s", f"{peer / own:.1f}x", target
            if name == "`aline`":
                yield (
                    "the server's memory after that",
                    f"{server.peak_megabytes()} MB",
                    "",
                    "",
                    "under 600 MB",
                )
                saved_models(kin, pairs)
        path = data / "vocabularies/train/austronesian.tsv"
        glossed = dict(gold.vocabularies(path))["Ilokano", "Tagalog"][:4]
        own = seconds(partial(kin.rank_vocabulary, *glossed))
        yield (
            f"{len(glossed[0]):,} by {len(glossed[1]):,} glossed entries",
            f"{own:.2f} s",
            "",
            "",
            "under 1 s",
        )
    with serving(threads=1) as server, Client(server.address) as kin:
        saved_models(kin, pairs)
        for name, options, _ in CASES:
            alone = seconds(partial(kin.rank_vocabulary, sources, targets, per_source=10, **options))
            yield (
                f"all threads, {name}",
                f"{times[name]:.2f} s",
                f"one thread {alone:.2f} s",
                f"{alone / times[name]:.2f}x",
                "1.8x on two",
            )


def avx2_alone(data: Path) -> Iterator[Row]:
    """The kernels as an x86 processor without AVX-512 gets them."""
    sources, targets, pairs = gold.bulgarian_and_russian(data)
    peer, local = seconds(partial(rapidfuzz, sources, targets), 2), Client.local()
    usual = local.rank_vocabulary(sources, targets, per_source=10, method="aline")
    haswell = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma,+bmi,+bmi2"}
    with patch.dict(os.environ, haswell), serving() as server, Client(server.address) as kin:
        saved_models(kin, pairs)
        assert list(usual) == list(kin.rank_vocabulary(sources, targets, per_source=10, method="aline"))
        for name, options, _ in CASES:
            own = seconds(partial(kin.rank_vocabulary, sources, targets, per_source=10, **options), 2)
            yield f"AVX2 alone, {name}", f"{own:.2f} s", f"RapidFuzz {peer:.2f} s", f"{peer / own:.1f}x", ""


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
            "1x",
        )
        yield "the server's memory after that", f"{server.peak_megabytes()} MB", "", "", "under 1,500 MB"
