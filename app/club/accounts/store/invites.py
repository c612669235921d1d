"""The codes that let people register while registration is closed."""

from typing import Any

import msgspec
from msgspec import Struct

from app.platform.idempotency import Answer, Attempt
from app.platform.store import keys
from app.platform.store.writes import Write

_CODES = f"{keys.INVITES}:codes"

_ADD = "redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2]) return 1"
_USE = """
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
if redis.call('SCARD', KEYS[2]) >= tonumber(ARGV[3]) then return 0 end
return redis.call('SADD', KEYS[2], ARGV[2])
"""
_REMOVE = """#!lua flags=allow-oom
redis.call('HDEL', KEYS[1], ARGV[1])
redis.call('DEL', KEYS[2])
"""


class Invite(Struct, frozen=True):
    code: str
    uses: int
    """How many people can register with it."""
    created_at: int
    expires_at: int
    note: str


class Invites:
    def __init__(self, redis: Any, replicas: int = 0) -> None:
        self._redis = redis
        self._add, self._use = Write(redis, replicas, _ADD), Write(redis, replicas, _USE)
        self._remove = redis.register_script(_REMOVE)

    def add(self, invite: Invite, attempt: Attempt, salt: str) -> Answer:
        return self._add([_CODES], [invite.code, msgspec.json.encode(invite)], attempt, value=salt)

    def find(self, code: str) -> Invite | None:
        kept = self._redis.hget(_CODES, code)
        return msgspec.json.decode(kept, type=Invite) if kept else None

    def all(self) -> list[Invite]:
        """Newest first."""
        kept = (msgspec.json.decode(raw, type=Invite) for raw in self._redis.hvals(_CODES))
        return sorted(kept, key=lambda invite: -invite.created_at)

    def use(self, invite: Invite, player: str, attempt: Attempt, salt: str) -> Answer:
        return self._use(
            [_CODES, _users(invite.code)], [invite.code, player, invite.uses], attempt, value=salt
        )

    def users(self, code: str) -> list[str]:
        return sorted(player.decode() for player in self._redis.smembers(_users(code)))

    def remove(self, code: str) -> None:
        self._remove([_CODES, _users(code)], [code])


def _users(code: str) -> str:
    return f"{keys.INVITES}:users:{code}"
