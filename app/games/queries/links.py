"""What a client needs to work out a game's chain for itself, while the game is still secret."""

from typing import Any

from msgspec import UNSET, Raw, Struct, UnsetType

from app.games.game import Game
from app.games.players import Player
from app.games.service import Core
from domain.messages import Viewer
from replays.log.public import parts_of, without_hash


class Link(Struct):
    """One record of the chain. The log format specifies both parts."""

    public: dict[str, Any]
    """Its digest is the record's hash."""
    opening: dict[str, Any] | UnsetType = UNSET
    """For a move of your seat, or a game that you created. Its digest is the `command_hash`."""


def links(
    service: Core,
    game: Game,
    caller: Player | None,
    viewer: Viewer,
    after: int | None,
    last: int | None = None,
) -> list[Link] | UnsetType:
    """Those after a version, if the caller named one and the game's format has them."""
    if after is None or game.chain.header.format < 3:
        return UNSET
    seated = caller is not None and game.seat_of(caller.id) == viewer
    # The creator's command may hold a seed, which a token with a scope must not learn.
    creator = caller is not None and caller.id == game.private.host and not caller.grant
    found = []
    for record, line in service.games.records_and_lines(game, after + 1, last):
        public, opening = parts_of(without_hash(line, record.hash))
        own = (
            creator
            if record.header
            else seated and (record.actor.role, record.actor.seat) == ("player", viewer)
        )
        # They go out as the very bytes that were hashed.
        parts: list[Any] = [Raw(public), Raw(opening) if own and opening else UNSET]
        found.append(Link(*parts))
    return found
