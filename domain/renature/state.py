"""A game of Renature at one moment."""

from typing import Literal, TypeAlias

from domain.messages import Seat, Value
from domain.renature.board import Board, Token
from domain.renature.components import (
    ANIMALS,
    FULL_SUPPLY,
    MOST_CLOUDS,
    PIECES,
    SETUP,
    Animal,
    Domino,
    Plant,
    Space,
    Supply,
)
from domain.renature.messages import AreaScored, PlantPlaced

Phase: TypeAlias = Literal["domino", "plant", "close", "over"]
Dominoes: TypeAlias = tuple[Domino, ...]


class Laid(Value, frozen=True):
    """A domino on the brook."""

    piece: str
    animals: Domino
    spaces: tuple[Space, Space]


class Planted(Value, frozen=True):
    """A plant on the board."""

    piece: str
    plant: Plant
    seat: Seat | None
    """Whose colour it has. None is neutral."""
    space: Space


Plants: TypeAlias = tuple[Planted, ...]
Gain: TypeAlias = tuple[PlantPlaced | AreaScored, Plants]
"""An event that scored, with the plants that its area held just after it."""


class Held(Value, frozen=True):
    """A planting whose consequences wait while its player spends clouds."""

    space: Space
    areas: tuple[str, ...]
    """Enclosed, and about to be scored."""
    clouds: int
    """From the space, waiting for room."""


class State(Value, frozen=True):
    board: Board
    players: int

    # By seat
    hands: tuple[Dominoes, ...]
    stacks: tuple[Dominoes, ...]
    supplies: tuple[Supply, ...]
    clouds: tuple[int, ...]
    points: tuple[int, ...]
    """From the start, planting and scored areas. Clouds, backs and unplanted plants come on top."""
    starting_points: tuple[int, ...]
    cloud_actions: tuple[frozenset[str], ...]

    # By area
    plants: tuple[Plants, ...]
    awards: tuple[tuple[int, ...] | None, ...]
    """What each seat got for the area. None until it is scored."""
    taken_by: tuple[Seat | None, ...]
    tokens: tuple[Token, ...]

    free: int
    """The brook spaces that no domino covers, as a mask of the board."""
    showing: tuple[int, ...]
    """By animal, the spaces that show it."""
    cloud_spaces: tuple[Space, ...]
    """Those that still hold their clouds."""
    laid: tuple[Laid, ...] = ()
    discarded: Dominoes = ()
    spare_dominoes: Dominoes = ()
    spare_tokens: tuple[Token, ...] = ()
    spent_clouds: int = 0
    gains: tuple[Gain, ...] = ()
    joker: Animal = PIECES.first_joker
    turn: int = 1
    phase: Phase = "domino"
    seat: Seat = 0
    held: Held | None = None
    drawn: bool = False
    """Whether the seat drew its domino before closing the turn."""

    def plant_on(self, space: Space) -> Planted | None:
        area = self.board.area_at.get(space)
        if area is not None:
            for planted in self.plants[area]:
                if planted.space == space:
                    return planted
        return None

    def has_dominoes(self, seat: Seat) -> bool:
        return bool(self.hands[seat] or self.stacks[seat])


def empty(board: Board, players: int) -> State:
    areas = len(board.areas)
    return State(
        board,
        players,
        hands=((),) * players,
        stacks=((),) * players,
        supplies=(FULL_SUPPLY[players],) * players,
        clouds=(MOST_CLOUDS,) * players,
        points=SETUP[players].points,
        starting_points=SETUP[players].points,
        cloud_actions=(frozenset(),) * players,
        plants=((),) * areas,
        awards=(None,) * areas,
        taken_by=(None,) * areas,
        tokens=(),
        free=board.brook,
        showing=(0,) * len(ANIMALS),
        cloud_spaces=tuple(board.clouds),
    )
