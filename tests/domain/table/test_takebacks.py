import pytest

from domain.shamazantha.ruleset import Shamazantha
from domain.table import guards
from domain.table import messages as m
from domain.table.story import seat_names, tell_step
from domain.table.takebacks import choices
from tests.helpers.domain.table.sitting import DAY, HOUR, Sitting, clock


def test_own_steps_that_revealed_nothing_are_taken_back_one_by_one_without_asking():
    game = Sitting()
    dealt = game.table.game
    game.step()
    laid = game.table.game
    game.step()
    assert game.send(0, m.TakeBack()) == [m.TakenBack(0, 3, "none")]
    assert game.table.game == laid
    assert game.send(0, m.TakeBack()) == [m.TakenBack(0, 2, "none")]
    assert (game.table.game, game.table.version, game.table.rated) == (dealt, 6, True)
    assert game.refuses(0, m.TakeBack()) == "nothing_to_take_back"


def test_several_steps_go_back_at_once_and_undone_ones_stay_undone():
    game = Sitting()
    dealt = game.table.game
    for _ in range(2):
        game.step()
        game.step()
        assert game.send(0, m.TakeBack(to=2)) == [m.TakenBack(0, 2, "none")]
    assert game.table.game == dealt
    assert [step.version for step in game.table.line()] == [2]


@pytest.mark.parametrize("to", [-1, 1, 3, 99])
def test_a_takeback_goes_to_between_the_deal_and_ones_last_step(to):
    game = Sitting()
    game.step()
    assert game.refuses(0, m.TakeBack(to)) == "no_such_version"


def test_a_move_that_passed_the_turn_is_free_to_take_back_until_the_next_player_acts():
    game = Sitting(rules=Shamazantha())
    game.step()
    assert game.send(0, m.TakeBack()) == [m.TakenBack(0, 2, "none")]
    assert game.table.to_act == 0
    game.step()
    game.step()
    assert game.send(0, m.TakeBack()) == [m.TakebackAsked(0, 2)]


def test_a_step_that_turned_up_a_new_disc_needs_consent():
    game = Sitting(rules=Shamazantha())
    for _ in range(3):
        game.step()
    assert game.send(0, m.TakeBack()) == [m.TakebackAsked(0, 4)]


def asked(seats="me open open", **settings):
    """Seat 0 has drawn a domino and wants the end of its turn back."""
    game = Sitting(seats, **settings)
    game.step()
    game.step()
    before = game.table.game
    game.step()
    game.send(0, m.TakeBack())
    return game, before


def test_after_a_draw_every_other_player_must_agree():
    game, before = asked()
    assert game.refuses(0, m.AnswerTakeback(True)) == "already_agreed"
    assert game.refuses(0, m.TakeBack()) == "takeback_pending"
    assert game.send(2, m.AnswerTakeback(True)) == [m.TakebackAnswered(2, True)]
    assert game.refuses(2, m.AnswerTakeback(True)) == "already_agreed"
    assert game.table.game != before
    assert game.send(1, m.AnswerTakeback(True))[1:] == [m.TakenBack(0, 5, "players")]
    assert (game.table.game, game.table.to_act, game.table.rated) == (before, 0, True)


@pytest.mark.parametrize(
    "answer",
    [
        lambda game: game.send(1, m.AnswerTakeback(False)),
        lambda game: game.send(0, m.AnswerTakeback(False)),
        lambda game: game.step(),
        lambda game: game.send(1, m.Resign()),
        lambda game: game.dispute(1),
    ],
    ids=["refused", "withdrawn", "moved on", "resigned", "disputed"],
)
def test_a_request_lapses(answer):
    game, before = asked()
    answer(game)
    assert game.refuses(2, m.AnswerTakeback(True)) == "no_takeback_asked"
    assert game.table.game != before


def test_bots_always_agree():
    game, before = asked("me bot:random")
    assert game.records[-1].events == (m.TakebackAsked(0, 3), m.TakenBack(0, 3, "bots"))
    assert (game.table.game, game.table.rated) == (before, True)


def test_a_stand_ins_step_is_not_free_to_take_back():
    game = Sitting(clock=clock())
    game.time_out()
    game.step()
    assert game.send(0, m.TakeBack()) == [m.TakebackAsked(0, 2)]


