"""Connections that notice when their server is no longer the primary, and then connect afresh."""

import time
from collections.abc import Callable
from contextlib import suppress
from threading import Lock
from typing import Any, ClassVar

from redis import exceptions

_ASK_SECONDS = 0.2
Address = tuple[str, int]


class _Primary:
    """The state that one client's connections share."""

    def __init__(self, discover: Callable[[], Address] | None) -> None:
        self.changes = 0
        self._discover = discover
        self._address: Address | None = None
        self._asked, self._asking = 0.0, Lock()

    def address(self) -> Address | None:
        """As the sentinels last said it. However many threads wait, one at a time asks them."""
        if self._discover and time.monotonic() - self._asked > _ASK_SECONDS and self._asking.acquire(False):
            try:
                with suppress(exceptions.RedisError):
                    self._address = self._discover()
                self._asked = time.monotonic()
            finally:
                self._asking.release()
        return self._address


class _Following:
    """A mixin for redis-py's connection classes.

    Managed Redis moves its address to the new primary and leaves open connections on the old one, which
    answers READONLY or nothing. When one connection meets that, all of its client's are opened again.
    """

    primary: ClassVar[_Primary]
    _opened_at = 0

    def connect(self: Any) -> None:
        if self._opened_at != self.primary.changes:
            self._opened_at = self.primary.changes
            self.disconnect()
        if not self.is_connected:
            super().connect()  # type: ignore[misc]

    def read_response(self: Any, *arguments: Any, **options: Any) -> Any:
        try:
            return super().read_response(*arguments, **options)  # type: ignore[misc]
        except (exceptions.ReadOnlyError, exceptions.TimeoutError):
            self.give_up_server()
            raise

    def give_up_server(self) -> None:
        if self._opened_at == self.primary.changes:
            self.primary.changes += 1

    def is_outdated(self) -> bool:
        return self._opened_at != self.primary.changes


class _FollowingSentinels(_Following):
    """A primary that hangs closes nothing. So whoever waits for a reply keeps asking the sentinels."""

    def read_response(self: Any, *arguments: Any, **options: Any) -> Any:
        until = time.monotonic() + self.socket_timeout
        try:
            while not self.can_read(timeout=_ASK_SECONDS):
                if self.is_replaced():
                    raise exceptions.ConnectionError("The sentinels have chosen another primary.")
                if time.monotonic() > until:
                    raise exceptions.TimeoutError("Timeout reading from the primary.")
        except BaseException:
            self.disconnect()  # or the next command would get this one's reply
            raise
        return super().read_response(*arguments, **options)

    def is_replaced(self: Any) -> bool:
        if replaced := self.primary.address() not in (None, (self.host, self.port)):
            self.give_up_server()
        return replaced

    def is_outdated(self) -> bool:
        return self.is_replaced() or super().is_outdated()


def following(connection_class: type, discover: Callable[[], Address] | None = None) -> type:
    """The connection class for one client. `discover` asks the sentinels where the primary is."""
    first = _FollowingSentinels if discover else _Following
    return type(connection_class.__name__, (first, connection_class), {"primary": _Primary(discover)})


def is_outdated(connection: object) -> bool:
    return isinstance(connection, _Following) and connection.is_outdated()


def give_up_server(connection: object) -> None:
    if isinstance(connection, _Following):
        connection.give_up_server()
