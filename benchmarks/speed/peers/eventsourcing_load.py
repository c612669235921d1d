"""Prints the events a second that `eventsourcing` loads from SQLite. Arguments: games, events."""

# mypy: ignore-errors

import sys
import tempfile
import time

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Board(Aggregate):
    def __init__(self):
        self.cells = [0] * 64

    @event("Placed")
    def place(self, seat, cell):
        self.cells[cell] = seat + 1


games, events = map(int, sys.argv[1:])
with tempfile.TemporaryDirectory() as folder:
    store = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": f"{folder}/db"})
    boards = [Board() for _ in range(games)]
    for board in boards:
        for move in range(events - 1):
            board.place(move % 2, move % 64)
        store.save(board)
    began = time.perf_counter()
    loaded = sum(store.repository.get(board.id).version for board in boards)
    print(loaded / (time.perf_counter() - began))
