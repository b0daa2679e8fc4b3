"""The service over gRPC, blocking and asynchronous."""

import math
import os
import time
from collections.abc import AsyncIterator, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple

import grpc

from wordkin.client.call import Unreachable
from wordkin.client.connection import Connection
from wordkin.client.errors import Unavailable, WordkinError
from wordkin.client.status import error_in, error_of
from wordkin.v1.wordkin_pb2_grpc import CognateServiceStub

_OPTIONS = [
    ("grpc.max_receive_message_length", 256 << 20),
    ("grpc.lb_policy_name", "round_robin"),
    # The SDK retries by itself, since gRPC silently gives up on large requests.
    ("grpc.enable_retries", 0),
    ("grpc.initial_reconnect_backoff_ms", 200),
    ("grpc.max_reconnect_backoff_ms", 2000),
    ("grpc.dns_min_time_between_resolutions_ms", 2000),
    ("grpc.keepalive_time_ms", 30_000),
    ("grpc.http2.max_pings_without_data", 0),
    # A forked child must not find its parent's connections.
    ("grpc.use_local_subchannel_pool", 1),
]
_AVOID_SECONDS = 2.0  # how long an address that was unavailable is passed over
_HEALTH_CHECK = "/grpc.health.v1.Health/Check"
_LONGEST_TIMEOUT = 365 * 86400.0  # gRPC takes one that it cannot count as already past
_inherited: list[object] = []  # a parent's channels, which a child may neither use nor close


class _Attempt(NamedTuple):
    """A call on one channel, ready to be made."""

    channel: Any
    method: Any
    request: Any
    deadline: float
    metadata: Any

    def _time_left(self) -> float:
        return self.deadline - time.monotonic()

    def start(self) -> Any:
        return self.method(self.request, timeout=self._time_left(), metadata=self.metadata)

    def knock(self) -> Any:
        """Ask something harmless. No code tells whether a failed call had been sent, but this one's does."""
        return self.channel.unary_unary(_HEALTH_CHECK)(b"", timeout=self._time_left(), metadata=self.metadata)


class _NotSent(Exception):
    """With gRPC's account of why there is no connection."""


@contextmanager
def _before_sending() -> Iterator[None]:
    try:
        yield
    except grpc.RpcError as error:
        # Any other answer, even a proxy's refusal, shows a connection.
        if error.code() == grpc.StatusCode.UNAVAILABLE:
            raise _NotSent(error.details()) from None


class _Channels:
    """A channel for each address, opened on first use in each process."""

    api: Any

    def __init__(self, connection: Connection) -> None:
        self._connection, self._process = connection, 0
        self._channels: list[Any] = []
        self._turns, self._failed = count(), [-math.inf] * len(connection.addresses)
        self._metadata = [("authorization", f"Bearer {connection.token}")] if connection.token else None
        self._pems = [connection.pem(name) for name in ("tls_ca", "tls_key", "tls_cert")]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._connection,)

    def _open(self, address: str) -> Any:
        options = [*_OPTIONS, ("grpc.enable_http_proxy", int(not self._connection.is_local))]
        if self._connection.encrypted:
            return self.api.secure_channel(address, grpc.ssl_channel_credentials(*self._pems), options)
        return self.api.insecure_channel(address, options)

    def _release(self) -> list[Any]:
        channels, self._channels, process, self._process = self._channels, [], self._process, 0
        if process == os.getpid():
            return channels
        _inherited.extend(channels)
        return []

    def _choose(self) -> int:
        """Take turns among the addresses that have not failed lately; if all have, try the first that did."""
        horizon = max(time.monotonic() - _AVOID_SECONDS, min(failed := self._failed[:]))
        usable = [at for at, when in enumerate(failed) if when <= horizon]
        return usable[next(self._turns) % len(usable)]

    @contextmanager
    def _calling(self, rpc: str, request: Any, timeout: float) -> Iterator[_Attempt]:
        if self._process != os.getpid():
            self._release()
            self._channels = [self._open(address) for address in self._connection.addresses]
            self._stubs, self._process = list(map(CognateServiceStub, self._channels)), os.getpid()
        failures: list[Exception] = []
        sent = _watched(request, failures) if isinstance(request, Iterable) else request
        chosen = self._choose()
        address, deadline = (
            self._connection.addresses[chosen],
            time.monotonic() + min(timeout, _LONGEST_TIMEOUT),
        )
        try:
            yield _Attempt(
                self._channels[chosen], getattr(self._stubs[chosen], rpc), sent, deadline, self._metadata
            )
        except _NotSent as error:
            self._failed[chosen] = time.monotonic()
            raise Unreachable(f"{address}: {error}") from None
        except grpc.RpcError as error:
            failure = failures[0] if failures else _error(error, address)
            if isinstance(failure, Unavailable):
                self._failed[chosen] = time.monotonic()
            raise failure from None
        except BaseException:
            if failures:  # grpc.aio shows them as a cancellation
                raise failures[0] from None
            raise


def _watched(requests: Iterable[Any], failures: list[Exception]) -> Iterator[Any]:
    """gRPC cancels a call whose requests fail, but hides why."""
    try:
        yield from requests
    except Exception as error:
        failures.append(error)
        raise


class Remote(_Channels):
    api = grpc

    def exchange(
        self, rpc: str, request: Any, timeout: float, repeatable: bool
    ) -> Generator[Any, None, None]:
        with self._calling(rpc, request, timeout) as attempt:
            if not repeatable:
                with _before_sending():
                    attempt.knock()
            if not isinstance(reply := attempt.start(), Iterator):
                yield reply
                return
            try:
                yield from reply
            finally:
                reply.cancel()  # type: ignore[attr-defined]

    def close(self) -> None:
        for channel in self._release():
            channel.close()


class AsyncRemote(_Channels):
    api = grpc.aio

    async def stream(self, rpc: str, request: Any, timeout: float, repeatable: bool) -> AsyncIterator[Any]:
        with self._calling(rpc, request, timeout) as attempt:
            if not repeatable:
                with _before_sending():
                    await attempt.knock()
            call = attempt.start()
            try:
                if hasattr(call, "__aiter__"):
                    async for reply in call:
                        yield reply
                else:
                    yield await call
            finally:
                call.cancel()

    async def aclose(self) -> None:
        for channel in self._release():
            await channel.close()


def _error(error: Any, address: str) -> WordkinError:
    if details := next(
        (value for key, value in error.trailing_metadata() or () if key == "grpc-status-details-bin"), None
    ):
        return error_in(details)
    if error.code() == grpc.StatusCode.CANCELLED:
        return Unavailable(
            f"{address}: the server ended the call; it was stopping, short of memory, or kept waiting"
        )
    return error_of(error.code().value[0], f"{address}: {error.details()}")
