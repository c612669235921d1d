"""The table's commands and events, and who may send what."""

from typing import Literal, TypeAlias

from domain.messages import Command, Event, Seat, Value
from domain.table.setup import Parent, Settings, Setup

Role: TypeAlias = Literal["host", "player", "bot", "referee", "clock", "server"]
Ending: TypeAlias = Literal["played", "resigned", "cancelled", "voided"]
Until: TypeAlias = Literal["turn", "return", "end"]
Fixed: TypeAlias = Literal["seed", "deal", "components", "fork"]
Outcome: TypeAlias = Literal[
    "dismissed", "rewound", "adjusted", "voided", "seat_opened", "withdrawn", "lapsed"
]


class Actor(Value, frozen=True, omit_defaults=True, gc=False):
    """Who sent a command. It never names a person."""

    role: Role
    seat: Seat | None = None
    bot: str | None = None
    signed: bool = False
    """The seat's own key signed the command."""
    via: Literal["mail", "token"] | None = None
    """The server's word on how an unsigned command came: by mail, or with a token of limited scope."""


HOST = Actor("host")
REFEREE = Actor("referee")
CLOCK = Actor("clock")
SERVER = Actor("server")


class CreateGame(Command, frozen=True):
    """Each seat is `me`, `open` or `bot:NAME`. `key` and `commitment` are those of `me`."""

    seats: tuple[str, ...]
    settings: Settings
    setup: Setup
    entropy: str = ""
    key: str = ""
    commitment: str = ""
    table_version: int = 1
    """The version of the table's own rules. A chain sets it to its log's format."""


class Join(Command, frozen=True):
    entropy: str = ""
    key: str = ""
    commitment: str = ""


class Leave(Command, frozen=True):
    """Give up your seat before the game starts."""


class Cancel(Command, frozen=True):
    """Call off your game before it starts."""


class Unseat(Command, frozen=True):
    """The host sends a player away before the game starts."""

    seat: Seat


class RevealShare(Command, frozen=True):
    """Show the share of a sealed deal that you committed to."""

    share: str


class ReplaceKey(Command, frozen=True):
    """Sign with another key from now on. Every player is shown that you did."""

    key: str
    entropy: str = ""
    """What the key was made from, for the player's other devices."""


class CallOff(Command, frozen=True):
    """End the game with no result, once every player agrees. An unrated game needs that only after a move."""

    agree: bool = True


class OfferSeat(Command, frozen=True):
    """Agree that a substitute may take your seat, or that of a player who has vanished."""

    seat: Seat
    agree: bool = True


class ReplaceWithBot(Command, frozen=True):
    """In a game with no clock, have a bot play for someone whose turn is overdue, until they return."""

    seat: Seat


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


class OpenSeat(Command, frozen=True):
    """A referee's ruling: a substitute may take this seat."""

    seat: Seat
    reason: str


class RemovePlayer(Command, frozen=True):
    """The server takes a person out of the game, as when their account is deleted."""

    seat: Seat


class StandIn(Command, frozen=True):
    """The server has a bot play for a person who may not, as when they are suspended."""

    seat: Seat


class GiveSeatBack(Command, frozen=True):
    """The server ends its `stand_in`."""

    seat: Seat


class CarryVacation(Command, frozen=True):
    """The server spends days from the bank of a person whose game began during their vacation."""

    seat: Seat
    days: int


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
    key: str = ""
    share_commitment: str = ""
    table_version: int = 1
    simultaneous: bool = False
    """Several seats may decide at once."""
    components_hash: str = ""


class SetupRecorded(Event, frozen=True):
    setup: Setup


class PlayerJoined(Event, frozen=True):
    """A chair is a place in the list of seats that the game was created with."""

    chair: int
    entropy: str
    key: str = ""
    share_commitment: str = ""


class PlayerLeft(Event, frozen=True):
    chair: int


class PlayerUnseated(Event, frozen=True):
    chair: int


class ShareRevealed(Event, frozen=True):
    chair: int
    share: str


class SharesWithheld(Event, frozen=True):
    """These chairs had not revealed their shares when the game was called off."""

    chairs: tuple[int, ...]


class TableExpired(Event, frozen=True):
    pass


class KeyReplaced(Event, frozen=True):
    seat: Seat
    key: str
    by_old_key: bool = False
    first: bool = False
    """The seat had no key, as when a league seated its player, and the new key signed for itself."""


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


class PlayerRemoved(Event, frozen=True):
    seat: Seat


class CallOffAsked(Event, frozen=True):
    seat: Seat


class CallOffDeclined(Event, frozen=True):
    seat: Seat


class SeatOffered(Event, frozen=True):
    seat: Seat
    by: Seat


class SeatOfferDeclined(Event, frozen=True):
    seat: Seat
    by: Seat


class SeatOpened(Event, frozen=True):
    seat: Seat


class SeatSubstituted(Event, frozen=True):
    """Another person plays this seat from here on."""

    seat: Seat
    key: str = ""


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


class RequestLapsed(Event, frozen=True):
    """It ended without an answer. `seat` asked for it, or is the seat that was offered to a substitute."""

    request: Literal["takeback", "pause", "call_off", "substitute"]
    seat: Seat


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
    outcome: Outcome
    reason: str


class Ruled(Event, frozen=True):
    """A referee acted with no dispute open."""

    outcome: Outcome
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
    RevealShare,
    ReplaceKey,
    CallOff,
    OfferSeat,
    ReplaceWithBot,
)
RULINGS: tuple[type[Command], ...] = (DismissDispute, Rewind, AdjustScore, VoidGame, OpenSeat)
COMMANDS: tuple[type[Command], ...] = (
    CreateGame,
    Join,
    Leave,
    Cancel,
    Unseat,
    *PLAYER_COMMANDS,
    *RULINGS,
    TimeOut,
    CreditDowntime,
    RemovePlayer,
    StandIn,
    GiveSeatBack,
    CarryVacation,
)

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
    PlayerUnseated,
    ShareRevealed,
    SharesWithheld,
    TableExpired,
    KeyReplaced,
    PlayerRemoved,
    CallOffAsked,
    CallOffDeclined,
    SeatOffered,
    SeatOfferDeclined,
    SeatOpened,
    SeatSubstituted,
    Ruled,
    RequestLapsed,
)
EVENTS: tuple[type[Event], ...] = (*PUBLIC_EVENTS, SetupRecorded)
TABLE_EVENTS = frozenset(EVENTS)