def test_moving_and_taking_it_back_buys_no_time():
    game = Sitting(rules=Shamazantha(), clock=clock())
    game.wait(DAY - HOUR)
    game.step()
    game.wait(5 * HOUR)
    game.send(0, m.TakeBack())
    assert game.table.turn_deadline == game.now + HOUR


def test_a_very_long_log_takes_moves_but_no_more_takebacks_or_pauses(monkeypatch):
    monkeypatch.setattr(guards, "LONGEST_LOG", 3)
    game = Sitting()
    game.step()
    assert game.refuses(0, m.TakeBack()) == game.refuses(0, m.Pause()) == "log_too_long"
    assert game.finish().ending == "played"


def test_a_refusal_by_the_last_to_answer_changes_nothing():
    game, _ = asked("me open")
    position = game.table.game
    assert game.send(1, m.AnswerTakeback(False)) == [m.TakebackAnswered(1, False)]
    assert game.table.game == position


def test_an_agreed_takeback_starts_a_fresh_turn():
    game = Sitting(clock=clock())
    game.wait(HOUR)
    game.turn()
    game.send(0, m.TakeBack())
    game.wait(HOUR)
    game.send(1, m.AnswerTakeback(True))
    table = game.table
    assert (table.turn, table.turn_began_at, table.due) == (table.version, game.now, game.now + DAY)


def test_nothing_is_taken_back_in_a_pause():
    game, _ = asked("me open")
    game.send(0, m.Pause())
    game.send(1, m.Pause())
    assert game.refuses(1, m.AnswerTakeback(True)) == "no_takeback_asked"
    assert game.refuses(0, m.TakeBack()) == "paused"


@pytest.mark.parametrize("points, rated", [(500, False), (-500, True)], ids=["won", "lost"])
def test_a_takeback_that_a_bot_agreed_to_voids_only_a_win(points, rated):
    game, _ = asked("me bot:random")
    game.send(m.REFEREE, m.AdjustScore(0, points, "To settle it."))
    game.finish()
    assert game.table.rated == rated


def test_resigning_after_a_takeback_against_a_bot_is_a_rated_loss():
    game, _ = asked("me bot:random")
    game.send(0, m.Resign())
    assert (game.table.rated, game.table.result.winners) == (True, (1,))


def test_a_player_for_whom_a_bot_stands_in_is_not_asked():
    game = Sitting("me open open", clock=clock("bot_seat"))
    game.turn()
    game.time_out()
    game.send(0, m.TakeBack())
    assert game.table.takeback.waiting_for == (2,)
    assert game.send(2, m.AnswerTakeback(True))[-1] == m.TakenBack(0, 5, "bots")
    assert (game.table.to_act, game.table.due, game.table.helped) == (0, game.now + DAY, (0,))


def test_a_player_who_comes_back_in_time_is_asked_after_all():
    game = Sitting("me open open", clock=clock("bot_seat"))
    game.turn()
    game.time_out()
    game.send(0, m.TakeBack())
    game.send(1, m.ReturnToSeat())
    game.send(2, m.AnswerTakeback(True))
    assert game.send(1, m.AnswerTakeback(True))[-1] == m.TakenBack(0, 5, "players")


def test_takebacks_are_offered_and_told_in_moves():
    game = Sitting("me bot:random")
    game.turn()
    game.turn()
    game.step()
    game.step()
    offered = [(each.label, each.needs_consent, each.voids_win) for each in choices(game.table, 0)]
    assert offered == [
        ("my last step", False, False),
        ("my whole turn so far", False, False),
        ("my last 2 turns", False, True),
    ]
    game.send(0, m.TakeBack(choices(game.table, 0)[2].to))
    told = tell_step(game.table, game.table.history, 0, seat_names(game.table, ["Ada"]))
    assert told[-1][1] == "Ada takes back their last 2 turns."
    assert game.table.game == game.table.game_at(game.table.started)


def test_many_takebacks_cost_no_more_than_as_many_moves(monkeypatch):
    game, folded = Sitting(), []
    for _ in range(10):
        game.turn()
    evolve = game.table.rules.evolve
    monkeypatch.setattr(game.table.rules, "evolve", lambda *both: folded.append(1) or evolve(*both))
    seat = game.table.seat
    game.step()
    one_move = len(folded)
    game.send(seat, m.TakeBack())
    assert len(folded) == one_move > 0
