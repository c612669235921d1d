import secrets
import zipfile

from msgspec.structs import replace
from playwright.sync_api import expect

from app.club.notices.store.channels import Channels
from app.platform.store.connection import connect
from tests.helpers.browser.measures import SMALL_PHONE, assert_suits_a_phone


def test_a_league_is_organised_followed_and_downloaded_on_a_phone(visit, nobody, ada):
    bo, cy, di = (nobody.register(f"<i>{secrets.token_hex(4)} {name}") for name in ("Bo", "Cy", "Di"))
    page = visit(ada, "/leagues", **SMALL_PHONE)
    page.click("text=New league")
    page.fill("[name=title]", "<b>Winter</b>")
    page.select_option("[name=ruleset]", "shamazantha")
    page.check("[name=private]")
    page.click("text=Start the league")
    expect(page.locator(".objection")).to_contain_text("Add 2 players")

    def pick(player, action):
        page.fill(".finder input", player.name[3:])
        page.locator(".finder li", has_text=player.name).get_by_role("button", name=action).click()

    for player in (bo, cy):
        pick(player, "Add")
    page.click("text=I play too")
    assert_suits_a_phone(page)
    page.click("text=Start the league")
    expect(page.locator("h1")).to_have_text("<b>Winter</b>")
    expect(page.locator("tbody tr")).to_have_count(3)
    assert_suits_a_phone(page)

    page.click("text=Withdraw a player")
    page.select_option("dialog [name=player]", cy.id)
    pick(di, "Choose")
    page.click("dialog button:text-is('Withdraw')")
    expect(page.locator("tbody tr").last).to_contain_text(f"{cy.name} withdrew")
    page.click("text=Begin round 2")
    page.click("dialog button:text-is('Begin')")
    expect(page.locator("main header")).to_contain_text("Round 2 of 4")
    with page.expect_download() as download:
        page.click("text=Download all logs")
    with zipfile.ZipFile(download.value.path()) as archive:
        assert di.name in archive.read("league.json").decode()


def test_a_channels_card_follows_its_status_and_takes_a_digest(server, visit, ada):
    channel = ada.post(
        "/v1/me/channels", {"kind": "webhook", "address": "https://hooks.invalid/a"}, expect=201
    )
    page = visit(ada, "/me/notices", **SMALL_PHONE)
    page.click("button:text-is('Change')")
    page.select_option("dialog [name=digest]", "18")
    page.click("dialog button:text-is('Save')")
    expect(page.locator(".channel")).to_contain_text("Every notice, in one digest a day")
    with connect(server.redis_url) as redis:
        kept = Channels(redis).find(ada.id, channel["id"])
        Channels(redis).change(ada.id, replace(kept, status="disabled"))
    assert kept.digest_hour == 18
    expect(page.locator(".channel")).to_contain_text("Switched off")
    assert_suits_a_phone(page)
