"""Metrics, and a log line for each call. Neither holds anything that a caller wrote."""

import json
import logging
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from socket import AF_INET, AF_INET6
from typing import Any, NamedTuple
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

import prometheus_client as prometheus
from google.rpc import code_pb2
from prometheus_client.exposition import ThreadingWSGIServer

from wordkin.server.status import status_of

log = logging.getLogger("wordkin")
_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60, 600)


def event(name: str, level: int = logging.INFO, **fields: object) -> None:
    if log.isEnabledFor(level):
        line = json.dumps(
            {"time": round(time.time(), 3), "level": logging.getLevelName(level).lower(), "event": name}
            | fields
        )
        log.handle(logging.LogRecord(log.name, level, "", 0, line, None, None))


def as_event(record: logging.LogRecord) -> bool:
    """A filter that turns the engine's plain messages into events, so that every line is JSON."""
    if record.getMessage().startswith("{"):
        return True
    event("message", record.levelno, message=record.getMessage())
    return False


class Gauge(NamedTuple):
    name: str
    meaning: str
    value: Callable[[], float]


class Monitor:
    def __init__(self, is_ready: Callable[[], bool], gauges: Iterable[Gauge]) -> None:
        self._is_ready = is_ready
        self._registry = registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        self._calls = prometheus.Counter(
            "wordkin_calls", "Finished calls.", ["rpc", "code"], registry=registry
        )
        self._seconds = prometheus.Histogram(
            "wordkin_call_seconds", "Their durations.", ["rpc"], registry=registry, buckets=_BUCKETS
        )
        for name, meaning, value in gauges:
            prometheus.Gauge(name, meaning, registry=registry).set_function(value)

    def record(
        self, rpc: str, seconds: float, request_bytes: int, error: Exception | None, gone: bool = False
    ) -> None:
        """A finished call. It is `gone` if it ended before its answer, by its caller's doing or silence."""
        code = "CANCELLED" if gone else "OK"
        fault: BaseException | None = None
        if error:
            code = code_pb2.Code.Name(status_of(error).code)
            fault = error if code == "INTERNAL" else error.__cause__
        self._calls.labels(rpc, code).inc()
        self._seconds.labels(rpc).observe(seconds)
        fields: dict[str, Any] = {
            "rpc": rpc,
            "code": code,
            "seconds": round(seconds, 4),
            "request_bytes": request_bytes,
        }
        if fault:
            # The place and the type, but not the message, which may quote the request.
            frames = traceback.extract_tb(fault.__traceback__)
            fields["error"] = type(fault).__name__
            fields["stack"] = [f"{Path(one.filename).name}:{one.lineno}" for one in frames]
        event("call", logging.ERROR if fault else logging.INFO, **fields)

    def serve(self, host: str, port: int) -> WSGIServer:
        """Answer /ready with the server's state, and any other path with the metrics."""
        metrics = prometheus.make_wsgi_app(self._registry)

        def application(environment: dict[str, Any], start: Any) -> Iterable[bytes]:
            if environment["PATH_INFO"] != "/ready":
                return list(metrics(environment, start))
            start("200 OK" if self._is_ready() else "503 Service Unavailable", [])
            return []

        class Server(ThreadingWSGIServer):
            address_family = AF_INET6 if ":" in host else AF_INET

        class Quiet(WSGIRequestHandler):
            timeout = 10

            def log_message(self, *_: Any) -> None:
                """Paths are the caller's text."""

        server = make_server(host.strip("[]"), port, application, Server, Quiet)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return server
