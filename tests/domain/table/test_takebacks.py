import pytest

from domain.shamazantha.ruleset import Shamazantha
from domain.table import guards
from domain.table import messages as m
from tests.domain.table.sitting import DAY, HOUR, Sitting, clock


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


def asked(seats="me open open"):
    """Seat 0 has drawn a domino and wants the end of its turn back."""
    game = Sitting(seats)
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


def test_bots_always_agree_which_unrates_the_game():
    game, before = asked("me bot:random")
    assert game.records[-1].events == (m.TakebackAsked(0, 3), m.TakenBack(0, 3, "bots"))
    assert (game.table.game, game.table.rated) == (before, False)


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
