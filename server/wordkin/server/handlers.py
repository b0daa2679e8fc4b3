"""What happens around every RPC: admission, parsing, cancellation, errors and the record."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass
from grpc_status import rpc_status

from wordkin.core.errors import InvalidInput
from wordkin.core.work import Work
from wordkin.server.guards import Admission
from wordkin.server.monitoring import Monitor
from wordkin.server.service import Service
from wordkin.server.status import status_of
from wordkin.v1 import wordkin_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["CognateService"]
LIGHT = ("ScorePair", "GetModel", "DeleteModel", "ListModels")
LIGHT_BYTES = 1 << 20  # a request past this waits its turn, whatever its RPC


@dataclass
class Handlers:
    service: Service
    threads: int
    admission: Admission
    monitor: Monitor

    def all(self) -> dict[str, Any]:
        return {rpc.name: self._handler(rpc) for rpc in SERVICE.methods}

    def _handler(self, rpc: Any) -> Any:
        name, method, request_type = (
            rpc.name,
            getattr(self.service, rpc.name),
            GetMessageClass(rpc.input_type),
        )

        # Requests wait as bytes, which take the least memory.
        def parse(content: bytes, sizes: list[int]) -> Any:
            sizes.append(len(content))
            try:
                return request_type.FromString(content)
            except DecodeError:
                raise InvalidInput(
                    "request", f"is not a valid {rpc.input_type.name}; text must be UTF-8"
                ) from None

        def unary(content: bytes, context: grpc.ServicerContext) -> Any:
            with self._running(name, context, name not in LIGHT or len(content) > LIGHT_BYTES) as (
                work,
                sizes,
            ):
                return method(parse(content, sizes), work).SerializeToString()

        def stream(content: Any, context: grpc.ServicerContext) -> Iterator[bytes]:
            with self._running(name, context, True) as (work, sizes):
                request = (
                    (parse(part, sizes) for part in content)
                    if rpc.client_streaming
                    else parse(content, sizes)
                )
                yield from (reply.SerializeToString() for reply in method(request, work))

        if rpc.client_streaming:
            return grpc.stream_stream_rpc_method_handler(stream)
        return (
            grpc.unary_stream_rpc_method_handler(stream)
            if rpc.server_streaming
            else grpc.unary_unary_rpc_method_handler(unary)
        )

    @contextmanager
    def _running(
        self, rpc: str, context: grpc.ServicerContext, heavy: bool
    ) -> Iterator[tuple[Work, list[int]]]:
        start, work = time.monotonic(), Work(self.threads)
        sizes: list[int] = []
        failure: BaseException | None = None
        # gRPC lets a handler run on after its call has ended, so the work is told.
        if heavy and not context.add_callback(work.cancel):
            work.cancel()
        turn: AbstractContextManager[None] = self.admission.turn(work) if heavy else nullcontext()
        try:
            with turn:
                yield work, sizes
        except BaseException as error:
            gone = not context.is_active() or not isinstance(error, Exception)
            failure = GeneratorExit() if gone else error
            if not isinstance(error, Exception):
                raise
            context.abort_with_status(rpc_status.to_status(status_of(error)))
        finally:
            self.monitor.record(rpc, time.monotonic() - start, sum(sizes), failure)
