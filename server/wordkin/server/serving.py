"""The service on a socket."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import grpc
from google.protobuf.message_factory import GetMessageClass
from grpc_status import rpc_status

from wordkin.core.models.registry import Registry
from wordkin.core.models.store import Store
from wordkin.core.work import Work
from wordkin.server.service import Service
from wordkin.server.status import status_of
from wordkin.v1 import wordkin_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["CognateService"]


@contextmanager
def _running(context: grpc.ServicerContext) -> Iterator[Work]:
    work = Work()
    context.add_callback(work.cancel)
    try:
        yield work
    except Exception as error:
        context.abort_with_status(rpc_status.to_status(status_of(error)))


def _handler(service: Service, rpc: Any) -> Any:
    method = getattr(service, rpc.name)

    def unary(request: Any, context: grpc.ServicerContext) -> Any:
        with _running(context) as work:
            return method(request, work)

    def stream(request: Any, context: grpc.ServicerContext) -> Any:
        with _running(context) as work:
            yield from method(request, work)

    make = (
        grpc.stream_stream_rpc_method_handler
        if rpc.client_streaming
        else (
            grpc.unary_stream_rpc_method_handler
            if rpc.server_streaming
            else grpc.unary_unary_rpc_method_handler
        )
    )
    return make(
        stream if rpc.server_streaming else unary,
        GetMessageClass(rpc.input_type).FromString,
        GetMessageClass(rpc.output_type).SerializeToString,
    )


class Server:
    def __init__(self, host: str = "127.0.0.1", port: int = 50051, models: str | None = None) -> None:
        service = Service(Registry(Store(models)))
        handlers = {rpc.name: _handler(service, rpc) for rpc in SERVICE.methods}
        options = [("grpc.so_reuseport", 0), ("grpc.max_receive_message_length", 256 << 20)]
        self._server = grpc.server(
            ThreadPoolExecutor(16),
            [grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)],
            options=options,
        )
        self.address = f"{host}:{self._server.add_insecure_port(f'{host}:{port}')}"

    def start(self) -> None:
        self._server.start()

    def wait(self) -> None:
        self._server.wait_for_termination()

    def stop(self) -> None:
        self._server.stop(5).wait()
