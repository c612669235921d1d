"""`turnbook play`: a player's games on any server, from a terminal."""

import re
from contextlib import suppress
from itertools import islice
from typing import Any

import click

from app.cli.play_menu import agreed, ask, choose, number, pick
from app.cli.play_remote import TOKEN, arrive, connect, keep_token, kept_token, reporting
from app.cli.play_table import Sitting, names_in, standing
from app.cli.terminal import printable, say, speak
from domain.phrases import phrase, phrase_in, plural
from domain.table.story import BOT_LEVELS
from turnbook.client import Client, Refused

_URL = re.compile(
    r"(?P<server>https?://[^?#@\s]+?)/*"
    r"(?:(?:/v1|#)/games/(?P<game>[\w-]+)/?(?:\?invite=(?P<invite>[\w-]+))?|#/?)?",
    re.IGNORECASE | re.ASCII,
)
_DEVICE_LINK = re.compile(
    r"(?P<server>https?://[^?#@\s]+?)/*#/me/arrive\?(?:token|code)=[\w.-]+(?:&\w+=\w+)*",
    re.IGNORECASE | re.ASCII,
)
_LETTERS = {
    "n": phrase_in("terminal", "new game"),
    "s": phrase_in("terminal", "new game, sealed and signed"),
    "j": phrase_in("terminal", "join one"),
    "w": phrase_in("terminal", "wait for a turn"),
    "f": phrase_in("terminal", "finished games"),
    "q": phrase_in("terminal", "quit"),
}
_MOST_LISTED = 100


@click.command()
@click.argument("url", default="http://127.0.0.1:8000")
@click.option("--token", envvar="TURNBOOK_TOKEN", show_envvar=True, help="Play as this token's player.")
@click.option("--invite-code", metavar="CODE", help="For a server that takes new players only by invite.")
def play(url: str, token: str | None, invite_code: str | None) -> None:
    """Play your games on the server at URL, or open a game's link, an invite or a link for another device.

    Your token, and the secret that signs your moves, are kept in files that only you can read.
    """
    device = _DEVICE_LINK.fullmatch(url.strip())
    link = _URL.fullmatch(device["server"] if device else url.strip())
    if not link:
        raise click.BadParameter("Give a server as http://HOST:PORT, or a link to a game.", param_hint="URL")
    if (given := (token or "").strip()) and not TOKEN.fullmatch(given):
        raise click.BadParameter("A token begins with tb_ and has no spaces.", param_hint="--token")
    try:
        with reporting():
            client = (
                arrive(device["server"], device[0])
                if device
                else _sign_in(connect(link["server"], given), given, invite_code)
            )
            speak(client.me.get("language"))
            if link["game"]:
                _open(client, link)
            while _choose_game(client):
                pass
    except (EOFError, KeyboardInterrupt):
        say("")


def _sign_in(client: Client, given: str, invite_code: str | None) -> Client:
    # A wrong URL is found before a name is asked for.
    Client(client.url, patience=1).get("/v1/rulesets")
    asked = False
    while True:
        try:
            if not client.token:
                answer, asked = ask("Your name, or your token or device link if you have one:"), True
                if device := _DEVICE_LINK.fullmatch(answer):
                    return arrive(device["server"], device[0])
                if TOKEN.fullmatch(answer):
                    client.token = answer
                else:
                    client.register(answer, **({"invite": invite_code} if invite_code else {}))
            speak(client.me.get("language"))
            if asked or not kept_token(client.url):
                say(phrase("Your token is kept in {path}", path=keep_token(client)))
            say(phrase("You are {name} at {url}.", name=client.me["name"], url=client.url))
            return client
        except Refused as refusal:
            if refusal.code == "invite_needed" and not invite_code:
                raise click.ClickException(f"{printable(str(refusal))} Give it with --invite-code.") from None
            if given or refusal.status not in (401, 422):
                raise
            say(str(refusal))
            client.token = None


