"""A board as it is written down, and the same board as bit masks."""

from collections.abc import Iterable, Iterator
from typing import Annotated, TypeAlias

from msgspec import Meta

from domain.data import packaged
from domain.messages import Value
from domain.renature.components import Space

BROOK, START = ".", "*"
LONGEST_SIDE = 24
Note: TypeAlias = Annotated[str, Meta(max_length=1000)]
Points: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]


class Token(Value, frozen=True):
    large: Points
    small: Points
    back: Points


class CloudSpace(Value, frozen=True, omit_defaults=True):
    row: int
    col: int
    clouds: int
    area: Note | None = None


class Layout(Value, frozen=True, omit_defaults=True):
    """What `options.board` holds."""

    rows: tuple[str, ...]
    cloud_spaces: tuple[CloudSpace, ...] = ()
    tokens: Annotated[tuple[Token, ...], Meta(max_length=100)] | None = None
    """Those of the standard board, if left out."""

    # These repeat what the rows say, and are checked against them.
    width: int | None = None
    height: int | None = None
    start_spaces: tuple[Space, ...] | None = None
    area_sizes: dict[str, int] | None = None

    # These are for people.
    game: Note = ""
    layout: Note = ""
    note: Note = ""
    coordinates: Note = ""
    token_rule: Note = ""
    legend: Annotated[dict[Note, Note], Meta(max_length=30)] | None = None


STANDARD_LAYOUT = packaged("domain.renature", "board.json", Layout)


class Board:
    """A set of spaces is an int with one bit a space. A spare bit ends each row, so shifts cannot wrap."""

    def __init__(self, layout: Layout) -> None:
        self.rows = layout.rows
        self.tokens = (STANDARD_LAYOUT if layout.tokens is None else layout).tokens or ()
        self.clouds = {(cloud.row, cloud.col): cloud.clouds for cloud in layout.cloud_spaces}
        self.stride = len(self.rows[0]) + 1
        marks = {(r, c): mark for r, row in enumerate(self.rows) for c, mark in enumerate(row)}
        self.bit = {(r, c): 1 << (r * self.stride + c) for r, c in marks}
        self.starts = self.mask(space for space, mark in marks.items() if mark == START)
        self.brook = self.starts | self.mask(space for space, mark in marks.items() if mark == BROOK)

        self.letters = tuple(sorted(set(marks.values()) - {BROOK, START}))
        """An area is known by its place in this tuple."""
        self.area_named = {letter: area for area, letter in enumerate(self.letters)}
        self.area_at = {space: self.area_named[mark] for space, mark in marks.items() if mark.isalpha()}
        self.areas = tuple(
            self.mask(space for space, mark in marks.items() if mark == letter) for letter in self.letters
        )
        self.sizes = tuple(area.bit_count() for area in self.areas)
        self.banks = tuple(self.next_to(area) & self.brook for area in self.areas)
        """The brook spaces next to each area."""
        self.land_next_to = {
            space: tuple(side for side in sides(space) if side in self.area_at) for space in marks
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.rows)

    def mask(self, spaces: Iterable[Space]) -> int:
        return sum(map(self.bit.__getitem__, spaces))

    def spaces(self, mask: int) -> Iterator[Space]:
        """In reading order."""
        return (space for space, bit in self.bit.items() if bit & mask)

    def next_to(self, mask: int) -> int:
        """R4: sharing a side, never a corner. May include bits that are off the board."""
        return mask << 1 | mask >> 1 | mask << self.stride | mask >> self.stride

    def unisolated(self, free: int) -> int:
        """R14: the free brook spaces that have a free brook space next to them."""
        return free & self.next_to(free)

    def deal_tokens(self, order: Iterable[int]) -> tuple[tuple[Token, ...], tuple[Token, ...]]:
        """Each area, in letter order, gets the first token left that fits it. Also gives the spare ones."""
        pile = [self.tokens[number] for number in order]
        dealt = [pile.pop([token.large for token in pile].index(size)) for size in self.sizes]
        return tuple(dealt), tuple(pile)


def sides(space: Space) -> tuple[Space, ...]:
    row, col = space
    return (row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)
