"""What a card says: briefly on its face, and in full when it is opened."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from domain.dartmoor import components as c
from domain.dartmoor.nouns import count_words, noun, symbol_name, tag_words
from domain.dartmoor.wording import effect_text, scoring_text
from domain.phrases import all_of, capital, chained, one_of, phrase, phrase_in, plural


class Line(NamedTuple):
    mark: str
    brief: str
    full: str


MARKS = {
    "effect": phrase_in("card mark", "effect"),
    "bonus": phrase_in("card mark", "bonus, if paid in its symbol"),
    "lasting": phrase_in("card mark", "lasting"),
    "place": phrase_in("card mark", "placement"),
    "score": phrase_in("card mark", "points"),
}
_FREE_PLAYS = {
    ("hand", False): phrase("Play {cards} free"),
    ("hand", True): phrase("Play {cards} free, with effect"),
    ("clearing", False): phrase("Play {cards} from clearing free"),
    ("clearing", True): phrase("Play {cards} from clearing free, with effect"),
}


def _effect(effect: c.Effect) -> str:
    match effect:
        case c.Draw(n):
            return plural("Draw {n} card", "Draw {n} cards", n)
        case c.DrawPer(tag):
            return phrase("Draw 1 per {tag}", tag=tag_words(tag).label)
        case c.TakeFromClearing():
            return phrase("Take 1 from the clearing")
        case c.ExtraTurn():
            return phrase_in("dartmoor", "Extra turn")
        case c.ExtraTurnIf(tag):
            return phrase("Extra turn if any {tag}", tag=tag_words(tag).label)
        case c.PlayFree(tags, source, most, use_effect):
            kinds = one_of(tag_words(tag).label if most == 1 else noun(tag, True) for tag in tags)
            if most == 1:
                cards = phrase("1 {kind}", kind=kinds)
            elif most:
                cards = phrase_in("at most", "{n} {kinds}", n=most, kinds=kinds)
            else:
                cards = phrase("any {kinds}", kinds=kinds)
            return _FREE_PLAYS[source, use_effect].format(cards=cards)
        case c.MoorFromHand():
            return phrase("Lay a card as a moor")
        case c.ClearingToCave(n):
            return phrase("Up to {n} from clearing to cave", n=n)
        case c.ClearingAllToCave(tag):
            return phrase("Clearing's {kinds} to cave", kinds=noun(tag, True))
        case c.DeckToCave(n):
            return phrase("{n} from deck to cave", n=n)
        case c.DeckToCavePer(tag):
            return phrase("1 to cave per {tag}", tag=tag_words(tag).label)
    return effect_text(effect)


def _many(count: c.Count) -> str:
    return {
        "symbol": phrase("{symbol} symbols", symbol=symbol_name(count.symbol or "")),
        "own_symbol": phrase("same symbols"),
        "bottom_cards": phrase("bottom cards"),
        "cave_cards": phrase("cave cards"),
    }.get(count.of, count_words(count).many)


def _slashed(numbers: Iterable[int]) -> str:
    return "/".join(map(str, numbers))


def _tiers(scoring: c.Tiers) -> str:
    paying = [step for step in scoring.steps if step.points] or [scoring.steps[0]]
    tiers = [(str(step.points), f"{step.min}+" if step.min else "") for step in paying]
    if len(paying) > 2:
        tiers = [(_slashed(step.points for step in paying), _slashed(step.min for step in paying))]
    *lower, (points, least) = tiers
    if not least:
        return points_text(paying[0].points)
    said = [phrase("{points} at {least}", points=each, least=at) if at else each for each, at in lower]
    things = all_of(map(_many, scoring.count))
    return chained(
        [*said, phrase("{points} at {least} {things}", points=points, least=least, things=things)], "; "
    )


def points_text(n: int) -> str:
    return plural("{n_card} point", "{n_card} points", n, n_card=n)


def _scoring(scoring: c.Scoring) -> str | None:
    match scoring:
        case c.Fixed(n):
            return points_text(n)
        case c.Per(n, counts):
            return phrase("{n} per {thing}", n=n, thing=all_of(count_words(it).label for it in counts))
        case c.Tiers():
            return _tiers(scoring)
        case c.Most(counts, n, 0):
            return phrase("{n} if most {things}", n=n, things=all_of(map(_many, counts)))
        case c.Most(counts, n, otherwise):
            things = all_of(map(_many, counts))
            return phrase("{n} if most {things}, else {n_else}", n=n, things=things, n_else=otherwise)
        case c.IfOnMoor(n):
            return phrase("{n} on a moor", n=n)
        case c.IfHostFull(n):
            return phrase("{n} if the tree is full", n=n)
        case c.CopiesTable(table):
            return phrase("{table} by copies", table=_slashed(table[1:]))
        case c.DistinctSets(tag, table):
            return phrase("{table} by {tag} species", table=_slashed(table[1:]), tag=tag_words(tag).label)
        case c.DoubleBelow(tag):
            return phrase("Doubles each {tag} below", tag=tag_words(tag).label)
    return None


def _sharing(sharing: c.Sharing) -> Line:
    if sharing.kind == "join_at_sides":
        brief = phrase("{tag} cards share sides")
        full = phrase("Any number of {tag} cards may share the side slots of its tree or moor.")
    else:
        brief = phrase("{tag} cards share tops")
        full = phrase("Any number of {tag} cards may share the top slots of its tree or moor.")
    tag = tag_words(sharing.tag).label
    return Line("lasting", capital(brief.format(tag=tag)), full.format(tag=tag))


@lru_cache(maxsize=512)
def _lines(
    placement: str,
    effect: c.Effect | None,
    bonus: c.Effect | None,
    permanent: c.Permanent | None,
    sharing: c.Sharing | None,
    scoring: c.Scoring,
) -> tuple[Line, ...]:
    said = []
    if placement == "moor_only":
        said.append(Line("place", phrase("Moors only"), phrase("Only on a moor.")))
    if placement == "with_bird":
        full = phrase("Only with a bird on a tree or shrub.")
        said.append(Line("place", phrase("Joins a bird on a tree"), full))
    if effect:
        said.append(Line("effect", _effect(effect), phrase("Effect: {effect}.", effect=effect_text(effect))))
    if bonus:
        full = phrase("Bonus, if paid in its symbol: {effect}.", effect=effect_text(bonus))
        said.append(Line("bonus", _effect(bonus), full))
    if permanent:
        kind = tag_words(permanent.tag)
        full = phrase("Draw a card for {each} that you play from then on.", each=kind.each)
        said.append(Line("lasting", phrase("Draw 1 for each {tag} played", tag=kind.label), full))
    if sharing:
        said.append(_sharing(sharing))
    if brief := _scoring(scoring):
        said.append(Line("score", brief, phrase("Scores: {rule}", rule=scoring_text(scoring, False))))
    return tuple(said)


def lines(it: c.Species) -> tuple[Line, ...]:
    return _lines(it.placement, it.effect, it.bonus, it.permanent, it.sharing, it.scoring)
