"""Every way that a game can end is told as it was."""

import pytest

from domain.messages import SPECTATOR
from domain.table import messages as m
from domain.table.outcome import reason
from domain.table.story import tell_step
from tests.helpers.domain.table.sitting import Sitting, clock
from tests.helpers.parlour import Goofspiel

NAMES = ["Ada", "Bo", "Cy", "Di"]
LAST = "Whoever is out of the game comes last, whatever the score."


def why(game):
    return reason(game.table, NAMES[: len(game.table.chairs)])


def told(game):
    names = NAMES[: len(game.table.chairs)]
    return " ".join(text for _, text in tell_step(game.table, game.table.history, SPECTATOR, names))


def bid_out(game):
    """Seat 1 bids from the top and the others from the bottom, so that not every prize is tied."""
    while game.table.status == "playing":
        seat = game.table.seat
        game.send(game.mover(), game.table.rules.legal(game.table.game, seat)[-1 if seat == 1 else 0])
    return game.table.result


def favour(game, seat):
    game.send(m.REFEREE, m.AdjustScore(seat, 500, "A head start."))
    return game


@pytest.mark.parametrize(
    ("leave", "how"),
    [
        (lambda game: game.send(0, m.Resign()), "Ada resigned."),
        (lambda game: game.time_out(), "Ada ran out of time."),
        (lambda game: game.send(m.SERVER, m.RemovePlayer(0)), "Ada was taken out of the game by the server."),
    ],
)
def test_a_win_on_fewer_points_is_explained(leave, how):
    ahead, behind = (favour(Sitting(clock=clock("forfeit")), seat) for seat in (0, 1))
    leave(ahead)
    leave(behind)
    assert (why(ahead), why(behind)) == (f"{how} {LAST}", how)
    assert told(ahead).endswith(LAST) and LAST not in told(behind)
    assert why(favour(behind, 1)) == how


def test_it_is_explained_too_when_the_others_played_on():
    game = favour(Sitting("me open open", Goofspiel(), variant={"cards": 3}), 0)
    favour(favour(game, 0), 1).send(0, m.Resign())
    assert bid_out(game).ending == "played"
    assert why(game) == f"Ada resigned. {LAST}"


def test_a_partners_points_are_named_as_the_reason():
    game = Sitting("me open open open", Goofspiel(), variant={"cards": 3, "partners": True})
    assert bid_out(favour(favour(favour(game, 0), 0), 1)).winners == (0, 2)
    assert why(game) == "A team's points count together."


def test_a_plain_win_needs_no_reason():
    game = favour(Sitting(rules=Goofspiel(), variant={"cards": 3}), 0)
    assert why(game) is None
    assert bid_out(game).winners == (0,)
    assert why(game) is None


def test_a_rewind_decides_which_way_of_leaving_stands():
    game = favour(Sitting(clock=clock("forfeit")), 1)
    game.time_out()
    forfeited = game.table.version
    game.send(m.REFEREE, m.Rewind(forfeited - 1, "The train was late."))
    game.send(0, m.Resign())
    assert why(game) == "Ada resigned."


def test_a_call_off_names_those_who_asked_last():
    game = Sitting("me open open", rated=False)
    game.send(1, m.CallOff())
    assert why(game) == "Bo called the game off."
    game = Sitting("me open open", rated=False)
    game.step()
    for seat, agree in ((0, True), (1, False), (2, True), (1, True), (0, True)):
        game.send(seat, m.CallOff(agree))
    assert why(game) == "Ada, Bo and Cy called the game off."


@pytest.mark.parametrize("join", [False, True])
def test_a_void_game_has_the_referees_reason(join):
    game = Sitting(join=join)
    game.send(m.REFEREE, m.VoidGame("Wrong room"))
    assert why(game) == 'The game was voided: "Wrong room".'


@pytest.mark.parametrize(
    ("table", "actor", "sentence"),
    [
        (2, m.HOST, "The host called the game off before it started."),
        (2, m.SERVER, "The game was called off, as a player declined it or could no longer play."),
        (1, m.HOST, "The game was called off before it started."),
    ],
)
def test_a_log_alone_claims_no_more_of_a_cancelled_table_than_it_holds(table, actor, sentence):
    game = Sitting(join=False, table=table)
    game.send(actor, m.Cancel())
    assert why(game) == told(game) == sentence


def test_a_table_that_waited_too_long_says_for_what():
    game = Sitting(join=False)
    game.time_out()
    assert why(game) == "The table expired after waiting for 30 days."
    game = Sitting("open bot:random", join=False, sealed_deal=True)
    game.send(0, m.Join(commitment="a" * 64))
    game.time_out()
    assert why(game) == "The game was called off, as no share of the deal came from Ada in time."
