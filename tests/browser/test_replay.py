"""Going back through a game, proving it, disputing it and playing on from it."""

import gzip
import re

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from app.cli.verify import verify
from domain import registry
from domain.table.messages import HOST, Actor, CreateGame, Resign
from domain.table.setup import Settings, Setup
from replays.arena.selfplay import selfplay
from replays.log.chain import new_chain
from replays.log.log import Log
from replays.log.record import Seal
from rig.servers import wait_until
from tests.helpers.browser.gestures import shows
from tests.helpers.client import Client, play_out, together

SEED = "5eed" * 16
_DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(scope="module")
def finished(server):
    ada, bo = (Client(server.url).register(name) for name in ("Ada", "Bo"))
    return ada, play_out(together([ada, bo], seed=1), [ada, bo])


def drop(page, name, data):
    page.wait_for_selector("main h1")
    page.evaluate(_DROP, [name, list(data)])


def test_the_slider_the_keys_and_the_address_go_through_a_game(finished, sit):
    ada, game = finished
    page = sit(ada, game, "?at=10")
    shows(page, 10)
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    shows(page, 11)
    page.fill("#slider", "30")
    shows(page, 30)
    totals = ada.game(game, "/score?at=30")["totals"]
    expect(page.locator(".total")).to_have_text([str(total) for total in totals])
    told = ada.game(game, "/story?after=29&until=30")["passages"][0]["sentences"]
    expect(page.locator("#caption")).to_have_text(" ".join(sentence["text"] for sentence in told))
    expect(page).to_have_url(re.compile(r"\?at=30$"))
    earlier = page.locator("#story > li").nth(12)
    earlier.locator("a").click()
    shows(page, earlier.get_attribute("data-at"))
    page.get_by_label("To the latest").click()
    shows(page, game["version"])


def test_another_seats_hand_shows_only_once_the_game_is_over(ada, bo, sit):
    game = together([ada, bo], "dartmoor")
    card = bo.game(game)["view"]["players"][1]["hand"][0]["id"]
    page = sit(ada, game, "?seat=1")
    story, face_down = page.locator("#story"), "Bo is dealt 6 cards"
    expect(page.locator("#viewpoint")).to_be_hidden()
    expect(story).to_contain_text(face_down)
    assert card not in page.content()
    bo.post(f"/v1/games/{game['id']}/resign")
    page.select_option("#viewpoint", "1")
    expect(story).not_to_contain_text(face_down)
    assert card in page.content()
    expect(page).to_have_url(re.compile(r"\?seat=1$"))
    page.select_option("#viewpoint", "spectator")
    expect(story).to_contain_text(face_down)
    assert card not in page.content()


def test_looking_back_in_a_running_game_offers_no_move(ada, bo, sit):
    game = together([ada, bo])
    ada.move(game)
    page = sit(bo, game)
    page.click("text=Look back")
    expect(page.locator("#slider")).to_be_focused()
    expect(page.locator(".board-target")).to_have_count(0)
    page.click("#now")
    expect(page.locator(".board-target")).not_to_have_count(0)
    expect(page.locator("#slider")).to_be_hidden()


def test_the_chart_marks_costly_moves_and_a_score_line_lights_its_pieces(finished, sit):
    ada, game = finished
    page = sit(ada, game)
    line = ada.game(game, "/score")["seats"][0]["lines"][0]
    page.locator(".player").first.click()
    page.locator(".line").first.click()
    lit = page.locator("#board .lit").evaluate_all("nodes => nodes.map((node) => node.dataset.piece)")
    assert set(lit) == {piece["id"] for piece in line["pieces"]} != set()
    expect(page.locator(".line").first).to_contain_text(line["rule"].partition(" (")[0])
    page.click("#tab-review")
    expect(page.locator(".chart")).to_have_count(2)
    seats = ada.game(game, "/analysis")["seats"]
    costly = sorted(each["version"] for seat in seats for each in seat["costliest_decisions"])
    expect(page.locator(".chart .costly")).to_have_count(len(costly))
    page.locator(".chart .costly").last.click()
    shows(page, costly[-1])
    expect(page.locator(".timeline .marks i")).to_have_count(len(costly))
    expect(page.locator("#board")).to_contain_text("Costly: about")
    page.click("#next-costly")
    shows(page, costly[0])


