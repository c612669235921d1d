"""The service under test, and the things that are done to it. Only its own processes are touched."""

import contextlib
import os
import random
import signal
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from app.games import packing
from app.platform.settings import Settings
from app.platform.store.connection import UNAVAILABLE
from app.platform.store.outbox import Outbox, Task
from app.platform.store.uptime import SHORTEST_OUTAGE_MS
from app.wiring import wire
from benchmarks.chaos.pair import Pair
from rig.cutter import APPEND, PACKING, Cutter
from rig.servers import Service, wait_until

_CUT_SECONDS = 60
_KEPT_UNPACKED = 4
_JUMPS = (86_400, -86_400, 3600, -40)


def now() -> int:
    return time.time_ns() // 1_000_000


class Stage:
    def __init__(self, redis: Pair, cutter: Cutter, service: Service, seed: int) -> None:
        self.redis, self.service, self._cutter = redis, service, cutter
        self.outages: list[tuple[int, int]] = []
        """When the whole service was surely down."""
        self.finished: list[str] = []
        """The games that are over and not packed yet, as the tables report them."""
        self._dice = random.Random(seed)
        self._inside = wire(Settings(cutter.url))
        self._replies_to_lose = threading.Semaphore(0)
        self._reply_lost = threading.Event()
        self._faults: dict[str, tuple[int, Callable[[], None]]] = {
            "Redis killed": (8, self._kill_redis),
            "everything killed": (1, self._kill_everything),
            "API process killed": (20, self._kill_api_process),
            "worker killed": (16, lambda: self._kill_one("workers.worker")),
            "relay killed": (5, lambda: self._kill_one("workers.relay")),
            "reply to a client cut": (30, self._cut_client),
            "reply from Redis cut": (30, self._cut_redis),
            "failover, the primary killed": (4, lambda: self._fail_over(kill=True)),
            "failover, the primary demoted": (6, lambda: self._fail_over(kill=False)),
            "Redis's connections closed": (14, self._close_connections),
            "Redis frozen": (10, self._freeze_redis),
            "Redis full": (12, self._fill_redis),
            "clock jumped": (26, self._jump),
            "packing cut off": (14, self._cut_packing),
            "packing's worker killed": (4, self._kill_packer),
        }

    def plan(self, count: int) -> list[str]:
        """Every kind once, and then by weight."""
        kinds, weights = list(self._faults), [weight for weight, _ in self._faults.values()]
        planned = [*kinds, *self._dice.choices(kinds, weights, k=count)][:count]
        self._dice.shuffle(planned)
        return planned

    def cause(self, fault: str) -> None:
        self._faults[fault][1]()

    def loses_reply(self) -> bool:
        """Clients ask this when a move of theirs has been written."""
        if lost := self._replies_to_lose.acquire(blocking=False):
            self._reply_lost.set()
        return lost

    def _pause(self, longest: float = 0.3) -> None:
        time.sleep(self._dice.random() * longest)

    def _kill_one(self, command: str, spared: int = 0) -> None:
        def victims() -> list[int]:
            return sorted(pid for pid, line in self.service.processes().items() if command in line)[spared:]

        with contextlib.suppress(ProcessLookupError):
            os.kill(self._dice.choice(wait_until(victims, command)), signal.SIGKILL)

    def _kill_api_process(self) -> None:
        """Only now and then the first, which takes the others with it and is slow to come back."""
        self._kill_one("app.cli api", spared=self._dice.random() < 0.8)

    def _kill_redis(self) -> None:
        self.redis.primary.kill()
        self._pause()
        self.redis.primary.restart()

    def _kill_everything(self) -> None:
        """For long enough that players' clocks must get the time back."""
        self.redis.primary.kill()
        self.redis.replica.kill()
        self.service.kill()
        began = now()
        self.redis.primary.restart()
        self.redis.replica.restart()
        wait_until(lambda: now() > began + SHORTEST_OUTAGE_MS)
        self.outages.append((began, now()))
        self.service.restart()

    def _fail_over(self, *, kill: bool) -> None:
        with self.redis.failover(kill=kill):
            self._pause(0.1)
            self._cutter.redis = self.redis.primary.socket

    def _close_connections(self) -> None:
        with self.redis.primary.client() as client:
            for kind in ("normal", "pubsub"):
                client.client_kill_filter(_type=kind)

    def _freeze_redis(self) -> None:
        assert self.redis.primary.process
        self.redis.primary.process.send_signal(signal.SIGSTOP)
        self._pause(0.6)
        self.redis.primary.process.send_signal(signal.SIGCONT)

    def _fill_redis(self) -> None:
        with self.redis.primary.client() as client:
            client.config_set("maxmemory", 1)
            self._pause()
            client.config_set("maxmemory", 0)

    def _jump(self) -> None:
        """Away from the true time, or back to it."""
        file = Path(self.service.environment["CHAOS_JUMP_FILE"])
        draft = file.with_suffix(".draft")
        draft.write_text(str(0 if int(file.read_text()) else self._dice.choice(_JUMPS)))
        draft.replace(file)

    def _cut_client(self) -> None:
        self._reply_lost.clear()
        self._replies_to_lose.release()
        if not self._reply_lost.wait(_CUT_SECONDS):
            raise TimeoutError(f"No move was acknowledged for {_CUT_SECONDS} s.")

    def _cut_redis(self) -> None:
        self._cutter.cut_reply(APPEND)
        if not self._cutter.cut.wait(_CUT_SECONDS):
            raise TimeoutError(f"No move was written for {_CUT_SECONDS} s.")

    def _unpacked_game(self) -> str:
        wait_until(lambda: self.finished, "a game to end")
        return self.finished.pop(0)

    def _cut_packing(self) -> None:
        """After the draft is written, after it is read back, or after it has replaced the stream."""
        self._cutter.cut_reply(PACKING, spared=self._dice.randrange(3))
        while not self._cutter.cut.is_set():
            game = self._unpacked_game()
            try:
                packing.pack(self._inside, game)
            except UNAVAILABLE:
                self.finished.append(game)
                time.sleep(0.02)
        while len(self.finished) > _KEPT_UNPACKED:
            with contextlib.suppress(*UNAVAILABLE):
                packing.pack(self._inside, self.finished.pop(0))

    def _kill_packer(self) -> None:
        game = self._unpacked_game()
        with self.redis.primary.client() as client:
            Outbox(client).add(Task("packing", "pack", game), 0)
        self._pause(0.5)
        self._kill_one("packing")


@contextlib.contextmanager
def staged(seed: int, persistence: bool) -> Iterator[Stage]:
    durable = ("--appendfsync", "always") if persistence else ("--appendonly", "no")
    with Pair(*durable) as redis, Cutter(redis.primary.folder / "one.sock", redis.primary.socket) as cutter:
        jump_file = redis.primary.folder / "jump"
        jump_file.write_text("0")
        path = (str(Path(__file__).with_name("jumping")), os.environ.get("PYTHONPATH"))
        environment = {
            "TURNBOOK_REPLICAS": "1",
            "CHAOS_JUMP_FILE": str(jump_file),
            "PYTHONPATH": os.pathsep.join(filter(None, path)),
        }
        options = ("--api-processes", 2, "--bot-workers", 2)
        with Service(*options, redis_url=cutter.url, environment=environment) as service:
            yield Stage(redis, cutter, service, seed)
