"""Getting back in without a token: by a mailed link, or by the recovery code. Each works once."""

import secrets

from app.club.accounts import codes, devices, tokens
from app.club.accounts.store.players import MOST_DEVICES, Code
from app.club.notices import mail, sign_in_mail
from app.club.service import Service
from app.games.players import Player
from app.platform import allowances
from app.platform.errors import Refused
from app.platform.idempotency import Answer, Attempt, key_reused, new_salt
from app.platform.store.outbox import Task
from domain.phrases import phrase

LINK_MINUTES = 15
_ID_DIGITS, _SECRET_DIGITS = 16, 24


def new_recovery_code(service: Service, player: Player, attempt: Attempt) -> str:
    """The one before stops working."""
    attempt, salt, players = attempt.at(player.id), new_salt(), service.store.players

    def code_from(salt: str) -> str:
        return player.id + attempt.secret(service.derived, salt)[:_SECRET_DIGITS]

    answer = players.add_code(
        player.id, Code(tokens.hashed(code_from(salt)), service.clock.now()), attempt, salt
    )
    if not answer.written:
        raise tokens.unknown_token()
    code = code_from(answer.value)
    # A late retry must not tell a code that was used or replaced.
    if answer.repeated and tokens.hashed(code) not in (each.code_hash for each in players.codes(player.id)):
        raise key_reused()
    return codes.grouped(code)


def draft_recovery_code(service: Service, player: Player) -> str:
    """A code that does nothing until it is confirmed, so the one before works until this one is safe."""
    code = player.id + secrets.token_hex(_SECRET_DIGITS // 2)
    if not service.store.players.draft_code(player.id, tokens.hashed(code)):
        raise tokens.unknown_token()
    return codes.grouped(code)


def confirm_recovery_code(service: Service, player: Player, typed: str) -> None:
    """Doing so again changes nothing."""
    players, hashed = service.store.players, tokens.hashed(codes.digits_of(typed))
    if players.confirm_code(player.id, Code(hashed, service.clock.now())):
        return
    if not any(code.code_hash == hashed and code.expires_at is None for code in players.codes(player.id)):
        detail = phrase("That is not the code that you made last, so it will not work. Make another.")
        raise Refused("conflict", "not_the_draft", detail)


def recovery_code_made_at(service: Service, player: Player) -> int | None:
    kept = service.store.players.codes(player.id)
    return next((code.created_at for code in kept if code.expires_at is None), None)


def mail_link(service: Service, address: str, asker: str, attempt: Attempt) -> None:
    """A job looks the address up, so not even the time of the answer tells whether anyone has it.

    `asker` is the network address of the request.
    """
    mail.check_address(address)
    hashed = sign_in_mail.hash_of(service, address)
    attempt = attempt.at(hashed)
    if service.store.answers.find(attempt):
        return
    allowances.spend(service, allowances.LINKS_ASKED, asker)
    mail.check_offered(service.settings)
    allowances.spend(service, allowances.LINKS_SENT, address.lower())
    now = service.clock.now()
    service.store.answers.keep(attempt, {Task("notices", "mail_link", hashed, (new_salt(), str(now))): now})


def mail_link_job(service: Service, task: Task) -> None:
    salt, asked_at = task.args[0], int(task.args[1])
    until = asked_at + LINK_MINUTES * 60_000
    sign_in_mail.send(service, task.owner, lambda player_id: _link(service, player_id, salt, asked_at), until)


def _link(service: Service, player_id: str, salt: str, now: int) -> str | None:
    """The salt decides the code, so a job that runs twice makes one link."""
    code = player_id + service.derived("sign-in link", player_id, salt)[:_SECRET_DIGITS]
    kept = service.store.players.add_code(
        player_id, Code(tokens.hashed(code), now, now + LINK_MINUTES * 60_000)
    )
    # In the fragment, which a mail scanner that opens the link does not even send.
    return f"{service.settings.public_url.rstrip('/')}/#/me/arrive?code={code}" if kept.written else None


def sign_in(service: Service, typed: str, device_name: str, attempt: Attempt) -> tuple[Player, str]:
    """Swaps a code, or the whole link that holds one, for a new device's token."""
    digits, players = codes.digits_of(typed.rpartition("code=")[2]), service.store.players
    player_id = digits[:_ID_DIGITS]
    if len(digits) != _ID_DIGITS + _SECRET_DIGITS or not tokens.PLAYER_ID.fullmatch(player_id):
        detail = phrase("That is not a whole code. A recovery code has ten groups of four characters.")
        raise Refused("forbidden", "bad_code", detail)
    attempt, salt = devices.spending(attempt, player_id, digits), new_salt()
    device = devices.new_device(
        service, devices.token_from_salt(service, player_id, attempt, salt), device_name
    )
    code = next((each for each in players.codes(player_id) if each.code_hash == tokens.hashed(digits)), None)
    if code and code.expires_at and code.expires_at <= service.clock.now():
        detail = phrase("That link has expired: it works for {n} minutes. Ask for another.", n=LINK_MINUTES)
        raise Refused("forbidden", "link_expired", detail)
    # Whoever has lost their devices cannot sign one out to make room, so the oldest goes.
    displaced = players.devices(player_id)[: 1 - MOST_DEVICES]
    if code:
        answer: Answer | None = players.spend_code(player_id, code, device, displaced, attempt, salt)
    else:
        answer = service.store.answers.find(attempt)  # The first try has spent the code.
    if not (token := devices.token_in(service, player_id, attempt, answer)):
        raise Refused("forbidden", "bad_code", phrase("That code is wrong, or has been used or replaced."))
    return tokens.authenticate(service, token), token
