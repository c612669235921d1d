"""A table at one version: the game, and all that goes on around it."""

from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

from msgspec.structs import replace

from domain.messages import Event, Seat, Value
from domain.ruleset import AnyRuleset, with_item
from domain.table.messages import TABLE_EVENTS, Actor, Fixed, GameEnded, Outcome, Until
from domain.table.setup import Parent, Settings, Setup

Status: TypeAlias = Literal["waiting", "playing", "finished"]
DAY = 86_400_000
DISPUTE_LAPSES_AFTER = 14 * DAY
TABLE_EXPIRES_AFTER = 30 * DAY
OVERDUE_AFTER = 14 * DAY
"""How long the others have to wait for one turn in a game with no clock."""


class Chair(Value, frozen=True):
    kind: Literal["open", "player", "bot"]
    bot: str | None = None
    """The bot that moves for this seat now: its owner, or a stand-in."""
    until: Until | None = None
    """How long a stand-in stays."""
    entropy: str = ""
    resigned: bool = False
    vacation_days: int = 0
    away_until: int = 0
    key: str = ""
    """The public key that this seat signs with."""
    key_replaced: bool = False
    """The key was set without the old one's signature, so only the server vouches for it."""
    unsigned: int = 0
    """How many commands came unsigned although the seat had a key."""
    commitment: str = ""
    share: str | None = None
    timed_out: int = 0
    """When the player ran out of time, if they have sent nothing since."""
    offered_by: tuple[Seat, ...] = ()
    offered: bool = False
    """A substitute may take this seat."""
    substituted: int = 0
    """The version at which a substitute last took it."""


class Turn(Value, frozen=True, gc=False):
    """A seat's time to decide, which may take several steps."""

    seat: Seat
    since: int
    """The version at which it began."""
    began_at: int
    deadline: int | None
    borrowed: int = 0
    """How many of the seat's next turns have had their time already, before they were taken back."""


class Takeback(Value, frozen=True):
    seat: Seat
    to: int
    waiting_for: tuple[Seat, ...]


class Dispute(Value, frozen=True):
    seat: Seat
    version: int
    reason: str
    opened_at: int


class Adjustment(Value, frozen=True):
    seat: Seat
    points: int
    reason: str
    version: int


class Ruling(Value, frozen=True):
    version: int
    outcome: Outcome
    reason: str


class Step(Value, frozen=True, eq=False):
    """One record, linked to the one before, with the position that a takeback or a rewind may return to."""

    version: int
    actor: Actor
    events: tuple[Event, ...]
    chairs: tuple[Chair, ...]
    time_left: int | None
    """On the clock of the seat to act, when the command came in."""
    back_to: int | None
    before: "Step | None"
    game: Any = None
    adjustments: tuple[Adjustment, ...] = ()
    moved: bool = False
    """It is the deal or a move."""
    stands_on: "Step | None" = None
    """The last deal or move before it that it left standing."""
    ended_turn: bool = False
    borrowed: int = 0
    """That of the mover's turn."""
    credited_until: int = 0
    time: int = 0

    def __repr__(self) -> str:
        return f"Step({self.version})"

    @property
    def game_events(self) -> list[Event]:
        return [event for event in self.events if type(event) not in TABLE_EVENTS]

    def moves(self) -> "Iterator[Step]":
        """The moves that stand after this record, newest first, and lastly the deal."""
        step = self if self.moved else self.stands_on
        while step is not None:
            yield step
            step = step.stands_on