def test_a_fork_plays_on_from_the_version_on_show(finished, cy, sit):
    _, game = finished
    page = sit(cy, game, "?at=20", expected="status of 404")
    page.click("text=Fork from here")
    page.click("text=Play on from here")
    expect(page.locator("#standing")).to_have_text("Your turn")
    [fork] = cy.get("/v1/me/games")["games"]
    assert (fork["parent"]["game"], fork["parent"]["version"]) == (game["id"], 20)
    assert fork["seats"][fork["seat"]]["key"]
    page.click(".inherited summary")
    assert page.locator(".inherited li").count() == 18
    address = page.url
    page.click("text=The original")
    shows(page, 20)
    page.goto(address)
    page.click("#actions >> text=Delete")
    page.click("text=Delete it")
    expect(page.locator("h1")).to_have_text("My games")
    assert cy.get("/v1/me/games")["games"] == []


def test_the_downloaded_log_and_receipts_verify(ada, bo, sit, tmp_path):
    game = together([ada, bo])
    ada.move(game)
    page = sit(bo, game)
    page.locator('[data-target^="parcel:"]').first.click()
    page.click("#confirm")
    expect(page.locator("#standing")).to_have_text("Ada to move")
    ada.post(f"/v1/games/{game['id']}/resign")
    page.reload()
    page.click("#tab-proof")
    expect(page.locator(".verdict.passed")).to_have_count(4)
    for name in ("log", "receipts"):
        with page.expect_download() as saving:
            page.click(f"text=Download the {name}")
        saving.value.save_as(tmp_path / name)
    said = CliRunner().invoke(verify, [str(tmp_path / "log"), "--receipt", str(tmp_path / "receipts")])
    assert said.exit_code == 0 and "1 receipt" in said.output, said.output


def test_a_move_is_disputed_and_a_referee_rewinds_it(ada, bo, referee, sit, visit):
    game = together([ada, bo])
    ada.move(game)
    version = bo.move(game)["version"]
    ada.move(game)
    page = sit(ada, game, f"?at={version}")
    judge = visit(referee)
    judge.click("#menu >> text=Disputes")
    expect(judge.locator("h1")).to_have_text("Disputes")
    page.click("text=Dispute this move")
    page.fill("[name=reason]", "That portion was mine.")
    page.click("text=Call a referee")
    expect(page.locator("#dock")).to_contain_text("Ada disputes this: Bo takes")
    judge.click(f'a[href*="{game["id"]}"]')
    shows(judge, version)
    judge.select_option("#viewpoint", "all")
    judge.click("text=Give a ruling")
    judge.select_option("[name=type]", "rewind")
    judge.fill("[name=reason]", "So it was.")
    judge.click("dialog >> button:text-is('Rule')")
    expect(page.locator("#story del")).to_have_count(2)
    expect(page.locator("#announcements")).to_contain_text('rules for a rewind: "So it was."')
    page.click("#now")
    expect(page.locator("#standing")).to_have_text("Bo to move")
    page.click("#tab-proof")
    expect(page.locator("#proof")).to_contain_text("Ref saw the board")


@pytest.mark.parametrize("answer", ["still at work", "refused"])
def test_a_rewind_quietly_ends_the_wait_for_ratings_and_the_review(ada, bo, referee, sit, answer):
    game, held = together([ada, bo]), []
    for player in (ada, bo, ada, bo):
        player.move(game)
    page = sit(ada, game, expected="status of 403")
    page.route(re.compile("/(summary|analysis)$"), lambda route: held.append(route))
    bo.post(f"/v1/games/{game['id']}/resign")
    page.click("#tab-review")
    wait_until(lambda: page.wait_for_timeout(50) or len(held) == 2, "both questions")
    bo.send(game, {"type": "open_dispute", "version": 4, "reason": "A slip."})
    shows(page, referee.send(game, {"type": "rewind", "to": 3, "reason": "Play on."})["version"])

    for route in list(held):
        route.continue_() if answer == "refused" else route.fulfill(json={"ratings_pending": True})
    page.wait_for_timeout(1500)

    assert len(held) == 2 and not page.locator("#toasts .trouble").count()
    expect(page.locator("#announcements")).to_contain_text("rules for a rewind")
    expect(page.locator("#announcements")).not_to_contain_text("resigns")


