"""The parts of the store that the core and the club both use, on one client."""

from typing import Any

from app.platform.store import keys
from app.platform.store.allowances import Allowances
from app.platform.store.connection import RefusedForNow, primaries
from app.platform.store.format import use_tags_of
from app.platform.store.outbox import Outbox
from app.platform.store.signing_keys import SigningKeys
from app.platform.store.uptime import Uptime
from app.platform.store.writes import Answers

# Redis refuses a script with this first line whenever it would refuse a write.
_COULD_WRITE = "#!lua\nreturn 1"


class PlatformStore:
    def __init__(self, redis: Any, replicas: int = 0) -> None:
        use_tags_of(redis)
        self.redis, self.replicas = redis, replicas
        self.outbox = Outbox(redis)
        self.allowances = Allowances(redis)
        self.answers = Answers(redis, replicas)
        self.uptime = Uptime(redis)
        self.signing_keys = SigningKeys(redis, replicas)

    def check(self) -> None:
        self.redis.exists(keys.FORMAT)

    def check_writable(self) -> None:
        """Fails as a move would, and writes nothing."""
        for server in primaries(self.redis):
            server.eval(_COULD_WRITE, 0)
            if self.replicas and server.info("replication")["connected_slaves"] < self.replicas:
                raise RefusedForNow("Too few replicas are connected.")
