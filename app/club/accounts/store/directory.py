"""Indexes that find players by name and by the referee role.

They are derived from the players' records, and cannot be written in one step with them. So the write that
changes a name owes a task that lists it, and whoever reads an entry checks it against the record.
"""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from app.games.players import Player
from app.platform.store import keys

_NAMES, _REFEREES, _COMPLETE = (keys.DIRECTORY + name for name in ("names", "referees", "complete"))
_MOST_WORDS = 6


def folded(name: str) -> str:
    """Without case, accents or extra spaces, as people type when they search."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())


def endings(name: str) -> set[str]:
    """The name from each of its words on, so that "love" finds Ada Lovelace."""
    whole = folded(name)
    starts = [0, *(word.start() for word in re.finditer(r"\w+", whole))]
    return {whole[start:] for start in starts[: _MOST_WORDS + 1]}


class Directory:
    def __init__(self, redis: Any) -> None:
        self._redis = redis

    def is_complete(self) -> bool:
        return bool(self._redis.exists(_COMPLETE))

    def mark_complete(self) -> None:
        self._redis.set(_COMPLETE, 1)

    def drop(self) -> None:
        """They are made again when they are next needed."""
        self._redis.delete(_COMPLETE, _NAMES, _REFEREES)

    def list_name(self, player: str, name: str) -> None:
        self._redis.zadd(_NAMES, {f"{ending}\0{player}": 0 for ending in endings(name)})

    def list_all(self, players: Iterable[Player]) -> None:
        names: dict[str, int] = {}
        for player in players:
            names |= {f"{ending}\0{player.id}": 0 for ending in endings(player.name)}
            if player.referee:
                self.list_referee(player.id)
        if names:
            self._redis.zadd(_NAMES, names)

    def unlist_name(self, player: str, name: str, keep: str | None = None) -> None:
        if gone := endings(name) - (endings(keep) if keep else set()):
            self._redis.zrem(_NAMES, *(f"{ending}\0{player}" for ending in gone))

    def named(self, beginning: str, most: int) -> list[str]:
        start = b"[" + folded(beginning).encode()
        entries = self._redis.zrangebylex(_NAMES, start, start + b"\xff", 0, most)
        return list(dict.fromkeys(entry.rpartition(b"\0")[2].decode() for entry in entries))

    def list_referee(self, player: str) -> None:
        self._redis.sadd(_REFEREES, player)

    def unlist_referee(self, player: str) -> None:
        self._redis.srem(_REFEREES, player)

    def referees(self) -> list[str]:
        return sorted(player.decode() for player in self._redis.smembers(_REFEREES))