class Table(Value, frozen=True):
    """Times are milliseconds since 1970, taken from the records."""

    rules: AnyRuleset
    version: int = 0
    time: int = 0
    status: Status = "waiting"
    settings: Settings = Settings()
    setup: Setup = Setup()
    commitment: str = ""
    entropy: str = ""
    components_hash: str = ""
    fixed: tuple[Fixed, ...] = ()
    parent: Parent | None = None
    created_at: int = 0
    chairs: tuple[Chair, ...] = ()
    """By seat."""
    seating: tuple[int, ...] = ()
    """By seat, the place in the list that the game was created with."""
    started: int = 0
    """The version that dealt."""
    game: Any = None
    seat: Seat | None = None
    """Whose turn it is, even while the game is held. Of several seats, a bot's comes first."""
    turn: int = 0
    """The version at which this seat's turn began."""
    turn_began_at: int = 0
    deadline: int | None = None
    """That turn's, or before a sealed deal the one for revealing shares."""
    credited_until: int = 0
    """Downtime before this time is already made up for."""
    held_at: int | None = None
    """When a pause or a dispute stopped play."""
    paused: bool = False
    pause_asked_by: tuple[Seat, ...] = ()
    takeback: Takeback | None = None
    dispute: Dispute | None = None
    disputes_by: tuple[Seat, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    bots_took_back: bool = False
    result: GameEnded | None = None
    history: Step | None = None
    table_version: int = 1
    """The version of the table's own rules, which a game keeps to its end."""
    turns: tuple[Turn, ...] = ()
    on_turn: tuple[Seat, ...] = ()
    """The seats of `turns`."""
    call_off_asked_by: tuple[Seat, ...] = ()
    helped: tuple[Seat, ...] = ()
    """The seats whose win would not be rated, as a bot's consent to their takeback was taken for granted."""
    rulings: tuple[Ruling, ...] = ()
    released_at: int = 0
    """When the last pause or dispute ended."""

    @property
    def acting(self) -> tuple[Seat, ...]:
        """The seats that may move now."""
        return self.on_turn if self.held_at is None else ()

    @property
    def to_act(self) -> Seat | None:
        return self.seat if self.held_at is None else None

    @property
    def bot_to_act(self) -> str | None:
        return None if self.to_act is None else self.chairs[self.to_act].bot

    def turn_of(self, seat: Seat | None) -> Turn | None:
        for turn in self.turns:
            if turn.seat == seat:
                return turn
        return None

    def deadline_of(self, seat: Seat) -> int | None:
        """When the person in this seat runs out of time, if their clock is running."""
        if self.status == "waiting":
            return self.deadline if seat in self.awaiting_shares else None
        turn = self.turn_of(seat)
        return turn.deadline if turn and self.held_at is None and not self.chairs[seat].bot else None

    def overdue_at(self, seat: Seat) -> int | None:
        """In a game with no clock, when the others may stop waiting for the person who is to move."""
        if self.settings.clock or self.table_version < 3 or seat not in self.acting or self.chairs[seat].bot:
            return None
        turn = self.turn_of(seat)
        if turn is None or len(self.people) < 2:
            return None
        return max(turn.began_at, self.released_at) + OVERDUE_AFTER

    def is_overdue(self, seat: Seat) -> bool:
        return (since := self.overdue_at(seat)) is not None and self.time >= since

    @property
    def turn_deadline(self) -> int | None:
        """The nearest deadline of any person."""
        if self.deadline is None or self.status == "waiting":
            return self.deadline
        return min(filter(None, map(self.deadline_of, self.on_turn)), default=None)

    @property
    def due(self) -> int | None:
        """When the clock next has something to do."""
        if self.status == "waiting" and self.table_version > 1:
            return self.deadline or self.time + TABLE_EXPIRES_AFTER
        return self.dispute.opened_at + DISPUTE_LAPSES_AFTER if self.dispute else self.turn_deadline

    @property
    def full(self) -> bool:
        return all(chair.kind != "open" for chair in self.chairs)

    @property
    def awaiting_shares(self) -> tuple[Seat, ...]:
        """The seats whose shares a sealed deal waits for, once every seat is taken."""
        if self.status != "waiting" or not self.settings.sealed_deal or not self.full:
            return ()
        chairs = self.chairs
        return tuple(seat for seat in self.people if chairs[seat].commitment and chairs[seat].share is None)

    @property
    def counts(self) -> bool:
        """Whether the game has a result that stands."""
        return self.result is not None and self.result.ending in ("played", "resigned")

    @property
    def rated(self) -> bool:
        if self.result and (not self.counts or any(seat in self.helped for seat in self.result.winners)):
            return False
        return self.settings.rated and not (self.fixed or self.settings.hints or self.bots_took_back)

    @property
    def people(self) -> tuple[Seat, ...]:
        """The seats of the people still in the game."""
        return tuple([s for s, each in enumerate(self.chairs) if each.kind == "player" and not each.resigned])

    @property
    def present(self) -> tuple[Seat, ...]:
        """The people for whom no bot stands in."""
        return tuple(seat for seat in self.people if self.chairs[seat].bot is None)

    def steps(self) -> Iterator[Step]:
        """Every record so far, newest first."""
        step = self.history
        while step is not None:
            yield step
            step = step.before

    def step_at(self, version: int) -> Step | None:
        return next((step for step in self.steps() if step.version <= version), None)

    def moves(self) -> Iterator[Step]:
        """The moves that stand, newest first, and lastly the deal."""
        return self.history.moves() if self.history else iter(())

    def line(self, version: int | None = None) -> list[Step]:
        """The deal and the moves that lead to the position at a version, without those since undone."""
        step = self.history if version is None else self.step_at(version)
        return list(step.moves())[::-1] if step else []

    def game_at(self, version: int) -> Any:
        step = self.step_at(version)
        return self.rules.empty(len(self.chairs)) if step is None or step.game is None else step.game

    def chairs_at(self, version: int) -> tuple[Chair, ...]:
        return next(step.chairs for step in self.steps() if step.version == version)

    def with_chair(self, seat: Seat, **changes: Any) -> "Table":
        return replace(self, chairs=with_item(self.chairs, seat, replace(self.chairs[seat], **changes)))
