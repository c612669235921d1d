"""Registering, finding and renaming players."""

import secrets

from msgspec.structs import replace

from app.club.accounts import invites, tokens
from app.club.accounts.store.directory import endings, folded
from app.club.service import Service
from app.games.players import Player
from app.platform import allowances, follow_up, text
from app.platform.errors import Refused
from app.platform.idempotency import NO_KEY, Attempt, key_reused, new_salt
from app.platform.store import keys
from app.platform.store.outbox import Task
from domain.phrases import phrase

MOST_FOUND = 20
LIST_EVERYONE = Task("projections", "list_everyone", "directory")
_LISTED_IN_A_REQUEST = 200


def checked_name(name: str) -> str:
    return text.checked(name, "name", text.LONGEST_NAME).strip()


def register(
    service: Service,
    name: str,
    bot: bool = False,
    invite: str | None = None,
    attempt: Attempt = NO_KEY,
    address: str = "",
) -> tuple[Player, str]:
    """Without an `invite`, not even an empty one, it is the operator who registers the player.

    With an `address`, it counts against that network address's allowance.
    """
    attempt, store = attempt.at(attempt.key), service.store
    if not (answer := store.answers.find(attempt)):
        if address:
            allowances.spend(service, allowances.REGISTRATIONS, address)
        name, salt = checked_name(name), _salt_for(service, attempt)
        if invite is not None:
            salt = invites.admit(service, invite, _drawn(service, attempt, salt)[0], attempt, salt)
        player_id, token = _drawn(service, attempt, salt)
        new, owed = (
            Player(player_id, name, service.clock.now(), bot=bot),
            follow_up.owing(service, _listing(player_id)),
        )
        answer = store.players.add(new, tokens.hashed(token), attempt, owed, salt)
    player_id, token = _drawn(service, attempt, answer.value)
    # A late retry must not tell a token that was revoked, or of a player who was deleted.
    if not (player := store.players.holder(player_id, tokens.hashed(token))):
        raise key_reused()
    follow_up.do_now(service, _listing(player_id), lambda: list_name(service, player_id))
    return player, token


def _drawn(service: Service, attempt: Attempt, salt: str) -> tuple[str, str]:
    """A new player's id and token."""
    secret = attempt.secret(service.derived, salt)
    return secret[48:], tokens.token_from(secret[48:], secret)


def _salt_for(service: Service, attempt: Attempt) -> str:
    """One that puts the player in the key's partition, so that one write holds the player and the answer."""
    while True:
        salt = new_salt()
        if not attempt.key or keys.partition(_drawn(service, attempt, salt)[0]) == keys.partition(
            attempt.key
        ):
            return salt


def _listing(player_id: str, *cause: str) -> Task:
    return Task("projections", "list_name", player_id, cause)


def list_name(service: Service, player_id: str) -> None:
    """Lets a search find the player by the name that they have now."""
    service.store.players.list_name(player_id)


def list_everyone(service: Service, task: Task) -> None:
    service.store.players.complete_directory()


def rename(service: Service, player: Player, name: str) -> Player:
    name, task = checked_name(name), _listing(player.id, secrets.token_hex(4))
    if not service.store.players.rename(player, name, follow_up.owing(service, task)):
        raise no_such_player(player.id)
    follow_up.do_now(service, task, lambda: list_name(service, player.id))
    return replace(player, name=name)


def search(service: Service, name: str, suspended: bool = False) -> list[Player]:
    """Those with a word of their name that begins so. Exact matches come first, the oldest first."""
    wanted, players = folded(text.checked(name, "name", text.LONGEST_NAME)), service.store.players
    # Every start makes the index, so it is missing only if it was deleted since.
    if not players.complete_directory(_LISTED_IN_A_REQUEST):
        service.store.outbox.add(LIST_EVERYONE, service.clock.now())
        raise Refused(
            "unavailable", "not_ready", phrase("The index of names is being made. Try again in a moment.")
        )
    found = [
        player
        for player in players.find_all(players.directory.named(wanted, 10 * MOST_FOUND)).values()
        if not player.leaving
        and (suspended or not player.suspended)
        and any(ending.startswith(wanted) for ending in endings(player.name))
    ]
    found.sort(key=lambda player: (folded(player.name) != wanted, folded(player.name), player.created_at))
    return found[:MOST_FOUND]


def find(service: Service, player_id: str) -> Player:
    player = service.store.players.find(player_id) if tokens.PLAYER_ID.fullmatch(player_id) else None
    if player is None:
        raise no_such_player(player_id)
    return player


def no_such_player(player_id: str) -> Refused:
    return Refused("missing", "no_such_player", phrase("There is no player {id}.", id=repr(player_id[:80])))
