"""`turnbook referee`: a referee rules on disputes, and the operator decides who is one."""

from typing import Any

import click

from app.cli.connecting import store_settings
from app.cli.remote import id_in, with_client
from app.cli.seats import seat_called
from app.cli.sources import json_option
from app.cli.terminal import printable, say, say_json
from app.platform.settings import Settings
from app.wiring import wire
from domain.messages import RuleBroken
from domain.words import listed
from replays.telling.story import moment
from turnbook.client import Client

_reason = click.option("--reason", required=True, help="The players read it, and the log keeps it.")


@click.group()
def referee() -> None:
    """List disputes and rule on them, or as the operator grant the role.

    A referee's commands go to a server, with the referee's token. GAME is a link or an id. The operator's
    grant, revoke and list go to the store.
    """


def _set_role(settings: Settings, player_id: str, role: bool) -> None:
    players = wire(settings).store.players
    player = players.find(player_id)
    if player is None or not players.set_referee(player.id, role):
        # Not by name: anyone can register under any name.
        raise click.ClickException(f"No player has the id {player_id!r}. GET /v1/me tells a player their id.")
    say(f"{player.name} ({player.id}) is {'now' if role else 'no longer'} a referee.")


@referee.command()
@click.argument("player_id")
@store_settings
def grant(player_id: str, settings: Settings) -> None:
    """Let a player see and rule on every game in which they have no seat."""
    _set_role(settings, player_id, True)


@referee.command()
@click.argument("player_id")
@store_settings
def revoke(player_id: str, settings: Settings) -> None:
    """Take the role away."""
    _set_role(settings, player_id, False)


@referee.command("list")
@store_settings
def list_referees(settings: Settings) -> None:
    """Show each referee's id and name."""
    referees = [player for player in wire(settings).store.players.everyone() if player.referee]
    say(*[f"{player.id}  {player.name}" for player in referees] or ["Nobody is a referee."])


@referee.command()
@json_option
@with_client
def disputes(client: Client, as_json: bool) -> None:
    """Show the disputes that wait for your ruling, oldest first."""
    games = list(client.games("/v1/disputes"))
    if as_json:
        return say_json({"games": games})
    for game in games:
        dispute, names = game["dispute"], _names(game)
        name, version, reason = names[dispute["seat"]], dispute["version"], dispute["reason"]
        turn = next((each["turn"] for each in _story(client, game, after=version - 1, until=version)), None)
        say(f"{game['id']}  {moment(dispute['opened_at'])}  {game['ruleset']}  {listed(names)}")
        if turn:
            say(f"  {name} disputes version {version}, in turn {turn}: {reason}")
        else:
            say(f"  {name} disputes version {version}: {reason}")
    return None if games else say("No dispute waits for your ruling.")


@referee.command()
@click.argument("game")
@_reason
@with_client
def dismiss(client: Client, game: str, reason: str) -> None:
    """Close the dispute and change nothing."""
    _rule(client, _found(client, game), type="dismiss_dispute", reason=reason)


@referee.command()
@click.argument("game")
@click.option("--turn", type=int, metavar="N", help="Have this turn played again.")
@click.option("--to", type=int, metavar="N", help="Play on from this version.")
@_reason
@with_client
def rewind(client: Client, game: str, turn: int | None, to: int | None, reason: str) -> None:
    """Go back to the start of a turn, or to a version."""
    if (turn is None) == (to is None):
        raise click.UsageError("Give either --turn or --to.")
    found = _found(client, game)
    if to is None:
        moves = [each for each in _story(client, found) if each["turn"] == turn and not each["undone"]]
        if not moves:
            raise click.ClickException(f"No move of turn {turn} stands in this game.")
        to = moves[0]["version"] - 1
    _rule(client, found, type="rewind", to=to, reason=reason)


@referee.command()
@click.argument("game")
@click.argument("player")
@click.option("--points", type=int, required=True, metavar="N", help="Below 0 to take points away.")
@_reason
@with_client
def adjust(client: Client, game: str, player: str, points: int, reason: str) -> None:
    """Change the score of PLAYER, a name or a seat from 0."""
    found = _found(client, game)
    _rule(client, found, type="adjust_score", seat=_seat(found, player), points=points, reason=reason)


@referee.command("open-seat")
@click.argument("game")
@click.argument("player")
@_reason
@with_client
def open_seat(client: Client, game: str, player: str, reason: str) -> None:
    """Let a substitute take the seat of PLAYER."""
    found = _found(client, game)
    _rule(client, found, type="open_seat", seat=_seat(found, player), reason=reason)


@referee.command()
@click.argument("game")
@_reason
@with_client
def void(client: Client, game: str, reason: str) -> None:
    """End the game with no winner."""
    _rule(client, _found(client, game), type="void_game", reason=reason)


def _found(client: Client, game: str) -> dict[str, Any]:
    return dict(client.get(f"/v1/games/{id_in(game, 'games')}"))


def _names(game: dict[str, Any]) -> list[str]:
    return [seat["name"] for seat in game["seats"]]


def _seat(game: dict[str, Any], player: str) -> int:
    try:
        return seat_called(_names(game), player)
    except RuleBroken as unknown:
        raise click.ClickException(printable(unknown.sentence)) from None


def _story(client: Client, game: dict[str, Any], **query: int) -> list[dict[str, Any]]:
    """As a spectator's, since the players are told of each look at something hidden."""
    return list(client.get(f"/v1/games/{game['id']}/story", seat="spectator", **query)["passages"])


def _rule(client: Client, game: dict[str, Any], **ruling: object) -> None:
    body = {"expected_version": game["version"], "command": ruling}
    after = client.call("POST", f"/v1/games/{game['id']}/commands", body)
    told = _story(client, game, after=game["version"], until=after["version"])
    say(*(sentence["text"] for passage in told for sentence in passage["sentences"]))
