"""Sends the commands of threads that ask at the same time to Redis in one round trip."""

from threading import Lock
from typing import Any

import hiredis
from redis import ResponseError

from app.store.connection import is_cluster


class _Asked:
    __slots__ = ("asleep", "command", "leads", "reply")

    def __init__(self, command: bytes) -> None:
        self.command, self.leads, self.asleep = command, False, Lock()
        self.reply: Any = None
        self.asleep.acquire()


class Batches:
    """For a short command that every move sends.

    The first thread to ask sends at once. Those that ask meanwhile sleep, until one of them sends for all.
    That saves system calls, and with them the switches between threads that are most of a round trip's cost.
    """

    def __init__(self, redis: Any) -> None:
        self._redis, self._lock = redis, Lock()
        self._alone = is_cluster(redis)  # Its commands go to different servers.
        self._waiting: list[_Asked] = []
        self._busy = False

    def hash_at(self, key: str) -> dict[bytes, bytes]:
        found = self.send("HGETALL", key)
        return found if isinstance(found, dict) else dict(zip(found[::2], found[1::2], strict=True))

    def send(self, *command: Any) -> Any:
        if self._alone:
            return self._redis.execute_command(*command)
        asked = _Asked(hiredis.pack_command(command))
        with self._lock:
            self._waiting.append(asked)
            first, self._busy = not self._busy, True
        if not first:
            asked.asleep.acquire()
        if first or asked.leads:
            self._lead()
        if isinstance(asked.reply, BaseException):
            raise asked.reply
        return asked.reply

    def _lead(self) -> None:
        with self._lock:
            batch, self._waiting = self._waiting, []
        try:
            replies = self._exchange([asked.command for asked in batch])
        except BaseException as error:
            replies = [error] * len(batch)
        with self._lock:
            self._busy = bool(self._waiting)
            if self._waiting:
                self._waiting[0].leads = True
                self._waiting[0].asleep.release()
        for asked, reply in zip(batch, replies, strict=True):
            asked.reply = reply
            asked.asleep.release()

    def _exchange(self, commands: list[bytes]) -> list[Any]:
        pool, replies = self._redis.connection_pool, list[Any]()
        connection = pool.get_connection()
        try:
            connection.send_packed_command([b"".join(commands)])
            for _ in commands:
                try:
                    replies.append(connection.read_response())
                except ResponseError as refusal:
                    replies.append(refusal)
        except BaseException:
            connection.disconnect()  # or the next batch would get this one's replies
            raise
        finally:
            pool.release(connection)
        return replies
