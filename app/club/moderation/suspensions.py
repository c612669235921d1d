"""Suspending a player, so that no game or league waits for them, and ending that."""

from app.club.leagues import members
from app.club.service import Service
from app.games.commands import absences
from app.games.queries import lists


def set_suspended(service: Service, player_id: str, reason: str) -> None:
    """An empty reason ends the suspension. It can be repeated, and the act's job does so if it breaks off."""
    service.store.players.suspend(player_id, reason)
    carry_out(service, player_id)


def carry_out(service: Service, player_id: str) -> None:
    members.check_leagues_of(service, player_id)
    # In this order, so that a table that starts meanwhile is not missed.
    for status in ("waiting", "playing"):
        for game in lists.all_games_of(service, player_id, status):
            absences.cover(service, game.id)
