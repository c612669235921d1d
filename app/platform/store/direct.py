"""A shorter way through redis-py. Its usual one was two fifths of the Python that a move runs."""

from typing import Any

import hiredis
from redis import DataError, Redis


class Packer:
    """For a connection's `command_packer`. hiredis encodes the arguments, which redis-py does one by one."""

    def pack(self, name: str | bytes, *arguments: Any) -> list[bytes]:
        try:
            return [hiredis.pack_command((*name.split(), *arguments))]
        except TypeError as fault:
            raise DataError(fault) from None


class DirectRedis(Redis):
    """Sends a command without redis-py's retries and telemetry, which we do not use.

    A connection closes itself if sending or reading fails, so the next command cannot get this one's reply.
    """

    def execute_command(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = self.connection_pool
        connection = pool.get_connection()
        try:
            connection.send_command(*arguments)
            return self.parse_response(connection, arguments[0], **options)  # type: ignore[no-untyped-call]
        finally:
            pool.release(connection)
