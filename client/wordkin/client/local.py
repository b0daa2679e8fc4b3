"""The service in this process: the same messages and errors, with no socket."""

import time
from collections.abc import Iterator
from concurrent.futures import Executor
from typing import Any

from wordkin.server.embedded import Embedded


class Local:
    def __init__(self, models: str | None, threads: int | None, executor: Executor | None) -> None:
        self._arguments = models, threads
        self._service = Embedded(models, threads, executor)

    def __reduce__(self) -> tuple[Any, ...]:
        return Local, (*self._arguments, None)

    def exchange(self, rpc: str, request: Any, timeout: float) -> Iterator[Any]:
        try:
            yield from self._service.exchange(rpc, request, time.monotonic() + timeout)
        except Embedded.Error as error:
            from wordkin.client.status import error_of
            from wordkin.server.status import status_of

            raise error_of(status_of(error)) from error.__cause__

    def close(self) -> None:
        pass
