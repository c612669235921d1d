"""The card file's effects and scoring rules in words."""

from functools import lru_cache

from domain.dartmoor import components as c
from domain.dartmoor.nouns import FROM, count_words, counts_text, noun, tag_words
from domain.phrases import all_of, chained, one_of, phrase, phrase_in, plural


def labelled(label: str, text: str) -> str:
    return phrase_in("dartmoor", "{label}: {text}", label=label, text=text)


def labelled_sentence(label: str, text: str) -> str:
    return phrase_in("dartmoor", "{label}: {text}.", label=label, text=text)


@lru_cache(maxsize=512)
def effect_text(effect: c.Effect | None) -> str:
    """In the imperative, without a capital or a full stop."""
    match effect:
        case c.Draw(n):
            return plural("draw {n} card", "draw {n} cards", n)
        case c.DrawPer(tag):
            return phrase("draw a card for {each} in the forest", each=tag_words(tag).each)
        case c.TakeFromClearing():
            return phrase("take a card from the clearing")
        case c.ExtraTurn():
            return phrase("take an extra turn")
        case c.ExtraTurnIf(tag):
            return phrase("take an extra turn if the forest has any {kinds}", kinds=noun(tag, True))
        case c.PlayFree():
            return _free_play(effect)
        case c.MoorFromHand():
            return phrase("lay a card from the hand as a universal moor")
        case c.ClearingToCave(n):
            return plural(
                "move up to {n} card from the clearing to the cave",
                "move up to {n} cards from the clearing to the cave",
                n,
            )
        case c.ClearingAllToCave(tag):
            return phrase("move every {kind} from the clearing to the cave", kind=noun(tag))
        case c.DeckToCave(n):
            return plural(
                "move {n} card from the deck to the cave", "move {n} cards from the deck to the cave", n
            )
        case c.DeckToCavePer(tag):
            each = tag_words(tag).each
            return phrase("move a card from the deck to the cave for {each} in the forest", each=each)
        case c.DrawAndKeep(n, keep):
            return plural(
                "draw {n} card, keep {n_kept} and put the rest in the clearing",
                "draw {n} cards, keep {n_kept} and put the rest in the clearing",
                n,
                n_kept=keep,
            )
        case c.DrawThenDiscard(n):
            return plural(
                "draw {n} card, then put any {n} from the hand in the clearing",
                "draw {n} cards, then put any {n} from the hand in the clearing",
                n,
            )
        case c.MoorsFromDeck(n):
            return plural("lay {n} universal moor from the deck", "lay {n} universal moors from the deck", n)
    return phrase("no effect")


def _free_play(effect: c.PlayFree) -> str:
    kinds, pile = one_of(noun(tag, effect.max != 1) for tag in effect.tags), FROM[effect.source]
    if effect.max is None:
        cards = phrase("any number of {kinds}", kinds=kinds)
    elif effect.max == 1:
        cards = phrase("1 {kind}", kind=kinds)
    else:
        cards = phrase("up to {n} {kinds}", n=effect.max, kinds=kinds)
    if effect.use_effect:
        return phrase("play {cards} {pile} for free, and use its effect", cards=cards, pile=pile)
    return phrase("play {cards} {pile} for free", cards=cards, pile=pile)


def cave_text(cave: c.Cave) -> str:
    n, effect = cave.end_points, effect_text(cave.effect)
    if n and cave.effect:
        return plural("{effect}; {n} point at the end", "{effect}; {n} points at the end", n, effect=effect)
    return plural("{n} point at the end", "{n} points at the end", n) if n else effect


@lru_cache(maxsize=512)
def scoring_text(scoring: c.Scoring, cited: bool = True) -> str:
    """`cited` adds the number of the ruling, where there is one."""
    match scoring:
        case c.Fixed(n) | c.Tiers(_, (c.Tier(_, n),)):
            return plural("{n} point each.", "{n} points each.", n)
        case c.Per(n, counts):
            things = all_of(count_words(count).each for count in counts)
            return plural("{n} point for {each}.", "{n} points for {each}.", n, each=things)
        case c.Tiers(counts, (lowest, second, *higher)):
            many = counts_text(counts, True)
            tiers = [
                phrase(
                    "{n_points} with {n} or more {things}",
                    n_points=second.points,
                    n=second.min,
                    things=many,
                )
            ]
            tiers += [phrase("{n_points} with {n} or more", n_points=it.points, n=it.min) for it in higher]
            return plural(
                "{n} point, or {tiers}.", "{n} points, or {tiers}.", lowest.points, tiers=chained(tiers, ", ")
            )
        case c.Most(counts, n, otherwise):
            return plural(
                "{n} point if no forest has more {things}, or else {n_else}{ruling}.",
                "{n} points if no forest has more {things}, or else {n_else}{ruling}.",
                n,
                things=counts_text(counts, True),
                n_else=otherwise,
                ruling=" (R33)" * cited,
            )
        case c.IfOnMoor(n):
            return plural("{n} point if on a moor.", "{n} points if on a moor.", n)
        case c.IfHostFull(n):
            return plural(
                "{n} point if all four slots of the tree or shrub are filled.",
                "{n} points if all four slots of the tree or shrub are filled.",
                n,
            )
        case c.CopiesTable(table):
            return phrase("{table} points in all for 1 to {n} copies.", table=_steps(table), n=len(table) - 1)
        case c.DistinctSets(tag, table):
            return phrase(
                "{table} points for a set of 1 to {n} {tag} species.",
                table=_steps(table),
                n=len(table) - 1,
                tag=tag_words(tag).label,
            )
        case c.DoubleBelow(tag):
            kind, ruling = tag_words(tag), " (R36)" * cited
            return phrase(
                "Doubles the points of {each} in its bottom slots{ruling}.", each=kind.each, ruling=ruling
            )
    return phrase("No points of its own.")


def _steps(table: tuple[int, ...]) -> str:
    return " / ".join(map(str, table[1:]))
