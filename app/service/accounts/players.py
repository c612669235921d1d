"""Players and their tokens. Only a token's hash is stored."""

import re
import secrets
from collections.abc import Iterable
from hashlib import sha256

from app.service import text
from app.service.errors import Refused
from app.service.service import Service
from app.store.accounts.players import Device, Player

PLAYER_ID = re.compile(r"[0-9a-f]{16}")
_TOKEN = re.compile(rf"tb_({PLAYER_ID.pattern})_[0-9a-f]{{48}}")


def _new_token(player_id: str) -> str:
    return f"tb_{player_id}_{secrets.token_hex(24)}"


def _hashed(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _unknown_token() -> Refused:
    return Refused("unauthenticated", "bad_token", "That token is unknown, or has been replaced.")


def register(service: Service, name: str) -> tuple[Player, str]:
    name = text.checked(name, "name", text.LONGEST_NAME).strip()
    player_id = secrets.token_hex(8)
    token = _new_token(player_id)
    player = Player(player_id, name, service.clock.now())
    service.store.players.add(player, _hashed(token))
    return player, token


def authenticate(service: Service, token: str) -> Player:
    shaped = _TOKEN.fullmatch(token)
    player = service.store.players.holder(shaped[1], _hashed(token)) if shaped else None
    if player is None:
        raise _unknown_token()
    return player


def replace_token(service: Service, player: Player) -> str:
    """The old token stops working at once."""
    token = _new_token(player.id)
    if not service.store.players.replace_devices(
        player.id, Device(_hashed(token), "", service.clock.now()), None
    ):
        raise _unknown_token()
    return token


def check_still_here(service: Service, players: Iterable[str | None], so: str) -> None:
    """Refuses what would make a game wait for someone who has been forgotten."""
    wanted = list(filter(None, players))
    if set(wanted) - service.store.players.names(wanted).keys():
        raise Refused("conflict", "player_gone", f"A player of this game has left the server, so {so}.")


def find(service: Service, player_id: str) -> Player:
    player = service.store.players.find(player_id) if PLAYER_ID.fullmatch(player_id) else None
    if player is None:
        raise no_such_player(player_id)
    return player


def no_such_player(player_id: str) -> Refused:
    return Refused("missing", "no_such_player", f"There is no player {player_id[:80]!r}.")
