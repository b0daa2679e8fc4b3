"""Costly calls, beside a caller who keeps asking for ScorePair and the server's health.

Each known case runs to its end and is also cancelled at several moments; then come generated requests.
"""

import multiprocessing
import resource
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import grpc

from benchmarks.operations import cases, costs
from benchmarks.operations.costs import SERVICE, Costly
from benchmarks.operations.harness import Outcome, languages, wait_for
from benchmarks.server import Replica
from wordkin.client import Client
from wordkin.v1 import wordkin_pb2 as pb

BUDGET_MIB = 953  # 1 GB
MEMORY_CAP = 4 << 30  # of address space, which counts the stacks of threads and what is never touched
MOST_WAIT, MOST_MEGABYTES, MOST_CANCELLATION = 0.25, 1200, 0.5
CASE_SECONDS, MOMENTS = 30, (0.1, 0.3, 1, 2, 4)
GENERATED_MOMENTS = 0.3, 0.6, 1, 1.5, 2, 3, 5, 8
IDLE_SECONDS = 8
DOCUMENTED = {"OK", "CANCELLED", "INVALID_ARGUMENT", "RESOURCE_EXHAUSTED", "UNAVAILABLE", "DATA_LOSS"}


class Harm(NamedTuple):
    wait: float = 0  # the longest of the quick caller, in seconds
    megabytes: float = 0
    cancellation: float = 0  # seconds until the server had let go of the calls

    def is_bearable(self) -> bool:
        return (
            self.wait <= MOST_WAIT
            and self.megabytes < MOST_MEGABYTES
            and self.cancellation < MOST_CANCELLATION
        )

    def __str__(self) -> str:
        return (
            f"wait {1000 * self.wait:.0f} ms, {self.megabytes:.0f} MB, cancellation {self.cancellation:.2f} s"
        )


def _worst(harms: Sequence[Harm]) -> Harm:
    return Harm(*map(max, zip(*harms, strict=True)))


def _keep_asking(address: str, longest: Any) -> None:
    """In a process of its own, which the making of requests cannot hold up. An error ends it."""
    with Client(address) as kin, grpc.insecure_channel(address) as channel:
        health: Any = channel.unary_unary("/grpc.health.v1.Health/Check")
        while True:
            for ask in (lambda: kin.score_pair("tooth", "Zahn"), lambda: health(b"", timeout=60)):
                start = time.monotonic()
                ask()
                with longest.get_lock():
                    longest.value = max(longest.value, time.monotonic() - start)
            time.sleep(0.01)


class _Stage:
    """A server, its quick caller, and the tally of how the other calls have ended."""

    def __init__(self, server: Replica, channel: grpc.Channel, longest: Any) -> None:
        self._server, self._channel, self._longest = server, channel, longest
        self.codes = Counter[str]()

    def _start(self, rpc: str, contents: Iterator[bytes]) -> Any:
        return self._channel.stream_stream(f"/{SERVICE.full_name}/{rpc}")(contents)

    def _begin_measuring(self) -> None:
        self._longest.value = 0
        self._server.forget_peak()

    def _harm(self, cancellation: float = 0) -> Harm:
        time.sleep(0.03)  # for the quick caller to tell of its last wait
        return Harm(self._longest.value, self._server.megabytes("VmHWM"), cancellation)

    def _wait_until_quiet(self) -> None:
        wait_for(lambda: not self._server.metric("wordkin_open_calls"))

    def send(self, requests: Sequence[Costly], seconds: float) -> Harm:
        """Send some requests at once, and cancel what is left of them after a time."""
        self._begin_measuring()
        calls = [self._start(rpc, iter(contents)) for rpc, contents in requests]
        with ThreadPoolExecutor(len(calls)) as pool:
            _, running = wait([pool.submit(sum, map(len, call)) for call in calls], seconds)
            cancelled = time.monotonic()
            for call in calls:
                call.cancel()
            self._wait_until_quiet()
            delay = time.monotonic() - cancelled if running else 0
        self.codes.update(call.code().name for call in calls)
        return self._harm(delay)

    def stall(self) -> Harm:
        """Leave uploads unfinished and replies unread. A heavy call must get by, and they must all end."""
        self._begin_measuring()
        over, (ranking,) = threading.Event(), cases.unread_ranking().contents
        part = pb.ExtractLexiconRequest(source_lines=["a"], target_lines=["a"]).SerializeToString()
        silence: Any = iter(over.wait, True)
        calls = [self._start("ExtractLexicon", chain([part], silence)) for _ in range(2)]
        deaf = grpc.insecure_channel(self._server.address, [cases.NO_READING_AHEAD])
        calls += [
            deaf.stream_stream(f"/{SERVICE.full_name}/RankVocabulary")(iter([ranking])) for _ in range(2)
        ]
        time.sleep(1)
        try:
            with Client(self._server.address, timeout=IDLE_SECONDS - 2) as kin:
                kin.rank_word_list(*languages(100))
            self._wait_until_quiet()
        finally:
            over.set()
            for call in calls:
                call.cancel()
            deaf.close()
        return self._harm()


