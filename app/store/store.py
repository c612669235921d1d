"""All the parts of the store, on one client."""

from typing import Any

from app.store import keys
from app.store.accounts.channels import Channels
from app.store.accounts.chat import Chat
from app.store.accounts.notes import Notes
from app.store.accounts.players import Players
from app.store.accounts.traces import Traces
from app.store.games.analyses import Analyses
from app.store.games.listings import Listings
from app.store.games.looks import Looks
from app.store.games.news import News
from app.store.games.refusals import Refusals
from app.store.games.streams import Logs
from app.store.replicas import Confirmed
from app.store.statistics.generations import Projections
from app.store.work.outbox import Outbox
from app.store.work.uptime import Uptime

# It writes even a key that is there, so that the wait for replicas covers the first write too.
_KEEP_FIRST = """#!lua
local kept = redis.call('GET', KEYS[1]) or ARGV[1]
redis.call('SET', KEYS[1], kept)
return kept
"""


class Store:
    def __init__(self, redis: Any, replicas: int = 0) -> None:
        self.redis = redis
        self.logs = Logs(redis, replicas)
        self.listings = Listings(redis)
        self.outbox = Outbox(redis)
        self.players = Players(redis, replicas)
        self.refusals = Refusals(redis)
        self.looks = Looks(redis)
        self.analyses = Analyses(redis)
        self.chat = Chat(redis)
        self.notes = Notes(redis)
        self.traces = Traces(redis)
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
