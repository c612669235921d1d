"""Dartmoor on a phone of 360 by 740 px: a turn is played without scrolling the page."""

from random import Random

import pytest
from playwright.sync_api import expect

from domain.dartmoor.cards import STANDARD
from tests.helpers.browser.gestures import plan_turn, shows, tap
from tests.helpers.browser.measures import SMALL_PHONE, assert_suits_a_phone
from tests.helpers.client import play_out, together

_FAULTS = """() => {
  const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
  const [panes, hand, dock] = [box(".board-panes"), box(".board-pinned"), box("#dock")];
  return [
    scrollY > 0 && `The page is scrolled by ${scrollY}`,
    box(".board-tabs").top < box("#scores").bottom - 1 && "The scores cover the tabs",
    panes.height < 142 && `A pane of ${panes.height} px cannot show a whole tree`,
    (hand ?? panes).bottom > dock.top + 1 && "The dock covers the hand",
    document.getElementById("dock").scrollHeight > dock.height + 1 && "The dock scrolls",
  ].filter(Boolean);
}"""
_SETTLED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def tap_in_place(page, name):
    """What is in the clearing may need a tap on its tab first. A forest comes forward by itself."""
    if name.startswith(("deck:", "clearing:")):
        page.tap(".board-tabs button >> nth=0")
    if name.startswith("slot:"):
        expect(page.locator('.board-tabs [aria-label="You"]')).to_have_attribute("aria-pressed", "true")
    tap(page, name)
    page.evaluate(_SETTLED)
    assert page.evaluate(_FAULTS) == []


def at_turn(game):
    return game["to_act"] == [0] and game["view"]["pending"]["kind"] == "turn"


def begun(ada, bo, caves, cards=()):
    rest = [cave for cave in STANDARD.caves if cave not in caves]
    pile = [*cards, *(card for card in STANDARD.faces if card not in cards)]
    return together([ada, bo], "dartmoor", deal={"caves": [*caves, *rest], "cards": pile})


@pytest.mark.parametrize(("players", "deck"), [(2, 200), (2, 45), (5, 110)], ids=["early", "late", "five"])
def test_turns_are_played_without_scrolling_the_page(ada, bo, sit, players, deck):
    deal = {
        "cards": Random(1).sample(list(STANDARD.faces), len(STANDARD.faces)),
        "caves": list(STANDARD.caves),
    }
    game = together([ada, bo], "dartmoor", ["bot:random"] * (players - 2), deal=deal)
    now = play_out(game, [ada, bo], until=lambda game: at_turn(game) and game["view"]["deck_size"] < deck)
    page, chance = sit(ada, game, **SMALL_PHONE), Random(3)
    for _ in range(3):
        shows(page, now["version"])
        for tab in page.locator(".board-tabs button").all():
            tab.tap()
            expect(tab).to_have_attribute("aria-pressed", "true")
            assert page.evaluate(_FAULTS) == []
        assert page.locator(".board-tabs button").count() == players + 1
        planned = plan_turn(page, ada, game, tap_in_place, chance)
        assert_suits_a_phone(page)
        tap(page, "confirm")
        ada.game(game, f"/events?after={now['version'] + len(planned) - 1}&wait=30")
        now = play_out(game, [ada, bo], until=lambda game: game["to_act"] == [0])
        if now["result"]:
            break


def test_a_drawn_card_is_named_and_the_other_players_move_is_shown(ada, bo, sit):
    game = begun(ada, bo, ["cave_4", "cave_5"])
    bo.send(game, {"type": "pick_cave", "cave": "cave_5"})
    page = sit(ada, game, **SMALL_PHONE)
    expect(page.locator("#recap")).to_contain_text("So far: Bo picks Cave 5.")
    shows(page, version := ada.send(game, {"type": "pick_cave", "cave": "cave_4"})["version"])
    for step in (1, 2):
        tap(page, "deck:top")
        tap(page, "confirm")
        shows(page, version + step)
        drawn = ada.game(game)["view"]["players"][0]["hand"][-1]["id"]
        expect(page.locator(".board-arrivals")).to_have_text(f"New in your hand: {STANDARD.title(drawn)}.")
        expect(page.locator(f'[data-piece="card:{drawn}"]')).to_be_in_viewport(ratio=0.95)

    play = next(move for move in bo.legal(game)["commands"] if move["type"] == "play_card")
    bo.send(game, play)
    play_out(game, [ada, bo], until=at_turn)
    name = STANDARD.title(play["card"])
    expect(page.locator("#recap")).to_contain_text(name)
    expect(page.locator("#recap > svg")).to_be_in_viewport()
    expect(page.locator('.board-tabs [aria-label="Bo"]')).to_have_class("moved")
    assert page.evaluate(_FAULTS) == []


def test_the_guide_fits_the_caves_on_offer_and_a_tag_keeps_to_its_card(ada, bo, sit):
    game = begun(ada, bo, ["cave_1", "cave_2"])
    page = sit(bo, game, **SMALL_PHONE)
    page.evaluate("(id) => localStorage.setItem(`turnbook.guided.${id}`, true)", game["id"])
    page.reload()
    expect(page.locator(".board-coach")).to_contain_text("Any will do")
    tap_in_place(page, "cave:cave_2")
    expect(page.locator(".board-coach")).to_contain_text("A universal moor is")
    for name in ("cave:cave_1", "confirm"):
        tap(page, name)
    expect(page.locator(".board-prompt")).to_contain_text("Tap 2 cards to give up")
    card = bo.legal(game)["commands"][0]["cards"][0]
    tap_in_place(page, f"hand:{card}")
    tag, whole = (
        page.locator(each).bounding_box() for each in (".board-tag.chosen", f'[data-piece="card:{card}"]')
    )
    for start, size in (("x", "width"), ("y", "height")):
        assert whole[start] <= tag[start] and tag[start] + tag[size] <= whole[start] + whole[size]
