"""Where the API listens."""

import contextlib
import errno
import http.client
import socket
import time
from dataclasses import dataclass

from app.platform.launch.errors import CannotStart

_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_PATIENCE_SECONDS = 1.5


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    @property
    def url(self) -> str:
        host = _LOOPBACK_OF.get(self.host, self.host)
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    def is_healthy(self) -> bool:
        connection = http.client.HTTPConnection(_LOOPBACK_OF.get(self.host, self.host), self.port, timeout=2)
        with contextlib.closing(connection), contextlib.suppress(OSError, http.client.HTTPException):
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        return False


def free_address(host: str, port: int) -> Address:
    """Checks that the port is free, since Granian would silently share it with another Granian."""
    deadline = time.monotonic() + _PATIENCE_SECONDS  # a service that was just killed may still hold it
    while True:
        try:
            choices = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
            family, *_, address = min(choices, key=lambda choice: choice[0] != socket.AF_INET)
            with socket.socket(family) as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind(address)
                return Address(*probe.getsockname()[:2])
        except (OSError, UnicodeError) as fault:
            if getattr(fault, "errno", None) != errno.EADDRINUSE:
                reason = getattr(fault, "strerror", fault)
                raise CannotStart(f"Cannot listen on {host}, port {port}: {reason}.") from None
            if time.monotonic() > deadline:
                raise CannotStart(
                    f"Port {port} is in use. Stop what is using it, or choose another with --port."
                ) from None
            time.sleep(0.05)
