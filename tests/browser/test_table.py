"""At the table: live moves, the table's commands, talk, and a connection that cannot be trusted."""

import pytest
from playwright.sync_api import expect

from rig.servers import wait_until
from tests.helpers.browser.gestures import shows
from tests.helpers.client import play_out, together

HOSTILE = "<img src=x onerror=alert(1)></text><script>x</script>&amp;"
LOST = "net::ERR_"


@pytest.fixture
def cut(ada, bo):
    """A game in which Ada has cut, and Bo is to take a portion."""
    game = together([ada, bo])
    ada.move(game)
    return bo.game(game)


def point(page):
    page.locator('[data-target^="parcel:"]').first.click()


def test_a_confirmed_move_arrives_highlighted_in_the_other_browser(ada, bo, cut, sit):
    mover, watcher = sit(bo, cut), sit(ada, cut)
    point(mover)
    mover.click("#cancel")
    expect(mover.locator("#confirm")).to_be_hidden()
    point(mover)
    expect(mover.locator("#proposal")).to_contain_text(", keep ")
    assert ada.game(cut)["version"] == cut["version"]
    mover.click("#confirm")
    shows(watcher, cut["version"] + 1)
    expect(watcher.locator("#story .fresh")).to_contain_text("Bo takes")
    expect(watcher.locator("#board .highlight")).not_to_have_count(0)
    expect(watcher.locator("#standing")).to_have_text("Your turn")


def test_the_keyboard_alone_moves_and_never_loses_the_focus(ada, bo, cut, sit):
    page = sit(bo, cut)
    target = page.locator(".board-target:focus")
    while not target.count():
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    expect(page.locator("#confirm")).to_be_hidden()
    page.keyboard.press("Enter")
    page.keyboard.press("Control+Enter")
    shows(page, cut["version"] + 1)
    expect(page.locator("#standing")).to_be_focused()
    play_out(cut, [ada, bo], until=lambda game: game["to_act"] == [1])
    expect(target).to_have_count(1)


def test_a_move_whose_reply_is_lost_is_sent_again_and_counts_once(bo, cut, sit):
    page, keys = sit(bo, cut, expected=LOST), []

    def lose_the_first_reply(route):
        keys.append(route.request.headers["idempotency-key"])
        reply = route.fetch()
        route.abort() if len(keys) == 1 else route.fulfill(response=reply)

    page.route("**/commands?*", lose_the_first_reply)
    point(page)
    page.dblclick("#confirm")
    page.click("#tab-proof")
    page.wait_for_function("id => localStorage.getItem(`turnbook.receipts.${id}`)", arg=cut["id"])
    assert len(keys) == 2 and len(set(keys)) == 1
    assert bo.game(cut)["version"] == cut["version"] + 1
    expect(page.locator("#proof")).to_contain_text("1 signed receipt")
    expect(page.locator("#connection")).to_be_empty()


def test_a_lost_connection_is_told_and_the_game_catches_up(ada, bo, cut, sit):
    page = sit(ada, cut, expected=LOST)
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_contain_text("out of reach")
    moved = bo.move(cut)
    page.context.set_offline(False)
    shows(page, moved["version"])
    expect(page.locator("#connection")).to_be_empty()


def test_a_stale_tab_plays_nothing_and_shows_the_game_as_it_is(ada, bo, cut, visit):
    page = visit(bo, "/me", expected="status of 409")
    page.route("**/v1/games/*/events*", lambda route: None)
    page.goto(f"/#/games/{cut['id']}")
    point(page)
    bo.move(cut)
    later = play_out(cut, [ada, bo], until=lambda game: game["to_act"] == [1])
    page.click("#confirm")
    expect(page.locator("#toasts")).to_contain_text("nothing was played")
    shows(page, later["version"])
    assert bo.game(cut)["version"] == later["version"]


