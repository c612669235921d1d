"""One line each: `turnbook challenge`, `accept`, `decline`, `rematch`, `call-off` and `vacation`."""

import re
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from app.cli.remote import find_player, id_in, with_client
from app.cli.terminal import say
from domain.words import counted
from turnbook.client import Client

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


def _seconds(context: click.Context, option: click.Parameter, span: str | None) -> int | None:
    if span is None:
        return None
    if not (found := re.fullmatch(r"([0-9]{1,8})([smhd])", span)):
        raise click.BadParameter("A time looks like 90s, 15m, 12h or 2d.")
    return int(found[1]) * _UNITS[found[2]]


def table_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `options`, as the API takes them."""

    @click.option("--turn", metavar="TIME", callback=_seconds, help="The time for each turn, such as 2d.")
    @click.option(
        "--on-timeout", type=click.Choice(["bot_turn", "bot_seat", "forfeit"]), help="When that runs out."
    )
    @click.option("--vacation-days", type=int, metavar="N", help="Each player's bank of days in a game.")
    @click.option("--rated/--unrated", default=None, help="Whether it counts on the leaderboard.")
    @click.option(
        "--signed-moves",
        is_flag=True,
        default=None,
        help="Refuse any command that its player has not signed.",
    )
    @click.option(
        "--sealed-deal/--unsealed-deal",
        default=None,
        help="Deal from a share of every player's. The default for two people.",
    )
    @click.option("--private", is_flag=True, help="Let nobody else watch.")
    @wraps(command)
    def with_options(turn: int | None, **given: Any) -> None:
        clock = {name: value for name in ("on_timeout", "vacation_days") if (value := given.pop(name))}
        if clock and turn is None:
            raise click.UsageError("--on-timeout and --vacation-days need a clock: add --turn.")
        options = {
            "clock": None if turn is None else {"turn_seconds": turn, **clock},
            "visibility": "private" if given.pop("private") else None,
            **{name: given.pop(name) for name in ("rated", "signed_moves", "sealed_deal")},
        }
        command(options={name: value for name, value in options.items() if value is not None}, **given)

    return with_options


def _link(client: Client, game: dict[str, Any]) -> str:
    return f"{client.url}/#/games/{game['id']}"


@click.command()
@click.argument("ruleset")
@click.argument("opponents", metavar="PLAYER...", nargs=-1, required=True)
@click.option("--title", default="", help="What to call the game.")
@table_options
@with_client
def challenge(
    client: Client, ruleset: str, opponents: Sequence[str], title: str, options: dict[str, Any]
) -> None:
    """Keep a seat for each PLAYER, who is told and can accept or decline.

    PLAYER is a name, an id, or bot:NAME.
    """
    seats = [each if each.startswith("bot:") else f"player:{find_player(client, each)}" for each in opponents]
    say(_link(client, client.create(ruleset, ["me", *seats], title, **options)))


@click.command()
@click.argument("game", required=False)
@with_client
def accept(client: Client, game: str | None) -> None:
    """Take the seat that is kept for you in GAME, a link or an id. With none, list such games."""
    if game:
        joined = client.join(id_in(game, "games"))
        state = "waits for the others" if joined["status"] == "waiting" else "has started"
        say(f"{_link(client, joined)} {state}.")
    else:
        kept = [each for each in client.games("/v1/me/inbox") if each["waiting_for"] == "challenge"]
        say(*map(_offer, kept) if kept else ["No seat is kept for you."])


def _offer(game: dict[str, Any]) -> str:
    seated = ", ".join(seat["name"] for seat in game["seats"] if seat["kind"] != "open")
    return "  ".join(filter(None, (game["id"], game["ruleset"], game["title"], seated)))


@click.command()
@click.argument("game")
@with_client
def decline(client: Client, game: str) -> None:
    """Turn down a challenge or a rematch."""
    client.post(f"/v1/games/{id_in(game, 'games')}/cancel")
    say("Declined.")


@click.command()
@click.argument("game")
@table_options
@with_client
def rematch(client: Client, game: str, options: dict[str, Any]) -> None:
    """Play the people of a finished GAME again. The options change only what they name."""
    say(_link(client, client.rematch(id_in(game, "games"), **options)))


@click.command("call-off")
@click.argument("game")
@click.option("--refuse", is_flag=True, help="Say no to another player's request to call it off.")
@with_client
def call_off(client: Client, game: str, refuse: bool) -> None:
    """End a game with no result, once every player has asked. An unrated one needs that only after a move."""
    shown = client.game(id_in(game, "games"))
    if shown["status"] == "waiting" and not refuse:
        shown = client.post(f"/v1/games/{shown['id']}/cancel")
    else:
        shown = client.send(shown, {"type": "call_off", "agree": not refuse})
    going_on = "The game goes on." if refuse else "The others are asked to agree."
    say("The game is called off." if shown["status"] == "finished" else going_on)


@click.command()
@click.argument("days", type=click.IntRange(0, 365))
@with_client
def vacation(client: Client, days: int) -> None:
    """Stop your clock in all of your games for DAYS days, from each game's bank.

    Games that start meanwhile are covered too. 0 says that you are back, so that they no longer are.
    """
    if not days:
        client.call("DELETE", "/v1/me/vacation")
        say("Games that start from now on spend no vacation days.")
        return
    games = client.vacation(days)["games"]
    lines = [f"{each['game']}  {each['detail'] or counted(each['days'], 'day')}" for each in games]
    say(*lines or ["None of your games has a clock running. Those that start meanwhile are covered."])
    if games and not any(each["days"] for each in games):
        raise SystemExit(1)
