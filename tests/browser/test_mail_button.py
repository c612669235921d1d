"""A mail's button, and the tokens with a scope in Settings."""

import random

from playwright.sync_api import expect

from tests.helpers.browser.gestures import click, plan_turn, shows
from tests.helpers.browser.measures import assert_suits_a_phone
from tests.helpers.client import Client, Keyed, together

KEPT = "() => JSON.stringify(Object.entries(localStorage).sort())"


def button(player, game):
    """The token is of the same kind as a mail's, and the link of the same form."""
    token = player.post("/v1/me/devices", {"scope": "play", "game": game["id"]}, expect=201)["token"]
    return f"/games/{game['id']}?pass={token}"


def revoke(player):
    player.call("DELETE", f"/v1/me/devices/{player.get('/v1/me/devices')['devices'][-1]['id']}", expect=204)


def test_a_strange_browser_moves_and_keeps_nothing(visit, ada, bo):
    game = together([ada, bo], visibility="private")
    link, devices = button(ada, game), ada.get("/v1/me/devices")
    scanner = visit(None, link)
    shows(scanner, game["version"])
    assert (ada.game(game), ada.get("/v1/me/devices")) == (game, devices)

    page = visit(None, link, phone=True)
    expect(page.locator("#stranger")).to_contain_text("play this game as Ada")
    assert "pass" not in page.url
    page.reload()
    shows(page, game["version"])
    assert_suits_a_phone(page)
    plan_turn(page, ada, game, click, random.Random(1))
    page.click("#confirm")
    shows(page, game["version"] + 1)

    assert ada.game(game)["version"] > game["version"]
    assert page.evaluate(KEPT) == "[]"


def test_whoever_is_signed_in_stays_so(visit, ada, bo, cy):
    game = together([ada, bo])
    page = visit(cy, "/me")
    expect(page.locator("h1")).to_have_text("Cy")
    before = page.evaluate(KEPT)

    page.goto(f"/#{button(ada, game)}")
    expect(page.locator("#who")).to_have_text("Ada")
    shows(page, game["version"])
    assert page.evaluate(KEPT) == before
    other_tab = page.context.new_page()
    other_tab.goto(f"/#/games/{game['id']}")
    expect(other_tab.locator("#who")).to_have_text("Cy")
    # Cy's own look at the game leaves the board's width behind.
    shows(other_tab, game["version"])
    before = other_tab.evaluate(KEPT)
    other_tab.close()
    page.click("#who")
    expect(page.locator("h1")).to_have_text("Cy")
    page.go_back()
    page.locator("#stranger").get_by_text("Stop").click()
    expect(page.locator("#who")).to_have_text("Cy")
    assert page.evaluate(KEPT) == before


def test_the_players_own_browser_needs_no_pass(visit, ada, bo):
    game = together([ada, bo])
    link = button(ada, game)
    revoke(ada)

    page = visit(ada, link)

    shows(page, game["version"])
    assert "pass" not in page.url and not page.locator("#stranger").count()


def test_a_link_that_has_ended_says_so(visit, ada, bo, cy):
    game = together([ada, bo])
    link = button(ada, game)
    page = visit(cy, link, expected="status of 401")
    shows(page, game["version"])

    revoke(ada)

    expect(page.locator("h1")).to_have_text("This link has expired")
    assert "signed out" not in page.inner_text("#toasts")
    page.click("text=Go to the start")
    expect(page.locator("#who")).to_have_text("Cy")
    for broken in (link, link[:-9], link.partition("tb_")[0]):
        expect(visit(None, broken, expected="status of 401").locator("h1")).to_have_text(
            "This link has expired"
        )


def test_a_game_of_signed_moves_says_where_to_move(visit, ada, bo):
    game = together([Keyed(ada), Keyed(bo)], signed_moves=True)

    page = visit(None, button(ada, game))

    expect(page.locator("#game")).to_contain_text("open the game on the device where you joined it")
    assert not page.get_by_text("Use a new key").count()


def test_settings_make_list_and_revoke_a_token(visit, ada, bo):
    game = together([ada, bo])
    page = visit(ada, "/me")
    page.click("text=Make a token for a program")
    page.fill("dialog [name=name]", "Bridge")
    for name, value in {"scope": "play", "game": game["id"], "days": "30"}.items():
        page.select_option(f"dialog [name={name}]", value)
    page.click("text=Make it")
    token = Client(ada.url, page.input_value("#new-token"))
    page.keyboard.press("Escape")

    token.game(game)
    row = page.locator("#devices li", has_text="Bridge")
    expect(row).to_contain_text("Can play one game until")
    row.get_by_text("Revoke").click()
    token.game(game)
    page.click("dialog button:text-is('Revoke')")
    expect(row).to_have_count(0)
    token.game(game, expect=401)
