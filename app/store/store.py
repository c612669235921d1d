"""All the parts of the store, on one client."""

from typing import Any

from app.store import keys
from app.store.beside import Beside
from app.store.channels import Channels
from app.store.connection import is_cluster
from app.store.listings import Listings
from app.store.logs import Logs
from app.store.news import News
from app.store.outbox import Outbox
from app.store.players import Players
from app.store.projections import Projections
from app.store.replicas import Confirmed
from app.store.shortcut import shortcut
from app.store.uptime import Uptime

# It writes even a key that is there, so that the wait for replicas covers the first write too.
_KEEP_FIRST = """#!lua
local kept = redis.call('GET', KEYS[1]) or ARGV[1]
redis.call('SET', KEYS[1], kept)
return kept
"""


class Store:
    def __init__(self, redis: Any, replicas: int = 0) -> None:
        self.redis = redis
        self.append_checks_tokens = not is_cluster(redis)
        send = shortcut(redis)
        self.logs = Logs(redis, replicas, send)
        self.listings = Listings(redis)
        self.outbox = Outbox(redis)
        self.players = Players(redis, replicas, send)
        self.beside = Beside(redis)
        self.channels = Channels(redis)
        self.projections = Projections(redis)
        self.uptime = Uptime(redis)
        self.news = News(redis)
        self._keep_first = Confirmed(redis, replicas, _KEEP_FIRST)

    def check(self) -> None:
        self.redis.exists(keys.FORMAT)

    def signing_key(self, new: str) -> str:
        """The server's private key. The first process to ask decides it."""
        if (kept := self.redis.get(keys.SIGNING_KEY)) is None:
            kept = self._keep_first([keys.SIGNING_KEY], [new])
        return str(kept.decode())
