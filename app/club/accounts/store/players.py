"""Players: a name, roles and marks, and the hashes of their tokens and sign-in codes."""

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct

from app.club.accounts.store.directory import Directory
from app.games.players import Grant, Player
from app.games.store.news import account_of
from app.platform.idempotency import NO_KEY, Answer, Attempt, Unchanged
from app.platform.store import keys
from app.platform.store.connection import is_cluster
from app.platform.store.outbox import Task
from app.platform.store.writes import Write

Mark: TypeAlias = Literal["operator", "bot", "leaving"]
MOST_DEVICES, MOST_SCOPED = 20, 100
_MOST_LINKS = 5
_LISTED_AT_A_TIME = 500
_FIRST_TOKEN, _DEVICE, _CODE = "token_hash", "device:", "code:"
_SCOPED, _MAILED = "scoped:", "mailed:"
"""Tokens with a scope have fields of their own, so that nothing can take one for a device's."""
_ABOUT = (
    "name",
    "created_at",
    "referee",
    "operator",
    "bot",
    "suspended",
    "leaving",
    "away_until",
    "time_zone",
    "language",
)
_DRAFT, _AWAY_PLAN, _OLD_NAME = "draft_code:", "away_plan:", "old_name:"
FULL = -1
"""The result of adding a device to a player who has as many as they may."""

_ADD = """
for index = 1, #ARGV, 2 do redis.call('HSETNX', KEYS[1], ARGV[index], ARGV[index + 1]) end
return 1
"""
# Sets fields and deletes others, if the field ARGV[1] is still there. So a code is spent only once, a
# revoked token changes nothing more, and a forgotten player does not come back as half a record.
# ARGV[2] is how many tokens of the new one's kind leave no room, or 0. ARGV[3] counts the fields to delete.
# The last argument is the channel that wakes the player's open waits, which then check their token.
_CHANGE = """
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
local most, doomed = tonumber(ARGV[2]), tonumber(ARGV[3])
local kind, staying, going = ARGV[4 + doomed]:match('^%a+:'), 0, {}
for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
  local goes = false
  for index = 4, 3 + doomed do goes = goes or string.sub(field, 1, #ARGV[index]) == ARGV[index] end
  if goes then
    going[#going + 1] = field
  elseif (field == 'token_hash' and 'device:' or field:match('^%a+:')) == kind then
    staying = staying + 1
  end
end
if most > 0 and staying >= most then return -1 end
for _, field in ipairs(going) do redis.call('HDEL', KEYS[1], field) end
for index = 4 + doomed, #ARGV - 1, 2 do redis.call('HSET', KEYS[1], ARGV[index], ARGV[index + 1]) end
redis.call('PUBLISH', ARGV[#ARGV], '')
return 1
"""


class Device(Struct, frozen=True, omit_defaults=True):
    """A browser or a program that holds a token."""

    token_hash: str
    name: str
    created_at: int
    grant: Grant | None = None

    def expired(self, now: int) -> bool:
        return bool(self.grant and self.grant.expires_at and self.grant.expires_at <= now)


class Code(Struct, frozen=True):
    """A secret that signs one device in: a mailed link, or the recovery code, which never expires."""

    code_hash: str
    created_at: int
    expires_at: int | None = None


