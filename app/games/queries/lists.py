"""Lists of games, a page at a time: a player's own, and the open disputes."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec import Struct

from app.games import access, projections
from app.games.game import Game
from app.games.players import Player
from app.games.queries import briefs
from app.games.queries.briefs import Brief
from app.games.queries.replies import GameSummary
from app.games.service import Core
from app.games.store.listings import Listed
from app.platform.errors import Refused

T = TypeVar("T")
_log = logging.getLogger(__name__)
STATUSES = ("waiting", "playing", "finished")
_LOOKED_AT = 500
"""The most games that one request filters. A page can be short and still have a next one."""


class GameList(Struct):
    games: list[GameSummary]
    next: str | None
    """Send it as `cursor` for the next page."""


def readable(service: Core, game_id: str) -> Game | None:
    """The game, or None if it cannot be loaded, so that one bad game does not spoil a list."""
    try:
        return service.games.load(game_id)
    except Refused as refusal:
        if refusal.kind != "missing":  # Whoever left a table still has it in their feed once it is deleted.
            _log.warning("a listed game cannot be read", extra={"game": game_id, "code": refusal.code})
        return None


def all_games_of(service: Core, player_id: str, *statuses: str) -> list[Game]:
    """The player's games with these statuses, or with any, newest first. It is for work that must miss none.

    Listings are derived and may have been deleted, so the player's feed is read too.
    """
    listings, wanted = service.store.listings, statuses or STATUSES

    def listed(*among: str) -> set[str]:
        return {
            each.game for each in listings.each([projections.games_of(player_id, status) for status in among])
        }

    ids = listings.in_feed(player_id) | listed(*wanted)
    if "finished" not in wanted:
        ids -= listed("finished")  # This only saves reading their logs.
    games = filter(None, (readable(service, game_id) for game_id in ids))
    theirs = [game for game in games if player_id in game.members and game.table.status in wanted]
    return sorted(theirs, key=lambda game: (-game.table.created_at, game.id))


def page(
    service: Core,
    listings: Sequence[str],
    limit: int,
    after: Listed | None,
    show: Callable[[str], T | None],
) -> tuple[list[T], str | None]:
    found: list[T] = []
    looked_at = 0
    while batch := service.store.listings.page(listings, limit + 1, after):
        for listed in batch:
            if after and (len(found) == limit or looked_at == _LOOKED_AT):
                return found, f"{after.rank}.{after.game}"
            after, looked_at = listed, looked_at + 1
            if shown := show(listed.game):
                found.append(shown)
        if len(batch) <= limit:
            break
    return found, None


def own_page(
    service: Core,
    player: Player,
    listings: Sequence[str],
    limit: int,
    after: Listed | None,
    show: Callable[[str], T | None],
) -> tuple[list[T], str | None]:
    """A page of a player's own listings. A token for one game gets no cursor, which would name another."""
    if not (player.grant and player.grant.game):
        return page(service, listings, limit, after, show)
    game = readable(service, player.grant.game)
    shown = show(game.id) if game and projections.listings(game).keys() & listings else None
    return [shown] if shown else [], None


def brief_of(service: Core, game_id: str, told: bool = False) -> Brief | None:
    """`told` asks for one with what each awaited player has missed."""
    brief = briefs.stored(service, game_id)
    if brief and not (told and brief.missed is None):
        return brief
    return briefs.make(service, game, told) if (game := readable(service, game_id)) else None


def summary_of(
    service: Core, game_id: str, caller: Player | None, wanted: Callable[[Brief], bool] = lambda brief: True
) -> GameSummary | None:
    brief = brief_of(service, game_id)
    return briefs.summary(service, brief, caller.id if caller else None) if brief and wanted(brief) else None


def listings_of(player: Player, status: str | None = None) -> list[str]:
    return [projections.games_of(player.id, each) for each in ([status] if status else STATUSES)]


def my_games(service: Core, player: Player, status: str | None, limit: int, after: Listed | None) -> GameList:
    show = partial(summary_of, service, caller=player)
    return GameList(*own_page(service, player, listings_of(player, status), limit, after, show))


def disputes(service: Core, referee: Player, limit: int, after: Listed | None) -> GameList:
    """The disputes that this referee may rule on, oldest first."""
    access.require_referee(referee)
    show = partial(summary_of, service, caller=referee, wanted=lambda brief: referee.id not in brief.seated)
    return GameList(*page(service, [projections.DISPUTES], limit, after, show))
