"""The page on a phone that is 360 px wide."""

from playwright.sync_api import expect

from tests.helpers.browser.measures import SMALL_PHONE, assert_suits_a_phone
from tests.helpers.client import play_out, together


def test_every_screen_can_be_read_and_hit_without_zooming(ada, bo, visit):
    over, running = together([ada, bo]), together([ada, bo], clock={"turn_seconds": 3600, "vacation_days": 2})
    bo.post(f"/v1/games/{over['id']}/resign")
    play_out(running, [ada, bo], until=lambda game: game["version"] > 8 and game["to_act"] == [0])
    bo.send(running, {"type": "pause"})
    waiting = ada.create(seats=["me", "open"], visibility="public")
    page = visit(ada, "/import", **SMALL_PHONE)
    screens = {
        "/": ".offer",
        "/new": "[name=title]",
        "/games": "text=Not yet started",
        "/lobby": "[name=clock]",
        "/import": ".drop",
        f"/games/{waiting['id']}": "#invite",
        f"/games/{over['id']}": "#ending .ranking",
        f"/games/{running['id']}": "text=Agree to pause",
    }
    for path, sign in screens.items():
        page.goto(f"/#{path}")
        page.wait_for_selector(sign)
        assert_suits_a_phone(page)
    for label in ("Take back…", "Vacation", "Dispute", "More…", "Share"):
        page.click(f"button:text-is('{label}')")
        page.wait_for_selector("dialog")
        assert_suits_a_phone(page)
        page.keyboard.press("Escape")


def test_scores_winters_and_the_turn_stay_in_sight_and_a_score_line_moves_nothing(ada, bo, cy, sit):
    game = together([ada, bo, cy], "dartmoor")
    play_out(game, [ada, bo, cy], until=lambda game: game["version"] > 30)
    page = sit(ada, game, **SMALL_PHONE)
    page.locator("#actions").scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    assert scrolled > 0
    for part in ("#standing", '.player[aria-current="true"]', ".total >> nth=2", "#glance b"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#glance b")).to_contain_text("inter")

    seat = next(each["seat"] for each in ada.game(game, "/score")["seats"] if each["lines"])
    for part in (f".player >> nth={seat}", ".line >> nth=0"):
        box = page.locator(part).bounding_box()
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(page.locator(".line small")).to_be_in_viewport()
    assert page.evaluate("scrollY") == scrolled
    page.tap("#standing")
    expect(page.locator(".lines, #board .lit")).to_have_count(0)


def test_coming_back_shows_what_was_missed_and_one_tap_leads_to_the_next_game(ada, bo, sit):
    first, second = together([ada, bo]), together([ada, bo], clock={"turn_seconds": 600})
    version = ada.move(first)["version"]
    ada.move(second)
    page = sit(bo, first, **SMALL_PHONE)
    expect(page.locator("#recap")).to_contain_text("So far: Ada cuts")
    page.tap("text=Show me")
    expect(page.locator("#standing")).to_have_text(f"Step {version - 1} of {version}")
    expect(page.locator("#standing")).to_have_text("Your turn")
    expect(page.locator("#next")).to_be_in_viewport(ratio=1)
    page.locator('[data-target^="parcel:"]').first.tap()
    page.tap("#confirm")
    expect(page.locator("#recap")).to_be_hidden()
    page.tap("text=Next game (1)")
    expect(page.locator("#deadline")).to_contain_text("9 minutes")
    assert second["id"] in page.url

    page.tap("#menu >> text=My games")
    left = page.locator(".listed.mine .when")
    expect(left).not_to_have_text(left.text_content())
