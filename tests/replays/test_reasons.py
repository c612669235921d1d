"""A legal move comes with its reasons."""

import re

import pytest

from domain.dartmoor import messages as dartmoor
from domain.renature.messages import PlaceDomino
from replays.log.reader import read_log
from replays.telling.why import why, why_text
from tests.helpers.replays.logs import RECORDED, Match
from tests.helpers.tiny.game import Tiny


def moves(name):
    """Each move of a recorded game, with the table before it and the answer to it."""
    log = read_log((RECORDED / f"{name}.jsonl").read_bytes())
    for table, record in zip(log.tables(), log.records[1:], strict=False):
        if isinstance(record.command, table.rules.commands):
            yield table, record, why(table, record.actor.seat, record.command)


@pytest.mark.parametrize("name", ["dartmoor-5", "renature-2", "renature-v2-3", "shamazantha-4"])
def test_every_move_has_reasons_in_whole_sentences_and_without_ids(name):
    for _, record, answer in moves(name):
        assert answer.reasons, record.command
        assert all(each.endswith(".") and not re.search(r"_|D\d\d\d|None", each) for each in answer.reasons)


def test_a_domino_names_the_joker_and_each_neighbour():
    touched = 0
    for table, record, answer in moves("renature-2"):
        if isinstance(record.command, PlaceDomino):
            assert f"The joker is the {table.game.joker}." in answer.reasons
            neighbours = [
                f"the {animal} at ({row},{column})"
                for laid in table.game.laid
                for animal, (row, column) in zip(laid.animals, laid.spaces, strict=True)
                for space in record.command.spaces
                if abs(space[0] - row) + abs(space[1] - column) == 1
            ]
            told = re.findall(r"matches (the \w+ at \S+\))", " ".join(answer.reasons))
            assert sorted(told) == sorted(neighbours)
            touched += len(told)
    assert touched


def test_a_payment_says_whether_it_earns_the_bonus_and_a_moor_keeps_its_front_secret():
    seen = set()
    for table, record, answer in (each for players in (3, 5) for each in moves(f"dartmoor-{players}")):
        told = " ".join(answer.reasons)
        if isinstance(record.command, dartmoor.Pay):
            earned = any(getattr(event, "part", None) == "bonus" for event in record.events)
            waits = any(step.part == "bonus" for e in record.events for step in getattr(e, "steps", ()))
            if table.rules.acting(table.rules.fold(table.game, filter(is_dartmoors, record.events))):
                assert ("earns the bonus" in told) == (earned or waits)
            seen.add(earned)
        elif isinstance(record.command, dartmoor.LayMoor):
            others = [dartmoor.LayMoor(card) for card in table.game.hands[record.actor.seat].cards]
            assert {why(table, record.actor.seat, each).reasons for each in others} == {answer.reasons}
            seen.add("moor")
    assert seen == {True, False, "moor"}


def is_dartmoors(event):
    return isinstance(event, dartmoor.EVENTS)


def test_several_moves_in_one_text_each_bring_their_reasons():
    table, record, answer = next(m for m in moves("renature-2") if isinstance(m[1].command, PlaceDomino))
    rules, seat = table.rules, record.actor.seat
    text = rules.notation(rules.view(table.game, seat), seat).write(record.command)
    both = why_text(table, seat, f"{text}; skip")
    assert both.reasons == (*answer.reasons, "A domino has been laid, and nobody has to plant (R10).")


def test_a_game_that_gives_no_reasons_is_still_judged():
    table = Match(Tiny()).table
    answer = why(table, 0, table.rules.legal(table.game, 0)[0])
    assert (answer.legal, answer.reasons) == (True, ())
