"""All the parts of the store, on one client."""

from typing import Any

from app.store import keys
from app.store.beside import Beside
from app.store.listings import Listings
from app.store.logs import Logs
from app.store.news import News
from app.store.outbox import Outbox
from app.store.players import Players
from app.store.uptime import Uptime


class Store:
    def __init__(self, redis: Any, replicas: int = 0) -> None:
        self.redis = redis
        self.logs = Logs(redis, replicas)
        self.listings = Listings(redis)
        self.outbox = Outbox(redis)
        self.players = Players(redis)
        self.beside = Beside(redis)
        self.uptime = Uptime(redis)
        self.news = News(redis)

    def check(self) -> None:
        self.redis.exists(keys.FORMAT)

    def signing_key(self, new: str) -> str:
        """The server's private key. The first process to ask decides it."""
        if (kept := self.redis.get(keys.SIGNING_KEY)) is None:
            self.redis.set(keys.SIGNING_KEY, new, nx=True)
            kept = self.redis.get(keys.SIGNING_KEY)
        return str(kept.decode())
