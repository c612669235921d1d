from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from marshmallow import Schema, ValidationError

from app.api.fields import LAST_VERSION
from app.games.routes.play import Sending
from domain.shamazantha.components import PARCELS
from tests.helpers.client import play_out, together

CUT = {"type": "cut", "starts": [0, 2, 4, 6]}


def at_once(actions):
    barrier = Barrier(len(actions))

    def act(action):
        barrier.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(act, actions))


def poster(player, game, command, version, headers=None):
    body = {"expected_version": version, "command": command}
    return lambda: player.request("POST", f"/v1/games/{game['id']}/commands", body, headers)


def test_of_32_different_moves_for_one_version_exactly_one_wins(ada, bo):
    game = together([ada, bo])
    moves = ada.legal(game)["commands"][:32]
    replies = at_once([poster(ada, game, move, game["version"]) for move in moves])

    assert sorted(reply.status for reply in replies) == [200] + [409] * 31
    assert {reply.json()["version"] for reply in replies} == {game["version"] + 1}
    winner = moves[[reply.status for reply in replies].index(200)]
    (record,) = ada.game(game, f"/events?after={game['version']}")["records"]
    assert record["events"][0]["starts"] == winner["starts"]


def test_retries_at_the_same_moment_move_once_and_all_get_the_first_answer(ada, bo):
    game = together([ada, bo])
    replies = at_once([poster(ada, game, CUT, game["version"], {"Idempotency-Key": "one"})] * 16)

    assert {(reply.status, reply.data) for reply in replies} == {(200, replies[0].data)}
    assert ada.game(game)["version"] == game["version"] + 1


@pytest.mark.parametrize(
    ("prefer", "minimal"),
    [
        ("return=minimal", True),
        ('wait=5, Return = "minimal"; x', True),
        ("return=representation", False),
        ("no-return=minimal", False),
    ],
)
def test_a_minimal_reply_lacks_the_view_and_nothing_else(ada, bo, prefer, minimal):
    game, key = together([ada, bo]), {"Idempotency-Key": "k"}
    reply = ada.send(game, CUT, game["version"], headers=key | {"Prefer": prefer})
    whole = ada.send(game, CUT, game["version"], headers=key)

    assert whole["view"]
    assert reply == {name: value for name, value in whole.items() if not (minimal and name == "view")}


def test_the_quick_check_of_a_body_agrees_with_its_schema():
    def outcome(load, body):
        try:
            return load(Sending(), body)
        except ValidationError as fault:
            return fault.messages

    values = [0, -1, LAST_VERSION, LAST_VERSION + 1, 1.0, True, None, "1", [], CUT]
    usual = {"expected_version": 3, "command": CUT}
    changed = [usual | {name: value} for name in (*Sending().fields, "other") for value in values]
    for body in (usual, {"command": CUT}, {"expected_version": 3}, *changed, *values):
        assert outcome(Sending.load, body) == outcome(Schema.load, body)


def test_a_late_retry_gets_the_first_answer_though_the_game_has_moved_on(ada, bo):
    game = together([ada, bo])
    first = ada.send(game, CUT, game["version"], headers={"Idempotency-Key": '"k"'})
    end = play_out(game, [ada, bo])

    assert ada.send(game, CUT, game["version"], headers={"Idempotency-Key": "k"}) == first
    assert ada.game(game) == end


def test_a_key_with_another_body_is_refused_but_another_player_may_use_it(ada, bo):
    game, key = together([ada, bo]), {"Idempotency-Key": "k"}
    ada.send(game, CUT, headers=key)

    assert ada.send(game, {"type": "resign"}, headers=key, expect=422)["code"] == "idempotency_key_reused"
    bo.send(game, bo.legal(game)["commands"][0], headers=key)


def test_a_refusal_is_the_first_answer_too(ada, bo):
    game, key = together([ada, bo]), {"Idempotency-Key": "early"}
    ada.send(game, CUT)
    take = bo.legal(game)["commands"][0]
    ada.send(game, {"type": "take_back"})
    later = ada.game(game)["version"] + 1
    first = bo.send(game, take, later, headers=key, expect=409)
    ada.send(game, CUT)

    assert bo.send(game, take, later, headers=key, expect=409) == first
    bo.send(game, take, later)


