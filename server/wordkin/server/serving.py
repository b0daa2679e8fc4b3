"""The service on a socket: start, readiness and stop."""

import gc
import logging
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from wordkin.core.store.folder import Store
from wordkin.core.store.registry import Registry
from wordkin.core.work import processor_count
from wordkin.server.config import Config, StartError, read
from wordkin.server.guards import Admission, BearerToken
from wordkin.server.handlers import SERVICE, Handlers
from wordkin.server.monitoring import Monitor, as_event, event, log
from wordkin.server.service import Service
from wordkin.server.warmup import warm_up

LIGHT_THREADS = 16  # always free of heavy calls
LIGHT_QUEUE = 1024


class Server:
    def __init__(self, config: Config) -> None:
        config.check()
        self._config, threads = config, config.threads or processor_count()
        registry = Registry(Store(config.models), config.model_memory_mib << 20)
        admission = Admission(config.max_calls or max(threads, 2), config.max_queue)
        self._monitor = Monitor(admission.__len__, lambda: registry.memory)
        self._server = grpc.server(
            ThreadPoolExecutor(admission.capacity + LIGHT_THREADS, "wordkin-call"),
            interceptors=[BearerToken(token, self._monitor)] if (token := config.secret()) else None,
            options=[
                # Two servers on one port would split the calls between them.
                ("grpc.so_reuseport", 0),
                ("grpc.max_receive_message_length", config.max_message_mib << 20),
                ("grpc.http2.min_ping_interval_without_data_ms", 10_000),
                # Clients that reconnect look the name up again, and so find new replicas.
                ("grpc.max_connection_age_ms", 300_000),
            ],
            maximum_concurrent_rpcs=admission.capacity + LIGHT_QUEUE,
        )
        handlers = Handlers(Service(registry), threads, admission, self._monitor).all()
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)]
        )
        self._health = health.HealthServicer()
        self._set_ready(False)
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        reflection.enable_server_reflection(
            [SERVICE.full_name, health.SERVICE_NAME, reflection.SERVICE_NAME], self._server
        )
        self.address = self._bind()
        try:
            self._http = (
                None if config.metrics_port is None else self._monitor.serve(config.host, config.metrics_port)
            )
        except OSError as error:
            raise StartError(
                f"cannot listen on the metrics port {config.metrics_port}: {error.strerror}"
            ) from None
        self.metrics_port = self._http.server_port if self._http else None

    def _bind(self) -> str:
        config = self._config
        host = f"[{config.host.strip('[]')}]" if ":" in config.host else config.host
        # "localhost" is two addresses, and gRPC is content with either, so a second server could start.
        address = f"{'127.0.0.1' if host == 'localhost' else host}:{config.port}"
        key, chain, clients = map(read, (config.tls_key, config.tls_cert, config.tls_client_ca))
        # gRPC would start with no authority to check callers against.
        if clients is not None and b"CERTIFICATE-----" not in clients:
            raise StartError(f"{config.tls_client_ca} holds no certificate in PEM")
        try:
            if key is None or chain is None:
                return f"{host}:{self._server.add_insecure_port(address)}"
            credentials = grpc.ssl_server_credentials([(key, chain)], clients, clients is not None)
            return f"{host}:{self._server.add_secure_port(address, credentials)}"
        except (RuntimeError, ValueError):
            causes = (
                "the port is taken, or the address is not this machine's"
                + ", or the TLS files are not valid" * bool(config.tls_key)
            )
            raise StartError(f"cannot listen on {address}: {causes}") from None

    def _set_ready(self, ready: bool) -> None:
        self._monitor.ready = ready
        for service in ("", SERVICE.full_name):
            self._health.set(
                service,
                health_pb2.HealthCheckResponse.SERVING
                if ready
                else health_pb2.HealthCheckResponse.NOT_SERVING,
            )

    def start(self) -> None:
        """Listen at once, and return when ready."""
        self._server.start()
        warm_up()
        self._set_ready(True)

    def stop(self) -> None:
        """Refuse new calls, and let the running ones finish within the grace period."""
        self._monitor.ready = False
        self._health.enter_graceful_shutdown()
        self._server.stop(self._config.grace_seconds).wait()
        if self._http:
            self._http.shutdown()
            self._http.server_close()


def run(config: Config) -> None:
    """Serve as the whole process, until SIGTERM or SIGINT."""
    log.setLevel(config.log_level.upper())
    log.addFilter(as_event)
    for name in ("grpc", "grpc._server"):
        logging.getLogger(name).disabled = True  # they quote exceptions
    # Quick calls wait this long for the interpreter, each time, while a heavy one holds it.
    sys.setswitchinterval(0.0005)
    server, stopping = Server(config), threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    server.start()
    gc.freeze()  # spares each later collection a walk through Numba's objects
    gc.set_threshold(2000)  # a command puts collections off, which a server cannot afford
    event(
        "ready",
        max(log.level, logging.INFO),
        message=f"Listening on {server.address}",
        metrics_port=server.metrics_port,
    )
    stopping.wait()
    event("stopping")
    server.stop()
