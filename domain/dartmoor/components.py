"""The card file's format: a closed vocabulary of effects and scoring rules, with every size bounded."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from domain.messages import Value

Id: TypeAlias = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]+\Z", max_length=40)]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=40)]
Note: TypeAlias = Annotated[str, Meta(max_length=2000)]
Provenance: TypeAlias = Annotated[dict[Id, Name], Meta(max_length=20)]
Few: TypeAlias = Annotated[int, Meta(ge=1, le=10)]
Points: TypeAlias = Annotated[int, Meta(ge=-1000, le=1000)]
PointsTable: TypeAlias = Annotated[tuple[Points, ...], Meta(min_length=1, max_length=256)]

Half: TypeAlias = Literal["whole", "top", "bottom", "left", "right"]
Slot: TypeAlias = Literal["top", "bottom", "left", "right", "top1", "top2", "bottom1", "bottom2"]

TREE_SLOTS: tuple[Slot, ...] = ("top", "bottom", "left", "right")
MOOR_SLOTS: tuple[Slot, ...] = ("top1", "top2", "bottom1", "bottom2")
HALF_FOR: dict[Slot, Half] = {
    "top": "top",
    "bottom": "bottom",
    "left": "left",
    "right": "right",
    "top1": "top",
    "top2": "top",
    "bottom1": "bottom",
    "bottom2": "bottom",
}
HALVES_AT: dict[str, tuple[Half, ...]] = {
    "tree": ("whole",),
    "shrub": ("whole",),
    "moor": ("whole",),
    "top": ("top",),
    "bottom": ("bottom",),
    "side": ("left", "right"),
}
"""The halves on which a species of each position is printed."""
UNIVERSAL_MOOR = "universal_moor"
WINTER = "winter"


class Kind(Value, frozen=True, tag_field="kind"):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Draw(Kind, frozen=True, tag="draw"):
    n: Few


class DrawPer(Kind, frozen=True, tag="draw_per"):
    tag: Id


class TakeFromClearing(Kind, frozen=True, tag="take_from_clearing"):
    pass


class ExtraTurn(Kind, frozen=True, tag="extra_turn"):
    pass


class ExtraTurnIf(Kind, frozen=True, tag="extra_turn_if"):
    tag: Id


class PlayFree(Kind, frozen=True, tag="play_free"):
    tags: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=32)]
    source: Literal["hand", "clearing"]
    max: Few | None
    use_effect: bool


class MoorFromHand(Kind, frozen=True, tag="universal_moor_from_hand"):
    pass


class ClearingToCave(Kind, frozen=True, tag="clearing_to_cave"):
    n: Few


class ClearingAllToCave(Kind, frozen=True, tag="clearing_all_to_cave"):
    tag: Id


class DeckToCave(Kind, frozen=True, tag="deck_to_cave"):
    n: Few


class DeckToCavePer(Kind, frozen=True, tag="deck_to_cave_per"):
    tag: Id


class DrawAndKeep(Kind, frozen=True, tag="draw_and_keep"):
    n: Few
    keep: Few


class DrawThenDiscard(Kind, frozen=True, tag="draw_then_discard"):
    n: Few


class MoorsFromDeck(Kind, frozen=True, tag="universal_moor_from_deck"):
    n: Few


_AnyonesEffect: TypeAlias = (
    Draw
    | DrawPer
    | TakeFromClearing
    | PlayFree
    | MoorFromHand
    | ClearingToCave
    | ClearingAllToCave
    | DeckToCave
    | DeckToCavePer
)
CardEffect: TypeAlias = _AnyonesEffect | ExtraTurn | ExtraTurnIf
CaveEffect: TypeAlias = _AnyonesEffect | DrawAndKeep | DrawThenDiscard | MoorsFromDeck
Effect: TypeAlias = CardEffect | CaveEffect


class Permanent(Value, frozen=True):
    kind: Literal["draw_on_play"]
    tag: Id


class Sharing(Value, frozen=True):
    kind: Literal["join_at_sides", "stack_on_top"]
    tag: Id


class Count(Value, frozen=True, omit_defaults=True):
    of: Literal["tag", "species_with_tag", "symbol", "own_symbol", "bottom_cards", "cave_cards"]
    tag: Id | None = None
    symbol: Id | None = None


Counts: TypeAlias = Annotated[tuple[Count, ...], Meta(min_length=1, max_length=8)]


class Tier(Value, frozen=True):
    min: Annotated[int, Meta(ge=0, le=1000)]
    points: Points


class Nothing(Kind, frozen=True, tag="none"):
    pass


class Fixed(Kind, frozen=True, tag="fixed"):
    points: Points


class Per(Kind, frozen=True, tag="per"):
    points: Points
    count: Counts


class Tiers(Kind, frozen=True, tag="tiers"):
    count: Counts
    steps: Annotated[tuple[Tier, ...], Meta(min_length=1, max_length=16)]


class Most(Kind, frozen=True, tag="most"):
    count: Counts
    points: Points
    otherwise: Points


class IfOnMoor(Kind, frozen=True, tag="if_on_moor"):
    points: Points


class IfHostFull(Kind, frozen=True, tag="if_host_full"):
    points: Points


class CopiesTable(Kind, frozen=True, tag="copies_table"):
    table: PointsTable


class DistinctSets(Kind, frozen=True, tag="distinct_sets"):
    tag: Id
    table: PointsTable


class DoubleBelow(Kind, frozen=True, tag="double_below"):
    tag: Id


Scoring: TypeAlias = (
    Nothing | Fixed | Per | Tiers | Most | IfOnMoor | IfHostFull | CopiesTable | DistinctSets | DoubleBelow
)


class Species(Value, frozen=True, kw_only=True):
    id: Id
    name: Name
    tags: Annotated[tuple[Id, ...], Meta(max_length=8)]
    position: Literal["tree", "shrub", "moor", "top", "bottom", "side"]
    cost: Annotated[int, Meta(ge=0, le=9)] | None
    copies: Annotated[int, Meta(ge=0, le=500)]
    effect: CardEffect | None = None
    bonus: CardEffect | None = None
    permanent: Permanent | None = None
    placement: Literal["any", "moor_only", "with_bird"] = "any"
    sharing: Sharing | None = None
    scoring: Scoring
    provenance: Provenance | None = None
    note: Note | None = None


class Cave(Value, frozen=True):
    id: Id
    name: Name
    effect: CaveEffect | None
    end_points: Points
    provenance: Provenance | None = None
    note: Note | None = None


class PrintedFace(Value, frozen=True):
    species: Id
    symbol: Id


class PrintedCard(Value, frozen=True):
    id: Id
    layout: Literal["whole", "top_bottom", "left_right"]
    faces: dict[Half, PrintedFace]
    provenance: Provenance | None = None
    note: Note | None = None


class Constants(Value, frozen=True):
    players_min: Literal[2]
    players_max: Literal[5]
    removed_cards: dict[Literal["2", "3", "4", "5"], Annotated[int, Meta(ge=0, le=250)]]
    starting_hand: Few
    hand_limit: Annotated[int, Meta(ge=2, le=12)]
    clearing_limit: Annotated[int, Meta(ge=1, le=12)]
    winter_cards: Few


class CardFile(Value, frozen=True, kw_only=True):
    game: Note | None = None
    about: Note | None = None
    constants: Constants
    symbols: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=16)]
    tags: Annotated[tuple[Id, ...], Meta(max_length=32)]
    species: Annotated[tuple[Species, ...], Meta(max_length=128)]
    caves: Annotated[tuple[Cave, ...], Meta(min_length=5, max_length=16)]
    deck: Annotated[tuple[PrintedCard, ...], Meta(max_length=250)]
