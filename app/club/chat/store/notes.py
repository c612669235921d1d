"""Each player's private notes on a game."""

from typing import Any

from app.games.store.traces import Traces
from app.platform.store import keys
from app.platform.store.writes import Write

_KEEP = """
local kept = redis.call('HGET', KEYS[1], ARGV[1]) or ''
if ARGV[3] and kept ~= ARGV[3] then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return 1
"""


class Notes:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._keep = Write(redis, 0, _KEEP)

    def of(self, game: str, player: str) -> str:
        return str((self._redis.hget(keys.beside(game, "notes"), player) or b"").decode())

    def keep(self, game: str, player: str, text: str, replacing: str | None = None) -> bool:
        """With `replacing`, only if that is still the text."""
        Traces(self._redis).add(player, game)
        args = [player, text] if replacing is None else [player, text, replacing]
        return self._keep([keys.beside(game, "notes")], args).written

    def forget(self, game: str, player: str) -> None:
        self._redis.hdel(keys.beside(game, "notes"), player)
