"""`wordkin serve` as an operator sees it: variables, probes, metrics, the log and signals."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import fields
from http.client import HTTPConnection
from pathlib import Path

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from benchmarks.operations.harness import wait_for
from benchmarks.server import Replica
from wordkin.cli import main
from wordkin.client import Client, WordkinError
from wordkin.core.work import processor_count
from wordkin.server import serving
from wordkin.server.config import Config

SERVICE = "wordkin.v1.CognateService"


def get(port, path):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", path)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def health(address, service=""):
    with grpc.insecure_channel(address) as channel:
        request = health_pb2.HealthCheckRequest(service=service)
        try:
            reply = health_pb2_grpc.HealthStub(channel).Check(request, timeout=60)
        except grpc.RpcError as error:
            return error.code().name
    return reply.ServingStatus.Name(reply.status)


def test_ready_only_after_the_warm_up(monkeypatch):
    def probes():
        return health(server.address), health(server.address, SERVICE), get(server.metrics_port, "/ready")[0]

    server, early = serving.Server(Config(port=0, metrics_port=0)), []
    monkeypatch.setattr(serving, "warm_up", lambda: early.extend(probes()))
    server.start()
    try:
        assert (early, probes()) == (["NOT_SERVING", "NOT_SERVING", 503], ("SERVING", "SERVING", 200))
    finally:
        server.stop()


def test_reflection(address):
    with grpc.insecure_channel(address) as channel:
        database = ProtoReflectionDescriptorDatabase(channel)
        assert {SERVICE, "grpc.health.v1.Health"} <= set(database.get_services())
        assert database.FindFileContainingSymbol(SERVICE).service[0].method[0].name == "ScorePair"


def test_each_call_is_logged_and_counted_without_the_callers_text(models):
    with Replica(models, token="secret-token", metrics_port=0) as server:
        with Client(server.address, token="secret-token") as kin:
            kin.score_pair("secret", "secret")
            kin.rank_vocabulary(["secret"], ["secret"], ["secret"], ["secret"])
            for name in ("secret", "../secret"):
                with suppress(WordkinError):
                    kin.get_model(name)
        with Client(server.address, token="secret-guess") as kin, suppress(WordkinError):
            kin.list_models()
        with grpc.insecure_channel(server.address) as channel, suppress(grpc.RpcError):
            method = channel.unary_unary(f"/{SERVICE}/ScorePair")
            method(b"secret", metadata=[("authorization", "Bearer secret-token")])
        wait_for(lambda: len(server.calls()) == 6)
        metrics = get(server.metrics_port, "/metrics?secret")[1]
    assert sorted((record["rpc"], record["code"]) for record in server.calls()) == [
        ("GetModel", "INVALID_ARGUMENT"),
        ("GetModel", "NOT_FOUND"),
        ("RankVocabulary", "OK"),
        ("ScorePair", "INVALID_ARGUMENT"),
        ("ScorePair", "OK"),
        ("unknown", "UNAUTHENTICATED"),
    ]
    assert {json.loads(line)["event"] for line in server.log} <= {"message", "ready", "call"}
    assert "secret" not in "".join(server.log) + metrics
    assert 'wordkin_calls_total{code="NOT_FOUND",rpc="GetModel"} 1.0' in metrics
    assert 'wordkin_call_seconds_count{rpc="ScorePair"} 2.0' in metrics
    assert "wordkin_heavy_calls 0.0" in metrics


def test_sigterm_lets_a_running_call_finish(models):
    resume = threading.Event()

    def lines():
        yield "the water is cold"
        resume.wait(60)

    with (
        Replica(models, metrics_port=0) as server,
        Client(server.address) as kin,
        ThreadPoolExecutor(1) as pool,
    ):
        running = pool.submit(kin.extract_lexicon, lines(), ["das Wasser ist kalt"])
        wait_for(lambda: server.metric("wordkin_open_calls"))
        server.process.terminate()
        wait_for(lambda: health(server.address) == "UNAVAILABLE")
        assert get(server.metrics_port, "/ready")[0] == 503
        resume.set()
        assert running.result().signature
        assert server.process.wait(60) == 0


@pytest.mark.parametrize("name", [field.name for field in fields(Config)])
def test_a_setting_is_a_flag_and_a_variable(name, monkeypatch):
    configs, kind = [], str(Config.__annotations__[name])
    text, value = (
        ("true", True) if "bool" in kind else ("error", "error") if "Literal" in kind else ("7", Path("7"))
    )
    monkeypatch.setattr(serving, "run", configs.append)
    monkeypatch.setenv("WORDKIN_SERVER", "not a setting of the server")
    assert main(["serve", f"--{name.replace('_', '-')}={text}"]) == 0
    monkeypatch.setenv(f"WORDKIN_{name.upper()}", text)
    assert main(["serve"]) == 0
    assert getattr(configs[0], name) == getattr(configs[1], name) in (value, "7", 7)


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({}, 8),
        ({"cpu.max": "max 100000\n"}, 8),
        ({"cpu.max": "250000 100000\n"}, 3),
        ({"cpu.max": "10000 100000\n"}, 1),
        ({"cpu.max": "6400000 100000\n"}, 8),
        ({"cpu/cpu.cfs_quota_us": "200000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 2),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 8),
    ],
)
def test_threads_follow_the_containers_limit(tmp_path, monkeypatch, files, count):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert processor_count(tmp_path) == count
