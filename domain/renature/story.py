"""Events and commands in plain sentences."""

from collections.abc import Sequence

from domain.messages import Command, Event
from domain.renature.components import (
    JOKER_PRICE,
    TURN_PRICE,
    VALUE,
    Domino,
    Space,
    an,
    at,
    domino_name,
    kind_name,
)
from domain.renature.messages import (
    AreaScored,
    BuyBack,
    BuyTurn,
    ChangeJoker,
    CloudsCollected,
    CloudsScored,
    DiscardDomino,
    DominoDiscarded,
    DominoDrawn,
    DominoPlaced,
    DrawDomino,
    FinishPlanting,
    JokerChanged,
    PlaceDomino,
    PlacePlant,
    PlantBoughtBack,
    PlantingFinished,
    PlantingHeld,
    PlantPlaced,
    PlantSkipped,
    SkipPlant,
    SupplyCharged,
    TokensLaidOut,
    TokensTurnedOver,
    TokenTaken,
    TurnBought,
    TurnEnded,
)
from domain.renature.score import planting_points
from domain.renature.view import View
from domain.words import counted, listed, spelt, tallied


def _halves(animals: Domino, spaces: tuple[Space, Space]) -> str:
    return f"{animals[0]} {at(spaces[0])}, {animals[1]} {at(spaces[1])}"


def _area_scored(event: AreaScored, names: Sequence[str]) -> str:
    opening = f"Area {event.area} is enclosed" if event.enclosed else f"Open area {event.area} is scored"
    colours = zip((*names, "neutral"), (*event.values, event.neutral), strict=True)
    values = tallied((colour, value) for colour, value in colours if value) or "no plants"
    won = [f"{names[seat]} scores {points}" for seat, points in enumerate(event.points) if points]
    return f"{opening} ({values}): {listed(won) if won else 'nobody scores'}."


def _waiting(areas: Sequence[str], clouds: int) -> str:
    """What follows when a held planting is finished."""
    lost = [f"{counted(clouds, 'cloud is', 'clouds are')} lost"] if clouds else []
    scored = f"area {areas[0]} is" if len(areas) == 1 else f"areas {listed(areas)} are"
    return " and ".join(lost + [f"{scored} scored"] * bool(areas))


def tell(event: Event, names: Sequence[str]) -> str:
    match event:
        case TokensLaidOut(fronts):
            return f"Tokens are laid on {counted(len(fronts), 'area')}."
        case DominoDrawn(seat, animals):
            return f"{names[seat]} draws {domino_name(animals) if animals else 'a domino'}."
        case DominoPlaced(seat, animals, spaces):
            return f"{names[seat]} lays {_halves(animals, spaces)}."
        case DominoDiscarded(seat, animals):
            return f"{names[seat]} discards {domino_name(animals)}."
        case PlantPlaced(seat, plant, neutral, space, area, points):
            return (
                f"{names[seat]} plants {an(kind_name(plant, neutral))} on {at(space)} in area {area} "
                f"for {counted(points, 'point')}."
            )
        case PlantingHeld(seat, _, areas, clouds):
            return f"{names[seat]} may spend clouds before {_waiting(areas, clouds)}."
        case PlantingFinished(seat, lost):
            overflow = f", and has no room for {counted(lost, 'cloud')}" if lost else ""
            return f"{names[seat]} finishes planting{overflow}."
        case PlantSkipped(seat):
            return f"{names[seat]} plants nothing."
        case CloudsCollected(seat, space, clouds, lost):
            overflow = f", and has no room for {lost}" if lost else ""
            return f"{names[seat]} collects {counted(clouds, 'cloud')} from {at(space)}{overflow}."
        case AreaScored():
            return _area_scored(event, names)
        case TokenTaken(seat, area, back):
            seen = "" if back is None else f", with {back} on its back"
            return f"{names[seat]} takes the token of area {area}{seen}."
        case JokerChanged(seat, animal, price):
            return f"{names[seat]} pays {counted(price, 'cloud')} to make the {animal} the joker."
        case PlantBoughtBack(seat, plant, neutral, space, price):
            return (
                f"{names[seat]} pays {counted(price, 'cloud')} to buy back "
                f"the {kind_name(plant, neutral)} on {at(space)}."
            )
        case TurnBought(seat, price):
            return f"{names[seat]} pays {counted(price, 'cloud')} for another turn."
        case TurnEnded(seat):
            return f"{names[seat]} ends the turn."
        case CloudsScored(seat, points):
            return f"{names[seat]} scores {counted(points, 'point')} for unspent clouds."
        case TokensTurnedOver(seat, backs, points):
            shown = ", ".join(f"area {area}: {back}" for area, back in sorted(backs.items()))
            tokens = counted(len(backs), "token")
            return f"{names[seat]} turns over {tokens} ({shown}) for {counted(points, 'point')}."
        case SupplyCharged(seat, plants, points):
            return (
                f"{names[seat]} loses {counted(-points, 'point')} for {counted(plants, 'plant')} not planted."
            )
    return "Nobody has a domino left, so the final scoring begins."


def tell_together(events: Sequence[Event], names: Sequence[str]) -> str | None:
    if not (drawn := [event for event in events if isinstance(event, DominoDrawn)]):
        return None
    name, seen = names[drawn[0].seat], [domino_name(each.animals) for each in drawn if each.animals]
    return f"{name} draws {listed(seen)}." if seen else f"{name} draws {spelt(len(drawn))} dominoes."


def describe(view: View, command: Command) -> str:
    match command:
        case PlaceDomino(animals, spaces):
            return f"Lay {_halves(animals, spaces)}"
        case DiscardDomino(animals):
            return f"Discard {domino_name(animals)}"
        case PlacePlant(plant, space, neutral, hold):
            area = next(area for area in view.areas if area.letter == view.rows[space[0]][space[1]])
            points = counted(planting_points(area.plants, plant), "point")
            line = f"Plant {an(kind_name(plant, neutral))} on {at(space)} in area {area.letter} for {points}"
            return f"{line}, then pause to spend clouds" if hold else line
        case FinishPlanting():
            follows = view.held and _waiting(view.held.areas, view.held.clouds)
            return f"Finish planting: {follows}" if follows else "Finish planting"
        case DrawDomino():
            return "Draw first, then decide on another turn"
        case SkipPlant():
            return "Plant nothing"
        case BuyTurn():
            return f"Take another turn for {TURN_PRICE} clouds"
        case ChangeJoker(animal):
            return f"Make the {animal} the joker for {JOKER_PRICE} clouds"
        case BuyBack(space):
            there = next(planted for area in view.areas for planted in area.plants if planted.space == space)
            price = counted(VALUE[there.plant], "cloud")
            return f"Buy back the {kind_name(there.plant, there.seat is None)} on {at(space)} for {price}"
    return "End the turn"