def test_hostile_names_chat_and_reasons_stay_text(nobody, bo, sit):
    eve = nobody.register(HOSTILE)
    game = together([eve, bo])
    eve.move(game)
    page = sit(bo, game)
    eve.post(f"/v1/games/{game['id']}/chat", {"text": HOSTILE}, expect=201)
    eve.send(game, {"type": "open_dispute", "version": 2, "reason": HOSTILE})
    expect(page.locator("#tab-chat")).to_contain_text("1 unread")
    page.click("#tab-chat")
    page.fill("#say", "<b>hello</b>")
    page.keyboard.press("Enter")
    expect(page.locator("#chat p")).to_have_text([HOSTILE, "<b>hello</b>"])
    for part in ("#scores", "#story", "#dock q"):
        expect(page.locator(part)).to_contain_text(HOSTILE)
    expect(page.locator("#board")).to_contain_text("<img src")
    assert page.locator("main :is(img, script)").count() == 0
    page.click("#menu >> text=My games")
    expect(page.locator(".listed bdi").first).to_have_text(HOSTILE)
    assert page.locator("main :is(img, script)").count() == 0


def test_notes_are_saved_and_a_move_does_not_disturb_the_typing(ada, bo, cut, sit):
    page = sit(ada, cut)
    page.click("#tab-notes")
    page.fill("#notes", "Watch the ")
    shows(page, bo.move(cut)["version"])
    page.keyboard.type("nines")
    expect(page.locator("#notes-state")).to_have_text("Saved.")
    assert ada.game(cut, "/notes") == {"text": "Watch the nines"}


def test_takeback_pause_vacation_resigning_and_a_rematch(ada, bo, sit):
    game = together([ada, bo], clock={"turn_seconds": 7200, "vacation_days": 3})
    ada.move(game)
    bo.move(game)
    mine, theirs = sit(ada, game), sit(bo, game, phone=True)
    expect(mine.locator("#deadline")).to_contain_text("1 hour 5")
    mine.click("text=Take back my last move")
    expect(theirs.locator("#dock .moves li")).to_contain_text(["Ada cuts", "Bo takes"])
    theirs.click("button:text-is('Agree')")
    expect(mine.locator("#story del")).to_have_count(2)
    mine.click("button:text-is('Pause')")
    theirs.click("text=Agree to pause")
    expect(mine.locator("#standing")).to_have_text("Paused")
    mine.click("button:text-is('Resume')")
    expect(mine.locator("#standing")).to_have_text("Your turn")
    mine.click("button:text-is('Vacation')")
    mine.fill("[name=days]", "2")
    mine.click("text=Take it")
    expect(mine.locator("#deadline")).to_contain_text("2 days")
    theirs.click("button:text-is('Resign')")
    theirs.click("dialog >> button:text-is('Resign')")
    expect(mine.locator("#standing")).to_have_text("You win")
    mine.click("button:text-is('Rematch')")
    expect(mine.locator("#standing")).to_have_text("Waiting for Bo to accept")
    expect(theirs.locator("#dock")).to_contain_text("Ada would like a rematch")
    theirs.click("text=See the offer")
    theirs.click("button:text-is('Accept')")
    expect(mine.locator("#standing")).to_have_text("Bo to move")


def test_a_game_with_no_pointing_module_is_played_with_buttons(bo, cut, visit):
    page = visit(bo, "/me")
    page.route("**/ruleset", lambda route: route.fulfill(json=route.fetch().json() | {"script": None}))
    page.goto(f"/#/games/{cut['id']}")
    expect(page.locator("#controls button")).to_have_text(
        bo.game(cut, "/legal?describe=true")["descriptions"]
    )
    page.locator("#controls button").last.click()
    page.click("#confirm")
    shows(page, cut["version"] + 1)


def test_a_hint_is_offered_as_a_move_to_confirm(ada, bo, sit):
    game = together([ada, bo], hints=True)
    page = sit(ada, game)
    page.click("#hint")
    expect(page.locator("#proposal")).to_contain_text(ada.game(game, "/hint")["description"])
    page.click("#confirm")
    wait_until(lambda: ada.game(game)["to_act"] == [1], "the hinted move")


def test_the_deadline_goes_by_the_servers_clock(ada, bo, visit):
    game = together([ada, bo], clock={"turn_seconds": 3600})
    page = visit(ada, "/me")
    page.evaluate("() => { const real = Date.now; Date.now = () => real() + 86_400_000 }")
    page.goto(f"/#/games/{game['id']}")
    expect(page.locator("#deadline")).to_contain_text("minutes")


def test_a_stranger_watches_without_the_tables_tools(bo, cut, sit):
    page = sit(None, cut)
    shows(page, bo.move(cut)["version"])
    expect(page.get_by_role("tab")).to_have_text(["Story", "Proof"])
    expect(page.locator("#actions button")).to_have_text(["Look back"])
