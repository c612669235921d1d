"""A stored game: its chain, and what the server keeps out of the hashes."""

from collections.abc import Sequence
from itertools import islice

from domain.messages import Seat, Value
from domain.phrases import phrase
from domain.table.messages import SERVER, GameEnded
from domain.table.state import Step, Table
from replays.log.chain import Chain
from replays.log.record import Record, Seal


class Private(Value, frozen=True, omit_defaults=True):
    """What the server keeps of a game outside its hashed log. Stored with each record that changes it."""

    seed: str
    invite: str
    host: str
    players: tuple[str | None, ...]
    """By chair."""
    invited: tuple[str | None, ...] = ()
    """By chair, the player for whom it is reserved."""
    imported: Seal | None = None
    """The seal that an imported log came with."""
    importers: tuple[str, ...] = ()
    """Who else imported the same log."""
    title: str = ""
    league: str = ""
    rematch_of: str = ""
    challenge: bool = False
    """The kept seats are for those players alone. In a rematch, the invite opens them too."""
    declined: bool = False
    """The game was cancelled by someone whom it kept a seat for."""
    declined_by: int | None = None
    """Their chair. Release 1.1.0 did not keep it."""
    barred: tuple[str, ...] = ()
    """The players whom the host has removed from the table."""
    originals: tuple[str | None, ...] = ()
    """By chair, who had it before the first substitute."""
    replaced: tuple[tuple[int, str], ...] = ()
    """Everyone whom a substitute has replaced, with the chair whose hidden pieces they saw."""


class Game(Value, frozen=True):
    chain: Chain
    private: Private
    newest: Record | None = None
    """The last record, if loaded. A client that is up to date asks for no other."""
    referees: tuple[str, ...] = ()
    """Those to be told of the last record, if it opened or closed a dispute."""
    newest_line: bytes = b""
    """The last record as it is stored, if loaded."""

    @property
    def id(self) -> str:
        return self.chain.header.game

    @property
    def table(self) -> Table:
        return self.chain.table

    @property
    def title(self) -> str:
        """That of a league's game is stored in English, and ends with its round."""
        title = self.private.title
        league, _, number = title.rpartition(", round ") if self.private.league else ("", "", "")
        if league and number.isdecimal():
            return phrase("{league}, round {n}", league=league, n=int(number))
        return title

    @property
    def players(self) -> list[str | None]:
        """By seat."""
        return [self.private.players[chair] for chair in self.table.seating]

    @property
    def rated_players(self) -> list[str | None]:
        """By seat. A substitute's result goes to the player whom they replaced."""
        originals = self.private.originals or self.private.players
        return [originals[chair] or self.private.players[chair] for chair in self.table.seating]

    @property
    def members(self) -> list[str]:
        """Everyone whose list of games has this one."""
        private = self.private
        invited = private.invited if self.table.status == "waiting" else ()
        everyone = (private.host, *private.players, *invited, *private.originals, *private.importers)
        return list(dict.fromkeys(filter(None, everyone)))

    @property
    def is_cancelled(self) -> bool:
        """Whether it ended before the deal."""
        return self.table.result is not None and not self.table.started

    @property
    def turned_away(self) -> list[str]:
        """Those for whom a table kept seats, once it has been cancelled."""
        return list(filter(None, self.private.invited)) if self.is_cancelled else []

    @property
    def ever_seated(self) -> tuple[str, ...]:
        """Everyone who has a seat, or whom a substitute replaced."""
        return tuple(filter(None, (*self.private.players, *(each for _, each in self.private.replaced))))

    @property
    def payer(self) -> str:
        """Who pays for the work that follows: the last person to act, or if none has lately, the host."""
        people = map(self.person_behind, islice(self.table.steps(), 100))
        return next(filter(None, people), self.private.host)

    def person_behind(self, step: Step) -> str | None:
        """The player who sent that record, if a player did."""
        if step.actor.role != "player" or step.actor.seat is None:
            return None
        # Until the deal, a record numbers players by chair.
        dealt = 0 < self.table.started < step.version
        return (self.players if dealt else self.private.players)[step.actor.seat]

    def kept_for(self, chair: int) -> str | None:
        """Whom an open chair is kept for."""
        invited = self.private.invited
        return invited[chair] if invited and self.table.chairs[chair].kind == "open" else None

    @property
    def ended_at_version(self) -> int | None:
        """The version that gave the game the result that it has now."""
        if self.table.result is None:
            return None
        return next(step.version for step in self.table.steps() if GameEnded in map(type, step.events))

    @property
    def analysed_version(self) -> int | None:
        """The version that an analysis goes up to. An import has one even if its game is not over."""
        unfinished_import = self.private.imported and self.table.status == "playing"
        return self.table.version if unfinished_import else self.ended_at_version

    def cancelled_because(self, names: Sequence[str] = ()) -> str:
        """A sentence on who cancelled the table, where the log does not say. Otherwise empty."""
        table, chair = self.table, self.private.declined_by
        if not self.is_cancelled or not table.history or self.private.imported:
            return ""
        if self.private.declined:
            if names and chair is not None:
                return phrase("{name} declined the game.", name=names[chair])
            return phrase("An invited player declined the game.")
        if table.history.actor == SERVER:
            return phrase("The game was called off, as one of its players could no longer play.")
        return phrase("The league called the game off before it started.") if self.private.league else ""

    def seat_of(self, player_id: str | None) -> Seat | None:
        players = self.private.players
        if player_id is None or player_id not in players:
            return None
        return self.table.seating.index(players.index(player_id))
