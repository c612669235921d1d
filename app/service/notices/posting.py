"""One POST to a player's URL: to a vetted address, with no proxy or redirect, bounded in time and bytes."""

import io
import socket
import ssl
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from http.client import HTTPException, HTTPResponse
from typing import Any, TypeAlias, cast
from urllib.parse import urlsplit

from app.service.notices import guard
from app.service.notices.sending import EXCHANGE_SECONDS, Undelivered

Resolver: TypeAlias = Callable[[str], Sequence[str]]
_MOST_BYTES = 32 * 1024
_tls = cache(ssl.create_default_context)


def look_up(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def post(
    url: str,
    headers: Mapping[str, str],
    body: bytes,
    allow: str,
    resolve: Resolver = look_up,
    seconds: float = EXCHANGE_SECONDS,
) -> int:
    """The status, if it is one of success. The URL has passed `guard.check_url`."""
    parts, until = urlsplit(url), time.monotonic() + seconds
    host, secure = parts.hostname or "", parts.scheme == "https"
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    fields = {
        "Host": parts.netloc,
        "User-Agent": "Turnbook",
        "Content-Type": "application/json",
        "Content-Length": len(body),
        "Connection": "close",
        **headers,
    }
    head = f"POST {target} HTTP/1.1\r\n" + "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    try:
        with _connect(resolve(host), parts.port or (443 if secure else 80), allow, until) as plain:
            plain.settimeout(_left(until))
            with _tls().wrap_socket(plain, server_hostname=host) if secure else plain as line:
                reply = _exchange(line, f"{head}\r\n".encode() + body, until)
    except TimeoutError:
        raise Undelivered(f"The receiver did not answer within {seconds:g} seconds.") from None
    except socket.gaierror:
        raise Undelivered("The host's name could not be looked up.") from None
    except ssl.SSLCertVerificationError:
        raise Undelivered("The receiver's certificate is not valid for its name, or not trusted.") from None
    except OSError as fault:
        raise Undelivered(f"The connection failed ({type(fault).__name__}).") from None
    except HTTPException:
        raise Undelivered("The receiver's answer is not HTTP, or its headers are too long.") from None
    if 200 <= reply.status < 300:
        return reply.status
    why = " Redirects are not followed." if 300 <= reply.status < 400 else ""
    asked = reply.getheader("Retry-After", "")
    wait = int(asked) if asked.isascii() and asked.isdigit() and len(asked) < 10 else 0
    raise Undelivered(f"The receiver answered {reply.status}.{why}", reply.status, wait=wait)


def _left(until: float) -> float:
    if (left := until - time.monotonic()) <= 0:
        raise TimeoutError
    return left


def _connect(addresses: Sequence[str], port: int, allow: str, until: float) -> socket.socket:
    """Connects to the very numbers that were judged, so a name cannot change its meaning in between."""
    vetted = [address for address in addresses if guard.may_reach(address, allow)][:4]
    if not vetted:
        raise Undelivered(guard.NOT_PUBLIC)
    for index, address in enumerate(vetted[:-1]):
        with suppress(OSError):
            return socket.create_connection((address, port), _left(until) / (len(vetted) - index))
    return socket.create_connection((vetted[-1], port), _left(until))


def _exchange(line: socket.socket, request: bytes, until: float) -> HTTPResponse:
    while request:
        line.settimeout(_left(until))
        request = request[line.send(request) :]
    incoming = _Incoming(line, until)
    reply = HTTPResponse(cast(socket.socket, incoming), method="POST")
    reply.begin()
    # Only the status counts, but hanging up on a short body would be an error at the receiver's end.
    incoming.until = min(until, time.monotonic() + 1)
    with suppress(OSError, HTTPException, ValueError):
        reply.read(_MOST_BYTES)
    return reply


class _Incoming(io.RawIOBase):
    """A socket's own timeout starts again with every byte, so a receiver could drip them for ever."""

    def __init__(self, line: socket.socket, until: float) -> None:
        self._line, self.until, self._room = line, until, _MOST_BYTES

    def makefile(self, mode: str) -> io.BufferedIOBase:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._room:
            raise HTTPException
        self._line.settimeout(_left(self.until))
        count = self._line.recv_into(buffer, min(len(buffer), self._room))
        self._room -= count
        return count
