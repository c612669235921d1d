"""Registering, finding and renaming players."""

from msgspec.structs import replace

from app.club.accounts import invites, tokens
from app.club.accounts.store.directory import endings, folded
from app.club.service import Service
from app.games.idempotency import Attempt, key_reused
from app.games.players import Player
from app.platform import retries, text
from app.platform.errors import Refused

MOST_FOUND = 20
_UNREPEATED = Attempt()


def checked_name(name: str) -> str:
    return text.checked(name, "name", text.LONGEST_NAME).strip()


def register(
    service: Service, name: str, bot: bool = False, invite: str | None = None, attempt: Attempt = _UNREPEATED
) -> tuple[Player, str]:
    """Without an `invite`, not even an empty one, it is the operator who registers the player."""
    name, drawn = checked_name(name), retries.draw(service, attempt)
    player = Player(drawn.secret[48:], name, service.clock.now(), bot=bot)
    token = tokens.token_from(player.id, drawn.secret)
    if drawn.finished:
        # A late retry must not bring back a token that was revoked, or a player who was deleted.
        if earlier := service.store.players.holder(player.id, tokens.hashed(token)):
            return earlier, token
        raise key_reused()
    if invite is not None:
        invites.admit(service, invite, player.id)
    service.store.players.add(player, tokens.hashed(token))
    retries.finish(service, attempt, drawn)
    return player, token


def rename(service: Service, player: Player, name: str) -> Player:
    name = checked_name(name)
    if not service.store.players.rename(player, name):
        raise no_such_player(player.id)
    return replace(player, name=name)


def search(service: Service, name: str, suspended: bool = False) -> list[Player]:
    """Those with a word of their name that begins so. Exact matches come first, the oldest first."""
    wanted, players = folded(text.checked(name, "name", text.LONGEST_NAME)), service.store.players
    players.complete_directory()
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
    return Refused("missing", "no_such_player", f"There is no player {player_id[:80]!r}.")
