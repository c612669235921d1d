"""Standings, notices and the API's reference, and that every screen fits a phone."""

import pytest
from playwright.sync_api import expect

from rig.servers import wait_until
from tests.helpers.client import play_out, together


def test_the_reference_lists_every_route_and_sends_real_requests_as_the_player(visit, ada):
    page = visit(ada, "/api")
    paths = ada.get("/openapi.json")["paths"]
    expect(page.locator(".opblock-tag").first).to_contain_text("essentials")
    expect(page.locator(".opblock-tag-section").first.locator(".opblock")).to_have_count(12)
    expect(page.locator(".opblock")).to_have_count(12 + sum(map(len, paths.values())))
    expect(page.locator("#sender")).to_contain_text("sent as Ada")
    create = page.locator("#operations-games-create_game")
    create.locator(".opblock-summary-control").click()
    create.get_by_role("button", name="Execute").click()
    expect(create.locator(".live-responses-table tbody .response-col_status")).to_have_text("201")
    [game] = ada.get("/v1/me/games")["games"]
    expect(create.locator(".live-responses-table")).to_contain_text(game["id"])
    assert ada.token not in create.inner_text()


def test_a_rated_game_shows_in_the_standings(visit, ada, bo):
    play_out(together([ada, bo]), [ada, bo])
    career = f"/v1/players/{ada.id}/statistics"
    wait_until(lambda: any(each["rating"] for each in ada.get(career)["rulesets"]), "a rating")
    page = visit(ada, f"/players/{ada.id}")
    expect(page.locator("main")).to_contain_text("1 game:")
    page.get_by_label("Head to head").get_by_text("Bo").click()
    expect(page.locator("h1")).to_have_text("Bo")
    page.click("#menu >> text=Standings")
    page.click(".switcher >> text=Shamazantha")
    page.locator("tbody a").first.wait_for()
    page.click(".switcher >> text=Statistics")
    page.click("text=All the figures")
    expect(page.get_by_label("Seats", exact=True)).to_contain_text("%")
    page.wait_for_function("() => document.querySelector('.plot').naturalWidth > 0")


def test_a_channel_is_refused_with_its_reason_or_added_and_removed(visit, ada):
    page = visit(ada, "/me/notices", expected="status of 422")
    page.select_option("[name=kind]", "webhook")
    page.fill("[name=address]", "ftp://hooks.invalid/turns")
    page.click("button:text-is('Add')")
    expect(page.get_by_role("alert")).to_contain_text("http")
    # With no game and no test notice, nothing is ever sent to it.
    page.fill("[name=address]", "https://hooks.invalid/turns")
    page.get_by_label("Game over").uncheck()
    page.click("button:text-is('Add')")
    assert page.get_by_label("Signing key").input_value().startswith("whsec_")
    [channel] = ada.get("/v1/me/channels")["channels"]
    assert "your_turn" in channel["notices"] and "game_over" not in channel["notices"]
    page.click("text=Delivery log")
    expect(page.locator(".channel")).to_contain_text("Nothing has been sent yet.")
    page.click("button:text-is('Remove')")
    page.click("dialog >> button:text-is('Remove')")
    expect(page.locator(".channel")).to_have_count(0)
    assert ada.get("/v1/me/channels")["channels"] == []


def test_no_screen_is_wider_than_a_phone_even_with_the_longest_name(visit, nobody, bo):
    wide = nobody.register("W" * 60)
    game, waiting = together([wide, bo]), wide.create(seats=["me", "open"], visibility="public")
    wide.post(f"/v1/games/{game['id']}/chat", {"text": "W" * 300}, expect=201)
    wide.post(f"/v1/games/{game['id']}/resign")
    page = visit(wide, "/nowhere", phone=True, dark=True)
    expect(page.locator("h1")).to_have_text("There is no such page")
    screens = "/ /new /games /lobby /import /me /me/notices /rules /leaderboards/shamazantha /statistics"
    screens += " /players /sign-in"
    for path in [*screens.split(), f"/players/{wide.id}", f"/games/{game['id']}", f"/games/{waiting['id']}"]:
        page.evaluate("document.querySelector('main').replaceChildren()")
        page.goto(f"/#{path}")
        page.wait_for_selector("#game[data-version]" if path.startswith("/games/") else "main h1")
        assert page.evaluate("document.documentElement.scrollWidth") == 390, path


@pytest.mark.parametrize("dark", [False, True])
def test_the_page_follows_the_devices_colours_until_told_otherwise(visit, dark):
    page = visit(None, "/me", dark=dark)
    red = "() => Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    assert (page.evaluate(red) < 128) == dark
    page.get_by_label("Colours").select_option("light" if dark else "dark")
    page.reload()
    assert (page.evaluate(red) < 128) != dark
