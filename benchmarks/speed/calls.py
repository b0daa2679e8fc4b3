"""Pairs and word lists over a socket, against LingPy and an empty RPC; and encoding against anyascii."""

import multiprocessing
import random
import statistics
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import grpc
from anyascii import anyascii
from lingpy import Pairwise

from benchmarks import gold
from benchmarks.peers import PERMUTATIONS, lexstat
from benchmarks.report import Row, against, seconds
from benchmarks.server import serving
from wordkin.client import Client
from wordkin.core.words.encoding import encode
from wordkin.core.words.notations import reader


def _empty_server(ports: Any) -> None:
    handlers = {"Call": grpc.unary_unary_rpc_method_handler(lambda request, context: b"")}
    server = grpc.server(ThreadPoolExecutor(4), [grpc.method_handlers_generic_handler("Empty", handlers)])
    ports.put(server.add_insecure_port("127.0.0.1:0"))
    server.start()
    server.wait_for_termination()


def one_pair(kin: Client, pairs: list[tuple[str, str]]) -> Iterator[Row]:
    """Against an empty RPC. A call with no socket shows where time goes."""
    context, local = multiprocessing.get_context("spawn"), Client.local()
    (process := context.Process(target=_empty_server, args=[ports := context.Queue()], daemon=True)).start()
    model = kin.induce_correspondences(*zip(*pairs[::2], strict=True))
    with grpc.insecure_channel(f"127.0.0.1:{ports.get()}") as channel:
        empty = channel.unary_unary("/Empty/Call")
        calls: dict[str, Any] = {
            "an empty RPC": lambda *_: empty(b""),
            "`score_pair`, median": kin.score_pair,
            "`score_pair` with a model": partial(kin.score_pair, model=model),
            "`score_pair` in-process": local.score_pair,
        }
        times: dict[str, list[float]] = {name: [] for name in calls}
        for first in range(0, len(pairs), 500):  # in turns, so that all see the same machine
            for name, call in calls.items():
                times[name] += [seconds(partial(call, *pair), 1) for pair in pairs[first : first + 500]]
    process.terminate()
    medians = {name: 1000 * statistics.median(own) for name, own in times.items()}
    peer = medians.pop("an empty RPC")
    for name, own in medians.items():
        yield name, f"{own:.2f} ms", f"empty RPC {peer:.2f} ms", f"{own / peer:.1f}x its time"


def rows(data: Path) -> Iterator[Row]:
    bulgarian, russian, translations = gold.bulgarian_and_russian(data)
    words = [
        row[side] for row in gold.rows(data / "spelling/test/bg-ru.tsv") for side in ("SOURCE", "TARGET")
    ]
    own, peer = (
        seconds(lambda: encode(words, reader("spelling"), "")),
        seconds(lambda: list(map(anyascii, words))),
    )
    yield against("encoding bg-ru", own, "anyascii", peer)
    chance = random.Random(0)
    sources, targets = (chance.choices(side[:30_000], k=1_000_000) for side in (bulgarian, russian))
    # LingPy knows no Cyrillic, so it gets the words romanised, outside its time.
    sample = [
        ["".join(filter(str.isalpha, anyascii(word))) or "a" for word in pair]
        for pair in zip(sources[:5000], targets, strict=False)
    ]
    one = gold.word_list(data / "wordlists/test/kessler.tsv", "English", "German")
    with serving() as server, Client(server.address) as kin:
        own = seconds(lambda: kin.score_pairs(sources, targets))
        peer = (
            seconds(lambda: [Pairwise(*pair).align(distance=True) for pair in sample])
            / len(sample)
            * len(sources)
        )
        yield (
            "`score_pairs`, a million",
            f"{own:.2f} µs a pair",
            f"LingPy {peer:.1f} µs",
            f"{peer / own:.0f}x",
        )
        yield from one_pair(kin, chance.sample(sorted(translations), 5000))
        own = seconds(lambda: kin.rank_word_list(*one[:3]))
        peer = seconds(
            lambda: lexstat(
                [*one.sources, *one.targets], ["x"] * 200 + ["y"] * 200, one.meanings * 2
            ).cluster(method="lexstat", threshold=0.6)
        )
        yield against("`rank_word_list`, 200 pairs", own, f"LexStat, {PERMUTATIONS:,} permutations,", peer)
