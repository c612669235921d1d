import json

from click.testing import CliRunner
from playwright.sync_api import expect

from app.cli import main
from tests.helpers.browser.proving import REVEALED_TWICE, join_on_the_page, saved
from tests.helpers.client import together
from tests.helpers.replays.logs import forged, parsed
from turnbook.client import Client

NO_WEBCRYPTO = 'Object.defineProperty(Crypto.prototype, "subtle", { get: () => undefined });'


def take_a_portion(page):
    expect(page.locator("#standing")).to_have_text("Your turn")
    page.locator('[data-target^="parcel:"]').first.click()
    page.click("#confirm")
    expect(page.locator("#standing")).to_have_text("Ada to move")


def test_a_page_signs_and_its_downloads_are_judged_from_disk_with_no_network(
    ada, bo, visit, chromium, tmp_path
):
    host = Client(ada.url, ada.token, keep=False)
    game, page = (
        host.create("shamazantha", sealed_deal=True, signed_moves=True),
        visit(bo, expected=REVEALED_TWICE),
    )
    join_on_the_page(page, game)
    now = next(each for each in host.follow(game["id"]) if each["legal"])
    host.send(now, now["legal"][0])
    take_a_portion(page)
    page.click("#tab-proof")
    expect(page.locator("#proof")).to_contain_text("This browser signs your moves.")
    # The page's secret gives the same key in Python.
    secret = page.evaluate("import('./static/keys/secrets.js').then(({ secret }) => secret())")
    device = Client(bo.url, bo.token, secret=secret, keep=False)
    device.send(device.game(game["id"]), {"type": "resign"})
    expect(page.locator("#proof .trust")).to_contain_text(
        'together with "Ada" and "Bo" could have stacked it'
    )
    expect(page.locator("#alerts")).to_be_empty()
    log = saved(page, "Download the log", tmp_path / "log.jsonl")
    evidence = saved(page, "Download the receipts", tmp_path / "evidence.json")
    verifier = saved(page, "the offline verifier", tmp_path / "verifier.html")
    run = CliRunner().invoke(main, ["verify", "--strict", str(log), "--receipt", str(evidence)])
    assert run.exit_code == 0 and "which the evidence holds" in run.output and "Warning" not in run.output
    assert CliRunner().invoke(main, ["verifier", "-"]).stdout_bytes == verifier.read_bytes()

    with chromium.new_context(offline=True) as context:
        offline, heard = context.new_page(), []
        offline.goto(verifier.as_uri())
        for event in ("request", "console", "pageerror"):
            offline.on(event, lambda what: heard.append(what))
        offline.set_input_files("#files", [log, evidence])
        expect(offline.locator(".verdict.passed")).to_have_count(3)
        expect(offline.locator(".verdict.skipped")).to_contain_text("turnbook verify")
        assert offline.locator(".trust dd").first.inner_text() in run.output
        offline.click("#clear")
        records = parsed(log.read_bytes())
        records[1]["time"] = records[0]["time"]
        dropped = offline.evaluate_handle(
            "text => { const drag = new DataTransfer(); drag.items.add(new File([text], 0)); return drag; }",
            forged(records).decode(),
        )
        offline.dispatch_event("body", "drop", {"dataTransfer": dropped})
        expect(offline.locator(".verdict.failed")).to_contain_text("does not match its player's signature")
        assert not heard


def test_the_page_warns_at_once_of_a_changed_history_and_its_verdict_is_its_own(ada, bo, sit):
    game = together([ada, bo])
    ada.move(game)
    page = sit(bo, game, honest=False)
    take_a_portion(page)
    # To this browser, the server's version 4 is now another than the one that it saw.
    name = f"turnbook.evidence.{game['id']}"
    kept = json.loads(page.evaluate("name => localStorage.getItem(name)", name))
    kept["shown"].append({"version": 4, "hash": "0" * 64})
    page.evaluate("([name, text]) => localStorage.setItem(name, text)", [name, json.dumps(kept)])
    ada.move(game)
    expect(page.locator("#alerts")).to_contain_text("history has changed: version 4")
    ada.post(f"/v1/games/{game['id']}/resign")
    expect(page.locator("#alerts")).to_contain_text("This game's log is not sound")
    page.click("#tab-proof")
    expect(page.locator("#proof .verdict.failed")).to_contain_text("rewritten at or before version 4")


def test_without_webcrypto_the_page_plays_unsigned_says_so_and_sees_a_referees_look(ada, bo, referee, visit):
    host = Client(ada.url, ada.token, keep=False)
    game, page = host.create("shamazantha", sealed_deal=True), visit(bo, expected=REVEALED_TWICE)
    page.add_init_script(NO_WEBCRYPTO)
    page.reload()
    join_on_the_page(page, game)
    now = next(each for each in host.follow(game["id"]) if each["legal"])
    host.send(now, now["legal"][0])
    take_a_portion(page)
    page.click("#tab-proof")
    expect(page.locator("#proof")).to_contain_text("plays unsigned, as it offers no WebCrypto")
    expect(page.locator("#proof")).to_contain_text("No referee has seen anything hidden.")
    referee.game(game, "?seat=all")
    expect(page.locator("#proof")).to_contain_text("Ref saw the board")
    host.send(host.game(game["id"]), {"type": "resign"})
    expect(page.locator("#proof")).to_contain_text("These are only the server's own verdicts.")
