"""Wakes the clients that wait for a game or a player. A whole process shares one Redis connection."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread
from typing import Any

from redis import exceptions

from app.platform.store import failover, keys

_log = logging.getLogger(__name__)
_LOOK_SECONDS = 0.25
_PING_SECONDS = 1.0
_DEAD_SECONDS = 4.0


def account_of(player_id: str) -> str:
    """The name under which changes to a player's tokens or roles are announced."""
    return f"account:{player_id}"


class _Watch:
    """Nothing is written to a subscription, so by itself it would never notice a server that is gone."""

    def __init__(self, subscription: Any) -> None:
        self._subscription = subscription
        self._heard = self._pinged = time.monotonic()

    def check(self, heard: bool) -> None:
        now, connection = time.monotonic(), self._subscription.connection
        if heard:
            self._heard = now
        elif now - self._heard > _DEAD_SECONDS and self._pinged > self._heard:
            failover.give_up_server(connection)
            raise exceptions.TimeoutError("The subscription's server does not answer.")
        elif now - self._heard > _PING_SECONDS and self._pinged <= self._heard:
            self._heard, self._pinged = now - _PING_SECONDS, now
            self._subscription.ping()
        if failover.is_outdated(connection):
            raise exceptions.ConnectionError("The subscription's server is no longer the primary.")


class News:
    """Pub/Sub may lose a message, so this is only a hint to read again."""

    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._lock = Lock()
        self._waiters: dict[bytes, set[Event]] = {}
        self._subscription: Any = None
        self._listener: Thread | None = None

    @property
    def waiting(self) -> int:
        with self._lock:
            return sum(map(len, self._waiters.values()))

    @contextmanager
    def about(self, *owners: str) -> Iterator[Event]:
        """An event that is set whenever one of these games or players may have news."""
        channels, woken = [keys.news(owner).encode() for owner in owners], Event()
        with self._lock:
            if self._listener is None:
                self._listener = Thread(target=self._listen, name="news", daemon=True)
                self._listener.start()
            for channel in channels:
                if channel not in self._waiters:
                    self._send("subscribe", channel)
                self._waiters.setdefault(channel, set()).add(woken)
        try:
            yield woken
        finally:
            with self._lock:
                for channel in channels:
                    self._waiters[channel].discard(woken)

    def _send(self, command: str, *channels: bytes) -> None:
        # If the connection is broken, the listener finds out too and subscribes to everything again.
        if self._subscription is not None:
            with suppress(Exception):
                getattr(self._subscription, command)(*channels)

    def _listen(self) -> None:
        while True:
            subscription = None
            try:
                subscription = self._redis.pubsub()
                with self._lock:
                    subscription.subscribe(keys.news(""), *self._waiters)
                    self._subscription = subscription
                self._pass_on(subscription)
            except Exception as error:
                _log.debug("news connection lost", extra={"error": repr(error)})
            with self._lock, suppress(Exception):
                self._subscription = None
                if subscription is not None:
                    subscription.close()
            time.sleep(0.1)

    def _pass_on(self, subscription: Any) -> None:
        tidied, watch = time.monotonic(), _Watch(subscription)
        while True:
            message = subscription.get_message(timeout=_LOOK_SECONDS)
            with self._lock:
                watch.check(heard=bool(message))
                # A confirmed subscription wakes its waiters too: it covers what came before it.
                for woken in self._waiters.get(message["channel"], ()) if message else ():
                    woken.set()
                # A channel is dropped only now and then, as most clients come straight back.
                if time.monotonic() - tidied > 10:
                    tidied = time.monotonic()
                    idle = [channel for channel, waiters in self._waiters.items() if not waiters]
                    for channel in idle:
                        del self._waiters[channel]
                    if idle:
                        self._send("unsubscribe", *idle)


def relay_hints(redis: Any, seconds: float) -> Iterator[set[tuple[str, str]]]:
    """Each partition and queue that has a bot to move, as soon as there is one, and every so often anyway."""
    subscription = redis.pubsub()
    try:
        subscription.subscribe(keys.RELAY_CHANNEL)
        watch = _Watch(subscription)
        while True:
            hints, wait = set[tuple[str, str]](), seconds
            while len(hints) < len(keys.PARTITIONS) and (message := subscription.get_message(timeout=wait)):
                if message["type"] == "message":
                    prefix, _, queue = message["data"].decode(errors="replace").partition(" ")
                    hints.add((prefix, queue))
                wait = 0
            watch.check(heard=not wait)
            yield hints
    finally:
        subscription.close()
