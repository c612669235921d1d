"""One generation of the projections: what can be read from it, and the one guarded write.

A *position* orders the rated games. A *mark* says that the ratings from a position on are out of date.
"""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from app.platform.store import keys

FIRST = "0"
"""The generation that is live until the first rebuild."""
_PROVISIONAL = 10**12
"""Added to a place on the leaderboard, it outweighs any rating."""

# ARGV: the generation, then (step, key's index, a, b) for each step. Every `expect` comes before any write.
_COMMIT = f"""#!lua
local used = redis.call('HMGET', KEYS[1], 'live', 'next')
if ARGV[1] ~= (used[1] or '{FIRST}') and ARGV[1] ~= used[2] then return 0 end
for index = 2, #ARGV, 4 do
  local step, key, a, b = ARGV[index], KEYS[tonumber(ARGV[index + 1])], ARGV[index + 2], ARGV[index + 3]
  if step == 'expect' then
    if (redis.call('HGET', key, a) or '') ~= b then return 0 end
  elseif step == 'count' then
    if redis.call('HINCRBY', key, a, b) == 0 then redis.call('HDEL', key, a) end
  elseif step == 'meet' then
    if tonumber(redis.call('ZINCRBY', key, b, a)) == 0 then redis.call('ZREM', key, a) end
  elseif step == 'ZREM' then
    redis.call('ZREM', key, a)
  else
    redis.call(step, key, a, b)
  end
end
return 1
"""


def commit_script(redis: Any) -> Any:
    return redis.register_script(_COMMIT)


def position_of(ended_at: int, game: str) -> str:
    return f"{ended_at:016}:{game}"


def game_at(position: str) -> str:
    return position.partition(":")[2]


def time_at(position: str) -> int:
    return int(position.partition(":")[0])


class Mark(NamedTuple):
    position: str
    nonce: str
    """Distinguishes this mark from a later one at the same position, so that a step removes only the mark
    that it read.
    """
    players: tuple[str, ...]
    """Those who may have a rating there that no game accounts for any more."""

    def __str__(self) -> str:
        return " ".join((self.position, self.nonce, *self.players))


class StoredRating(NamedTuple):
    """A player's rating after a game, in millionths."""

    position: str
    mu: int
    sigma: int
    games: int
    place: int
    seats: int
    public: int

    @property
    def rating(self) -> int:
        return self.mu - 3 * self.sigma


def _stored_rating(member: bytes) -> StoredRating:
    position, *numbers = member.decode().split(" ")
    return StoredRating(position, *map(int, numbers))