class Players:
    def __init__(self, redis: Any, replicas: int = 0) -> None:
        self._redis = redis
        self._add = Write(redis, replicas, _ADD)
        self._change_script = Write(redis, replicas, _CHANGE)
        self.directory = Directory(redis)

    def add(
        self, player: Player, token_hash: str, attempt: Attempt, tasks: Mapping[Task, int], salt: str
    ) -> Answer:
        fields = ["name", player.name, "created_at", player.created_at, _FIRST_TOKEN, token_hash]
        args = [*fields, *(("bot", 1) if player.bot else ())]
        return self._add([keys.player(player.id)], args, attempt, tasks, value=salt)

    def find(self, player_id: str) -> Player | None:
        return _player(player_id, self._redis.hmget(keys.player(player_id), _ABOUT))

    def holder(self, player_id: str, token_hash: str) -> Player | None:
        """The player, if this is the hash of one of their tokens."""
        return self.watched_holder(player_id, token_hash)[0]

    def watched_holder(self, player_id: str, token_hash: str) -> tuple[Player | None, Unchanged | None]:
        """With what a later write can check. On a Cluster it cannot, as the game may lie on another shard."""
        wanted = [_FIRST_TOKEN, *(kind + token_hash for kind in (_DEVICE, _SCOPED, _MAILED)), *_ABOUT]
        first, device, scoped, mailed, *about = found = self._redis.hmget(keys.player(player_id), wanted)
        if limited := scoped or mailed:
            return _player(player_id, about, msgspec.json.decode(limited, type=Device).grant), None
        if not (device or first == token_hash.encode()):
            return None, None
        values = b"\0".join([each or b"" for each in found])
        read = Unchanged(keys.player(player_id), msgspec.json.encode(wanted), values)
        return _player(player_id, about), None if is_cluster(self._redis) else read

    def find_all(self, player_ids: Iterable[str]) -> dict[str, Player]:
        """Those who have not been forgotten."""
        wanted, pipeline = list(dict.fromkeys(player_ids)), self._redis.pipeline(transaction=False)
        for player_id in wanted:
            pipeline.hmget(keys.player(player_id), _ABOUT)
        return {player.id: player for player in map(_player, wanted, pipeline.execute()) if player}

    def names(self, player_ids: Sequence[str]) -> dict[str, str]:
        """The names of those who have not been forgotten."""
        pipeline = self._redis.pipeline(transaction=False)
        for player_id in player_ids:
            pipeline.hget(keys.player(player_id), "name")
        return {key: name.decode() for key, name in zip(player_ids, pipeline.execute(), strict=True) if name}

    def everyone(self) -> Iterator[Player]:
        ids = set(map(keys.owner_of, self._redis.scan_iter(match=keys.PLAYER_PATTERN, count=1000)))
        return filter(None, map(self.find, sorted(ids)))

    def referees(self) -> list[str]:
        """The ids of those who can rule: not the suspended."""
        self.complete_directory()
        listed = self.find_all(self.directory.referees()).values()
        return [each.id for each in listed if each.referee and not (each.suspended or each.leaving)]

    def complete_directory(self, most: int | None = None) -> bool:
        """Lists every player, once. Says whether that is done: it gives up if there are more than `most`."""
        if self.directory.is_complete():
            return True
        scan = self._redis.scan_iter(match=keys.PLAYER_PATTERN, count=1000)
        ids = [keys.owner_of(key) for key in islice(scan, None if most is None else most + 1)]
        if most is not None and len(ids) > most:
            return False
        for start in range(0, len(ids), _LISTED_AT_A_TIME):
            self.directory.list_all(self.find_all(ids[start : start + _LISTED_AT_A_TIME]).values())
        self.directory.mark_complete()
        return True

    def set_referee(self, player_id: str, referee: bool) -> bool:
        if referee:
            self.directory.list_referee(player_id)
        return self._change(player_id, {"referee": int(referee)})

    def mark(self, player_id: str, mark: Mark, value: bool, tasks: Mapping[Task, int] | None = None) -> bool:
        return self._write(player_id, {mark: int(value)}, tasks=tasks).written

    def set_time_zone(self, player_id: str, zone: str) -> bool:
        return self._change(player_id, {"time_zone": zone})

    def set_language(self, player_id: str, code: str) -> bool:
        return self._change(player_id, {"language": code})

    def suspend(self, player_id: str, reason: str) -> bool:
        """An empty reason ends the suspension."""
        return self._change(player_id, {"suspended": reason})

    def plan_away(
        self, player_id: str, until: int, attempt: Attempt, tasks: Mapping[Task, int], value: str
    ) -> Answer:
        return self._write(player_id, {f"{_AWAY_PLAN}{until}": 1}, attempt=attempt, tasks=tasks, value=value)

    def is_away_planned(self, player_id: str, until: int) -> bool:
        return bool(self._redis.hexists(keys.player(player_id), f"{_AWAY_PLAN}{until}"))

    def begin_away(self, player_id: str, until: int) -> None:
        plan, player = f"{_AWAY_PLAN}{until}", self.find(player_id)
        # A worker may come to this plan after a later, longer vacation has begun.
        self._change(player_id, {"away_until": max(until, player.away_until if player else 0)}, [plan], plan)

    def end_away(self, player_id: str) -> None:
        self._change(player_id, {"away_until": 0}, [_AWAY_PLAN])

    def rename(self, player: Player, name: str, tasks: Mapping[Task, int]) -> bool:
        """The old name stays in the record until `list_name` has taken it out of the directory."""
        old = {_OLD_NAME + secrets.token_hex(4): player.name}
        return self._write(player.id, {"name": name, **old}, tasks=tasks).written

    def list_name(self, player_id: str) -> None:
        """Makes the directory show the player's name, and no earlier one."""
        fields = self._fields(player_id)
        if not (player := _player(player_id, _about(fields))):
            return
        self.directory.list_name(player_id, player.name)
        for field, old in fields.items():
            if field.startswith(_OLD_NAME.encode()):
                self.directory.unlist_name(player_id, old.decode(), keep=player.name)
                self._redis.hdel(keys.player(player_id), field)

    def devices(self, player_id: str) -> list[Device]:
        """Oldest first."""
        fields = self._fields(player_id)
        found = [msgspec.json.decode(raw, type=Device) for raw in _under(_DEVICE, fields)]
        if first := fields.get(b"token_hash"):
            found.insert(0, Device(first.decode(), "First device", int(fields[b"created_at"])))
        return sorted(found, key=lambda device: device.created_at)

    def add_device(self, player_id: str, device: Device, asker: str, attempt: Attempt, salt: str) -> Answer:
        """`asker` is the hash of the token that asks for it, which must still be good."""
        only_with = self._token_field(player_id, asker)
        return self._write(player_id, _stored(device), (), only_with, attempt, value=salt, most=MOST_DEVICES)

    def scoped(self, player_id: str) -> list[Device]:
        """The tokens with a scope, expired or not, oldest first."""
        fields = self._fields(player_id)
        kept = [*_under(_SCOPED, fields), *_under(_MAILED, fields)]
        return sorted((msgspec.json.decode(raw, type=Device) for raw in kept), key=lambda d: d.created_at)

    def add_scoped(
        self,
        player_id: str,
        new: Device,
        dropped: Sequence[Device],
        asker: str | None = None,
        attempt: Attempt = NO_KEY,
        salt: str = "",
    ) -> Answer:
        """Without an `asker` it is for a mail, and takes none of the player's room."""
        only_with, most = (self._token_field(player_id, asker), MOST_SCOPED) if asker else ("name", 0)
        drop = list(map(_device_field, dropped))
        return self._write(player_id, _stored(new), drop, only_with, attempt, value=salt, most=most)

    def remove_device(self, player_id: str, device: Device) -> None:
        field = _device_field(device) if device.grant else self._token_field(player_id, device.token_hash)
        self._change(player_id, {}, drop=[field])

    def remove_buttons(self, player_id: str) -> None:
        """Ends the tokens in all the mails that the player was sent."""
        self._change(player_id, {}, drop=[_MAILED])

    def replace_devices(
        self,
        player_id: str,
        device: Device,
        asker: str | None,
        attempt: Attempt,
        tasks: Mapping[Task, int],
        salt: str,
    ) -> Answer:
        """Leaves only this device. Mailed links stop working, and without an `asker` so does every code."""
        drop = [_FIRST_TOKEN, _DEVICE, _SCOPED, _MAILED, f"{_CODE}link:" if asker else _CODE]
        only_with = self._token_field(player_id, asker) if asker else "name"
        return self._write(player_id, _stored(device), drop, only_with, attempt, tasks, salt)

    def codes(self, player_id: str) -> list[Code]:
        return [msgspec.json.decode(raw, type=Code) for raw in _under(_CODE, self._fields(player_id))]

    def add_code(self, player_id: str, code: Code, attempt: Attempt = NO_KEY, salt: str = "") -> Answer:
        """A recovery code replaces the one before. Of the links, only the latest few are kept."""
        drop = [f"{_CODE}recovery:"]
        if code.expires_at:
            links = sorted((c for c in self.codes(player_id) if c.expires_at), key=lambda c: -c.created_at)
            drop = list(map(_code_field, links[_MOST_LINKS - 1 :]))
        return self._write(
            player_id, {_code_field(code): msgspec.json.encode(code)}, drop, attempt=attempt, value=salt
        )

    def draft_code(self, player_id: str, code_hash: str) -> bool:
        """Only the latest draft is kept."""
        return self._change(player_id, {_DRAFT + code_hash: 1}, [_DRAFT])

    def confirm_code(self, player_id: str, code: Code) -> bool:
        """Makes the draft the recovery code."""
        stored, drop = {_code_field(code): msgspec.json.encode(code)}, [f"{_CODE}recovery:", _DRAFT]
        return self._change(player_id, stored, drop, only_with=_DRAFT + code.code_hash)

    def spend_code(
        self,
        player_id: str,
        code: Code,
        device: Device,
        displaced: Sequence[Device],
        attempt: Attempt,
        salt: str,
    ) -> Answer:
        """Swaps the code for a device, in one step."""
        drop = [_code_field(code), *(self._token_field(player_id, each.token_hash) for each in displaced)]
        return self._write(player_id, _stored(device), drop, _code_field(code), attempt, value=salt)

    def wanting_notices(self, player_ids: Sequence[str]) -> set[str]:
        pipeline = self._redis.pipeline(transaction=False)
        for player_id in player_ids:
            pipeline.exists(keys.channels(player_id))
        return {key for key, wants in zip(player_ids, pipeline.execute(), strict=True) if wants}

    def remove(self, player_id: str) -> None:
        fields = self._fields(player_id)
        if player := _player(player_id, _about(fields)):
            for name in (player.name, *map(bytes.decode, _under(_OLD_NAME, fields))):
                self.directory.unlist_name(player.id, name)
            self.directory.unlist_referee(player.id)
        self._redis.delete(keys.player(player_id))

    def _fields(self, player_id: str) -> dict[bytes, bytes]:
        fields: dict[bytes, bytes] = self._redis.hgetall(keys.player(player_id))
        return fields

    def _token_field(self, player_id: str, token_hash: str) -> str:
        """The token from registering has a field of its own, as in store format 1."""
        first = self._redis.hget(keys.player(player_id), _FIRST_TOKEN) == token_hash.encode()
        return _FIRST_TOKEN if first else _DEVICE + token_hash

    def _change(
        self, player_id: str, fields: Mapping[str, object], drop: Sequence[str] = (), only_with: str = "name"
    ) -> bool:
        return self._write(player_id, fields, drop, only_with).written

    def _write(
        self,
        player_id: str,
        fields: Mapping[str, object],
        drop: Sequence[str] = (),
        only_with: str = "name",
        attempt: Attempt = NO_KEY,
        tasks: Mapping[Task, int] | None = None,
        value: str = "",
        most: int = 0,
    ) -> Answer:
        """`drop` holds the beginnings of the fields to delete."""
        pairs = [each for pair in fields.items() for each in pair]
        args = [only_with, most, len(drop), *drop, *pairs, keys.news(account_of(player_id))]
        return self._change_script([keys.player(player_id)], args, attempt, tasks, value=value)


