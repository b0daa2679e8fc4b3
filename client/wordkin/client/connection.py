"""Where a server is, and how to prove things to it."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path
from typing import TypedDict
from urllib.parse import urlsplit

from wordkin.client.errors import invalid

DEFAULT_ADDRESS = "localhost:50051"
File = str | os.PathLike[str] | None


class Security(TypedDict, total=False):
    token: str | None  # a bearer token
    tls: bool  # implied by any of the files below
    tls_ca: File  # the certificates to trust, in place of the system's
    tls_cert: File  # for mutual TLS, with `tls_key`
    tls_key: File
    insecure_token: bool  # send the token without TLS, even to another host


@dataclass(frozen=True)
class Connection:
    address: str
    token: str | None = field(default=None, repr=False)
    tls: bool = False
    tls_ca: File = None
    tls_cert: File = None
    tls_key: File = None
    insecure_token: bool = False

    def __post_init__(self) -> None:
        if not all(self.addresses):
            raise invalid("address", "must be host:port, or several with commas between them")
        if bool(self.tls_cert) != bool(self.tls_key):
            raise invalid("tls_key", "goes together with tls_cert")
        if self.token and not (self.token.isascii() and self.token.isprintable()):
            raise invalid("token", "must be printable ASCII")
        if self.token and not (self.encrypted or self.insecure_token or self.is_local):
            raise invalid("token", "would travel to another host in clear; use tls, or set insecure_token")

    @property
    def addresses(self) -> list[str]:
        return [address.strip() for address in self.address.split(",")]

    @property
    def encrypted(self) -> bool:
        return bool(self.tls or self.tls_ca or self.tls_cert)

    @property
    def is_local(self) -> bool:
        return all(map(_is_loopback, self.addresses))

    def pem(self, name: str) -> bytes | None:
        try:
            return Path(path).read_bytes() if (path := getattr(self, name)) else None
        except OSError as error:
            raise invalid(name, f"{error.filename} cannot be read: {error.strerror}") from None


def _is_loopback(address: str) -> bool:
    with suppress(ValueError):
        # Anything but a plain host and port, such as a resolver's URL, could lead elsewhere.
        if (parts := urlsplit(f"//{address}")).netloc == address and "@" not in address and parts.port:
            return parts.hostname == "localhost" or ip_address(parts.hostname or "").is_loopback
    return False
