"""On the page, no step in dealing with abuse closes the way to another."""

import secrets

from playwright.sync_api import expect

from app.club.accounts.store.players import Players
from app.platform.store.connection import connect
from tests.helpers.client import together


def give_reason(page, reason):
    page.fill("[name=reason]", reason)
    page.press("[name=reason]", "Enter")
    expect(page.locator("[name=reason]")).to_have_count(0)


def test_mute_then_report_then_suspend_then_hide_then_find(visit, sit, server, nobody, ada, cy):
    pest = nobody.register(f"Pest{secrets.token_hex(4)}")
    game = together([ada, pest])
    for text in ("<b>Vile</b>", "Good luck"):
        pest.post(f"/v1/games/{game['id']}/chat", {"text": text}, expect=201)
    page = sit(ada, game)
    page.click("#tab-chat")
    page.click(".message-menu")
    page.click("#chat >> button:text-is('Mute')")
    expect(page.locator("#chat")).to_be_hidden()
    page.click("#muted >> button:text-is('Report')")
    page.select_option("[name=message]", label="<b>Vile</b>")
    give_reason(page, "Abuse")

    with connect(server.redis_url) as redis:
        Players(redis).mark(cy.id, "operator", True)
    office = visit(cy, "/operator")
    office.locator("#reports li", has_text=pest.name).get_by_text("Suspend").click()
    give_reason(office, "House rule 1")
    record = office.locator("#acts li", has_text=f"suspended {pest.name}")
    expect(record).to_contain_text("<b>Vile</b>")
    record.get_by_text("Hide the message").click()
    give_reason(office, "House rule 2")
    expect(record).to_contain_text("Show the message")
    assert [each["text"] for each in pest.game(game, "/chat")["messages"]] == ["Good luck"]

    for searching in (office, visit(ada, "/players")):
        searching.get_by_label("Find a player by name").fill(pest.name)
        expect(searching.locator(".finder li").first).to_contain_text("Suspended")


def test_a_confirmation_that_the_mail_server_refused_does_not_look_sent(visit, ada):
    refused = {"status": "failed", "tries": [{"error": "The mail server refused the address."}]}
    channel = {"id": "c", "kind": "email", "address": "a@post.test", "notices": [], "status": "unconfirmed"}
    page = visit(ada, "/players")
    page.route(
        "**/v1/me/channels*",
        lambda route: route.fulfill(
            json={"channels": [channel | {"confirmation": refused}], "kinds": ["email"]}
        ),
    )
    page.evaluate("location.hash = '/me/notices'")
    expect(page.locator(".channel")).to_contain_text("was not sent. The mail server refused the address.")
