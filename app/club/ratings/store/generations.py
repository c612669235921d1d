"""Ratings and statistics, in generations: readers use the live one while a rebuild fills the next."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

from app.club.ratings.store.figures import FIRST, Generation, commit_script
from app.platform.store import keys

T = TypeVar("T")

# KEYS: the generations, then each ruleset's marks. Ratings that are not up to date never go live.
_GO_LIVE = """#!lua
if redis.call('HGET', KEYS[1], 'next') ~= ARGV[1] then return 0 end
for index = 2, #KEYS do
  if redis.call('EXISTS', KEYS[index]) == 1 then return 0 end
end
redis.call('HSET', KEYS[1], 'live', ARGV[1])
return redis.call('HDEL', KEYS[1], 'next')
"""
_ABANDON = """#!lua flags=allow-oom
if redis.call('HGET', KEYS[1], 'next') == ARGV[1] then redis.call('HDEL', KEYS[1], 'next') end
"""


class Projections:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._commit = commit_script(redis)
        self._go_live = redis.register_script(_GO_LIVE)
        self._abandon = redis.register_script(_ABANDON)

    def in_use(self) -> list[Generation]:
        """The live generation and, during a rebuild, the next."""
        live, coming = self._redis.hmget(keys.GENERATIONS, ["live", "next"])
        return [self._generation(name.decode()) for name in (live or FIRST.encode(), coming) if name]

    def is_in_use(self, generation: Generation) -> bool:
        return generation.name in [each.name for each in self.in_use()]

    def live(self) -> Generation:
        return self.in_use()[0]

    def read(self, reading: Callable[[Generation], T]) -> T:
        """Reads again if a rebuild retired the generation meanwhile, as its keys may have been going."""
        generation = self.live()
        while True:
            found, before = reading(generation), generation
            if (generation := self.live()).name == before.name:
                return found

    def begin(self) -> Generation:
        """An empty next generation. It takes the place of any other rebuild's."""
        name = secrets.token_hex(4)
        self._redis.hset(keys.GENERATIONS, "next", name)
        return self._generation(name)

    def go_live(self, generation: Generation, rulesets: Iterable[str]) -> bool:
        marks = [generation.key("marks", ruleset) for ruleset in rulesets]
        return bool(self._go_live([keys.GENERATIONS, *marks], [generation.name]))

    def abandon(self, generation: Generation) -> None:
        """Does nothing if the generation has gone live."""
        self._abandon([keys.GENERATIONS], [generation.name])

    def sweep(self) -> None:
        """Deletes the generations that are no longer in use."""
        found = self._keys()
        while batch := list(islice(found, 500)):
            # Asked after the scan, so that a generation that began meanwhile is known.
            kept = {generation.name for generation in self.in_use()}
            if retired := [key for key in batch if keys.projection_named(key)[0] not in kept]:
                self._redis.unlink(*retired)

    def contents(self, generation: Generation) -> dict[str, dict[str, Any]]:
        """Every hash and sorted set of a generation by name, without the stamps that only guard writes."""
        contents = {}
        for key in sorted(set(self._keys())):
            owner, name = keys.projection_named(key)
            if owner != generation.name or name == "stamps":
                continue
            if self._redis.type(key) == b"hash":
                contents[name] = {field.decode(): value for field, value in self._redis.hscan_iter(key)}
            else:
                contents[name] = {member.decode(): score for member, score in self._redis.zscan_iter(key)}
        return contents

    def _keys(self) -> Iterator[bytes]:
        yield from self._redis.scan_iter(match=keys.PROJECTION_PATTERN, count=1000)

    def _generation(self, name: str) -> Generation:
        return Generation(self._redis, self._commit, name)
