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
from benchmarks.report import Row, seconds
from benchmarks.server import serving
from benchmarks.sets import lexstat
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
    """Against an empty RPC. A call with next to no work, and one with no socket, show where time goes."""
    context, local = multiprocessing.get_context("spawn"), Client.local()
    (process := context.Process(target=_empty_server, args=[ports := context.Queue()], daemon=True)).start()
    model = kin.import_model([("a", "a")])
    with grpc.insecure_channel(f"127.0.0.1:{ports.get()}") as channel:
        empty = channel.unary_unary("/Empty/Call")
        calls: list[Any] = [
            kin.score_pair,
            lambda *_: empty(b""),
            lambda *_: kin.export_model(model),
            local.score_pair,
        ]
        times: list[list[float]] = [[] for _ in calls]
        for first in range(0, len(pairs), 500):  # in turns, so that all see the same machine
            for call, own in zip(calls, times, strict=True):
                own += [seconds(partial(call, *pair), 1) for pair in pairs[first : first + 500]]
    process.terminate()
    whole, peer, idle, engine = (1000 * statistics.median(own) for own in times)
    yield (
        "`score_pair`, median",
        f"{whole:.2f} ms",
        f"empty RPC {peer:.2f} ms",
        f"{whole / peer:.1f}x its time",
        "at most 1.7x",
    )
    yield "of that: SDK, socket, log and metrics", f"{idle:.2f} ms", "", f"{idle / peer:.1f}x its time", ""
    yield "of that: the same call in-process", f"{engine:.2f} ms", "", f"{engine / peer:.1f}x its time", ""


def rows(data: Path) -> Iterator[Row]:
    bulgarian, russian, translations = gold.bulgarian_and_russian(data)
    words = [
        row[side] for row in gold.rows(data / "spelling/test/bg-ru.tsv") for side in ("SOURCE", "TARGET")
    ]
    own, peer = (
        seconds(lambda: encode(words, reader("spelling"), "")),
        seconds(lambda: list(map(anyascii, words))),
    )
    yield (
        "encoding bg-ru",
        f"{own * 1000:.0f} ms",
        f"anyascii {peer * 1000:.0f} ms",
        f"{peer / own:.1f}x",
        "1x",
    )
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
            "40x",
        )
        yield from one_pair(kin, chance.sample(sorted(translations), 5000))
        own = seconds(lambda: kin.rank_word_list(*one[:3]), 20)
        peer = seconds(
            lambda: lexstat(
                [*one.sources, *one.targets], ["x"] * 200 + ["y"] * 200, one.meanings * 2
            ).cluster(method="lexstat", threshold=0.6),
            1,
        )
        yield (
            "`rank_word_list`, 200 pairs",
            f"{own * 1000:.1f} ms",
            f"LexStat {peer * 1000:.0f} ms",
            f"{peer / own:.0f}x",
            "10x",
        )
