"""Commands as the lines of a menu."""

from domain.dartmoor import messages as m
from domain.dartmoor.cards import Card, Cards, ShownCard
from domain.dartmoor.nouns import host_name, nth, place, symbol_name, the
from domain.dartmoor.story import owner
from domain.dartmoor.view import View
from domain.dartmoor.wording import cave_text, effect_text
from domain.messages import Command
from domain.phrases import all_of, chained, named, phrase, phrase_in, plural


def _beside(view: View, card: Card) -> tuple[ShownCard, ...]:
    """The hand or the clearing, whichever holds the card."""
    hand = view.players[view.to_act or 0].hand or ()
    return hand if any(each.id == card for each in hand) else view.clearing


def _told_apart(cards: Cards, view: View, card: Card, article: bool = False) -> str:
    """Symbols tell apart cards of one name, and the order those that are wholly alike."""
    title, faces = cards.title(card), cards.shown[card].faces
    twins = [each for each in _beside(view, card) if cards.title(each.id) == title]
    alike = [each.id for each in twins if each.faces == faces]
    if len(alike) < len(twins):
        symbols = chained([symbol_name(face.symbol) for face in faces], " / ")
        title = chained([title, " (", symbols, ")"], "")
    if len(alike) > 1:
        return the(nth(alike.index(card) + 1, title))
    return the(title) if article else title


def _offered(cards: Cards, view: View, *some: Card) -> str:
    if len(some) == 1:
        return _told_apart(cards, view, some[0])
    return all_of([_told_apart(cards, view, card) for card in some])


def _play(cards: Cards, view: View, play: m.PlayCard) -> str:
    face = cards.face(play.card, play.slot)
    what = the(named(face.species.name))
    if sum(any(f.species == face.species.id for f in each.faces) for each in _beside(view, play.card)) > 1:
        whole = _told_apart(cards, view, play.card, article=not play.slot)
        what = phrase("{half} of {card}", half=what, card=whole) if play.slot else whole
    cost = 0 if view.pending and view.pending.kind == "play_free" else face.cost
    if play.host is None or not play.slot:
        if cost:
            return plural("Play {card} for {n} card", "Play {card} for {n} cards", cost, card=what)
        return phrase("Play {card} for free", card=what)
    where = place(play.slot, the(host_name(cards, view.players[view.to_act or 0].forest, play.host)))
    if cost:
        return plural(
            "Play {card} {place} for {n} card",
            "Play {card} {place} for {n} cards",
            cost,
            card=what,
            place=where,
        )
    return phrase("Play {card} {place} for free", card=what, place=where)


def _pay(cards: Cards, view: View, paid: tuple[Card, ...]) -> str:
    some = _offered(cards, view, *paid)
    if view.pending and view.pending.card:
        face = cards.face(view.pending.card, view.pending.slot)
        if cards.earns_bonus(face, paid):
            bonus = effect_text(face.species.bonus)
            return phrase("Pay with {cards}, for the bonus: {effect}", cards=some, effect=bonus)
    return phrase("Pay with {cards}", cards=some)


def describe(cards: Cards, view: View, command: Command) -> str:
    match command:
        case m.PickCave(id):
            cave = cards.caves[id]
            return phrase("Pick {cave}: {effect}", cave=named(cave.name), effect=cave_text(cave))
        case m.DrawCard():
            return phrase("Draw from the deck")
        case m.TakeCard(card):
            return phrase("Take {card} from the clearing", card=_offered(cards, view, card))
        case m.PlayCard():
            return _play(cards, view, command)
        case m.Pay(paid):
            return _pay(cards, view, paid)
        case m.LayMoor(card):
            return phrase("Lay {card} face down as a universal moor", card=_offered(cards, view, card))
        case m.PutInCave(card):
            return phrase("Move {card} to your cave", card=_offered(cards, view, card))
        case m.Discard(chosen):
            return phrase("Put {cards} in the clearing", cards=_offered(cards, view, *chosen))
        case m.Redraw(chosen):
            return phrase(
                "Show your hand, discard {cards}, and draw two", cards=_offered(cards, view, *chosen)
            )
    step = view.pending.steps[0] if view.pending and view.pending.steps else None
    if not step or not step.source:
        return phrase_in("dartmoor", "Decline")
    if step.picked:
        return phrase("Pick no more for {source}", source=owner(cards, step))
    return phrase("Decline the pick for {source}", source=owner(cards, step))
