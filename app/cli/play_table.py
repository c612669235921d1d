"""One game in the terminal: its news, its board, a move, and the wait for the others."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache, partial
from typing import Any
from urllib.parse import quote

import msgspec

from app.cli.play_menu import agreed, ask, choose, number, pick
from app.cli.terminal import language, printable, said, say
from domain.messages import RuleBroken
from domain.notation.reader import describe_moves, write_moves
from domain.phrases import all_of, phrase, phrase_in, plural, quantity
from domain.table.outcome import tally
from turnbook.client import Client, Refused
from turnbook.client.notation import Position, position_of

_TABLE_COMMANDS = {
    "pause": phrase_in("terminal", "Ask for a pause, or agree to one"),
    "resume": phrase_in("terminal", "End the pause, or turn it down"),
    "take_vacation": phrase_in("terminal", "Take vacation days"),
    "return_to_seat": phrase_in("terminal", "Take your seat back from the bot"),
    "open_dispute": phrase_in("terminal", "Open a dispute"),
    "withdraw_dispute": phrase_in("terminal", "Withdraw your dispute"),
    "resign": phrase_in("terminal", "Resign"),
}
# By whether the turn is the player's own, and whether the game is a league's.
_OVERDUE = {
    (True, True): phrase("The others can replace you from {time}, until this turn is over."),
    (True, False): phrase(
        "The others can replace you or call the game off from {time}, until this turn is over."
    ),
    (False, True): phrase("You can replace {name} from {time}, until this turn is over."),
    (False, False): phrase(
        "You can replace {name} or call the game off from {time}, until this turn is over."
    ),
}
_OLD_MESSAGES = 10


def names_in(game: Any) -> list[str]:
    mark = said(phrase_in("terminal", "(bot)"))
    return [printable(seat["name"]) + (f" {mark}" if seat["bot_account"] else "") for seat in game["seats"]]


def standing(game: Any) -> str:
    """What the game waits for."""
    names, own = names_in(game), game["seat"]

    def called(seats: Sequence[int]) -> str:
        return all_of(phrase_in("terminal", "you") if seat == own else names[seat] for seat in seats)

    if game["ending"] in ("cancelled", "voided"):
        return (
            phrase_in("terminal", "called off")
            if game["ending"] == "cancelled"
            else phrase_in("terminal", "void")
        )
    if result := game["result"]:
        won = phrase("won by {names} ({scores})") if result["winners"] else phrase("won by nobody ({scores})")
        return won.format(
            names=all_of(names[seat] for seat in result["winners"]), scores=tally(names, result["scores"])
        )
    if late := game["awaiting_shares"]:
        return phrase("waiting for {names} to reveal a share", names=called(late))
    if game["status"] == "waiting":
        return phrase_in(
            "terminal", "waiting for {n} more", n=sum(seat["kind"] == "open" for seat in game["seats"])
        )
    if game["dispute"] or game["paused"]:
        return (
            phrase_in("terminal", "waiting for a referee")
            if game["dispute"]
            else phrase_in("terminal", "paused")
        )
    if takeback := game["takeback"]:
        return phrase(
            "{name} asks {names} for a takeback",
            name=names[takeback["seat"]],
            names=called(takeback["waiting_for"]),
        )
    deadline = game["seats"][own]["deadline"] if _may_move(game) else game["deadline"]
    movers = all_of(names[seat] for seat in game["to_act"])
    turn = (
        phrase_in("terminal", "your turn")
        if _may_move(game)
        else phrase_in("terminal", "{names} to move", names=movers)
    )
    return phrase("{turn}, by {time}", turn=turn, time=_local(deadline)) if deadline else turn


def _local(time: int) -> str:
    then = datetime.fromtimestamp(time / 1000)
    return quantity(f"{then:%a %d %b %H:%M}", then)


def _may_move(game: Any) -> bool:
    return game["seat"] in game["to_act"] and not game["seats"][game["seat"]]["bot"]


def _is_asked(game: Any) -> bool:
    return bool(game["takeback"]) and game["seat"] in game["takeback"]["waiting_for"]


def _is_away(game: Any) -> bool:
    return game["seat"] is not None and game["seats"][game["seat"]]["bot_until"] == "return"


class Sitting:
    def __init__(self, client: Client, game_id: str) -> None:
        self._client, self._path = client, f"/v1/games/{quote(game_id, safe='')}"
        self._game = client.game(game_id)
        self._told: int = self._game["version"]
        self._heard: int | None = None
        self._acts_told = 0
        self._asked_about: set[int] = set()
        self._components = cache(lambda: client.get(f"{self._path}/ruleset")["components"])

    def play(self, since: Sequence[str] = ()) -> None:
        """Returns when the player leaves the table."""
        say("", *since)
        if self._game["seat"] is not None and not _is_away(self._game):
            self._wait(for_people=False)  # A bot may have the first move.
        while True:
            self._catch_up()
            try:
                if not self._step():
                    return
            except Refused as refusal:
                say(str(refusal))

    def _catch_up(self) -> None:
        game = self._game = self._client.game(self._game["id"])
        if game["version"] > self._told:
            story = self._client.get(f"{self._path}/story?after={self._told}&until={game['version']}")
            say(*_sentences(story["passages"]))
        self._told = game["version"]
        # The story is in the server's words, and could leave these out.
        acts = self._client.server_acts(game["id"])
        for act in acts[self._acts_told :]:
            say(act)
        self._acts_told = len(acts)
        if game["seat"] is not None:
            chat = self._client.get(f"{self._path}/chat?after={self._heard or 0}")
            for message in chat["messages"][-_OLD_MESSAGES if self._heard is None else 0 :]:
                name = message["name"] or phrase_in("terminal", "Someone")
                say(phrase("[chat] {name}: {text}", name=name, text=message["text"]))
            self._heard = chat["latest"]

    def _step(self) -> bool:
        game = self._game
        legal = self._client.get(f"{self._path}/legal")
        if legal["version"] != game["version"]:
            return True
        position = self._position()
        self._show(position)
        self._ask_about_unsigned()
        letters: dict[str, str] = (
            {} if game["result"] or game["legal"] else {"w": phrase_in("terminal", "wait")}
        )
        if game["seat"] is not None:
            letters |= {"t": phrase_in("terminal", "table"), "s": phrase_in("terminal", "say")}
        urgent = [
            command
            for command in legal["table_commands"]
            if command["type"] in ("return_to_seat", "replace_with_bot")
            or (command["type"] == "answer_takeback" and _is_asked(game))
        ]
        lines = [*(_label(command, game) for command in urgent), *_in_words(game, position)]
        read = partial(_read, position) if position and position.legal else None
        match choose(lines, letters | {"q": phrase_in("terminal", "other games")}, read):
            case list(moves):
                if agreed(phrase("Play it?")):
                    self._client.send(game, *moves)
                    self._wait(for_people=False)
            case int(index):
                say(said(lines[index]) + _spelling(game, position, index - len(urgent)))
                if agreed(phrase("Play it?")):
                    self._send([*urgent, *game["legal"]][index])
                    self._wait(for_people=False)
            case "w":
                self._wait(for_people=True)
            case "t":
                return self._at_the_table(legal["table_commands"])
            case "s" if message := ask(phrase_in("terminal", "Say:")):
                self._client.post(f"{self._path}/chat", {"text": message})
            case "q":
                return False
        return True

    def _ask_about_unsigned(self) -> None:
        game = self._game
        if game["seat"] is None or game["table_version"] < 3:
            return
        for version, kind in self._client.unconfirmed(game["id"]).items():
            question = phrase(
                "Did you send the {command} of version {n} yourself?",
                command=kind.replace("_", " "),
                n=version,
            )
            if version not in self._asked_about and agreed(printable(said(question)), unless_told=False):
                self._client.confirm(game["id"], version)
            self._asked_about.add(version)

    def _position(self) -> Position | None:
        """None for a game that is not installed on this machine."""
        try:
            return position_of(self._game, self._components)
        except RuleBroken:
            return None

    def _show(self, position: Position | None) -> None:
        game = self._game
        if position and position.view:
            say("", *position.rules.draw_in(position.view, names_in(game), language().say).split("\n"))
        elif game["view"]:
            url = f"{self._client.url}/#/games/{game['id']}"
            say(phrase("This Turnbook cannot draw that game. See {url}", url=url))
        say("", phrase("Version {n}: {standing}.", n=game["version"], standing=standing(game)))
        has_room = any(seat["kind"] == "open" for seat in game["seats"])
        if game["status"] == "waiting" and has_room and "invite_url" in game:
            say(phrase("Invite the others with {url}", url=game["invite_url"]))
        if game["ending_reason"]:
            say(game["ending_reason"])
        for name, seat in zip(names_in(game), game["seats"], strict=True):
            if (overdue_at := seat.get("overdue_at")) and game["seat"] is not None:
                overdue = _OVERDUE[seat["seat"] == game["seat"], bool(game["league"])]
                say(overdue.format(name=name, time=_local(overdue_at)))
            if seat["key"] and seat["unsigned"]:
                say(
                    plural(
                        "{name} has sent {n} command without a signature.",
                        "{name} has sent {n} commands without a signature.",
                        seat["unsigned"],
                        name=name,
                    )
                )
            if seat["key_replaced"]:
                say(phrase("The key of {name} was replaced, so only the server vouches for it.", name=name))
        if game["result"] and game["seat"] is not None and (kept := self._client.evidence_file(game["id"])):
            command = f"turnbook verify {self._client.url}{self._path} --receipt {kept}"
            say(phrase("To check it: {command}", command=command))

    def _send(self, command: Any) -> None:
        self._client.send(self._game, command)

    def _wait(self, for_people: bool) -> None:
        """Until the game needs the player or ends. A person may take days, so that wait is asked for."""
        if for_people:
            say(phrase("Waiting. Ctrl-C stops waiting."))
        was_away = _is_away(self._game)
        with suppress(KeyboardInterrupt):
            while True:
                self._catch_up()
                game = self._game
                if game["result"] or _may_move(game) or _is_asked(game) or (_is_away(game) and not was_away):
                    return
                if not for_people and not any(game["seats"][seat]["bot"] for seat in game["to_act"]):
                    return
                chat = "" if game["seat"] is None else f"&chat={self._heard}"
                self._client.get(f"{self._path}/events?after={game['version']}&wait=30{chat}")

    def _takebacks(self) -> list[tuple[str, Any]]:
        """The whole last turn comes first. The version is shown too, since the label is the server's."""
        offered = self._client.get(f"{self._path}/legal?describe=true")["takebacks"]
        return [
            (
                phrase("Take back {steps} (to version {n})", steps=each["label"], n=each["to"]),
                {"type": "take_back", "to": each["to"]},
            )
            for each in sorted(offered, key=lambda each: not each.get("usual"))
        ]

    def _at_the_table(self, commands: Sequence[Any]) -> bool:
        game = self._game
        options: list[tuple[str, Any]] = [
            option
            for command in commands
            for option in (
                self._takebacks() if command["type"] == "take_back" else [(_label(command, game), command)]
            )
        ]
        if game["seat"] in game["awaiting_shares"]:
            options.append((phrase_in("terminal", "Reveal your share anyway"), "reveal"))
        if game["status"] == "waiting":
            options.append(
                (phrase_in("terminal", "Cancel the game"), "cancel")
                if game["host"]
                else (phrase_in("terminal", "Leave the game"), "leave")
            )
        elif game["ending"] in ("played", "resigned"):
            options.append((phrase_in("terminal", "Ask for a rematch"), "rematch"))
        match command := pick(options):
            case None:
                pass
            case "reveal":
                self._client.reveal(game)
            case "rematch":
                Sitting(self._client, self._client.rematch(game["id"])["id"]).play()
                return False
            case "leave":
                self._send({"type": "leave"})
                return False
            case "cancel":
                self._client.post(f"{self._path}/cancel")
                return False
            case {"type": "take_vacation"}:
                left = game["seats"][game["seat"]]["vacation_days"]
                self._send(command | {"days": number(phrase_in("terminal", "How many days?"), 1, left, 1)})
            case {"type": "open_dispute"}:
                version = number(phrase_in("terminal", "Which version?"), 1, game["version"], game["version"])
                self._send(
                    command | {"version": version, "reason": ask(phrase_in("terminal", "What went wrong?"))}
                )
            case _:
                if command["type"] != "resign" or agreed(
                    phrase_in("terminal", "Give up this game?"), unless_told=False
                ):
                    self._send(command)
        return True


