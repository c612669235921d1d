"""Renature's commands and events."""

from domain.messages import Command, Event, Seat
from domain.renature.components import Animal, Domino, Plant, Space


class PlaceDomino(Command, frozen=True):
    """Lay a domino from your hand on the brook. Each animal goes on the [row, column] in the same place."""

    animals: Domino
    spaces: tuple[Space, Space]


class DiscardDomino(Command, frozen=True):
    """Instead of laying a domino, discard one face up. You plant nothing this turn."""

    animals: Domino


class PlacePlant(Command, frozen=True):
    """Plant from your supply on a free area space next to the domino that you have just laid.

    With `hold`, from rules version 2, you can spend clouds before any are lost or an area is scored.
    """

    plant: Plant
    space: Space
    neutral: bool = False
    hold: bool = False


class FinishPlanting(Command, frozen=True):
    """After a planting with `hold`: give up the clouds that still wait, and score the enclosed areas."""


class SkipPlant(Command, frozen=True):
    """Plant nothing this turn."""


class DrawDomino(Command, frozen=True):
    """Draw this turn's domino now, and only then end the turn or buy another."""


class EndTurn(Command, frozen=True):
    """End your turn, and draw a domino if your stack has one."""


class BuyTurn(Command, frozen=True):
    """Instead of ending your turn, pay 3 clouds, draw as usual and take another turn."""


class ChangeJoker(Command, frozen=True):
    """Pay 2 clouds to make this animal the joker."""

    animal: Animal


class BuyBack(Command, frozen=True):
    """Pay its value in clouds to return the own or neutral plant on this space to your supply."""

    space: Space


class TokensLaidOut(Event, frozen=True):
    """The large and the small number of each area's token."""

    fronts: dict[str, tuple[int, int]]


class DominoDrawn(Event, frozen=True):
    """Only the seat sees the animals."""

    seat: Seat
    animals: Domino | None = None


class DominoPlaced(Event, frozen=True):
    """The upper or left half comes first."""

    seat: Seat
    animals: Domino
    spaces: tuple[Space, Space]


class DominoDiscarded(Event, frozen=True):
    seat: Seat
    animals: Domino


class PlantPlaced(Event, frozen=True):
    seat: Seat
    plant: Plant
    neutral: bool
    space: Space
    area: str
    points: int


class PlantingHeld(Event, frozen=True):
    """The enclosed `areas` are not scored yet, and so many `clouds` from the space wait for room."""

    seat: Seat
    space: Space
    areas: tuple[str, ...]
    clouds: int


class PlantingFinished(Event, frozen=True):
    """`lost` clouds were still waiting for room."""

    seat: Seat
    lost: int


class PlantSkipped(Event, frozen=True):
    seat: Seat


class CloudsCollected(Event, frozen=True):
    """The seat gained `clouds` from the space, and had no room for `lost` more."""

    seat: Seat
    space: Space
    clouds: int
    lost: int


class AreaScored(Event, frozen=True):
    """`values` and `points` go by seat. An area that is not `enclosed` was scored at the end."""

    area: str
    enclosed: bool
    values: tuple[int, ...]
    neutral: int
    points: tuple[int, ...]


class TokenTaken(Event, frozen=True):
    """Only the seat sees the back."""

    seat: Seat
    area: str
    back: int | None = None


class JokerChanged(Event, frozen=True):
    seat: Seat
    animal: Animal
    price: int


class PlantBoughtBack(Event, frozen=True):
    seat: Seat
    plant: Plant
    neutral: bool
    space: Space
    price: int


class TurnBought(Event, frozen=True):
    seat: Seat
    price: int


class TurnEnded(Event, frozen=True):
    seat: Seat


class DominoesRanOut(Event, frozen=True):
    """Final scoring follows."""


class CloudsScored(Event, frozen=True):
    seat: Seat
    points: int


class TokensTurnedOver(Event, frozen=True):
    """The backs of the seat's tokens, by area, for all to see."""

    seat: Seat
    backs: dict[str, int]
    points: int


class SupplyCharged(Event, frozen=True):
    """The seat's unplanted plants. `points` is never above 0."""

    seat: Seat
    plants: int
    points: int


COMMANDS = (PlaceDomino, DiscardDomino, PlacePlant, SkipPlant, EndTurn, BuyTurn, ChangeJoker, BuyBack)
PUBLIC_EVENTS = (
    TokensLaidOut,
    DominoPlaced,
    DominoDiscarded,
    PlantPlaced,
    PlantSkipped,
    CloudsCollected,
    AreaScored,
    JokerChanged,
    PlantBoughtBack,
    TurnBought,
    TurnEnded,
    DominoesRanOut,
    CloudsScored,
    TokensTurnedOver,
    SupplyCharged,
)
EVENTS = (*PUBLIC_EVENTS, DominoDrawn, TokenTaken)
ADDED_COMMANDS = (FinishPlanting, DrawDomino)
"""By rules version 2, as are `ADDED_EVENTS`, which are public."""
ADDED_EVENTS = (PlantingHeld, PlantingFinished)
