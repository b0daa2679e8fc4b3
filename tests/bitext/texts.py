"""The example documents, with the alignment that they were written to have."""

from tests.support import EXAMPLES

FILES = EXAMPLES / "harbour.en.txt", EXAMPLES / "harbour.es.txt"
ENGLISH, SPANISH = (path.read_text(encoding="utf-8").splitlines() for path in FILES)
BEADS = [
    ([0], [0]),
    ([1], [1]),
    ([2], []),
    ([3], [2]),
    ([4], [3]),
    ([5], [4]),
    ([6], [5, 6]),
    ([7], [7]),
    ([8], [8]),
]
# The same text, line by line.
CORPUS = [
    [" ".join(lines[n] for n in bead[side]) for bead in BEADS if all(bead)]
    for side, lines in enumerate((ENGLISH, SPANISH))
]
