"""The card file's effects and scoring rules in words."""

from collections.abc import Sequence
from functools import lru_cache

from domain.dartmoor import components as c
from domain.dartmoor.cards import Cards
from domain.dartmoor.state import Host
from domain.words import counted, listed

_PLAIN_NOUNS = ("tree", "shrub", "moor", "bird", "insect", "plant", "amphibian", "rabbit", "bat")
_NOUNS = {
    **{tag: (tag, f"{tag}s") for tag in _PLAIN_NOUNS},
    "dragonfly": ("dragonfly", "dragonflies"),
    "mouse": ("mouse", "mice"),
    "pawed": ("pawed animal", "pawed animals"),
    "hoofed": ("hoofed animal", "hoofed animals"),
}
SLOT_NAMES: dict[c.Slot, str] = {
    "top": "top",
    "bottom": "bottom",
    "left": "left",
    "right": "right",
    "top1": "top left",
    "top2": "top right",
    "bottom1": "bottom left",
    "bottom2": "bottom right",
}


def spoken(id: str) -> str:
    return id.replace("_", " ")


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def host_name(cards: Cards, hosts: Sequence[Host], index: int) -> str:
    """`Ash`, or `2nd Ash` in a forest with several."""
    name = cards.species[hosts[index].species].name
    twins = [at for at, host in enumerate(hosts) if host.species == hosts[index].species]
    nth = ordinal(twins.index(index) + 1)
    return f"{nth} {name}" if len(twins) > 1 else name


def slot_text(slot: c.Slot) -> str:
    """Where a slot lies, to go before the name of its host."""
    return {
        "top": "on top of",
        "bottom": "below",
        "left": "to the left of",
        "right": "to the right of",
        "top1": "at the top left of",
        "top2": "at the top right of",
        "bottom1": "at the bottom left of",
        "bottom2": "at the bottom right of",
    }[slot]


def noun(tag: str, plural: bool = False) -> str:
    """What a card with the tag is called."""
    return _NOUNS.get(tag, (f"{spoken(tag)} card", f"{spoken(tag)} cards"))[plural]


def effect_text(effect: c.Effect | None) -> str:
    """In the imperative, without a capital or a full stop."""
    match effect:
        case c.Draw(n):
            return f"draw {counted(n, 'card')}"
        case c.DrawPer(tag):
            return f"draw a card for each {noun(tag)} in the forest"
        case c.TakeFromClearing():
            return "take a card from the clearing"
        case c.ExtraTurn():
            return "take an extra turn"
        case c.ExtraTurnIf(tag):
            return f"take an extra turn if the forest has any {noun(tag, True)}"
        case c.PlayFree(tags, source, most, use_effect):
            kinds = listed([noun(tag, most != 1) for tag in tags], "or")
            amount = {None: "any number of", 1: "1"}.get(most, f"up to {most}")
            and_then = ", and use its effect" if use_effect else ""
            return f"play {amount} {kinds} from the {source} for free{and_then}"
        case c.MoorFromHand():
            return "lay a card from the hand as a universal moor"
        case c.ClearingToCave(n):
            return f"move up to {counted(n, 'card')} from the clearing to the cave"
        case c.ClearingAllToCave(tag):
            return f"move every {noun(tag)} from the clearing to the cave"
        case c.DeckToCave(n):
            return f"move {counted(n, 'card')} from the deck to the cave"
        case c.DeckToCavePer(tag):
            return f"move a card from the deck to the cave for each {noun(tag)} in the forest"
        case c.DrawAndKeep(n, keep):
            return f"draw {counted(n, 'card')}, keep {keep} and put the rest in the clearing"
        case c.DrawThenDiscard(n):
            return f"draw {counted(n, 'card')}, then put any {n} from the hand in the clearing"
        case c.MoorsFromDeck(n):
            return f"lay {counted(n, 'universal moor')} from the deck"
    return "no effect"


def cave_text(cave: c.Cave) -> str:
    points = [f"{counted(cave.end_points, 'point')} at the end"] if cave.end_points else []
    return "; ".join([effect_text(cave.effect), *points] if cave.effect or not points else points)


def _count_text(count: c.Count, plural: bool) -> str:
    card = "cards" if plural else "card"
    return {
        "tag": noun(count.tag or "", plural),
        "species_with_tag": f"{spoken(count.tag or '')} species",
        "symbol": f"{card} with the {spoken(count.symbol or '')} symbol",
        "own_symbol": f"{card} with the same tree symbol",
        "bottom_cards": f"{card} in a bottom slot",
        "cave_cards": f"{card} in the cave",
    }[count.of]


@lru_cache(maxsize=512)
def counts_text(counts: tuple[c.Count, ...], plural: bool = False) -> str:
    """What is counted."""
    return listed([_count_text(count, plural) for count in counts], "and" if plural else "or")


@lru_cache(maxsize=512)
def scoring_text(scoring: c.Scoring) -> str:
    match scoring:
        case c.Fixed(points):
            return f"{counted(points, 'point')} each."
        case c.Per(points, counts):
            each = listed([f"each {_count_text(count, False)}" for count in counts])
            return f"{counted(points, 'point')} for {each}."
        case c.Tiers(counts, (lowest, *higher)):
            tiers = [f"{step.points} with {step.min} or more" for step in higher]
            if not tiers:
                return f"{counted(lowest.points, 'point')} each."
            tiers[0] += f" {counts_text(counts, True)}"
            return f"{counted(lowest.points, 'point')}, or {', '.join(tiers)}."
        case c.Most(counts, points, otherwise):
            most = f"if no forest has more {counts_text(counts, True)}"
            return f"{counted(points, 'point')} {most}, or else {otherwise} (R33)."
        case c.IfOnMoor(points):
            return f"{counted(points, 'point')} if on a moor."
        case c.IfHostFull(points):
            return f"{counted(points, 'point')} if all four slots of the tree or shrub are filled."
        case c.CopiesTable(table):
            return f"{_steps(table)} points in all for 1 to {len(table) - 1} copies."
        case c.DistinctSets(tag, table):
            return f"{_steps(table)} points for a set of 1 to {len(table) - 1} {spoken(tag)} species."
        case c.DoubleBelow(tag):
            return f"Doubles the points of each {noun(tag)} in its bottom slots (R36)."
    return "No points of its own."


def _steps(table: tuple[int, ...]) -> str:
    return " / ".join(map(str, table[1:]))
