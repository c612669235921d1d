"""A move, a message or a note is either sent once or visibly not sent."""

import pytest
from playwright.sync_api import expect

from rig.servers import wait_until
from tests.helpers.browser.gestures import shows
from tests.helpers.client import together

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


def test_a_limit_that_lifts_only_later_is_told_and_not_waited_out(bo, game, sit):
    page = sit(bo, game, expected="status of 429")
    problem = {"status": 429, "code": "rate_limited", "detail": "Used up until noon.", "retry_after": 600}
    page.route("**/commands*", lambda route: route.fulfill(status=429, json=problem), times=1)
    page.get_by_role("button", name="Pause", exact=True).click()
    expect(page.locator("#toasts")).to_contain_text("Used up until noon.")
    page.locator('[data-target^="parcel:"]').first.click()
    page.click("#confirm")
    shows(page, game["version"] + 1)


def test_a_confirmed_move_outlasts_a_reload_and_is_played_once(bo, game, sit):
    page, keys = sit(bo, game, expected=LOST), set()
    page.on("request", lambda request: keys.add(request.headers.get("idempotency-key")))
    page.route("**/commands?*", lambda route: route.abort())
    confirm_a_move(page)
    words = page.text_content("#proposal")
    page.reload()
    expect(page.locator("#sending")).to_contain_text("Not sent yet")
    expect(page.locator("#proposal")).to_have_text(words)
    page.unroute("**/commands?*")
    shows(page, game["version"] + 1)
    expect(page.locator("#sending")).to_be_empty()
    assert len(keys - {None}) == 1 and bo.game(game)["version"] == game["version"] + 1


def test_cancelling_a_move_that_had_arrived_says_that_it_was_played(bo, game, sit):
    page = sit(bo, game, expected=LOST)
    page.route("**/commands?*", lambda route: (route.fetch(), route.abort()))
    confirm_a_move(page)
    page.click("#cancel")
    expect(page.locator("#toasts")).to_contain_text("so it was played")
    expect(page.locator("#dock")).not_to_contain_text("Not sent")
    shows(page, game["version"] + 1)


def test_a_move_that_the_game_has_overtaken_is_shown_as_not_sent(ada, bo, game, sit):
    page = sit(bo, game, expected=f"{LOST}|status of 409")
    page.route("**/commands?*", lambda route: route.abort())
    confirm_a_move(page)
    later = ada.send(game, {"type": "resign"})
    page.unroute("**/commands?*")
    expect(page.locator("#dock")).to_contain_text("The game had moved on")
    assert bo.game(game)["version"] == later["version"]


@pytest.mark.parametrize("cancelled", [False, True])
def test_what_the_player_does_on_another_device_is_not_taken_for_the_waiting_move(bo, game, sit, cancelled):
    page = sit(bo, game, expected=f"{LOST}|status of 409")
    page.route("**/commands?*", lambda route: route.abort())
    confirm_a_move(page)
    later = bo.send(game, {"type": "resign"})
    if cancelled:
        page.click("#cancel")
    else:
        page.unroute("**/commands?*")
    expect(page.locator("#dock")).to_contain_text("You cancelled it" if cancelled else "on another device")
    expect(page.locator("#toasts")).not_to_contain_text("so it was played")
    assert bo.game(game)["version"] == later["version"]


def test_notes_and_chat_typed_offline_outlast_the_tab_and_are_sent_once(bo, game, sit):
    bo.call("PUT", f"/v1/games/{game['id']}/notes", {"text": "From the phone"})
    page = sit(bo, game, expected=LOST)
    page.context.set_offline(True)
    page.click("#tab-notes")
    page.fill("#notes", "From the train")
    page.click("#tab-chat")
    for text in ("One", "Two"):
        page.fill("#say", text)
        page.keyboard.press("Enter")
    page.fill("#say", "Half a thou")
    expect(page.locator("#unsent-chat small")).to_have_text(["Not sent yet."] * 2)
    context = page.context
    page.close()

    context.set_offline(False)
    page = context.new_page()
    page.goto("/#/games")
    wait_until(lambda: bo.game(game, "/notes")["text"] == "From the phone\nFrom the train", "the notes")
    page.goto(f"/#/games/{game['id']}")
    page.click("#tab-chat")
    expect(page.locator("#chat p")).to_have_text(["One", "Two"])
    expect(page.locator("#unsent-chat")).to_be_hidden()
    expect(page.locator("#say")).to_have_value("Half a thou")


def test_a_refused_message_is_kept_and_holds_up_no_other(bo, game, sit):
    page = sit(bo, game, expected="status of 422")
    page.click("#tab-chat")
    for text in ("Ring \a", "Hello"):
        page.fill("#say", text)
        page.keyboard.press("Enter")
    expect(page.locator("#chat p")).to_have_text(["Hello"])
    page.click("#unsent-chat >> text=Edit")
    expect(page.locator("#say")).to_have_value("Ring \a")
    expect(page.locator("#unsent-chat")).to_be_hidden()
