"""Events and commands in plain sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from domain.dartmoor import messages as m
from domain.dartmoor.cards import Card, Cards, ShownCard
from domain.dartmoor.view import View
from domain.dartmoor.wording import cave_text, effect_text, ordinal, slot_text, spoken
from domain.messages import Command, Event
from domain.words import counted, listed, spelt

_PICKS = (m.CardDrawn, m.CardTaken, m.MoorLaid, m.CardPutInCave)


def _named(cards: Cards, some: Iterable[Card]) -> str:
    return listed(map(cards.title, some))


def _owner(cards: Cards, step: m.Step) -> str:
    name = cards.source_name(step.source or "", step.part)
    return name if step.part == "cave" else f"the {name}"


def tell(cards: Cards, event: Event, names: Sequence[str]) -> str:
    match event:
        case m.HandDealt(seat, count, hand):
            return f"{names[seat]} is dealt {_named(cards, hand) if hand else counted(count, 'card')}."
        case m.CavesLaidOut(caves):
            return f"{listed(cards.caves[cave].name for cave in caves)} are on offer."
        case m.CavePicked(seat, cave):
            return f"{names[seat]} picks {cards.caves[cave].name}."
        case m.TurnBegan(seat, extra):
            return f"{names[seat]} begins {'an extra' if extra else 'a'} turn."
        case m.CardDrawn(seat, card):
            return f"{names[seat]} draws {cards.title(card) if card else 'a card'} from the deck."
        case m.CardTaken(seat, card):
            return f"{names[seat]} takes {cards.title(card)} from the clearing."
        case m.PlayAnnounced(seat, card, _, slot):
            face = cards.face(card, slot)
            cost = counted(face.cost, "card")
            return f"{names[seat]} shows the {face.species.name}, which costs {cost} to play."
        case m.CardsPaid(seat, paid):
            return f"{names[seat]} pays with {_named(cards, paid)}."
        case m.CardPlaced(seat, card, species, host, slot, free_from):
            where = (
                f"{slot_text(slot)} their {ordinal(host + 1)} tree, shrub or moor"
                if slot
                else "in the forest"
            )
            free = f", free from the {free_from}" if free_from else ""
            return f"{names[seat]} places the {cards.species[species].name} {where}{free}."
        case m.MoorLaid(seat, _, source, card):
            front = cards.title(card) if card else "a card"
            return f"{names[seat]} lays {front} from the {source} face down, as a universal moor."
        case m.CardTurnedUp(card):
            return f"The tree turns {cards.title(card)} into the clearing."
        case m.EffectTriggered(seat, source, "permanent", _):
            return f"The {cards.species[source].name}'s permanent effect lets {names[seat]} draw 1 card."
        case m.EffectTriggered(seat, source, part, kind):
            step, role = m.Step(kind, source, part), "bonus" if part == "bonus" else "effect"
            return (
                f"{names[seat]} gets the {role} of {_owner(cards, step)}: {effect_text(cards.effect(step))}."
            )
        case m.ChoiceOffered(seat, (step, *_)):
            if step.source:
                choice = "another choice" if step.picked else "a choice"
                return f"{names[seat]} has {choice} to make for {_owner(cards, step)}."
            return f"{names[seat]} is to {'pick a cave' if step == m.PICK_CAVE else 'take a second card'}."
        case m.ChoiceDeclined(seat):
            return f"{names[seat]} declines."
        case m.CardPutInCave(seat, card, source):
            return f"{names[seat]} moves {cards.title(card)} from the {source} to the cave."
        case m.CardsDiscarded(seat, discarded, to):
            where = "in the clearing" if to == "clearing" else "on the discard pile"
            return f"{names[seat]} puts {_named(cards, discarded)} {where}."
        case m.HandShown(seat, hand):
            return f"{names[seat]} is stuck, and shows {_named(cards, hand)}."
        case m.ExtraTurnEarned(seat):
            return f"{names[seat]} earns an extra turn."
        case m.ClearingWiped(wiped):
            return f"The clearing is full, with {counted(len(wiped), 'card')}, and goes to the discard pile."
        case m.WinterRevealed(number, last):
            return f"Winter card {number} is revealed{': the game is over!' if last else '.'}"
    return "A pile is shuffled."


def _is_permanent(event: Event) -> bool:
    return isinstance(event, m.EffectTriggered) and event.part == "permanent"


def _asks_for_more(event: Event) -> bool:
    """Whether it only asks for one more card, which needs no telling once the card is chosen."""
    if not isinstance(event, m.ChoiceOffered):
        return False
    step = event.steps[0]
    return bool(step.picked) if step.source else step != m.PICK_CAVE


def tidied(events: Sequence[Event]) -> list[Event]:
    """Leaves out answered requests for one more card, and puts permanent effects before all their draws."""
    told: list[Event] = []
    for event in events:
        if told and _asks_for_more(told[-1]) and isinstance(event, _PICKS):
            told.pop()
        at = len(told)
        while _is_permanent(event) and at and isinstance(told[at - 1], m.CardDrawn):
            at -= 1
        told.insert(at if at and _is_permanent(told[at - 1]) else len(told), event)
    return told


def _permanent_effects(cards: Cards, events: Sequence[m.EffectTriggered], name: str) -> str:
    sources = Counter(cards.species[event.source].name for event in events)
    owners = listed(f"the {each}" if n == 1 else f"{spelt(n)} {each} cards" for each, n in sources.items())
    return f"The permanent effects of {owners} let {name} draw {spelt(len(events))} cards."


def tell_together(cards: Cards, events: Sequence[Any], names: Sequence[str]) -> str | None:
    first = events[0]
    if all(map(_is_permanent, events)):
        return _permanent_effects(cards, events, names[first.seat])
    if not isinstance(first, m.CardDrawn | m.CardTaken | m.CardTurnedUp | m.MoorLaid | m.CardPutInCave):
        return None
    if len({(getattr(event, "source", None), event.card is None) for event in events}) > 1:
        return None
    some = _named(cards, (event.card for event in events)) if first.card else f"{spelt(len(events))} cards"
    match first:
        case m.CardDrawn(seat):
            return f"{names[seat]} draws {some} from the deck."
        case m.CardTaken(seat):
            return f"{names[seat]} takes {some} from the clearing."
        case m.MoorLaid(seat, _, source):
            return f"{names[seat]} lays {some} from the {source} face down, as universal moors."
        case m.CardPutInCave(seat, _, source):
            return f"{names[seat]} moves {some} from the {source} to the cave."
    return f"The trees turn {some} into the clearing."


def _beside(view: View, card: Card) -> tuple[ShownCard, ...]:
    """The hand or the clearing, whichever holds the card."""
    hand = view.players[view.to_act or 0].hand or ()
    return hand if any(each.id == card for each in hand) else view.clearing


def _offered(cards: Cards, view: View, *some: Card) -> str:
    """Cards in a menu. Symbols tell apart those of one name, and the order those that are wholly alike."""

    def one(card: Card) -> str:
        title, faces = cards.title(card), cards.shown[card].faces
        twins = [each for each in _beside(view, card) if cards.title(each.id) == title]
        alike = [each.id for each in twins if each.faces == faces]
        if len(alike) < len(twins):
            title += f" ({' / '.join(spoken(face.symbol) for face in faces)})"
        return f"the {ordinal(alike.index(card) + 1)} {title}" if len(alike) > 1 else title

    return listed(map(one, some))


def _host(cards: Cards, view: View, index: int) -> str:
    forest = view.players[view.to_act or 0].forest
    twins = [at for at, host in enumerate(forest) if host.species == forest[index].species]
    which = f"{ordinal(twins.index(index) + 1)} " if len(twins) > 1 else ""
    return f"the {which}{cards.species[forest[index].species].name}"


def _play(cards: Cards, view: View, play: m.PlayCard) -> str:
    face = cards.face(play.card, play.slot)
    what, where = f"the {face.species.name}", ""
    if sum(any(f.species == face.species.id for f in each.faces) for each in _beside(view, play.card)) > 1:
        whole = _offered(cards, view, play.card)
        what = f"{what} of {whole}" if play.slot else f"the {whole.removeprefix('the ')}"
    if play.host is not None and play.slot:
        where = f" {slot_text(play.slot)} {_host(cards, view, play.host)}"
    free = not face.cost or (view.pending and view.pending.kind == "play_free")
    price = "for free" if free else f"for {counted(face.cost, 'card')}"
    return f"Play {what}{where} {price}"


def _pay(cards: Cards, view: View, paid: tuple[Card, ...]) -> str:
    bonus = ""
    if view.pending and view.pending.card:
        face = cards.face(view.pending.card, view.pending.slot)
        if cards.earns_bonus(face, paid):
            bonus = f", for the bonus: {effect_text(face.species.bonus)}"
    return f"Pay with {_offered(cards, view, *paid)}{bonus}"


def describe(cards: Cards, view: View, command: Command) -> str:
    match command:
        case m.PickCave(cave):
            return f"Pick {cards.caves[cave].name}: {cave_text(cards.caves[cave])}"
        case m.DrawCard():
            return "Draw from the deck"
        case m.TakeCard(card):
            return f"Take {_offered(cards, view, card)} from the clearing"
        case m.PlayCard():
            return _play(cards, view, command)
        case m.Pay(paid):
            return _pay(cards, view, paid)
        case m.LayMoor(card):
            return f"Lay {_offered(cards, view, card)} face down as a universal moor"
        case m.PutInCave(card):
            return f"Move {_offered(cards, view, card)} to your cave"
        case m.Discard(chosen):
            return f"Put {_offered(cards, view, *chosen)} in the clearing"
        case m.Redraw(chosen):
            return f"Show your hand, discard {_offered(cards, view, *chosen)}, and draw two"
    step = view.pending.steps[0] if view.pending and view.pending.steps else None
    if step and step.source:
        return f"{'Pick no more' if step.picked else 'Decline the pick'} for {_owner(cards, step)}"
    return "Decline"
