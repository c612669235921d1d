"""What a command must have right: cards where it says they are, and a slot that takes the half."""

from domain.dartmoor import messages as m
from domain.dartmoor.cards import Card, Face
from domain.dartmoor.components import HALF_FOR, Slot
from domain.dartmoor.effects import Consequences
from domain.dartmoor.forest import first_of_equals, obstacle, refusal
from domain.dartmoor.nouns import SLOT_NAMES, noun, ordinal
from domain.messages import RuleBroken
from domain.phrases import named, one_of, phrase, plural


def placement(
    then: Consequences, command: m.PlayCard, tags: tuple[str, ...] = ()
) -> tuple[Face, Slot | None]:
    """The face that the command plays and the slot that it gets, if it may go there."""
    cards, index, slot = then.cards, command.host, command.slot
    faces = cards.faces[command.card]
    face = faces.get(HALF_FOR[slot] if slot else "whole")
    if face is None or (index is None) != (slot is None):
        if "whole" in faces:
            sentence = phrase(
                "{card} is a new host, so it takes no host or slot.", card=cards.name(command.card)
            )
            raise RuleBroken("takes_no_slot", sentence, "R7")
        slots = one_of(map(SLOT_NAMES.get, faces))
        sentence = phrase(
            "{card} needs a host and a {slots} slot.", card=cards.name(command.card), slots=slots
        )
        raise RuleBroken("needs_a_slot", sentence, "R7")
    if tags and not any(tag in face.species.tags for tag in tags):
        kinds = one_of(noun(tag, True) for tag in tags)
        sentence = phrase(
            "Only {kinds} can be played free now, and the {species} is not one.",
            kinds=kinds,
            species=named(face.species.name),
        )
        raise RuleBroken("wrong_tag", sentence, "R19")
    if index is None or slot is None:
        return face, None
    hosts = then.state.forests[then.seat].hosts
    if not 0 <= index < len(hosts):
        if hosts:
            sentence = phrase("Your forest has no such host: it has {n}.", n=len(hosts))
        else:
            sentence = phrase("Your forest has no such host: play a tree, shrub or moor first.")
        raise RuleBroken("no_such_host", sentence, "R7")
    if code := obstacle(cards, hosts[index], face.species, slot):
        which = phrase("your {n} host", n=ordinal(index + 1))
        raise refusal(cards, code, hosts[index], which, face.species, slot)
    return face, first_of_equals(hosts[index], slot)


def need_room_in_hand(then: Consequences) -> None:
    if then.held >= then.cards.hand_limit:
        sentence = plural(
            "With {n} card in hand you cannot draw: play a card or, if you are stuck, redraw.",
            "With {n} cards in hand you cannot draw: play a card or, if you are stuck, redraw.",
            then.held,
        )
        raise RuleBroken("hand_full", sentence, "R11")


def need_in_hand(then: Consequences, card: Card) -> None:
    if card not in then.state.hands[then.seat].cards:
        raise RuleBroken(
            "not_in_hand", phrase("{card} is not in your hand.", card=then.cards.name(card)), "R7"
        )


def need_in_clearing(then: Consequences, card: Card) -> None:
    if card not in then.state.clearing:
        raise RuleBroken(
            "not_in_clearing", phrase("{card} is not in the clearing.", card=then.cards.name(card)), "R6"
        )


def out_of_hand(then: Consequences, chosen: tuple[Card, ...]) -> tuple[Card, ...]:
    for card in chosen:
        need_in_hand(then, card)
        if chosen.count(card) > 1:
            raise RuleBroken(
                "repeated_card", phrase("Name {card} only once.", card=then.cards.name(card)), "R7"
            )
    then.held -= len(chosen)
    return tuple(sorted(chosen))
