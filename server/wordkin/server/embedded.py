"""The service for a caller in the same process."""

from collections.abc import Iterator
from concurrent.futures import Executor
from typing import Any

from wordkin.core import clock
from wordkin.core.errors import EngineError
from wordkin.core.store.folder import VOCABULARIES, Store
from wordkin.core.store.registry import Registry
from wordkin.core.store.shelf import Shelf
from wordkin.core.work import Work, processor_count
from wordkin.server.service import Service

__all__ = ["Embedded", "EngineError", "Work"]


class Embedded:
    def __init__(self, models: str | None, threads: int | None, cluster: Executor | None) -> None:
        self._service = Service(Registry(Store(models)), Shelf(Store(models, VOCABULARIES)))
        self._threads, self._cluster = threads or processor_count(), cluster

    def work(self, timeout: float) -> Work:
        return Work(self._threads, self._cluster, deadline=clock.now() + timeout)

    def exchange(self, rpc: str, request: Any, work: Work) -> Iterator[Any]:
        reply = getattr(self._service, rpc)(request, work)
        return reply if isinstance(reply, Iterator) else iter([reply])
