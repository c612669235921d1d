"""The key that signs receipts and exports, the record of its rotations, and the secret that outlasts them."""

import secrets
from typing import Any, NamedTuple

from app.platform.store import keys
from app.platform.store.replicas import Confirmed

_NAMES = [keys.SIGNING_KEY, keys.KEY_HISTORY]
_READ = """#!lua flags=no-writes
return {redis.call('GET', KEYS[1]), unpack(redis.call('HMGET', KEYS[2], 'secret', 'handovers'))}
"""
# It writes even a key that is there, so that the wait for replicas covers the first write too.
_KEEP_FIRST = """#!lua
local kept = redis.call('GET', KEYS[1])
if not kept then redis.call('HSETNX', KEYS[2], 'secret', ARGV[2]) end
redis.call('SET', KEYS[1], kept or ARGV[1])
return kept or ARGV[1]
"""
_REPLACE = """#!lua
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[2])
redis.call('HSETNX', KEYS[2], 'secret', ARGV[3])
redis.call('HSET', KEYS[2], 'handovers', ARGV[4])
return 1
"""


class KeyRing(NamedTuple):
    private_key: str
    """Empty if the store has none."""
    secret: str
    """For `Platform.derived`. Store format 1 has none of its own, and uses its first private key."""
    handovers: bytes
    """A JSON list, in which each earlier key signs the next."""


def key_ring(private_key: bytes | None, secret: bytes | None, handovers: bytes | None) -> KeyRing:
    return KeyRing((private_key or b"").decode(), (secret or private_key or b"").decode(), handovers or b"[]")


class SigningKeys:
    def __init__(self, redis: Any, replicas: int) -> None:
        self._read = redis.register_script(_READ)
        self._keep_first = Confirmed(redis, replicas, _KEEP_FIRST)
        self._replace = Confirmed(redis, replicas, _REPLACE)

    def read(self) -> KeyRing:
        return key_ring(*self._read(_NAMES))

    def keep_first(self, private_key: str) -> str:
        """The store's key. The first process to offer one decides it."""
        return str(self._keep_first(_NAMES, [private_key, secrets.token_hex(32)]).decode())

    def replace(self, old_key: str, new: KeyRing) -> bool:
        """False if the store's key is no longer the old one. A secret that is there stays."""
        return bool(self._replace(_NAMES, [old_key, *new]))
