"""Who may call, and how many at once."""

import hmac
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import grpc
from grpc_status import rpc_status

from wordkin.core.errors import Unavailable
from wordkin.core.work import Work
from wordkin.server.monitoring import Monitor
from wordkin.server.status import Unauthenticated, status_of

_HEALTH = "/grpc.health.v1.Health/"


class BearerToken(grpc.ServerInterceptor):
    """Refuses a call without the token before its request is read. Probes need none."""

    def __init__(self, token: bytes, monitor: Monitor) -> None:
        self._token, self._monitor = token, monitor

    def intercept_service(self, continuation: Callable[[Any], Any], handler_call_details: Any) -> Any:
        scheme, _, given = (
            dict(handler_call_details.invocation_metadata).get("authorization", "").partition(" ")
        )
        known = scheme.lower() == "bearer" and hmac.compare_digest(given.encode(), self._token)
        if known or handler_call_details.method.startswith(_HEALTH):
            return continuation(handler_call_details)
        return grpc.stream_stream_rpc_method_handler(self._refuse)

    def _refuse(self, _: Any, context: grpc.ServicerContext) -> Any:
        error = Unauthenticated("the server needs its bearer token")
        # The method's name is the caller's text until the caller is known.
        self._monitor.record("unknown", 0, 0, error)
        context.abort_with_status(rpc_status.to_status(status_of(error)))


class Admission:
    """Lets some heavy calls run, and some more wait in line."""

    def __init__(self, running: int, waiting: int) -> None:
        self._running, self.capacity = running, running + waiting
        self._line: deque[object] = deque()
        self._moved = threading.Condition()

    def __len__(self) -> int:
        return len(self._line)

    @contextmanager
    def turn(self, work: Work) -> Iterator[None]:
        with self._moved:
            if len(self._line) >= self.capacity:
                raise Unavailable(
                    f"the server is busy with its limit of {self.capacity} heavy calls; try again"
                )
            self._line.append(ticket := object())
        try:
            with self._moved:
                while self._line.index(ticket) >= self._running:
                    work.check()
                    self._moved.wait(0.1)
            yield
        finally:
            with self._moved:
                self._line.remove(ticket)
                self._moved.notify_all()
