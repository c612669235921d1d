"""A shorter way through redis-py. Its usual one was two fifths of the Python that a move runs."""

# redis-py leaves its pools without annotations.
# mypy: disable-error-code="no-untyped-call"

import os
from queue import Empty
from typing import Any

import hiredis
from redis import BlockingConnectionPool, DataError, Redis, exceptions


class Packer:
    """For a connection's `command_packer`. hiredis encodes the arguments, which redis-py does one by one."""

    def pack(self, name: str | bytes, *arguments: Any) -> list[bytes]:
        try:
            return [hiredis.pack_command((*name.split(), *arguments))]
        except TypeError as fault:
            raise DataError(fault) from None


class DirectPool(BlockingConnectionPool):
    """Lends connections without redis-py's telemetry and events, which we do not use."""

    def get_connection(self, *_: Any, **__: Any) -> Any:
        if self.pid != os.getpid():
            return super().get_connection()  # After a fork, redis-py starts the pool afresh.
        try:
            connection = self.pool.get(timeout=self.timeout)
        except Empty:
            raise exceptions.ConnectionError("No connection available.") from None
        try:
            # The queue starts with a None for each connection that may be opened.
            connection = connection or self.make_connection()
            self.ensure_connection(connection)
        except BaseException:
            self.pool.put_nowait(connection)
            raise
        return connection

    def release(self, connection: Any) -> None:
        if self.owns_connection(connection):
            self.pool.put_nowait(connection)
        else:
            super().release(connection)


class DirectRedis(Redis):
    """Sends a command without redis-py's retries and telemetry, which we do not use.

    A connection closes itself if sending or reading fails, so the next command cannot get this one's reply.
    """

    def execute_command(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = self.connection_pool
        connection = pool.get_connection()
        try:
            connection.send_command(*arguments)
            return self.parse_response(connection, arguments[0], **options)
        finally:
            pool.release(connection)
