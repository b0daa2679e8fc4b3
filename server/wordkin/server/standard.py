"""gRPC's standard services, health and reflection, under the same limits as our own."""

import threading
from collections.abc import Iterator
from typing import Any

import grpc
from grpc_health.v1 import health_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2

from wordkin.core.errors import Unavailable
from wordkin.core.work import Work
from wordkin.server.handlers import Handlers
from wordkin.server.status import UnknownService

HEALTH = health_pb2.DESCRIPTOR.services_by_name["Health"]
REFLECTION = reflection_pb2.DESCRIPTOR.services_by_name["ServerReflection"]
WATCHES = 256  # that may be open at once
_WATCH_SECONDS = 0.25  # how often one looks whether its caller is still there
_Reply = health_pb2.HealthCheckResponse


class Health:
    """Unlike gRPC's own, it ends its watches when the server stops, which would otherwise wait for them."""

    def __init__(self, service: str) -> None:
        self._services = "", service
        self._ready = self._stopping = False
        self._changed = threading.Condition()
        self._watches = threading.Semaphore(WATCHES)

    def is_ready(self) -> bool:
        return self._ready and not self._stopping

    def start(self) -> None:
        with self._changed:
            self._ready = True
            self._changed.notify_all()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify_all()

    def _status(self, service: str) -> Any:
        if service not in self._services:
            return _Reply.SERVICE_UNKNOWN
        return _Reply.SERVING if self.is_ready() else _Reply.NOT_SERVING

    def check(self, request: Any, work: Work) -> Any:
        if request.service not in self._services:
            raise UnknownService("there is no such service")
        return _Reply(status=self._status(request.service))

    def watch(self, request: Any, work: Work) -> Iterator[Any]:
        work.claim.finish(0)
        if not self._watches.acquire(blocking=False):
            raise Unavailable(f"the server has its limit of {WATCHES} health watches")
        try:
            told, stopping = None, False
            while not stopping:
                work.check()
                with self._changed:
                    if self._status(request.service) == told and not self._stopping:
                        self._changed.wait(_WATCH_SECONDS)
                    status, stopping = self._status(request.service), self._stopping
                if status != told:
                    yield _Reply(status=status)
                    told = status
        finally:
            self._watches.release()


def standard_services(handlers: Handlers, health: Health, service: str) -> list[grpc.GenericRpcHandler]:
    check, watch = HEALTH.methods_by_name["Check"], HEALTH.methods_by_name["Watch"]
    of_health = {
        check.name: handlers.quick(check, health.check, recorded=False),
        watch.name: handlers.of(watch, health.watch, light=True, recorded=False),
    }
    (info,) = REFLECTION.methods
    mirror = reflection.ReflectionServicer([service, HEALTH.full_name, REFLECTION.full_name])
    # The servicer makes no use of its second argument.
    of_reflection = {info.name: handlers.of(info, mirror.ServerReflectionInfo, light=True, recorded=False)}
    return [
        grpc.method_handlers_generic_handler(HEALTH.full_name, of_health),
        grpc.method_handlers_generic_handler(REFLECTION.full_name, of_reflection),
    ]
