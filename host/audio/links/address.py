"""Where a speaker on the network is, and which protocol it speaks."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from host.base.errors import BadInput
from host.base.spelling import printable, slug

WYOMING, ESPHOME = "tcp", "esphome"
ESPHOME_PORT = 6053


class Address(NamedTuple):
    host: str
    port: int
    scheme: str = WYOMING

    @classmethod
    def of(cls, uri: str) -> "Address":
        if uri.lower().startswith(ESPHOME) and set(uri) & set("@?#="):
            # It is not quoted, since it may hold the key.
            raise BadInput("esphome-key-in-address")
        with suppress(ValueError):
            parts = urlsplit(uri)
            port = ESPHOME_PORT if parts.scheme == ESPHOME and parts.port is None else parts.port
            is_known = parts.scheme in (WYOMING, ESPHOME) and parts.path in ("", "/")
            if is_known and parts.hostname and port:
                parts.hostname.encode("idna")
                return cls(parts.hostname, port, parts.scheme)
        raise BadInput("satellite-bad-address", uri=printable(uri))

    def __str__(self) -> str:
        return f"{self.scheme}://{authority(*self.endpoint)}"

    @property
    def endpoint(self) -> tuple[str, int]:
        return self.host, self.port

    @property
    def room(self) -> str:
        return slug(f"{self.host[:100]} {self.port}")


def authority(host: str, port: int) -> str:
    """As a URL has them."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
