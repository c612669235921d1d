"""The explanation that the page shows when one of Renature's pieces is tapped."""

from collections.abc import Sequence

from domain.renature.components import JOKER_PRICE, MOST_CLOUDS, TURN_PRICE
from domain.renature.score import colour_values, majority, ranking
from domain.renature.view import Area
from domain.words import listed, tallied

DOMINO = "Wherever a new domino touches another, the two animals must be the same, or one must be the joker."
START = "A domino may be laid over a free start space without touching any other."
JOKER = f"The joker matches every animal. For {JOKER_PRICE} clouds you may name another on your turn."
PLANT = (
    "Planting scores 1, and 1 for each plant in the area whose value is not higher. "
    "Its value then counts towards its colour's total there."
)
SUPPLY = f"{PLANT} A plant still in your supply at the end costs its value."
CLOUDS = (
    f"Clouds buy a new joker ({JOKER_PRICE}), another turn ({TURN_PRICE}), or a plant back (its value). "
    f"You hold {MOST_CLOUDS} at most, and each is 1 point at the end."
)
CLOUD_SPACE = f"Plant on this very space to collect them. {CLOUDS}"
TOKEN = "Whoever encloses an area takes its token, and scores its back at the end."
AREA = (
    "An area is scored once no domino could lie beside it any more, or else at the end. "
    "Colours with equal totals drop out, and a colour left alone scores both numbers."
)
STACK = "You draw a domino at the end of each turn. The game ends when everyone has run out."
POINTS = (
    "The first number is from the start, planting and enclosed areas. "
    "The second adds open areas, clouds and the token backs that you may see, "
    "and takes off the value of the plants not yet planted."
)


def outlook(area: Area, names: Sequence[str]) -> str:
    """The area's totals by colour, and what they pay."""
    values = colour_values(area.plants, len(names))
    colours = [*names, "neutral"]
    points = area.points or majority(values, area.large, area.small)
    won = (
        listed(f"{names[seat]} {each}" for seat, each in enumerate(points) if each)
        if any(points)
        else "nobody"
    )
    totals = tallied((name, value) for name, value in zip(colours, values, strict=True) if value)
    said = [f"Totals: {totals}."] if totals else ["No plants."]
    if area.points is None and (ranked := ranking(values)):
        said.append(f"In the lead: {colours[ranked[0]]}.")
    said.append(f"It paid {won}." if area.points is not None else f"Scored now, it would pay {won}.")
    return " ".join(said)
