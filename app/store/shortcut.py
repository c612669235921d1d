"""A short way to Redis for the few commands that every request sends.

redis-py spends several times Redis's own time on each command, and lets go of the GIL five times. This
keeps its connections, its parser and its errors, and leaves out the rest.
"""

import socket
import struct
import time
from collections.abc import Callable
from functools import partial
from itertools import chain
from queue import Empty
from typing import Any

from hiredis import pack_command
from redis import BlockingConnectionPool, exceptions

from app.store.fair_queue import FairQueue

Send = Callable[..., Any]
"""Takes a command's words and gives its reply as Redis shapes it. It never sends a command twice."""

_CONNECTIONS = 32
_WARM_SECONDS = 0.005
"""A connection that answered this recently is not checked before it is used again."""


def shortcut(redis: Any) -> Send:
    """Sentinel and Cluster go the long way, as their clients must find the server first."""
    pool = getattr(redis, "connection_pool", None)
    return _Connections(pool).send if type(pool) is BlockingConnectionPool else partial(_by_client, redis)


def _by_client(redis: Any, *words: object) -> Any:
    reply = redis.execute_command(*words)
    if words[0] == "XRANGE":
        return [[number, list(chain(*fields.items()))] for number, fields in reply]
    return reply


class _Connections:
    def __init__(self, pool: Any) -> None:
        self._pool = pool
        self._idle: list[tuple[Any, float]] = []
        self._turns = FairQueue(_CONNECTIONS)
        for _ in range(min(_CONNECTIONS, pool.max_connections)):
            self._turns.put_nowait(None)

    def send(self, *words: Any) -> Any:
        try:
            self._turns.get(timeout=self._pool.timeout)
        except Empty:
            raise exceptions.ConnectionError("No connection available.") from None
        try:
            return self._round_trip(pack_command(words))
        finally:
            self._turns.put_nowait(None)

    def _round_trip(self, command: bytes) -> Any:
        try:
            connection, answered_at = self._idle.pop()
        except IndexError:
            connection, answered_at = self._pool.connection_class(**self._pool.connection_kwargs), 0.0
        try:
            if time.monotonic() - answered_at > _WARM_SECONDS:
                self._pool.ensure_connection(connection)
                _leave_timeout_to_system(connection._sock)
            connection.send_packed_command((command,), check_health=False)
            reply = connection.read_response()
        except BaseException:
            # A reply that is still on its way must never reach the next command.
            connection.disconnect()
            raise
        self._idle.append((connection, time.monotonic()))
        return reply


def _leave_timeout_to_system(sock: socket.socket) -> None:
    """Python's own timeout costs a system call before each send and receive. TLS needs it, though."""
    if type(sock) is socket.socket and (seconds := sock.gettimeout()):
        limit = struct.pack("ll", *divmod(int(seconds * 10**6), 10**6))
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, limit)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, limit)
        sock.setblocking(True)
