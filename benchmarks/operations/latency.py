"""ScorePair and health checks during heavy rankings. The 99th percentile must be under 50 ms."""

import time
from collections.abc import Callable
from tempfile import TemporaryDirectory

import grpc
import numpy as np

from benchmarks.operations.harness import Outcome, faults, languages, load
from benchmarks.server import Replica
from wordkin.client import Client
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.wordkin_pb2_grpc import CognateServiceStub

WORDS, RANKINGS, SECONDS = 32_000, 4, 20


def run() -> Outcome:
    sources, targets = (pb.Words(forms=side) for side in languages(WORDS))
    # Built once, so that the heavy callers do not hold up the quick one in this process.
    request = pb.RankVocabularyRequest(vocabularies=pb.Vocabularies(sources=sources, targets=targets))
    with (
        TemporaryDirectory() as folder,
        Replica(folder) as server,
        grpc.insecure_channel(server.address) as channel,
        Client(server.address) as kin,
    ):
        stub = CognateServiceStub(channel)  # type: ignore[no-untyped-call, unused-ignore]
        health: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(
            "/grpc.health.v1.Health/Check"
        )
        quick: dict[str, Callable[[], object]] = {
            "ScorePair": lambda: kin.score_pair("tooth", "Zahn"),
            "health": lambda: health(b"", timeout=60),
        }
        times: dict[str, list[float]] = {name: [] for name in quick}
        with load(RANKINGS, lambda _: list(stub.RankVocabulary(request))[-1].HasField("info")) as tally:
            end = time.monotonic() + SECONDS
            while time.monotonic() < end:
                for name, call in quick.items():
                    start = time.monotonic()
                    call()
                    times[name].append(1000 * (time.monotonic() - start))
                time.sleep(0.01)
    slow = {name: float(np.percentile(taken, 99)) for name, taken in times.items()}
    figures = (f"{name} {np.median(times[name]):.1f} ms median, {slow[name]:.1f} ms p99" for name in quick)
    return Outcome(
        max(slow.values()) < 50 and not faults(tally),
        f"{'; '.join(figures)}; {len(times['health']):,} calls each, beside {RANKINGS} billion-pair rankings",
    )
