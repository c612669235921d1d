"""The codes that let people register while registration is closed."""

from typing import Any

import msgspec
from msgspec import Struct

_CODES = "tb:{invites}:codes"

# Who used a code is kept, and not just how many, so that a retry does not use it up again.
_USE = """#!lua
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
if redis.call('SISMEMBER', KEYS[2], ARGV[2]) == 1 then return 1 end
if redis.call('SCARD', KEYS[2]) >= tonumber(ARGV[3]) then return 0 end
return redis.call('SADD', KEYS[2], ARGV[2])
"""


class Invite(Struct, frozen=True):
    code: str
    uses: int
    """How many people can register with it."""
    created_at: int
    expires_at: int
    note: str


class Invites:
    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._use = redis.register_script(_USE)

    def add(self, invite: Invite) -> None:
        self._redis.hsetnx(_CODES, invite.code, msgspec.json.encode(invite))

    def find(self, code: str) -> Invite | None:
        kept = self._redis.hget(_CODES, code)
        return msgspec.json.decode(kept, type=Invite) if kept else None

    def all(self) -> list[Invite]:
        """Newest first."""
        kept = (msgspec.json.decode(raw, type=Invite) for raw in self._redis.hvals(_CODES))
        return sorted(kept, key=lambda invite: -invite.created_at)

    def use(self, invite: Invite, player: str) -> bool:
        return bool(self._use([_CODES, _users(invite.code)], [invite.code, player, invite.uses]))

    def users(self, code: str) -> list[str]:
        return sorted(player.decode() for player in self._redis.smembers(_users(code)))

    def remove(self, code: str) -> None:
        self._redis.hdel(_CODES, code)
        self._redis.delete(_users(code))


def _users(code: str) -> str:
    return f"tb:{{invites}}:users:{code}"
