"""`turnbook play`: a player's games on any server, from a terminal."""

import re
from contextlib import suppress
from itertools import islice
from typing import Any

import click

from app.cli.play_menu import agreed, ask, choose, number, pick
from app.cli.play_remote import TOKEN, Refusal, Remote, Unreachable
from app.cli.play_table import Sitting, names_in, standing
from app.cli.terminal import printable, say

_URL = re.compile(
    r"(?P<server>https?://[^?#@\s]+?)/*"
    r"(?:(?:/v1|#)/games/(?P<game>[\w-]+)/?(?:\?invite=(?P<invite>[\w-]+))?|#/?)?",
    re.IGNORECASE | re.ASCII,
)
_LETTERS = {"n": "new game", "j": "join one", "w": "wait for a turn", "f": "finished games", "q": "quit"}
_MOST_LISTED = 100


@click.command()
@click.argument("url", default="http://127.0.0.1:8000")
@click.option("--token", envvar="TURNBOOK_TOKEN", show_envvar=True, help="Play as this token's player.")
def play(url: str, token: str | None) -> None:
    """Play your games on the server at URL, or open a game's link or an invite.

    Your token is kept for each server, in a file that only you can read.
    """
    link = _URL.fullmatch(url.strip())
    if not link:
        raise click.BadParameter("Give a server as http://HOST:PORT, or a link to a game.", param_hint="URL")
    remote = Remote(link["server"])
    try:
        _sign_in(remote, (token or "").strip())
        if link["game"]:
            _open(remote, link)
        while _choose_game(remote):
            pass
    except (EOFError, KeyboardInterrupt):
        say("")
    except (Refusal, Unreachable, OSError) as fault:
        raise click.ClickException(printable(str(fault))) from None


def _sign_in(remote: Remote, given: str) -> None:
    if given and not TOKEN.fullmatch(given):
        raise click.BadParameter("A token begins with tb_ and has no spaces.", param_hint="--token")
    remote.get("/v1/rulesets")  # so that a wrong URL is found before a name is asked for
    kept = remote.kept_token()
    answer, asked = given or (kept if TOKEN.fullmatch(kept) else ""), False
    while True:
        if not answer:
            answer, asked = ask("Your name, or your token if you have one:"), True
        try:
            known = answer.startswith("tb_") and TOKEN.fullmatch(answer)
            remote.token = answer if known else remote.post("/v1/players", {"name": answer}, False)["token"]
            me = remote.get("/v1/me")
            break
        except Refusal as refusal:
            if given or refusal.status not in (401, 422):
                raise
            say(str(refusal))
            answer = remote.token = ""
    say(f"You are {me['name']} at {remote.url}.")
    if asked or not kept:
        remote.keep_token()
        say(f"Your token is kept in {remote.token_file}")


def _line(game: Any) -> str:
    seats = zip(names_in(game), game["seats"], strict=True)
    others = ", ".join(
        name for name, seat in seats if seat["seat"] != game["seat"] and seat["kind"] != "open"
    )
    return f"{game['ruleset'].title()}{others and ' with ' + others}: {standing(game)}"


def _choose_game(remote: Remote) -> bool:
    games = {game["id"]: game for game in remote.games("/v1/me/inbox?limit=100")}
    say("", f"{len(games) or 'None'} of your games wait{'s' * (len(games) < 2)} for you.")
    for status in ("playing", "waiting"):
        for game in remote.games(f"/v1/me/games?limit=100&status={status}"):
            games.setdefault(game["id"], game)
    listed = list(games.values())
    try:
        match choose([_line(game) for game in listed], _LETTERS):
            case int(index):
                _sit(remote, listed[index])
            case "n":
                _create(remote)
            case "j":
                _join(remote)
            case "w":
                _wait(remote)
            case "f":
                finished = islice(remote.games("/v1/me/games?limit=100&status=finished"), _MOST_LISTED)
                if game := pick([(_line(game), game) for game in finished]):
                    _sit(remote, game)
            case _:
                return False
    except Refusal as refusal:
        say(str(refusal))
    return True


def _sit(remote: Remote, game: Any) -> None:
    if game["status"] == "waiting" and game["seat"] is None and agreed("Take a seat?"):
        remote.post(f"/v1/games/{game['id']}/join", {})
    Sitting(remote, game["id"]).play(game.get("since", ()))


def _open(remote: Remote, link: re.Match[str]) -> None:
    if link["invite"]:
        remote.post(f"/v1/games/{link['game']}/join", {"invite": link["invite"]})
    news = {game["id"]: game["since"] for game in remote.games("/v1/me/inbox?limit=100")}
    Sitting(remote, link["game"]).play(news.get(link["game"], ()))


def _create(remote: Remote) -> None:
    offered = remote.get("/v1/rulesets")
    if not (rules := pick([(each["title"], each) for each in offered["rulesets"]])):
        return
    least, most = int(rules["min_players"]), int(rules["max_players"])
    seats, options = ["me"], dict[str, Any]()
    for seat in range(1, number("How many players?", least, most, least)):
        say(f"Who takes seat {seat}?")
        taker = pick([("A person", "open"), *((f"The {bot} bot", f"bot:{bot}") for bot in offered["bots"])])
        if taker is None:
            return
        seats.append(taker)
    if "open" in seats:
        if agreed("List it in the lobby?", unless_told=False):
            options["visibility"] = "public"
        if hours := number("Hours for a turn, or 0 for no clock?", 0, 2160, 0):
            options["clock"] = {"turn_seconds": hours * 3600, "vacation_days": 14}
    _sit(remote, remote.post("/v1/games", {"ruleset": rules["name"], "seats": seats, "options": options}))


def _join(remote: Remote) -> None:
    if typed := ask("An invite link, or Enter for the lobby:"):
        if (link := _URL.fullmatch(typed)) and link["game"]:
            _open(remote, link)
        else:
            say("An invite link looks like http://HOST/#/games/ID?invite=CODE.")
        return
    lobby = [
        game for game in islice(remote.games("/v1/lobby?limit=100"), _MOST_LISTED) if game["seat"] is None
    ]
    if not lobby:
        say("No public game has an open seat.")
    elif game := pick([(_line(game), game) for game in lobby]):
        _sit(remote, game)


def _wait(remote: Remote) -> None:
    say("Waiting. Ctrl-C stops waiting.")
    with suppress(KeyboardInterrupt):
        feed = remote.get("/v1/me/events")
        while not remote.get("/v1/me/inbox?limit=1")["games"]:
            feed = remote.get(f"/v1/me/events?wait=30&after={feed['cursor']}")
