"""Whether a command is allowed, and the events that begin its consequences."""

from collections.abc import Callable
from typing import Any

from domain.dartmoor import messages as m
from domain.dartmoor.cards import Card, Cards, Face
from domain.dartmoor.components import UNIVERSAL_MOOR, WINTER, PlayFree, Slot
from domain.dartmoor.effects import Consequences, LastWinter, Steps, discards, step_for
from domain.dartmoor.guards import need_in_clearing, need_in_hand, need_room_in_hand, out_of_hand, placement
from domain.dartmoor.legal import REDRAWN, is_stuck
from domain.dartmoor.nouns import other_cards
from domain.dartmoor.state import State
from domain.dartmoor.wording import effect_text
from domain.messages import Command, Event, RuleBroken, Seat, type_name
from domain.phrases import named, one_of, phrase, plural
from domain.shuffle import Dealer


def deal(cards: Cards, players: int, dealer: Dealer) -> list[Event]:
    deck = dealer.shuffle("cards", cards.faces)
    bottom = (len(deck.order) - cards.removed[players]) // 3
    winter = dealer.shuffle("winter", ["card"] * bottom + [WINTER] * (cards.winter_cards - 1))
    caves = dealer.shuffle("caves", cards.caves)
    size = cards.file.constants.starting_hand
    hands = [tuple(map(str, deck.order[seat * size : (seat + 1) * size])) for seat in range(players)]
    return [
        deck,
        winter,
        caves,
        *[m.HandDealt(seat, size, hand) for seat, hand in enumerate(hands)],
        m.CavesLaidOut(tuple(map(str, caves.order[:players]))),
        m.ChoiceOffered(players - 1, (m.PICK_CAVE,)),
    ]


def pick_cave(then: Consequences, command: m.PickCave) -> None:
    if command.cave not in (offer := then.state.caves_on_offer):
        sentence = phrase(
            "{cave} is not on offer; pick {caves}.", cave=repr(command.cave[:40]), caves=one_of(offer)
        )
        raise RuleBroken("cave_not_on_offer", sentence, "R3")
    then.events.append(m.CavePicked(then.seat, command.cave))
    then.carry_out(step_for(command.cave, "cave", then.cards.caves[command.cave].effect))


def draw_card(then: Consequences, command: m.DrawCard) -> None:
    need_room_in_hand(then)
    then.draw(1)
    _after_drawing(then)


def take_card(then: Consequences, command: m.TakeCard) -> None:
    need_room_in_hand(then)
    _take(then, command.card)
    _after_drawing(then)


def _take(then: Consequences, card: Card) -> None:
    need_in_clearing(then, card)
    then.events.append(m.CardTaken(then.seat, card))
    then.held += 1
    then.clearing -= 1


def _after_drawing(then: Consequences) -> None:
    if not then.state.steps and then.held < then.cards.hand_limit:
        then.events.append(m.ChoiceOffered(then.seat, (m.SECOND_CARD,)))
    else:
        then.end_turn()


def take_for_effect(then: Consequences, command: m.TakeCard) -> None:
    _take(then, command.card)
    then.carry_out(_after_a_pick(then.state))


def play_card(then: Consequences, command: m.PlayCard) -> None:
    need_in_hand(then, command.card)
    face, slot = placement(then, command)
    if face.cost >= then.held:
        sentence = plural(
            "The {species} costs {n} card, and you hold {others}.",
            "The {species} costs {n} cards, and you hold {others}.",
            face.cost,
            species=named(face.species.name),
            others=other_cards(then.held - 1),
        )
        raise RuleBroken("cannot_pay", sentence, "R7")
    if face.cost:
        then.events.append(m.PlayAnnounced(then.seat, command.card, command.host, slot))
    else:
        _place_paid_card(then, command.card, face, command.host, slot, bonus=True)


def pay(then: Consequences, command: m.Pay) -> None:
    play = then.state.announced
    assert play
    face = then.cards.face(play.card, play.slot)
    if len(command.cards) != face.cost:
        sentence = plural(
            "The {species} costs {n} card, not {n_given}.",
            "The {species} costs {n} cards, not {n_given}.",
            face.cost,
            species=named(face.species.name),
            n_given=len(command.cards),
        )
        raise RuleBroken("wrong_payment", sentence, "R7")
    if play.card in command.cards:
        sentence = phrase("{card} cannot pay for itself.", card=then.cards.name(play.card))
        raise RuleBroken("pays_for_itself", sentence, "R7")
    paid = out_of_hand(then, command.cards)
    then.events.append(m.CardsPaid(then.seat, paid))
    then.clearing += face.cost
    _place_paid_card(then, play.card, face, play.host, play.slot, then.cards.earns_bonus(face, paid))


def _place_paid_card(
    then: Consequences, card: Card, face: Face, host: int | None, slot: Slot | None, bonus: bool
) -> None:
    species = face.species
    then.events.append(m.CardPlaced(then.seat, card, species.id, _host_index(then, host), slot))
    then.held -= 1
    then.arrive(species)
    steps = step_for(species.id, "effect", species.effect)
    then.carry_out(steps + step_for(species.id, "bonus", species.bonus) if bonus else steps)


def play_free(then: Consequences, command: m.PlayCard) -> None:
    effect = then.cards.effect(then.state.steps[0])
    assert isinstance(effect, PlayFree)
    if effect.source == "hand":
        need_in_hand(then, command.card)
        then.held -= 1
    else:
        need_in_clearing(then, command.card)
        then.clearing -= 1
    face, slot = placement(then, command, effect.tags)
    species, host = face.species, _host_index(then, command.host)
    then.events.append(m.CardPlaced(then.seat, command.card, species.id, host, slot, effect.source))
    then.arrive(species)
    own_effect = step_for(species.id, "effect", species.effect if effect.use_effect else None)
    then.carry_out(own_effect + _after_a_pick(then.state))


