"""Events and commands in plain sentences."""

from collections.abc import Sequence
from functools import cache, lru_cache

from domain.messages import Command, Event
from domain.phrases import all_of, chained, phrase, phrase_in, plural, quantity, tally
from domain.renature.components import JOKER_PRICE, TURN_PRICE, VALUE, Animal, Domino, Plant, Space, at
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
    EndTurn,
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
from domain.renature.words import ANIMAL, NEUTRAL, PAIR, PLANT, an, halves, n_clouds, n_points
from domain.words import spelt


def _area_scored(event: AreaScored, names: Sequence[str]) -> str:
    colours = zip((*names, NEUTRAL), (*event.values, event.neutral), strict=True)
    totals = tally((colour, value) for colour, value in colours if value) or phrase("no plants")
    won = [
        phrase_in("renature", "{name} scores {n}", name=names[seat], n=points)
        for seat, points in enumerate(event.points)
        if points
    ]
    values = {
        "area": event.area,
        "totals": totals,
        "outcome": all_of(won) if won else phrase("nobody scores"),
    }
    if event.enclosed:
        return phrase("Area {area} is enclosed ({totals}): {outcome}.", **values)
    return phrase("Open area {area} is scored ({totals}): {outcome}.", **values)


def _waiting(areas: Sequence[str], clouds: int) -> list[str]:
    """What follows when a held planting is finished, as clauses."""
    lost = plural("{n} cloud is lost", "{n} clouds are lost", clouds)
    scored = plural("area {areas} is scored", "areas {areas} are scored", len(areas), areas=all_of(areas))
    return [clause for clause, applies in ((lost, clouds), (scored, areas)) if applies]


def tell(event: Event, names: Sequence[str]) -> str:
    name = names[getattr(event, "seat", 0)]
    match event:
        case TokensLaidOut(fronts):
            return plural("Tokens are laid on {n} area.", "Tokens are laid on {n} areas.", len(fronts))
        case DominoDrawn(_, animals) if animals:
            return phrase("{name} draws {domino}.", name=name, domino=PAIR[animals])
        case DominoDrawn():
            return phrase("{name} draws a domino.", name=name)
        case DominoPlaced(_, animals, spaces):
            return phrase(
                "{name} lays {one} {first}, {other} {second}.", name=name, **halves(animals, spaces)
            )
        case DominoDiscarded(_, animals):
            return phrase("{name} discards {domino}.", name=name, domino=PAIR[animals])
        case PlantPlaced(_, plant, neutral, space, area, points):
            return phrase(
                "{name} plants {plant} on {place} in area {area} for {points}.",
                name=name,
                **_planting(plant, neutral, space, area, points),
            )
        case PlantingHeld(_, _, areas, clouds):
            follows = all_of(_waiting(areas, clouds))
            # Translators: {follows} is one or two whole clauses, such as "area B is scored".
            return phrase("{name} may spend clouds before {follows}.", name=name, follows=follows)
        case PlantingFinished(_, 0):
            return phrase("{name} finishes planting.", name=name)
        case PlantingFinished(_, lost):
            return phrase(
                "{name} finishes planting, and has no room for {clouds}.", name=name, clouds=n_clouds(lost)
            )
        case PlantSkipped():
            return phrase("{name} plants nothing.", name=name)
        case CloudsCollected(_, space, clouds, lost):
            found = {"name": name, "clouds": n_clouds(clouds), "place": at(space)}
            if lost:
                return phrase(
                    "{name} collects {clouds} from {place}, and has no room for {n}.", n=lost, **found
                )
            return phrase("{name} collects {clouds} from {place}.", **found)
        case AreaScored():
            return _area_scored(event, names)
        case TokenTaken(_, area, None):
            return phrase("{name} takes the token of area {area}.", name=name, area=area)
        case TokenTaken(_, area, back):
            return phrase(
                "{name} takes the token of area {area}, with {n} on its back.", name=name, area=area, n=back
            )
        case JokerChanged(_, animal, price):
            return phrase(
                "{name} pays {clouds} to make the {animal} the joker.",
                name=name,
                clouds=n_clouds(price),
                animal=ANIMAL[animal],
            )
        case PlantBoughtBack(_, plant, neutral, space, price):
            return phrase(
                "{name} pays {clouds} to buy back the {plant} on {place}.",
                name=name,
                clouds=n_clouds(price),
                plant=PLANT[plant, neutral],
                place=at(space),
            )
        case TurnBought(_, price):
            return phrase("{name} pays {clouds} for another turn.", name=name, clouds=n_clouds(price))
        case TurnEnded():
            return phrase_in("renature", "{name} ends the turn.", name=name)
        case CloudsScored(_, points):
            return phrase("{name} scores {points} for unspent clouds.", name=name, points=n_points(points))
        case TokensTurnedOver(_, backs, points):
            shown = (phrase("area {area}: {n}", area=area, n=back) for area, back in sorted(backs.items()))
            return plural(
                "{name} turns over {n} token ({backs}) for {points}.",
                "{name} turns over {n} tokens ({backs}) for {points}.",
                len(backs),
                name=name,
                backs=chained(shown, ", "),
                points=n_points(points),
            )
        case SupplyCharged(_, plants, points):
            return plural(
                "{name} loses {points} for {n} plant not planted.",
                "{name} loses {points} for {n} plants not planted.",
                plants,
                name=name,
                points=n_points(-points),
            )
    return phrase("Nobody has a domino left, so the final scoring begins.")


