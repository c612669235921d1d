"""A game of Dartmoor at one moment.

These values never form cycles, so the garbage collector need not track them, which speeds up searches.
"""

from typing import Literal

from domain.dartmoor.cards import NEW_HOST, Card
from domain.dartmoor.components import Slot
from domain.dartmoor.messages import PlayAnnounced, Step
from domain.messages import Seat, Value


class Dweller(Value, frozen=True, gc=False):
    card: str
    species: str
    symbol: str | None
    slot: Slot


class Host(Value, frozen=True, gc=False, cache_hash=True):
    card: str | None
    """None for a universal moor whose front the viewer may not see."""
    species: str
    symbol: str | None
    dwellers: tuple[Dweller, ...] = ()
    """In the order in which they came."""
    face_down_from: Literal["hand", "deck"] | None = None


class Forest(Value, frozen=True, gc=False):
    """`forest.py` keeps the last two fields true to the first."""

    hosts: tuple[Host, ...] = ()
    room: int = NEW_HOST
    permanents: tuple[tuple[str, str], ...] = ()
    """(tag, species) of each card with a permanent effect."""


class Trace(Value, frozen=True, gc=False):
    """A card known to be in the hand, or else the front of a moor laid from it, at this host or later."""

    card: str
    host: int


class Hand(Value, frozen=True, gc=False):
    cards: tuple[Card, ...] = ()
    """In the order in which they came."""
    known: tuple[Card, ...] = ()
    """Those that everyone knows to be here."""
    traces: tuple[Trace, ...] = ()


class State(Value, frozen=True, gc=False):
    hands: tuple[Hand, ...]
    forests: tuple[Forest, ...]
    caves: tuple[str | None, ...]
    cave_cards: tuple[tuple[Card, ...], ...]
    deck: tuple[Card, ...] = ()
    """Top first, with its winter cards. Those before `top` have left it."""
    top: int = 0
    removed: tuple[Card, ...] = ()
    clearing: tuple[Card, ...] = ()
    discard_pile: tuple[Card, ...] = ()
    caves_on_offer: tuple[str, ...] = ()
    caves_unused: tuple[str, ...] = ()
    winters: int = 0
    turn: int = 0
    """Counts from 1, extra turns included. 0 while the caves are picked."""
    seat: Seat | None = 0
    """None once the game is over."""
    steps: tuple[Step, ...] = ()
    """The pending decision, then what follows it. Empty at the start of a turn."""
    announced: PlayAnnounced | None = None
    extra_turn: bool = False
