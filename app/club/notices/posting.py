"""One POST to a player's URL: to a checked address, with no proxy or redirect, bounded in time and bytes."""

import io
import socket
import ssl
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPException, HTTPResponse
from typing import Any, TypeAlias, cast
from urllib.parse import SplitResult, urlsplit

from urllib3 import BaseHTTPResponse, Retry
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import ConnectTimeoutError, HTTPError, InvalidHeader, NewConnectionError

from app.club.notices import guard
from app.club.notices.sending import EXCHANGE_SECONDS, Undelivered, tls_context
from domain.phrases import chained, phrase

Resolver: TypeAlias = Callable[[str], Sequence[str]]
_MOST_BYTES = 32 * 1024
_MOST_ADDRESSES = 4
_FAILED = phrase("The connection failed ({cause}).")
_tls = cache(tls_context)
# Without a limit to speak of: the number may be milliseconds, and the wait is capped where it is used.
_RETRY = Retry(retry_after_max=10**9)


def look_up(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def post(
    url: str,
    headers: Mapping[str, str],
    body: bytes,
    allow: str,
    resolve: Resolver = look_up,
    seconds: float = EXCHANGE_SECONDS,
    wait_unit: float = 1,
) -> int:
    """The status, if it is one of success. The URL has passed `guard.check_url`.

    `wait_unit` is the seconds that 1 stands for in the receiver's `Retry-After`.
    """
    parts, until = urlsplit(url), time.monotonic() + seconds
    try:
        with closing(_connect(parts, resolve(parts.hostname or ""), allow, until)) as connection:
            reply = _exchange(connection, parts, headers, body, until)
    except NewConnectionError as fault:
        raise Undelivered(_FAILED.format(cause=type(fault.__cause__).__name__)) from None
    except (TimeoutError, ConnectTimeoutError):
        reason = phrase("The receiver did not answer within {n:g} seconds.", n=seconds)
        raise Undelivered(reason) from None
    except socket.gaierror:
        raise Undelivered(phrase("The host's name could not be looked up.")) from None
    except ssl.SSLCertVerificationError:
        reason = phrase("The receiver's certificate is not valid for its name, or not trusted.")
        raise Undelivered(reason) from None
    except OSError as fault:
        raise Undelivered(_FAILED.format(cause=type(fault).__name__)) from None
    except (HTTPException, HTTPError):
        raise Undelivered(phrase("The receiver's answer is not HTTP, or its headers are too long.")) from None
    if 200 <= reply.status < 300:
        return reply.status
    reason = phrase("The receiver answered {n}.", n=reply.status)
    if 300 <= reply.status < 400:
        reason = chained([reason, phrase("Redirects are not followed.")])
    raise Undelivered(reason, reply.status, wait=_asked_wait(reply) * wait_unit)


def _asked_wait(reply: BaseHTTPResponse) -> float:
    try:
        return _RETRY.get_retry_after(reply) or 0
    except (InvalidHeader, ValueError):
        return 0


def _left(until: float) -> float:
    if (left := until - time.monotonic()) <= 0:
        raise TimeoutError
    return left


def _connect(url: SplitResult, addresses: Sequence[str], allow: str, until: float) -> HTTPConnection:
    """Connects to the very numbers that were checked, so a name cannot change its meaning in between."""

    def to(address: str, seconds: float) -> HTTPConnection:
        connection = (
            HTTPSConnection(
                address, url.port or 443, timeout=seconds, ssl_context=_tls(), server_hostname=url.hostname
            )
            if url.scheme == "https"
            else HTTPConnection(address, url.port or 80, timeout=seconds)
        )
        try:
            connection.connect()
        except BaseException:
            connection.close()
            raise
        return connection

    checked = [address for address in addresses if guard.may_reach(address, allow)][:_MOST_ADDRESSES]
    if not checked:
        raise Undelivered(guard.NOT_PUBLIC)
    for index, address in enumerate(checked[:-1]):
        with suppress(NewConnectionError, ConnectTimeoutError):
            return to(address, _left(until) / (len(checked) - index))
    return to(checked[-1], _left(until))


def _exchange(
    connection: HTTPConnection, url: SplitResult, headers: Mapping[str, str], body: bytes, until: float
) -> BaseHTTPResponse:
    target = (url.path or "/") + (f"?{url.query}" if url.query else "")
    usual = {"Host": url.netloc, "User-Agent": "Turnbook", "Content-Type": "application/json"}
    connection.timeout = _left(until)
    connection.request(
        "POST", target, body, {**usual, "Connection": "close", **headers}, preload_content=False
    )
    with _Incoming(cast(socket.socket, connection.sock), until) as incoming:
        connection.response_class = cast(
            Any, lambda _, **options: HTTPResponse(cast(Any, incoming), **options)
        )
        reply = connection.getresponse()
        # Only the status counts, but hanging up on a short body would be an error at the receiver's end.
        incoming.until = min(until, time.monotonic() + 1)
        with suppress(OSError, HTTPError, ValueError), closing(reply):
            reply.read(_MOST_BYTES, decode_content=False)
    return reply


class _Incoming(io.RawIOBase):
    """The answer, within one deadline and one size.

    urllib3's timeout starts again with every byte, so a receiver could drip its answer for ever.
    """

    def __init__(self, line: socket.socket, until: float) -> None:
        self._line, self.until, self._room = line, until, _MOST_BYTES
        self._file = line.makefile("rb", buffering=0)

    def makefile(self, mode: str) -> io.BufferedIOBase:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._room:
            raise HTTPException
        self._line.settimeout(_left(self.until))
        count = self._file.readinto(memoryview(buffer)[: self._room]) or 0
        self._room -= count
        return count

    def close(self) -> None:
        self._file.close()
        super().close()
