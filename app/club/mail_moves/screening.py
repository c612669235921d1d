"""Reads a message's headers: who wrote it, to which secret, and whether a person did."""

import re
from email.message import Message
from email.utils import getaddresses

from app.platform.settings import REPLY_SECRET_DIGITS

_SECRET = re.compile(rf"\+([0-9a-f]{{{REPLY_SECRET_DIGITS}}})@")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{3,250}>")
_AUTOMATIC = {
    "Auto-Submitted": r"(?!no\b)",
    "Precedence": r"bulk|junk|list|auto",
    "Return-Path": r"<\s*>",
    "Content-Type": r"multipart/report|message/",
    "From": r"(.*[\s<])?(mailer-daemon|postmaster)@",
    "X-Autoreply": "",
    "X-Autorespond": "",
    "X-Failed-Recipients": "",
    "List-Id": "",
    "Subject": (
        r"auto(matic)?[ -]?(reply|response)|auto:|out of (the )?office|undeliver|"
        r"risposta automatica|fuori (sede|ufficio)|assente\b|non recapitabile|"
        r"réponse automatique|(message d.)?absen(ce|te?)\b|non remis|"
        r"автоматический ответ|автоответ|нет на (месте|работе)|вне офиса|не уда[её]тся доставить|"
        r"automatische antwort"
    ),
}
"""By header, how its value begins in a message that a program wrote. RFC 3834 asks for the first."""
_FORWARDED = {"Resent-From": "", "Subject": r"\[?(fwd?|tr|i|wg|rv|пересл)\s*:"}
_FORGED = {"Authentication-Results": r".*\bdmarc=fail\b"}


def why_ignored(message: Message) -> str | None:
    """Such a message is never answered, so that no two programs can keep each other writing."""
    for reason, signs in (("automatic", _AUTOMATIC), ("forwarded", _FORWARDED), ("forged", _FORGED)):
        for name, sign in signs.items():
            if any(re.match(sign, value, re.IGNORECASE | re.DOTALL) for value in _values(message, name)):
                return reason
    return None


def author(message: Message) -> str | None:
    """The one address that it is from, in lower case."""
    found = getaddresses(_values(message, "From"))
    return found[0][1].lower() if len(found) == 1 else None


def secret(message: Message) -> str | None:
    """None if it is addressed to no secret, or to several."""
    addresses = getaddresses(_values(message, "To") + _values(message, "Cc"))
    found = {match[1] for _, address in addresses if (match := _SECRET.search(address.lower()))}
    return found.pop() if len(found) == 1 else None


def message_id(message: Message) -> str:
    """Empty unless it is safe to put in a header of the answer."""
    found = _MESSAGE_ID.search(" ".join(_values(message, "Message-ID")))
    return found[0] if found and "=?" not in found[0] else ""


def _values(message: Message, name: str) -> list[str]:
    """Only the subject is decoded: a malformed address can make the parser raise."""
    if name == "Subject":
        return [str(value).strip() for value in message.get_all(name, [])]
    raw = (value for key, value in message.raw_items() if key.lower() == name.lower())
    return [" ".join(str(value)[:2000].split()) for value in raw]
