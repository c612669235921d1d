import pytest

from domain.messages import SPECTATOR
from domain.table import messages as m
from domain.table.ending import score, totals
from tests.helpers.domain.table.sitting import DAY, HOUR, OPENING, Sitting, clock
from tests.helpers.tiny.game import Tiny

RULINGS = [m.DismissDispute("No."), m.Rewind(2, "Again."), m.AdjustScore(0, 1, "One."), m.VoidGame("Off.")]


def test_a_dispute_stops_play_and_the_clock_until_it_is_dismissed():
    game = Sitting(clock=clock())
    game.wait(HOUR)
    assert game.send(1, m.OpenDispute(2, "Stacked.")) == [m.DisputeOpened(1, 2, "Stacked.")]
    assert game.refuses(0, game.first_move()) == game.refuses(0, m.OpenDispute(1, "Too.")) == "in_dispute"
    game.wait(3 * DAY)
    assert game.refuses(m.CLOCK, m.TimeOut()) == "not_due"
    assert game.send(m.REFEREE, m.DismissDispute("Fair.")) == [m.DisputeClosed("dismissed", "Fair.")]
    assert (game.table.to_act, game.table.due) == (0, game.now + DAY - HOUR)


@pytest.mark.parametrize(
    ("version", "reason", "code"),
    [
        (0, "Why?", "no_such_version"),
        (3, "Why?", "no_such_version"),
        (2, " \n", "reason_needed"),
        (2, "x" * 1001, "reason_needed"),
    ],
)
def test_a_dispute_names_a_version_and_a_reason(version, reason, code):
    assert Sitting().refuses(0, m.OpenDispute(version, reason)) == code


def test_a_game_that_has_not_started_cannot_be_disputed():
    assert Sitting(join=False).refuses(0, m.OpenDispute(1, "Why?")) == "nothing_to_dispute"


@pytest.mark.parametrize("ruling", RULINGS, ids=lambda ruling: type(ruling).__name__)
@pytest.mark.parametrize("table", [1, 2])
def test_a_ruling_needs_a_referee_and_closes_the_dispute(ruling, table):
    game = Sitting(table=table)
    if table == 1 or isinstance(ruling, m.DismissDispute):
        assert game.refuses(m.REFEREE, ruling) == "no_dispute"
    game.dispute()
    assert game.refuses(0, ruling) == game.refuses(m.HOST, ruling) == "not_allowed"
    assert game.send(m.REFEREE, ruling)[0].reason == ruling.reason
    assert game.table.dispute is None


def test_only_its_opener_withdraws_a_dispute_and_each_player_has_three():
    game = Sitting()
    for _ in range(3):
        game.dispute(0)
        assert game.refuses(1, m.WithdrawDispute()) == "not_your_dispute"
        game.send(0, m.WithdrawDispute())
    assert game.refuses(0, m.OpenDispute(1, "Again.")) == "too_many_disputes"
    assert game.dispute(1)


def test_a_dispute_that_no_referee_rules_on_lapses_after_14_days():
    game = Sitting()
    game.dispute()
    assert game.table.due == OPENING + 14 * DAY
    assert game.time_out()[0].outcome == "lapsed"
    assert game.table.to_act == 0


def test_a_rewind_restores_the_position_with_a_fresh_clock_and_erases_nothing():
    game = Sitting(clock=clock())
    game.step()
    position = game.table.game
    game.turn()
    game.turn()
    game.wait(HOUR)
    game.rule(m.Rewind(3, "From there."))
    assert (game.table.game, game.table.to_act, game.table.due) == (position, 0, game.now + DAY)
    assert game.table.version == len(game.records) == 10


def test_a_rewind_can_return_to_a_line_that_was_taken_back():
    game = Sitting()
    game.step()
    position = game.table.game
    game.send(0, m.TakeBack())
    game.rule(m.Rewind(3, "It stands."))
    assert game.table.game == position


def test_a_rewind_reopens_a_finished_game_but_only_at_a_version_that_was_in_play():
    game = Sitting(rules=Tiny())
    result, last = game.finish(), game.table.version
    game.dispute()
    assert game.refuses(m.REFEREE, m.Rewind(last, "Over.")) == "game_over"
    for to in (1, last + 1):
        assert game.refuses(m.REFEREE, m.Rewind(to, "Nowhere.")) == "no_such_version"
    game.send(m.REFEREE, m.Rewind(last - 1, "Once more."))
    assert (game.table.status, game.table.result) == ("playing", None)
    assert game.finish() == result


def test_a_rewind_undoes_a_later_forfeit_but_not_an_earlier_resignation():
    game = Sitting("me open open", clock=clock("forfeit"))
    game.send(2, m.Resign())
    game.time_out()
    game.dispute()
    assert game.refuses(m.REFEREE, m.Rewind(5, "It had ended.")) == "game_over"
    game.send(m.REFEREE, m.Rewind(4, "The mail was down."))
    assert (game.table.people, game.table.chairs[2].bot) == ((0, 1), "greedy")
    assert (game.table.to_act, game.table.due) == (0, game.now + DAY)


