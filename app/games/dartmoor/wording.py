"""What a card says. `brief` fits a card in the hand, and `terse` the edge that shows in a forest."""

from typing import NamedTuple

from domain.dartmoor import components as c
from domain.dartmoor.wording import effect_text, noun, scoring_text, spoken
from domain.words import counted, listed


class Line(NamedTuple):
    mark: str
    brief: str
    terse: str
    """Empty if it no longer matters once the card is played."""
    full: str


MARKS = {
    "effect": "effect",
    "bonus": "bonus, if paid in its symbol",
    "lasting": "lasting",
    "place": "placement",
    "score": "points",
}


def _effect(effect: c.Effect) -> tuple[str, str]:
    match effect:
        case c.Draw(n):
            return f"Draw {counted(n, 'card')}", f"draw {n}"
        case c.DrawPer(tag):
            return f"Draw 1 per {spoken(tag)}", f"draw 1/{spoken(tag)}"
        case c.TakeFromClearing():
            return "Take 1 from the clearing", "take 1"
        case c.ExtraTurn():
            return "Extra turn", "extra turn"
        case c.ExtraTurnIf(tag):
            return f"Extra turn if any {spoken(tag)}", f"extra turn if {spoken(tag)}"
        case c.PlayFree(tags, source, most, use_effect):
            what = listed([spoken(tag) if most == 1 else noun(tag, True) for tag in tags], "or")

            where = " from clearing" if source == "clearing" else ""
            amount = most or "any"
            return f"Play {amount} {what}{where} free{', with effect' * use_effect}", f"free {what}"
        case c.MoorFromHand():
            return "Lay a card as a moor", "lay moor"
        case c.ClearingToCave(n):
            return f"Up to {n} from clearing to cave", f"{n} to cave"
        case c.ClearingAllToCave(tag):
            return f"Clearing's {noun(tag, True)} to cave", f"{noun(tag, True)} to cave"
        case c.DeckToCave(n):
            return f"{n} from deck to cave", f"{n} to cave"
        case c.DeckToCavePer(tag):
            return f"1 to cave per {spoken(tag)}", f"cave 1/{spoken(tag)}"
    return effect_text(effect), effect_text(effect)


def _counted(counts: tuple[c.Count, ...], joiner: str, plural: bool = False) -> str:
    s = "s" * plural
    return joiner.join(
        {
            "tag": noun(count.tag or "", True) if plural else spoken(count.tag or ""),
            "species_with_tag": f"{spoken(count.tag or '')} species",
            "symbol": f"{spoken(count.symbol or '')} symbol{s}",
            "own_symbol": f"same symbol{s}",
            "bottom_cards": f"bottom card{s}",
            "cave_cards": f"cave card{s}",
        }[count.of]
        for count in counts
    )


def _scoring(scoring: c.Scoring) -> tuple[str, str] | None:
    match scoring:
        case c.Fixed(points):
            return counted(points, "point"), counted(points, "point")
        case c.Per(points, counts):
            return f"{points} per {_counted(counts, ' and ')}", f"{points}/{_counted(counts, ', ')}"
        case c.Tiers(counts, steps):
            paying = [step for step in steps if step.points]
            tiers = "; ".join(f"{s.points} at {s.min}+" if s.min else str(s.points) for s in paying)
            if len(paying) > 2:
                tiers = f"{'/'.join(str(s.points) for s in paying)} at {'/'.join(str(s.min) for s in paying)}"
            return (f"{tiers} {_counted(counts, ' and ', plural=True)}",) * 2
        case c.Most(counts, points, otherwise):
            most = f"{points} if most {_counted(counts, ' and ', plural=True)}"
            return (f"{most}, else {otherwise}" if otherwise else most,) * 2
        case c.IfOnMoor(points):
            return f"{points} on a moor", f"{points} on moor"
        case c.IfHostFull(points):
            return f"{points} if the tree is full", f"{points} if full"
        case c.CopiesTable(table):
            row = "/".join(map(str, table[1:]))
            return f"{row} by copies", f"{row} by copies"
        case c.DistinctSets(tag, table):
            row = "/".join(map(str, table[1:]))
            return f"{row} by {spoken(tag)} species", f"set: {row}"
        case c.DoubleBelow(tag):
            return f"Doubles each {spoken(tag)} below", f"doubles {noun(tag, True)} below"
    return None


def lines(species: c.Species) -> list[Line]:
    said = []
    if species.placement == "moor_only":
        said.append(Line("place", "Moors only", "", "Only on a moor."))
    if species.placement == "with_bird":
        said.append(Line("place", "Joins a bird on a tree", "", "Only with a bird on a tree or shrub."))
    for mark, effect in (("effect", species.effect), ("bonus", species.bonus)):
        if effect:
            said.append(Line(mark, *_effect(effect), f"{mark.capitalize()}: {effect_text(effect)}."))
    if species.permanent:
        tag = spoken(species.permanent.tag)
        full = f"Draw a card whenever you play a {tag} card."
        said.append(Line("lasting", f"Draw 1 for each {tag} played", f"1 card/{tag}", full))
    if species.sharing:
        tag, where = spoken(species.sharing.tag), "side" if species.sharing.kind == "join_at_sides" else "top"
        full = f"Any number of {tag} cards may share its host's {where} slots."
        said.append(
            Line(
                "lasting",
                f"{tag.capitalize()} cards share {where}s",
                f"{noun(species.sharing.tag, True)} share",
                full,
            )
        )
    if scoring := _scoring(species.scoring):
        said.append(Line("score", *scoring, f"Scores: {scoring_text(species.scoring)}"))
    return said
