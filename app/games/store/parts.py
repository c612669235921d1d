"""The parts of the store that hold games."""

from typing import Any

from app.games.players import Roster
from app.games.store.analyses import Analyses
from app.games.store.audit_log import AuditLog
from app.games.store.briefs import Briefs
from app.games.store.listings import Listings
from app.games.store.news import News
from app.games.store.refusals import Refusals
from app.games.store.rematches import Rematches
from app.games.store.streams import Logs
from app.games.store.traces import Traces
from app.platform.store.parts import PlatformStore


class GameStore(PlatformStore):
    def __init__(self, redis: Any, replicas: int, players: Roster) -> None:
        super().__init__(redis, replicas)
        self.players = players
        self.logs = Logs(redis, replicas)
        self.listings = Listings(redis)
        self.briefs = Briefs(redis)
        self.rematches = Rematches(redis)
        self.refusals = Refusals(redis, replicas)
        self.audit_log = AuditLog(redis)
        self.analyses = Analyses(redis)
        self.traces = Traces(redis)
        self.news = News(redis)
