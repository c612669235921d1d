"""The service under test, and the things that are done to it. Only its own processes are killed."""

import contextlib
import os
import random
import signal
import threading
import time
from collections.abc import Callable, Iterator

from benchmarks.chaos.cutter import APPEND, Cutter
from tests.servers import RedisServer, Service, wait_until

_CUT_SECONDS = 60


class Stage:
    def __init__(self, redis: RedisServer, cutter: Cutter, service: Service, seed: int) -> None:
        self.redis, self.service, self._cutter = redis, service, cutter
        self._dice = random.Random(seed)
        self._replies_to_lose = threading.Semaphore(0)
        self._reply_lost = threading.Event()
        self._faults: dict[str, tuple[int, Callable[[], None]]] = {
            "API process killed": (3, lambda: self._kill_one("app.cli api")),
            "worker killed": (4, lambda: self._kill_one("workers.worker")),
            "relay killed": (2, lambda: self._kill_one("workers.relay")),
            "Redis killed": (4, self._kill_redis),
            "everything killed": (1, self._kill_everything),
            "reply to a client cut": (3, self._cut_client),
            "reply from Redis cut": (3, self._cut_redis),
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

    def _kill_one(self, command: str) -> None:
        def victims() -> list[int]:
            return sorted(pid for pid, line in self.service.processes().items() if command in line)

        with contextlib.suppress(ProcessLookupError):
            os.kill(self._dice.choice(wait_until(victims, command)), signal.SIGKILL)

    def _kill_redis(self) -> None:
        self.redis.kill()
        time.sleep(self._dice.random())
        self.redis.restart()

    def _kill_everything(self) -> None:
        self.redis.kill()
        self.service.kill()
        self.redis.restart()
        self.service.restart()

    def _cut_client(self) -> None:
        self._reply_lost.clear()
        self._replies_to_lose.release()
        if not self._reply_lost.wait(_CUT_SECONDS):
            raise TimeoutError(f"No move was acknowledged for {_CUT_SECONDS} s.")

    def _cut_redis(self) -> None:
        self._cutter.cut_reply(APPEND)
        if not self._cutter.cut.wait(_CUT_SECONDS):
            raise TimeoutError(f"No move was written for {_CUT_SECONDS} s.")


@contextlib.contextmanager
def staged(seed: int, persistence: bool) -> Iterator[Stage]:
    durable = ("--appendfsync", "always") if persistence else ("--appendonly", "no")
    with (
        RedisServer(*durable) as redis,
        Cutter(redis.folder / "cutter.sock", redis.socket) as cutter,
        Service("--api-processes", 2, "--bot-workers", 2, redis_url=cutter.url) as service,
    ):
        yield Stage(redis, cutter, service, seed)
