"""A game as numbers, which is what the environment for learning needs of it."""

from abc import ABC, abstractmethod
from typing import Generic, TypeAlias, TypeVar

from domain.messages import Command, Seat

State = TypeVar("State")
Actions: TypeAlias = tuple[int, ...]


class Encoding(ABC, Generic[State]):
    """Made for one number of players. A command is one action, or a few in a row.

    The methods get the state, as building a view would cost more than a move does. They must read only what
    the seat's view shows, and `turnbook.testing.Conformance` checks that. Each bytearray must be a new
    one, since the learner keeps it.
    """

    actions: int
    """How many actions there are."""
    size: int
    """How many numbers an observation has."""

    @abstractmethod
    def observe(self, state: State, seat: Seat, begun: Actions) -> bytearray:
        """What the seat sees, a byte a number. `begun` are its actions so far towards a command."""

    @abstractmethod
    def mask(self, state: State, seat: Seat, begun: Actions) -> bytearray:
        """For a seat that is to act, a byte for each action: 1 if it is open, and otherwise 0."""

    @abstractmethod
    def command(self, state: State, seat: Seat, chosen: Actions) -> Command | None:
        """The command that these open actions spell, or None if it takes another."""


joined = bytearray().join
"""Parts as one new bytearray."""


def one_hot(count: int) -> list[bytes]:
    """For each index, `count` zeros with a 1 at that index. Index -1 gives only zeros."""
    return [bytes([place == index for place in range(count)]) for index in range(count + 1)]


def from_each_seat(players: int) -> list[list[Seat]]:
    """For each seat, all seats in playing order from itself on. A policy then fits any seat."""
    return [[(seat + step) % players for step in range(players)] for seat in range(players)]
