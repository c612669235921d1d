"""Tokens that can do less, which a player makes for a program."""

from msgspec.structs import replace

from app.club.accounts import devices, tokens
from app.club.accounts.store.players import FULL, MOST_SCOPED
from app.club.service import Service
from app.games import access
from app.games.players import Grant, Player
from app.platform.errors import Refused
from app.platform.idempotency import Attempt, key_reused, new_salt
from domain.phrases import phrase

DAY_MS = 86_400_000


def add(service: Service, player: Player, token: str, name: str, grant: Grant, attempt: Attempt) -> str:
    """The new token. `token` is that of the device which asks for it."""
    attempt, salt, players = attempt.at(player.id), new_salt(), service.store.players
    if not (answer := service.store.answers.find(attempt)):
        if grant.game is not None:
            access.open_game(service, grant.game, replace(player, referee=False))
        drawn = devices.token_from_salt(service, player.id, attempt, salt)
        new = replace(devices.new_device(service, drawn, name), grant=grant)
        expired = [each for each in players.scoped(player.id) if each.expired(new.created_at)]
        answer = players.add_scoped(player.id, new, expired, tokens.hashed(token), attempt, salt)
    if answer.result == FULL:
        detail = phrase("You have {n} tokens with a scope. Revoke one first.", n=MOST_SCOPED)
        raise Refused("conflict", "too_many_devices", detail)
    if not (made := devices.token_in(service, player.id, attempt, answer)):
        raise key_reused() if answer.repeated else tokens.unknown_token()
    return made
