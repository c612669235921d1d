"""Why a legal command is legal. Each sentence uses only what an onlooker sees once it is played."""

from collections.abc import Iterator

from domain.dartmoor import components as c
from domain.dartmoor import messages as m
from domain.dartmoor.cards import Card, Cards, Face
from domain.dartmoor.forest import first_of_equals, sharer
from domain.dartmoor.nouns import SLOT_NAMES, host_name, noun, other_cards, symbol_name
from domain.dartmoor.view import Pending, Player, View
from domain.dartmoor.wording import effect_text
from domain.messages import Command, Seat
from domain.phrases import all_of, named, phrase, plural


def reasons(cards: Cards, view: View, seat: Seat, command: Command) -> Iterator[str]:
    player, pending = view.players[seat], view.pending
    assert pending
    step = pending.steps[0] if pending.steps else None
    effect = cards.effect(step) if step else None
    if step and step.source:
        source, offer = cards.source_name(step.source, step.part), effect_text(effect)
        if step.part == "bonus":
            yield phrase("This answers the bonus of {source}: {effect}.", source=source, effect=offer)
        else:
            yield phrase("This answers the effect of {source}: {effect}.", source=source, effect=offer)
    match command:
        case m.PickCave(cave):
            yield phrase("{cave} is still on offer (R3).", cave=named(cards.caves[cave].name))
        case m.DrawCard():
            yield from _drawing(cards, player, pending)
        case m.TakeCard(card):
            yield _in_clearing(cards, card)
            yield from _drawing(cards, player, pending)
        case m.PutInCave(card):
            yield _in_clearing(cards, card)
        case m.PlayCard():
            yield from _play(cards, player, command, effect)
        case m.Pay(paid) if pending.card:
            yield from _payment(cards, cards.face(pending.card, pending.slot), paid)
        case m.LayMoor():
            yield phrase("The card is in the hand, and any card can lie face down as a moor.")
        case m.Discard(chosen):
            if isinstance(effect, c.DrawAndKeep):
                yield plural(
                    "The cave asks for {n} card from among those just drawn (R3).",
                    "The cave asks for {n} cards from among those just drawn (R3).",
                    len(chosen),
                )
            else:
                yield plural(
                    "The cave asks for {n} card from anywhere in the hand (R3).",
                    "The cave asks for {n} cards from anywhere in the hand (R3).",
                    len(chosen),
                )
        case m.Redraw():
            yield phrase(
                "The hand is full and none of its cards can be played, so the player is stuck (R30)."
            )
        case m.Decline():
            yield phrase("A pick for an effect or a bonus may always be declined (R16).")


def _in_clearing(cards: Cards, card: Card) -> str:
    return phrase("{card} lies in the clearing.", card=cards.title(card))


def _drawing(cards: Cards, player: Player, pending: Pending) -> Iterator[str]:
    if pending.kind == "turn":
        yield phrase("A turn may begin with a card from the deck or the clearing (R5).")
    elif pending.kind == "second_card":
        yield phrase("This is the second card of a drawing turn (R5).")
    yield plural(
        "The hand holds {n} card, and has room for {n_most} (R11).",
        "The hand holds {n} cards, and has room for {n_most} (R11).",
        player.hand_size,
        n_most=cards.hand_limit,
    )


def _play(cards: Cards, player: Player, play: m.PlayCard, effect: c.Effect | None) -> Iterator[str]:
    face = cards.face(play.card, play.slot)
    name = named(face.species.name)
    if isinstance(effect, c.PlayFree) and effect.source == "clearing":
        yield _in_clearing(cards, play.card)
    else:
        yield phrase("{card} is in the hand.", card=cards.title(play.card))
    if play.host is None or play.slot is None:
        yield phrase("The {species} is a tree, shrub or moor, so it needs no slot (R7).", species=name)
    else:
        yield from _slot(cards, player, face.species, play.host, play.slot)
    if isinstance(effect, c.PlayFree):
        yield phrase(
            "The {species} is one of the {kinds}, so it is free and earns no bonus (R18, R19).",
            species=name,
            kinds=noun(next(tag for tag in effect.tags if tag in face.species.tags), True),
        )
    elif face.cost:
        yield plural(
            "The {species} costs {n} card, and the hand holds {others} (R7).",
            "The {species} costs {n} cards, and the hand holds {others} (R7).",
            face.cost,
            species=name,
            others=other_cards(player.hand_size - 1),
        )
    elif face.species.bonus:
        bonus = effect_text(face.species.bonus)
        yield phrase(
            "The {species} costs nothing, and so earns its bonus: {effect} (R9).", species=name, effect=bonus
        )
    else:
        yield phrase("The {species} costs nothing.", species=name)


def _slot(cards: Cards, player: Player, species: c.Species, index: int, slot: c.Slot) -> Iterator[str]:
    at = player.forest[index]
    slot = first_of_equals(at, slot)
    name, host, side = named(species.name), host_name(cards, player.forest, index), SLOT_NAMES[slot]
    there = all_of(named(cards.species[it.species].name) for it in at.dwellers if it.slot == slot)
    if all(dweller.slot != slot for dweller in at.dwellers):
        yield phrase(
            "The {species} fits the {slot} slot of the {host}, which is empty (R7).",
            species=name,
            slot=side,
            host=host,
        )
    elif species.placement == "with_bird":
        yield phrase(
            "The {species} must join a bird, and the top slot of the {host} holds {cards} (R28).",
            species=name,
            host=host,
            cards=there,
        )
    elif (resident := sharer(cards, at, species, slot)) and resident.sharing:
        yield phrase(
            "The {slot} slot of the {host} holds {cards}, but the {species} lets {kinds} join ({ruling}).",
            slot=side,
            host=host,
            cards=there,
            species=named(resident.name),
            kinds=noun(resident.sharing.tag, True),
            ruling="R26" if resident.sharing.kind == "join_at_sides" else "R27",
        )
    if species.placement == "moor_only":
        yield phrase(
            "The {species} lives only on moors, and the {host} is one (R7).", species=name, host=host
        )


def _payment(cards: Cards, face: Face, paid: tuple[Card, ...]) -> Iterator[str]:
    name, symbol = named(face.species.name), symbol_name(face.symbol)
    yield plural(
        "The {species} costs {n} card, and is paid for from the hand with {cards} (R7).",
        "The {species} costs {n} cards, and is paid for from the hand with {cards} (R7).",
        face.cost,
        species=name,
        cards=all_of(map(cards.title, paid)),
    )
    if face.species.bonus is None:
        yield phrase("The {species} has no bonus, so the symbols paid do not matter.", species=name)
    elif cards.earns_bonus(face, paid):
        yield phrase(
            "Every card paid shows the {symbol} symbol, which earns the bonus: {effect} (R8).",
            symbol=symbol,
            effect=effect_text(face.species.bonus),
        )
    else:
        yield phrase(
            "The bonus is not earned, since the {symbol} symbol is missing from {cards} (R8).",
            symbol=symbol,
            cards=all_of(cards.title(card) for card in paid if face.symbol not in cards.symbols[card]),
        )
