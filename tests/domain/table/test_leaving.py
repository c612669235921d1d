"""Calling a game off, substitutes, and players whom the server removes."""

from domain.messages import EVERYTHING
from domain.table import guards
from domain.table import messages as m
from domain.table.decide import table_commands
from domain.table.ending import totals
from domain.table.story import seat_names, tell_step
from tests.helpers.domain.table.sitting import DAY, Sitting, clock


def called_off(game):
    return m.GameEnded("cancelled", tuple(totals(game.table, EVERYTHING)), ())


def test_before_any_persons_move_one_player_can_call_an_unrated_game_off():
    game = Sitting("bot:random me open", rated=False)
    game.turn()
    assert game.send(2, m.CallOff()) == [m.CallOffAsked(2), called_off(game)]
    assert not game.table.rated


def test_later_it_takes_everyone_even_if_the_move_was_taken_back():
    game = Sitting("me open open", rated=False)
    game.step()
    game.send(0, m.TakeBack())
    game.send(0, m.CallOff())
    assert game.send(1, m.CallOff(agree=False)) == [m.CallOffDeclined(1)]
    for seat in (1, 2):
        assert game.send(seat, m.CallOff()) == [m.CallOffAsked(seat)]
    assert game.send(0, m.CallOff())[-1] == called_off(game)


def test_calling_off_is_no_way_out_of_a_rated_loss_to_a_bot_or_an_absent_player():
    rated, unrated, absent = (
        Sitting("me bot:random"),
        Sitting("me bot:random", rated=False),
        Sitting(clock=clock()),
    )
    for game in (rated, unrated, absent):
        game.turn()
    absent.time_out()
    assert rated.refuses(0, m.CallOff()) == "bots_play_on"
    assert unrated.send(0, m.CallOff())[-1] == called_off(unrated)
    assert absent.send(0, m.CallOff()) == [m.CallOffAsked(0)]


def test_a_vanished_players_seat_goes_to_a_substitute_once_the_others_agree():
    game = Sitting("me open open", clock=clock("bot_seat"))
    game.step()
    own_step = game.table.history
    assert game.refuses(1, m.OfferSeat(0)) == "not_vanished"
    game.time_out()
    game.step()
    stand_ins_step = game.table.history
    game.wait(DAY - 1)
    assert game.refuses(1, m.OfferSeat(0)) == "not_vanished"
    game.wait(1)
    assert m.OfferSeat(0) in table_commands(game.table, 1, game.now)
    assert game.send(1, m.OfferSeat(0)) == [m.SeatOffered(0, 1)]
    assert game.refuses(0, m.Join()) == "already_started"
    assert game.send(2, m.OfferSeat(0))[-1] == m.SeatOpened(0)
    game.wait(DAY)
    assert game.send(0, m.Join(key="ab" * 32)) == [m.SeatSubstituted(0, "ab" * 32)]
    assert (game.table.bot_to_act, game.table.due) == (None, game.now + DAY)

    names = seat_names(game.table, ["Dee"])
    told = [tell_step(game.table, step, 1, names)[0][1] for step in (own_step, stand_ins_step)]
    assert told[0].startswith("Dee's predecessor ") and told[1].startswith("Dee's predecessor's stand-in ")


def test_a_player_who_comes_back_keeps_their_seat():
    game = Sitting(clock=clock("bot_seat"))
    game.time_out()
    game.wait(DAY)
    game.send(1, m.OfferSeat(0))
    game.send(0, m.ReturnToSeat())
    assert not game.table.chairs[0].offered
    assert game.refuses(1, m.OfferSeat(0)) == "not_vanished"


def test_a_player_may_offer_their_own_seat_and_a_referee_anyones():
    game = Sitting()
    game.send(0, m.OfferSeat(0))
    game.step()
    assert game.send(1, m.OfferSeat(0))[-1] == m.SeatOpened(0)
    assert game.refuses(1, m.OfferSeat(0, agree=False)) == "not_offered"
    game.send(0, m.OfferSeat(0, agree=False))
    assert game.send(m.REFEREE, m.OpenSeat(1, "Gone.")) == [m.Ruled("seat_opened", "Gone."), m.SeatOpened(1)]
    assert [chair.offered for chair in game.table.chairs] == [False, True]


def test_removing_a_player_is_the_servers_act_and_no_resignation_of_theirs():
    game = Sitting("me open open")
    assert game.refuses(1, m.RemovePlayer(0)) == "not_allowed"
    assert game.send(m.SERVER, m.RemovePlayer(0)) == [m.PlayerRemoved(0), m.SeatTakenOver(0, "greedy", "end")]
    assert game.send(m.SERVER, m.RemovePlayer(1))[-1].winners == (2,)


def test_players_of_one_name_are_told_apart():
    table = Sitting("me open open bot:random").table
    assert seat_names(table, ["Ada", "Bo", "ada\u200b"]) == ["Ada (1)", "Bo", "ada\u200b (3)", "Random bot"]
    assert len(set(seat_names(table, ["Ada", "Ada", "Ada (2)"]))) == 4
    assert seat_names(table, ["Random bot"]) == ["Random bot (1)", "Player 2", "Player 3", "Random bot (4)"]


def test_a_game_that_stand_ins_played_or_that_someone_gave_up_is_not_called_off_by_one_player():
    away, left = Sitting("me bot:random", clock=clock("bot_seat")), Sitting("me open open")
    away.time_out()
    away.turn()
    assert away.refuses(0, m.CallOff()) == "bots_play_on"
    left.send(2, m.Resign())
    assert left.send(0, m.CallOff()) == [m.CallOffAsked(0)]


def test_a_rewind_undoes_an_offer_that_rests_on_what_it_undid():
    late, gone = Sitting(clock=clock("bot_seat")), Sitting("me open open")
    late.time_out()
    late.wait(DAY)
    late.send(1, m.OfferSeat(0))
    late.send(m.REFEREE, m.Rewind(2, "Our fault."))
    assert (
        late.refuses(0, m.Join()) == "already_started" and late.refuses(1, m.OfferSeat(0)) == "not_vanished"
    )

    gone.send(0, m.Resign())
    for ruling in (m.Rewind(3, "Again."), m.OpenSeat(0, "Gone."), m.Rewind(4, "As it was.")):
        gone.send(m.REFEREE, ruling)
    assert gone.refuses(0, m.Join()) == "already_started"


def test_a_request_does_not_hang_on_a_player_who_ran_out_of_time():
    for wish, outcome in ((m.OfferSeat(1), m.SeatOpened(1)), (m.Pause(), m.GamePaused())):
        game = Sitting(clock=clock("bot_seat"))
        game.send(1, wish)
        game.time_out()
        assert game.send(1, wish)[-1] == outcome


def test_a_log_that_an_opponent_filled_still_takes_a_few_new_keys(monkeypatch):
    monkeypatch.setattr(guards, "LONGEST_LOG", 2)
    game = Sitting()
    for number in range(5):
        game.send(0, m.ReplaceKey(f"{number:064}"))
    assert game.refuses(0, m.ReplaceKey("ab" * 32)) == "log_too_long"
