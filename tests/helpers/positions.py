"""The positions of a random game, for tests that look at a board."""

from typing import Any, NamedTuple

from domain.messages import Shuffled
from replays.arena.selfplay import selfplay


class Position(NamedTuple):
    state: Any
    players: int
    placed: list[str]
    """The pieces that the move before it put in place."""


def positions(rules, players, seed):
    log, _ = selfplay(rules, ["random"] * players, seed)
    state = rules.empty(players)
    for record in log.records:
        placed = []
        for event in record.events:
            if isinstance(event, (*rules.events, Shuffled)):
                placed += rules.placed(state, event)
                state = rules.evolve(state, event)
        yield Position(state, players, placed)
