"""Why a legal command is legal. Each sentence uses only what an onlooker sees once it is played."""

from collections.abc import Iterator

from domain.dartmoor import components as c
from domain.dartmoor import messages as m
from domain.dartmoor.cards import Card, Cards, Face
from domain.dartmoor.forest import first_of_equals, sharer
from domain.dartmoor.view import Pending, Player, View
from domain.dartmoor.wording import SLOT_NAMES, effect_text, host_name, noun, spoken
from domain.messages import Command, Seat
from domain.words import counted, listed


def reasons(cards: Cards, view: View, seat: Seat, command: Command) -> Iterator[str]:
    player, pending = view.players[seat], view.pending
    assert pending
    step = pending.steps[0] if pending.steps else None
    effect = cards.effect(step) if step else None
    if step and step.source:
        source, offer = cards.source_name(step.source, step.part), effect_text(effect)
        if step.part == "bonus":
            yield f"This answers the bonus of {source}: {offer}."
        else:
            yield f"This answers the effect of {source}: {offer}."
    match command:
        case m.PickCave(cave):
            name = cards.caves[cave].name
            yield f"{name} is still on offer (R3)."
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
            yield "The card is in the hand, and any card can lie face down as a moor."
        case m.Discard(chosen):
            due = counted(len(chosen), "card")
            if isinstance(effect, c.DrawAndKeep):
                yield f"The cave asks for {due} from among those just drawn (R3)."
            else:
                yield f"The cave asks for {due} from anywhere in the hand (R3)."
        case m.Redraw():
            yield "The hand is full and none of its cards can be played, so the player is stuck (R30)."
        case m.Decline():
            yield "A pick for an effect or a bonus may always be declined (R16)."


def _in_clearing(cards: Cards, card: Card) -> str:
    title = cards.title(card)
    return f"{title} lies in the clearing."


def _drawing(cards: Cards, player: Player, pending: Pending) -> Iterator[str]:
    if pending.kind == "turn":
        yield "A turn may begin with a card from the deck or the clearing (R5)."
    elif pending.kind == "second_card":
        yield "This is the second card of a drawing turn (R5)."
    held, limit = counted(player.hand_size, "card"), cards.hand_limit
    yield f"The hand holds {held}, and has room for {limit} (R11)."


def _play(cards: Cards, player: Player, play: m.PlayCard, effect: c.Effect | None) -> Iterator[str]:
    face = cards.face(play.card, play.slot)
    name = face.species.name
    if isinstance(effect, c.PlayFree) and effect.source == "clearing":
        yield _in_clearing(cards, play.card)
    else:
        title = cards.title(play.card)
        yield f"{title} is in the hand."
    if play.host is None or play.slot is None:
        yield f"The {name} is a tree, shrub or moor, so it needs no slot (R7)."
    else:
        yield from _slot(cards, player, face.species, play.host, play.slot)
    if isinstance(effect, c.PlayFree):
        kinds = noun(next(tag for tag in effect.tags if tag in face.species.tags), True)
        yield f"The {name} is one of the {kinds}, so it is free and earns no bonus (R18, R19)."
    elif face.cost:
        cost, others = counted(face.cost, "card"), counted(player.hand_size - 1, "other card")
        yield f"The {name} costs {cost}, and the hand holds {others} (R7)."
    elif face.species.bonus:
        bonus = effect_text(face.species.bonus)
        yield f"The {name} costs nothing, and so earns its bonus: {bonus} (R9)."
    else:
        yield f"The {name} costs nothing."


def _slot(cards: Cards, player: Player, species: c.Species, index: int, slot: c.Slot) -> Iterator[str]:
    at = player.forest[index]
    slot = first_of_equals(at, slot)
    name, host, side = species.name, host_name(cards, player.forest, index), SLOT_NAMES[slot]
    there = listed(cards.species[dweller.species].name for dweller in at.dwellers if dweller.slot == slot)
    if all(dweller.slot != slot for dweller in at.dwellers):
        yield f"The {name} fits the {side} slot of the {host}, which is empty (R7)."
    elif species.placement == "with_bird":
        yield f"The {name} must join a bird, and the top slot of the {host} holds {there} (R28)."
    elif (resident := sharer(cards, at, species, slot)) and resident.sharing:
        sharing, kinds = resident.name, noun(resident.sharing.tag, True)
        rule = "R26" if resident.sharing.kind == "join_at_sides" else "R27"
        yield f"The {side} slot of the {host} holds {there}, but the {sharing} lets {kinds} join ({rule})."
    if species.placement == "moor_only":
        yield f"The {name} lives only on moors, and the {host} is one (R7)."


def _payment(cards: Cards, face: Face, paid: tuple[Card, ...]) -> Iterator[str]:
    name, cost, payment = face.species.name, counted(face.cost, "card"), listed(map(cards.title, paid))
    yield f"The {name} costs {cost}, and is paid for from the hand with {payment} (R7)."
    symbol, bonus = spoken(face.symbol), effect_text(face.species.bonus)
    if face.species.bonus is None:
        yield f"The {name} has no bonus, so the symbols paid do not matter."
    elif cards.earns_bonus(face, paid):
        yield f"Every card paid shows the {symbol} symbol, which earns the bonus: {bonus} (R8)."
    else:
        lacking = listed(cards.title(card) for card in paid if face.symbol not in cards.symbols[card])
        yield f"The bonus is not earned, since the {symbol} symbol is missing from {lacking} (R8)."
