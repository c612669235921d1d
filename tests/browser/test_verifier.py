"""What players download, given to the offline verifier as they would give it."""

from playwright.sync_api import expect

from app.web.verifier import verifier_html
from tests.helpers.client import together
from tests.helpers.replays.forms import CLEAN


def saved(page, words, folder):
    with page.expect_download() as saving:
        page.get_by_role("button", name=words).click()
    saving.value.save_as(path := folder / saving.value.suggested_filename)
    return path


def test_a_game_from_the_untouched_form_ends_with_evidence_that_passes(ada, visit):
    page = visit(ada, "/new?ruleset=shamazantha")
    page.get_by_role("button", name="Create the game").click()
    page.wait_for_selector("#game[data-version]")
    game = {"id": page.url.rpartition("/")[2].partition("?")[0]}
    if ada.game(game)["status"] == "waiting":
        ada.register("Bo").join(ada.game(game))
    page.click("#actions >> text=Resign")
    page.click("dialog .danger")
    page.reload()
    page.click("#tab-proof")
    expect(page.locator("#proof .verdict.passed")).to_have_count(4)


def test_two_files_of_one_name_both_count_and_an_older_log_accuses_nobody(ada, bo, sit, chromium, tmp_path):
    game = together([ada, bo])
    ada.post(f"/v1/games/{game['id']}/resign")
    first = sit(ada, game)
    first.click("#tab-proof")
    log, own = (saved(first, f"Download the {what}", tmp_path / "ada") for what in ("log", "receipts"))
    bo.send(game, {"type": "open_dispute", "version": 2, "reason": "That is wrong."})
    second = sit(bo, game)
    second.click("#tab-proof")
    newer, other = (saved(second, f"Download the {what}", tmp_path / "bo") for what in ("log", "receipts"))
    (verifier := tmp_path / "verifier.html").write_bytes(ada.get("/verifier.html"))
    with chromium.new_context(offline=True) as context:
        (offline := context.new_page()).goto(verifier.as_uri())
        for count, files in ((2, [log, other]), (3, [own]), (4, [own, newer])):
            offline.set_input_files("#files", files)
            expect(offline.locator("#given li")).to_have_count(count)
        assert own.name == other.name
        expect(offline.locator(".headline.unreadable")).to_contain_text(
            "Not checked. The log ends at version 3"
        )
        expect(offline.locator(".headline.passed")).to_have_count(1)
        expect(offline.locator(".headline.failed")).to_have_count(0)


def test_the_verifier_starts_in_the_browsers_language_and_keeps_its_files_in_another(chromium, tmp_path):
    (verifier := tmp_path / "verifier.html").write_text(verifier_html(), encoding="utf-8")
    with chromium.new_context(locale="ru-RU", viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.goto(verifier.as_uri())
        page.set_input_files("#files", {"name": "game.jsonl", "mimeType": "text/plain", "buffer": CLEAN})
        expect(page.locator(".headline")).to_contain_text("Подлинный")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.select_option("#language", label="Italiano")
        expect(page.locator(".headline")).to_contain_text("Integro")
        expect(page.locator("html")).to_have_attribute("lang", "it")
