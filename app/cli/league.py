"""`turnbook league`: organise a league, follow it, and download its logs."""

from collections.abc import Iterator, Sequence
from typing import IO, Any

import click

from app.cli.club import table_options
from app.cli.league_check import standings_lines
from app.cli.remote import find_player, id_in, with_client
from app.cli.sources import json_option
from app.cli.terminal import say, say_json
from replays.proof.league import StandingsRow
from replays.proof.league_archive import Listed
from turnbook.client import Client


@click.group()
def league() -> None:
    """Organise and follow leagues. LEAGUE is a league's link or its id, and PLAYER a name or an id."""


def _path(league: str, rest: str = "") -> str:
    return f"/v1/leagues/{id_in(league, 'leagues')}{rest}"


def _progress(found: dict[str, Any]) -> str:
    return (
        "finished" if found["status"] == "finished" else f"round {found['round']} of {found['round_count']}"
    )


@league.command()
@click.argument("title")
@click.argument("ruleset")
@click.argument("players", metavar="PLAYER...", nargs=-1, required=True)
@click.option("--table-size", type=int, default=2, show_default=True, help="The players at a full table.")
@click.option("--rounds", type=int, required=True, help="A player has one game in each.")
@table_options
@with_client
def create(client: Client, players: Sequence[str], **terms: Any) -> None:
    """Plan a league and start its first round. You play only if you name yourself."""
    ids = [find_player(client, each) for each in players]
    say(client.post("/v1/leagues", {**terms, "players": ids})["url"])


@league.command("list")
@with_client
def list_leagues(client: Client) -> None:
    """The leagues that you organise or play in."""
    page = client.get("/v1/me/leagues")
    leagues = page["leagues"]
    while page["next"]:
        page = client.get(f"/v1/me/leagues?cursor={page['next']}")
        leagues += page["leagues"]
    lines = [f"{each['id']}  {each['ruleset']}  {_progress(each)}  {each['title']}" for each in leagues]
    say(*lines or ["You are in no league."])


@league.command()
@click.argument("league")
@click.option("--rounds", "with_rounds", is_flag=True, help="Also list every table.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the standings as CSV.")
@json_option
@with_client
def show(client: Client, league: str, with_rounds: bool, as_csv: bool, as_json: bool) -> None:
    """A league's standings."""
    if as_csv:
        click.echo(client.get(_path(league, "/standings.csv")), nl=False)
        return
    found = client.get(_path(league))
    if as_json:
        say_json(found)
        return
    rows = sorted(found["standings"], key=lambda row: row["number"])
    players = [Listed(row["name"], row["withdrawn"]) for row in rows]
    standings = [
        StandingsRow(*(row[name] for name in StandingsRow.__struct_fields__)) for row in found["standings"]
    ]
    say(f"{found['title']}: {_progress(found)}", *standings_lines(standings, players))
    if with_rounds:
        say(*_rounds(found["rounds"], [player.name for player in players]))


def _rounds(rounds: list[dict[str, Any]], names: list[str]) -> Iterator[str]:
    for each in rounds:
        yield f"Round {each['number']}"
        for table in each["tables"]:
            points = [f" +{points:g}" for points in table["points"]] or [""] * len(table["players"])
            seats = ", ".join(
                names[number] + won for number, won in zip(table["players"], points, strict=True)
            )
            yield f"  {table['game'] or '':<16}  {table['status'].replace('_', ' '):<10}  {seats}"
        for word, numbers in (("bye", each["byes"]), ("left out", each["left_out"])):
            if numbers:
                yield f"  {'':<16}  {word:<10}  {', '.join(names[number] for number in numbers)}"


@league.command()
@click.argument("league")
@click.argument("player", required=False)
@click.option("--substitute", metavar="PLAYER", help="Who takes their place in the games not yet started.")
@with_client
def withdraw(client: Client, league: str, player: str | None, substitute: str | None) -> None:
    """Withdraw from a league or, as its organiser, withdraw a PLAYER."""
    people = {"player": player, "substitute": substitute}
    client.post(
        _path(league, "/withdraw"), {role: find_player(client, who) for role, who in people.items() if who}
    )
    say("Withdrawn. Games that have started go on, and count.")


@league.command("next-round")
@click.argument("league")
@with_client
def next_round(client: Client, league: str) -> None:
    """Begin the next round now, without waiting for slow tables."""
    number = client.get(_path(league))["round"] + 1
    client.post(_path(league, "/rounds"), {"number": number})
    say(f"Round {number} has begun.")


@league.command()
@click.argument("league")
@click.argument("file", type=click.File("wb", lazy=True, atomic=True))
@with_client
def archive(client: Client, league: str, file: IO[bytes]) -> None:
    """Save the logs and the standings as one zip FILE, which `turnbook verify` checks offline."""
    data = client.get(_path(league, "/archive"))
    file.write(data)
