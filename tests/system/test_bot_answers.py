"""A bot account is marked at its seat, and leaves no request open."""

import pytest

from app.cli.play_table import names_in
from tests.helpers.client import together
from turnbook.client import Client


@pytest.fixture
def bot(server, bo):
    bo.call("PATCH", "/v1/me", {"bot": True})
    return Client(server.url, bo.token, keep=False)


def answered(bot, game):
    assert [each["id"] for each in bot.asking()] == [game["id"]]
    assert game["id"] == next(bot.changes())["id"]
    after = bot.answer(bot.game(game["id"]))
    assert not bot.asking()
    return after


def test_it_is_marked_where_a_seat_is_kept_for_it_and_takes_the_seat(bot, nobody, ada, bo):
    game = ada.create(seats=["me", f"player:{bo.id}", "open"], visibility="public")
    assert [seat["bot_account"] for seat in game["seats"]] == [False, True, False]
    assert names_in(answered(bot, game))[:2] == ["Ada", "Bo (bot)"]
    [listed] = [each for each in nobody.get("/v1/lobby?limit=100")["games"] if each["id"] == game["id"]]
    assert (listed["seats"][1]["kind"], listed["seats"][1]["bot_account"]) == ("player", True)


@pytest.mark.parametrize("rated", [False, True])
def test_it_lets_only_an_unrated_game_be_called_off(bot, ada, bo, rated):
    game = together([ada, bo], rated=rated)
    ada.move(game)
    ada.send(game, {"type": "call_off"})
    after = answered(bot, game)
    assert (after["ending"], after["call_off_asked_by"]) == (None if rated else "cancelled", [])


def test_it_agrees_to_a_pause_and_ends_one_that_no_person_is_left_to_end(bot, ada, bo):
    game = together([ada, bo], bots=["bot:random"])
    ada.send(game, {"type": "pause"})
    assert answered(bot, game)["paused"]
    ada.send(game, {"type": "resign"})
    assert not answered(bot, game)["paused"]


def test_it_agrees_to_a_substitute_for_another_seat(bot, ada, bo):
    game = together([ada, bo])
    ada.send(game, {"type": "offer_seat", "seat": 0})
    assert answered(bot, game)["seats"][0]["offered"]


def test_it_keeps_its_own_seat(bot, ada, bo, referee):
    game = together([ada, bo])
    referee.send(game, {"type": "open_seat", "seat": 1, "reason": "It has gone quiet."})
    assert not answered(bot, game)["seats"][1]["offered"]
