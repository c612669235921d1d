"""A note of each recent request that had an idempotency key and belongs to no game."""

from typing import Any

_DAY = 86_400


class Retries:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def first(self, key: str, note: str) -> str:
        """The note of the first request with this key within a day: this one, if there was no other."""
        kept = self._redis.set(_key(key), note, nx=True, ex=_DAY, get=True)
        return str(kept.decode()) if kept else note

    def amend(self, key: str, note: str) -> None:
        self._redis.set(_key(key), note, xx=True, keepttl=True)


def _key(key: str) -> str:
    return f"tb:retry:{key}"
