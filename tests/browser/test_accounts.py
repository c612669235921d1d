"""Getting back in, keeping away from someone, and the operator's screen."""

import secrets

from playwright.sync_api import expect

from app.club.accounts.store.players import Players
from app.platform.store.connection import connect
from tests.helpers.browser.measures import SMALL_PHONE, assert_suits_a_phone
from tests.helpers.client import together

SECRET = "() => import('./static/keys/secrets.js').then(({ secret }) => secret())"


def test_a_recovery_code_brings_a_new_browser_back_to_the_game_that_it_opened(visit, ada, bo):
    game = together([ada, bo])
    old = visit(ada, "/me")
    old.click("text=Make a recovery code")
    code = old.input_value("#recovery-code")
    old.click("text=I have kept it")
    expect(old.locator("#recovery-state")).to_contain_text("You made a recovery code")

    new = visit(None, f"/games/{game['id']}", expected="status of 403")
    new.locator("a[href*='sign-in']").first.click()
    new.fill("#code", code[:-2])
    new.press("#code", "Enter")
    expect(new.locator("form:has(#code) [role=alert]")).to_contain_text("not a whole code")
    new.fill("#code", code)
    new.press("#code", "Enter")
    expect(new.locator("#who")).to_have_text("Ada")
    new.wait_for_selector("#game[data-version]")
    assert game["id"] in new.url
    assert len(ada.get("/v1/me/devices")["devices"]) == 2


def test_a_link_with_a_code_spends_it_only_when_its_button_is_pressed(visit, ada):
    code = ada.post("/v1/me/recovery-code", expect=201)["code"].replace("-", "")
    page = visit(None, f"/me/arrive?code={code}")
    expect(page.locator("h1")).to_have_text("Play as Ada here?")
    assert code not in page.url and ada.get("/v1/me/devices")["recovery_code_made_at"]

    page.click("text=Yes, that is me")
    expect(page.locator("#who")).to_have_text("Ada")


def test_a_second_device_gets_the_secret_which_the_server_never_sees_and_can_be_revoked(visit, ada):
    first, sent = visit(ada, "/me"), []
    first.context.on(
        "request", lambda request: sent.append(f"{request.url} {request.post_data} {request.headers}")
    )
    first.fill("#device-name", "Phone")
    first.click("text=Show my link")
    second = visit(None, first.input_value("#device-link").partition("#")[2], expected="status of 401")
    second.context.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    second.click("text=Yes, that is me")
    expect(second.locator("#who")).to_have_text("Ada")

    secret = first.evaluate(SECRET)
    assert second.evaluate(SECRET) == secret and secret not in "".join(sent)
    first.locator("#devices li", has_text="Phone").get_by_text("Revoke").click()
    first.click("dialog button:text-is('Revoke')")
    expect(first.locator("#devices li")).to_have_count(1)
    second.reload()
    expect(second.locator("#who")).to_have_text("Settings")

    first.fill("#my-name", "Augusta")
    first.press("#my-name", "Enter")
    expect(first.locator("#who")).to_have_text("Augusta")


def test_notes_typed_on_two_devices_are_both_kept(sit, ada, bo):
    game = together([ada, bo])
    page = sit(ada, game, expected="status of 412")
    page.click("#tab-notes")
    expect(page.locator("#notes")).to_be_editable()
    ada.call("PUT", f"/v1/games/{game['id']}/notes", {"text": "From the phone"})
    page.fill("#notes", "From the desk")

    expect(page.locator("#notes-state")).to_contain_text("both versions")
    assert ada.game(game, "/notes")["text"] == "From the phone\nFrom the desk"


def test_a_message_is_reported_and_its_writer_muted_and_an_operator_deals_with_it(
    visit, sit, server, nobody, ada, cy
):
    pest = nobody.register(f"Pest{secrets.token_hex(4)}")
    game = ada.create(seats=["me", "open", "open"])
    pest.join(game)
    pest.post(f"/v1/games/{game['id']}/chat", {"text": "<b>Vile</b>"}, expect=201)
    pest.post(f"/v1/games/{game['id']}/leave")
    page = sit(ada, game)
    page.click("#tab-chat")
    expect(page.locator("#chat")).to_contain_text(f"{pest.name} (has left)")
    page.click(".message-menu")
    page.click("#chat >> button:text-is('Report')")
    page.fill("[name=reason]", "Abuse")
    page.click("text=Send the report")
    page.click("#chat >> button:text-is('Mute')")
    expect(page.locator("#chat")).to_be_hidden()

    with connect(server.redis_url) as redis:
        Players(redis).mark(cy.id, "operator", True)
    office = visit(cy, "/operator")
    report = office.locator("#reports li", has_text=pest.name)
    expect(report).to_contain_text("<b>Vile</b>")
    report.get_by_text("Hide the message").click()
    office.fill("[name=reason]", "House rule 1")
    office.press("[name=reason]", "Enter")
    expect(office.locator("#acts")).to_contain_text(f"Cy hid a message of {pest.name}: House rule 1")
    office.fill("[name=note]", pest.name)
    office.click("text=Make an invite code")
    expect(office.locator("#invites li", has_text=pest.name)).to_contain_text("0 of 1 use")

    office.get_by_label("Find a player by name").fill(pest.name)
    office.click(".finder a")
    office.click("#powers >> text=Suspend")
    office.fill("[name=reason]", "House rule 2")
    office.press("[name=reason]", "Enter")
    expect(office.locator("#powers")).to_contain_text("Suspended: House rule 2")


def test_a_bot_account_is_found_by_name_and_challenged(visit, nobody, ada):
    name = f"Deep{secrets.token_hex(4)}"
    bot = nobody.post("/v1/players", {"name": name, "bot": True}, expect=201)
    page = visit(ada, "/players", phone=True)
    page.get_by_label("Find a player by name").fill(name.lower())
    expect(page.locator(".people > li")).to_contain_text("Bot account")
    page.click("text=Challenge")

    expect(page.locator("main form")).to_contain_text(name)
    assert page.url.endswith(f"/new?with={bot['id']}")


def test_the_screens_for_accounts_suit_a_phone(visit, server, nobody, bo):
    wide = nobody.register("W" * 60)
    with connect(server.redis_url) as redis:
        Players(redis).mark(bo.id, "operator", True)
    bo.post("/v1/reports", {"player": wide.id, "reason": "W" * 200}, expect=201)
    bo.call("PUT", f"/v1/me/blocks/{wide.id}", {"level": "mute"})
    page = visit(bo, "/nowhere", **SMALL_PHONE)
    for path, last in (
        ("/me", "#blocks"),
        ("/sign-in", "#code"),
        (f"/players/{wide.id}", "#powers"),
        ("/operator", "#acts"),
    ):
        page.goto(f"/#{path}")
        page.wait_for_selector(last)
        assert_suits_a_phone(page)


def test_a_reload_while_the_key_is_being_replaced_locks_nobody_out(visit, ada):
    page = visit(ada, "/me", expected="status of 401|ERR_FAILED")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/v1/me/token", lose_the_reply)
    page.click("text=Replace my key")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/token")):
        page.click("text=Replace it")
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    ada.get("/v1/me", expect=401)

    page.goto("/#/me")
    expect(page.locator("#devices")).to_contain_text("This browser")
