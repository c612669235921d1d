"""The threads that send notices, rationed so that slow receivers cannot occupy them all."""

from collections.abc import Callable
from threading import Thread

from app.platform.thread_limit import spare_threads

MOST = 64
MOST_FOR_A_PLAYER = 5


class Couriers:
    """Use it only from the thread that runs a worker's jobs."""

    def __init__(self) -> None:
        self._out: list[tuple[str, Thread]] = []
        # A courier may use two threads, and the API needs most of what the system allows.
        self._most = min(MOST, max(2, spare_threads() // 8))

    def has_room(self, player: str, again: bool) -> bool:
        """Receivers that have failed already get only half, so there is room for first tries."""
        self._out = [(whose, thread) for whose, thread in self._out if thread.is_alive()]
        theirs = sum(whose == player for whose, _ in self._out)
        return theirs < MOST_FOR_A_PLAYER and len(self._out) < (self._most // 2 if again else self._most)

    def start(self, player: str, errand: Callable[[], None]) -> None:
        thread = Thread(target=errand, name="courier")
        thread.start()
        self._out.append((player, thread))
