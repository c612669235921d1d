"""The games that wait for a player."""

from collections.abc import Sequence

from msgspec import Struct

from app.games import projections
from app.games.game import Game
from app.games.players import Player
from app.games.queries import replies
from app.games.queries.lists import own_page
from app.games.queries.replies import GameSummary
from app.games.service import Core
from app.games.store.listings import Listed
from domain.messages import Seat, Viewer
from domain.table.state import Step
from domain.table.story import tell_steps


class InboxGame(GameSummary, kw_only=True):
    waiting_for: projections.Awaited
    since: list[str]
    """What happened since the caller's last move."""
    url: str


class Inbox(Struct):
    games: list[InboxGame]
    next: str | None


def inbox_of(service: Core, player: Player, limit: int, after: Listed | None) -> Inbox:
    def show(game: Game) -> InboxGame | None:
        if (wanted := projections.waited_for(game).get(player.id)) is None:
            return None
        who, seat = replies.seated(service, game), game.seat_of(player.id)
        return InboxGame(
            **replies.summary_fields(game, player.id, who),
            waiting_for=wanted,
            since=since_last_move(game, seat, who.names) if seat is not None and game.table.started else [],
            url=service.link(game.id),
        )

    return Inbox(*own_page(service, player, [projections.inbox_of(player.id)], limit, after, show))


def since_last_move(
    game: Game, seat: Seat, names: Sequence[str], most: int = 200, viewer: Viewer | None = None
) -> list[str]:
    """In plain sentences, as the seat or else `viewer` saw it. Of very many, only the latest are told."""
    table, missed = game.table, list[Step]()
    viewer = seat if viewer is None else viewer
    for step in table.steps():
        own = step.actor.role == "player" and step.actor.seat == seat and step.version > table.started
        if (own and step.game_events) or step.version < table.started or len(missed) >= most:
            break
        missed.append(step)
    return tell_steps(table, reversed(missed), viewer, names)[-most:]
