"""Each turn has its full time, once."""

import pytest

from domain import registry
from domain.messages import type_name
from domain.renature.ruleset import Renature
from domain.shamazantha.ruleset import Shamazantha
from domain.shuffle import Shuffle
from domain.table import messages as m
from tests.helpers.domain.table.sitting import DAY, HOUR, Sitting, clock

NEW_TURN = {
    "dartmoor": lambda event, rules: type(event).__name__ == "TurnBegan",
    "renature": lambda event, rules: type(event).__name__ in ("TurnEnded", "TurnBought"),
    "shamazantha": lambda event, rules: type(event).__name__ == "DiscLaidOut",
}


@pytest.mark.parametrize("name", NEW_TURN)
def test_a_seats_next_turn_has_its_full_time(name):
    rules, again = registry.find(name), 0
    for seed in range(4):
        game, dice = Sitting(rules=rules, seed=str(seed), clock=clock()), Shuffle(seed)
        while (seat := game.table.seat) is not None:
            game.wait(HOUR // 2)
            due = game.table.due
            moves = rules.legal(game.table.game, seat)
            # Renature's extra turn needs clouds, which random play would spend on other things.
            thrifty = [move for move in moves if type_name(move) in ("buy_turn", "place_domino")]
            events = game.send(seat, dice.choice(thrifty or moves))
            if game.table.seat == seat and any(NEW_TURN[name](event, rules) for event in events):
                again += 1
                assert game.table.due == game.now + DAY
            elif game.table.seat == seat and name != "shamazantha":
                assert game.table.due == due
    assert again


def test_an_agreed_takeback_in_mid_turn_gives_time_to_move_again():
    game = Sitting(rules=registry.find("dartmoor"), clock=clock())
    while not (game.table.history.version > 6 and drew_in_mid_turn(game.table)):
        game.step()
    seat = game.table.seat
    game.send(seat, m.TakeBack())
    game.wait(DAY - 1)
    game.send(1 - seat, m.AnswerTakeback(True))
    assert (game.table.seat, game.table.due) == (seat, game.now + DAY)


def drew_in_mid_turn(table):
    step = table.history
    return not step.ended_turn and any(map(table.rules.reveals, step.game_events))


def test_free_takebacks_in_mid_turn_leave_the_deadline_alone():
    game = Sitting(clock=clock())
    due = game.table.due
    for _ in range(3):
        game.wait(HOUR)
        game.step()
        game.send(0, m.TakeBack())
    assert game.table.due == due


def test_the_time_spent_on_a_turn_that_is_taken_back_whole_stays_spent():
    game = Sitting("me bot:random", clock=clock())
    game.step()
    game.wait(20 * HOUR)
    game.turn()
    game.send(0, m.TakeBack(2))
    assert game.table.due == game.now + 4 * HOUR


def test_taking_back_the_end_of_a_turn_does_not_give_the_next_ones_time_twice():
    class OneStepTurns(Renature):
        def ends_turn(self, events):
            return True

    game = Sitting(rules=OneStepTurns(), clock=clock())
    game.wait(HOUR)
    game.step()
    due = game.now + DAY
    for _ in range(3):
        game.wait(HOUR)
        game.send(0, m.TakeBack())
        game.step()
        assert (game.table.seat, game.table.due) == (0, due)


@pytest.mark.parametrize("before", [True, False], ids=["before the move", "after the move"])
def test_a_vacation_stands_when_a_step_is_taken_back(before):
    game = Sitting(rules=Shamazantha(), clock=clock(vacation_days=5))
    game.wait(DAY - HOUR)
    if before:
        game.send(0, m.TakeVacation(3))
    game.step()
    if not before:
        game.send(0, m.TakeVacation(3))
    back = game.now + 3 * DAY
    for _ in range(2):
        game.wait(HOUR)
        game.send(0, m.TakeBack())
        assert game.table.due == back + HOUR
        game.step()


def test_a_table_that_nobody_joins_expires():
    game = Sitting("me open open", join=False)
    game.wait(29 * DAY)
    game.send(1, m.Join())
    assert game.table.due == game.now + 30 * DAY
    assert game.time_out() == [m.TableExpired(), m.GameEnded("cancelled", (), ())]


def test_downtime_in_a_turn_is_still_owed_when_its_end_is_taken_back():
    game = Sitting(rules=Shamazantha(), clock=clock())
    began = game.now
    game.wait(HOUR)
    game.step()
    game.send(0, m.TakeBack())
    assert game.table.credited_until == began
