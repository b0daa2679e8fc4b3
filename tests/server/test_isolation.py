"""One caller cannot hurt another: slots, memory, silent clients, and requests that are taken in pieces."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain
from random import Random

import grpc
import pytest
from google.protobuf.message_factory import GetMessageClass
from grpc_health.v1 import health_pb2, health_pb2_grpc

from benchmarks.operations import cases, costs, generation
from benchmarks.operations.harness import languages, wait_for
from benchmarks.server import Replica
from tests.conftest import serving
from tests.support import ENGLISH, GERMAN
from wordkin.client import Client, LimitExceeded, StoreUnusable
from wordkin.core.errors import InvalidInput
from wordkin.core.methods.settings import Settings
from wordkin.core.ranking.inputs import GlossedWords
from wordkin.core.ranking.saving import save
from wordkin.core.store.folder import VOCABULARIES, Store
from wordkin.core.store.shelf import Shelf
from wordkin.core.words.text import Text
from wordkin.core.work import Work
from wordkin.server import admission, memory, parsing, watchdog
from wordkin.server.config import Config
from wordkin.server.service import SERVICE, Service
from wordkin.server.serving import Server
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.wordkin_pb2_grpc import CognateServiceStub

MIB = 1 << 20
PART = pb.ExtractLexiconRequest(source_lines=["a"], target_lines=["a"]).SerializeToString()
OURS = f"/{SERVICE.full_name}"
SILENT_CLIENTS = {
    "an upload that stalls": (f"{OURS}/ExtractLexicon", [PART]),
    "a reply that is not read": (f"{OURS}/RankVocabulary", cases.unread_ranking().contents),
    "a heavy call with no request": (f"{OURS}/RankWordList", []),
    "a light call with no request": (f"{OURS}/ScorePair", []),
    "a health check with no request": ("/grpc.health.v1.Health/Check", []),
    "an open reflection": ("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", []),
}


@contextmanager
def silent_calls(address, method, contents, count):
    over = threading.Event()
    with grpc.insecure_channel(address, [cases.NO_READING_AHEAD]) as channel:
        try:
            yield [
                channel.stream_stream(method)(chain(contents, iter(over.wait, True))) for _ in range(count)
            ]
        finally:
            over.set()


@pytest.fixture(scope="module")
def small_server(tmp_path_factory):
    with Replica(
        tmp_path_factory.mktemp("models"), memory_mib=600, metrics_port=0, max_calls=1, max_queue=2
    ) as server:
        yield server


@pytest.mark.parametrize("client", SILENT_CLIENTS)
def test_a_call_that_waits_for_its_client_holds_no_slot(small_server, client):
    count = 1 if "reply" in client else 20
    with (
        silent_calls(small_server.address, *SILENT_CLIENTS[client], count) as calls,
        Client(small_server.address, timeout=30) as kin,
    ):
        wait_for(
            lambda: small_server.metric("wordkin_open_calls") + sum(call.done() for call in calls) == count
        )
        assert len(kin.rank_word_list(ENGLISH, GERMAN)) == len(ENGLISH)
        assert kin.score_pair("a", "a", method="edit").score == 1
        assert small_server.metric("wordkin_open_calls") >= 1
    wait_for(lambda: not small_server.metric("wordkin_open_calls"))
    assert small_server.metric("wordkin_reserved_bytes") == 0


@pytest.mark.parametrize("client", SILENT_CLIENTS)
def test_an_idle_call_ends(models, caplog, client):
    caplog.set_level(logging.INFO, "wordkin")
    with (
        serving(models, idle_seconds=0.2) as address,
        silent_calls(address, *SILENT_CLIENTS[client], 1) as (call,),
    ):
        wait_for(lambda: call.done() or "CANCELLED" in caplog.text)
        with pytest.raises(grpc.RpcError):
            list(call)
        assert call.code() == grpc.StatusCode.CANCELLED


def test_of_too_many_silent_calls_the_oldest_end(address, monkeypatch):
    monkeypatch.setattr(watchdog, "SILENT_CALLS", 2)
    with silent_calls(address, f"{OURS}/ScorePair", [], 5) as calls:
        wait_for(lambda: sum(call.done() for call in calls) >= 3)
        assert sum(call.done() for call in calls) == 3


def test_one_call_too_many_is_unavailable(models, monkeypatch):
    monkeypatch.setattr(admission, "OPEN_CALLS", 1)
    with (
        serving(models, max_calls=1, max_queue=0) as address,
        silent_calls(address, f"{OURS}/ScorePair", [], 3) as calls,
    ):
        wait_for(lambda: any(call.done() for call in calls))
        assert [call.code() for call in calls if call.done()] == [grpc.StatusCode.UNAVAILABLE]


def test_a_watch_sees_the_server_stop_and_does_not_hold_it_up(models):
    (server := Server(Config(port=0, grace_seconds=3600))).start()
    with grpc.insecure_channel(server.address) as channel, ThreadPoolExecutor(1) as pool:
        watch = health_pb2_grpc.HealthStub(channel).Watch(health_pb2.HealthCheckRequest(), timeout=60)
        assert next(watch).status == health_pb2.HealthCheckResponse.SERVING
        pool.submit(server.stop)
        assert [reply.status for reply in watch] == [health_pb2.HealthCheckResponse.NOT_SERVING]


TOO_LARGE = {
    "the results": lambda kin: kin.rank_vocabulary(*languages(5000), top=20_000_000, method="edit"),
    "the explanations": lambda kin: kin.rank_word_list(
        ["ab" * 100] * 5000, ["a"] * 5000, explain=True, method="edit"
    ),
    "the beads": lambda kin: kin.align_sentences(["a"] * 4000, ["a"] * 4000, band=4000),
    "the request": lambda kin: kin.rank_word_list(*[["a"] * 2_000_000] * 2),
}


@pytest.mark.parametrize("purpose", TOO_LARGE)
def test_a_call_that_can_never_fit_is_refused(small_server, purpose):
    with (
        Client(small_server.address) as kin,
        pytest.raises(LimitExceeded, match=f"for {purpose}.*--memory-mib"),
    ):
        TOO_LARGE[purpose](kin)
    assert small_server.peak_megabytes() < 720


@contextmanager
def reserving(models, monkeypatch, room, **settings):
    """A server with this room, whose RankWordList reserves `top` MiB, and then twice that at a signal."""
    holding, go_on = [], threading.Event()

    def rank(self, request, work):
        work.reserve("a test", request.selection.top * MIB)
        holding.append(request.selection.top)
        go_on.wait(60)
        work.reserve("a test", 2 * request.selection.top * MIB)
        return pb.RankWordListResponse()

    monkeypatch.setattr(Service, "RankWordList", rank)
    monkeypatch.setattr(memory, "resident", lambda: 1000 * MIB)
    with (
        serving(models, memory_mib=1000 + room, model_memory_mib=1, **settings) as address,
        grpc.insecure_channel(address) as channel,
    ):
        call = CognateServiceStub(channel).RankWordList
        yield (
            lambda mib: call.future(pb.RankWordListRequest(selection={"top": mib}), timeout=60),
            holding,
            go_on,
        )


def test_a_call_waits_for_memory_with_no_slot(models, monkeypatch):
    with reserving(models, monkeypatch, room=1000, max_calls=3) as (ask, holding, go_on):
        calls = []
        for count in (1, 2):
            calls.append(ask(400))
            wait_for(lambda count=count: len(holding) == count)
        calls += [ask(300), ask(10)]
        wait_for(lambda: len(holding) == 3)
        assert holding == [400, 400, 10]
        calls[1].cancel()
        go_on.set()
        assert [calls[0].code(), calls[3].code()] == [grpc.StatusCode.OK] * 2
        wait_for(lambda: 300 in holding)


def test_of_two_calls_that_need_each_others_memory_the_younger_gives_way(models, monkeypatch):
    with reserving(models, monkeypatch, room=1000) as (ask, holding, go_on):
        older = ask(400)
        wait_for(lambda: holding)
        younger = ask(400)
        wait_for(lambda: len(holding) == 2)
        go_on.set()
        assert (older.code(), younger.code()) == (grpc.StatusCode.OK, grpc.StatusCode.UNAVAILABLE)


def test_a_call_that_takes_more_than_it_reserved_is_ended(models, monkeypatch):
    def rank(self, request, work):
        monkeypatch.setattr(memory, "resident", lambda: 3000 * MIB)
        wait_for(work.check)

    monkeypatch.setattr(Service, "RankWordList", rank)
    monkeypatch.setattr(memory, "resident", lambda: 1000 * MIB)
    with (
        serving(models, memory_mib=2000) as address,
        Client(address) as kin,
        pytest.raises(LimitExceeded, match=r"at least 2,000 MiB .* limit of 1,000 MiB"),
    ):
        kin.rank_word_list(["a"], ["a"])


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ({}, 8000),
        ({"memory.max": "max\n"}, 8000),
        ({"memory.max": "4000\n"}, 4000),
        ({"memory/memory.limit_in_bytes": "2000\n"}, 2000),
        ({"memory/memory.limit_in_bytes": "9223372036854771712\n"}, 8000),
    ],
)
def test_the_budget_follows_the_containers_limit(tmp_path, monkeypatch, files, limit):
    machine = memory.psutil.virtual_memory()._replace(total=8000)
    monkeypatch.setattr(memory.psutil, "virtual_memory", lambda: machine)
    (tmp_path / "memory").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert memory.usual_budget(tmp_path) == limit * 3 // 4


@pytest.mark.parametrize("rpc", list(SERVICE.methods), ids=lambda rpc: rpc.name)
def test_a_request_in_pieces_is_what_protobuf_makes_of_it(monkeypatch, rpc):
    monkeypatch.setattr(parsing, "AT_ONCE_BYTES", 0)
    kind = GetMessageClass(rpc.input_type)
    for seed in range(30):
        monkeypatch.setattr(parsing, "PIECE_BYTES", (chance := Random(seed)).choice([12, 40, 300]))
        content = b""
        for _ in range(2):  # the second is merged into the first
            generation.fill(request := kind(), chance, 12, 0.2)
            content += request.SerializeToString()
        if content and seed % 3 == 0:
            content = content[: chance.randrange(len(content))]
        try:
            expected = kind.FromString(content).SerializeToString(deterministic=True)
        except parsing.DecodeError:
            with pytest.raises(InvalidInput):
                parsing.parse(kind, content, Work())
        else:
            assert parsing.parse(kind, content, Work()).SerializeToString(deterministic=True) == expected


@pytest.mark.parametrize(
    ("case", "message"),
    [("expansion", "limit of 256 segments"), ("empty rows", "over the limit")],
)
def test_a_request_that_would_swell_is_refused(small_server, case, message):
    rpc, contents = cases.CASES[case][0]()
    with grpc.insecure_channel(small_server.address) as channel:
        call = channel.stream_stream(f"{OURS}/{rpc}")(iter(contents))
        with pytest.raises(grpc.RpcError, match=message):
            list(call)
    assert small_server.peak_megabytes() < 720


def test_the_search_keeps_to_the_traits_that_did_most_harm():
    search = costs.Search(seed=0)
    for _ in range(500):
        traits = search.next()
        search.tell(traits, wait=sum(traits.pick(name, *range(10)) for name in "abcdef"))
    assert search.worst["wait"][0] >= 50  # of 54; chance alone reaches that in one of ten such runs


def test_a_crowd_of_silent_streams_does_not_hold_up_a_new_call(address):
    over = threading.Event()
    with grpc.insecure_channel(address) as channel, Client(address, timeout=4) as kin:
        calls = [CognateServiceStub(channel).SaveVocabulary.future(iter(over.wait, True)) for _ in range(100)]
        try:
            channel.unary_unary("/grpc.health.v1.Health/Check")(b"")  # they have all been sent
            assert len(kin.score_pairs(["night"], ["Nacht"])) == 1
        finally:
            over.set()
            for call in calls:
                call.cancel()


def test_a_cached_vocabulary_makes_way_for_a_call(models):
    shelf = Shelf(Store(str(models), VOCABULARIES))
    save(shelf, "many", [GlossedWords(Text(languages(30_000)[0]))], Settings(), Work())
    budget = 2 * admission.FREE_BYTES + shelf.memory // 2
    seat = admission.Seat(admission.Admission(1, 1, budget, 1, [shelf]), True, lambda: None)
    seat.reserve("a test", 2 * admission.FREE_BYTES)
    assert (shelf.memory, shelf.names()) == (0, ["many"])


def test_a_store_that_is_a_file_is_no_outage(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreUnusable, match="not a folder"):
        Client.local(tmp_path / "file").save_vocabulary("words", GERMAN)
