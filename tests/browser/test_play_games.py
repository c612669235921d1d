"""Whole games against a bot, through the page's own controls."""

import json
from itertools import islice
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import click, presses, tap, type_keys

_MY_TURN_OR_THE_END = """(after) => {
  const { version, status } = document.querySelector("#game").dataset;
  return Number(version) > after && (status === "finished" || document.querySelector(".board-prompt"))
    && { version, status };
}"""


def play_out(page, player, game, press):
    """Makes random moves until the game is over, and yields each before it is confirmed."""
    chance, version = Random(7), 0
    while (shown := page.wait_for_function(_MY_TURN_OR_THE_END, arg=version).json_value())[
        "status"
    ] != "finished":
        version = int(shown["version"])
        legal = player.game(game, "/legal?describe=true")
        assert legal["version"] == version
        commands = legal["commands"]
        # The type comes first, so that rare commands get their share. Drawing hurries Dartmoor to its end.
        kinds = sorted({command["type"] for command in commands})
        [kind] = chance.choices(kinds, [6 if kind == "draw_card" else 1 for kind in kinds])
        index = chance.choice([index for index, command in enumerate(commands) if command["type"] == kind])
        for name in presses(player.game(game)["view"], commands[index]):
            press(page, name)
        for _ in range(8 if kind == "place_domino" else 0):
            if page.text_content("#proposal") == legal["descriptions"][index]:
                break
            press(page, "turn")
        assert page.text_content("#proposal") == legal["descriptions"][index]
        yield commands[index]
        press(page, "confirm")


@pytest.mark.parametrize(
    ("ruleset", "press", "phone"),
    [("shamazantha", type_keys, False), ("renature", tap, True), ("dartmoor", click, False)],
    ids=["shamazantha by keyboard", "renature on a phone", "dartmoor by mouse"],
)
def test_a_game_is_played_to_its_end_by_pointing(ada, sit, ruleset, press, phone):
    game = ada.create(ruleset, ["me", "bot:random"])
    page = sit(ada, game, phone=phone)
    meant = list(play_out(page, ada, game, press))

    log = map(json.loads, ada.request("GET", f"/v1/games/{game['id']}/export").data.splitlines())
    made = [line["command"] for line in log if line.get("actor", {}).get("role") == "player"]
    assert len(meant) > 6
    assert made[-len(meant) :] == meant
    expect(page.locator(".board-target")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(
    ("ruleset", "press", "phone"),
    [
        ("shamazantha", tap, True),
        ("renature", type_keys, False),
        ("dartmoor", type_keys, False),
        ("dartmoor", tap, True),
    ],
    ids=["shamazantha on a phone", "renature by keyboard", "dartmoor by keyboard", "dartmoor on a phone"],
)
def test_an_opening_can_be_played_the_other_ways_too(ada, sit, ruleset, press, phone):
    game = ada.create(ruleset, ["me", "bot:random"])
    meant = list(islice(play_out(sit(ada, game, phone=phone), ada, game, press), 7))
    assert len({command["type"] for command in meant}) > 1


def test_a_phone_shows_the_whole_valley_and_the_hand_without_scrolling(ada, sit):
    page = sit(ada, ada.create("renature", ["me", "bot:random"]), phone=True)
    hand = page.locator('[data-target^="hand:"]').last.bounding_box()
    assert page.evaluate("scrollY") == 0
    assert hand["y"] + hand["height"] < page.locator("#dock").bounding_box()["y"]
