"""What a game is created with."""

from typing import Any, Literal

from domain.messages import Item, Seat, Value


class Clock(Value, frozen=True):
    turn_seconds: int
    reminder_seconds: int
    """How long before the deadline the reminder goes out."""
    on_timeout: Literal["bot_turn", "bot_seat", "forfeit"]
    vacation_days: int


class Settings(Value, frozen=True, omit_defaults=True):
    """The choices that every player can see."""

    visibility: Literal["public", "unlisted", "private"] = "unlisted"
    random_seating: bool = False
    rated: bool = True
    hints: bool = False
    clock: Clock | None = None
    signed_moves: bool = False
    """Every person has a key, and signs each command."""
    sealed_deal: bool = False
    """The deal follows from a share of each person's, committed to before any is revealed."""
    variant: dict[str, Any] | None = None
    """The ruleset's own choices."""


class Parent(Value, frozen=True):
    """The game, and the record of it, that a fork began from."""

    game: str
    version: int
    hash: str


class Move(Value, frozen=True):
    seat: Seat
    command: dict[str, Any]


class Points(Value, frozen=True):
    """A referee's change to a seat's score."""

    seat: Seat
    points: int
    reason: str


class Fork(Value, frozen=True, omit_defaults=True):
    """Enough to reach the parent's position again, so that a fork's log verifies on its own."""

    parent: Parent
    deal_key: str
    moves: tuple[Move, ...]
    adjustments: tuple[Points, ...] = ()


class Setup(Value, frozen=True, omit_defaults=True):
    """The choices that may give hidden cards away. They stay secret until the game is over."""

    seed: int | str | None = None
    deal: dict[str, tuple[Item, ...]] | None = None
    components: dict[str, Any] | None = None
    """The ruleset's own options, such as a board."""
    fork: Fork | None = None
