"""Asking whether commands were played, after their reply was lost."""

from tests.helpers.client import together

PAUSE = {"type": "pause"}


def fate(player, game, *commands, **options):
    body = {"expected_version": game["version"], "commands": list(commands)}
    return player.post(f"/v1/games/{game['id']}/played", body, **options)


def test_only_the_very_command_of_the_very_player_counts_as_played(ada, bo, cy):
    game = together([ada, bo])
    one, other = ada.legal(game)["commands"][:2]
    assert fate(ada, game, one) == {"played": False, "acted": False}
    ada.send(game, one)
    assert fate(ada, game, one) == {"played": True, "acted": True}
    assert fate(ada, game, other) == fate(ada, game, PAUSE) == {"played": False, "acted": True}
    assert fate(bo, game, one) == {"played": False, "acted": False}
    assert fate(cy, game, one, expect=403)["code"] == "not_seated"


def test_a_list_is_not_played_when_only_its_first_move_was(ada, bo):
    game = together([ada, bo], "renature")
    first = ada.legal(game)["commands"][0]
    ada.send(game, first)
    second = ada.legal(game)["commands"][0]
    assert not fate(ada, game, first, second)["played"]
    ada.send(game, second)
    assert fate(ada, game, first, second)["played"]


def test_a_default_need_not_be_spelled_alike(ada, bo):
    game = together([ada, bo], rated=False)
    ada.send(game, {"type": "call_off"})
    assert fate(ada, game, {"type": "call_off", "agree": True})["played"]
