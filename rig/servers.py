"""Real servers, each in a temporary folder. They end only processes that they started."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

from redis import Redis

from app.platform.launch.binary import find_server
from app.platform.store.connection import UNAVAILABLE, connect

T = TypeVar("T")
ROOT = Path(__file__).parents[1]
_TURNBOOK = [sys.executable, "-m", "app.cli"]
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def wait_until(condition: Callable[[], T], what: str = "the condition", seconds: float = 120) -> T:
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.02)
    return value


def free_port() -> int:
    """A port that Linux gives to nobody else for a minute, which leaves its server time to start."""
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        # The side that closes first stays in TIME_WAIT. A server that names the port can still bind it.
        probe.accept()[0].close()
        return int(probe.getsockname()[1])


def server_binary() -> str:
    """TURNBOOK_TEST_SERVER, or else the server that `turnbook serve` would use."""
    return os.environ.get("TURNBOOK_TEST_SERVER") or str(find_server())


class _Server:
    folder: Path
    process: subprocess.Popen[bytes] | None = None

    def start(self) -> Self:
        raise NotImplementedError

    def answers(self) -> bool:
        raise NotImplementedError

    def restart(self) -> Self:
        """Starts again on the same folder and address, after a clean stop if it is still running."""
        self.stop()
        return self.start()

    def close(self) -> None:
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def output(self) -> str:
        return (self.folder / "output.log").read_text(errors="replace")

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *error: object) -> None:
        self.close()

    def _launch(self, command: list[str], **options: Any) -> Self:
        with (self.folder / "output.log").open("ab") as output:
            self.process = process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
            )

        def ready() -> bool:
            if process.poll() is not None:
                raise RuntimeError(f"{command[0]} ended with {process.returncode}:\n{self.output()}")
            return self.answers()

        wait_until(ready, f"{command[0]} to start")
        return self

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            self.process.wait(60)

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait(60)


class RedisServer(_Server):
    """`RedisServer("--maxmemory", "2mb")` adds settings; `tcp=True` listens on a free loopback port.

    It keeps an append-only file, so its data outlives `kill()`, but leaves syncing to the system.
    """

    def __init__(self, *settings: object, tcp: bool = False) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="tb-redis-"))
        self.settings = [str(setting) for setting in settings]
        self.port = free_port() if tcp else 0
        self.socket = self.folder / "redis.sock"
        self.url = f"redis://127.0.0.1:{self.port}" if tcp else f"unix://{self.socket}"

    def start(self) -> Self:
        return self._launch(
            [
                server_binary(),
                *("--dir", str(self.folder), "--unixsocket", str(self.socket)),
                *("--bind", "127.0.0.1", "--port", str(self.port)),
                *("--save", "", "--appendonly", "yes", "--appendfsync", "no"),
                *self.settings,
            ]
        )

    def client(self) -> Redis:
        return connect(self.url)

    def answers(self) -> bool:
        with contextlib.suppress(*UNAVAILABLE), self.client() as client:
            return bool(client.ping())
        return False


class Service(_Server):
    """`turnbook serve`, with rate limits off unless `environment` turns them on.

    `Service("--bot-workers", "2", environment={...})` adds options and variables. With `redis_url` it uses
    that server instead of its own.
    """

    def __init__(
        self,
        *options: object,
        environment: Mapping[str, str] | None = None,
        redis_url: str | None = None,
        data: Path | None = None,
        command: Sequence[str] | None = None,
    ) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="tb-serve-"))
        self.data = Path(data) if data else self.folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.redis_url = redis_url or f"unix://{self.data / 'redis.sock'}"
        self.options = [*map(str, options), *(("--redis-url", redis_url) if redis_url else ())]
        self.command = command or _TURNBOOK
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TURNBOOK_")}
        ours = {"TURNBOOK_RATE_LIMIT": "off", "TMPDIR": str(self.folder)}
        self.environment = {**inherited, **ours, **(environment or {})}
        self._directory = self.folder if command else ROOT

    def start(self) -> Self:
        return self._launch(
            [*self.command, "serve", "--port", str(self.port), "--data", str(self.data), *self.options],
            env=self.environment,
            cwd=self._directory,
            start_new_session=True,
        )

    def answers(self) -> bool:
        with contextlib.suppress(OSError), _DIRECT.open(f"{self.url}/healthz", timeout=10) as reply:
            return bool(reply.status == 200)
        return False

    def processes(self) -> dict[int, str]:
        """The command line of every live process of this service, by process id."""
        return session_processes(self.process.pid) if self.process else {}

    def kill(self) -> None:
        """SIGKILL of everything: the launcher, its Redis, the API and the workers."""

        def all_gone() -> bool:
            found = self.processes()
            # Frozen first, so that none outlives another for long enough to tidy up.
            for action in (signal.SIGSTOP, signal.SIGKILL):
                for pid in found:
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(pid, action)
            return not found

        wait_until(all_gone, "the service to die")
        super().kill()
        self.process = None


def session_processes(session: int) -> dict[int, str]:
    listing = subprocess.run(
        ["ps", "-A", "-ww", "-o", "pid=,stat=,args="], capture_output=True, text=True, errors="replace"
    )
    found = {}
    for line in listing.stdout.splitlines():
        pid, state, command = line.split(None, 2)
        with contextlib.suppress(OSError):
            # A killed process holds its files until its last thread ("l") has gone.
            if os.getsid(int(pid)) == session and (state[0] != "Z" or "l" in state):
                found[int(pid)] = command
    return found