def test_a_dropped_log_is_sent_only_after_a_word_on_who_will_see_it(visit, ada):
    log, end = selfplay(registry.find("shamazantha"), ["random", "random"], ada.id)
    page = visit(ada, expected="status of 422")
    drop(page, "forged.jsonl", log.export().replace(b'"time":946684805000', b'"time":946684805001'))
    page.click("text=Send and open")
    expect(page.locator("dialog .verdict.failed")).to_contain_text("Hash chain")
    page.click("text=Not now")
    drop(page, "game.jsonl.gz", gzip.compress(log.export()))
    expect(page.locator("dialog")).to_contain_text("Anyone who has its id can then see all of it")
    assert ada.get("/v1/me/games")["games"] == []
    page.click("text=Send and open")
    shows(page, end.version)
    page.keyboard.press("ArrowLeft")
    shows(page, end.version - 1)


def test_a_private_games_log_is_said_to_stay_private(visit, ada, bo):
    game = together([ada, bo], visibility="private")
    bo.post(f"/v1/games/{game['id']}/resign")
    page = visit(ada, "/import")
    file = {"name": "ours.jsonl", "mimeType": "text/plain", "buffer": ada.game(game, "/export")}
    page.set_input_files("[type=file]", file)
    expect(page.locator("dialog")).to_contain_text("The game is private, and stays so")
    page.click("text=Send and open")
    expect(page.locator("#standing")).to_have_text("You win")


def test_a_longer_log_takes_the_place_of_its_import(visit, ada):
    chain = new_chain(ada.id, registry.find("shamazantha"), SEED, signed=False)
    first, chain = chain.play(HOST, CreateGame(("me", "bot:random"), Settings(), Setup()), 0)
    second, chain = chain.play(Actor("player", 0), Resign(), 1)
    begun, log = (Log(chain.header, records, Seal(SEED)) for records in ([first], [first, second]))
    page = visit(ada)
    drop(page, "begun.jsonl", begun.export())
    page.click("text=Send and open")
    shows(page, 1)
    expect(page.locator("#tab-review")).to_be_visible()
    page.goto("/#/import")
    page.fill("[name=text]", "".join(f"> {line}\n" for line in log.export().decode().splitlines()))
    page.click("text=Open what I pasted")
    page.click("text=Send and open")
    shows(page, 2)


def test_a_shared_position_keeps_its_step_and_its_seat(finished, sit, visit):
    ada, game = finished
    page = sit(ada, game, "?at=20")
    page.click("header >> text=Share")
    expect(page.locator("#board-text")).to_have_text(ada.game(game, "/board.txt?at=20&seat=0").decode())
    reader = visit()
    reader.goto(page.input_value("#link"))
    shows(reader, 20)
    expect(reader.locator("#viewpoint")).to_have_value("0")


def test_a_replay_gives_a_moves_reasons_a_pieces_way_and_a_lines_working(finished, sit):
    ada, game = finished
    cut = ada.game(game, "/story?event=disc_cut&reasons=true")["passages"][0]["version"]
    page = sit(ada, game, f"?at={cut}")
    shows(page, cut)
    page.get_by_role("tab", name="Why").click()
    expect(page.locator("#reasons")).to_contain_text("players allow from 2 to 4.")
    page.get_by_label("Follow a piece").fill("parcel:1")
    page.get_by_role("button", name="Follow", exact=True).click()
    expect(page.locator("#ways")).to_contain_text("It is parcel 1 of the disc.")
    last = ada.game(game, "/pieces?name=parcel:1")["pieces"][0]["stops"][-1]["version"]
    page.locator("#ways button").last.click()
    shows(page, last)

    page.fill("#slider", str(game["version"]))
    shows(page, game["version"])
    page.locator(".player").first.click()
    page.locator(".lines button").first.click()
    expect(page.locator(".working")).to_contain_text("Scoring: ")
