"""A queue that hands out free connections in the order in which threads asked."""

from collections import deque
from queue import Empty, Full
from threading import Lock
from typing import Any


class FairQueue:
    """First come, first served, for redis-py's pool.

    One move can wake a thousand threads. The standard queues let newcomers overtake them, so that some
    time out while Redis is well. Here a wait fails only if nothing at all comes back for `timeout` seconds,
    or if a connection comes back broken. Otherwise, on a Redis that hangs, each would wait out the timeouts
    of those ahead and then its own.
    """

    def __init__(self, maxsize: int) -> None:
        self.queue: list[Any] = []
        self._maxsize = maxsize
        self._waiting: deque[_Waiter] = deque()
        self._served = 0
        self._lock = Lock()

    def put_nowait(self, item: Any) -> None:
        with self._lock:
            if self._waiting and not getattr(item, "is_connected", True):
                while self._waiting:
                    self._waiting.popleft().asleep.release()
            if self._waiting:
                waiter = self._waiting.popleft()
                waiter.item, waiter.served = item, True
                self._served += 1
                waiter.asleep.release()
            elif len(self.queue) < self._maxsize:
                self.queue.append(item)
            else:
                raise Full

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        """The item that came back last, so that few connections are opened."""
        with self._lock:
            if self.queue:
                return self.queue.pop()
            if not block:
                raise Empty
            waiter, served = _Waiter(), self._served
            self._waiting.append(waiter)
        while not waiter.asleep.acquire(timeout=-1 if timeout is None else timeout):
            with self._lock:
                if served == self._served and waiter in self._waiting:
                    self._waiting.remove(waiter)
                    raise Empty
                served = self._served
        if not waiter.served:
            raise Empty
        return waiter.item

    def get_nowait(self) -> Any:
        return self.get(block=False)


class _Waiter:
    def __init__(self) -> None:
        self.item: Any = None
        self.served = False
        self.asleep = Lock()
        self.asleep.acquire()
