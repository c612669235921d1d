"""Nobody can stop a game, or get a new deal for free, and no request ends unannounced."""

import pytest

from domain.table import guards
from domain.table import messages as m
from domain.table.decide import legal, table_commands
from domain.table.keys import may_build_on
from domain.table.state import OVERDUE_AFTER
from domain.table.story import tell_step
from tests.helpers.domain.table.sitting import DAY, Sitting, clock
from tests.helpers.parlour import Goofspiel

NAMES = ["Ada", "Bo", "Cy"]


def told(game):
    return [sentence for _, sentence in tell_step(game.table, game.table.history, 0, NAMES)]


@pytest.mark.parametrize(("table", "signed", "holds"), [(3, True, True), (2, False, True), (2, True, False)])
def test_no_command_that_another_seat_is_offered_makes_a_move_stale(table, signed, holds):
    game = Sitting("me open open", clock=clock(vacation_days=3), table=table)
    game.turn()
    seen, move, start, tried = game.table.version, game.first_move(), game.chain, set()
    for first in table_commands(start.table, 0):
        game.chain = start
        game.send(0, first)
        once = game.chain
        for second in table_commands(once.table, 0):
            game.chain = once
            game.send(0, second)
            tried |= {type(first), type(second)}
            for mine in (move, m.Resign(), m.OpenDispute(1, "Why?")):
                assert may_build_on(game.table, 1, mine, seen, signed) == holds, (first, second)
    assert tried >= set(m.PLAYER_COMMANDS) - {m.RevealShare, m.ReplaceKey, m.ReturnToSeat, m.ReplaceWithBot}


def test_a_command_is_stale_after_a_move_a_takeback_or_its_senders_own_record():
    game = Sitting()
    for sender, command in ((0, m.Pause()), (0, game.first_move()), (0, m.TakeBack())):
        seen = game.table.version
        game.send(sender, command)
        assert not may_build_on(game.table, 0, game.first_move(), seen)
        assert may_build_on(game.table, 1, m.Resign(), seen) == (command == m.Pause())
    assert not may_build_on(game.table, 0, m.Resign(), game.table.version + 1)


def test_an_answer_does_not_pass_to_another_takeback():
    game = Sitting("me open open")
    game.turn()
    game.send(0, m.TakeBack())
    seen = game.table.version
    game.send(2, m.Pause())
    assert may_build_on(game.table, 1, m.AnswerTakeback(True), seen)
    game.send(0, m.AnswerTakeback(False))
    game.send(0, m.TakeBack(game.table.started))
    assert not may_build_on(game.table, 1, m.AnswerTakeback(True), seen)


def test_bidding_and_taking_it_back_does_not_make_the_other_bid_stale():
    game = Sitting(rules=Goofspiel())
    seen = game.table.version
    game.send(1, legal(game.table, 1)[0])
    game.send(1, m.TakeBack())
    assert may_build_on(game.table, 0, legal(game.table, 0)[0], seen)


@pytest.mark.parametrize("seats", ["me open", "me bot:random", "me open open", "me open bot:random"])
def test_nothing_that_one_player_can_send_ends_a_rated_game_without_a_result(seats):
    game = Sitting(seats)
    reached = [game.chain]
    for _ in range(2):
        reached = [
            chain.play(m.Actor("player", 0), wish, game.now)[1]
            for chain in reached
            for wish in table_commands(chain.table, 0)
        ]
        assert all(chain.table.rated for chain in reached)


def test_a_rated_game_of_the_second_table_is_still_called_off_alone():
    assert Sitting(table=2).send(1, m.CallOff())[-1].ending == "cancelled"


def test_a_bot_replaces_whoever_has_not_finished_a_turn_in_two_weeks_until_they_return():
    game = Sitting("me open open")
    game.step()
    game.wait(OVERDUE_AFTER - 1)
    for wish in (m.ReplaceWithBot(0), m.OfferSeat(0)):
        assert game.refuses(1, wish) == "not_vanished"
    game.wait(1)
    assert game.refuses(0, m.ReplaceWithBot(0)) == game.refuses(1, m.ReplaceWithBot(2)) == "not_vanished"
    game.send(1, m.ReplaceWithBot(0))
    assert told(game) == [
        "Bo stops waiting for Ada, whose turn has lasted 14 days or more.",
        "The greedy bot plays for Ada until they return.",
    ]
    assert m.OfferSeat(0) in table_commands(game.table, 2, game.now)
    game.send(0, m.ReturnToSeat())
    assert game.table.overdue_at(0) == game.now + OVERDUE_AFTER
    assert game.refuses(1, m.OfferSeat(0)) == "not_vanished"


def test_those_present_call_off_an_overdue_game_even_if_its_log_is_full(monkeypatch):
    game = Sitting("me open open bot:random")
    game.wait(OVERDUE_AFTER)
    monkeypatch.setattr(guards, "LONGEST_LOG", 2)
    assert game.send(1, m.CallOff()) == [m.CallOffAsked(1)]
    assert game.refuses(1, m.CallOff()) == "already_agreed"
    assert game.send(2, m.CallOff())[-1].ending == "cancelled"


def test_the_late_player_gains_nothing_and_an_early_wish_to_call_off_can_be_repeated():
    game = Sitting()
    game.wait(OVERDUE_AFTER)
    assert game.send(0, m.CallOff()) == [m.CallOffAsked(0)]
    game = Sitting()
    game.send(1, m.CallOff())
    game.wait(OVERDUE_AFTER)
    assert game.send(1, m.CallOff())[-1].ending == "cancelled"


def test_the_wait_begins_again_after_a_pause_and_only_a_new_game_without_a_clock_has_one():
    game = Sitting()
    game.send(0, m.Pause())
    game.send(1, m.Pause())
    game.wait(30 * DAY)
    assert game.table.overdue_at(0) is None
    game.send(1, m.Resume())
    assert game.table.overdue_at(0) == game.now + OVERDUE_AFTER
    for other in (Sitting(clock=clock()), Sitting(table=2)):
        other.wait(OVERDUE_AFTER)
        assert other.refuses(1, m.ReplaceWithBot(0)) == "not_vanished"
        assert other.table.overdue_at(0) is None


def test_an_overdue_player_who_moves_keeps_their_seat_and_everyone_is_told():
    game = Sitting()
    game.wait(OVERDUE_AFTER)
    assert game.send(1, m.OfferSeat(0))[-1] == m.SeatOpened(0)
    assert game.step()[-1] == m.RequestLapsed("substitute", 0)
    assert game.refuses(0, m.Join()) == "already_started"


@pytest.mark.parametrize("table", [2, 3])
def test_a_move_ends_a_takeback_that_waits_for_a_third_player(table):
    game = Sitting("me open open", table=table)
    game.turn()
    game.send(0, m.TakeBack())
    game.send(1, m.AnswerTakeback(True))
    game.step()
    sentence = "Ada's request for a takeback lapses, as not everyone had agreed yet."
    assert (game.table.takeback, told(game)[-1] == sentence) == (None, table == 3)
