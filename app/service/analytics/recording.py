"""Counts a game exactly once: its stored entry is swapped, with all that follows from it, in one write."""

import time
from collections import Counter
from collections.abc import Callable, Mapping

from app.service.analytics import ratings, tallies
from app.service.analytics.summary import entry_of, stored_entry
from app.service.service import Service
from app.store.statistics.figures import Changes, Generation
from app.store.work.outbox import Task

RATING_SECONDS = 2.0
"""After this long, a job leaves the rest of the ratings to its next run."""
_YIELD_MS = 250


def summarise(service: Service, game_id: str) -> int | None:
    """The job. Its task is owed until the ratings are up to date, so it may return a time to run again."""
    ruleset = _record(service, game_id)
    live, until = service.store.projections.live(), time.monotonic() + RATING_SECONDS
    while (outcome := ratings.step(service, live, ruleset)) != "settled":
        if outcome == "overtaken":
            return service.clock.now() + _YIELD_MS
        if time.monotonic() >= until:
            return service.clock.now()
    return None


def _record(service: Service, game_id: str) -> str:
    while True:
        # The entries are read before the log, so what replaces one is never older than it.
        held = [(each, each.entries([game_id])[0]) for each in service.store.projections.in_use()]
        game = service.games.load_cold(game_id)
        new = entry_of(service, game)
        if all(old == new or replace_entries(each, {game_id: (old, new)}) for each, old in held):
            return game.table.rules.name


def replace_entries(generation: Generation, entries: Mapping[str, tuple[bytes, bytes]]) -> bool:
    """Takes away what each old entry added, and adds the new. False, with no change, if one was outdated."""
    changes = Changes()
    counts: Counter[tuple[str, str]] = Counter()
    meetings: Counter[tuple[str, str, str]] = Counter()
    for game_id, (old, new) in entries.items():
        changes.replace_entry(game_id, old, new)
        for sign, raw in ((-1, old), (1, new)):
            summary = stored_entry(raw).summary
            if summary is None or not summary.counted:
                continue
            for field, count in tallies.counts(summary):
                counts[field] += sign * count
            for meeting in tallies.meetings(summary):
                meetings[meeting] += sign
            if summary.rated:
                changes.set_rated(summary.ruleset, summary.position, sign > 0)
                changes.mark(summary.ruleset, summary.position, summary.players)
    changes.count(counts)
    changes.meet(meetings)
    return generation.commit(changes)


JOBS: dict[str, Callable[[Service, Task], int | None]] = {
    "summarise": lambda service, task: summarise(service, task.owner),
}
