"""What the server does for a player who is suspended or on vacation."""

import pytest

from domain.table import messages as m
from domain.table.shares import share_commitment
from tests.helpers.domain.table.sitting import DAY, Sitting, clock


def test_the_server_puts_a_bot_in_a_seat_and_gives_it_back_with_a_fresh_clock():
    game = Sitting(clock=clock("forfeit"))
    assert game.refuses(1, m.StandIn(0)) == "not_allowed"
    assert game.send(m.SERVER, m.StandIn(0)) == [m.SeatTakenOver(0, "greedy", "return")]
    assert (game.table.bot_to_act, game.table.due) == ("greedy", None)
    assert game.refuses(m.SERVER, m.StandIn(0)) == "bot_in_seat"
    game.wait(9 * DAY)
    game.send(m.SERVER, m.GiveSeatBack(0))
    assert (game.table.bot_to_act, game.table.due) == (None, game.now + DAY)


def test_the_server_does_not_give_back_a_seat_that_was_lost_to_the_clock():
    game = Sitting(clock=clock("bot_seat"))
    game.time_out()
    assert game.refuses(m.SERVER, m.GiveSeatBack(0)) == "not_away"


def test_a_pause_ends_when_nobody_is_left_to_end_it():
    game = Sitting("me bot:random")
    game.send(0, m.Pause())
    game.send(m.SERVER, m.StandIn(0))
    assert game.table.bot_to_act


def test_a_carried_vacation_puts_off_a_share_and_the_first_turn():
    game = Sitting("open open", join=False, sealed_deal=True, clock=clock("forfeit", 7))
    game.send(0, m.Join(commitment=share_commitment("a")))
    assert game.refuses(m.SERVER, m.CarryVacation(0, 5)) == "not_started"
    game.send(1, m.Join(commitment=share_commitment("b")))
    assert game.refuses(m.SERVER, m.CarryVacation(0, 8)) == "no_vacation_left"
    game.send(m.SERVER, m.CarryVacation(0, 5))
    assert game.table.due == game.now + 6 * DAY
    game.send(0, m.RevealShare("a"))
    game.send(1, m.RevealShare("b"))
    assert (game.table.due, game.table.chairs[0].vacation_days) == (game.now + 6 * DAY, 2)


@pytest.mark.parametrize("command", [m.StandIn(0), m.GiveSeatBack(0), m.CarryVacation(0, 1)])
@pytest.mark.parametrize("table", [1, 2])
def test_older_tables_take_none_of_these(command, table):
    assert Sitting(table=table, clock=clock("forfeit", 7)).refuses(m.SERVER, command) == "old_table"


def test_a_takeback_does_not_wait_for_a_player_whom_a_bot_stands_in_for():
    game = Sitting()
    game.turn()
    game.send(0, m.TakeBack())
    assert game.table.takeback.waiting_for == (1,)
    assert m.RequestLapsed in map(type, game.send(m.SERVER, m.StandIn(1))) and not game.table.takeback
