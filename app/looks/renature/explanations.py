"""The explanation that the page shows when one of Renature's pieces is tapped."""

from collections.abc import Sequence

from domain.phrases import all_of, chained, phrase, phrase_in, tally
from domain.renature.components import JOKER_PRICE, MOST_CLOUDS, TURN_PRICE
from domain.renature.score import colour_values, majority, ranking
from domain.renature.view import Area
from domain.renature.words import NEUTRAL, n_clouds

DOMINO = phrase(
    "Wherever a new domino touches another, the two animals must be the same, or one must be the joker."
)
START = phrase("A domino may be laid over a free start space without touching any other.")
JOKER = phrase(
    "The joker matches every animal. For {clouds} you may name another on your turn.",
    clouds=n_clouds(JOKER_PRICE),
)
PLANT = phrase(
    "Planting scores 1, and 1 for each plant in the area whose value is not higher. "
    "Its value then counts towards its colour's total there."
)
SUPPLY = chained([PLANT, phrase("A plant still in your supply at the end costs its value.")])
CLOUDS = phrase(
    "Clouds buy a new joker ({n_joker}), another turn ({n_turn}), or a plant back (its value). "
    "You hold {n} at most, and each is 1 point at the end.",
    n_joker=JOKER_PRICE,
    n_turn=TURN_PRICE,
    n=MOST_CLOUDS,
)
CLOUD_SPACE = chained([phrase("Plant on this very space to collect them."), CLOUDS])
TOKEN = phrase("Whoever encloses an area takes its token, and scores its back at the end.")
AREA = phrase(
    "An area is scored once no domino could lie beside it any more, or else at the end. "
    "Colours with equal totals drop out, and a colour left alone scores both numbers."
)
STACK = phrase("You draw a domino at the end of each turn. The game ends when everyone has run out.")
POINTS = phrase(
    "The first number is from the start, planting and enclosed areas. "
    "The second adds open areas, clouds and the token backs that you may see, "
    "and takes off the value of the plants not yet planted."
)


def outlook(area: Area, names: Sequence[str]) -> str:
    """The area's totals by colour, and what they pay."""
    values = colour_values(area.plants, len(names))
    colours = [*names, NEUTRAL]
    points = area.points or majority(values, area.large, area.small)
    won = [phrase_in("renature", "{name} {n}", name=names[seat], n=n) for seat, n in enumerate(points) if n]
    totals = tally((name, value) for name, value in zip(colours, values, strict=True) if value)
    said = [phrase_in("renature", "Totals: {totals}.", totals=totals) if totals else phrase("No plants.")]
    if area.points is not None:
        said.append(phrase("It paid {winners}.", winners=all_of(won)) if won else phrase("It paid nobody."))
        return chained(said)
    if ranked := ranking(values):
        said.append(phrase("In the lead: {colour}.", colour=colours[ranked[0]]))
    if won:
        return chained([*said, phrase("Scored now, it would pay {winners}.", winners=all_of(won))])
    return chained([*said, phrase("Scored now, it would pay nobody.")])
