"""Games' logs: one stream a game, and the one atomic append."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from app.store import keys
from app.store.replicas import Confirmed
from app.store.work.outbox import Task, score_of

_APPEND = files(__package__).joinpath("append.lua").read_text()
_KEEP_ANSWER = """#!lua
redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], 86400)
return redis.call('HGET', KEYS[1], ARGV[1])
"""


class Conflict(Exception):
    """The log is no longer at the version that the append expected."""


class Entry(NamedTuple):
    record: bytes
    private: bytes = b""
    """What the server knows with this record and keeps out of the hash: the seed, and who sits where."""


class Effects(NamedTuple):
    """What is written together with the records. None takes the game off a listing, or drops a task."""

    listings: Mapping[str, int | None]
    tasks: Mapping[Task, int | None]
    """With the time from which each is due."""
    followers: Sequence[str]
    """The players whose feeds move on."""
    wake_relay: bool


class Logs:
    def __init__(self, redis: Any, replicas: int) -> None:
        self._redis = redis
        self._append = Confirmed(redis, replicas, _APPEND)
        self._keep_answer = Confirmed(redis, replicas, _KEEP_ANSWER)

    def read(self, game: str, first: int = 1, last: int | None = None) -> list[Entry]:
        found = self._redis.xrange(keys.log(game), f"{first}-0", "+" if last is None else f"{last}-0")
        return [Entry(*fields.values()) for _, fields in found]

    def games(self) -> Iterator[str]:
        """Every stored game, found without any listing. A scan may name a game twice."""
        return map(keys.owner_of, self._redis.scan_iter(match=keys.LOG_PATTERN, count=1000))

    def append(
        self,
        game: str,
        expected: tuple[int, str],
        entries: Sequence[Entry],
        effects: Effects,
        key: str = "",
        answer: bytes = b"",
    ) -> bytes | None:
        """Adds the entries after the expected version and hash, or raises `Conflict`.

        If the idempotency key already has an answer, nothing is added and that answer comes back.
        """
        prefix = keys.partition(game)
        names = [keys.log(game), keys.beside(game, "answers")]
        args: list[object] = [*expected, key, answer, len(entries)]
        for entry in entries:
            args += entry
        for listing, rank in effects.listings.items():
            names.append(keys.listing(prefix, listing))
            args += ("remove" if rank is None else rank, game)
        for task, due in effects.tasks.items():
            names.append(keys.outbox(prefix, task.queue))
            args += ("remove" if due is None else score_of(due), task.name)
        for player in effects.followers:
            names.append(keys.feed(prefix, player))
            args += ("last", game)
        for owner in (game, *effects.followers):
            args += (keys.news(owner), "")
        if effects.wake_relay:
            args += (keys.RELAY_CHANNEL, prefix)
        outcome = self._append(names, args)
        if outcome == 0:
            raise Conflict
        return None if outcome == 1 else bytes(outcome)

    def keep_answer(self, game: str, key: str, answer: bytes) -> bytes:
        """Keeps a refusal under its idempotency key. Returns the key's first answer, which may be another."""
        return bytes(self._keep_answer([keys.beside(game, "answers")], [key, answer]))
