"""The games that wait for a player."""

from msgspec import Struct
from msgspec.structs import asdict

from app.games import projections
from app.games.players import Player
from app.games.queries import briefs
from app.games.queries.lists import brief_of, own_page
from app.games.queries.replies import GameSummary
from app.games.service import Core
from app.games.store.listings import Listed


class InboxGame(GameSummary, kw_only=True):
    waiting_for: projections.Awaited
    since: list[str]
    """What happened since the caller's last move."""
    url: str


class Inbox(Struct):
    games: list[InboxGame]
    next: str | None


def inbox_of(service: Core, player: Player, limit: int, after: Listed | None) -> Inbox:
    def show(game_id: str) -> InboxGame | None:
        brief = brief_of(service, game_id, told=True)
        if brief is None or player.id not in brief.waited_for:
            return None
        shown = briefs.summary(service, brief, player.id)
        return InboxGame(
            **asdict(shown),
            waiting_for=brief.waited_for[player.id],
            since=briefs.missed_by(brief, player.id, shown),
            url=service.link(game_id),
        )

    return Inbox(*own_page(service, player, [projections.inbox_of(player.id)], limit, after, show))
