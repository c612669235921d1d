"""The games that wait for a player."""

from msgspec import Struct

from app.service.games import effects, replies
from app.service.games.game import Game
from app.service.games.lists import page, since_last_move
from app.service.games.replies import GameSummary
from app.service.service import Service
from app.store.accounts.players import Player
from app.store.games.listings import Listed


class InboxGame(GameSummary, kw_only=True):
    waiting_for: effects.Awaited
    since: list[str]
    """What happened since the caller's last move."""
    url: str


class Inbox(Struct):
    games: list[InboxGame]
    next: str | None


def inbox_of(service: Service, player: Player, limit: int, after: Listed | None) -> Inbox:
    def show(game: Game) -> InboxGame | None:
        if (wanted := effects.waited_for(game).get(player.id)) is None:
            return None
        names, seat = replies.names(service, game), game.seat_of(player.id)
        return InboxGame(
            **replies.summary_fields(game, player.id, names),
            waiting_for=wanted,
            since=since_last_move(game, seat, names) if seat is not None and game.table.started else [],
            url=service.link(game.id),
        )

    return Inbox(*page(service, [effects.inbox_of(player.id)], limit, after, show))
