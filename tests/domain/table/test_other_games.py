"""Seats that decide at once, chance during play, variants and outcomes, at a table."""

import pytest

from domain.messages import SPECTATOR, Rolled, RuleBroken
from domain.table import messages as m
from domain.table.decide import legal
from domain.table.ending import places
from domain.table.keys import may_build_on
from domain.table.story import tell
from domain.table.view import redact
from tests.helpers.domain.table.sitting import DAY, HOUR, OPENING, Sitting, clock
from tests.helpers.parlour import Goofspiel, LiarsDice


def goofspiel(seats="me open", cards=3, partners=False, **settings):
    return Sitting(seats, Goofspiel(), variant={"cards": cards, "partners": partners}, **settings)


def bid(game, seat, place=0):
    bot = game.table.chairs[seat].bot
    return game.send(m.Actor("bot", seat, bot) if bot else seat, legal(game.table, seat)[place])


def test_each_seat_has_its_own_clock_and_another_seats_move_leaves_it_alone():
    game = goofspiel("me open open", clock=clock(vacation_days=2))
    game.send(2, m.TakeVacation(2))
    game.wait(HOUR)
    bid(game, 1)
    assert [game.table.deadline_of(seat) for seat in range(3)] == [OPENING + DAY, None, OPENING + 3 * DAY]
    assert game.time_out() == [m.TurnTimedOut(0), m.SeatTakenOver(0, "greedy", "turn")]
    assert (game.table.acting, game.table.bot_to_act, game.table.due) == ((0, 2), "greedy", OPENING + 3 * DAY)
    bid(game, 2)
    bid(game, 0)
    assert (game.table.acting, game.table.bot_to_act, game.table.due) == ((0, 1, 2), None, game.now + DAY)


def test_seats_that_are_late_together_fare_alike():
    game = goofspiel(clock=clock("forfeit"))
    assert game.time_out()[-1] == m.GameEnded("resigned", (0, 0), ())
    assert (
        tell(game.table, game.table.result, ["Ada", "Bo"]) == "The game is over: nobody wins (Ada: 0, Bo: 0)."
    )


def test_a_bid_holds_while_only_the_others_have_moved_and_never_in_a_later_round():
    game = goofspiel("me open open")
    seen, wish = game.table.version, legal(game.table, 0)[2]
    bid(game, 1)
    assert may_build_on(game.table, 0, wish, seen)
    assert not may_build_on(game.table, 0, m.Resign(), seen)
    bid(game, 0)
    seen = game.table.version
    bid(game, 2)
    assert not may_build_on(game.table, 0, wish, seen)


def test_a_hidden_bid_is_free_to_take_back_and_its_clock_runs_on():
    game = goofspiel(clock=clock())
    game.wait(HOUR)
    bid(game, 0)
    game.wait(HOUR)
    assert game.send(0, m.TakeBack()) == [m.TakenBack(0, 2, "none")]
    assert [game.table.deadline_of(seat) for seat in (0, 1)] == [OPENING + DAY + HOUR, OPENING + DAY]


def test_a_team_wins_together_and_plays_on_while_one_of_it_does():
    game = goofspiel("me open open open", partners=True)
    for seat, place in enumerate((2, 0, 0, 0)):
        bid(game, seat, place)
    game.send(1, m.Resign())
    assert game.table.status == "playing"
    assert game.send(3, m.Resign())[-1].winners == (0, 2)
    assert places(game.table) == [1, 3, 1, 3]


def test_everybody_can_lose():
    game = goofspiel()
    while game.table.acting:
        bid(game, game.table.acting[0])
    assert (game.table.result.ending, game.table.result.winners, game.table.counts) == ("played", (), True)


def test_a_bad_variant_is_refused_with_its_field():
    with pytest.raises(RuleBroken, match="cards"):
        goofspiel(cards=99)
    with pytest.raises(RuleBroken, match="no variants"):
        Sitting(variant={"cards": 3})


def test_a_takeback_never_rolls_again_and_nobody_sees_a_roll():
    game = Sitting(rules=LiarsDice())
    first = [event for event in game.records[-1].events if isinstance(event, Rolled)]
    game.step()
    seat, challenge = (
        game.table.seat,
        next(c for c in legal(game.table, game.table.seat) if not c.__struct_fields__),
    )
    events = game.send(seat, challenge)
    rolls = [event for event in events if isinstance(event, Rolled)]
    assert [roll.number for roll in rolls] == [roll.number + 1 for roll in first]
    assert not any(isinstance(event, Rolled) for event in redact(game.table, events, SPECTATOR))
    assert isinstance(game.send(seat, m.TakeBack())[-1], m.TakebackAsked)
    game.send(1 - seat, m.AnswerTakeback(True))
    assert game.send(seat, challenge) == events
