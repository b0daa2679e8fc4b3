import sys
from pathlib import Path

from benchmarks.report import table
from benchmarks.speed import calls, commands, matrix, vocabularies

TARGETS = {
    "vocabularies": vocabularies.rows,
    "avx2": vocabularies.avx2_alone,
    "large": vocabularies.large,
    "calls": calls.rows,
    "commands": commands.rows,
}

data, parts = Path(sys.argv[1]), sys.argv[2:] or [*TARGETS, "matrix"]
rows = (row for name, measure in TARGETS.items() if name in parts for row in measure(data))
table("Against the peers", ["Measure", "Wordkin", "Peer", "Result", "Target"], rows)
if "matrix" in parts:
    table(
        "Every call through every door, in seconds",
        ["Call", "Input", "In-process", "Socket", "Command"],
        matrix.rows(data),
    )
