"""A notice as an e-mail, in plain text and in HTML."""

from email.message import EmailMessage
from functools import cache
from importlib.resources import files
from urllib.parse import urlsplit

import jinja2

from app.club.mail_moves.store import Outcome
from app.club.notices import letter_parts, mail, wording
from app.club.notices.letter_parts import Part
from app.club.notices.notice import Notice
from app.club.notices.store.channels import Channel, Delivery
from app.club.service import Service
from domain.phrases import chained, phrase
from languages import ENGLISH, Language

_POSITION = phrase("The position, as your seat sees it")
_UNSUBSCRIBE = phrase("Unsubscribe")
_WARNING = phrase("Whoever has this mail can see your pieces and move for you, so do not pass it on.")


def letter(
    service: Service,
    channel: Channel,
    delivery: Delivery,
    notice: Notice,
    outcome: Outcome | None = None,
    language: Language = ENGLISH,
) -> EmailMessage:
    """`outcome` is that of the reply which this mail answers."""
    settings, subject = service.settings, notice.headline
    if outcome and notice.game:
        subject = wording.answer_subject(service.games.load(notice.game))
    parts = [
        letter_parts.part(service, channel, delivery.id, delivery.notice, each, outcome, language)
        for each in notice.notices or [notice]
    ]
    leave = mail.link(service, "unsubscribe", notice.player, channel.id)
    warning = _WARNING if any(part.has_token for part in parts) else ""
    picture_id = mail.message_id(settings, f"position.{delivery.id}")
    lines = [line for part in parts for line in _as_text(part)]
    lines += ["-- ", *filter(None, [warning]), phrase("Unsubscribe: {link}", link=leave)]
    html = _template().render(
        language=language.code,
        subject=language.say(subject),
        parts=parts,
        picture_id=picture_id.strip("<>"),
        position=language.say(_POSITION),
        warning=language.say(warning),
        leave=leave,
        unsubscribe=language.say(_UNSUBSCRIBE),
    )
    message = mail.compose(
        settings, channel, delivery.id, subject, lines, html, (picture_id, parts[0].picture), language
    )
    message["List-Unsubscribe"] = f"<{leave}>"
    # RFC 8058 allows one-click only with an HTTPS link.
    if urlsplit(leave).scheme == "https":
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    if parts[0].reply_to:
        message["Reply-To"] = parts[0].reply_to
    if outcome:
        message.replace_header("Auto-Submitted", "auto-replied")
    if delivery.game:
        earlier = _thread(service, notice.player, channel, delivery.game)
        earlier += [outcome.message_id] if outcome and outcome.message_id else []
        message["In-Reply-To"], message["References"] = earlier[-1], " ".join(earlier)
    return message


def _thread(service: Service, player: str, channel: Channel, game_id: str) -> list[str]:
    """An id that all the game's mails share, then those of its first and last in the delivery log."""
    log = service.store.channels.deliveries(player, channel.id)
    sent = [each.id for each in log if each.game == game_id and each.status == "delivered"]
    names = dict.fromkeys([f"game.{game_id}.{channel.id}", *sent[-1:], *sent[:1]])
    return [mail.message_id(service.settings, name) for name in names]


def _as_text(part: Part) -> list[str]:
    scores = [
        [heading, *(chained(["  ", phrase("{name}: {n}", name=name, n=points)], "") for name, points in rows)]
        for heading, rows in part.scores.items()
    ]
    moves = [f"  {text}   ({meaning})" for text, meaning in part.moves]
    paragraphs = [
        [part.headline, *part.lead, part.url],
        [f"- {line}" for line in part.story],
        part.board.splitlines(),
        *scores,
        [part.about_moves, *moves] if moves else [],
        part.advice,
    ]
    return [line for paragraph in paragraphs if paragraph for line in (*paragraph, "")]


@cache
def _template() -> jinja2.Template:
    source = files(__package__).joinpath("letter.html.jinja").read_text("utf-8")
    return jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(source)
