"""Getting to a table: the first visit, invites, the lobby, the inbox and a player's identity."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.helpers.client import Client, together


def player_of(page, server):
    return Client(server.url, **json.loads(page.evaluate("localStorage.getItem('turnbook.player')")))


def game_of(page):
    page.wait_for_selector("#game[data-version]")
    return {"id": re.search(r"#/games/(\w+)", page.url)[1]}


def give_name(page, name):
    page.fill("#name", name)
    page.keyboard.press("Enter")


def test_three_clicks_and_a_name_make_a_first_move(visit, server):
    page = visit(phone=True)
    page.click('[data-ruleset="shamazantha"] >> text=Play a bot')
    give_name(page, "Ada")
    page.locator('[data-target^="parcel:"]').first.click()
    page.click("#confirm")
    expect(page.locator("#story")).to_contain_text("Ada takes")
    records = player_of(page, server).game(game_of(page), "/events")["records"]
    assert {"role": "player", "seat": 1, "signed": True} in [record["actor"] for record in records]


@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_an_invite_brings_a_stranger_in_and_the_host_sees_it_at_once(visit, ada, visibility):
    host = visit(ada, "/new?ruleset=shamazantha")
    host.select_option("[name=visibility]", visibility)
    host.select_option("[name=turn_seconds]", "86400")
    host.select_option("[name=on_timeout]", "forfeit")
    host.click("text=Create the game")
    link = host.input_value("#invite")
    guest = visit(None, link.partition("#")[2])
    expect(guest.locator(".chairs")).to_contain_text("Ada")
    expect(guest.locator(".terms")).to_contain_text(re.compile("1 day a turn.*The player forfeits"))
    guest.click("text=Join the game")
    give_name(guest, "Bo")
    expect(host.locator("#standing")).to_have_text("Your turn")
    expect(guest.locator("#standing")).to_have_text("Ada to move")
    expect(host.locator("#scores")).to_contain_text("Bo")
    assert "invite" not in guest.url


def test_every_option_of_the_form_reaches_the_game(visit, ada, tmp_path):
    page = visit(ada, "/new?ruleset=renature")
    page.select_option("[name=players]", "3")
    page.get_by_label("Seat 2").select_option("bot:greedy")
    page.get_by_label("Seat 3").select_option("me")
    for name, value in {"visibility": "public", "turn_seconds": "3600", "on_timeout": "forfeit"}.items():
        page.select_option(f"[name={name}]", value)
    page.fill("[name=vacation_days]", "4")
    for name in ("rated", "random_seating", "hints"):
        page.click(f"[name={name}]")
    page.click("summary")
    page.fill("[name=seed]", "7")
    (board := tmp_path / "board.json").write_text("{")
    page.set_input_files("[name=board]", board)
    page.click("text=Create the game")
    expect(page.get_by_role("alert")).to_contain_text("board.json is not JSON")
    page.set_input_files("[name=board]", [])
    page.click("text=Create the game")
    game = ada.game(game_of(page))
    assert [seat["kind"] for seat in game["seats"]] == ["open", "bot", "player"]
    assert game["fixed"] == ["seed"]
    assert game["settings"] == {
        "visibility": "public",
        "random_seating": True,
        "rated": False,
        "hints": True,
        "clock": {"turn_seconds": 3600, "reminder_seconds": 900, "on_timeout": "forfeit", "vacation_days": 4},
    }


def test_a_game_is_found_in_the_lobby_joined_and_left(visit, ada, bo):
    game = ada.create("renature", ["me", "open", "open"], visibility="public")
    page = visit(bo, "/lobby")
    row = page.locator(f'a[href$="{game["id"]}"]')
    expect(row).to_contain_text("2 open seats")
    page.select_option("[name=players]", "2")
    expect(row).to_be_hidden()
    page.select_option("[name=players]", "3")
    for name, wrong, right in [("clock", "With a clock", "Without"), ("rated", "Unrated", "Rated")]:
        expect(row).to_be_visible()
        page.select_option(f"[name={name}]", label=wrong)
        expect(row).to_be_hidden()
        page.select_option(f"[name={name}]", label=right)
    row.click()
    page.click("text=Join the game")
    page.click("button:text-is('Leave')")
    expect(page.locator("h1")).to_have_text("My games")
    told = [
        sentence["event"] for each in ada.game(game, "/story")["passages"] for sentence in each["sentences"]
    ]
    assert told[-2:] == ["player_joined", "player_left"]


def test_the_inbox_and_the_title_tell_of_a_turn_as_it_comes(visit, ada, bo):
    game = together([ada, bo])
    page = visit(bo, "/games")
    expect(page.get_by_label("Waiting for others")).to_contain_text("Ada to move")
    ada.move(game)
    expect(page.get_by_role("region", name="Waiting for you")).to_contain_text("Ada cuts")
    expect(page).to_have_title("(1) My games · Turnbook")


def test_a_link_carries_an_identity_only_once_it_is_confirmed(visit, ada, bo, server):
    first = visit(ada, "/me")
    first.click("text=Show my link")
    link = first.input_value("#device-link")
    assert link.partition("#")[0] == f"{server.url}/"
    second = visit(bo, link.partition("#")[2])
    expect(second.locator("main")).to_contain_text(re.compile(r"Bo\W* stays signed in here too"))
    assert ada.token not in second.url
    assert player_of(second, server).id == bo.id
    second.click("text=Yes, that is me")
    expect(second.locator("#who")).to_have_text("Ada")
    assert player_of(second, server).get("/v1/me")["id"] == ada.id


def test_replacing_the_key_signs_other_devices_out_and_deleting_forgets(visit, ada, server):
    here, there = (visit(ada, "/me", expected="status of 401") for _ in range(2))
    here.click("text=Replace my key")
    here.click("text=Replace it")
    expect(here.locator("#toasts")).to_contain_text("Your key is replaced")
    there.reload()
    expect(there.locator("main")).to_contain_text("Nobody yet")
    renewed = player_of(here, server)
    with here.expect_download() as saving:
        here.click("text=Download my data")
    assert ada.id in saving.value.path().read_text()
    here.click("text=Delete my player")
    here.click("text=Delete for good")
    expect(here.locator("#toasts")).to_contain_text("You have been forgotten.")
    expect(here.locator("main")).to_contain_text("Nobody yet")
    renewed.get("/v1/me", expect=401)
