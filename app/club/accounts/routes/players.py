"""Players, their own data, and whom they have blocked."""

from flask import Response
from marshmallow.validate import OneOf
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

import languages
from app.api.fields import Body, Flag, Query
from app.api.language import choose
from app.api.routing import IDEMPOTENT, in_english, route
from app.api.schemas import switch, text
from app.club.accounts import blocks, parting, personal_data, players, tokens
from app.club.accounts.blocks import Block
from app.club.notices import delivering
from app.club.routing import ClubCall
from app.games.players import Player, Scope
from app.platform import allowances, time_zones
from app.platform.text import LONGEST_NAME
from domain.phrases import phrase

_NAME = f"Up to {LONGEST_NAME} characters, in any script."
_BOT = {"description": "A program plays this account. Everyone is shown so."}
_NO_SUCH_LANGUAGE = phrase("There is no such language. Send one of {labels}, or an empty string for none.")


class Registration(Body):
    name = text(_NAME, required=True)
    invite = text("The operator's code, needed while registration is closed.")
    bot = Flag(metadata=_BOT)


class PlayerChange(Body):
    name = text(_NAME)
    time_zone = text(
        "An IANA name, such as `Europe/Rome`. Mails tell times in it, and digests keep its hours."
    )
    language = text(
        "What you read, such as `en`, `it`, `fr` or `ru`. With an empty one, `Accept-Language` decides.",
        validate=OneOf(["", *languages.codes()], languages.codes(), error=_NO_SUCH_LANGUAGE),
    )
    bot = Flag(metadata=_BOT)


class NameQuery(Query):
    name = text("The beginning of any word of the name. Case and accents do not count.", required=True)
    suspended = switch("Find suspended players too, as an operator always does.")


class Blocking(Body):
    level = text(
        "`mute` hides their chat. `block` also keeps the two of you from challenging or joining each other.",
        validate=OneOf(["mute", "block"]),
        required=True,
    )


class PlayerShown(Struct):
    """`bot`, `operator` and `suspended` are left out unless they hold."""

    id: str
    name: str
    referee: bool
    bot: bool | UnsetType = UNSET
    operator: bool | UnsetType = UNSET
    suspended: bool | UnsetType = UNSET
    suspended_for: str | UnsetType = UNSET
    """The operator's reason, told only to the player."""
    time_zone: str | UnsetType = UNSET
    """Told only to the player, once they have set one."""
    language: str | UnsetType = UNSET
    """Likewise."""
    scope: Scope | UnsetType = UNSET
    """From GET /v1/me, if the token can only read or play."""


class PlayersFound(Struct):
    players: list[PlayerShown]


class PlayerWithToken(Struct):
    id: str
    name: str
    token: str


class Blocks(Struct):
    blocks: list[Block]


def _shown(player: Player) -> PlayerShown:
    marks = (player.bot or UNSET, player.operator or UNSET, bool(player.suspended) or UNSET)
    return PlayerShown(player.id, player.name, player.referee, *marks)


def _shown_to_self(player: Player) -> PlayerShown:
    return replace(
        _shown(player),
        suspended_for=player.suspended or UNSET,
        scope=player.grant.scope if player.grant else UNSET,
        time_zone=player.time_zone or UNSET,
        language=player.language or UNSET,
    )


@route(
    "POST",
    "/v1/players",
    PlayerWithToken,
    status=201,
    token="none",
    body=Registration(),
    headers=IDEMPOTENT,
)
def register(call: ClubCall) -> PlayerWithToken:
    """Become a player.

    The token is shown only this once: the server keeps just its hash. A retry is told it again, so make an
    Idempotency-Key random and keep it secret. One of under 16 characters counts only from the same address.
    """
    body = call.body
    player, token = players.register(
        call.service,
        body["name"],
        body.get("bot", False),
        body.get("invite", ""),
        call.anonymous_attempt(),
        call.address,
    )
    return PlayerWithToken(player.id, player.name, token)


@route("GET", "/v1/players", PlayersFound, query=NameQuery(), scope="read")
def find_players(call: ClubCall) -> PlayersFound:
    """Find up to 20 players by name. Names need not be unique: ids are."""
    suspended = call.query["suspended"] or (call.caller is not None and call.caller.operator)
    return PlayersFound(list(map(_shown, players.search(call.service, call.query["name"], suspended))))


@route("GET", "/v1/players/{player}", PlayerShown, token="none")
def show_player(call: ClubCall) -> PlayerShown:
    """A player's name and roles."""
    return _shown(players.find(call.service, call.path["player"]))


@route("GET", "/v1/me", PlayerShown, token="required", scope="read", any_game=True)
def show_me(call: ClubCall) -> PlayerShown:
    """Whose token this is."""
    return _shown_to_self(call.player)


@route("PATCH", "/v1/me", PlayerShown, token="required", body=PlayerChange())
def change_me(call: ClubCall) -> PlayerShown:
    """Change your name, in your old games too, set your language or time zone, or mark a bot account."""
    service, player = call.service, call.player
    name = players.checked_name(call.body.get("name", player.name))
    zone = time_zones.checked(call.body["time_zone"]) if "time_zone" in call.body else player.time_zone
    if name != player.name:
        allowances.spend(service, allowances.RENAMES, player.id)
        player = players.rename(service, player, name)
    if "bot" in call.body:
        service.store.players.mark(player.id, "bot", call.body["bot"])
    if "language" in call.body:
        service.store.players.set_language(player.id, call.body["language"])
        player = replace(player, language=call.body["language"])
        choose(call.environ, player)
    if "time_zone" in call.body:
        service.store.players.set_time_zone(player.id, zone)
        for channel in service.store.channels.of(player.id):
            delivering.plan_digest(service, player.id, channel)
    return _shown_to_self(replace(player, bot=call.body.get("bot", player.bot), time_zone=zone))


@route("GET", "/v1/me/data", personal_data.PlayerData, token="required")
def download_my_data(call: ClubCall) -> Response:
    """All that the server holds about you. Like every export, it is the same in any language."""
    return in_english(personal_data.player_data(call.service, call.player, call.token))


@route("DELETE", "/v1/me", status=204, token="unchecked")
def forget_me(call: ClubCall) -> None:
    """Be forgotten.

    The server takes you out of your open games. Your name, tokens, messages, notes and addresses are deleted.
    The logs never held them, so your games still verify.
    """
    personal_data.forget(call.service, tokens.holder(call.service, call.token).id)


@route("GET", "/v1/me/blocks", Blocks, token="required")
def list_blocks(call: ClubCall) -> Blocks:
    """Whom you have muted or blocked."""
    return Blocks(blocks.of(call.service, call.player.id))


@route("PUT", "/v1/me/blocks/{player}", Block, token="required", body=Blocking())
def block_player(call: ClubCall) -> Block:
    """Mute or block a player. A block ends the challenges between you. Games that you have together go on."""
    return parting.mute_or_block(call.service, call.player, call.path["player"], call.body["level"])


@route("DELETE", "/v1/me/blocks/{player}", status=204, token="required")
def unblock_player(call: ClubCall) -> None:
    """Stop muting or blocking a player."""
    call.service.store.blocks.lift(call.player.id, call.path["player"])
