"""The game modules on their own: pointing reaches every legal command, and nothing else."""

import json
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

import app.web
from app.web.pictures import board_svg
from domain import registry
from domain.dartmoor.state import Hand
from domain.messages import type_name
from tests.helpers.browser.gestures import presses
from tests.helpers.positions import positions

STATIC = Path(app.web.__file__).parent / "static"
LOOKS = STATIC.parents[1] / "looks"
SHELL = (
    '<!doctype html><link rel="stylesheet" href="games.css"><div id="board"></div><div id="controls"></div>'
)
# `proposed` is the legal command that the pointing has settled on, to confirm it or to plan on from it.
SET_UP = """async ({ name, svg, ...page }) => {
  const { attach } = await import(`./${name}/page.js`);
  const [board, controls] = document.querySelectorAll("div");
  const nothing = () => {};
  const indexOf = (commands) => page.legal.indexOf(commands[0]);
  let planned = null;
  const tools = {
    repicture: nothing,
    zoom: { closeOn: nothing, out: nothing },
    preview: (commands) => new Promise(() => (window.proposed = planned = indexOf(commands))),
    propose: (made) => (window.proposed = planned ?? (made?.commands ? indexOf(made.commands) : made)),
  };
  window.detach?.();
  board.innerHTML = svg;
  window.begin = () => {
    window.detach?.();
    window.proposed = planned = null;
    window.detach = attach({ ...page, ...tools, board, controls });
  };
  window.detach = null;
  begin();
}"""
# A domino may need turning after it is laid.
FOLLOW = """(ways) => ways.map((presses, index) => {
  begin();
  const press = (key) => document.querySelector(`[data-target="${key}"], [data-action="${key}"]`)
    ?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  presses.forEach(press);
  for (let turns = 0; turns < 8 && proposed !== index; turns++) press("turn");
  return proposed;
})"""


def plain(value):
    return json.loads(msgspec.json.encode(value))


@pytest.fixture
def stage(chromium):
    """A page with nothing but a board, under the strictest policy. The browser's requests never leave it."""

    def serve(route):
        name = route.request.url.removeprefix("http://localhost/")
        if name != "games/":
            route.fulfill(
                path=STATIC / name if (STATIC / name).exists() else LOOKS / name.removeprefix("games/")
            )
        else:
            policy = "default-src 'none'; script-src 'self'; style-src 'self'"
            route.fulfill(body=SHELL, content_type="text/html", headers={"Content-Security-Policy": policy})

    page, faults = chromium.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.route("**/*", serve)
    page.goto("http://localhost/games/")
    yield page
    page.close()
    assert not faults


def set_up(page, rules, state, narrow=False):
    seat = rules.to_act(state)
    view, legal = rules.view(state, seat), plain(list(rules.legal(state, seat)))
    names = list("ABCDE")[: len(rules.totals(state, seat))]
    page.evaluate(
        f"(json) => ({SET_UP})(JSON.parse(json))",
        json.dumps(
            {
                "name": rules.name,
                "svg": board_svg(rules, view, names, narrow=narrow),
                "game": {"seat": seat, "view": plain(view)},
                "components": rules.components(),
                "legal": legal,
                "descriptions": [""] * len(legal),
            }
        ),
    )
    return plain(view), legal


def varied_states(rules):
    """From a few games, a state for each mix of commands that comes up."""
    found = {}
    for seed in range(4):
        for state, *_ in positions(rules, rules.max_players if seed else 2, seed):
            if (seat := rules.to_act(state)) is not None:
                pending = getattr(rules.view(state, seat), "pending", None)
                source = pending and pending.kind == "play_free" and "clearing" in pending.prompt
                kinds = frozenset(map(type_name, rules.legal(state, seat)))
                found[kinds, pending and pending.kind, source] = state
                for hold in [each for each in rules.legal(state, seat) if getattr(each, "hold", False)][:1]:
                    found["hold"], found["held"] = state, rules.fold(state, rules.decide(state, seat, hold))
    return list(found.values())


def stuck(rules):
    """A full hand of split cards, and no forest to put them in."""
    state = next(state for state, *_ in positions(rules, 2, 0) if state.turn)
    split = [card for card in state.removed if "whole" not in rules.cards.faces[card]][:10]
    return replace(state, hands=(Hand(tuple(split)), state.hands[1]), forests=rules.empty(2).forests)


@pytest.mark.parametrize("name", ["shamazantha", "renature", "dartmoor"])
def test_every_legal_command_can_be_pointed_at(stage, name):
    rules, reached = registry.find(name), set()
    states = varied_states(rules) + ([stuck(rules)] if name == "dartmoor" else [])
    for number, state in enumerate(states):
        view, legal = set_up(stage, rules, state, narrow=number % 2 == 1)
        assert stage.evaluate(FOLLOW, [presses(view, command) for command in legal]) == list(
            range(len(legal))
        )
        reached.update(command["type"] for command in legal)
    assert reached == set(map(type_name, rules.commands))


@pytest.mark.parametrize("name", ["shamazantha", "renature", "dartmoor"])
def test_arrow_keys_visit_every_target_of_a_group_and_detaching_leaves_the_picture_as_it_was(stage, name):
    rules = registry.find(name)
    set_up(stage, rules, next(positions(rules, 3, 0)).state)
    targets = stage.locator("[data-target]").evaluate_all("nodes => nodes.map(node => node.dataset.target)")
    visited = []
    for _ in targets:
        stage.keyboard.press("ArrowRight" if visited else "Tab")
        visited.append(stage.locator(":focus").get_attribute("data-target"))
    assert visited == targets
    stage.keyboard.press("Space")
    assert stage.get_by_role("button", pressed=True).count() == 1
    stage.evaluate("detach()")
    assert stage.locator(".board-target, .board-preview, #controls *").count() == 0


def test_the_bonus_is_announced_only_for_a_payment_that_earns_it(stage):
    rules = registry.find("dartmoor")
    seen = set()
    for state, *_ in positions(rules, 2, 1):
        if (play := state.announced) and (face := rules.cards.face(play.card, play.slot)).species.bonus:
            view, legal = set_up(stage, rules, state)
            for command in legal[:4]:
                stage.evaluate(FOLLOW, [presses(view, command)])
                earned = rules.cards.earns_bonus(face, tuple(command["cards"]))
                assert ("earns the bonus" in stage.inner_text(".board-note")) == earned
                seen.add(earned)
        if len(seen) == 2:
            break
    assert seen == {True, False}


def test_pointing_at_a_choice_again_withdraws_the_proposal(stage):
    rules = registry.find("shamazantha")
    _, legal = set_up(stage, rules, next(positions(rules, 2, 0)).state)
    for position in (1, 4):
        stage.click(f'[data-target="cut:{position}"] .edge')
    assert legal[stage.evaluate("proposed")] == {"type": "cut", "starts": [1, 4]}
    stage.click('[data-target="cut:4"] .edge')
    assert stage.evaluate("proposed") is None
