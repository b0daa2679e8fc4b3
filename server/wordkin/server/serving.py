"""The service on a socket: start, readiness and stop."""

import gc
import logging
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc

from wordkin.core.errors import StoreUnusable
from wordkin.core.store.folder import VOCABULARIES, Store
from wordkin.core.store.registry import Registry
from wordkin.core.store.shelf import Shelf
from wordkin.core.work import processor_count
from wordkin.server import memory
from wordkin.server.admission import MIB, OPEN_CALLS, Admission
from wordkin.server.config import Config, StartError, read
from wordkin.server.guards import BearerToken
from wordkin.server.handlers import Handlers
from wordkin.server.monitoring import Gauge, Monitor, as_event, event, log
from wordkin.server.service import LIGHT, QUICK, SERVICE, Service
from wordkin.server.standard import Health, standard_services
from wordkin.server.warmup import warm_up
from wordkin.server.watchdog import Watchdog

REFUSING_THREADS = 16  # beside one for each open call; all are started only when needed
MODEL_SHARE, MESSAGE_SHARE = 1 / 4, 1 / 24  # of the budget, at most
VOCABULARY_SHARE = 1 / 2  # of what the process at rest leaves
READ_AHEAD_BYTES = 2 * MIB  # of each call
LEAST_ROOM = 64 * MIB  # for calls, whatever the budget
YOUNG_OBJECTS, YOUNG_COLLECTIONS, NEVER = 2000, 10, 2**31 - 1  # thresholds of the garbage collector
SIGNAL_SECONDS = 0.5  # on Windows a wait with no end cannot be interrupted


class Server:
    def __init__(self, config: Config) -> None:
        config.check()
        self._config, threads = config, config.threads or processor_count()
        budget = config.memory_mib * MIB if config.memory_mib else memory.usual_budget()
        registry = Registry(_store(config), min(config.model_memory_mib * MIB, int(MODEL_SHARE * budget)))
        self._shelf = shelf = Shelf(Store(config.models, VOCABULARIES), int(VOCABULARY_SHARE * budget))
        message_bytes = min(config.max_message_mib * MIB, int(MESSAGE_SHARE * budget))
        slots = config.max_calls or max(threads, 2)
        self._admission = admission = Admission(
            slots, config.max_queue, budget, message_bytes, (shelf, registry)
        )
        self._watchdog = Watchdog(admission, config.idle_seconds)
        self._health = Health(SERVICE.full_name)
        self._monitor = Monitor(self._health.is_ready, _gauges(admission, registry, shelf))
        token = config.secret()
        self._server = grpc.server(
            ThreadPoolExecutor(admission.capacity + OPEN_CALLS + REFUSING_THREADS, "wordkin-call"),
            _services(Handlers(threads, admission, self._monitor), Service(registry, shelf), self._health),
            interceptors=[BearerToken(token, self._monitor)] if token else None,
            options=[
                # Two servers on one port would split the calls between them.
                ("grpc.so_reuseport", 0),
                ("grpc.max_receive_message_length", message_bytes),
                # Left to itself, gRPC would buffer whole requests that nobody has asked it to read.
                ("grpc.http2.bdp_probe", 0),
                ("grpc.http2.lookahead_bytes", READ_AHEAD_BYTES),
                ("grpc.http2.min_ping_interval_without_data_ms", 10_000),
                # Clients that reconnect look the name up again, and so find new replicas.
                ("grpc.max_connection_age_ms", 300_000),
            ],
        )
        self.address = self._bind()
        self._http = None
        try:
            if config.metrics_port is not None:
                self._http = self._monitor.serve(config.host, config.metrics_port)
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
            causes = "the port is taken, or the address is not this machine's"
            if config.tls_key:
                causes += ", or the TLS files are not valid"
            raise StartError(f"cannot listen on {address}: {causes}") from None

    def start(self) -> None:
        """Listen at once, and return when ready."""
        self._watchdog.start()
        self._server.start()
        warm_up()
        memory.hand_back()
        admission, at_rest = self._admission, memory.resident()
        if admission.budget < (least := at_rest + LEAST_ROOM):
            admission.budget = least
            event("budget", logging.WARNING, message=f"The budget is raised to {least // MIB:,} MiB")
        admission.at_rest = at_rest
        self._shelf.budget = int(VOCABULARY_SHARE * (admission.budget - at_rest))
        self._health.start()

    def stop(self) -> None:
        """Refuse new calls, and let the running ones finish within the grace period."""
        self._health.stop()
        self._server.stop(self._config.grace_seconds).wait()
        self._watchdog.stop()
        if self._http:
            self._http.shutdown()
            self._http.server_close()


def _store(config: Config) -> Store:
    store = Store(config.models)
    try:
        store.check_address()
    except StoreUnusable as error:
        raise StartError(str(error)) from None
    return store


def _services(handlers: Handlers, service: Service, health: Health) -> list[grpc.GenericRpcHandler]:
    own = {}
    for rpc in SERVICE.methods:
        method = getattr(service, rpc.name)
        if rpc.name in QUICK:
            own[rpc.name] = handlers.quick(rpc, method)
        else:
            own[rpc.name] = handlers.of(rpc, method, light=rpc.name in LIGHT)
    standard = standard_services(handlers, health, SERVICE.full_name)
    return [grpc.method_handlers_generic_handler(SERVICE.full_name, own), *standard]


def _gauges(admission: Admission, registry: Registry, shelf: Shelf) -> list[Gauge]:
    return [
        Gauge("wordkin_open_calls", "Calls of any kind.", lambda: len(admission.seats)),
        Gauge("wordkin_heavy_calls", "Heavy calls that run or wait their turn.", admission.heavy_calls),
        Gauge("wordkin_budget_bytes", "The budget of memory.", lambda: admission.budget),
        Gauge("wordkin_reserved_bytes", "Memory that calls hold.", lambda: admission.reserved),
        Gauge("wordkin_model_bytes", "Memory taken by models.", lambda: registry.memory),
        Gauge("wordkin_vocabulary_bytes", "Memory taken by vocabularies.", lambda: shelf.memory),
    ]


def run(config: Config) -> None:
    """Serve as the whole process, until SIGTERM or SIGINT."""
    log.setLevel(config.log_level.upper())
    log.addFilter(as_event)
    for name in ("grpc", "grpc._server"):
        logging.getLogger(name).disabled = True  # they quote exceptions
    # Quick calls wait this long for the interpreter, each time, while a heavy one holds it.
    sys.setswitchinterval(0.0005)
    memory.share_pools()
    server, stopping = Server(config), threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    server.start()
    gc.freeze()  # spares each later collection a walk through Numba's objects
    # A full collection would hold the GIL over all the objects of a large call, so the watchdog times those.
    gc.set_threshold(YOUNG_OBJECTS, YOUNG_COLLECTIONS, NEVER)
    event(
        "ready",
        max(log.level, logging.INFO),
        message=f"Listening on {server.address}",
        metrics_port=server.metrics_port,
    )
    while not stopping.wait(SIGNAL_SECONDS):
        continue
    event("stopping")
    server.stop()
