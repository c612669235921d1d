"""The card file's effects and scoring rules in words."""

from domain.dartmoor import components as c
from domain.words import counted, listed


def spoken(id: str) -> str:
    return id.replace("_", " ")


def effect_text(effect: c.Effect | None) -> str:
    """In the imperative, without a capital or a full stop."""
    match effect:
        case c.Draw(n):
            return f"draw {counted(n, 'card')}"
        case c.DrawPer(tag):
            return f"draw a card for each {tag} in the forest"
        case c.TakeFromClearing():
            return "take a card from the clearing"
        case c.ExtraTurn():
            return "take an extra turn"
        case c.ExtraTurnIf(tag):
            return f"take an extra turn if the forest has any {tag}"
        case c.PlayFree(tags, source, most, use_effect):
            kind = f"{listed(tags, 'or')} card"
            amount = counted(most, kind) if most else f"any number of {kind}s"
            return f"play {amount} from the {source} for free{', with effect' if use_effect else ''}"
        case c.MoorFromHand():
            return "lay a card from the hand as a universal moor"
        case c.ClearingToCave(n):
            return f"move up to {counted(n, 'card')} from the clearing to the cave"
        case c.ClearingAllToCave(tag):
            return f"move every {tag} from the clearing to the cave"
        case c.DeckToCave(n):
            return f"move {counted(n, 'card')} from the deck to the cave"
        case c.DeckToCavePer(tag):
            return f"move a card from the deck to the cave for each {tag} in the forest"
        case c.DrawAndKeep(n, keep):
            return f"draw {counted(n, 'card')}, keep {keep} and put the rest in the clearing"
        case c.DrawThenDiscard(n):
            return f"draw {counted(n, 'card')}, then put any {n} in the clearing"
        case c.MoorsFromDeck(n):
            return f"lay {counted(n, 'universal moor')} from the deck"
    return "no effect"


def cave_text(cave: c.Cave) -> str:
    points = [f"{counted(cave.end_points, 'point')} at the end"] if cave.end_points else []
    return "; ".join([effect_text(cave.effect), *points] if cave.effect or not points else points)


def counts_text(counts: tuple[c.Count, ...]) -> str:
    """What is counted, in the singular."""
    return listed(
        {
            "tag": f"{count.tag} card",
            "species_with_tag": f"{count.tag} species",
            "symbol": f"{spoken(count.symbol or '')} symbol",
            "own_symbol": "card with its tree symbol",
            "bottom_cards": "card in a bottom slot",
            "cave_cards": "card in the cave",
        }[count.of]
        for count in counts
    )


def scoring_text(scoring: c.Scoring) -> str:
    match scoring:
        case c.Fixed(points):
            return f"{counted(points, 'point')} each."
        case c.Per(points, counts):
            return f"{counted(points, 'point')} for each {counts_text(counts)}."
        case c.Tiers(counts, steps):
            tiers = ", ".join(f"{step.points} from {step.min}" for step in steps)
            return f"Points by {counts_text(counts)} count: {tiers}."
        case c.Most(counts, points, otherwise):
            return f"{points} if no forest has a higher {counts_text(counts)} count, else {otherwise} (R33)."
        case c.IfOnMoor(points):
            return f"{counted(points, 'point')} on a moor."
        case c.IfHostFull(points):
            return f"{counted(points, 'point')} if all four slots of the tree or shrub are filled."
        case c.CopiesTable(table):
            return f"{' / '.join(map(str, table[1:]))} points in all for 1 to {len(table) - 1} copies."
        case c.DistinctSets(tag, table):
            return (
                f"{' / '.join(map(str, table[1:]))} points for a set of 1 to {len(table) - 1} {tag} species."
            )
        case c.DoubleBelow(tag):
            return f"Doubles each {tag} in its bottom slots (R36)."
    return "No points of its own."
