from domain.table import messages as m
from tests.helpers.domain.table.sitting import DAY, HOUR, OPENING, Sitting, clock


def test_without_a_clock_nothing_is_ever_due():
    game = Sitting()
    game.wait(999 * DAY)
    assert game.refuses(m.CLOCK, m.TimeOut()) == "not_due"
    assert game.refuses(m.CLOCK, m.CreditDowntime(HOUR)) == "no_clock"
    assert game.refuses(0, m.TakeVacation(1)) == "no_vacation_left"


def test_a_deadline_covers_all_the_steps_of_a_turn():
    game = Sitting(clock=clock())
    game.wait(HOUR)
    game.step()
    assert game.table.due == OPENING + DAY
    game.turn()
    assert (game.table.to_act, game.table.due) == (1, OPENING + HOUR + DAY)


def test_a_deadline_fires_once_from_the_clock_and_not_a_moment_early():
    game = Sitting(clock=clock())
    game.wait(DAY - 1)
    assert game.refuses(m.CLOCK, m.TimeOut()) == "not_due"
    game.wait(1)
    assert game.refuses(1, m.TimeOut()) == "not_allowed"
    assert game.send(m.CLOCK, m.TimeOut())[0] == m.TurnTimedOut(0)
    assert game.refuses(m.CLOCK, m.TimeOut()) == "not_due"


def test_a_turn_that_races_its_deadline_has_one_outcome():
    early, late = Sitting(clock=clock()), Sitting(clock=clock())
    early.wait(DAY + 1)
    early.turn()
    assert early.refuses(m.CLOCK, m.TimeOut()) == "not_due"
    late.time_out()
    assert late.refuses(0, late.first_move()) == "bot_in_seat"


def test_a_bot_has_no_deadline():
    assert Sitting("bot:random me", clock=clock()).table.due is None


def test_under_bot_turn_the_seat_comes_back_after_one_turn():
    game = Sitting(clock=clock("bot_turn"))
    assert game.time_out() == [m.TurnTimedOut(0), m.SeatTakenOver(0, "greedy", "turn")]
    game.turn()
    game.turn()
    assert (game.table.to_act, game.table.bot_to_act, game.table.due) == (0, None, game.now + DAY)


def test_under_bot_seat_the_bot_stays_until_the_player_returns():
    game = Sitting(clock=clock("bot_seat"))
    assert game.refuses(0, m.ReturnToSeat()) == "not_away"
    game.time_out()
    game.turn()
    game.turn()
    assert game.table.bot_to_act == "greedy"
    game.wait(3 * DAY)
    assert game.send(0, m.ReturnToSeat()) == [m.PlayerReturned(0)]
    assert game.table.due == game.now + DAY
    assert game.refuses(m.Actor("bot", 0, "greedy"), game.first_move()) == "not_allowed"


def test_under_forfeit_two_players_end_and_three_play_on():
    two, three = Sitting(clock=clock("forfeit")), Sitting("me open open", clock=clock("forfeit"))
    assert two.time_out()[1:] == [m.PlayerForfeited(0), m.GameEnded("resigned", (-34, -35), (1,))]
    assert two.table.due is None
    assert three.time_out()[1:] == [m.PlayerForfeited(0), m.SeatTakenOver(0, "greedy", "end")]
    assert 0 not in three.finish().winners


def test_downtime_is_not_charged_to_the_player():
    game = Sitting(clock=clock())
    game.wait(DAY + HOUR)
    game.send(m.CLOCK, m.CreditDowntime(3 * HOUR))
    assert (game.table.due, game.table.credited_until) == (OPENING + DAY + 3 * HOUR, game.now)
    assert game.refuses(m.CLOCK, m.CreditDowntime(-HOUR)) == "no_clock"


def test_a_vacation_on_ones_turn_moves_the_deadline_and_empties_the_bank():
    game = Sitting(clock=clock(vacation_days=5))
    game.send(0, m.TakeVacation(3))
    assert game.table.due == OPENING + 4 * DAY
    for days in (3, 0, -1):
        assert game.refuses(0, m.TakeVacation(days)) == "no_vacation_left"
    game.send(0, m.TakeVacation(2))
    assert game.table.due == OPENING + 6 * DAY


def test_a_turn_that_comes_during_a_vacation_is_timed_from_its_end():
    game = Sitting(clock=clock(vacation_days=5))
    game.send(1, m.TakeVacation(2))
    game.send(1, m.TakeVacation(1))
    assert game.table.due == OPENING + DAY
    game.wait(HOUR)
    game.turn()
    assert game.table.due == OPENING + 4 * DAY


def paused(seats="me open", **settings):
    game = Sitting(seats, **settings)
    game.wait(HOUR)
    for seat in game.table.people:
        game.send(seat, m.Pause())
    return game


def test_a_pause_needs_every_person_but_no_bot():
    game = Sitting("me open open bot:random")
    assert game.send(0, m.Pause()) == [m.PauseAsked(0)]
    assert game.refuses(0, m.Pause()) == "already_agreed"
    game.send(2, m.Pause())
    assert game.table.to_act == 0
    assert game.send(1, m.Pause()) == [m.PauseAsked(1), m.GamePaused()]
    assert game.table.to_act is None
    assert game.refuses(0, game.first_move()) == "paused"


def test_a_player_who_has_vanished_cannot_block_a_pause():
    game = Sitting(clock=clock("bot_seat"))
    game.time_out()
    assert game.send(1, m.Pause())[-1] == m.GamePaused()
    assert game.table.bot_to_act is None


def test_a_request_for_a_pause_ends_with_a_refusal_or_a_move():
    game = Sitting()
    assert game.refuses(1, m.Resume()) == "not_paused"
    game.send(0, m.Pause())
    assert game.send(1, m.Resume()) == [m.PauseDeclined(1)]
    game.send(1, m.Pause())
    game.step()
    assert game.send(0, m.Pause()) == [m.PauseAsked(0)]


def test_the_clock_stands_still_in_a_pause_and_anyone_can_end_it():
    game = paused(clock=clock())
    game.wait(30 * DAY)
    assert game.refuses(m.CLOCK, m.TimeOut()) == "not_due"
    assert game.send(1, m.Resume()) == [m.GameResumed(1)]
    assert game.table.due == game.now + DAY - HOUR


def test_time_held_by_both_a_pause_and_a_dispute_is_given_back_once():
    game = paused(clock=clock())
    game.wait(DAY)
    game.dispute()
    game.wait(DAY)
    game.send(0, m.Resume())
    assert game.table.to_act is None
    game.wait(DAY)
    game.send(0, m.WithdrawDispute())
    assert game.table.due == game.now + DAY - HOUR


def test_a_pause_ends_when_the_last_person_resigns():
    game = paused("me bot:random bot:random")
    game.send(0, m.Resign())
    assert game.table.bot_to_act == "greedy"


def test_a_logs_times_never_run_backwards():
    game = Sitting(clock=clock())
    game.wait(-DAY)
    game.turn()
    assert (game.records[-1].time, game.table.due) == (OPENING, OPENING + DAY)


def test_the_end_of_the_game_ends_a_pause_and_a_request_for_one():
    asking = Sitting()
    asking.send(0, m.Pause())
    for game in (asking, paused()):
        game.rule(m.VoidGame("Off."))
        assert game.refuses(1, m.Resume()) == "not_paused"
