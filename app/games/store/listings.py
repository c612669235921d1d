"""Sorted lists of games: inboxes, the lobby, a player's games, and a player's feed.

Each partition holds its own share, which the append keeps exact. A read merges the shares, so it
costs the same however many games are stored.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from app.platform.store import keys

_RELIST = """#!lua
local packed = redis.call('TYPE', KEYS[1]).ok == 'string'
local length = packed and redis.call('GETRANGE', KEYS[1], 0, 15):match('%d+') or redis.call('XLEN', KEYS[1])
if tonumber(length) ~= tonumber(ARGV[1]) then return 0 end
for index = 2, #KEYS do
  if ARGV[index + 1] == 'remove' then
    redis.call('ZREM', KEYS[index], ARGV[2])
  else
    redis.call('ZADD', KEYS[index], ARGV[index + 1], ARGV[2])
  end
end
return 1
"""
_RENUMBER = """#!lua
local now = (redis.call('TIME')[1] + 1) * 1000
for index, game in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do
  redis.call('ZADD', KEYS[1], now + index, game)
end
"""


class Listed(NamedTuple):
    rank: int
    game: str


class Listings:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._relist = redis.register_script(_RELIST)
        self._renumber = redis.register_script(_RENUMBER)

    def page(self, listings: Sequence[str], count: int, after: Listed | None = None) -> list[Listed]:
        """The next games of these listings together, lowest rank first."""
        pipeline = self._redis.pipeline(transaction=False)
        for key in (keys.listing(prefix, name) for name in listings for prefix in keys.PARTITIONS):
            if after:
                pipeline.zrangebyscore(key, after.rank, after.rank, withscores=True)
            pipeline.zrangebyscore(key, f"({after.rank}" if after else "-inf", "+inf", 0, count, True)
        found = (Listed(int(rank), game.decode()) for share in pipeline.execute() for game, rank in share)
        return sorted(listed for listed in found if after is None or listed > after)[:count]

    def each(self, listings: Sequence[str]) -> Iterator[Listed]:
        after = None
        while page := self.page(listings, 100, after):
            yield from page
            after = page[-1]

    def everything(self) -> Iterator[tuple[str, Listed]]:
        """Every entry of every listing, with the listing's name."""
        for key in self._redis.scan_iter(match=keys.LISTING_PATTERN, count=1000):
            name = key.decode().partition(":listing:")[2]
            for game, rank in self._redis.zscan_iter(key, count=1000):
                yield name, Listed(int(rank), game.decode())

    def relist(self, game: str, version: int, ranks: Mapping[str, int | None]) -> bool:
        """Sets or removes a game's entries, unless its log has moved on from that version."""
        names = [keys.listing(keys.partition(game), name) for name in ranks]
        changes = ["remove" if rank is None else rank for rank in ranks.values()]
        return bool(self._relist([keys.log(game), *names], [version, game, *changes]))

    def feed(self, player: str, marks: Sequence[int] | None) -> tuple[list[str], list[int]]:
        """The player's games that changed since the marks (one a partition), and the marks of now."""
        pipeline = self._redis.pipeline(transaction=False)
        for index, prefix in enumerate(keys.PARTITIONS):
            key = keys.feed(prefix, player)
            pipeline.zrange(key, -1, -1, withscores=True)
            pipeline.zrangebyscore(key, f"({marks[index]}" if marks else "+inf", "+inf", 0, 50, True)
        found = pipeline.execute()
        tops, changes = found[::2], found[1::2]
        if marks:
            # A mark past the end means that the store lost changes, so every game is reported again.
            sound = [0 if top and mark > top[0][1] else mark for mark, top in zip(marks, tops, strict=True)]
            if sound != list(marks):
                return self.feed(player, sound)
        reached = [changed or top for top, changed in zip(tops, changes, strict=True)]
        games = [game.decode() for changed in changes for game, _ in changed]
        return games, [int(last[-1][1]) if last else 0 for last in reached]

    def in_feed(self, player: str) -> set[str]:
        """Every stored game that the player has had a part in."""
        pipeline = self._redis.pipeline(transaction=False)
        for prefix in keys.PARTITIONS:
            pipeline.zrange(keys.feed(prefix, player), 0, -1)
        return {game.decode() for share in pipeline.execute() for game in share}

    def which_listed(self, games: Iterable[str], listings: Sequence[str]) -> set[str]:
        """Those of the games that are on any of the listings."""
        asked = [(game, name) for game in games for name in listings]
        pipeline = self._redis.pipeline(transaction=False)
        for game, name in asked:
            pipeline.zscore(keys.listing(keys.partition(game), name), game)
        return {game for (game, _), rank in zip(asked, pipeline.execute(), strict=True) if rank is not None}

    def tell_feeds_again(self) -> None:
        """Marks every game as changed, since a restore may have put any of them back."""
        for key in self._redis.scan_iter(match=keys.FEED_PATTERN, count=1000):
            self._renumber([key])

    def drop_feed(self, player: str) -> None:
        for prefix in keys.PARTITIONS:
            self._redis.delete(keys.feed(prefix, player))
