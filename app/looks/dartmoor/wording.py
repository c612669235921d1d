"""What a card says: briefly on its face, and in full when it is opened."""

import re
from typing import NamedTuple

from domain.dartmoor import components as c
from domain.dartmoor.wording import effect_text, noun, scoring_text, spoken
from domain.words import counted, listed


class Line(NamedTuple):
    mark: str
    brief: str
    full: str


MARKS = {
    "effect": "effect",
    "bonus": "bonus, if paid in its symbol",
    "lasting": "lasting",
    "place": "placement",
    "score": "points",
}


def _effect(effect: c.Effect) -> str:
    match effect:
        case c.Draw(n):
            return f"Draw {counted(n, 'card')}"
        case c.DrawPer(tag):
            return f"Draw 1 per {spoken(tag)}"
        case c.TakeFromClearing():
            return "Take 1 from the clearing"
        case c.ExtraTurn():
            return "Extra turn"
        case c.ExtraTurnIf(tag):
            return f"Extra turn if any {spoken(tag)}"
        case c.PlayFree(tags, source, most, use_effect):
            what = listed([spoken(tag) if most == 1 else noun(tag, True) for tag in tags], "or")
            where = " from clearing" if source == "clearing" else ""
            return f"Play {most or 'any'} {what}{where} free{', with effect' * use_effect}"
        case c.MoorFromHand():
            return "Lay a card as a moor"
        case c.ClearingToCave(n):
            return f"Up to {n} from clearing to cave"
        case c.ClearingAllToCave(tag):
            return f"Clearing's {noun(tag, True)} to cave"
        case c.DeckToCave(n):
            return f"{n} from deck to cave"
        case c.DeckToCavePer(tag):
            return f"1 to cave per {spoken(tag)}"
    return effect_text(effect)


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


def _scoring(scoring: c.Scoring) -> str | None:
    match scoring:
        case c.Fixed(points):
            return counted(points, "point")
        case c.Per(points, counts):
            return f"{points} per {_counted(counts, ' and ')}"
        case c.Tiers(counts, steps):
            paying = [step for step in steps if step.points]
            tiers = "; ".join(f"{s.points} at {s.min}+" if s.min else str(s.points) for s in paying)
            if len(paying) > 2:
                tiers = f"{'/'.join(str(s.points) for s in paying)} at {'/'.join(str(s.min) for s in paying)}"
            return f"{tiers} {_counted(counts, ' and ', plural=True)}"
        case c.Most(counts, points, otherwise):
            most = f"{points} if most {_counted(counts, ' and ', plural=True)}"
            return f"{most}, else {otherwise}" if otherwise else most
        case c.IfOnMoor(points):
            return f"{points} on a moor"
        case c.IfHostFull(points):
            return f"{points} if the tree is full"
        case c.CopiesTable(table):
            return f"{'/'.join(map(str, table[1:]))} by copies"
        case c.DistinctSets(tag, table):
            return f"{'/'.join(map(str, table[1:]))} by {spoken(tag)} species"
        case c.DoubleBelow(tag):
            return f"Doubles each {spoken(tag)} below"
    return None


def lines(species: c.Species) -> list[Line]:
    said = []
    if species.placement == "moor_only":
        said.append(Line("place", "Moors only", "Only on a moor."))
    if species.placement == "with_bird":
        said.append(Line("place", "Joins a bird on a tree", "Only with a bird on a tree or shrub."))
    for mark, label, effect in (
        ("effect", "Effect", species.effect),
        ("bonus", "Bonus, if paid in its symbol", species.bonus),
    ):
        if effect:
            said.append(Line(mark, _effect(effect), f"{label}: {effect_text(effect)}."))
    if species.permanent:
        tag = species.permanent.tag
        full = f"Draw a card for each {noun(tag)} that you play from then on."
        said.append(Line("lasting", f"Draw 1 for each {spoken(tag)} played", full))
    if species.sharing:
        tag, where = spoken(species.sharing.tag), "side" if species.sharing.kind == "join_at_sides" else "top"
        full = f"Any number of {tag} cards may share the {where} slots of its tree or moor."
        said.append(Line("lasting", f"{tag.capitalize()} cards share {where}s", full))
    if scoring := _scoring(species.scoring):
        without_ruling = re.sub(r" \(R\d+\)", "", scoring_text(species.scoring))
        said.append(Line("score", scoring, f"Scores: {without_ruling}"))
    return said
