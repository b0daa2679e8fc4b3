"""Time and memory on running text, over a socket: python -m benchmarks.bitext_scale DATA [PART...]

The parts are novel, documents, collections, corpora and filtering; by default all run.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from nltk.translate import gale_church

from benchmarks import gold, synthetic
from benchmarks.report import seconds, table
from benchmarks.server import Replica, serving
from wordkin.client import Client, evaluation


@contextmanager
def warm() -> Iterator[tuple[Client, Replica]]:
    """A fresh server, so that its peak memory is that of one trial, with its kernels loaded."""
    with serving(log_level="warning") as server, Client(server.address) as kin:
        small = synthetic.corpus(500, seed=1)
        kin.align_sentences(small.source, small.target)
        kin.extract_lexicon(small.source, small.target)
        yield kin, server


def novel(data: Path) -> None:
    source, target, _ = gold.documents(data / "sentences/test/candide-en-el")[0]
    with warm() as (kin, _):
        own = seconds(lambda: kin.align_sentences(source, target), 5)
    peer = seconds(lambda: gale_church.align_blocks(list(map(len, source)), list(map(len, target))), 1)
    header = ["NLTK's Gale-Church, seconds", "Wordkin, seconds", "Times faster"]
    table("Aligning candide-en-el", header, [(peer, own, round(peer / own))])


def documents(sizes: tuple[int, ...] = (10_000, 100_000)) -> None:
    rows, times = [], []
    for size in sizes:
        text = synthetic.documents(size)
        with warm() as (kin, server):
            start = time.perf_counter()
            alignment = kin.align_sentences(text.source, text.target)
            times.append(time.perf_counter() - start)
            right = evaluation.strict_f1([(alignment.beads, text.beads)])
            rows.append((f"{size:,}", *_growth(times), server.peak_megabytes(), right))
    table("Aligning made-up text", ["Lines a side", "Seconds", "Ratio", "Replica, MB", "Strict F1"], rows)


def corpora(sizes: tuple[int, ...] = (100_000, 1_000_000)) -> None:
    rows, times = [], []
    for size in sizes:
        text = synthetic.corpus(size)
        with warm() as (kin, server):
            start = time.perf_counter()
            lexicon = kin.extract_lexicon(text.source, text.target)
            times.append(time.perf_counter() - start)
            right = sum(entry[:2] in text.cognates for entry in lexicon)
            shares = right / len(lexicon), right / len(text.cognates)
            rows.append((f"{size:,}", *_growth(times), server.peak_megabytes(), f"{len(lexicon):,}", *shares))
    header = ["Pairs of lines", "Seconds", "Ratio", "Replica, MB", "Pairs found", "Precision", "Recall"]
    table("Lexicons of made-up text", header, rows)


def collections(sizes: tuple[int, ...] = (1_000, 10_000)) -> None:
    rows, times = [], []
    for size in sizes:
        sources, targets, partners = synthetic.collections(size)
        with warm() as (kin, server):
            start = time.perf_counter()
            found = {(pair.source, pair.target) for pair in kin.align_documents(sources, targets)}
            times.append(time.perf_counter() - start)
            right = 2 * len(found & partners) / (len(found) + len(partners))
            rows.append((f"{size:,}", *_growth(times), server.peak_megabytes(), right))
    table(
        "Pairing and aligning made-up documents",
        ["Documents a side", "Seconds", "Ratio", "Replica, MB", "F1 of pairs"],
        rows,
    )


def filtering(size: int = 1_000_000) -> None:
    text, rows = synthetic.corpus(size)[:2], []
    with warm() as (kin, server):
        peer = seconds(lambda: kin.extract_lexicon(*text), 1)
    with warm() as (kin, server):
        for name, options in (
            ("Learning", {"save_as": "made-up"}),
            ("With that model", {"model": "made-up"}),
        ):
            own = seconds(partial(kin.score_sentences, *text, **options), 1)
            rows.append((name, f"{own:.1f}", f"{own / peer:.2f}", server.peak_megabytes()))
    table(
        f"Filtering {size:,} made-up pairs", ["", "Seconds", "Against extract_lexicon", "Replica, MB"], rows
    )


def _growth(times: list[float]) -> tuple[str, str]:
    return f"{times[-1]:.1f}", f"{times[-1] / times[0]:.1f}"


def main(data: Path, *names: str) -> None:
    parts = {
        "novel": lambda: novel(data),
        "documents": documents,
        "collections": collections,
        "corpora": corpora,
        "filtering": filtering,
    }
    for name in names or parts:
        parts[name]()


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
