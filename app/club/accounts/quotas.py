"""How many tables, games, imports and forks one player may have at a time."""

from app.club.service import Service
from app.games.effects import games_of
from app.games.players import Player
from app.games.policies import Quota
from app.platform.errors import Refused
from app.platform.settings import quotas

_ANY = ("waiting", "playing", "finished")
# The statuses in which a game counts, what a player calls such games, and how to make room.
_QUOTAS: dict[Quota, tuple[tuple[str, ...], str, str]] = {
    "table": (("waiting",), "tables that wait for players", "Cancel one, or wait until one starts."),
    "game": (("waiting", "playing"), "unfinished games", "Finish one first."),
    "import": (_ANY, "imported games", "Delete one first."),
    "fork": (_ANY, "forks", "Delete one first."),
}


def check(service: Service, player: Player, quota: Quota, game_id: str) -> None:
    """Call it before the game is stored or joined. It counts from then on, while it is the player's."""
    if service.settings.rate_limit == "off":
        return
    held, most = service.store.quotas, quotas(service.settings.quotas)[f"{quota}s"]
    if held.hold(player.id, quota, game_id, most):
        return
    # Games that count no longer are only cleared out here, so that no move has to think of quotas.
    statuses, things, advice = _QUOTAS[quota]
    held.release_unlisted(player.id, quota, [games_of(player.id, status) for status in statuses])
    if not held.hold(player.id, quota, game_id, most):
        detail = f"This server allows each player {most} {things}, and you have as many. {advice}"
        raise Refused("conflict", "quota_reached", detail)


def forget(service: Service, player_id: str) -> None:
    service.store.quotas.forget(player_id, _QUOTAS)