def _line(game: Any) -> str:
    seats = zip(names_in(game), game["seats"], strict=True)
    others = ", ".join(
        name for name, seat in seats if seat["seat"] != game["seat"] and seat["kind"] != "open"
    )
    title = game["title"] or game["ruleset"].replace("_", " ").title()
    line = phrase("{game} with {names}: {standing}") if others else phrase("{game}: {standing}")
    return line.format(game=title, names=others, standing=standing(game))


def _choose_game(client: Client) -> bool:
    for game in client.games("/v1/me/inbox"):
        if game["seat"] in game["awaiting_shares"]:
            client.game(game["id"])  # which reveals the share
    games = {game["id"]: game for game in client.games("/v1/me/inbox")}
    waiting = plural("{n} of your games waits for you.", "{n} of your games wait for you.", len(games))
    say("", waiting if games else phrase("None of your games waits for you."))
    for status in ("playing", "waiting"):
        for game in client.games(status=status):
            games.setdefault(game["id"], game)
    listed = list(games.values())
    try:
        match choose([_line(game) for game in listed], _LETTERS):
            case int(index):
                _sit(client, listed[index])
            case "n" | "s" as letter:
                _create(client, sealed=letter == "s")
            case "j":
                _join(client)
            case "w":
                _wait(client)
            case "f":
                finished = islice(client.games(status="finished"), _MOST_LISTED)
                if chosen := pick([(_line(game), game) for game in finished]):
                    _sit(client, chosen)
            case _:
                return False
    except Refused as refusal:
        say(str(refusal))
    return True


def _sit(client: Client, game: Any) -> None:
    if game["status"] == "waiting" and game["seat"] is None and agreed(phrase("Take a seat?")):
        client.join(game["id"])
    Sitting(client, game["id"]).play(game.get("since", ()))


def _open(client: Client, link: re.Match[str]) -> None:
    if link["invite"]:
        client.join(link["game"], link["invite"])
    news = {game["id"]: game["since"] for game in client.games("/v1/me/inbox")}
    Sitting(client, link["game"]).play(news.get(link["game"], ()))


def _create(client: Client, sealed: bool) -> None:
    offered = client.get("/v1/rulesets")
    if not (rules := pick([(each["title"], each) for each in offered["rulesets"]])):
        return
    least, most = int(rules["min_players"]), int(rules["max_players"])
    seats, options = ["me"], dict[str, Any]({"sealed_deal": True, "signed_moves": True} if sealed else {})
    for seat in range(1, number(phrase("How many players?"), least, most, least)):
        say(phrase("Who is player {n}?", n=seat + 1))
        taker = pick(
            [
                (phrase_in("terminal", "A person"), "open"),
                *(
                    (phrase("The {level} bot", level=BOT_LEVELS.get(bot, bot)), f"bot:{bot}")
                    for bot in offered["bots"]
                ),
            ]
        )
        if taker is None:
            return
        seats.append(taker)
    if "open" in seats:
        if agreed(phrase("List it in the lobby?"), unless_told=False):
            options["visibility"] = "public"
        if hours := number(phrase("Hours for a turn, or 0 for no clock?"), 0, 2160, 0):
            options["clock"] = {"turn_seconds": hours * 3600, "vacation_days": 14}
    _sit(client, client.create(rules["name"], seats, **options))


def _join(client: Client) -> None:
    if typed := ask(phrase("An invite link, or Enter for the lobby:")):
        if (link := _URL.fullmatch(typed)) and link["game"]:
            _open(client, link)
        else:
            say(phrase("An invite link looks like http://HOST/#/games/ID?invite=CODE."))
        return
    lobby = [game for game in islice(client.games("/v1/lobby"), _MOST_LISTED) if game["seat"] is None]
    if not lobby:
        say(phrase("No public game has an open seat."))
    elif game := pick([(_line(game), game) for game in lobby]):
        _sit(client, game)


def _wait(client: Client) -> None:
    say(phrase("Waiting. Ctrl-C stops waiting."))
    with suppress(KeyboardInterrupt):
        feed = client.get("/v1/me/events")
        while not client.get("/v1/me/inbox?limit=1")["games"]:
            feed = client.get(f"/v1/me/events?wait=30&after={feed['cursor']}")
