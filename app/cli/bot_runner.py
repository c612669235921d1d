"""Plays all of one player's games on a server with a bot. It keeps nothing that it could not do without."""

import math
import time
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import msgspec

from app.cli.terminal import say
from domain import registry
from domain.bots import choose
from domain.messages import Command, RuleBroken
from domain.ruleset import AnyRuleset
from domain.shuffle import digest
from domain.table.vocabulary import parse_command
from domain.words import listed
from replays.arena.bot_process import BotFailed, BotProcess, Seating
from turnbook.client import Client, Refused, Unreachable

Game: TypeAlias = dict[str, Any]
_WAIT_SECONDS = 30
_MOST_STEPS = 20
"""In one game at a stretch, before looking for a more urgent one."""


class Runner:
    """`bot` is a built-in bot's name, or the process of a bot of one's own."""

    def __init__(
        self, client: Client, bot: str | BotProcess, rulesets: Collection[str], faults: Path
    ) -> None:
        self._client, self._bot, self._rulesets, self._faults = client, bot, rulesets, faults
        self._owed: dict[str, Game] = {}
        self._seatings: dict[str, tuple[Seating, AnyRuleset]] = {}
        self._failed: dict[str, int] = {}
        self._cursor: str | None = None
        self._looked_at = -math.inf
        self._over: set[str] = set()
        if bot == "random":
            client.skip_views()

    def run(self, games: int | None) -> None:
        """Until that many games have ended, or for ever."""
        away = False
        while games is None or len(self._over) < games:
            try:
                self._listen()
                if away:
                    say("The server is back.", err=True)
                away = False
                if self._owed:
                    self._attend(self._owed.pop(min(self._owed.values(), key=_urgency)["id"]))
            except (Unreachable, Refused) as fault:
                if isinstance(fault, Refused) and fault.status in (401, 403):
                    raise
                if not away:
                    say(f"Waiting for the server. {fault}", err=True)
                away, self._looked_at = True, -math.inf
                self._cursor = None if isinstance(fault, Refused) and fault.status < 429 else self._cursor
                time.sleep(1)

    def _listen(self) -> None:
        """Follows the player's feed. Now and then it asks afresh, in case an outage lost some news."""
        client = self._client
        if self._cursor is None or time.monotonic() - self._looked_at > _WAIT_SECONDS:
            feed = client.get("/v1/me/events")
            self._cursor, news = self._cursor or feed["cursor"], feed["games"]
            news += [{**game, "waiting_for": "answer"} for game in client.asking()]
            self._looked_at = time.monotonic()
        else:
            feed = client.get("/v1/me/events", after=self._cursor, wait=0 if self._owed else _WAIT_SECONDS)
            self._cursor, news = feed["cursor"], feed["games"]
        for game in news:
            # The feed does not say what else a game asks, so each one that changed gets a look.
            if game["status"] != "finished" or game["id"] not in self._over:
                self._owed[game["id"]] = game

    def _attend(self, news: Game) -> None:
        client = self._client
        try:
            game = client.game(news["id"])  # That also reveals a share, and checks a finished log.
            if game["status"] == "finished":
                self._finish(game)
            elif game["seat"] is None:
                self._answer_challenge(game)
            elif game["ruleset"] in self._rulesets:
                game = client.answer(game)
                # A move waits for its place in the order of deadlines.
                if news["waiting_for"] == "move":
                    self._play(game)
                elif game["legal"]:
                    self._owed[game["id"]] = {**game, "waiting_for": "move"}
        except Refused as refused:
            if refused.status in (401, 502, 503, 504) or refused.code == "rate_limited":
                raise
            # This game must not hold up the others. The feed, or the next fresh look, brings it again.
            if refused.code != "stale_version":
                say(f"Game {news['id']}: {refused}", err=True)
        except (RuleBroken, msgspec.ValidationError) as fault:
            say(f"Game {news['id']} needs other rules than those installed here. {fault}", err=True)

    def _answer_challenge(self, game: Game) -> None:
        if self._client.me["id"] not in [seat["kept_for"] for seat in game["seats"]]:
            return
        known = {(rules.name, rules.rules_version) for rules in registry.versions()}
        if game["ruleset"] in self._rulesets and (game["ruleset"], game["rules_version"]) in known:
            self._client.join(game["id"])
            say(f"Game {game['id']}: accepted a challenge to {game['ruleset']}.")
        else:
            self._client.post(f"/v1/games/{game['id']}/cancel")
            say(f"Game {game['id']}: declined a challenge to {game['ruleset']}.")

    def _play(self, game: Game) -> None:
        for _ in range(_MOST_STEPS):
            if not game["legal"]:
                return
            if game["id"] not in self._failed:
                try:
                    game = self._client.send(game, game["legal"][self._choose(game)])
                    continue
                except BotFailed as failure:
                    self._failed[game["id"]] = game["version"]
                    lines = failure.traceback.splitlines()
                    say(f"Game {game['id']}: {failure.sentence} It resigns.", *lines, err=True)
            game = self._client.send(game, {"type": "resign"})

    def _choose(self, game: Game) -> int:
        seating, rules = self._seating(game)
        view = msgspec.convert(game["view"], rules.view_type) if "view" in game else None
        legal: Sequence[Command] = [parse_command(rules, command) for command in game["legal"]]
        if isinstance(self._bot, BotProcess):
            return legal.index(self._bot.choose(seating, view, legal)[0])
        seed = digest(seating.game, game["version"])
        return legal.index(choose(self._bot, rules, view, seating.seat, legal, seed))

    def _seating(self, game: Game) -> tuple[Seating, AnyRuleset]:
        if game["id"] not in self._seatings:
            own = None
            if "components" in game["fixed"]:
                shown = self._client.get(f"/v1/games/{game['id']}/ruleset")
                own = dict.fromkeys(shown["options"], shown["components"])
            # The bot's chance follows from this name, so no opponent must be able to work it out.
            name = digest("bot", self._client.secret, game["id"])
            variant = game["settings"].get("variant")
            seating = Seating(name, game["seat"], game["ruleset"], game["rules_version"], variant, own)
            self._seatings[game["id"]] = seating, seating.rules()
        return self._seatings[game["id"]]

    def _finish(self, game: Game) -> None:
        if (seated := self._seatings.pop(game["id"], None)) and isinstance(self._bot, BotProcess):
            self._bot.forget(seated[0].game)
        if game["seat"] is None or not game["places"]:
            return
        if game["id"] in self._failed:
            self._faults.mkdir(parents=True, exist_ok=True)
            file = self._faults / f"{game['ruleset']}-{digest(game['id'])[:16]}.jsonl"
            file.write_bytes(self._client.export(game["id"]))
            at = self._failed.pop(game["id"])
            say(f"See what it saw: turnbook replay {file} --at {at} --seat {game['seat']}", err=True)
        self._over.add(game["id"])
        winners = listed([game["seats"][seat]["name"] for seat in game["result"]["winners"]] or ["nobody"])
        say(f"Game {game['id']}: {', '.join(map(str, game['result']['scores']))}; won by {winners}.")


def _urgency(news: Game) -> tuple[bool, float]:
    """What takes no thought comes first, and then the moves by deadline. Equals keep their order."""
    return news["waiting_for"] == "move", math.inf if news["deadline"] is None else news["deadline"]
