"""What lists show of each game, kept beside its log. It is derived, and counts only while the log stands."""

from contextlib import suppress
from typing import Any

from app.games.store.streams import UNCHANGED, End
from app.platform.store import keys
from app.platform.store.connection import UNAVAILABLE

_KEPT_SECONDS = 7 * 86_400
# KEYS: the log and the brief, which begins with the end of the log that it was made from.
_READ = f"""#!lua flags=no-writes
local version, hash, origin, brief = (redis.call('GET', KEYS[2]) or ''):match('^(%d+) (%x+) (%x+) (.*)')
local ARGV = {{version, hash, origin}}
{UNCHANGED}
return version and unchanged() and brief
"""


class Briefs:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._read = redis.register_script(_READ)

    def read(self, game: str) -> bytes | None:
        brief: bytes | None = self._read([keys.log(game), keys.beside(game, "brief")])
        return brief

    def keep(self, game: str, end: End, brief: bytes) -> None:
        # A Redis that is full must still serve lists.
        with suppress(*UNAVAILABLE):
            heading = f"{end.version} {end.hash} {end.origin} ".encode()
            self._redis.set(keys.beside(game, "brief"), heading + brief, ex=_KEPT_SECONDS)
