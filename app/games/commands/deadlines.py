"""Acts on deadlines. The API's heartbeat records downtime, so that no player is charged for it."""

import logging
import time
from contextlib import suppress

from app.games.commands import absences
from app.games.commands.moves import apply
from app.games.game import Game
from app.games.service import Core
from app.games.store.streams import Conflict
from app.platform import meter
from app.platform.clock import HOST
from app.platform.errors import Refused
from app.platform.store.uptime import SHORTEST_OUTAGE_MS
from domain.messages import Command
from domain.table.messages import CLOCK, CreditDowntime, TimeOut

_log = logging.getLogger(__name__)
BEAT_MS = 1000
CLOCKS_APART_MS = 60_000
"""A heartbeat further in the future than this means that two hosts' clocks disagree."""


def keep_beating(service: Core) -> None:
    """Runs for as long as an API process does."""
    heart = Heart(service)
    while True:
        try:
            heart.beat()
        except Exception as error:
            _log.debug("no heartbeat", extra={"error": repr(error)})
        time.sleep(BEAT_MS / 1000)


class Heart:
    def __init__(self, service: Core) -> None:
        self._service = service
        self._beaten: int | None = None
        self._ahead: list[int] = []

    def beat(self) -> None:
        clock, store = self._service.clock, self._service.store
        steady, skipped = clock.steady(), clock.skipped()
        now = steady + skipped
        # Time added by the clock file is no outage. A jump of the host's clock, once accepted, is one.
        last = store.uptime.beat(now, 0 if self._beaten is None else self._beaten + skipped, skipped)
        self._beaten = steady
        self._ahead = [*self._ahead[-3:], last] if last > now + SHORTEST_OUTAGE_MS else []
        # A beat from the future that no other host renews: the clock has gone back.
        if self._ahead.count(last) == 4:
            store.outbox.bring_forward(now)
            if store.uptime.set_back(last, now, HOST):
                _log.warning("the clock went back", extra={"seconds": (last - now) // 1000})


def meet_deadline(service: Core, game_id: str, due: int) -> int | None:
    """Acts on the deadline if it still stands. Returns a time to be asked again at, if it is too soon."""
    uptime = service.store.uptime
    while (game := _load(service, game_id)).table.due == due:
        table, now = game.table, service.clock.now()
        # Until the API has been up since the deadline, an outage before it may be unrecorded.
        if now < due or not due <= uptime.last_beat() <= now + CLOCKS_APART_MS:
            return max(due, now + BEAT_MS // 2)
        meter.bill(game.payer)
        # The job that covers for an absent player may be late, and that must not cost them the game.
        absences.cover(service, game_id)
        since, lost = table.credited_until, 0
        for start, end in uptime.outages(since):
            # A deadline that one outage extends can fall inside the next outage.
            if start < due + lost:
                lost += end - max(start, since)
        if unplayable := uptime.was_unplayable(game_id):
            lost = now - since
        command: Command = CreditDowntime(lost) if lost > 0 and table.turn_deadline else TimeOut()
        with suppress(Conflict):
            apply(service, game, CLOCK, [command])
            if unplayable:
                uptime.set_unplayable(game_id, False)
    return None


def _load(service: Core, game_id: str) -> Game:
    try:
        return service.games.load(game_id)
    except Refused as refusal:
        # Nobody can move without the rules. Once they are back, the turn's time starts again.
        if refusal.code == "ruleset_missing":
            service.store.uptime.set_unplayable(game_id, True)
        raise
