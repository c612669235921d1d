"""Invite codes, which let people register while registration is closed."""

from msgspec import Struct

from app.club.accounts import codes
from app.club.accounts.store.invites import Invite
from app.club.service import Service
from app.games.idempotency import Attempt
from app.platform import retries, text
from app.platform.errors import Refused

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
    drawn, now = retries.draw(service, attempt), service.clock.now()
    code = codes.grouped(drawn.secret[:16])
    if not drawn.finished:  # A late retry must not bring back a code that was withdrawn.
        service.store.invites.add(Invite(code, uses, now, now + days * _DAY_MS, note))
        retries.finish(service, attempt, drawn)
    return _shown(service, _find(service, code))


def every_invite(service: Service) -> list[InviteShown]:
    return [_shown(service, invite) for invite in service.store.invites.all()]


def revoke(service: Service, code: str) -> None:
    service.store.invites.remove(_find(service, code).code)


def admit(service: Service, code: str, player_id: str) -> None:
    """Uses the code up for this player, or refuses. While registration is open, no code is looked at."""
    if service.settings.registration == "open":
        return
    if not code.strip():
        detail = "This server is closed to newcomers without an invite code. Ask its operator for one."
        raise Refused("forbidden", "invite_needed", detail)
    invite = service.store.invites.find(codes.grouped(codes.digits_of(code)))
    if invite is None:
        fault = "is unknown, or was withdrawn"
    elif invite.expires_at <= service.clock.now():
        fault = "has expired"
    elif not service.store.invites.use(invite, player_id):
        fault = "has been used up"
    else:
        return
    raise Refused("forbidden", "bad_invite", f"That invite code {fault}. Ask the operator for another.")


def _find(service: Service, code: str) -> Invite:
    if invite := service.store.invites.find(codes.grouped(codes.digits_of(code))):
        return invite
    raise Refused("missing", "no_such_invite", f"There is no invite code {code[:80]!r}.")


def _shown(service: Service, invite: Invite) -> InviteShown:
    url = f"{service.settings.public_url.rstrip('/')}/#/sign-in?invite={invite.code}"
    users = service.store.invites.users(invite.code)
    return InviteShown(
        invite.code, url, invite.uses, users, invite.created_at, invite.expires_at, invite.note
    )
