"""Each finished game's analysis: the version that it was made for, a space, and the deflated JSON."""

from typing import Any

from app.games.store.deflating import deflate, inflate
from app.platform.store import keys

# Store format 1 kept it in a hash, as plain JSON.
_READ = """#!lua flags=no-writes
if redis.call('TYPE', KEYS[1]).ok == 'hash' then return redis.call('HMGET', KEYS[1], 'version', 'json') end
return redis.call('GET', KEYS[1])
"""
# The game may have been deleted while it was analysed.
_KEEP = """#!lua flags=allow-oom
if redis.call('EXISTS', KEYS[2]) == 1 then redis.call('SET', KEYS[1], ARGV[1]) end
"""


class Analyses:
    def __init__(self, redis: Any) -> None:
        self._read = redis.register_script(_READ)
        self._keep = redis.register_script(_KEEP)

    def of(self, game: str, version: int) -> bytes | None:
        """The analysis, if it was made for the result that was reached at this version."""
        kept = self._read([keys.beside(game, "analysis")]) or b""
        if isinstance(kept, list):
            return bytes(kept[1]) if kept[0] == b"%d" % version else None
        made_for, _, deflated = kept.partition(b" ")
        return inflate(deflated) if made_for == b"%d" % version else None

    def keep(self, game: str, version: int, analysis: bytes) -> None:
        self._keep([keys.beside(game, "analysis"), keys.log(game)], [b"%d %b" % (version, deflate(analysis))])

    def pack(self, game: str) -> None:
        """Deflates an analysis that is still kept as plain JSON."""
        if isinstance(kept := self._read([keys.beside(game, "analysis")]), list):
            self.keep(game, int(kept[0]), kept[1])
