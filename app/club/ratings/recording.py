"""Counts a game exactly once: its stored entry is swapped, with all that follows from it, in one write."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from app.club.leagues import rounds
from app.club.ratings import privacy, ratings, tallies
from app.club.ratings.entries import entry_of, is_old, stored_entry, written
from app.club.ratings.store.figures import Changes, Generation
from app.club.service import Service
from app.games.game import Game
from app.platform.errors import Refused
from app.platform.store.outbox import Task
from domain import registry

RATING_SECONDS = 2.0
"""After this long, a job leaves the rest of the ratings to its next run."""
_YIELD_MS = 250


def summarise(service: Service, game_id: str) -> int | None:
    """The job that counts a game. Until the ratings are up to date, it returns a time to run again."""
    game = _record(service, game_id)
    if game is None:
        return None
    if game.private.league:
        rounds.schedule_check(service, game.private.league, f"{game.id}-{game.table.version}")
    return _settle(service, [game.table.rules.name])


def refigure(service: Service, task: Task) -> int | None:
    """The job that brings earlier releases' figures up to date, a few games at a time, with no replay."""
    live, cursor = service.store.projections.live(), int(task.args[0]) if task.args else 0
    cursor, found = live.scan_entries(cursor)
    old = {game_id: (raw, new) for game_id, raw in found.items() if (new := _updated(service, raw))}
    if old and not replace_entries(live, old):
        return service.clock.now() + _YIELD_MS
    if cursor:
        service.store.outbox.add(task._replace(args=(str(cursor),)), 0)
        return None
    return _settle(service, registry.names())


def _updated(service: Service, raw: bytes) -> bytes | None:
    """The entry as this release writes it, or None if it is so already."""
    entry = stored_entry(raw)
    if entry.summary and entry.summary.private is None:
        private = privacy.is_private(service, entry.summary)
        return written(replace(entry, summary=replace(entry.summary, private=private)))
    return written(entry) if is_old(raw) else None


def _settle(service: Service, rulesets: Iterable[str]) -> int | None:
    live, until = service.store.projections.live(), time.monotonic() + RATING_SECONDS
    for ruleset in rulesets:
        while (outcome := ratings.step(service, live, ruleset)) != "settled":
            if outcome == "overtaken":
                return service.clock.now() + _YIELD_MS
            if time.monotonic() >= until:
                return service.clock.now()
    return None


def _record(service: Service, game_id: str) -> Game | None:
    """None for a game that has been deleted, whose entry goes too."""
    while True:
        # The entries are read before the log, so what replaces one is never older than it.
        held = [(each, each.entries([game_id])[0]) for each in service.store.projections.in_use()]
        try:
            game = service.games.load_cold(game_id)
        except Refused as refusal:
            if refusal.kind != "missing":
                raise
            game = None
        new = entry_of(service, game) if game else b""
        if all(old == new or replace_entries(each, {game_id: (old, new)}) for each, old in held):
            return game


def replace_entries(generation: Generation, entries: Mapping[str, tuple[bytes, bytes]]) -> bool:
    """Takes away what each old entry added, and adds the new. False, with no change, if one was outdated."""
    changes = Changes()
    counts: Counter[tuple[str, str]] = Counter()
    meetings: Counter[tuple[str, str]] = Counter()
    for game_id, (old, new) in entries.items():
        changes.replace_entry(game_id, old, new)
        before, after = stored_entry(old).summary, stored_entry(new).summary
        # Learning whether a game was private changes no rating.
        rated_alike = not is_old(old) and after is not None and before == replace(after, private=None)
        for sign, raw, summary in ((-1, old, before), (1, new, after)):
            if summary is None or not summary.counted:
                continue
            for field, count in tallies.counts(summary):
                counts[field] += sign * count
            for meeting in tallies.meetings(summary):
                meetings[meeting] += sign
            for player, opponent in summary.opponents:
                if summary.rated and not is_old(raw):
                    counts[tallies.rivals_tally(summary.ruleset, player), opponent] += sign
            if summary.rated and not rated_alike:
                changes.set_rated(summary.ruleset, summary.position, sign > 0)
                changes.mark(summary.ruleset, summary.position, summary.players)
    changes.count(counts)
    changes.meet(meetings)
    return generation.commit(changes)
