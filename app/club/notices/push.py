"""A notice as a Web Push message: encrypted for one browser (RFC 8291), and signed (RFC 8292)."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from urllib.parse import urlsplit

import http_ece
import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from app.club.notices import posting
from app.club.notices.notice import Notice, addressee
from app.club.notices.store.channels import Channel
from app.club.service import Service
from app.platform.errors import Refused
from domain.phrases import chained, phrase
from languages import ENGLISH, Language

_CURVE = ec.SECP256R1()
_KEPT_SECONDS = 3 * 86_400
"""How long a push service holds a message for a phone that is off."""
_LONGEST_TEXT = 250
"""With two such texts, of six bytes a letter at worst, a message stays under the 4,096 bytes allowed."""
_AUTH_BYTES = 16


def _decoded(text: str) -> bytes:
    if not re.fullmatch(r"[\w+/-]*=*", text, re.ASCII):
        raise ValueError("not base64")
    return urlsafe_b64decode(text + "==")


def _encoded(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def _server_key(service: Service) -> ec.EllipticCurvePrivateKey:
    """It follows from the server's secret, so subscriptions outlast a restore and a new signing key."""
    # 248 bits are always below the curve's order.
    return ec.derive_private_key(int(service.derived("push")[:62], 16) + 1, _CURVE)


def public_key(service: Service) -> str:
    """What a browser subscribes with."""
    return _encoded(
        _server_key(service).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    )


def as_secret(keys: Mapping[str, str]) -> str:
    """A subscription's keys, checked, as a channel stores them."""
    try:
        point, auth = _decoded(keys["p256dh"]), _decoded(keys["auth"])
        key = ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point)
    except ValueError:
        key = None
    if key is None or len(auth) != _AUTH_BYTES:
        detail = phrase(
            "keys: `p256dh` is a point on P-256 and `auth` is {n} bytes, both in base64url.", n=_AUTH_BYTES
        )
        raise Refused("invalid", "wrong_shape", detail)
    return f"{_encoded(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))}.{_encoded(auth)}"


def encrypted(
    message: bytes, secret: str, sender: ec.EllipticCurvePrivateKey | None = None, salt: bytes | None = None
) -> bytes:
    """The sender's key and the salt are new for each message, unless they are given."""
    point, auth = map(_decoded, secret.split("."))
    sender = sender or ec.generate_private_key(_CURVE)
    return bytes(http_ece.encrypt(message, salt=salt, private_key=sender, dh=point, auth_secret=auth))


def message(notice: Notice, language: Language = ENGLISH) -> bytes:
    """It shows on a locked screen, so it tells no move and no card. `path` is an address within the page."""
    return msgspec.json.encode(
        {
            "title": language.say(notice.headline)[:_LONGEST_TEXT],
            "body": language.say(chained(addressee(notice)))[:_LONGEST_TEXT],
            "path": urlsplit(notice.url).fragment or "/",
            "tag": notice.game or "turnbook",
        }
    )


def send(service: Service, channel: Channel, notice: Notice, language: Language) -> int:
    to = urlsplit(channel.address)
    port = "" if to.port in (None, {"http": 80, "https": 443}[to.scheme]) else f":{to.port}"
    # `sub` tells a push service whom to contact. The library's own check of it refuses some hosts.
    claims = {"aud": f"{to.scheme}://{to.hostname}{port}", "sub": _contact(service.settings.public_url)}
    headers = Vapid(_server_key(service), {"no-strict": True}).sign(claims)
    headers |= {"Content-Type": "application/octet-stream", "Content-Encoding": "aes128gcm"}
    headers |= {"TTL": str(_KEPT_SECONDS), "Urgency": "high"}
    body = encrypted(message(notice, language), channel.secret)
    return posting.post(channel.address, headers, body, service.settings.webhook_allow)


def _contact(public_url: str) -> str:
    return f"https://{urlsplit(public_url).hostname}"


def drop_orphan(service: Service, player: str, channel: Channel) -> bool:
    """Deletes a push channel whose device is signed out, and says whether it did.

    Asked before each try and each listing, so it holds however the device lost its token.
    """
    if not channel.device:
        return False
    if any(each.token_hash == channel.device for each in service.store.players.devices(player)):
        return False
    service.store.channels.remove(player, channel.id, None, 0)
    return True
