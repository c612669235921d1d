"""Finds the logs that are not packed, one batch of keys at a time."""

from typing import Any

from app.platform.store import keys
from app.platform.store.connection import primaries

START = ":0"
_KEYS_AT_A_TIME = 2000


def next_unpacked(redis: Any, place: str) -> tuple[list[str], str | None]:
    """Some games, and the place to go on from if there is more. A place is a server's run and a cursor."""
    servers: dict[str, Any] = {str(each.info("server")["run_id"]): each for each in primaries(redis)}
    runs = sorted(servers)
    run, _, cursor = place.partition(":")
    if run not in servers:
        # A cursor means nothing after a restart or a failover. What is packed by then is passed over.
        run, cursor = runs[0], "0"
    reached, found = servers[run].scan(int(cursor), keys.LOG_PATTERN, _KEYS_AT_A_TIME, "stream")
    later = [f"{run}:{reached}"] if reached else [f"{each}:0" for each in runs if each > run]
    return [keys.owner_of(key) for key in found], next(iter(later), None)
