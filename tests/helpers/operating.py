"""What the tests of running a service share."""

import os
import signal
import subprocess
import sys

from rig.client import Client
from rig.games import Game
from rig.servers import ROOT, wait_until

LEAN = ("--api-processes", 1)


def turnbook(*arguments, **variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("TURNBOOK_")}
    return subprocess.run(
        [sys.executable, "-m", "app.cli", *map(str, arguments)],
        cwd=ROOT,
        env=inherited | variables,
        capture_output=True,
        text=True,
        timeout=300,
    )


def new_game(url, people=1, bots=1, moves=0, ruleset="shamazantha", **options):
    game = Game([Client(url).sign_up(f"Player {n}") for n in range(people)], ruleset, bots, **options)
    for _ in range(moves):
        assert game.move()
    return game


def version(game):
    return game.people[0].get(game.path)["version"]


def running(service, command):
    """The ids of the service's processes that run this command."""
    return wait_until(
        lambda: sorted(p for p, line in service.processes().items() if command in line), command
    )


def freeze(service, command):
    for pid in running(service, command):
        os.kill(pid, signal.SIGSTOP)


def pass_turn_to_bot(game):
    """Moves until a bot is to act, which is only certain to be seen while no bot can move."""
    while game.to_act == [0]:
        assert game.move()
