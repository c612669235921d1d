import html
import json
import re

import pytest

from app.club.notices import hooks
from app.club.notices.notice import Notice
from tests.helpers.by_post import DAY, Hook, Receiver
from tests.helpers.client import together

WORDS = [
    *("@everyone", "@here", "<@123>", "<@&123>", "<#123>", "<!channel>", "<!subteam^S1>", "#general"),
    *(
        "**a** _b_ ~~c~~ ||d|| `e` ```f```",
        "a\n# heading\n> quote\n- item",
        "\\*a\\*",
        ":smile:",
        "&lt;!here&gt;",
    ),
    *(
        "[a](https://a.test)",
        "<https://a.test|a>",
        "https://a.test/b",
        "www.a.test",
        "discord.gg/a",
        "a@b.test",
    ),
]
LIVE = re.compile(r"[@#<][\w!&@#]|://|[a-z]\.[a-z]|:[a-z]+:")


def notice(name, *story):
    url = "https://turnbook.test/#/games/1"
    return Notice("p", "Your turn in Renature", url, story, seat=0, names=(name, "Bo"), deadline=10**12)


def reads_as(text):
    return text.replace("\u200b", "").splitlines()


@pytest.mark.parametrize("words", WORDS)
def test_in_discord_a_name_or_reason_stays_text(words):
    message = json.loads(hooks.discord(notice(words, words)))
    _, link, theirs = message["content"].split("\n", 2)
    assert (message["allowed_mentions"], link) == ({"parse": []}, "<https://turnbook.test/#/games/1>")
    assert not re.search(r"[*_~|`<>\[\]()#@:\\-]", re.sub(r"\\[\W_]", "", theirs))
    shown, line = re.sub(r"\\([\W_])", r"\1", theirs), " ".join(words.split())
    assert not LIVE.search(shown)
    assert reads_as(shown) == [f"For {line}, playing with Bo.", line]


@pytest.mark.parametrize("words", WORDS)
def test_in_slack_a_name_or_reason_stays_text(words):
    message, harmless = (json.loads(hooks.slack(notice(each, each))) for each in (words, "Ada"))
    theirs = message["blocks"].pop()["text"]
    harmless["blocks"].pop()
    assert message == harmless
    assert (theirs["type"], theirs["emoji"]) == ("plain_text", False)
    assert not re.search("[<>]", theirs["text"]) and not LIVE.search(html.unescape(theirs["text"]))
    assert reads_as(html.unescape(theirs["text"]))[1:] == [" ".join(words.split())]


@pytest.mark.parametrize("filler", ["<", "&", "🦉", "a"])
def test_a_long_story_is_cut_to_its_latest_sentences(filler):
    long = notice(filler * 60, *[filler * 1000] * 200, "The end")
    content = json.loads(hooks.discord(long))["content"]
    text = json.loads(hooks.slack(long))["blocks"][1]["text"]["text"]
    assert len(content.encode("utf-16-le")) <= 2 * 2000 and len(text) <= 3000
    assert content.endswith("\nThe end") and text.endswith("\nThe end")


def test_both_rooms_hear_of_a_turn(office):
    ada, bo = office.players("Ada", "@everyone")
    with Hook(ada, "discord") as discord, Hook(ada, "slack") as slack:
        game = together([ada, bo], clock={"turn_seconds": DAY})
        for room in (discord, slack):
            text = json.dumps(office.until(room.messages))
            assert "Your turn in Shamazantha" in text and f"{office.url}/#/games/{game['id']}" in text
            assert str(game["deadline"] // 1000) in text and "@everyone" not in text
            assert "secret" not in room.channel


@pytest.mark.parametrize(
    ("kind", "path", "asked"),
    [
        ("discord", "/api/webhooks/1/a", 90_000),
        ("discord", "/api/v6/webhooks/1/a", 90_000),
        ("discord", "/api/v10/webhooks/1/a", 90),
        ("webhook", "/api/webhooks/1/a", 90),
    ],
)
def test_a_wait_is_read_in_the_receivers_own_unit(office, kind, path, asked):
    ada, bo = office.players("Ada", "Bo")
    with Receiver() as room:
        room.answer = lambda request: request.wfile.write(
            b"HTTP/1.1 429 No\r\nRetry-After: %d\r\n\r\n" % asked
        )
        wish = {"kind": kind, "address": room.url + path, "notices": ["your_turn"]}
        channel = f"/v1/me/channels/{ada.post('/v1/me/channels', wish, expect=201)['id']}"
        together([ada, bo])
        [tried] = office.until(
            lambda: [d for d in ada.get(f"{channel}/deliveries")["deliveries"] if d["tries"]]
        )
        ada.call("DELETE", channel, expect=204)
    assert tried["next_try_at"] - tried["tries"][0]["time"] == 90_000
