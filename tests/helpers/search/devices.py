"""Our two clients behind the same few calls. Each warning comes with the number of posts sent before it."""

import atexit
import json
import secrets
import subprocess
from functools import cache, partialmethod
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.helpers.replays.javascript import node_program
from turnbook.client import Client, Refused, client


class Program:
    """The Python client. Two with the same `entropy` draw the same keys."""

    def __init__(self, url, player, secret, entropy):
        self.warnings, self._posts, self._dice = [], 0, Random(entropy)
        self.client = Client(url, player.token, secret=secret, keep=False, warn=self._warn)
        call = self.client._connection.call

        def counted(method, *rest):
            self._posts += method == "POST"
            return call(method, *rest)

        self.client._connection.call = counted

    def _warn(self, words):
        self.warnings.append((self._posts, words))

    def token_hex(self, length):
        return self._dice.randbytes(length).hex()

    def create(self, seats, options):
        with patch.object(client, "secrets", self):
            return self.client.create("shamazantha", seats, **options)

    def join(self, game, invite):
        with patch.object(client, "secrets", self):
            return self.client.join(game, invite)

    def look(self, game):
        return self.client.game(game)

    def send(self, game, command):
        return self.client.send(self.look(game), command)

    def confirm(self, game):
        self.client.get(f"/v1/games/{game}")
        for version in self.client.unconfirmed(game):
            self.client.confirm(game, version)

    def evidence(self, game):
        with TemporaryDirectory() as folder:
            self.client.save_evidence(game, path := Path(folder, "evidence.json"))
            return json.loads(path.read_bytes())

    def close(self):
        self.client._connection._pool.clear()


@cache
def _node():
    command = [
        node_program(),
        "--experimental-vm-modules",
        "--no-warnings",
        Path(__file__).with_name("page.mjs"),
    ]
    node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    atexit.register(node.communicate)
    return node


class Page:
    """The page's modules under Node."""

    _open = _closed = 0

    def __init__(self, url, player, secret, entropy):
        Page._open += 1
        self.warnings = []
        self._device = {"name": secrets.token_hex(8), "url": url, "id": player.id, "token": player.token}
        self._device |= {"secret": secret, "entropy": entropy}

    def _call(self, call, *given):
        node = _node()
        node.stdin.write(json.dumps({"device": self._device, "call": call, "given": given}).encode() + b"\n")
        node.stdin.flush()
        answer = json.loads(node.stdout.readline())
        self.warnings = answer["warnings"]
        for error in answer["errors"]:
            raise Refused(409, error) if "code" in error else RuntimeError(error["detail"])
        return answer.get("value")

    create, join = partialmethod(_call, "create"), partialmethod(_call, "join")
    look, send = partialmethod(_call, "look"), partialmethod(_call, "send")
    confirm, evidence = partialmethod(_call, "confirm"), partialmethod(_call, "evidence")

    def close(self):
        self._call("close")
        Page._open, Page._closed = Page._open - 1, Page._closed + 1
        # Node never frees a tab's modules, so a long search needs a new one now and then.
        if not Page._open and Page._closed % 300 == 0:
            atexit.unregister(_node().communicate)
            _node().communicate()
            _node.cache_clear()
