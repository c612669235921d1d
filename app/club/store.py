"""The whole store: the core's parts, and those of each of the club's topics."""

from typing import Any

from app.club.accounts.store.blocks import Blocks
from app.club.accounts.store.invites import Invites
from app.club.accounts.store.players import Players
from app.club.accounts.store.quotas import Quotas
from app.club.chat.store.chat import Chat
from app.club.chat.store.notes import Notes
from app.club.mail_moves.store import MailMoves
from app.club.moderation.store import Moderation
from app.club.notices.store.channels import Channels
from app.club.ratings.store.generations import Projections
from app.games.store.parts import GameStore
from app.platform.store import keys


class Store(GameStore):
    players: Players

    def __init__(self, redis: Any, replicas: int = 0) -> None:
        super().__init__(redis, replicas, Players(redis, replicas))
        self.blocks = Blocks(redis, replicas)
        self.quotas = Quotas(redis)
        self.invites = Invites(redis, replicas)
        self.moderation = Moderation(redis)
        self.chat = Chat(redis)
        self.notes = Notes(redis)
        self.channels = Channels(redis)
        self.mail_moves = MailMoves(redis)
        self.projections = Projections(redis)

    def drop_address_index(self) -> None:
        """The next sign-in by mail makes it again, under the secret that the store has then."""
        self.redis.delete(keys.ADDRESSES_INDEXED)
        for key in self.redis.scan_iter(match=keys.ADDRESS_PATTERN, count=1000):
            self.redis.unlink(key)
        self.redis.delete(keys.ADDRESSES_INDEXED)  # A sign-in may have begun to fill it meanwhile.
