"""What happens when a deadline comes, and the heartbeat that tells downtime from a player's own time."""

import logging
import time
from contextlib import suppress

from app.service.games.moves import apply
from app.service.service import Service
from app.store.games.streams import Conflict
from domain.messages import Command
from domain.table.messages import CLOCK, CreditDowntime, TimeOut

_log = logging.getLogger(__name__)
BEAT_MS = 1000


def keep_beating(service: Service) -> None:
    """Runs for as long as an API process does."""
    beaten: float | None = None
    while True:
        try:
            now = service.clock.now()
            # A running process knows how long it was really silent, even if the clock was set forward.
            up_at = 0 if beaten is None else now - int((time.monotonic() - beaten) * 1000)
            service.store.uptime.beat(now, up_at)
            beaten = time.monotonic()
        except Exception as error:
            _log.debug("no heartbeat", extra={"error": repr(error)})
        time.sleep(BEAT_MS / 1000)


def meet_deadline(service: Service, game_id: str, due: int) -> int | None:
    """Acts on the deadline if it still stands. Returns a time to be asked again at, if it is too soon."""
    while (game := service.games.load(game_id)).table.due == due:
        table, now, uptime = game.table, service.clock.now(), service.store.uptime
        # Until the API has been up since the deadline, an outage before it may be unrecorded.
        if now < due or uptime.last_beat() < due:
            return max(due, now + BEAT_MS // 2)
        since, lost = table.credited_until, 0
        for start, end in uptime.outages(since):
            # What one outage gives back can reach into the next.
            if start < due + lost:
                lost += end - max(start, since)
        command: Command = CreditDowntime(lost) if lost > 0 and table.turn_deadline else TimeOut()
        with suppress(Conflict):
            apply(service, game, CLOCK, [command])
    return None
