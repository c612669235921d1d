"""A table at one version: the game, and all that goes on around it."""

from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

from domain.messages import Event, Seat, Value
from domain.ruleset import AnyRuleset
from domain.table.messages import EVENTS, Actor, Fixed, GameEnded, Until
from domain.table.setup import Parent, Settings, Setup

Status: TypeAlias = Literal["waiting", "playing", "finished"]
DAY = 86_400_000
DISPUTE_LAPSES_AFTER = 14 * DAY
_TABLE_EVENTS = frozenset(EVENTS)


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


class Step(Value, frozen=True, eq=False):
    """One record, linked to the one before, so that a takeback can fold its way to an earlier position."""

    version: int
    actor: Actor
    events: tuple[Event, ...]
    chairs: tuple[Chair, ...]
    time_left: int | None
    """On the clock of the seat to act, when the command came in."""
    back_to: int | None
    before: "Step | None"

    def __repr__(self) -> str:
        return f"Step({self.version})"

    @property
    def game_events(self) -> list[Event]:
        return [event for event in self.events if type(event) not in _TABLE_EVENTS]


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
    """Whose turn it is, even while the game is held."""
    turn: int = 0
    """The version at which this seat's unbroken run of steps began."""
    turn_began_at: int = 0
    deadline: int | None = None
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

    @property
    def to_act(self) -> Seat | None:
        return self.seat if self.held_at is None else None

    @property
    def bot_to_act(self) -> str | None:
        return None if self.to_act is None else self.chairs[self.to_act].bot

    @property
    def turn_deadline(self) -> int | None:
        return None if self.to_act is None or self.bot_to_act else self.deadline

    @property
    def due(self) -> int | None:
        """When the clock next has something to do."""
        return self.dispute.opened_at + DISPUTE_LAPSES_AFTER if self.dispute else self.turn_deadline

    @property
    def counts(self) -> bool:
        """Whether the game has a result that stands."""
        return self.result is not None and self.result.ending in ("played", "resigned")

    @property
    def rated(self) -> bool:
        spoilt = self.fixed or self.settings.hints or self.bots_took_back or (self.result and not self.counts)
        return self.settings.rated and not spoilt

    @property
    def people(self) -> tuple[Seat, ...]:
        """The seats of the people still in the game."""
        return tuple(
            s for s, chair in enumerate(self.chairs) if chair.kind == "player" and not chair.resigned
        )

    def steps(self) -> Iterator[Step]:
        """Every record so far, newest first."""
        step = self.history
        while step is not None:
            yield step
            step = step.before

    def line(self, version: int | None = None) -> list[Step]:
        """The deal and the moves that lead to the position at a version, without those since undone."""
        reach = self.version if version is None else version
        found = []
        for step in self.steps():
            if step.version > reach:
                continue
            if step.back_to is not None:
                reach = step.back_to
            elif step.game_events:
                found.append(step)
        return found[::-1]

    def game_at(self, version: int) -> Any:
        events = [event for step in self.line(version) for event in step.game_events]
        return self.rules.fold(self.rules.empty(len(self.chairs)), events)

    def chairs_at(self, version: int) -> tuple[Chair, ...]:
        return next(step.chairs for step in self.steps() if step.version == version)
