"""Who may call."""

import hmac
from collections.abc import Callable
from typing import Any

import grpc
from grpc_status import rpc_status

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
