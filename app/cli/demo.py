"""`turnbook demo`: a whole game over HTTP, told as it happens, and then verified with the server gone."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
import msgspec
import urllib3

from app.cli.connecting import plain_errors
from app.cli.terminal import say
from app.platform.launch.address import free_address
from app.platform.launch.child import python_module
from domain import registry
from domain.bots import choose
from domain.table.vocabulary import parse_command
from replays.log.signing import Receipt
from replays.proof.evidence import from_receipts
from replays.proof.verify import verify


@click.command()
@click.argument("ruleset", type=click.Choice(registry.names()), default="shamazantha")
@plain_errors()
def demo(ruleset: str) -> None:
    """Watch a client play a bot on a throwaway server, then see the log verified."""
    with _throwaway_server() as url:
        _heading(f"A server of our own is up at {url}.")
        client = _Client(url)
        game, receipts = _play(client, ruleset)
        log = client.call("GET", f"/v1/games/{game}/export", show=True)
    _heading(f"The server is stopped. We check its log against the {len(receipts)} receipts that we kept.")
    verification = verify(log, evidence=from_receipts(receipts))
    say(*(f"  {name:<11}{each.status:<8}{each.sentence}" for name, each in verification.verdicts.items()))
    _heading("Now we change the time of one move by a millisecond, and check again.")
    forged = verify(_with_a_changed_time(log), evidence=from_receipts(receipts))
    say(f"  {forged.sentence}")
    raise SystemExit(0 if verification.sound and not forged.sound else 1)


def _heading(text: str) -> None:
    click.secho(f"\n{text}", bold=True)


@contextmanager
def _throwaway_server() -> Iterator[str]:
    address = free_address("127.0.0.1", 0)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("TURNBOOK_")}
    with tempfile.TemporaryDirectory(prefix="turnbook-demo-") as data:
        command = python_module("app.cli", "serve", "--port", str(address.port), "--data", data)
        quiet = environment | {"TURNBOOK_LOG_LEVEL": "warning"}
        with subprocess.Popen(
            [*command, "--api-processes", "1"], env=quiet, stdout=subprocess.DEVNULL
        ) as server:
            try:
                while not address.is_healthy():
                    if server.poll() is not None:
                        raise click.ClickException("The server did not start.")
                    time.sleep(0.05)
                yield address.url
            finally:
                server.terminate()


class _Client:
    def __init__(self, url: str) -> None:
        self._url, self._pool = url, urllib3.PoolManager(timeout=60)
        self._headers: dict[str, str] = {}
        token = self.call("POST", "/v1/players", {"name": "Demo"}, show=True)["token"]
        self._headers["Authorization"] = f"Bearer {token}"

    def call(self, method: str, path: str, body: object = None, show: bool = False) -> Any:
        if show:
            click.secho(f"> {method} {path} {json.dumps(body) if body else ''}".rstrip(), dim=True)
        reply = self._pool.request(method, self._url + path, json=body, headers=self._headers)
        if reply.status >= 400:
            raise click.ClickException(reply.json()["detail"])
        return reply.json() if reply.headers["Content-Type"] == "application/json" else reply.data


def _play(client: _Client, ruleset: str) -> tuple[str, list[Receipt]]:
    rules = registry.find(ruleset)
    game = client.call("POST", "/v1/games", {"ruleset": ruleset, "seats": ["me", "bot:greedy"]}, show=True)
    path, receipts, told = f"/v1/games/{game['id']}", [Receipt(**game["receipt"])], 0
    while True:
        view = msgspec.convert(game["view"], rules.view_type)
        for passage in client.call("GET", f"{path}/story?after={told}&until={game['version']}")["passages"]:
            say(*(f"{passage['version']:>5}  {sentence['text']}" for sentence in passage["sentences"]))
        told = game["version"]
        if game["status"] == "finished":
            say("", *rules.draw(view, [seat["name"] for seat in game["seats"]]).split("\n"), "")
            return game["id"], receipts
        if game["seat"] in game["to_act"]:
            legal = [parse_command(rules, raw) for raw in client.call("GET", f"{path}/legal")["commands"]]
            move = msgspec.to_builtins(choose("greedy", rules, view, game["seat"], legal, str(told)))
            game = client.call(
                "POST", f"{path}/commands", {"expected_version": told, "command": move}, show=True
            )
            receipts.append(Receipt(**game["receipt"]))
        else:
            client.call("GET", f"{path}/events?after={told}&wait=30")
            game = client.call("GET", path)


def _with_a_changed_time(log: bytes) -> bytes:
    records = [json.loads(line) for line in log.splitlines()]
    records[len(records) // 2]["time"] += 1
    return "\n".join(map(json.dumps, records)).encode()
