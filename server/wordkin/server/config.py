"""The server's settings. Each is a flag of `wordkin serve`, and a WORDKIN_* variable."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from typing import Literal

_RANGES = {
    "port": (0, 65535),
    "metrics_port": (0, 65535),
    "threads": (1, 4096),
    "max_calls": (1, 4096),
    "max_queue": (0, 4096),
    "max_message_mib": (1, 2047),
    "memory_mib": (64, 1 << 30),
    "model_memory_mib": (1, 1 << 20),
    "idle_seconds": (0.1, 86400),
    "grace_seconds": (0, 86400),
}


class StartError(Exception):
    """Why the server cannot start."""


@dataclass(frozen=True)
class Config:
    host: str = "127.0.0.1"
    """The address to listen on. Any but loopback needs a token or mutual TLS."""
    port: int = 50051
    """The port; 0 takes a free one."""
    models: str | None = None
    """The folder or fsspec URL of the saved models. By default in the user's data directory."""
    token: str | None = field(default=None, repr=False)
    """The bearer token that callers must send. The variable keeps it out of the list of processes."""
    token_file: Path | None = None
    """A file that holds the token."""
    tls_cert: Path | None = None
    """The server's certificate chain, in PEM."""
    tls_key: Path | None = None
    """Its private key."""
    tls_client_ca: Path | None = None
    """Turns on mutual TLS: callers need a certificate signed by one of these."""
    allow_unauthenticated: bool = False
    """Listen beyond loopback with neither a token nor mutual TLS."""
    threads: int | None = None
    """Threads for scoring. By default the processors that the container may use."""
    max_calls: int | None = None
    """Heavy calls that run at once. By default as many as threads, and at least 2."""
    max_queue: int = 32
    """Heavy calls that may wait; more are refused as UNAVAILABLE."""
    max_message_mib: int = 128
    """The largest request; never more than a 24th of the memory."""
    memory_mib: int | None = None
    """The budget of the whole server. By default three quarters of the container's limit."""
    model_memory_mib: int = 256
    """The part of the budget that models may take; never more than a quarter."""
    idle_seconds: float = 60
    """How long a call may wait for its client to send or to read."""
    metrics_port: int | None = None
    """A port for /metrics and /ready over HTTP, on the same host."""
    grace_seconds: float = 25
    """How long running calls may go on after SIGTERM."""
    log_level: Literal["info", "warning", "error"] = "info"
    """With info, every call is logged."""

    def check(self) -> None:
        for name, (low, high) in _RANGES.items():
            value = getattr(self, name)
            if value is not None and not low <= value <= high:
                raise StartError(f"--{name.replace('_', '-')} must be from {low} to {high:,}")
        wants_tls = self.tls_cert or self.tls_key or self.tls_client_ca
        if wants_tls and not (self.tls_cert and self.tls_key):
            raise StartError("TLS needs both --tls-cert and --tls-key")
        knows_callers = self.secret() or self.tls_client_ca
        if not (knows_callers or self.allow_unauthenticated or self._on_loopback()):
            raise StartError(
                f"on {self.host} anyone could call this server and delete its models: set WORDKIN_TOKEN or "
                "--tls-client-ca, or pass --allow-unauthenticated"
            )

    def _on_loopback(self) -> bool:
        with suppress(ValueError):
            return self.host == "localhost" or ip_address(self.host.strip("[]")).is_loopback
        return False

    def secret(self) -> bytes | None:
        """The token. An empty one is a mistake, not a wish for none."""
        if self.token is not None and self.token_file:
            raise StartError("give --token or --token-file, not both")
        given = read(self.token_file) if self.token is None else os.fsencode(self.token)
        if given is None:
            return None
        if not re.fullmatch(rb"[ -~]+", given.strip()):
            raise StartError("the token must be printable ASCII, and not empty")
        return given.strip()


def read(path: Path | None) -> bytes | None:
    try:
        return path.read_bytes() if path else None
    except OSError as error:
        raise StartError(f"{path} cannot be read: {error.strerror}") from None
