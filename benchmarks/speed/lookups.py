"""One word among half a million of Debian's Polish ones (wpolish, wamerican), against RapidFuzz."""

import random
import statistics
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from benchmarks import gold
from benchmarks.report import Row, against, seconds
from benchmarks.server import Replica
from wordkin.client import Client

STORED, ASKED, ASKED_OF_SLOW = 500_000, 40, 8


def rows(data: Path) -> Iterator[Row]:
    chance = random.Random(0)
    polish, english = (gold.lines(Path("/usr/share/dict", name)) for name in ("polish", "american-english"))
    # Copies, so that the peer's strings lie together in memory.
    stored, asked = "\n".join(chance.sample(polish, STORED)).split("\n"), chance.sample(english, ASKED)
    extract = partial(process.extract, choices=stored, scorer=Levenshtein.normalized_similarity, limit=10)
    peer = statistics.median(seconds(partial(extract, word), 1) for word in asked)
    with tempfile.TemporaryDirectory() as models:
        with Replica(models) as server, Client(server.address) as kin:
            yield (
                "saving 500,000 words",
                f"{seconds(partial(kin.save_vocabulary, 'polish', stored), 1):.2f} s",
                "",
                "",
            )
            model = kin.induce_from_vocabularies(english[::5], stored[:50_000], save_as="en-pl").name
        with Replica(models) as server, Client(server.address) as kin:
            first = seconds(partial(kin.look_up, ["night"], "polish"), 1)
            yield "the first lookup after a restart", f"{first:.2f} s, {server.peak_megabytes()} MB", "", ""
            for name, options, count in (
                ("`adaptive`", {}, ASKED),
                ("`adaptive`, saved model", {"model": model}, ASKED),
                ("`aline`", {"method": "aline"}, ASKED_OF_SLOW),
            ):
                times = (
                    seconds(partial(kin.look_up, [word], "polish", **options), 1) for word in asked[:count]
                )
                yield against(f"one word among them, {name}", statistics.median(times), "RapidFuzz", peer)
            batch = seconds(partial(kin.look_up, english[:1000], "polish"), 1)
            yield "a thousand words among them", f"{batch:.2f} s", "", ""
