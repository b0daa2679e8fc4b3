"""The service over gRPC."""

from collections.abc import Iterator
from typing import Any

import grpc

from wordkin.client.errors import WordkinError
from wordkin.v1.wordkin_pb2_grpc import CognateServiceStub

_OPTIONS = [("grpc.max_receive_message_length", 512 << 20)]


class Remote:
    def __init__(self, address: str) -> None:
        self._address = address
        self._channel = grpc.insecure_channel(address, _OPTIONS)
        self._stub = CognateServiceStub(self._channel)

    def __reduce__(self) -> tuple[Any, ...]:
        return Remote, (self._address,)

    def exchange(self, rpc: str, request: Any, timeout: float) -> Iterator[Any]:
        try:
            reply = getattr(self._stub, rpc)(request, timeout=timeout)
            yield from reply if isinstance(reply, Iterator) else [reply]
        except grpc.RpcError as error:
            raise _error(error) from None

    def close(self) -> None:
        self._channel.close()


def _error(error: Any) -> WordkinError:
    from google.rpc import status_pb2

    from wordkin.client.status import error_of

    details = dict(error.trailing_metadata() or ()).get("grpc-status-details-bin")
    return error_of(
        status_pb2.Status.FromString(details)
        if details
        else status_pb2.Status(code=error.code().value[0], message=error.details())
    )
