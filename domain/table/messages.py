"""The table's commands and events, and who may send what."""

from typing import Literal, TypeAlias

from domain.messages import Command, Event, Seat, Value
from domain.table.setup import Parent, Settings, Setup

Role: TypeAlias = Literal["host", "player", "bot", "referee", "clock"]
Ending: TypeAlias = Literal["played", "resigned", "cancelled", "voided"]
Until: TypeAlias = Literal["turn", "return", "end"]
Fixed: TypeAlias = Literal["seed", "deal", "components", "fork"]


class Actor(Value, frozen=True, omit_defaults=True, gc=False):
    """Who sent a command. It never names a person."""

    role: Role
    seat: Seat | None = None
    bot: str | None = None


HOST = Actor("host")
REFEREE = Actor("referee")
CLOCK = Actor("clock")


class CreateGame(Command, frozen=True):
    """Each seat is `me`, `open` or `bot:NAME`."""

    seats: tuple[str, ...]
    settings: Settings
    setup: Setup
    entropy: str = ""


class Join(Command, frozen=True):
    entropy: str = ""


class Leave(Command, frozen=True):
    """Give up your seat before the game starts."""


class Cancel(Command, frozen=True):
    """Call off your game before it starts."""


class Resign(Command, frozen=True):
    """Give up. With three or more players left, a bot plays your seat on."""


class TakeBack(Command, frozen=True):
    """Undo your last step, or every step after version `to`. Asks the others when it has to."""

    to: int | None = None


class AnswerTakeback(Command, frozen=True):
    """Agree to the takeback that was asked, or refuse it."""

    agree: bool


class Pause(Command, frozen=True):
    """Ask for a pause, or agree to one. The game pauses once every player has."""


class Resume(Command, frozen=True):
    """End a pause, or turn one down."""


class TakeVacation(Command, frozen=True):
    """Spend days from your bank. Your clock stands still for that long."""

    days: int


class ReturnToSeat(Command, frozen=True):
    """Take your seat back from the bot that stood in for you."""


class OpenDispute(Command, frozen=True):
    """Ask a referee to look at a version. The game waits for the ruling."""

    version: int
    reason: str


class WithdrawDispute(Command, frozen=True):
    """Drop the dispute that you opened."""


class DismissDispute(Command, frozen=True):
    """A referee's ruling: nothing changes."""

    reason: str


class Rewind(Command, frozen=True):
    """A referee's ruling: play goes on from the position at version `to`."""

    to: int
    reason: str


class AdjustScore(Command, frozen=True):
    """A referee's ruling: add points to a seat's score, or take some away."""

    seat: Seat
    points: int
    reason: str


class VoidGame(Command, frozen=True):
    """A referee's ruling: the game ends and counts for nothing."""

    reason: str


class TimeOut(Command, frozen=True):
    pass


class CreditDowntime(Command, frozen=True):
    milliseconds: int


class GameCreated(Event, frozen=True):
    """Each seat is `player`, `open` or `bot:NAME`. `fixed` says what the creator chose in secret."""

    seats: tuple[str, ...]
    commitment: str
    entropy: str
    settings: Settings
    fixed: tuple[Fixed, ...]
    parent: Parent | None = None


class SetupRecorded(Event, frozen=True):
    setup: Setup


class PlayerJoined(Event, frozen=True):
    """A chair is a place in the list of seats that the game was created with."""

    chair: int
    entropy: str


class PlayerLeft(Event, frozen=True):
    chair: int


class GameStarted(Event, frozen=True):
    """Seat K goes to whoever has chair `seating[K]`."""

    seating: tuple[int, ...]


class GameEnded(Event, frozen=True):
    ending: Ending
    scores: tuple[int, ...]
    winners: tuple[Seat, ...]


class PlayerResigned(Event, frozen=True):
    seat: Seat


class PlayerForfeited(Event, frozen=True):
    seat: Seat


class SeatTakenOver(Event, frozen=True):
    seat: Seat
    bot: str
    until: Until


class PlayerReturned(Event, frozen=True):
    seat: Seat


class TakebackAsked(Event, frozen=True):
    seat: Seat
    to: int


class TakebackAnswered(Event, frozen=True):
    seat: Seat
    agreed: bool


class TakenBack(Event, frozen=True):
    """`consent` is `none` if none was needed, and `bots` if a bot's consent was taken for granted."""

    seat: Seat
    to: int
    consent: Literal["none", "players", "bots"]


class PauseAsked(Event, frozen=True):
    seat: Seat


class PauseDeclined(Event, frozen=True):
    seat: Seat


class GamePaused(Event, frozen=True):
    pass


class GameResumed(Event, frozen=True):
    seat: Seat


class VacationTaken(Event, frozen=True):
    seat: Seat
    days: int


class TurnTimedOut(Event, frozen=True):
    seat: Seat


class DowntimeCredited(Event, frozen=True):
    milliseconds: int


class DisputeOpened(Event, frozen=True):
    seat: Seat
    version: int
    reason: str


class DisputeClosed(Event, frozen=True):
    outcome: Literal["dismissed", "rewound", "adjusted", "voided", "withdrawn", "lapsed"]
    reason: str


class GameRewound(Event, frozen=True):
    to: int


class ScoreAdjusted(Event, frozen=True):
    seat: Seat
    points: int
    reason: str


PLAYER_COMMANDS: tuple[type[Command], ...] = (
    Resign,
    TakeBack,
    AnswerTakeback,
    Pause,
    Resume,
    TakeVacation,
    ReturnToSeat,
    OpenDispute,
    WithdrawDispute,
)
RULINGS: tuple[type[Command], ...] = (DismissDispute, Rewind, AdjustScore, VoidGame)
COMMANDS = (CreateGame, Join, Leave, Cancel, *PLAYER_COMMANDS, *RULINGS, TimeOut, CreditDowntime)

PUBLIC_EVENTS: tuple[type[Event], ...] = (
    GameCreated,
    PlayerJoined,
    PlayerLeft,
    GameStarted,
    GameEnded,
    PlayerResigned,
    PlayerForfeited,
    SeatTakenOver,
    PlayerReturned,
    TakebackAsked,
    TakebackAnswered,
    TakenBack,
    PauseAsked,
    PauseDeclined,
    GamePaused,
    GameResumed,
    VacationTaken,
    TurnTimedOut,
    DowntimeCredited,
    DisputeOpened,
    DisputeClosed,
    GameRewound,
    ScoreAdjusted,
)
EVENTS: tuple[type[Event], ...] = (*PUBLIC_EVENTS, SetupRecorded)
