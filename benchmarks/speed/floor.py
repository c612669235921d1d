"""The floor: a bare Flask route that makes one Lua append, on Turnbook's own Granian and Redis settings."""

import contextlib
import os
import sys
from collections.abc import Callable

from flask import Flask, request
from redis import Redis

from app.api.switching import USUAL_SECONDS
from app.platform.launch.address import Address, free_address
from app.platform.launch.affinity import keep_to_one_core
from app.platform.launch.child import Child, python_module, stop
from app.platform.launch.http import http_server, tune_python
from benchmarks.speed import wire
from benchmarks.speed.figures import Size
from benchmarks.speed.load import Rate, check_version, measure
from benchmarks.speed.usage import own_redis, wait_for_listeners
from rig.servers import ROOT

_APPEND = """#!lua
local version = redis.call('XLEN', KEYS[1])
if version ~= tonumber(ARGV[1]) then return version end
redis.call('XADD', KEYS[1], (version + 1) .. '-0', 'record', ARGV[2])
return version + 1
"""


def _application(redis_url: str) -> Flask:
    tune_python()
    sys.setswitchinterval(USUAL_SECONDS)
    keep_to_one_core()
    app, append = Flask(__name__), Redis.from_url(redis_url).register_script(_APPEND)

    @app.post("/games/<game>")
    def move(game: str) -> dict[str, object]:
        return {"version": append([game], [request.get_json()["expected_version"], request.get_data()])}

    return app


class _Appender:
    def __init__(self, line: wire.Line, game: int) -> None:
        self._line, self._path, self._version = line, f"/games/{game}", 0

    def play(self, going: Callable[[], bool], seconds: list[float]) -> wire.Talk[None]:
        while going():
            body = {"expected_version": self._version, "command": {"type": "place", "cell": 7}}
            self._version += 1
            reply = yield from wire.timed(self._line, wire.request(self._path, body=body), seconds)
            check_version(reply, self._version)


def trial(size: Size, processes: int, threads: int) -> Rate:
    with contextlib.ExitStack() as stack:
        redis_url = stack.enter_context(own_redis())
        address = free_address("127.0.0.1", 0)
        command = python_module(__name__, redis_url, *map(str, (address.port, processes, threads)))
        # Granian copies the environment into every request, so both servers get the same one.
        server = Child("floor", command, os.environ | {"PYTHONPATH": str(ROOT)})
        stack.callback(stop, [server], 2)
        server.start()
        wait_for_listeners(address.port, processes)
        client = stack.enter_context(wire.Wire(address.port))
        players = [_Appender(client.line(), game).play for game in range(size.at_once)]
        measure(client, players, size.seconds / 6)
        return measure(client, players, size.seconds)


def _serve(redis_url: str, port: str, processes: str, threads: str) -> None:
    server = http_server(Address("127.0.0.1", int(port)), int(processes), int(threads))
    server.serve(target_loader=lambda: _application(redis_url), wrap_loader=False)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
