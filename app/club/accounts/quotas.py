"""How many tables, games, imports and forks one player may have at a time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from app.club.accounts.store.quotas import new_lease
from app.club.service import Service
from app.games.players import Player, Quota
from app.games.projections import games_of
from app.platform.errors import Refused
from app.platform.settings import quotas
from app.platform.store.connection import UNAVAILABLE
from domain.phrases import Phrase, chained, phrase

_ANY = ("waiting", "playing", "finished")
# The statuses in which a game counts, what to say when there are enough, and how to make room.
_QUOTAS: dict[Quota, tuple[tuple[str, ...], Phrase, Phrase]] = {
    "table": (
        ("waiting",),
        phrase("This server allows each player {n} tables that wait for players, and you have as many."),
        phrase("Cancel one, or wait until one starts."),
    ),
    "game": (
        ("waiting", "playing"),
        phrase("This server allows each player {n} unfinished games, and you have as many."),
        phrase("Finish one first."),
    ),
    "import": (
        _ANY,
        phrase("This server allows each player {n} imported games, and you have as many."),
        phrase("Delete one first."),
    ),
    "fork": (
        _ANY,
        phrase("This server allows each player {n} forks, and you have as many."),
        phrase("Delete one first."),
    ),
}


@contextmanager
def room_for(service: Service, player: Player, game_id: str, wanted: Sequence[Quota]) -> Iterator[None]:
    """Store or join the game inside this. It counts from the start, and for as long as it is the player's."""
    if not wanted or service.settings.rate_limit == "off":
        yield
        return
    held, lease, swept = service.store.quotas, new_lease(player.id, game_id), set[Quota]()
    sizes = {quota: quotas(service.settings.quotas)[f"{quota}s"] for quota in wanted}
    while full := held.hold(lease, sizes):
        if full in swept:
            _, reached, advice = _QUOTAS[full]
            detail = chained([reached.format(n=sizes[full]), advice])
            raise Refused("conflict", "quota_reached", detail)
        _sweep(service, player.id, full)
        swept.add(full)
    try:
        yield
    finally:
        with suppress(*UNAVAILABLE):  # The lease runs out by itself.
            held.end(lease)


@contextmanager
def room_for_league(
    service: Service, player_id: str, league_id: str, running: Callable[[], set[str]], most: int
) -> Iterator[None]:
    """Store the league inside this. `running` finds those that the player organises and that count."""
    if service.settings.rate_limit == "off":
        yield
        return
    held, lease = service.store.quotas, new_lease(player_id, league_id)
    # In this order, so that a league that is stored meanwhile is not taken for one that is over.
    counted, found = held.settled(player_id, "league"), running()
    held.release(player_id, "league", counted - found)
    held.count(player_id, "league", found - counted)
    if held.hold(lease, {"league": most}):
        detail = phrase("You organise {n} leagues that are running. Wait until one is over.", n=most)
        raise Refused("conflict", "too_many_leagues", detail)
    try:
        yield
    finally:
        with suppress(*UNAVAILABLE):
            held.end(lease)


def _sweep(service: Service, player_id: str, quota: Quota) -> None:
    """Games that count no longer are only cleared out here, so that no move has to think of quotas."""
    statuses = _QUOTAS[quota][0]
    games = service.store.quotas.settled(player_id, quota)
    # A listed game counts. One that is not may just have lost its listing, so its log decides.
    games -= service.store.listings.which_listed(games, [games_of(player_id, each) for each in statuses])
    gone = [game for game in games if not _counts(service, game, player_id, statuses)]
    service.store.quotas.release(player_id, quota, gone)


def _counts(service: Service, game_id: str, player_id: str, statuses: Sequence[str]) -> bool:
    try:
        game = service.games.load(game_id)
    except Refused:
        return False
    return player_id in game.members and game.table.status in statuses


def forget(service: Service, player_id: str) -> None:
    service.store.quotas.forget(player_id, (*_QUOTAS, "league"))
