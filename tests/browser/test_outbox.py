"""A move is either sent once or visibly not sent."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import shows
from tests.client import together

LOST = "net::ERR_"


@pytest.fixture
def game(ada, bo):
    game = together([ada, bo])
    ada.move(game)
    return bo.game(game)


def confirm_a_move(page):
    page.locator('[data-target^="parcel:"]').first.click()
    page.click("#confirm")
    expect(page.locator("#sending")).to_contain_text("Not sent yet")


def test_a_move_cancelled_offline_is_never_played(bo, game, sit):
    page = sit(bo, game, expected=LOST)
    page.context.set_offline(True)
    confirm_a_move(page)
    page.click("#cancel")
    expect(page.locator("#dock")).to_contain_text("You cancelled it")
    page.context.set_offline(False)
    expect(page.locator("#connection")).to_be_empty()
    page.reload()
    expect(page.locator("#dock")).to_contain_text("Not sent:")
    assert bo.game(game)["version"] == game["version"]
    page.click("#dock >> text=OK")
    expect(page.locator("#dock")).not_to_contain_text("Not sent")


def test_a_confirmed_move_outlasts_a_reload_and_is_played_once(bo, game, sit):
    page, keys = sit(bo, game, expected=LOST), set()
    page.on("request", lambda request: keys.add(request.headers.get("idempotency-key")))
    page.route("**/commands", lambda route: route.abort())
    confirm_a_move(page)
    words = page.text_content("#proposal")
    page.reload()
    expect(page.locator("#sending")).to_contain_text("Not sent yet")
    expect(page.locator("#proposal")).to_have_text(words)
    page.unroute("**/commands")
    shows(page, game["version"] + 1)
    expect(page.locator("#sending")).to_be_empty()
    assert len(keys - {None}) == 1 and bo.game(game)["version"] == game["version"] + 1


def test_cancelling_a_move_that_had_arrived_says_that_it_was_played(bo, game, sit):
    page = sit(bo, game, expected=LOST)
    page.route("**/commands", lambda route: (route.fetch(), route.abort()))
    confirm_a_move(page)
    page.click("#cancel")
    expect(page.locator("#toasts")).to_contain_text("so it was played")
    expect(page.locator("#dock")).not_to_contain_text("Not sent")
    shows(page, game["version"] + 1)


def test_a_move_that_the_game_has_overtaken_is_shown_as_not_sent(ada, bo, game, sit):
    page = sit(bo, game, expected=f"{LOST}|status of 409")
    page.route("**/commands", lambda route: route.abort())
    confirm_a_move(page)
    later = ada.send(game, {"type": "pause"})
    page.unroute("**/commands")
    expect(page.locator("#dock")).to_contain_text("The game had moved on")
    assert bo.game(game)["version"] == later["version"]