def _player(player_id: str, about: Sequence[Any], grant: Grant | None = None) -> Player | None:
    name, created_at, referee, operator, bot, suspended, leaving, away_until, time_zone, language = about
    if name is None:
        return None
    return Player(
        player_id,
        name.decode(),
        int(created_at),
        referee=referee == b"1",
        operator=operator == b"1",
        bot=bot == b"1",
        suspended=(suspended or b"").decode(),
        leaving=leaving == b"1",
        away_until=int(away_until or 0),
        time_zone=(time_zone or b"").decode(),
        language=(language or b"").decode(),
        grant=grant,
    )


def _about(fields: dict[bytes, bytes]) -> list[bytes | None]:
    return [fields.get(name.encode()) for name in _ABOUT]


def _under(prefix: str, fields: dict[bytes, bytes]) -> list[bytes]:
    return [value for name, value in fields.items() if name.startswith(prefix.encode())]


def _stored(device: Device) -> dict[str, bytes]:
    return {_device_field(device): msgspec.json.encode(device)}


def _device_field(device: Device) -> str:
    kind = _DEVICE if device.grant is None else _MAILED if device.grant.mailed else _SCOPED
    return kind + device.token_hash


def _code_field(code: Code) -> str:
    return f"{_CODE}{'link' if code.expires_at else 'recovery'}:{code.code_hash}"
