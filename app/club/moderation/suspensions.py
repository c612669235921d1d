"""Suspending a player, so that no game or league waits for them, and ending that."""

import secrets

from app.club.leagues import members
from app.club.service import Service
from app.games import absences, lists
from app.games.effects import games_of
from app.platform.store.outbox import Task

_WORKER_STEPS_IN_MS = 30_000


def set_suspended(service: Service, player_id: str, reason: str) -> None:
    """An empty reason ends the suspension. If this breaks off, a worker finishes it."""
    task = Task("projections", "suspension", player_id, (secrets.token_hex(4),))
    service.store.outbox.add(task, service.clock.now() + _WORKER_STEPS_IN_MS)
    service.store.players.suspend(player_id, reason)
    carry_out(service, player_id)
    service.store.outbox.finish([task])


def carry_out(service: Service, player_id: str) -> None:
    members.look_at_leagues_of(service, player_id)
    # In this order, so that a table that starts meanwhile is not missed.
    for status in ("waiting", "playing"):
        for game in list(lists.every_game(service, [games_of(player_id, status)])):
            absences.cover(service, game.id)
