"""What a seat or a spectator may know, and the states that would agree with it."""

from itertools import islice

from msgspec.structs import replace

from domain.messages import EVERYTHING, Event, Seat, Value, Viewer
from domain.renature.board import Board, Token
from domain.renature.components import ANIMALS, DOMINO, DOMINOES, KINDS, NUMBER, PLANTS, Animal, Space
from domain.renature.messages import ADDED_EVENTS, PUBLIC_EVENTS, DominoDrawn, TokenTaken
from domain.renature.score import sees_backs, totals
from domain.renature.state import Dominoes, Held, Laid, Phase, Plants, State, empty
from domain.shuffle import Shuffle


class Player(Value, frozen=True, omit_defaults=True):
    points: int
    """From the start, planting and scored areas."""
    score: int
    """If the game ended now, without the token backs that the viewer has not seen."""
    clouds: int
    own_plants: dict[str, int]
    neutral_plants: dict[str, int]
    hand_size: int
    stack_size: int
    hand: Dominoes | None = None
    """Only for its owner."""
    stack: Dominoes | None = None
    """Only for a viewer who may see everything."""


class Area(Value, frozen=True, omit_defaults=True):
    letter: str
    large: int
    small: int
    plants: Plants
    taken_by: Seat | None
    """Who enclosed it and holds its token."""
    points: tuple[int, ...] | None
    """What it paid each seat, once it is scored."""
    back: int | None = None
    """Only for the token's holder, until the end."""


class Clouds(Value, frozen=True):
    space: Space
    clouds: int


class View(Value, frozen=True, omit_defaults=True):
    turn: int
    phase: Phase
    to_act: Seat | None
    joker: Animal
    players: tuple[Player, ...]
    rows: tuple[str, ...]
    """The empty board: `.` is brook, `*` a start space, and a letter a space of that area."""
    dominoes: tuple[Laid, ...]
    """In the order laid. In the `plant` phase, the plant goes next to the last."""
    areas: tuple[Area, ...]
    cloud_spaces: tuple[Clouds, ...]
    """Those that still hold clouds."""
    discarded: Dominoes
    spare_dominoes: Dominoes | None = None
    """Only for a viewer who may see everything, as is `spare_tokens`."""
    spare_tokens: tuple[Token, ...] | None = None
    held: Held | None = None
    """A planting with `hold` that is not finished yet."""
    drawn: bool = False
    """Whether the seat to act drew its domino before closing the turn."""


def _player(state: State, viewer: Viewer, seat: Seat, score: int) -> Player:
    supply = state.supplies[seat]
    return Player(
        points=state.points[seat],
        score=score,
        clouds=state.clouds[seat],
        own_plants=dict(zip(PLANTS, supply[: len(PLANTS)], strict=True)),
        neutral_plants=dict(zip(PLANTS, supply[len(PLANTS) :], strict=True)),
        hand_size=len(state.hands[seat]),
        stack_size=len(state.stacks[seat]),
        hand=state.hands[seat] if viewer in (seat, EVERYTHING) else None,
        stack=state.stacks[seat] if viewer == EVERYTHING else None,
    )


def _area(state: State, viewer: Viewer, area: int) -> Area:
    token, holder = state.tokens[area], state.taken_by[area]
    seen = viewer == EVERYTHING if holder is None else sees_backs(state, viewer, holder)
    letter, back = state.board.letters[area], token.back if seen else None
    return Area(letter, token.large, token.small, state.plants[area], holder, state.awards[area], back)


def view(state: State, viewer: Viewer) -> View:
    return View(
        turn=state.turn,
        phase=state.phase,
        to_act=None if state.phase == "over" else state.seat,
        joker=state.joker,
        players=tuple(
            [_player(state, viewer, seat, score) for seat, score in enumerate(totals(state, viewer))]
        ),
        rows=state.board.rows,
        dominoes=state.laid,
        areas=tuple([_area(state, viewer, area) for area in range(len(state.tokens))]),
        cloud_spaces=tuple([Clouds(space, state.board.clouds[space]) for space in state.cloud_spaces]),
        discarded=state.discarded,
        spare_dominoes=state.spare_dominoes if viewer == EVERYTHING else None,
        spare_tokens=state.spare_tokens if viewer == EVERYTHING else None,
        held=state.held,
        drawn=state.drawn,
    )


def redact(event: Event, viewer: Viewer) -> Event | None:
    if isinstance(event, DominoDrawn):
        return event if viewer in (event.seat, EVERYTHING) else DominoDrawn(event.seat)
    if isinstance(event, TokenTaken):
        return event if viewer in (event.seat, EVERYTHING) else TokenTaken(event.seat, event.area)
    return event if isinstance(event, PUBLIC_EVENTS + ADDED_EVENTS) else None


def _guess_tokens(board: Board, view: View, shuffle: Shuffle) -> tuple[tuple[Token, ...], tuple[Token, ...]]:
    pile = shuffle.shuffled(board.tokens)
    tokens = {}
    for area in view.areas:
        if area.back is not None:
            tokens[area.letter] = pile.pop(pile.index(Token(area.large, area.small, area.back)))
    for area in view.areas:
        if area.back is None:
            fronts = [(token.large, token.small) for token in pile]
            tokens[area.letter] = pile.pop(fronts.index((area.large, area.small)))
    return tuple([tokens[letter] for letter in board.letters]), tuple(pile)


def guess(board: Board, view: View, shuffle: Shuffle) -> State:
    """A view does not say how the points were won, so the guess counts them all as starting points."""
    players, fresh = view.players, empty(board, len(view.players))
    known = {*view.discarded, *[DOMINO[laid.animals] for laid in view.dominoes]}
    known.update(*[player.hand or () for player in players])
    unseen = iter(shuffle.shuffled(domino for domino in DOMINOES.values() if domino not in known))
    tokens, spare_tokens = _guess_tokens(board, view, shuffle)
    showing = [0] * len(ANIMALS)
    for laid in view.dominoes:
        for animal, space in zip(laid.animals, laid.spaces, strict=True):
            showing[NUMBER[animal]] |= board.bit[space]
    points, clouds = tuple([p.points for p in players]), tuple([p.clouds for p in players])
    gathered = sum(board.clouds.values()) - sum(left.clouds for left in view.cloud_spaces)
    return replace(
        fresh,
        hands=tuple([p.hand or tuple(islice(unseen, p.hand_size)) for p in players]),
        stacks=tuple([tuple(islice(unseen, p.stack_size)) for p in players]),
        spare_dominoes=tuple(unseen),
        supplies=tuple(
            [
                tuple([(p.neutral_plants if neutral else p.own_plants)[plant] for plant, neutral in KINDS])
                for p in players
            ]
        ),
        clouds=clouds,
        spent_clouds=sum(fresh.clouds) + gathered - sum(clouds) - (view.held.clouds if view.held else 0),
        points=points,
        starting_points=points,
        plants=tuple([area.plants for area in view.areas]),
        awards=tuple([area.points for area in view.areas]),
        taken_by=tuple([area.taken_by for area in view.areas]),
        tokens=tokens,
        spare_tokens=spare_tokens,
        free=board.brook - sum(showing),
        showing=tuple(showing),
        cloud_spaces=tuple([left.space for left in view.cloud_spaces]),
        laid=view.dominoes,
        discarded=view.discarded,
        joker=view.joker,
        turn=view.turn,
        phase=view.phase,
        seat=view.to_act or 0,
        held=view.held,
        drawn=view.drawn,
    )