def _sentences(passages: Sequence[Any]) -> list[str]:
    """Moves that are told together replace those before them, unless some of those were told already."""
    runs: dict[int, Any] = {}
    for passage in passages:
        together = passage.get("together")
        if together and together["first"] in runs:
            runs[together["first"]] = together["sentences"]
        else:
            runs[passage["version"]] = passage["sentences"]
    return [sentence["text"] for sentences in runs.values() for sentence in sentences]


def _as_it_is(command: Any) -> str:
    return msgspec.json.encode(command).decode()


def _in_words(game: Any, position: Position | None) -> list[str]:
    """By the rules on this machine. The server's words could hide what gets signed."""
    if position is None:
        return list(map(_as_it_is, game["legal"]))
    return [position.rules.describe(position.view, move) for move in position.legal]


def _spelling(game: Any, position: Position | None, index: int) -> str:
    """A move's notation, or its JSON where custom pieces have only the server's word for their names."""
    if position is None or index < 0:
        return ""
    if "components" in game["fixed"]:
        return f"  [{_as_it_is(game['legal'][index])}]"
    return f"  [{write_moves(position.rules, position.view, position.seat, position.legal)[index]}]"


def _read(position: Position, text: str) -> list[Any]:
    """Says what the text was read as, and gives those moves as JSON data."""
    moves = position.read(text, language=language())
    say(*describe_moves(position.rules, position.view, position.seat, moves))
    return list(msgspec.json.decode(msgspec.json.encode(moves)))


def _label(command: Any, game: Any) -> str:
    agree = command.get("agree", True)
    match command["type"]:
        case "answer_takeback":
            return (
                phrase_in("terminal", "Agree to the takeback")
                if agree
                else phrase_in("terminal", "Turn down the takeback")
            )
        case "call_off":
            return (
                phrase_in("terminal", "Call the game off, or agree to that")
                if agree
                else phrase_in("terminal", "Play on, and do not call the game off")
            )
        case "replace_with_bot":
            name = names_in(game)[command["seat"]]
            return phrase("Stop waiting, and let a bot play for {name} until they return", name=name)
        case "offer_seat" if command["seat"] == game["seat"]:
            return (
                phrase_in("terminal", "Let a substitute take your seat")
                if agree
                else phrase_in("terminal", "Let no substitute take your seat")
            )
        case "offer_seat":
            label = (
                phrase_in("terminal", "Let a substitute take the seat of {name}")
                if agree
                else phrase_in("terminal", "Let no substitute take the seat of {name}")
            )
            return label.format(name=names_in(game)[command["seat"]])
    return _TABLE_COMMANDS.get(command["type"]) or _as_it_is(command)
