"""All the parts of the store, on one client."""

from typing import Any

from app.club.accounts.store.blocks import Blocks
from app.club.accounts.store.invites import Invites
from app.club.accounts.store.players import Players
from app.club.accounts.store.quotas import Quotas
from app.club.chat.store.chat import Chat
from app.club.chat.store.notes import Notes
from app.club.moderation.store import Moderation
from app.club.notices.store.channels import Channels
from app.club.ratings.store.generations import Projections
from app.games.store.analyses import Analyses
from app.games.store.listings import Listings
from app.games.store.looks import Looks
from app.games.store.news import News
from app.games.store.refusals import Refusals
from app.games.store.streams import Logs
from app.games.store.traces import Traces
from app.platform.store import keys
from app.platform.store.allowances import Allowances
from app.platform.store.connection import RefusedForNow, primaries
from app.platform.store.format import use_tags_of
from app.platform.store.outbox import Outbox
from app.platform.store.retries import Retries
from app.platform.store.signing_keys import SigningKeys
from app.platform.store.uptime import Uptime

# Redis refuses a script with this first line whenever it would refuse a write.
_COULD_WRITE = "#!lua\nreturn 1"


class Store:
    def __init__(self, redis: Any, replicas: int = 0) -> None:
        use_tags_of(redis)
        self.redis, self._replicas = redis, replicas
        self.logs = Logs(redis, replicas)
        self.listings = Listings(redis)
        self.outbox = Outbox(redis)
        self.players = Players(redis, replicas)
        self.blocks = Blocks(redis)
        self.quotas = Quotas(redis)
        self.allowances = Allowances(redis)
        self.invites = Invites(redis)
        self.moderation = Moderation(redis)
        self.retries = Retries(redis)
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
        self.signing_keys = SigningKeys(redis, replicas)

    def check(self) -> None:
        self.redis.exists(keys.FORMAT)

    def check_writable(self) -> None:
        """Fails as a move would, and writes nothing."""
        for server in primaries(self.redis):
            server.eval(_COULD_WRITE, 0)
            if self._replicas and server.info("replication")["connected_slaves"] < self._replicas:
                raise RefusedForNow("Too few replicas are connected.")

    def drop_address_index(self) -> None:
        """The next sign-in by mail makes it again, under the secret that the store has then."""
        self.redis.delete(keys.ADDRESSES_INDEXED)
        for key in self.redis.scan_iter(match=keys.ADDRESS_PATTERN, count=1000):
            self.redis.unlink(key)
        self.redis.delete(keys.ADDRESSES_INDEXED)  # A sign-in may have begun to fill it meanwhile.
