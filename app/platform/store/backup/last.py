"""When the store was last backed up, and why a scheduled backup has failed since."""

from contextlib import suppress
from typing import Any, NamedTuple

from redis import RedisError

from app.platform.store import keys

# A Redis that is full can still be backed up.
_NOTE = "#!lua flags=allow-oom\nredis.call('HSET', KEYS[1], unpack(ARGV))"


class LastBackup(NamedTuple):
    at: int | None
    failure: str


def last_backup(redis: Any) -> LastBackup:
    at, failure = redis.hmget(keys.LAST_BACKUP, "at", "failure")
    return LastBackup(int(at) if at else None, (failure or b"").decode())


def note_backup(redis: Any, at: int) -> None:
    _note(redis, "at", at, "failure", "")


def note_failure(redis: Any, why: str) -> None:
    _note(redis, "failure", why.encode(errors="replace"))


def _note(redis: Any, *fields: object) -> None:
    # A backup of a read-only replica is as good as any, though it cannot be noted.
    with suppress(RedisError):
        redis.eval(_NOTE, 1, keys.LAST_BACKUP, *fields)