def tell_together(events: Sequence[Event], names: Sequence[str]) -> str | None:
    if not (drawn := [event for event in events if isinstance(event, DominoDrawn)]):
        return None
    name, n = names[drawn[0].seat], len(drawn)
    if seen := [PAIR[each.animals] for each in drawn if each.animals]:
        return phrase("{name} draws {dominoes}.", name=name, dominoes=all_of(seen))
    return plural(
        "{name} draws {count} domino.",
        "{name} draws {count} dominoes.",
        n,
        name=name,
        count=quantity(spelt(n), n),
    )


_PLAIN_LINES = {
    DrawDomino: phrase("Draw first, then decide on another turn"),
    SkipPlant: phrase("Plant nothing"),
    BuyTurn: phrase("Take another turn for {clouds}", clouds=n_clouds(TURN_PRICE)),
    FinishPlanting: phrase("Finish planting"),
    EndTurn: phrase_in("renature", "End the turn"),
}


def describe(view: View, command: Command) -> str:
    """Every reply describes the whole legal list, so the commonest lines are cached."""
    if type(command) is PlaceDomino:
        return _lay(command.animals, command.spaces)
    if type(command) is PlacePlant:
        plant, space = command.plant, command.space
        letter = view.rows[space[0]][space[1]]
        plants = next(area.plants for area in view.areas if area.letter == letter)
        return _plant(plant, command.neutral, space, letter, planting_points(plants, plant), command.hold)
    match command:
        case DiscardDomino(animals):
            return _discard(animals)
        case ChangeJoker(animal):
            return _change_joker(animal)
        case BuyBack(space):
            there = next(planted for area in view.areas for planted in area.plants if planted.space == space)
            return _buy_back(there.plant, there.seat is None, space)
        case FinishPlanting() if view.held and (follows := _waiting(view.held.areas, view.held.clouds)):
            return phrase("Finish planting: {follows}", follows=all_of(follows))
    return _PLAIN_LINES[type(command)]


@lru_cache(maxsize=8192)
def _lay(animals: Domino, spaces: tuple[Space, Space]) -> str:
    return phrase("Lay {one} {first}, {other} {second}", **halves(animals, spaces))


@cache
def _discard(animals: Domino) -> str:
    return phrase("Discard {domino}", domino=PAIR[animals])


def _planting(plant: Plant, neutral: bool, space: Space, area: str, points: int) -> dict[str, str]:
    return {"plant": an(PLANT[plant, neutral]), "place": at(space), "area": area, "points": n_points(points)}


@lru_cache(maxsize=4096)
def _plant(plant: Plant, neutral: bool, space: Space, area: str, points: int, hold: bool) -> str:
    values = _planting(plant, neutral, space, area, points)
    if hold:
        return phrase(
            "Plant {plant} on {place} in area {area} for {points}, then pause to spend clouds", **values
        )
    return phrase("Plant {plant} on {place} in area {area} for {points}", **values)


@cache
def _change_joker(animal: Animal) -> str:
    return phrase(
        "Make the {animal} the joker for {clouds}", animal=ANIMAL[animal], clouds=n_clouds(JOKER_PRICE)
    )


@lru_cache(maxsize=1024)
def _buy_back(plant: Plant, neutral: bool, space: Space) -> str:
    return phrase(
        "Buy back the {plant} on {place} for {clouds}",
        plant=PLANT[plant, neutral],
        place=at(space),
        clouds=n_clouds(VALUE[plant]),
    )
