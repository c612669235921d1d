"""Players and their own data."""

from msgspec import Struct

from app.api.fields import Body
from app.api.routing import Call, route
from app.api.schemas import text
from app.service.accounts import personal_data, players
from app.service.text import LONGEST_NAME


class Naming(Body):
    name = text(f"Up to {LONGEST_NAME} characters, in any script.", required=True)


class PlayerShown(Struct):
    id: str
    name: str
    referee: bool


class PlayerWithToken(Struct):
    id: str
    name: str
    token: str


@route("POST", "/v1/players", PlayerWithToken, status=201, token="none", body=Naming(), cost=20)
def register(call: Call) -> PlayerWithToken:
    """Become a player.

    The token is shown only this once: the server keeps just its hash.
    """
    player, token = players.register(call.service, call.body["name"])
    return PlayerWithToken(player.id, player.name, token)


@route("GET", "/v1/players/{player}", PlayerShown, token="none")
def show_player(call: Call) -> PlayerShown:
    """A player's name."""
    player = players.find(call.service, call.path["player"])
    return PlayerShown(player.id, player.name, player.referee)


@route("GET", "/v1/me", PlayerShown, token="required")
def show_me(call: Call) -> PlayerShown:
    """Whose token this is."""
    return PlayerShown(call.player.id, call.player.name, call.player.referee)


@route("POST", "/v1/me/token", PlayerWithToken, token="required")
def replace_token(call: Call) -> PlayerWithToken:
    """Replace your token. The old one stops working at once."""
    return PlayerWithToken(call.player.id, call.player.name, players.replace_token(call.service, call.player))


@route("GET", "/v1/me/data", personal_data.PlayerData, token="required", cost=200)
def download_my_data(call: Call) -> personal_data.PlayerData:
    """All that the server holds about you."""
    return personal_data.player_data(call.service, call.player)


@route("DELETE", "/v1/me", status=204, token="required")
def forget_me(call: Call) -> None:
    """Be forgotten.

    You leave or resign your open games. Your name, token, messages, notes and addresses are deleted.
    The logs never held them, so your games still verify.
    """
    personal_data.forget(call.service, call.player)
