"""Cancel rankings of a billion pairs at various moments. The processors must be idle within 0.5 s."""

import time
from tempfile import TemporaryDirectory

import grpc

from benchmarks.operations.harness import Outcome, languages
from benchmarks.server import Replica
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.wordkin_pb2_grpc import CognateServiceStub

WORDS = 32_000
METHODS = pb.METHOD_ADAPTIVE, pb.METHOD_KONDRAK, pb.METHOD_EDIT, pb.METHOD_DICE
MOMENTS = 0.1, 0.3, 0.6, 1, 2, 4  # seconds into the call
QUIET = 0.3  # seconds without work that count as idle


def _seconds_to_idle(server: Replica) -> float:
    start = busy = time.monotonic()
    used = server.processor_seconds()
    while (now := time.monotonic()) < min(busy + QUIET, start + 60):
        # An idle server still uses a tick of the clock now and then.
        if server.processor_seconds() > used + 0.015:
            busy, used = now, server.processor_seconds()
        time.sleep(0.005)
    return busy - start


def run() -> Outcome:
    sources, targets = (pb.Words(forms=side) for side in languages(WORDS))
    words, delays = pb.Vocabularies(sources=sources, targets=targets), []
    with (
        TemporaryDirectory() as folder,
        Replica(folder) as server,
        grpc.insecure_channel(server.address) as line,
    ):
        stub = CognateServiceStub(line)  # type: ignore[no-untyped-call, unused-ignore]
        for method in METHODS:
            request = pb.RankVocabularyRequest(vocabularies=words, options=pb.Options(method=method))
            for moment in MOMENTS:
                before, call = len(server.calls()), stub.RankVocabulary(request)
                time.sleep(moment)
                ended = len(server.calls()) > before
                call.cancel()
                if ended:
                    break
                delays.append((_seconds_to_idle(server), pb.Method.Name(method), moment))
    worst, name, moment = max(delays)
    return Outcome(
        worst < 0.5,
        f"{len(delays)} cancellations; idle after {sorted(delays)[len(delays) // 2][0]:.2f} s at the median, "
        f"{worst:.2f} s at worst ({name}, {moment} s into the call)",
    )
