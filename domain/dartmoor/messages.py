"""Dartmoor's commands and events. Cards and caves go by their ids in the card file."""

from typing import Literal, TypeAlias

from domain.dartmoor.components import Slot
from domain.messages import Command, Event, Seat, Value

Part: TypeAlias = Literal["effect", "bonus", "permanent", "cave"]


class PickCave(Command, frozen=True):
    """Pick one of the caves on offer."""

    cave: str


class DrawCard(Command, frozen=True):
    """Draw the top card of the deck, as one of the two cards of a drawing turn."""


class TakeCard(Command, frozen=True):
    """Take a card from the clearing into your hand, in a drawing turn or through an effect."""

    card: str


class PlayCard(Command, frozen=True):
    """Play a card. A split card needs a host (its index in your forest) and a slot, which decides the half.

    Unless it is free or costs nothing, `pay` comes next.
    """

    card: str
    host: int | None = None
    slot: Slot | None = None


class Pay(Command, frozen=True):
    """Pay for the card that you are playing with these other cards of your hand."""

    cards: tuple[str, ...]


class LayMoor(Command, frozen=True):
    """Lay a card of your hand face down in your forest, as a universal moor."""

    card: str


class PutInCave(Command, frozen=True):
    """Move a card from the clearing to your cave."""

    card: str


class Discard(Command, frozen=True):
    """Put these cards of your hand in the clearing, as your cave demands."""

    cards: tuple[str, ...]


class Redraw(Command, frozen=True):
    """When stuck with a full hand: show it, discard these two cards and draw two."""

    cards: tuple[str, ...]


class Decline(Command, frozen=True):
    """Make no pick, or no further pick, for the effect or bonus on offer."""


class Step(Value, frozen=True, omit_defaults=True):
    """Something that a turn still owes."""

    kind: str
    """`pick_cave`, `second_card`, `pay`, or the kind of an effect in the card file."""
    source: str | None = None
    """The species or cave whose effect it is."""
    part: Part | None = None
    picked: int = 0


PICK_CAVE, SECOND_CARD, PAY = Step("pick_cave"), Step("second_card"), Step("pay")


class HandDealt(Event, frozen=True):
    seat: Seat
    count: int
    cards: tuple[str, ...] | None = None
    """Only for the owner."""


class CavesLaidOut(Event, frozen=True):
    caves: tuple[str, ...]


class CavePicked(Event, frozen=True):
    seat: Seat
    cave: str


class TurnBegan(Event, frozen=True):
    seat: Seat
    extra: bool = False


class CardDrawn(Event, frozen=True):
    seat: Seat
    card: str | None = None
    """Only for the owner."""


class CardTaken(Event, frozen=True):
    seat: Seat
    card: str


class PlayAnnounced(Event, frozen=True):
    """The card is shown, and stays in the hand until it is paid for."""

    seat: Seat
    card: str
    host: int | None = None
    slot: Slot | None = None


class CardsPaid(Event, frozen=True):
    seat: Seat
    cards: tuple[str, ...]


class CardPlaced(Event, frozen=True):
    """Without a slot, the card itself became the host with that index."""

    seat: Seat
    card: str
    species: str
    host: int
    slot: Slot | None = None
    free_from: Literal["hand", "clearing"] | None = None


class MoorLaid(Event, frozen=True):
    seat: Seat
    host: int
    source: Literal["hand", "deck"]
    card: str | None = None
    """From the hand, only for the owner. From the deck, for nobody."""


class CardTurnedUp(Event, frozen=True):
    """A tree turned the top card of the deck into the clearing."""

    card: str


class EffectTriggered(Event, frozen=True):
    seat: Seat
    source: str
    part: Part
    kind: str


class ChoiceOffered(Event, frozen=True):
    """The seat decides the first of the steps. The others follow it."""

    seat: Seat
    steps: tuple[Step, ...]


class ChoiceDeclined(Event, frozen=True):
    seat: Seat


class CardPutInCave(Event, frozen=True):
    seat: Seat
    card: str
    source: Literal["clearing", "deck"]


class CardsDiscarded(Event, frozen=True):
    seat: Seat
    cards: tuple[str, ...]
    to: Literal["clearing", "discard_pile"]


class HandShown(Event, frozen=True):
    seat: Seat
    cards: tuple[str, ...]


class ExtraTurnEarned(Event, frozen=True):
    seat: Seat


class ClearingWiped(Event, frozen=True):
    cards: tuple[str, ...]


class WinterRevealed(Event, frozen=True):
    number: int
    last: bool = False


COMMANDS = (PickCave, DrawCard, TakeCard, PlayCard, Pay, LayMoor, PutInCave, Discard, Redraw, Decline)
EVENTS = (
    HandDealt,
    CavesLaidOut,
    CavePicked,
    TurnBegan,
    CardDrawn,
    CardTaken,
    PlayAnnounced,
    CardsPaid,
    CardPlaced,
    MoorLaid,
    CardTurnedUp,
    EffectTriggered,
    ChoiceOffered,
    ChoiceDeclined,
    CardPutInCave,
    CardsDiscarded,
    HandShown,
    ExtraTurnEarned,
    ClearingWiped,
    WinterRevealed,
)
