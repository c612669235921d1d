"""Tokens that can do less: those that a player makes for a program, and those in a mail's button."""

from msgspec.structs import replace

from app.club.accounts import devices, tokens
from app.club.accounts.store.players import FULL, MOST_SCOPED, Device
from app.club.service import Service
from app.games import access
from app.games.players import Grant, Player
from app.platform.errors import Refused
from app.platform.idempotency import Attempt, key_reused, new_salt

DAY_MS = 86_400_000
MAIL_DAYS = 7
_MAILS_A_GAME, _MOST_MAILS = 3, 300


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
        detail = f"You have {MOST_SCOPED} tokens with a scope. Revoke one first."
        raise Refused("conflict", "too_many_devices", detail)
    if not (made := devices.token_in(service, player.id, attempt, answer)):
        raise key_reused() if answer.repeated else tokens.unknown_token()
    return made


def mail_link(service: Service, player_id: str, game_id: str, mail_id: str) -> str:
    """The address for a mail's button: it opens this one game, with a token that can play it for a week.

    `mail_id` names the mail, so that a job that runs twice makes one token. Only a game's latest few work.
    """
    token = tokens.token_from(player_id, service.derived("mail token", player_id, game_id, mail_id))
    now, players = service.clock.now(), service.store.players
    grant = Grant("play", game_id, now + MAIL_DAYS * DAY_MS, mailed=True)
    new = Device(tokens.hashed(token), "A mail's button", now, grant)
    kept = players.scoped(player_id)
    if all(each.token_hash != new.token_hash for each in kept):
        mailed = [each for each in kept if each.grant and each.grant.mailed]
        same_game = [each for each in mailed if each.grant and each.grant.game == game_id]
        expired = [each for each in mailed if each.expired(now)]
        players.add_scoped(
            player_id, new, [*expired, *same_game[: 1 - _MAILS_A_GAME], *mailed[: 1 - _MOST_MAILS]]
        )
    # In the fragment, which a mail scanner that opens the link does not even send.
    return f"{service.link(game_id)}?pass={token}"
