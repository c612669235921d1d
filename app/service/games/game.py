"""A stored game: its chain, and what the server keeps out of the hashes."""

from domain.messages import Seat, Value
from domain.table.messages import GameEnded
from domain.table.state import Table
from replays.chain import Chain
from replays.record import Record, Seal


class Private(Value, frozen=True, omit_defaults=True):
    """Stored whole with each record that changes it."""

    seed: str
    invite: str
    host: str
    players: tuple[str | None, ...]
    """By chair."""
    invited: tuple[str | None, ...] = ()
    """By chair, whom a rematch keeps it for."""
    imported: Seal | None = None
    """The seal that an imported log came with."""


class Game(Value, frozen=True):
    chain: Chain
    private: Private
    newest: Record | None = None
    """The last record, if it is at hand: it is all that a client who keeps up asks for."""

    @property
    def id(self) -> str:
        return self.chain.header.game

    @property
    def table(self) -> Table:
        return self.chain.table

    @property
    def players(self) -> list[str | None]:
        """By seat."""
        return [self.private.players[chair] for chair in self.table.seating]

    @property
    def members(self) -> list[str]:
        """Everyone whose list of games has this one."""
        private = self.private
        invited = private.invited if self.table.status == "waiting" else ()
        return list(dict.fromkeys(filter(None, (private.host, *private.players, *invited))))

    @property
    def ended_at_version(self) -> int | None:
        """The version that gave the game the result that it has now."""
        if self.table.result is None:
            return None
        return next(step.version for step in self.table.steps() if GameEnded in map(type, step.events))

    def seat_of(self, player_id: str | None) -> Seat | None:
        players = self.private.players
        if player_id is None or player_id not in players:
            return None
        return self.table.seating.index(players.index(player_id))
