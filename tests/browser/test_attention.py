"""What needs a player is in sight, on a small phone."""

import re

from playwright.sync_api import expect

from app.club.accounts.store.players import Players
from app.platform.store.connection import connect
from tests.helpers.browser.measures import SMALL_PHONE
from tests.helpers.client import together


def test_the_home_page_and_my_games_show_all_that_needs_a_player(ada, bo, cy, visit):
    chatty, pausing, calling_off, over = (together([ada, bo]) for _ in range(4))
    replacing, left = together([ada, bo, cy]), together([ada, bo, cy])
    challenge = bo.create(seats=["me", f"player:{cy.id}"])
    ada.post(f"/v1/games/{over['id']}/resign")
    bo.post(f"/v1/games/{left['id']}/resign")
    for game in (chatty, over):
        ada.post(f"/v1/games/{game['id']}/chat", {"text": "Hello"}, expect=201)
    ada.send(pausing, {"type": "pause"})
    ada.send(calling_off, {"type": "call_off", "agree": True})
    cy.send(replacing, {"type": "offer_seat", "seat": 2, "agree": True})
    page = visit(bo, **SMALL_PHONE)

    def row(game):
        return page.locator(f".listed[data-key='{game['id']}']")

    for path, heading in (("/", "Pull up a chair."), ("/games", "My games")):
        page.goto(f"/#{path}")
        expect(page.locator("h1")).to_have_text(heading)
        expect(row(chatty)).to_contain_text("new chat")
        expect(row(over)).to_contain_text("new chat")
        expect(row(pausing)).to_contain_text("asked for a pause")
        expect(row(calling_off)).to_contain_text("call the game off")
        expect(row(replacing)).to_contain_text("a substitute for Cy")
    expect(row(challenge)).to_contain_text("Waiting for Cy to accept")
    expect(row(left)).to_contain_text("You are out of the game")

    row(chatty).tap()
    page.tap("#unread")
    expect(page.locator("#unread")).to_have_count(0)
    page.goto("/#/games")
    expect(row(chatty)).not_to_contain_text("new chat")


def test_a_newcomer_sees_play_a_bot_and_the_whole_menu_without_scrolling(visit):
    page = visit(**SMALL_PHONE)
    expect(page.get_by_text("Play a bot").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#menu >> text=Players")).to_be_in_viewport(ratio=1)


def test_next_game_reaches_every_game_that_waits_and_the_offline_banner_covers_nothing(ada, bo, sit):
    games = [together([ada, bo], clock={"turn_seconds": 3600 * hours}) for hours in (1, 2, 3)]
    page = sit(ada, games[0], expected="ERR_INTERNET_DISCONNECTED", **SMALL_PHONE)
    for hours_left in (r"^\d+ minutes", "^1 hour", "^2 hours"):
        expect(page.locator("#deadline")).to_have_text(re.compile(hours_left))
        expect(page.locator("#next")).to_be_in_viewport(ratio=1)
        page.tap("#next")
    expect(page.locator("#deadline")).to_have_text(re.compile(r"^\d+ minutes"))
    page.wait_for_selector("#board svg")
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_contain_text("out of reach")
    foot = page.locator("#connection").bounding_box()["height"]
    assert page.locator(".masthead").bounding_box()["y"] >= foot
    page.evaluate("scrollTo(0, 400)")
    expect(page.locator("#connection")).to_be_in_viewport(ratio=1)
    assert page.locator(".card.scores").bounding_box()["y"] >= foot


def test_a_league_names_who_is_awaited(ada, bo, visit):
    wish = {
        "title": "Cup",
        "ruleset": "shamazantha",
        "players": [ada.id, bo.id],
        "table_size": 2,
        "rounds": 1,
    }
    page = visit(ada, f"/leagues/{ada.post('/v1/leagues', wish, expect=201)['id']}")
    expect(page.locator(".pairing")).to_contain_text("Waiting for Bo")


def test_standings_open_on_the_game_that_has_most(visit):
    page = visit(path="/players")
    page.route(
        "**/leaderboard?*",
        lambda route: route.fulfill(json={"players": [], "total": int("renature" in route.request.url)}),
    )
    page.click("#menu >> text=Standings")
    expect(page.locator("[aria-label=Games] [aria-current]")).to_have_text("Renature")


def test_an_operator_sees_how_many_reports_are_open(server, ada, bo, cy, visit):
    with connect(server.redis_url) as redis:
        Players(redis).mark(cy.id, "operator", True)
    ada.post("/v1/reports", {"player": bo.id, "reason": "Rude"}, expect=201)
    count = visit(cy, **SMALL_PHONE).locator("#menu [href='#/operator'] .count")
    expect(count).to_have_text(f"{len(cy.get('/v1/moderation')['reports'])} waiting for you")
    expect(count).to_be_in_viewport(ratio=1)
