import json
import re
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

import pytest
import resvg_py

from app.club.notices import digests, hooks
from app.club.notices.notice import Notice
from app.club.notices.store.channels import Channel
from app.web.pictures import plain
from app.web.pictures.lettering import FONT
from app.web.pictures.raster import as_png
from tests.helpers.by_post import DAY, HOUR, Correspondent, Hook, finish_turn, moves_in, text_of
from tests.helpers.client import Client, together


def test_a_turns_mail_holds_all_that_the_move_needs(office):
    ada, bo = office.players("Ада", "<b>Bo</b>")
    assert ada.call("PATCH", "/v1/me", {"time_zone": "asia/kolkata"})["time_zone"] == "Asia/Kolkata"
    post = Correspondent(office, ada, notices=["your_turn", "game_over"])
    game = together([bo, ada], "dartmoor", clock={"turn_seconds": 2 * DAY}, visibility="private", seed="a")
    finish_turn(bo, game)
    letter = post.next()
    text, page, legal = text_of(letter), text_of(letter, "html"), ada.game(game, "/legal?describe=true")
    [waiting] = ada.get("/v1/me/inbox")["games"]

    deadline = datetime.fromtimestamp(waiting["deadline"] // 1000, ZoneInfo("Asia/Kolkata"))
    assert all(f"{deadline:%d %b %Y, %H:%M} Asia/Kolkata" in each for each in (text, page))
    assert ada.game(game, "/board.txt").decode().partition("\n")[2] in text
    assert waiting["since"][-1] in text and "ended now\n  <b>Bo</b>: 0\n  Ада: 0" in text
    assert "<b>Bo" not in page and "Reply-To" not in letter
    assert moves_in(letter) and set(moves_in(letter)) <= set(legal["notation"])
    [picture] = [part for part in letter.walk() if part.get_content_type() == "image/png"]
    assert picture.get_content().startswith(b"\x89PNG") and f'"cid:{picture["Content-ID"][1:-1]}"' in page

    guest = Client(office.url, re.search(rf'href="{office.url}/#/games/{game["id"]}\?pass=(\w+)"', page)[1])
    guest.get("/v1/me/channels", expect=403)
    guest.send(game, legal["commands"][0])
    office.settle()
    bo.send(game, {"type": "resign"})
    last = post.next()
    assert last["References"].split() == [letter["References"], letter["Message-ID"]]


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "../../etc/passwd", "localtime", "Europe"])
def test_only_a_known_time_zone_is_taken(office, zone):
    [ada] = office.players("Ada")
    refusal = ada.call("PATCH", "/v1/me", {"name": "Eve", "time_zone": zone}, expect=422)
    assert (refusal["code"], ada.get("/v1/me")["name"]) == ("unknown_time_zone", "Ada")


@pytest.mark.parametrize(
    ("hour", "after", "expected"),
    [
        (7, "2027-03-27T06:00:01Z", "2027-03-28T05:00:00Z"),
        (2, "2027-03-27T12:00:00Z", "2027-03-28T01:00:00Z"),  # Clocks skip this hour,
        (2, "2027-10-31T00:00:01Z", "2027-11-01T01:00:00Z"),  # and show this one twice.
    ],
)
def test_a_digest_keeps_its_hour_when_the_clocks_change(office, hour, after, expected):
    [ada] = office.players("Ada")
    ada.call("PATCH", "/v1/me", {"time_zone": "Europe/Rome"})
    channel = Channel("c", "email", "", (), "active", 0, digest_hour=hour)
    after, expected = (int(datetime.fromisoformat(each).timestamp()) * 1000 for each in (after, expected))
    assert digests.next_due(office.inside, ada.id, channel, after) == expected


def test_a_turn_that_waited_already_is_in_the_digest_at_the_players_hour_and_only_then(office):
    ada, bo = office.players("Ada", "Bo")
    together([ada, bo])
    office.settle()
    hour = (office.now() // 1000 // HOUR + 3) % 24
    with Hook(ada, digest=True, digest_hour=hour) as hook:
        ada.call("PATCH", "/v1/me", {"time_zone": "Etc/GMT+5"})
        for hours, count in ((3, 0), (5, 1), (19, 1), (5, 2)):
            office.skip(hours * HOUR)
            office.settle()
            assert len(hook.notices("digest")) == count


@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_a_room_gets_the_spectators_picture_unless_the_game_is_private(office, visibility):
    ada, bo = office.players("Ada", "Bo")
    with Hook(ada, "discord") as discord, Hook(ada, "slack") as slack:
        game = together([ada, bo], visibility=visibility)
        [message] = office.until(discord.messages)
        assert "board.png" not in str(office.until(slack.messages))  # Slack could not reach loopback.
    assert "pass=" not in str(message) and ("embeds" in message) == (visibility != "private")
    for embed in message.get("embeds", ()):
        shown = Client("").get(embed["image"]["url"])
        assert shown == bo.game(game, "/board.png?seat=spectator")


def test_slack_gets_a_picture_from_a_server_on_the_internet():
    roots = ["https://games.example.org", "http://10.0.0.1", "http://box:8000", "http://box.local"]
    assert list(map(hooks.is_on_the_internet, roots)) == [True, False, False, False]
    message = json.loads(hooks.slack(Notice("p", "Your turn", roots[0]), "https://games.example.org/a.png"))
    assert message["blocks"][-1]["image_url"] == "https://games.example.org/a.png"


def test_pictures_have_words_on_a_machine_without_fonts(monkeypatch):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    draw = as_png.__wrapped__

    def line(words, weight=400):
        text = f'<text y="20" fill="#fff" font-weight="{weight}">{words}</text>'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 30" font-family="{FONT}">{text}</svg>'
        )

    # Letters that a font lacks would all look alike.
    samples = ["", "Ada", "Bob", "Жук", "Щит"]
    assert len({draw(line(words)) for words in samples} | {draw(line("Жук", 700))}) == 6
    assert len({draw(plain.typed("", words, 380)) for words in samples}) == 5