def lay_moor(then: Consequences, command: m.LayMoor) -> None:
    need_in_hand(then, command.card)
    then.events.append(m.MoorLaid(then.seat, _host_index(then, None), "hand", command.card))
    then.held -= 1
    then.arrive(then.cards.species[UNIVERSAL_MOOR])
    then.carry_out(_after_a_pick(then.state))


def put_in_cave(then: Consequences, command: m.PutInCave) -> None:
    need_in_clearing(then, command.card)
    then.events.append(m.CardPutInCave(then.seat, command.card, "clearing"))
    then.clearing -= 1
    then.carry_out(_after_a_pick(then.state))


def decline(then: Consequences, command: m.Decline) -> None:
    then.events.append(m.ChoiceDeclined(then.seat))
    then.carry_out(then.state.steps[1:])


def discard(then: Consequences, command: m.Discard) -> None:
    count, among = discards(then.cards.effect(then.state.steps[0]), then.state.hands[then.seat].cards)
    if len(command.cards) != count:
        sentence = plural(
            "Your cave sends {n} card to the clearing, not {n_given}.",
            "Your cave sends {n} cards to the clearing, not {n_given}.",
            count,
            n_given=len(command.cards),
        )
        raise RuleBroken("wrong_discard", sentence, "R3")
    chosen = out_of_hand(then, command.cards)
    for card in chosen:
        if card not in among:
            # Naming the cards that were drawn would make a refused list of commands a look at the deck.
            sentence = phrase(
                "{card} is not one of the {n} cards just drawn.", card=then.cards.name(card), n=len(among)
            )
            raise RuleBroken("not_just_drawn", sentence, "R3")
    then.events.append(m.CardsDiscarded(then.seat, chosen, "clearing"))
    then.carry_out(())


def redraw(then: Consequences, command: m.Redraw) -> None:
    if not is_stuck(then.cards, then.state, then.seat):
        if then.held < then.cards.hand_limit:
            raise RuleBroken("not_stuck", phrase("You are not stuck: you can draw."), "R30")
        raise RuleBroken("not_stuck", phrase("You are not stuck: you can play a card."), "R30")
    if len(command.cards) != REDRAWN:
        sentence = phrase(
            "A stuck player discards {n} cards, not {n_given}.", n=REDRAWN, n_given=len(command.cards)
        )
        raise RuleBroken("wrong_discard", sentence, "R30")
    chosen = out_of_hand(then, command.cards)
    then.events.append(m.HandShown(then.seat, tuple(sorted(then.state.hands[then.seat].cards))))
    then.events.append(m.CardsDiscarded(then.seat, chosen, "discard_pile"))
    then.draw(REDRAWN)
    then.end_turn()


def _after_a_pick(state: State) -> Steps:
    step = state.steps[0]
    return (m.Step(step.kind, step.source, step.part, step.picked + 1), *state.steps[1:])


def _host_index(then: Consequences, host: int | None) -> int:
    return len(then.state.forests[then.seat].hosts) if host is None else host


def _something_else_is_due(cards: Cards, state: State) -> RuleBroken:
    if not state.steps:
        sentence = phrase("Begin your turn by drawing or playing a card: there is no passing.")
        return RuleBroken("draw_or_play", sentence, "R5")
    step = state.steps[0]
    if step == m.PICK_CAVE:
        caves = one_of(named(cards.caves[cave].name) for cave in state.caves_on_offer)
        return RuleBroken("pick_a_cave", phrase("Pick a cave first: {caves}.", caves=caves), "R3")
    if step == m.SECOND_CARD:
        sentence = phrase("Take your second card, from the deck or the clearing.")
        return RuleBroken("second_card_due", sentence, "R5")
    if state.announced:
        sentence = phrase("Pay for {card} first.", card=cards.name(state.announced.card))
        return RuleBroken("payment_due", sentence, "R7")
    sentence = phrase(
        "{source} comes first: {effect}. Answer with {commands}.",
        source=cards.source_name(step.source or "", step.part),
        effect=effect_text(cards.effect(step)),
        commands=one_of(map(type_name, _RULES[step.kind])),
    )
    return RuleBroken("pick_due", sentence, "R3" if step.part == "cave" else "R16")


_RULES: dict[str, dict[type[Command], Callable[[Consequences, Any], None]]] = {
    "turn": {m.DrawCard: draw_card, m.TakeCard: take_card, m.PlayCard: play_card, m.Redraw: redraw},
    "second_card": {m.DrawCard: draw_card, m.TakeCard: take_card},
    "pay": {m.Pay: pay},
    "pick_cave": {m.PickCave: pick_cave},
    "draw_and_keep": {m.Discard: discard},
    "draw_then_discard": {m.Discard: discard},
    "take_from_clearing": {m.TakeCard: take_for_effect, m.Decline: decline},
    "play_free": {m.PlayCard: play_free, m.Decline: decline},
    "universal_moor_from_hand": {m.LayMoor: lay_moor, m.Decline: decline},
    "clearing_to_cave": {m.PutInCave: put_in_cave, m.Decline: decline},
}
"""For each pending decision, the commands that answer it."""


def decide(cards: Cards, state: State, seat: Seat, command: Any) -> list[Event]:
    rule = _RULES[state.steps[0].kind if state.steps else "turn"].get(type(command))
    if rule is None:
        raise _something_else_is_due(cards, state)
    then = Consequences(cards, state, seat)
    try:
        rule(then, command)
    except LastWinter:
        return then.events
    return then.events