def test_a_retried_creation_makes_one_game(ada):
    body, key = {"ruleset": "renature", "seats": ["me", "open"]}, {"Idempotency-Key": "new"}
    replies = at_once([lambda: ada.request("POST", "/v1/games", body, key)] * 8)

    assert {(reply.status, reply.data) for reply in replies} == {(201, replies[0].data)}
    assert len(ada.get("/v1/me/games")["games"]) == 1
    ada.post("/v1/games", body | {"ruleset": "dartmoor"}, headers=key, expect=422)


def turn_with_two_steps(ada, bo):
    """A game in which the seat to act has kept a parcel, and may disintegrate it."""
    game = together([ada, bo], seed=1)
    ada.send(game, CUT)
    for player in (bo, ada):
        player.move(game, lambda moves: max(moves, key=lambda move: len(move.get("keep", ()))))
    return game, next(move for move in bo.legal(game)["commands"] if move["type"] == "disintegrate")


def test_a_list_of_commands_is_played_whole(ada, bo):
    game, disintegrate = turn_with_two_steps(ada, bo)
    version = bo.game(game)["version"]
    after = bo.send(game, [disintegrate, {"type": "end_turn"}])

    assert (after["version"], after["to_act"]) == (version + 2, [0])
    assert [event["type"] for event in after["events"]] == ["parcel_disintegrated", "turn_ended"]


@pytest.mark.parametrize("last", [CUT, {"type": "resign"}, {"type": "end_turn", "x": 1}])
def test_a_list_with_one_bad_command_plays_none(ada, bo, last):
    game, disintegrate = turn_with_two_steps(ada, bo)
    before = bo.game(game)
    bo.send(game, [disintegrate, last], expect=422)

    assert bo.game(game) == before


def test_a_refused_list_is_no_free_look_at_the_deck(ada, bo):
    """Whatever the next cards are, each list gets the same refusal."""
    game = play_out(together([ada, bo], "dartmoor", seed=3), [ada, bo], until=lambda g: g["version"] > 20)
    while True:
        mover = (ada, bo)[ada.game(game)["to_act"][0]]
        legal = mover.legal(game)["commands"]
        if draw := next((move for move in legal if move["type"].startswith("draw") and len(move) == 1), None):
            break
        mover.move(game)
    version = mover.game(game)["version"]
    too_many = mover.send(game, [draw] * 12, expect=422)

    assert too_many["detail"].startswith("Command ")
    assert mover.game(game)["version"] == version


def test_resigning_ends_a_game_of_two_and_hands_a_seat_of_three_to_a_bot(ada, bo, cy):
    duel = ada.post(f"/v1/games/{together([ada, bo])['id']}/resign")
    assert (duel["status"], duel["ending"], duel["result"]["winners"]) == ("finished", "resigned", [1])
    assert ada.post(f"/v1/games/{duel['id']}/resign")["receipt"] == duel["receipt"]

    trio = together([ada, bo, cy])
    assert ada.send(trio, {"type": "resign"})["seats"][0]["bot"] == "greedy"
    end = play_out(trio, [bo, cy])
    assert end["ending"] == "played"
    assert 0 not in end["result"]["winners"]


def test_the_same_seed_deals_the_same_game_and_everyone_sees_that_it_was_fixed(ada, bo, nobody):
    one, two, other = (together([ada, bo], seed=seed) for seed in (7, 7, 8))

    assert one["view"] == two["view"] != other["view"]
    assert (nobody.game(one)["fixed"], nobody.game(one)["rated"]) == (["seed"], False)
    assert together([ada, bo])["rated"]


def test_an_explicit_deal_is_laid_out_in_order(ada, bo):
    parcels = sorted(PARCELS, reverse=True)
    game = together([ada, bo], deal=parcels)

    assert (game["view"]["disc"], game["fixed"], game["rated"]) == (parcels[:8], ["deal"], False)
    body = {"ruleset": "shamazantha", "seats": ["me", "open"], "options": {"deal": [3, *parcels[1:]]}}
    assert "lacks 10" in ada.post("/v1/games", body, expect=422)["detail"]


def test_a_hint_is_legal_and_only_for_games_that_allow_it(ada, bo):
    game = together([ada, bo], hints=True)

    assert not game["rated"]
    assert ada.game(game, "/hint")["command"] in ada.legal(game)["commands"]
    assert bo.game(game, "/hint", expect=409)["code"] == "not_your_turn"
    assert ada.game(together([ada, bo]), "/hint", expect=403)["code"] == "no_hints"
