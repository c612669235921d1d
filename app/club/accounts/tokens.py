"""Tokens: making one, and finding whose it is. Only a token's hash is stored."""

import re
from hashlib import sha256

from msgspec.structs import replace

from app.club.service import Service
from app.games.players import Player
from app.platform.errors import Refused
from app.platform.idempotency import Unchanged
from domain.phrases import phrase

PLAYER_ID = re.compile(r"[0-9a-f]{16}")
_TOKEN = re.compile(rf"tb_({PLAYER_ID.pattern})_[0-9a-f]{{48}}")


def token_from(player_id: str, secret: str) -> str:
    """`secret` is at least 48 hexadecimal digits that nobody can guess."""
    return f"tb_{player_id}_{secret[:48]}"


def hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def owner_id(token: str) -> str:
    """The player id inside a token, before the token is checked."""
    if shaped := _TOKEN.fullmatch(token):
        return shaped[1]
    raise unknown_token()


def unknown_token() -> Refused:
    return Refused(
        "unauthenticated", "bad_token", phrase("That token is unknown, or has been replaced or revoked.")
    )


def holder(service: Service, token: str) -> Player:
    """Whose token it is, even if they are half-way through being deleted."""
    return _unexpired(service, service.store.players.holder(owner_id(token), hashed(token)))


def _unexpired(service: Service, player: Player | None) -> Player:
    if not player:
        raise unknown_token()
    if player.grant and player.grant.expires_at and player.grant.expires_at <= service.clock.now():
        raise Refused("unauthenticated", "token_expired", phrase("That token has expired."))
    return player


def has_scope(service: Service, token: str) -> bool:
    player = service.store.players.holder(owner_id(token), hashed(token))
    return bool(player and player.grant)


def authenticate(service: Service, token: str) -> Player:
    return authenticated(service, token)[0]


def authenticated(service: Service, token: str) -> tuple[Player, Unchanged | None]:
    """With the fields that this rests on, where a write can check them."""
    found, read = service.store.players.watched_holder(owner_id(token), hashed(token))
    player = _unexpired(service, found)
    if player.leaving:
        raise Refused("unauthenticated", "bad_token", phrase("This player is being deleted."))
    if player.suspended or player.grant:
        player = replace(player, referee=False, operator=False)
    return player, read


def suspended(player: Player) -> Refused:
    detail = phrase(
        "The operator has suspended you, so you can look but not act. The reason: {reason}",
        reason=player.suspended,
    )
    return Refused("forbidden", "suspended", detail)
