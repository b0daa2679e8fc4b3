"""The service in this process: the same messages and errors, with no socket."""

import os
from collections.abc import AsyncIterator, Generator
from concurrent.futures import Executor
from typing import Any

from wordkin.client.errors import invalid

try:
    from wordkin.server.embedded import Embedded, EngineError, Work
except ModuleNotFoundError as error:
    if error.name != "wordkin.server":
        raise
    raise ModuleNotFoundError(
        "A local client needs the engine, which wordkin-client lacks. Give the address of a server, or "
        "install the whole product: `pip uninstall wordkin-client`, then `pip install .` in Wordkin's clone.",
        name=error.name,
    ) from None


class Local:
    def __init__(
        self, models: str | os.PathLike[str] | None, threads: int | None, executor: Executor | None
    ) -> None:
        if threads is not None and threads < 1:
            raise invalid("threads", "must be at least 1")
        self._arguments = models, threads
        self._service = Embedded(os.fspath(models) if models else None, threads, executor)

    def __reduce__(self) -> tuple[Any, ...]:
        return Local, (*self._arguments, None)

    def _replies(self, rpc: str, request: Any, work: Work) -> Generator[Any, None, None]:
        try:
            yield from self._service.exchange(rpc, request, work)
        except EngineError as error:
            from wordkin.client.status import error_in
            from wordkin.server.status import status_of

            raise error_in(status_of(error).SerializeToString()) from error.__cause__

    def exchange(
        self, rpc: str, request: Any, timeout: float, repeatable: bool = True
    ) -> Generator[Any, None, None]:
        return self._replies(rpc, request, self._service.work(timeout))

    async def stream(
        self, rpc: str, request: Any, timeout: float, repeatable: bool = True
    ) -> AsyncIterator[Any]:
        from asyncio import to_thread

        replies = self._replies(rpc, request, work := self._service.work(timeout))
        try:
            while (reply := await to_thread(lambda: next(replies, None))) is not None:
                yield reply
        finally:
            work.cancel()

    def close(self) -> None:
        """There is nothing to release."""

    async def aclose(self) -> None:
        """Nor here."""
