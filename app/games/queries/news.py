"""Waiting for news: of one game, or of all of a player's games."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from msgspec import UNSET, Struct, UnsetType

from app.games import projections, scopes
from app.games.game import Game
from app.games.players import Player
from app.games.queries import lists, replies
from app.games.queries.links import Link
from app.games.queries.replies import RecordShown
from app.games.service import Core
from app.games.store.news import account_of
from domain.messages import Seat, Viewer
from domain.table.state import Status
from replays.log.signing import Receipt

T = TypeVar("T")
_READ_AGAIN_SECONDS = 15


class Records(Struct):
    version: int
    """The game's version now. Ask again after the last record if that is behind it."""
    records: list[RecordShown]
    chat: int | UnsetType = UNSET
    """The number of the latest message, if the query asked."""
    receipt: Receipt | UnsetType = UNSET
    """For the last of the records. Keep it, as you would the receipt for a move."""
    links: list[Link] | UnsetType = UNSET
    """With `?links=N`: the chain after version N, up to the last of the records or else up to `version`."""


class SeatToAct(Struct):
    seat: Seat
    player: str | None
    """Null if a bot moves for the seat."""
    name: str


class GameNews(Struct):
    id: str
    ruleset: str
    status: Status
    version: int
    your_turn: bool
    deadline: int | None
    waiting_for: projections.Awaited | None
    """What the game wants of you."""
    to_act: list[SeatToAct]
    """Whose turn it is. A host hears it too, without a seat."""


class Feed(Struct):
    games: list[GameNews]
    cursor: str
    """Send it as `after` to hear of what changes next."""


class Listener(NamedTuple):
    """A player who waits. Their token may be revoked meanwhile."""

    player_id: str
    check_token: Callable[[], None]
    """Raises `Refused` if it no longer works."""


def wait_for(
    service: Core,
    owner: str,
    listener: Listener | None,
    seconds: float,
    read: Callable[[], T],
    ready: Callable[[T], bool],
) -> T:
    """What `read` gives, as soon as it is ready or once the time is up. All polls and streams use it."""
    if seconds <= 0:
        return read()
    until = time.monotonic() + seconds
    owners = [owner, account_of(listener.player_id)] if listener else [owner]
    with service.store.news.about(*owners) as woken:
        done = ready(found := read())
        while True:
            left = until - time.monotonic()
            # No read after a timeout: the client's next wait begins with one anyway.
            if not done and (woken.wait(min(left, _READ_AGAIN_SECONDS)) or left > _READ_AGAIN_SECONDS):
                woken.clear()
                done = ready(found := read())
            # After the read, so that nothing is told which happened once the token was revoked.
            if listener:
                listener.check_token()
            if done or time.monotonic() >= until:
                return found


def game_after(
    service: Core,
    game_id: str,
    listener: Listener | None,
    version: int,
    seconds: float,
    chat: int | None = None,
) -> Game:
    """The game, once it is past that version or its chat is past that message."""

    def ready(game: Game) -> bool:
        said = chat is not None and service.policies.chat_length(game_id) > chat
        return game.table.version > version or said

    return wait_for(service, game_id, listener, seconds, lambda: service.games.load(game_id), ready)


def records(service: Core, game: Game, viewer: Viewer, after: int, limit: int, chat: bool = False) -> Records:
    found = service.games.records(game, after + 1, after + limit)
    shown = [replies.show_record(game, record, viewer) for record in found]
    reply = Records(game.table.version, shown, service.policies.chat_length(game.id) if chat else UNSET)
    if found and replies.can_vouch(service, game):
        reply.receipt = service.signer.receipt(game.id, found[-1].version, found[-1].hash)
    return reply


def feed(
    service: Core, player: Player, listener: Listener | None, marks: Sequence[int] | None, seconds: float
) -> Feed:
    """The games that changed since the marks. With none, the games that wait for the player now.

    A host who has no seat is then told of their running games too, to learn whose turn it is.
    """
    listings = service.store.listings

    def read() -> tuple[list[str], list[int]]:
        # The marks come first, so a change in between is told twice and not missed.
        changed, reached = listings.feed(player.id, marks)
        if marks is None:
            changed = [listed.game for listed in listings.each([projections.inbox_of(player.id)])]
            for listed in listings.each([projections.games_of(player.id, "playing")]):
                if (game := lists.readable(service, listed.game)) and _only_hosts(game, player):
                    changed.append(game.id)
        return [each for each in changed if scopes.reaches(player, each)], reached

    def ready(found: tuple[list[str], list[int]]) -> bool:
        nonlocal marks
        marks = found[1]
        return bool(found[0])

    changed, reached = wait_for(service, player.id, listener, seconds, read, ready)
    games = [game for each in changed if (game := lists.readable(service, each))]
    theirs = [game for game in games if player.referee or player.id in (*game.members, *game.turned_away)]
    return Feed([_news(service, game, player) for game in theirs], ".".join(map(str, reached)))


def _only_hosts(game: Game, player: Player) -> bool:
    return game.private.host == player.id and game.seat_of(player.id) is None and not game.private.imported


def _news(service: Core, game: Game, player: Player) -> GameNews:
    table, wanted = game.table, projections.waited_for(game).get(player.id)
    names = replies.seated(service, game, recent=True).names if table.acting else []
    return GameNews(
        game.id,
        table.rules.name,
        table.status,
        table.version,
        wanted == "move",
        projections.deadline_for(game, player.id),
        wanted,
        [
            SeatToAct(seat, None if table.chairs[seat].bot else game.players[seat], names[seat])
            for seat in table.acting
        ],
    )
