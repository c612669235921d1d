"""Events in plain sentences."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from domain.dartmoor import messages as m
from domain.dartmoor.cards import Card, Cards
from domain.dartmoor.nouns import FROM, ordinal, place, the
from domain.dartmoor.wording import effect_text
from domain.messages import Event
from domain.phrases import all_of, named, phrase, phrase_in, plural, quantity
from domain.words import spelt

_PICKS = (m.CardDrawn, m.CardTaken, m.MoorLaid, m.CardPutInCave)
_A_CARD = phrase_in("dartmoor", "a card")
_DRAWS = phrase("{name} draws {cards} from the deck.")
_TAKES = phrase("{name} takes {cards} from the clearing.")
_CAVES = phrase("{name} moves {cards} {pile} to the cave.")


def _named(cards: Cards, some: Iterable[Card]) -> str:
    return all_of(map(cards.title, some))


def owner(cards: Cards, step: m.Step) -> str:
    name = cards.source_name(step.source or "", step.part)
    return name if step.part == "cave" else the(name)


def _spelt(n: int) -> str:
    return quantity(spelt(n), n)


def _unseen(n: int) -> str:
    return plural("{n_spelt} card", "{n_spelt} cards", n, n_spelt=_spelt(n))


def tell(cards: Cards, event: Event, names: Sequence[str]) -> str:
    name = names[getattr(event, "seat", 0)]
    match event:
        case m.TurnBegan(_, extra):
            if extra:
                return phrase("{name} begins an extra turn.", name=name)
            return phrase("{name} begins a turn.", name=name)
        case m.CardDrawn(_, card):
            return _DRAWS.format(name=name, cards=cards.title(card) if card else _A_CARD)
        case m.CardTaken(_, card):
            return _TAKES.format(name=name, cards=cards.title(card))
        case m.ChoiceOffered(_, (step, *_)):
            return _choice(cards, step, name)
        case m.PlayAnnounced(_, card, _, slot):
            face = cards.face(card, slot)
            return plural(
                "{name} shows the {species}, which costs {n} card to play.",
                "{name} shows the {species}, which costs {n} cards to play.",
                face.cost,
                name=name,
                species=named(face.species.name),
            )
        case m.CardsPaid(_, paid):
            return phrase("{name} pays with {cards}.", name=name, cards=_named(cards, paid))
        case m.CardPlaced():
            return _placing(cards, event, name)
        case m.MoorLaid(_, _, source, card):
            return phrase(
                "{name} lays {card} {pile} face down, as a universal moor.",
                name=name,
                card=cards.title(card) if card else _A_CARD,
                pile=FROM[source],
            )
        case m.CardTurnedUp(card):
            return phrase("The tree turns {card} into the clearing.", card=cards.title(card))
        case m.EffectTriggered():
            return _trigger(cards, event, name)
        case m.ChoiceDeclined():
            return phrase_in("dartmoor", "{name} declines.", name=name)
        case m.CardPutInCave(_, card, source):
            return _CAVES.format(name=name, cards=cards.title(card), pile=FROM[source])
        case m.CardsDiscarded(_, some, "clearing"):
            return phrase("{name} puts {cards} in the clearing.", name=name, cards=_named(cards, some))
        case m.CardsDiscarded(_, some):
            return phrase("{name} puts {cards} on the discard pile.", name=name, cards=_named(cards, some))
        case m.HandShown(_, hand):
            return phrase("{name} is stuck, and shows {cards}.", name=name, cards=_named(cards, hand))
        case m.ExtraTurnEarned():
            return phrase("{name} earns an extra turn.", name=name)
    return _landmark(cards, event, name)


def _landmark(cards: Cards, event: Event, name: str) -> str:
    """The setup, and what befalls the whole table."""
    match event:
        case m.HandDealt(_, _, hand) if hand:
            return phrase("{name} is dealt {cards}.", name=name, cards=_named(cards, hand))
        case m.HandDealt(_, count):
            return plural("{name} is dealt {n} card.", "{name} is dealt {n} cards.", count, name=name)
        case m.CavesLaidOut(caves):
            return phrase("{caves} are on offer.", caves=all_of(named(cards.caves[it].name) for it in caves))
        case m.CavePicked(_, cave):
            return phrase("{name} picks {cave}.", name=name, cave=named(cards.caves[cave].name))
        case m.ClearingWiped(wiped):
            return plural(
                "The clearing is full, with {n} card, and goes to the discard pile.",
                "The clearing is full, with {n} cards, and goes to the discard pile.",
                len(wiped),
            )
        case m.WinterRevealed(number, True):
            return phrase("Winter card {n} is revealed: the game is over!", n=number)
        case m.WinterRevealed(number):
            return phrase("Winter card {n} is revealed.", n=number)
    return phrase_in("dartmoor", "A pile is shuffled.")


def _placing(cards: Cards, event: m.CardPlaced, name: str) -> str:
    species = named(cards.species[event.species].name)
    where: str = phrase("in the forest")
    if event.slot:
        where = place(event.slot, phrase("their {n} tree, shrub or moor", n=ordinal(event.host + 1)))
    if event.free_from:
        return phrase(
            "{name} places the {species} {place}, free {pile}.",
            name=name,
            species=species,
            place=where,
            pile=FROM[event.free_from],
        )
    return phrase("{name} places the {species} {place}.", name=name, species=species, place=where)


def _trigger(cards: Cards, event: m.EffectTriggered, name: str) -> str:
    if event.part == "permanent":
        species = named(cards.species[event.source].name)
        return phrase("The {species}'s permanent effect lets {name} draw 1 card.", species=species, name=name)
    step = m.Step(event.kind, event.source, event.part)
    if event.part == "bonus":
        sentence = phrase("{name} gets the bonus of {source}: {effect}.")
    else:
        sentence = phrase("{name} gets the effect of {source}: {effect}.")
    return sentence.format(name=name, source=owner(cards, step), effect=effect_text(cards.effect(step)))


def _choice(cards: Cards, step: m.Step, name: str) -> str:
    if step == m.PICK_CAVE:
        return phrase("{name} is to pick a cave.", name=name)
    if not step.source:
        return phrase("{name} is to take a second card.", name=name)
    if step.picked:
        return phrase("{name} has another choice to make for {source}.", name=name, source=owner(cards, step))
    return phrase("{name} has a choice to make for {source}.", name=name, source=owner(cards, step))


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
    owners = all_of(
        the(named(each)) if n == 1 else phrase("{n} {species} cards", n=_spelt(n), species=named(each))
        for each, n in sources.items()
    )
    return phrase(
        "The permanent effects of {sources} let {name} draw {cards}.",
        sources=owners,
        name=name,
        cards=_unseen(len(events)),
    )


def tell_together(cards: Cards, events: Sequence[Any], names: Sequence[str]) -> str | None:
    first = events[0]
    if all(map(_is_permanent, events)):
        return _permanent_effects(cards, events, names[first.seat])
    if not isinstance(first, m.CardDrawn | m.CardTaken | m.CardTurnedUp | m.MoorLaid | m.CardPutInCave):
        return None
    if len({(getattr(event, "source", None), event.card is None) for event in events}) > 1:
        return None
    some = _named(cards, (event.card for event in events)) if first.card else _unseen(len(events))
    match first:
        case m.CardDrawn(seat):
            return _DRAWS.format(name=names[seat], cards=some)
        case m.CardTaken(seat):
            return _TAKES.format(name=names[seat], cards=some)
        case m.MoorLaid(seat, _, source):
            return phrase(
                "{name} lays {cards} {pile} face down, as universal moors.",
                name=names[seat],
                cards=some,
                pile=FROM[source],
            )
        case m.CardPutInCave(seat, _, source):
            return _CAVES.format(name=names[seat], cards=some, pile=FROM[source])
    return phrase("The trees turn {cards} into the clearing.", cards=some)
