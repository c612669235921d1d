"""Invite codes, which let people register while registration is closed."""

from msgspec import Struct

from app.club.accounts import codes
from app.club.accounts.store.invites import Invite
from app.club.service import Service
from app.platform import text
from app.platform.errors import Refused
from app.platform.idempotency import Attempt, new_salt
from app.platform.store import keys
from domain.phrases import chained, phrase

MOST_USES, MOST_DAYS, USUAL_DAYS, LONGEST_NOTE = 10_000, 3650, 30, 200
_DAY_MS = 86_400_000


class InviteShown(Struct):
    code: str
    url: str
    """Opens the page with the code filled in."""
    uses: int
    used_by: list[str]
    created_at: int
    expires_at: int
    note: str


def create(service: Service, uses: int, days: int, note: str, attempt: Attempt) -> InviteShown:
    text.checked(note, "note", LONGEST_NOTE, blank=True)
    attempt, salt, now = attempt.at(keys.INVITES), new_salt(), service.clock.now()

    def code_from(salt: str) -> str:
        return codes.grouped(attempt.secret(service.derived, salt)[:16])

    invite = Invite(code_from(salt), uses, now, now + days * _DAY_MS, note)
    return _shown(service, _find(service, code_from(service.store.invites.add(invite, attempt, salt).value)))


def every_invite(service: Service) -> list[InviteShown]:
    return [_shown(service, invite) for invite in service.store.invites.all()]


def revoke(service: Service, code: str) -> None:
    service.store.invites.remove(_find(service, code).code)


def admit(service: Service, code: str, player_id: str, attempt: Attempt, salt: str) -> str:
    """Uses the code up for this player, or refuses. While registration is open, no code is looked at.

    Returns the salt that the player's id follows from. A retry gets the first try's, so it uses no more.
    """
    if service.settings.registration == "open":
        return salt
    attempt = attempt.at(keys.INVITES)
    if first := service.store.answers.find(attempt):
        return first.value
    if not code.strip():
        detail = phrase(
            "This server is closed to newcomers without an invite code. Ask its operator for one."
        )
        raise Refused("forbidden", "invite_needed", detail)
    invite = service.store.invites.find(codes.grouped(codes.digits_of(code)))
    if invite is None:
        fault = phrase("That invite code is unknown, or was withdrawn.")
    elif invite.expires_at <= service.clock.now():
        fault = phrase("That invite code has expired.")
    elif not (used := service.store.invites.use(invite, player_id, attempt, salt)).written:
        fault = phrase("That invite code has been used up.")
    else:
        return used.value
    raise Refused("forbidden", "bad_invite", chained([fault, phrase("Ask the operator for another.")]))


def _find(service: Service, code: str) -> Invite:
    if invite := service.store.invites.find(codes.grouped(codes.digits_of(code))):
        return invite
    raise Refused(
        "missing", "no_such_invite", phrase("There is no invite code {code}.", code=repr(code[:80]))
    )


def _shown(service: Service, invite: Invite) -> InviteShown:
    url = f"{service.settings.public_url.rstrip('/')}/#/sign-in?invite={invite.code}"
    users = service.store.invites.users(invite.code)
    return InviteShown(
        invite.code, url, invite.uses, users, invite.created_at, invite.expires_at, invite.note
    )
