"""A notice as the body of a POST: a signed webhook, or a message for Discord or Slack."""

import base64
import html
import re
import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

import msgspec
from standardwebhooks import Webhook

from app.club.notices.notice import Notice, addressee, one_line, when
from app.club.notices.store.channels import Delivery
from domain.phrases import phrase
from languages import ENGLISH, Language

_SECRET = "whsec_"
_PICTURE = phrase("The position, as a spectator sees it")
# Translators: The chat service writes the time, as "in 2 days" or as a date.
_DUE = phrase("{headline}, due {time}")
_LONGEST_LINE = 400
_ROOM = 1900
"""Discord takes 2,000 characters, and Slack 3,000."""
# Both find mentions and links in plain text too. A zero-width space breaks them without showing.
_JOINTS = re.compile(r"(?<=[@#<])|(?<=[.:])(?=[^\s\"])")


def new_secret() -> str:
    return _SECRET + base64.b64encode(secrets.token_bytes(32)).decode()


def webhook(delivery: Delivery, notice: Notice, language: Language = ENGLISH) -> bytes:
    timestamp = datetime.fromtimestamp(delivery.created_at // 1000, UTC)
    return language.encode({"type": delivery.notice, "timestamp": timestamp, "data": notice})


def signed(secret: str, delivery_id: str, body: bytes) -> dict[str, str]:
    """The headers of the Standard Webhooks specification. Receivers compare the time with their own."""
    now = datetime.now(UTC)
    return {
        "webhook-id": delivery_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(delivery_id, now, body.decode()),
    }


@cache
def discord_headers(public_url: str) -> dict[str, str]:
    """Discord may block a client whose User-Agent is not of this form."""
    return {"User-Agent": f"DiscordBot ({quote(public_url, safe=':/[]')}, {version('turnbook')})"}


def discord_wait_unit(url: str) -> float:
    """Its `Retry-After` is milliseconds up to API version 7, and the URL that it hands out means 6."""
    return 0.001 if re.match(r"/api/(v[67]/)?webhooks/", urlsplit(url).path) else 1


def is_on_the_internet(public_url: str) -> bool:
    """Whether another service could fetch from the server, going by its address alone."""
    host = urlsplit(public_url).hostname or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".localhost", ".local", ".internal", ".home.arpa"))


def discord(notice: Notice, picture: str = "", language: Language = ENGLISH) -> bytes:
    head = f"**{language.say(notice.headline)}**"
    if notice.deadline:
        head = language.say(_DUE.format(headline=head, time=f"<t:{notice.deadline // 1000}:R>"))
    head += f"\n<{notice.url}>\n"
    story = _story(
        notice, language, lambda line: re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", line), _ROOM - len(head)
    )
    no_embeds = 4
    shown = {"embeds": [{"image": {"url": picture}}]} if picture else {"flags": no_embeds}
    return msgspec.json.encode({"content": head + story, "allowed_mentions": {"parse": []}, **shown})


def slack(notice: Notice, picture: str = "", language: Language = ENGLISH) -> bytes:
    headline = language.say(notice.headline)
    head = f"*<{notice.url}|{headline}>*"
    if notice.deadline:
        plainly = language.say(when(notice.deadline))
        time = f"<!date^{notice.deadline // 1000}^{{date_short_pretty}} {{time}}|{plainly}>"
        head = language.say(_DUE.format(headline=head, time=time))
    story = _story(notice, language, lambda line: html.escape(line, quote=False), _ROOM)
    texts = [
        {"type": "mrkdwn", "text": head, "verbatim": True},
        {"type": "plain_text", "text": story, "emoji": False},
    ]
    blocks: list[object] = [{"type": "section", "text": text} for text in texts]
    if picture:
        blocks.append({"type": "image", "image_url": picture, "alt_text": language.say(_PICTURE)})
    return msgspec.json.encode({"text": headline, "blocks": blocks, "unfurl_links": False})


def _story(notice: Notice, language: Language, escape: Callable[[str], str], room: int) -> str:
    """As many of the latest sentences as fit. Each is cut before it is escaped, so no escape is split."""

    def inert(line: str) -> str:
        line = one_line(language.say(line))
        cut = line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…"
        return escape(_JOINTS.sub("\u200b", cut))

    def size(lines: list[str]) -> int:
        return len("\n".join(lines).encode("utf-16-le")) // 2

    first, latest = [inert(line) for line in addressee(notice)], list[str]()
    for line in map(inert, reversed(notice.story)):
        if size([*first, line, *latest]) > room:
            return "\n".join([*first, "…", *latest])
        latest.insert(0, line)
    return "\n".join([*first, *latest])
