"""Add Wordkin's cognate evidence to NLTK's Gale-Church aligner: python gale_church.py SOURCE TARGET"""

import sys
from unittest.mock import patch

from nltk.translate import gale_church

from wordkin.client import Client, files

SHAPES = [shape for shape in gale_church.LanguageIndependent.PRIORS if all(shape)]
REACH = 50  # lines from the diagonal; beads further out keep the cost of their lengths alone


def align(kin: Client, source: list[str], target: list[str]) -> list[tuple[int, int]]:
    """Pairs of line numbers, as NLTK gives them."""
    # NLTK names a bead by its shape and by the lines that are done at its end.
    beads = {
        (i, j, (m, n)): (range(i - m, i), range(j - n, j))
        for i in range(1, len(source) + 1)
        for j in range(1, len(target) + 1)
        if abs(j - i * len(target) / len(source)) <= REACH
        for m, n in SHAPES
        if m <= i and n <= j
    }
    found = kin.align_sentences(source, target, beads=beads.values())
    evidence = dict(zip(beads, found.evidence.tolist(), strict=True))
    by_length = gale_church.align_log_prob

    def cost(i, j, source_lengths, target_lengths, shape, parameters):
        lengths = by_length(i, j, source_lengths, target_lengths, shape, parameters)
        return lengths - evidence.get((i, j, shape), 0)

    # NLTK has no argument for a cost function, so its own is replaced for this call.
    with patch.object(gale_church, "align_log_prob", cost):
        return gale_church.align_blocks(list(map(len, source)), list(map(len, target)))


if __name__ == "__main__":
    source_lines, target_lines = (list(files.read_lines(path)) for path in sys.argv[1:3])
    with Client.local() as client:
        for pair in align(client, source_lines, target_lines):
            print(*pair, sep="\t")
