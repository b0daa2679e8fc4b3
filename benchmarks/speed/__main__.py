import os
import sys
from collections.abc import Iterator
from pathlib import Path

# The kernels as an x86 processor without AVX-512 gets them. Set before the engine loads.
os.environ.setdefault("NUMBA_CPU_NAME", "haswell")
os.environ.setdefault("NUMBA_CPU_FEATURES", "+avx2,+fma,+bmi,+bmi2")
os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", "X86_V4 AVX512_ICL AVX512_SPR")

from benchmarks import gold
from benchmarks.report import Row, table
from benchmarks.speed import calls, commands, lookups, matrix, vocabularies

PARTS = {
    "lookups": lookups.rows,
    "sizes": vocabularies.sizes,
    "vocabularies": vocabularies.rows,
    "large": vocabularies.large,
    "calls": calls.rows,
    "commands": commands.rows,
}


def unless_missing(rows: Iterator[Row]) -> Iterator[Row]:
    with gold.skipping_missing():
        yield from rows


data, parts = Path(sys.argv[1]), sys.argv[2:] or [*PARTS, "matrix"]
rows = (row for name, measure in PARTS.items() if name in parts for row in unless_missing(measure(data)))
table("Against the peers", ["Measure", "Wordkin", "Peer", "Result"], rows)
if "matrix" in parts:
    table(
        "Every call through every door, in seconds",
        ["Call", "Input", "In-process", "Socket", "Command"],
        unless_missing(matrix.rows(data)),
    )
