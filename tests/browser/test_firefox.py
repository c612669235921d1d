"""The main journeys in Firefox, on a phone's width."""

import re
import shutil
from pathlib import Path

import pytest

from app.web.verifier import verifier_html
from tests.helpers.browser import firefox as bidi
from tests.helpers.browser.exports import assert_finished_games_verify
from tests.helpers.browser.measures import assert_suits_a_phone
from tests.helpers.client import Client, play_out


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = next(filter(None, map(shutil.which, ["firefox-esr", "firefox"])), None)
    if program is None:
        pytest.skip("These tests need Firefox on the PATH.")
    with bidi.launch(program, tmp_path_factory.mktemp("firefox")) as browser:
        yield browser


@pytest.fixture
def window(firefox, server, nobody):
    windows = []

    def window(path):
        windows.append(firefox.open(f"{server.url}/#{path}"))
        return windows[-1]

    firefox.errors.clear()
    yield window
    errors = list(firefox.errors)
    browsers = [(each.evaluate, {(game_of(each)["id"], player_of(each, server).token)}) for each in windows]
    try:
        assert not errors
        assert_finished_games_verify(server, browsers)
    finally:
        for each in windows:
            each.close()


def player_of(page, server):
    kept = page.evaluate("() => JSON.parse(localStorage.getItem('turnbook.player'))")
    return Client(server.url, kept["token"], kept["id"])


def game_of(page):
    page.sees("#game[data-version]")
    return {"id": re.search(r"#/games/(\w+)", page.evaluate("() => location.hash"))[1]}


def give_name(page, name):
    page.click("#name")
    page.type(name + bidi.ENTER)


def test_two_strangers_play_a_sealed_and_signed_game_to_its_proof(window, server):
    host = window("/new?ruleset=shamazantha")
    host.click(".tick", "Signed moves only")
    assert_suits_a_phone(host)
    host.click("button", "Create the game")
    give_name(host, "Ada")
    host.sees("#invite")
    guest = window(host.evaluate("() => document.querySelector('#invite').value").partition("#")[2])
    guest.click("button", "Join the game")
    give_name(guest, "Bo")

    host.sees("#standing", "Your turn")
    for cut in (0, 4):
        host.click(f'[data-target="cut:{cut}"]')
    assert_suits_a_phone(host)
    host.click("#confirm")
    guest.sees("#story .fresh", "Ada cuts")
    guest.click("#actions button", "Resign")
    guest.click("dialog button", "Resign")
    host.sees("#ending h2", "You win")
    assert_suits_a_phone(host)
    host.click("#ending button", "Proof")
    host.sees(".verdict.passed")
    assert not host.has(".verdict.failed") and not host.has("#alerts .matter")

    records = player_of(host, server).game(game_of(host), "/events")["records"]
    sent = [each["actor"] for each in records[2:] if each["actor"]["role"] == "player"]
    assert [actor.get("signed") for actor in sent] == [True] * 4


def test_a_newcomer_plays_a_bot_and_goes_back_through_the_game(window, server):
    page = window("/")
    page.click('[data-ruleset="shamazantha"] button', "Play a bot")
    give_name(page, "Cy")
    page.click('[data-target^="parcel:"]')
    page.click("#confirm")
    page.sees("#story", "Cy takes")
    page.open_by_click(".player", ".lines")

    end = play_out(game_of(page), [player_of(page, server)])
    page.sees("#ending .breakdown")
    page.click("#alerts button", "It was me")
    page.click('[aria-label="One step back"]')
    page.sees("#standing", f"Step {end['version'] - 1} of {end['version']}")
    assert not page.has("#ending")


def test_a_newcomer_plans_a_turn_of_a_guided_game_and_opens_a_piece(window):
    page = window("/rules/renature")
    page.click("button", "Play a guided game")
    give_name(page, "Di")
    page.sees(".board-coach", "domino")
    page.click('[data-action^="hand:"]')
    page.click('[data-target="space:0,2"]')
    page.click('[data-action="plant:bush"]')
    page.sees('#board[data-steps="1"]')
    page.click('[data-target="land:0,1"]')
    assert_suits_a_phone(page)
    page.click("#confirm")
    page.sees("#story", "Di ends the turn")
    # Each of the bot's steps draws the board anew, which would take the piece from under the pointer.
    page.sees("#story", "Random bot ends the turn")
    page.sees("#standing", "Your turn")
    page.sees('[data-action^="hand:"]')
    page.open_by_click('[data-standing="A"], [data-piece^="plant:0:1"]', ".board-explanation")
    page.sees(".board-explanation", "Di")


def test_the_offline_verifier_opens_from_disk(firefox, tmp_path):
    (verifier := tmp_path / "verifier.html").write_text(verifier_html(), encoding="utf-8")
    log = next((Path(__file__).parents[1] / "fixtures").rglob("against-a-bot.jsonl")).read_text()
    window = firefox.open(verifier.as_uri())
    window.evaluate("(text) => { pasted.value = text; pasted.dispatchEvent(new Event('input')); }", log)
    window.sees(".headline.passed", "Sound")
    window.close()
