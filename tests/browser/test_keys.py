"""A player never loses a key, a way in, or evidence."""

import json
import re

from playwright.sync_api import expect

from tests.helpers.browser.proving import REVEALED_TWICE, join_on_the_page, saved
from tests.helpers.client import Keyed, together
from turnbook.client import Client

SECRETS = "() => import('./static/keys/secrets.js').then(({ allSecrets }) => allSecrets())"
# As release 1.1.0 left it: evidence of so many games that not one more character fits.
FILL_STORAGE = """() => {
  const [games, hash] = [[], "a".repeat(64)];
  try {
    for (;;) {
      const game = `old${games.length}`;
      const events = [{ pad: "x".repeat(25000) }];
      const shown = [1, 2].map((version) => ({ version, hash, events, seen_at: 1 }));
      const kept = { keys: [hash], shown, reveals: [{ version: 1, commitments: [hash] }] };
      localStorage.setItem(`turnbook.evidence.${game}`, JSON.stringify(kept));
      games.push({ game, ...kept, refusals: [], receipts: [] });
      const receipts = [{ game, version: 3, hash, public_key: hash, signature: hash }];
      localStorage.setItem(`turnbook.receipts.${game}`, JSON.stringify(receipts));
      games.at(-1).receipts = receipts;
    }
  } catch {}
  for (let size = 65536, pad = ""; size >= 1; size /= 2) {
    try {
      localStorage.setItem("pad", pad + "x".repeat(size));
      pad += "x".repeat(size);
    } catch {}
  }
  return JSON.stringify(games);
}"""


def recovery_code(player):
    return player.post("/v1/me/recovery-code", expect=201)["code"]


def sign_in(page, code):
    page.goto("/#/sign-in")
    page.fill("#code", code)
    page.press("#code", "Enter")


def link_from(page):
    page.goto("/#/me")
    page.click("text=Show my link")
    return page.input_value("#device-link")


def test_another_devices_link_adds_its_secret_and_a_sealed_table_still_starts(visit, ada, bo, cy):
    host, last = Keyed(ada), Keyed(cy)
    game = host.create(seats=["me", "open", "open"], sealed_deal=True, signed_moves=True)
    desk, phone = visit(bo, expected=REVEALED_TWICE), visit(bo)
    join_on_the_page(desk, game)
    expect(desk.get_by_role("button", name="Leave")).to_be_visible()
    [own], link = desk.evaluate(SECRETS), link_from(phone)
    [brought] = phone.evaluate(SECRETS)
    phone.close()
    desk.goto(link)
    desk.click("text=Yes, that is me")
    desk.wait_for_url("**/#/games")
    assert link_from(desk).endswith(f"&secret={brought}&older={own}")

    desk.goto(f"/#/games/{game['id']}")
    last.join(game)
    expect(desk.locator(".chairs")).to_contain_text("share revealed")
    host.reveal(game)
    last.reveal(game)
    desk.wait_for_selector("#game[data-status=playing]")


def test_a_code_that_is_not_kept_changes_nothing(visit, nobody, ada):
    def not_now():
        page.click("text=Make a recovery code")
        page.click("text=Not now")
        expect(page.locator("#toasts")).to_contain_text("will not work")

    page = visit(ada, "/games")
    not_now()
    expect(page.locator("#recovery-reminder")).to_be_visible()
    assert ada.get("/v1/me/devices")["recovery_code_made_at"] is None
    code = recovery_code(ada)
    not_now()
    nobody.post("/v1/sign-in", {"code": code}, expect=201)


def test_signing_out_ends_the_token_and_the_saved_file_brings_the_keys_back(visit, ada, tmp_path):
    old = visit(ada, "/me")
    old.click("button:text-is('Sign out')")
    note = saved(old, "Save as a file", tmp_path / "code.txt").read_text()
    [secret] = old.evaluate(SECRETS)
    with old.expect_response(lambda reply: reply.request.method == "DELETE"):
        old.click("text=I have kept it. Sign out")
    old.wait_for_function("token => !JSON.stringify(localStorage).includes(token)", arg=ada.token)
    ada.get("/v1/me", expect=401)

    new, sent = visit(), []
    new.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    sign_in(new, re.search(r"\S+arrive\S+", note)[0])
    expect(new.locator("#who")).to_have_text("Ada")
    assert secret in new.evaluate(SECRETS) and secret not in "".join(sent)


def test_signing_in_over_another_player_keeps_them_and_so_does_deleting_the_newcomer(visit, ada, bo, cy):
    game = cy.create(seats=["me", "open", "open"])
    page = visit(ada)
    join_on_the_page(page, game)
    expect(page.get_by_role("button", name="Leave")).to_be_visible()
    sign_in(page, recovery_code(bo))
    expect(page.locator("#who")).to_have_text("Bo")
    page.click("#who")
    page.click("text=Delete my player")
    page.click("text=Delete for good")
    expect(page.locator("#toasts")).to_contain_text("You have been forgotten.")

    expect(page.locator("#aside li")).to_have_text(["AdaSwitch"])
    expect(page.get_by_text("Download all my evidence")).to_be_visible()
    page.click("#aside button")
    expect(page.locator("#who")).to_have_text("Ada")


def test_a_browser_without_the_secret_says_that_it_has_no_share(sit, ada, bo):
    game = Keyed(ada).create(seats=["me", "open"], sealed_deal=True)
    Keyed(bo).join(game)
    page = sit(ada, game)
    expect(page.locator("#missing-share")).to_contain_text("If that device is gone, call off the game.")
    expect(page.locator("#dock")).not_to_contain_text("sends by itself")


def test_a_browser_without_the_secret_can_dispute_a_finished_signed_game(sit, ada, bo):
    first, second = (Client(each.url, each.token, keep=False) for each in (ada, bo))
    game = first.create("shamazantha", signed_moves=True, sealed_deal=False)
    second.send(second.join(game["id"], game["invite"]), {"type": "resign"})
    page = sit(ada, game)
    page.click("text=Use a new key…")
    page.click("dialog button[type=submit]")
    expect(page.get_by_text("Use a new key…")).to_be_hidden()
    page.get_by_role("button", name=re.compile("^Dispute")).click()
    page.fill("dialog [name=reason]", "Too soon")
    page.click("dialog button[type=submit]")
    expect(page.locator("#dock")).to_contain_text("disputes this")


def test_full_storage_is_freed_and_no_evidence_is_lost(sit, ada, bo, tmp_path):
    game = together([ada, bo])
    page = sit(ada, game)
    page.goto("/#/me")
    page.wait_for_selector("#devices")
    old = json.loads(page.evaluate(FILL_STORAGE))
    page.reload()
    page.wait_for_function("() => JSON.stringify(localStorage).length < 200000")
    page.reload()

    kept = json.loads(saved(page, "Download all my evidence", tmp_path / "all.json").read_text())
    kept = {each["game"]: each for each in kept}
    assert len(old) > 50 and kept[game["id"]]["shown"]
    for before in old:
        after = kept[before["game"]]
        assert after | {"shown": after["shown"][:2]} == before

    # The fixture puts the evidence of this game, now in two places, through both verifiers.
    ada.post(f"/v1/games/{game['id']}/resign")
    page.goto(f"/#/games/{game['id']}")
    page.click("#tab-proof")
    expect(page.locator("#proof .verdict.passed")).to_have_count(4)
