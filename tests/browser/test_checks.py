"""The page checks a game's chain before it signs or reveals, whatever the server says beside it."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from app.games.commands import moves, tables
from app.platform.idempotency import Attempt
from domain import registry
from domain.table import messages as m
from replays.log.chain import new_chain
from rig.servers import wait_until
from tests.helpers.browser.gestures import away, shows
from tests.helpers.browser.proving import join_on_the_page, saved
from tests.helpers.by_post import PostOffice
from tests.helpers.cheating import turn_back
from tests.helpers.client import Client, Keyed, together

GAME = re.compile(r"/v1/games/\w+(/join)?\?.*links=")


@pytest.fixture(scope="module")
def server():
    with PostOffice() as service:
        yield service


def lie(page, change):
    def answer(route):
        reply = route.fetch().json()
        route.fulfill(json=reply | change(reply))

    page.route(GAME, answer)


def commands_of(page):
    sent = []
    page.on("request", lambda asked: "/commands" in asked.url and sent.append(asked.post_data_json))
    return sent


def choose(page):
    expect(page.locator("#standing")).to_have_text("Your turn")
    page.locator('[data-target^="parcel:"]').first.click()


@pytest.fixture
def joined(ada, bo, visit):
    """Bo joins on the page, and it is his turn."""

    def joined(game=None, **options):
        game, page = game or ada.create(seats=["me", "open"]), visit(bo, **options)
        join_on_the_page(page, game)
        shows(page, 2)
        ada.move(game)
        shows(page, 3)
        return game, page

    return joined


def test_a_new_game_is_signed_and_sealed_for_two_but_not_for_three(ada, bo, visit):
    page = visit(ada, "/new?ruleset=shamazantha")
    page.select_option("[name=players]", "3")
    expect(page.locator("[name=sealed_deal]")).not_to_be_checked()
    page.select_option("[name=players]", "2")
    page.click("text=Create the game")
    page.wait_for_selector("#game[data-status=waiting]")
    game = ada.game({"id": page.url.split("/")[-1]}, "?links=0")
    assert game["settings"]["sealed_deal"] and game["links"][0]["public"]["actor"]["signed"]
    bo.join(game)
    page.wait_for_selector("#game[data-status=playing]")


def test_a_game_on_other_terms_than_were_asked_for_is_refused(ada, visit):
    page = visit(ada, "/new", honest=False)

    def unsigned_and_open(route):
        body = route.request.post_data_json | {"options": {}}
        del body["signature"]
        route.continue_(post_data=body)

    page.route("**/v1/games?links=0", unsigned_and_open)
    page.click("text=Create the game")
    expect(page.locator(".objection")).to_contain_text("another game")


def test_no_share_is_revealed_at_a_table_that_is_only_said_to_be_full(ada, bo, visit):
    game, page = Keyed(ada).create(seats=["me", "open", "open"], sealed_deal=True), visit(bo, honest=False)
    sent = commands_of(page)
    lie(page, lambda reply: {"awaiting_shares": [0, 1]} if reply["seat"] else {})
    join_on_the_page(page, game)
    expect(page.locator("#alerts")).to_contain_text("shares is not what its chain holds")
    assert not sent


def test_a_reply_about_another_game_or_of_an_older_format_is_not_signed_on(ada, bo, joined):
    _, page = joined(honest=False, expected="another game")
    sent, other = commands_of(page), bo.game(together([ada, bo]), "?links=0")
    lie(page, lambda reply: {"table_version": 2, "links": []})
    page.reload()
    choose(page)
    page.click("#confirm")
    expect(page.locator("#toasts")).to_contain_text("Nothing was sent")
    lie(page, lambda reply: other)
    page.reload()
    expect(page.locator("body")).to_contain_text("answered about another game")
    assert not sent


def test_a_list_of_moves_shows_each_command_and_never_yields_a_resignation(joined):
    _, page = joined()
    page.route("**/ruleset", lambda route: route.fulfill(json=route.fetch().json() | {"script": None}))

    def with_a_resignation(route):
        legal = route.fetch().json()
        legal["commands"][0] = {"type": "resign"}
        route.fulfill(json=legal)

    page.route("**/legal?*", with_a_resignation)
    page.reload()
    page.locator(".choices button").first.click()
    expect(page.locator("#toasts")).to_contain_text("as a move that is none")
    expect(page.locator("#confirm")).to_be_hidden()
    page.locator(".choices button").last.click()
    expect(page.locator("#signing")).to_contain_text("You send: Take")


def test_an_unsigned_command_is_an_alarm_and_one_by_token_a_question_until_confirmed(ada, bo, joined):
    game, page = joined()
    token = bo.post("/v1/me/devices", {"scope": "play", "game": game["id"]}, expect=201)["token"]
    Client(bo.url, token).move(game)
    expect(page.locator("#unsigned-token")).to_contain_text("Step 4: Bo ")
    expect(page.locator("#alerts")).to_be_empty()
    page.click("text=It was me")
    bo.post(f"/v1/games/{game['id']}/resign")
    expect(page.locator("#alerts")).to_contain_text("Step 5: Resign")
    page.click("#alerts >> text=It was me")
    expect(page.locator("#alerts")).to_be_empty()


def test_a_player_who_was_unseated_and_replaced_is_told(server, ada, bo, visit):
    game, page = ada.create(seats=["me", "open", "open"]), visit(bo, honest=False)
    join_on_the_page(page, game)
    shows(page, 2)
    moves.apply(server.inside, server.inside.games.load_cold(game["id"]), m.SERVER, [m.RemovePlayer(1)])
    Keyed(bo).join(ada.game(game))
    expect(page.locator("#alerts")).to_contain_text("You lost your seat at step 3")


def test_after_a_restore_the_player_chooses_to_go_on_and_a_lost_end_closes_the_game(server, ada, joined):
    game, page = joined(honest=False)
    sent = commands_of(page)
    with away(page):
        turn_back(server, game["id"], 2)
        ada.move(game, lambda legal: legal[-1])
    choose(page)
    page.click("#confirm")
    expect(page.locator("#toasts")).to_contain_text("history has changed")
    expect(page.locator("#alerts")).to_contain_text("A restore from a backup does this")
    assert not sent
    page.click("text=Play on from here")
    choose(page)
    page.click("#confirm")
    shows(page, 4)
    with page.expect_response(lambda reply: "/export" in reply.url):
        ada.post(f"/v1/games/{game['id']}/resign")
    with away(page):
        turn_back(server, game["id"], 4)
    wait_until(lambda: page.wait_for_timeout(50) or ada.game(game)["ending"] == "voided")
    expect(page.locator("#ending header")).to_contain_text("The game was voided: ")


def test_a_game_that_the_server_lost_still_gives_its_evidence(joined, tmp_path):
    game, page = joined(expected="status of 404")
    missing = {"code": "unknown_game", "status": 404, "title": "Unknown game", "detail": "No such game."}
    with away(page):
        page.route(f"**/v1/games/{game['id']}**", lambda route: route.fulfill(status=404, json=missing))
    expect(page.locator("main")).to_contain_text("lost in a restore")
    evidence = saved(page, "Download the receipts", tmp_path / "evidence.json")
    assert game["id"] in evidence.read_text()


def test_a_share_waits_after_a_restore_and_is_revealed_as_soon_as_the_player_goes_on(
    server, ada, bo, cy, nobody, visit
):
    game = Keyed(ada).create("renature", ["me", "open", "open", "open"], sealed_deal=True)
    join_on_the_page(page := visit(bo, honest=False), game)
    shows(page, 2)
    Keyed(cy).join(game)
    shows(page, 3)
    with away(page):
        turn_back(server, game["id"], 2)
        for player in (nobody.register("Di"), cy):
            Keyed(player).join(game)
    going_on = page.get_by_role("button", name="Play on from here")
    expect(going_on).to_be_visible()
    assert 1 in ada.game(game)["awaiting_shares"]

    going_on.click()

    shows(page, 5)
    assert ada.game(game)["awaiting_shares"] == [0, 2, 3]


def test_in_format_2_a_queued_move_is_signed_again_after_a_request(server, ada, bo, joined, monkeypatch):
    monkeypatch.setattr(tables, "new_chain", partial(new_chain, log_format=2))
    host, wish = (
        server.inside.store.players.find(ada.id),
        m.CreateGame(("me", "open"), m.Settings(), m.Setup()),
    )
    made = tables.create(server.inside, host, registry.find("shamazantha"), wish, Attempt()).game
    game, page = joined(ada.game({"id": made.id}), expected="net::ERR_|status of 409")
    choose(page)
    page.context.set_offline(True)
    page.click("#confirm")
    ada.send(game, {"type": "pause"})
    page.context.set_offline(False)
    shows(page, 5)
    assert bo.get(f"/v1/games/{game['id']}/events?after=4")["records"][0]["actor"]["signed"]
    ada.post(f"/v1/games/{game['id']}/resign")
