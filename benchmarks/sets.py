"""Cognate sets against LingPy's LexStat-Infomap: python -m benchmarks.sets DATA [--peer]"""

import resource
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks import gold, peers
from benchmarks.accuracy import SETS
from benchmarks.report import table
from wordkin.client import Client, evaluation


def main(data: Path, with_peer: bool) -> None:
    kin, rows = Client.local(), []
    kin.find_cognate_sets(*gold.family(data / "wordlists/train/bai.tsv")[:3])  # loads the kernels
    start, large = time.perf_counter(), gold.family(data / "wordlists/train/abvd.tsv")
    kin.find_cognate_sets(*large[:3])
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"abvd, {len(large[0]):,} words: {time.perf_counter() - start:.0f} s, {memory:.0f} MB")
    for name in SETS:
        words, languages, meanings, sets = gold.family(data / f"wordlists/test/{name}.tsv")
        start = time.process_time()
        found = kin.find_cognate_sets(words, languages, meanings).set_ids.tolist()
        own, theirs = time.process_time() - start, (np.nan, np.nan)
        if with_peer:
            start, peer = time.process_time(), peers.lexstat(words, languages, meanings)
            peer.cluster(method="lexstat", threshold=0.55, cluster_method="infomap", ref="found")
            theirs = (
                evaluation.b_cubed([peer[at + 1, "found"] for at in range(len(sets))], sets)[2],
                time.process_time() - start,
            )
        rows.append((name, theirs[0], evaluation.b_cubed(found, sets)[2], theirs[1], own))
    figures = np.array([row[1:] for row in rows])
    rows.append(("mean F, total time", *figures[:, :2].mean(0), *figures[:, 2:].sum(0)))
    header = ["Set", "LexStat-Infomap", "Wordkin", "Its processor seconds", "Wordkin's"]
    table("B-cubed F", header, [(*row[:3], f"{row[3]:.1f}", f"{row[4]:.1f}") for row in rows])


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--peer" in sys.argv)