class Generation:
    def __init__(self, redis: Any, commit: Any, name: str) -> None:
        self._redis, self._commit, self.name = redis, commit, name

    def key(self, *name: str) -> str:
        return keys.projection(self.name, *name)

    def entries(self, games: Sequence[str]) -> list[bytes]:
        """What is counted for each game. Empty where nothing is."""
        return [raw or b"" for raw in self._redis.hmget(self.key("games"), games)] if games else []

    def scan_entries(self, cursor: int) -> tuple[int, dict[str, bytes]]:
        """The next cursor, which is 0 at the end, and some games' entries."""
        cursor, found = self._redis.hscan(self.key("games"), cursor, count=200)
        return cursor, {game.decode(): raw for game, raw in found.items()}

    def tally_sizes(self, names: Iterable[str]) -> list[int]:
        return self._each(("HLEN", self.key("tally", name)) for name in names)

    def tallies(self, names: Iterable[str]) -> list[dict[str, int]]:
        found = self._each(("HGETALL", self.key("tally", name)) for name in names)
        return [{field.decode(): int(count) for field, count in tally.items()} for tally in found]

    def counts(self, name: str, fields: Sequence[str]) -> dict[str, int]:
        found = self._redis.hmget(self.key("tally", name), fields) if fields else []
        return {field: int(count or 0) for field, count in zip(fields, found, strict=True)}

    def opponents(self, name: str, most: int) -> list[str]:
        """Those most often met first."""
        return _words(self._redis.zrevrange(self.key(name), 0, most - 1))

    def stamp(self, ruleset: str) -> bytes:
        """It changes whenever the ruleset's ratings do."""
        return bytes(self._redis.hget(self.key("stamps"), ruleset) or b"")

    def marks(self, ruleset: str, most: int) -> list[Mark]:
        found = map(str.split, _words(self._redis.zrange(self.key("marks", ruleset), 0, most - 1)))
        return [Mark(position, nonce, tuple(players)) for position, nonce, *players in found]

    def positions(self, ruleset: str, start: str, most: int) -> list[str]:
        return _words(self._redis.zrangebylex(self.key("rated", ruleset), f"[{start}", "+", 0, most))

    def ratings(self, ruleset: str, players: Sequence[str], before: str = "") -> dict[str, StoredRating]:
        """The last rating of each player who has one, or the last before a position."""
        top = f"({before}" if before else "+"
        found = self._each(
            ("ZREVRANGEBYLEX", self.key("history", ruleset, player), top, "-", "LIMIT", 0, 1)
            for player in players
        )
        return {player: _stored_rating(last[0]) for player, last in zip(players, found, strict=True) if last}

    def ratings_after(self, ruleset: str, players: Sequence[str], position: str) -> dict[str, StoredRating]:
        """The ratings that resulted from the game at this position."""
        # A space follows the position in each member, and "!" sorts just after a space.
        found = self.ratings(ruleset, players, before=f"{position}!")
        return {player: rating for player, rating in found.items() if rating.position == position}

    def history(self, ruleset: str, player: str, skip: int, most: int) -> list[StoredRating]:
        """Newest first."""
        found = self._redis.zrevrange(self.key("history", ruleset, player), skip, skip + most - 1)
        return list(map(_stored_rating, found))

    def board(self, ruleset: str, skip: int, most: int) -> tuple[list[str], int]:
        """Some of the leaderboard, and its whole length."""
        key = self.key("board", ruleset)
        players, length = self._each([("ZRANGE", key, skip, skip + most - 1), ("ZCARD", key)])
        return _words(players), length

    def rank(self, ruleset: str, player: str) -> int | None:
        ahead = self._redis.zrank(self.key("board", ruleset), player)
        return None if ahead is None else int(ahead) + 1

    def unlist(self, rulesets: Iterable[str], players: Sequence[str]) -> None:
        self._each(("ZREM", self.key("board", ruleset), *players) for ruleset in rulesets)

    def commit(self, changes: "Changes") -> bool:
        """All of the changes, or none if something expected has changed or the generation is retired."""
        numbers: dict[tuple[str, ...], int] = {}
        args: list[object] = [self.name]
        for step, name, a, b in (*changes.expected, *changes.writes):
            args += (step, numbers.setdefault(name, len(numbers) + 2), a, b)
        return bool(self._commit([keys.GENERATIONS, *(self.key(*name) for name in numbers)], args))

    def _each(self, commands: Iterable[tuple[object, ...]]) -> list[Any]:
        pipeline = self._redis.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        return list(pipeline.execute())


class Changes:
    def __init__(self) -> None:
        self.expected: list[tuple[str, tuple[str, ...], object, object]] = []
        self.writes: list[tuple[str, tuple[str, ...], object, object]] = []

    def replace_entry(self, game: str, old: bytes, new: bytes) -> None:
        self.expected.append(("expect", ("games",), game, old))
        self.writes.append(("HSET" if new else "HDEL", ("games",), game, new))

    def restamp(self, ruleset: str, old: bytes) -> None:
        self.expected.append(("expect", ("stamps",), ruleset, old))
        self.writes.append(("HSET", ("stamps",), ruleset, secrets.token_hex(8)))

    def count(self, counts: Mapping[tuple[str, str], int]) -> None:
        """By tally and field. A count of 0 is not kept, so taking a game away leaves no trace of it."""
        self.writes += [("count", ("tally", name), field, by) for (name, field), by in counts.items() if by]

    def meet(self, counts: Mapping[tuple[str, str], int]) -> None:
        """By list and opponent."""
        self.writes += [("meet", (name,), opponent, by) for (name, opponent), by in counts.items() if by]

    def set_rated(self, ruleset: str, position: str, rated: bool) -> None:
        self._rank(("rated", ruleset), position, 0 if rated else None)

    def mark(self, ruleset: str, position: str, players: Iterable[str] = ()) -> None:
        self._rank(("marks", ruleset), str(Mark(position, secrets.token_hex(6), tuple(players))), 0)

    def unmark(self, ruleset: str, mark: Mark) -> None:
        self._rank(("marks", ruleset), str(mark), None)

    def rewrite_history(
        self, ruleset: str, player: str, start: str, stop: str | None, stored: Iterable[StoredRating]
    ) -> None:
        name = ("history", ruleset, player)
        self.writes.append(("ZREMRANGEBYLEX", name, f"[{start}", f"({stop}" if stop else "+"))
        for rating in stored:
            self._rank(name, " ".join(map(str, rating)), 0)

    def set_on_board(self, ruleset: str, player: str, rating: StoredRating | None, provisional: bool) -> None:
        self._rank(("board", ruleset), player, provisional * _PROVISIONAL - rating.rating if rating else None)

    def _rank(self, name: tuple[str, ...], member: str, score: int | None) -> None:
        self.writes.append(("ZREM", name, member, "") if score is None else ("ZADD", name, score, member))


def _words(found: Iterable[bytes]) -> list[str]:
    return [word.decode() for word in found]
