"""What happens around every RPC: admission, parsing, cancellation, errors and the record.

On the wire every request is a stream, and it is read as one: gRPC would wait for a single message for ever.
"""

import math
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from types import TracebackType
from typing import Any, Self

import grpc
from google.protobuf.message_factory import GetMessageClass
from grpc_status import rpc_status

from wordkin.core.errors import Cancelled, InvalidInput
from wordkin.core.work import Work
from wordkin.server.admission import Admission, Seat
from wordkin.server.monitoring import Monitor
from wordkin.server.parsing import parse
from wordkin.server.status import status_of

_REPLY_COPIES = 2  # ours and gRPC's


@dataclass(frozen=True)
class Handlers:
    threads: int
    admission: Admission
    monitor: Monitor

    def of(self, rpc: Any, method: Callable[[Any, Work], Any], light: bool, recorded: bool = True) -> Any:
        """The handler of an RPC. Unless it is `light`, it computes only while it has a slot."""

        def stream(contents: Iterator[bytes], context: grpc.ServicerContext) -> Iterator[bytes]:
            with _Call(self, rpc, context, light, recorded) as call:
                given = call.requests(contents) if rpc.client_streaming else call.request(contents)
                if rpc.server_streaming:
                    yield from call.sending(reply.SerializeToString() for reply in method(given, call.work))
                else:
                    reply = method(given, call.work).SerializeToString()
                    del given  # a reply that waits for its reader holds no request
                    call.work.claim.finish(_REPLY_COPIES * len(reply))
                    yield from call.sending([reply])

        return grpc.stream_stream_rpc_method_handler(stream)

    def quick(self, rpc: Any, method: Callable[[Any, Work], Any], recorded: bool = True) -> Any:
        """The handler of a light RPC whose reply is too small to wait for. That saves a step of gRPC's."""

        def answer(contents: Iterator[bytes], context: grpc.ServicerContext) -> Any:
            with _Call(self, rpc, context, light=True, recorded=recorded) as call:
                return method(call.request(contents), call.work).SerializeToString()

        return grpc.stream_unary_rpc_method_handler(answer)


class _Call:
    """One call, from its seat to its record."""

    def __init__(
        self, handlers: Handlers, rpc: Any, context: grpc.ServicerContext, light: bool, recorded: bool
    ) -> None:
        self._handlers, self._rpc, self._context = handlers, rpc, context
        self._recorded, self._request_bytes = recorded, 0
        self._seat = Seat(handlers.admission, light, context.cancel)
        self.work = Work(handlers.threads, claim=self._seat)

    def __enter__(self) -> Self:
        # gRPC lets a handler run on after its call has ended, so the work is told.
        if not self._context.add_callback(self.work.cancel):
            self.work.cancel()
        return self

    def request(self, contents: Iterator[bytes]) -> Any:
        self._handlers.admission.open(self._seat)
        if (request := self._receive(contents)) is None:
            raise InvalidInput("request", "is missing")
        return request

    def requests(self, contents: Iterator[bytes]) -> Iterator[Any]:
        self._handlers.admission.open(self._seat)
        while (request := self._receive(contents)) is not None:
            yield request
            self._seat.step_aside()

    def _receive(self, contents: Iterator[bytes]) -> Any:
        """The next request, or None. Either way, the call may compute when this returns."""
        self._seat.expect()
        try:
            content = next(contents, None)
        except grpc.RpcError:
            raise Cancelled("the caller has gone") from None
        size = len(content or b"")
        self._request_bytes += size
        # Requests wait as bytes, which take the least memory.
        self._seat.received(size)
        return None if content is None else parse(GetMessageClass(self._rpc.input_type), content, self.work)

    def sending(self, replies: Iterable[bytes]) -> Iterator[bytes]:
        for reply in replies:
            self._seat.sending_since = time.monotonic()
            yield reply
            self._seat.sending_since = math.inf

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        # gRPC ends a stream whose caller has gone by closing its generator.
        failure = error if isinstance(error, Exception) and self._context.is_active() else None
        if trace:
            traceback.clear_frames(trace)  # the error may outlive the call, but its arrays must not
        self._handlers.admission.close(self._seat)
        if self._recorded:
            seconds = time.monotonic() - self._seat.opened
            gone = error is not None and failure is None
            self._handlers.monitor.record(self._rpc.name, seconds, self._request_bytes, failure, gone)
        if isinstance(error, Exception):
            self._context.abort_with_status(rpc_status.to_status(status_of(error)))