def _save_models(folder: str) -> None:
    kin, words = Client.local(folder), languages(300)
    kin.induce_correspondences(*words, save_as="adaptive")
    kin.induce_correspondences(*words, save_as="guy", method="guy")
    for name, rules in (("lost-sounds", costs.lost_sounds()), ("long-rules", costs.long_rules(100_000))):
        kin.import_model([(rule.source, rule.target) for rule in rules], save_as=name, notation="symbols")
    for name, size in costs.VOCABULARIES.items():
        kin.save_vocabulary(name, languages(size)[1], [f"stone {at % 5000}" for at in range(size)])
    Path(folder, "many-letters.json").write_bytes(costs.many_letters(20_000))


@contextmanager
def _stage(folder: str, **settings: object) -> Iterator[_Stage]:
    processes = multiprocessing.get_context("spawn")
    longest = processes.Value("d")
    with (
        Replica(folder, metrics_port=0, log_level="error", **settings) as server,
        grpc.insecure_channel(server.address, [("grpc.max_receive_message_length", -1)]) as channel,
    ):
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        (asker := processes.Process(target=_keep_asking, args=(server.address, longest))).start()
        try:
            wait_for(lambda: longest.value)
            yield (stage := _Stage(server, channel, longest))
            if not asker.is_alive():
                stage.codes["a failed quick call"] += 1
        finally:
            asker.kill()
            sys.stderr.writelines(line for line in server.log if '"event": "ready"' not in line)


def _run_case(stage: _Stage, name: str, label: str = "") -> Harm:
    make, callers = cases.CASES[name]
    requests, before, start = [make()] * callers, stage.codes.copy(), time.monotonic()
    harms = [stage.send(requests, CASE_SECONDS)]
    seconds, endings = time.monotonic() - start, ", ".join(stage.codes - before)
    harms += [stage.send(requests, moment) for moment in MOMENTS if moment < seconds]
    print(f"{name}{label}: {endings} in {seconds:.1f} s; {_worst(harms)}", file=sys.stderr)
    return _worst(harms)


def _search(stage: _Stage, seconds: float, seed: int) -> Iterator[Harm]:
    """Each request is sent by up to three callers at once. One that misses a target is printed."""
    search, end = costs.Search(seed), time.monotonic() + seconds
    while time.monotonic() < end:
        requests = [costs.request(traits := search.next())] * traits.pick("callers", 1, 1, 2, 3)
        harm = stage.send(requests, traits.pick("cancelled after", *GENERATED_MOMENTS))
        search.tell(traits, **harm._asdict())
        if not harm.is_bearable():
            print(f"{harm}: {traits.chosen}", file=sys.stderr)
        yield harm


def run(seconds: float, seed: int, with_cases: bool = True) -> Outcome:
    harms, codes = [Harm()], Counter[str]()
    with TemporaryDirectory() as folder:
        _save_models(folder)
        if with_cases:
            with _stage(folder) as stage:
                harms += [
                    _run_case(stage, name, ", with default settings") for name in cases.WITH_DEFAULTS_TOO
                ]
            codes += stage.codes
        with _stage(folder, memory_mib=BUDGET_MIB, idle_seconds=IDLE_SECONDS) as stage:
            if with_cases:
                harms += [*(_run_case(stage, name) for name in cases.CASES), stage.stall()]
                print(f"stalled calls: {harms[-1]}", file=sys.stderr)
            generated = list(_search(stage, seconds, seed))
        codes += stage.codes
    worst = _worst(harms + generated)
    tally = ", ".join(f"{number:,} {code}" for code, number in codes.most_common())
    return Outcome(
        worst.is_bearable() and codes.keys() <= DOCUMENTED,
        f"at worst {worst}; {len(generated):,} requests generated in {seconds:.0f} s; {tally}",
    )
