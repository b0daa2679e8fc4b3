"""Whole processes, against the imports that they cannot do without."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Row, seconds
from benchmarks.server import serving

WORDKIN = Path(sys.executable).with_name("wordkin")


def run(*command: str | Path, runs: int = 10, **variables: str) -> float:
    return seconds(
        lambda: subprocess.run(command, env=os.environ | variables, capture_output=True, check=True), runs
    )


def rows(data: Path) -> Iterator[Row]:
    with serving() as server:
        for flags, modules in (((), "numba"), (("--server", server.address), "grpc, numpy")):
            own, peer = (
                run(WORDKIN, "score", "night", "Nacht", *flags),
                run(sys.executable, "-c", f"import {modules}"),
            )
            name = " ".join(["`wordkin score", *flags[:1]]) + "`"
            yield (
                name,
                f"{own:.2f} s",
                f"`import {modules}` {peer:.2f} s",
                f"{own / peer:.1f}x its time",
            )
    examples = Path(__file__).parents[2] / "examples"
    for command in (
        ("score", "night", "Nacht"),
        ("rank-list", examples / "english-german.tsv"),
        ("warm-up",),
    ):
        with tempfile.TemporaryDirectory() as cache:
            own = run(WORDKIN, *command, runs=1, WORDKIN_CACHE=cache)
        yield f"first `wordkin {command[0]}`, compiling", f"{own:.1f} s", "", ""
