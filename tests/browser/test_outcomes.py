"""The page on a server with other games and no referee: options, seats that decide at once, outcomes."""

import pytest
from playwright.sync_api import expect

from rig.servers import Service
from tests.helpers.browser.gestures import shows
from tests.helpers.client import together
from tests.helpers.parlour import installed


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    path = installed(tmp_path_factory.mktemp("parlour"))
    with Service("--api-processes", 1, environment={"PYTHONPATH": path}) as service:
        yield service


def bid_out(game, players, orders):
    for cards in zip(*orders, strict=True):
        for player, card in zip(players, cards, strict=True):
            player.send(game, {"type": "bid", "card": card})


def test_typed_options_are_fields_of_the_form_and_terms_of_the_table(visit, ada):
    page = visit(ada, "/new?ruleset=shamazantha")
    expect(page.locator("#variant")).to_be_hidden()
    page.select_option("[name=ruleset]", "goofspiel")
    page.fill("[name='variant.cards']", "5")
    page.select_option("[name='variant.ties']", label="Carry")
    page.check("[name='variant.partners']")
    page.click("text=Create the game")
    expect(page.locator(".terms")).to_contain_text("Cards5TiesCarryPartnersYes")
    [game] = ada.get("/v1/me/games")["games"]
    assert game["settings"]["variant"] == {"cards": 5, "ties": "carry", "partners": True}


def test_a_choice_outlasts_another_seats_secret_move(sit, ada, bo, cy):
    game = together([ada, bo, cy], "goofspiel", variant={"cards": 3})
    page = sit(ada, game)
    page.click("#controls >> text=Bid the 2")
    shows(page, bo.move(game)["version"])
    expect(page.locator('.player[aria-current="true"] bdi')).to_have_text(["Ada", "Cy"])
    expect(page.locator("#proposal")).to_have_text("Bid the 2")
    page.click("#confirm")
    expect(page.locator("#standing")).to_have_text("Cy to move")
    assert ada.game(game)["view"]["bids"] == [2, 0, None]


def test_the_end_screen_says_that_a_team_has_won_or_that_nobody_has(sit, ada, bo, cy, nobody):
    players = [ada, bo, cy, nobody.register("Di")]
    game = together(players, "goofspiel", variant={"cards": 3, "partners": True})
    bid_out(game, players, [(3, 1, 2), (1, 2, 3), (2, 1, 3), (1, 2, 3)])
    page = sit(cy, game)
    expect(page.locator("#ending h2")).to_have_text("Your team wins")
    expect(page.locator(".ranking .won bdi")).to_have_text(["Ada", "Cy"])

    drawn = together([cy, bo], "goofspiel", variant={"cards": 3})
    bid_out(drawn, [cy, bo], [(1, 2, 3)] * 2)
    page.goto(f"/#/games/{drawn['id']}")
    expect(page.locator("#ending h2")).to_have_text("Nobody wins")
    expect(page.locator(".ranking .won")).to_have_count(0)


def test_a_game_for_one_is_won_or_lost(visit):
    solo = {"ending": "played", "seats": [{"name": "Ada"}], "seat": 0}
    games = [solo | {"result": {"winners": winners}} for winners in ([0], [])]
    told = visit().evaluate(
        "async (games) => games.map((await import('./static/seating/games.js')).standing)",
        [*games, games[1] | {"seat": None}],
    )
    assert told == ["You win", "You lose", "Ada loses"]


def test_the_latest_move_is_disputed_after_a_warning_that_nobody_would_rule(ada, bo, sit):
    # This server is the module's own, so no other test has named a referee on it.
    game = together([ada, bo])
    version = ada.move(game)["version"]
    page = sit(bo, game)
    page.click("#actions >> text=Dispute")
    expect(page.locator("dialog .warning")).to_contain_text("This server has no referee")
    page.fill("[name=reason]", "The knife slipped.")
    page.click("text=Dispute it anyway")
    expect(page.locator("#standing")).to_have_text("Waiting for a referee")
    assert bo.game(game)["dispute"]["version"] == version