def test_a_rewind_leaves_a_player_on_vacation():
    game = Sitting(clock=clock("forfeit", vacation_days=9))
    game.turn()
    game.send(0, m.TakeVacation(7))
    game.rule(m.Rewind(2, "From the deal."), seat=1)
    assert (game.table.due, game.table.chairs[0].vacation_days) == (OPENING + 8 * DAY, 2)


@pytest.mark.parametrize("policy", ["bot_turn", "bot_seat"])
def test_a_rewind_does_not_seat_a_stand_in_for_a_player_who_is_back(policy):
    game = Sitting(clock=clock(policy))
    game.time_out()
    game.step()
    game.send(0, m.ReturnToSeat())
    game.rule(m.Rewind(3, "The bot's move does not stand."))
    assert (game.table.to_act, game.table.bot_to_act) == (0, None)


def test_a_rewind_keeps_the_stand_in_of_a_player_who_is_still_away():
    game = Sitting(clock=clock("bot_seat"))
    game.time_out()
    game.turn()
    game.rule(m.Rewind(3, "Again."), seat=1)
    assert game.table.bot_to_act == "greedy"


def test_an_adjustment_is_a_line_of_the_score_and_counts_at_the_end():
    game, untouched = Sitting(rules=Tiny()), Sitting(rules=Tiny()).finish()
    game.rule(m.AdjustScore(1, -5, "Table talk."))
    assert totals(game.table, SPECTATOR) == [0, -5]
    [line] = score(game.table, SPECTATOR)[1]
    assert (line.points, line.text, line.pieces) == (-5, "Table talk.", ("ruling:4",))
    assert game.finish().scores == (untouched.scores[0], untouched.scores[1] - 5)


def test_an_adjustment_after_the_end_gives_a_new_result():
    game = Sitting(rules=Tiny())
    [winner] = game.finish().winners
    events = game.rule(m.AdjustScore(1 - winner, 100, "Miscounted."))
    assert events[-1] == game.table.result
    assert (game.table.result.winners, game.table.counts) == ((1 - winner,), True)


@pytest.mark.parametrize(
    ("seat", "points", "code"),
    [
        (2, 1, "no_such_seat"),
        (-1, 1, "no_such_seat"),
        (0, 0, "bad_adjustment"),
        (0, -10_001, "bad_adjustment"),
    ],
)
def test_an_adjustment_needs_a_seat_and_a_sensible_number(seat, points, code):
    game = Sitting()
    game.dispute()
    assert game.refuses(m.REFEREE, m.AdjustScore(seat, points, "Why not?")) == code


@pytest.mark.parametrize("finished", [False, True])
def test_a_void_game_has_no_winner_no_rating_and_no_appeal(finished):
    game = Sitting(rules=Tiny())
    if finished:
        game.finish()
    game.rule(m.VoidGame("Collusion."))
    table = game.table
    assert (table.status, table.result.winners, table.counts, table.rated) == ("finished", (), False, False)
    assert game.refuses(0, m.OpenDispute(2, "Unfair.")) == "nothing_to_dispute"


def test_a_rewind_gives_a_player_who_resigned_their_seat_back_from_the_bot():
    game = Sitting("me open open")
    game.send(0, m.Resign())
    game.rule(m.Rewind(3, "A slip of the finger."))
    assert game.table.chairs == Sitting("me open open").table.chairs


def test_a_reason_of_the_greatest_length_is_kept_whole():
    game = Sitting()
    game.send(0, m.OpenDispute(1, "x" * 1000))
    assert game.table.dispute.reason == "x" * 1000


def test_a_referee_can_act_without_a_dispute_and_each_ruling_is_listed():
    game = Sitting()
    game.turn()
    assert game.send(m.REFEREE, m.AdjustScore(0, 3, "A slip."))[0] == m.Ruled("adjusted", "A slip.")
    game.send(m.REFEREE, m.Rewind(2, "Again."))
    game.send(m.REFEREE, m.VoidGame("Off."))
    told = [(ruling.outcome, ruling.reason) for ruling in game.table.rulings]
    assert told == [("adjusted", "A slip."), ("rewound", "Again."), ("voided", "Off.")]
    assert game.refuses(m.REFEREE, m.Rewind(2, "Again.")) == "nothing_to_rule_on"


@pytest.mark.parametrize("table, kept", [(1, [3, 4]), (2, [3])])
def test_a_rewind_goes_back_to_the_adjustments_of_its_version(table, kept):
    game = Sitting(table=table)
    game.rule(m.AdjustScore(0, 3, "Early."))
    game.step()
    then = game.table.version
    game.rule(m.AdjustScore(0, 4, "Late."))
    game.rule(m.Rewind(then, "Again."))
    assert [change.points for change in game.table.adjustments] == kept
