"""Makes everything that is derived from the logs again, while the service runs."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, NamedTuple, TypeAlias

from app.club.ratings import ratings
from app.club.ratings.entries import entry_of, stored_entry
from app.club.ratings.people import known_names
from app.club.ratings.recording import replace_entries
from app.club.ratings.store.figures import Generation
from app.club.service import Service
from app.games import relisting
from app.platform.errors import Refused
from app.platform.store.connection import UNAVAILABLE
from domain import registry
from replays.log.record import canonical

Stage: TypeAlias = Literal["games", "ratings"]
Progress: TypeAlias = Callable[[Stage, int, int], None]
"""Told the stage, how many games it has done, and how many it has in all."""
Skipped: TypeAlias = Callable[[str, str], None]
"""Told each game whose ruleset is not installed, and a sentence that says so."""
_BATCH = 25


class Superseded(Exception):
    """Another rebuild began, or the projections were deleted, while this one ran."""


class Rebuilt(NamedTuple):
    games: int
    counted: int
    rated: int
    strays: int
    """Entries of listings that no log accounted for."""
    damaged: dict[str, str]
    """The games whose logs cannot be read, with why."""


def rebuild(
    service: Service,
    progress: Progress = lambda stage, done, total: None,
    skipped: Skipped = lambda game, why: None,
) -> Rebuilt:
    """Fills a new generation, which jobs write to as well, and then makes it the live one."""
    store = service.store.projections
    generation = store.begin()
    try:
        store.sweep()
        # Listed after the generation began: a game that ends later reaches it through its own job.
        games = sorted(set(service.store.logs.games()))
        counted, rated, damaged = _record_all(service, generation, games, progress, skipped)
        _rate_all(service, generation, lambda done: progress("ratings", min(done, rated), rated))
    finally:
        with suppress(*UNAVAILABLE):
            store.abandon(generation)
            store.sweep()
    return Rebuilt(len(games), counted, rated, relisting.drop_stray_entries(service), damaged)


def _record_all(
    service: Service, generation: Generation, games: list[str], progress: Progress, skipped: Skipped
) -> tuple[int, int, dict[str, str]]:
    counted, rated, damaged = 0, 0, {}
    for start in range(0, len(games), _BATCH):
        batch, entries = games[start : start + _BATCH], {}
        for game_id in batch:
            try:
                game = service.games.load_cold(game_id)
                relisting.relist(service, game)
                entries[game_id] = entry_of(service, game)
            except UNAVAILABLE:
                raise
            except Exception as fault:
                cause, code = fault.__cause__ or fault, getattr(fault, "code", "")
                if code == "ruleset_missing":
                    skipped(game_id, str(fault))
                elif code != "no_such_game":  # deleted since it was listed
                    damaged[game_id] = cause.detail if isinstance(cause, Refused) else repr(cause)
        _add_missing(service, generation, {game_id: raw for game_id, raw in entries.items() if raw})
        summaries = [summary for raw in entries.values() if (summary := stored_entry(raw).summary)]
        counted += sum(summary.counted for summary in summaries)
        rated += sum(summary.rated for summary in summaries)
        progress("games", start + len(batch), len(games))
    return counted, rated, damaged


def _add_missing(service: Service, generation: Generation, entries: dict[str, bytes]) -> None:
    """Adds the entries that no job has written yet.

    If a log changed after its job, another job is queued already.
    """
    while True:
        held = zip(entries.items(), generation.entries(list(entries)), strict=True)
        if replace_entries(generation, {game_id: (b"", new) for (game_id, new), old in held if not old}):
            return
        _check_in_use(service, generation)


def _rate_all(service: Service, generation: Generation, progress: Callable[[int], None]) -> None:
    done = 0
    while not service.store.projections.go_live(generation, registry.names()):
        _check_in_use(service, generation)
        for ruleset in registry.names():
            while isinstance(rated := ratings.step(service, generation, ruleset), int):
                done += rated
                progress(done)


def _check_in_use(service: Service, generation: Generation) -> None:
    if not service.store.projections.is_in_use(generation):
        raise Superseded


def snapshot(service: Service) -> dict[str, dict[str, Any]]:
    """Every projection as plain data. Once no `projections` task is owed, a rebuild leaves it equal."""
    store = service.store.projections
    contents = store.read(store.contents)
    for name, content in contents.items():
        if name == "games":
            contents[name] = {game: canonical(stored_entry(raw)).decode() for game, raw in content.items()}
        elif name.startswith("tally:"):
            contents[name] = {field: count.decode() for field, count in content.items()}
        elif name.startswith("board:"):
            # As when it is served: someone who was forgotten during a job may still be on it.
            contents[name] = {player: content[player] for player in known_names(service, list(content))}
    return {name: content for name, content in contents.items() if content}
